//! A table whose cells are those of another, plus some series, times a factor.

use std::ops::Range;
use std::sync::Arc;

use gamblor_table::number::MOST_PRODUCT_DECIMALS;

use super::aligned::Aligned;
use crate::table::{CellType, Cells, Format, Source};
use crate::{Error, ErrorKind, Number, Result, Table};

/// A double may be this share above a ceiling and still count as equal to it, since sums of doubles are rounded.
const ROUNDING: f64 = 1e-12;

/// `(cell + terms) × factor` for each cell, which is closed if it was above the ceiling.
///
/// The cells are worked out as they are read, so a table that does not fit in memory is never copied.
pub(super) fn adjusted(table: &Table, terms: &[Aligned], factor: Number, ceiling: Option<Number>) -> Table {
    let shape = Shape::new(table, terms);
    let (arithmetic, format) = match exact(table.format, &shape, terms, factor, ceiling) {
        Some((wide, decimals)) => {
            let (arithmetic, cell_type) = match wide.narrowed().filter(|_| has_narrow_cells(table)) {
                Some(narrow) => (Arithmetic::Narrow(narrow), CellType::I64),
                None => (Arithmetic::Wide(wide), CellType::I128),
            };
            (arithmetic, Format::new(cell_type).decimals(decimals).least_is_closed())
        }
        None => (Arithmetic::Float(rounded(&shape, terms, factor, ceiling)), Format::new(CellType::F64)),
    };
    let source = Adjusted { table: table.clone(), shape, arithmetic, format };
    Table { source: Arc::new(source), format, uncut: None, ..table.clone() }
}

/// Whether each open cell fits in 32 bits. Cutting a table to its horizon may widen the type, but not the numbers.
fn has_narrow_cells(table: &Table) -> bool {
    table.uncut.as_deref().unwrap_or(table).format.cell_type == CellType::I32
}

struct Adjusted {
    table: Table,
    shape: Shape,
    arithmetic: Arithmetic,
    format: Format,
}

struct Shape {
    steps: usize,
    /// Where each run of steps ends, in which no term changes.
    ends: Vec<usize>,
    places: usize,
    /// How many offsets a run has: 1, or one for each place.
    width: usize,
}

enum Arithmetic {
    /// For cells of 32 bits, where no result can pass 64.
    Narrow(Linear<i64>),
    Wide(Linear<i128>),
    Float(Linear<f64>),
}

/// `cell × scale + offset`, for the cells up to a ceiling.
struct Linear<T> {
    scale: T,
    offsets: Vec<T>,
    ceiling: T,
}

/// The arithmetic in integers and the decimals of its results, if all the numbers are decimals and few enough.
fn exact(
    format: Format,
    shape: &Shape,
    terms: &[Aligned],
    factor: Number,
    ceiling: Option<Number>,
) -> Option<(Linear<i128>, u8)> {
    let mut values = terms.iter().flat_map(|term| &term.values);
    let sum_decimals = values.try_fold(format.decimals, |most, value| Some(most.max(value.as_exact()?.1)))?;
    let (factor_units, factor_decimals) = factor.as_exact()?;
    let decimals = sum_decimals + factor_decimals;
    if format.cell_type == CellType::F64 || decimals > MOST_PRODUCT_DECIMALS {
        return None;
    }
    let scale = 10i128.pow((sum_decimals - format.decimals).into()).checked_mul(factor_units)?;
    let in_units = |value: Number| value.units(sum_decimals)?.checked_mul(factor_units);
    let offsets = sums(shape, terms, in_units, i128::checked_add)?;
    let ceiling = ceiling.map_or(i128::MAX, |ceiling| units_below(ceiling, format.decimals));
    Some((Linear { scale, offsets, ceiling }, decimals))
}

/// The arithmetic in doubles.
fn rounded(shape: &Shape, terms: &[Aligned], factor: Number, ceiling: Option<Number>) -> Linear<f64> {
    let offsets = sums(shape, terms, |value| Some(value.times(factor).to_f64()), |sum, term| Some(sum + term));
    let ceiling = ceiling.map_or(f64::INFINITY, Number::to_f64);
    Linear {
        scale: factor.to_f64(),
        offsets: offsets.expect("doubles can always be added"),
        ceiling: ceiling + ceiling.abs() * ROUNDING,
    }
}

/// The sum of the terms for each run, and for each place if any term differs by place.
fn sums<T: Copy + Default>(
    shape: &Shape,
    terms: &[Aligned],
    convert: impl Fn(Number) -> Option<T>,
    add: impl Fn(T, T) -> Option<T>,
) -> Option<Vec<T>> {
    let mut sums = vec![T::default(); shape.ends.len() * shape.width];
    for term in terms {
        let values = term.values.iter().map(|&value| convert(value)).collect::<Option<Vec<T>>>()?;
        let mut own_run = 0;
        for (of_run, &end) in sums.chunks_mut(shape.width).zip(&shape.ends) {
            for (place, sum) in of_run.iter_mut().enumerate() {
                *sum = add(*sum, values[own_run * term.width + place.min(term.width - 1)])?;
            }
            own_run += usize::from(term.ends[own_run] == end);
        }
    }
    Some(sums)
}

