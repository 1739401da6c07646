//! A table's cells as the kernel wants them: in one type, larger being better, with the step cost taken off.

use std::borrow::Cow;
use std::ops::Range;

use gamblor_kernel::{Backend, RewardRows, Stop};

use super::sum::Sum;
use crate::stop::stop;
use crate::table::{Cells, Reader};
use crate::{Error, ErrorKind, Message, Number, Place, Resources, Step};

/// How cells become rewards.
#[derive(Clone, Copy)]
pub(super) struct Conversion<T> {
    pub(super) decimals: u8,
    pub(super) minimize: bool,
    pub(super) step_cost: T,
    /// The largest magnitude that a cell may have, if no sum is to leave the type's bounds.
    pub(super) limit: T,
}

pub(super) struct Rewards<'a, T> {
    reader: Reader<'a>,
    /// The reader's row that is step 0.
    first_row: usize,
    resources: &'a Resources,
    conversion: Conversion<T>,
    /// Whether cells of this type are rewards as they stand.
    is_direct: bool,
    /// Whether they are also integers that the kernel can check as it goes.
    is_unseen: bool,
}

impl<'a, T: Sum> Rewards<'a, T> {
    pub(super) fn new(reader: Reader<'a>, resources: &'a Resources, conversion: Conversion<T>) -> Self {
        let format = reader.table.format;
        let Conversion { decimals, minimize, step_cost, .. } = conversion;
        let is_direct = !minimize && step_cost == T::ZERO && format.decimals == decimals;
        let is_unseen =
            is_direct && T::HAS_WIDER && !format.marks_closed && format.cell_type.bytes() == size_of::<T>() as u64;
        Self { reader, first_row: 0, resources, conversion, is_direct, is_unseen }
    }

    pub(super) fn starting_at(self, first_row: usize) -> Self {
        Self { first_row, ..self }
    }

    /// Converts cells with `value`, or finds the first that does not fit.
    #[inline(always)]
    fn convert<C: Copy>(
        &self,
        cells: &[C],
        is_closed: impl Fn(C) -> bool,
        fits: impl Fn(C) -> bool,
        value: impl Fn(C) -> T,
    ) -> Result<Vec<T>, usize> {
        let Conversion { minimize, step_cost, .. } = self.conversion;
        let mut rewards = Vec::with_capacity(cells.len());
        let mut all_fit = true;
        let charge = step_cost.negated();
        for (reward, &cell) in rewards.spare_capacity_mut().iter_mut().zip(cells) {
            let signed = if minimize { value(cell).negated() } else { value(cell) };
            reward.write(if is_closed(cell) { T::NONE } else { signed.plus(charge) });
            all_fit &= is_closed(cell) | fits(cell);
        }
        // SAFETY: the loop has written one for each cell. Filling them with zeros first takes half as long again, and
        // `collect` is compiled without the instruction set.
        #[allow(unsafe_code)]
        unsafe {
            rewards.set_len(cells.len());
        }
        if all_fit {
            Ok(rewards)
        } else {
            Err(cells.iter().position(|&cell| !is_closed(cell) && !fits(cell)).unwrap_or(0))
        }
    }

    fn convert_integers<C>(&self, cells: &[C], least: C, greatest: C) -> Result<Vec<T>, usize>
    where
        C: Copy + Ord + Into<i128> + TryFrom<i128>,
    {
        let format = self.reader.table.format;
        let Conversion { decimals, limit, .. } = self.conversion;
        let limit = limit
            .to_number(0)
            .as_exact()
            .map_or(i128::MAX, |(units, _)| units / 10i128.pow((decimals - format.decimals).into()));
        let low = C::try_from(-limit).unwrap_or(least);
        let high = C::try_from(limit).unwrap_or(greatest);
        let marks_closed = format.marks_closed;
        let rescale = T::rescale(format.decimals, decimals);
        // Only the common case of 32 bits to 64 has a loop of its own.
        let is_widened =
            const { size_of::<C>() == 4 && size_of::<T>() == 8 && !T::ROUNDS } && self.is_direct && !marks_closed;
        Backend::chosen().run(
            #[inline(always)]
            move || {
                let fits = move |cell| (low <= cell) & (cell <= high);
                if is_widened {
                    return self.convert(cells, |_| false, fits, move |cell| T::rescale(0, 0)(cell.into()));
                }
                self.convert(cells, move |cell| marks_closed & (cell == least), fits, move |cell| rescale(cell.into()))
            },
        )
    }

    fn convert_doubles(&self, cells: &[f64]) -> Result<Vec<T>, usize> {
        let Conversion { minimize, limit, .. } = self.conversion;
        let never_chosen = if minimize { f64::INFINITY } else { f64::NEG_INFINITY };
        let limit = limit.to_f64();
        let is_closed = move |cell: f64| (cell == never_chosen) | cell.is_nan();
        Backend::chosen().run(
            #[inline(always)]
            move || self.convert(cells, is_closed, move |cell| cell.abs() <= limit, T::from_f64),
        )
    }

    /// Whether doubles need no converting, as they hold no NaN and nothing too large.
    fn are_rewards(&self, cells: &[f64]) -> bool {
        let limit = self.conversion.limit.to_f64();
        let is_reward = move |cell: f64| (cell.abs() <= limit) | (cell == f64::NEG_INFINITY);
        self.is_direct
            && Backend::chosen().run(
                #[inline(always)]
                move || cells.iter().fold(true, |all, &cell| all & is_reward(cell)),
            )
    }

    fn refuse(&self, cells: &Cells, index: usize, first_step: usize) -> Error {
        let table = self.reader.table;
        let row = first_step + index / table.places.count();
        let place = Place(index % table.places.count());
        let (kind, fault) = match (cells, cells.reward(index, table.format)) {
            (Cells::F64(cells), None) => {
                (ErrorKind::Input, format!("the value is {}, so no total would be finite", cells[index]))
            }
            (_, value) => {
                let value = value.unwrap_or(Number::ZERO);
                let bits = 8 * size_of::<T>();
                (
                    ErrorKind::TooLarge,
                    format!("{value} is too large: a sum of such values might not fit in {bits} bits"),
                )
            }
        };
        let problem = if row >= table.steps() { format!("problem {}, ", row / table.steps()) } else { String::new() };
        let step = Step(row % table.steps());
        let place = table.places.name(place);
        Error::new(kind, Message::new(|shell| format!("{problem}step {}, place {place}: {fault}", shell.step(step))))
    }
}

impl<T: Sum> RewardRows<T> for Rewards<'_, T> {
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [T]>, Stop> {
        let steps = self.first_row + steps.start..self.first_row + steps.end;
        let mut cells = self.reader.read(steps.clone()).map_err(stop)?;
        if self.is_unseen || matches!(&cells, Cells::F64(cells) if self.are_rewards(cells)) {
            match T::take(cells) {
                Ok(rewards) => return Ok(rewards),
                Err(others) => cells = others,
            }
        }
        let converted = match &cells {
            Cells::I32(cells) => self.convert_integers(cells, i32::MIN, i32::MAX),
            Cells::I64(cells) => self.convert_integers(cells, i64::MIN, i64::MAX),
            Cells::I128(cells) => self.convert_integers(cells, i128::MIN, i128::MAX),
            Cells::F64(cells) => self.convert_doubles(cells),
            _ => unreachable!("every type of cell has its arm"),
        };
        match converted {
            Ok(rewards) => Ok(rewards.into()),
            Err(_) if T::HAS_WIDER => Err(Stop::TooNarrow),
            Err(index) => Err(stop(self.refuse(&cells, index, steps.start))),
        }
    }

    fn block_steps(&self) -> usize {
        self.reader.table.block_steps()
    }

    fn limit(&self) -> Option<T> {
        self.is_unseen.then_some(self.conversion.limit)
    }

    fn poll(&self, done: u64, total: u64) -> Result<(), Stop> {
        self.resources.report("planning", done, total).map_err(stop)
    }
}