/// The most units of 10^−`decimals` that are no more than a number.
fn units_below(number: Number, decimals: u8) -> i128 {
    match number.as_exact() {
        Some((units, own)) if own > decimals => units.div_euclid(10i128.pow((own - decimals).into())),
        _ => number.units(decimals).unwrap_or_else(|| (number.to_f64() * 10f64.powi(decimals.into())).floor() as i128),
    }
}

impl Linear<i128> {
    /// The same in 64 bits, if the result fits for every cell of 32.
    fn narrowed(&self) -> Option<Linear<i64>> {
        const ROOM: u128 = 1 << 62;
        let scale_fits = self.scale.unsigned_abs() < ROOM >> 31;
        let narrow = |&offset: &i128| (offset.unsigned_abs() < ROOM).then_some(offset as i64);
        let offsets = self.offsets.iter().map(narrow).collect::<Option<_>>().filter(|_| scale_fits)?;
        let ceiling = self.ceiling.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Some(Linear { scale: self.scale as i64, offsets, ceiling })
    }
}

impl Shape {
    fn new(table: &Table, terms: &[Aligned]) -> Self {
        let mut ends = Vec::from_iter(terms.iter().flat_map(|term| &term.ends).copied().chain([table.steps()]));
        ends.sort();
        ends.dedup();
        let width = terms.iter().map(|term| term.width).max().unwrap_or(1);
        Self { steps: table.steps(), ends, places: table.places.count(), width }
    }

    /// Gives `adjust` the index and the offset of each cell of these steps, in order.
    fn each_cell<T: Copy, U>(&self, steps: Range<usize>, offsets: &[T], adjust: impl Fn(usize, T) -> U) -> Vec<U> {
        let mut cells = Vec::with_capacity(steps.len() * self.places);
        let mut left = steps.len();
        // In a batch, the source runs on through further problems with the same steps.
        let mut step = steps.start % self.steps;
        let mut run = self.ends.partition_point(|&end| end <= step);
        while left > 0 {
            let length = left.min(self.ends[run] - step);
            let indices = cells.len()..cells.len() + length * self.places;
            match offsets[run * self.width..][..self.width] {
                [offset] => cells.extend(indices.map(|index| adjust(index, offset))),
                ref each => {
                    cells.extend(indices.zip(each.iter().cycle()).map(|(index, &offset)| adjust(index, offset)))
                }
            }
            left -= length;
            step += length;
            run += 1;
            if step == self.steps {
                step = 0;
                run = 0;
            }
        }
        cells
    }
}

impl Source for Adjusted {
    fn format(&self) -> Format {
        self.format
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        let cells = self.table.read(steps.clone())?;
        Ok(match (&self.arithmetic, &cells) {
            (Arithmetic::Narrow(linear), Cells::I32(cells)) => self.narrow(linear, cells, i32::MIN, steps).into(),
            (Arithmetic::Narrow(linear), Cells::I64(cells)) => self.narrow(linear, cells, i64::MIN, steps).into(),
            (Arithmetic::Narrow(_), _) => unreachable!("the table checks that its cells are of its format"),
            (Arithmetic::Wide(linear), _) => self.wide(linear, &cells, steps)?.into(),
            (Arithmetic::Float(linear), _) => self.float(linear, &cells, steps).into(),
        })
    }

    fn release(&self, steps: Range<usize>) {
        self.table.source.release(steps);
    }
}

impl Adjusted {
    fn narrow<T: Copy + Into<i64>>(
        &self,
        linear: &Linear<i64>,
        cells: &[T],
        closed: T,
        steps: Range<usize>,
    ) -> Vec<i64> {
        let marks_closed = self.table.format.marks_closed;
        self.shape.each_cell(steps, &linear.offsets, |index, offset| {
            let cell: i64 = cells[index].into();
            let is_closed = (marks_closed && cell == closed.into()) || cell > linear.ceiling;
            if is_closed { i64::MIN } else { cell * linear.scale + offset }
        })
    }

    fn wide(&self, linear: &Linear<i128>, cells: &Cells, steps: Range<usize>) -> Result<Vec<i128>> {
        let adjusted = self.shape.each_cell(steps, &linear.offsets, |index, offset| {
            match cells.reward(index, self.table.format).and_then(Number::as_exact) {
                Some((cell, _)) if cell <= linear.ceiling => {
                    cell.checked_mul(linear.scale)?.checked_add(offset).filter(|&sum| sum != i128::MIN)
                }
                _ => Some(i128::MIN),
            }
        });
        let too_large = || Error::new(ErrorKind::TooLarge, "a price passes 128 bits once fees and tax are added");
        adjusted.into_iter().collect::<Option<_>>().ok_or_else(too_large)
    }

    fn float(&self, linear: &Linear<f64>, cells: &Cells, steps: Range<usize>) -> Vec<f64> {
        self.shape.each_cell(steps, &linear.offsets, |index, offset| {
            let cell = match cells {
                // An infinite cell stays so, for the planner to close or refuse.
                Cells::F64(doubles) => doubles[index],
                _ => cells.reward(index, self.table.format).map_or(f64::NAN, Number::to_f64),
            };
            if cell > linear.ceiling { f64::NAN } else { cell * linear.scale + offset }
        })
    }
}
