//! A growing run of rewards in the narrowest type that holds them all exactly.

use gamblor_table::table::{CellType, Cells, Format, Stored};
use gamblor_table::{ErrorKind, Number, Table};

use crate::wording::*;

/// Integers count units of 10^−`decimals`, and the least of their type is closed, as NaN is.
pub(crate) struct Numbers {
    cells: Cells<'static>,
    decimals: u8,
}

const POWERS: [i64; 10] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];

/// Runs a closure on whichever type of cells there are, with that type's closed cell. A second closure is for doubles.
macro_rules! with_cells {
    ($all:expr, |$cells:pat_param, $closed:pat_param| $body:expr) => {
        with_cells!($all, |$cells, $closed| $body, |$cells, $closed| $body)
    };
    ($all:expr, |$cells:pat_param, $closed:pat_param| $body:expr, |$doubles:pat_param, $nan:pat_param| $apart:expr) => {
        match ($all, i32::MIN, i64::MIN, i128::MIN, f64::NAN) {
            (Cells::I32($cells), $closed, _, _, _) => $body,
            (Cells::I64($cells), _, $closed, _, _) => $body,
            (Cells::I128($cells), _, _, $closed, _) => $body,
            (Cells::F64($doubles), _, _, _, $nan) => $apart,
            _ => unreachable!("only these types are made here"),
        }
    };
}

impl Default for Numbers {
    fn default() -> Self {
        Self { cells: Vec::<i32>::new().into(), decimals: 0 }
    }
}

impl Numbers {
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The bytes that each cell takes.
    pub(crate) fn width(&self) -> u64 {
        self.cells.cell_type().bytes()
    }

    fn format(&self) -> Format {
        Format::new(self.cells.cell_type()).decimals(self.decimals)
    }

    /// Makes room for this many cells in all, and no more: doubling might pass a limit on the address space.
    pub(crate) fn reserve(&mut self, count: usize) -> Result<()> {
        let more = count.saturating_sub(self.len());
        let reserved = with_cells!(&mut self.cells, |cells, _| cells.to_mut().try_reserve_exact(more));
        reserved.map_err(|_| Error::new(ErrorKind::TooLarge, format!("the system has no memory for {count} numbers")))
    }

    /// This many closed cells, in a type that holds any of these.
    pub(crate) fn closed_like(&self, count: usize) -> Self {
        Self { cells: with_cells!(&self.cells, |_, closed| vec![closed; count].into()), decimals: self.decimals }
    }

    /// These cells column by column, if they are this many rows of one length.
    pub(crate) fn transposed(mut self, rows: usize) -> Self {
        let columns = self.len() / rows;
        let sources = (0..self.len()).map(|at| at % rows * columns + at / rows);
        with_cells!(&mut self.cells, |cells, _| *cells = sources.map(|source| cells[source]).collect());
        self
    }

    pub(crate) fn get(&self, index: usize) -> Option<Number> {
        self.cells.reward(index, self.format().least_is_closed())
    }

    /// Lets `add` add units to the cells, given their decimals, if they are of 32 bits. Returns how many it added.
    #[inline]
    pub(crate) fn extend(&mut self, add: impl FnOnce(u8, &mut Vec<i32>)) -> usize {
        let Cells::I32(cells) = &mut self.cells else { return 0 };
        let before = cells.len();
        add(self.decimals, cells.to_mut());
        cells.len() - before
    }

    /// The fast path: adds `units` × 10^−`decimals`.
    #[inline(always)]
    pub(crate) fn push_exact(&mut self, units: i64, decimals: u8) -> Result<()> {
        let scaled = self.decimals.checked_sub(decimals).and_then(|more| units.checked_mul(POWERS[usize::from(more)]));
        match (&mut self.cells, scaled) {
            (Cells::I32(cells), Some(units)) if units.unsigned_abs() < 1 << 31 => cells.to_mut().push(units as i32),
            (Cells::I64(cells), Some(units)) if units != i64::MIN => cells.to_mut().push(units),
            _ => return self.push(Some(Number::exact(units.into(), decimals))),
        }
        Ok(())
    }

    pub(crate) fn push(&mut self, number: Option<Number>) -> Result<()> {
        with_cells!(&mut self.cells, |cells, closed| cells.to_mut().push(closed));
        number.map_or(Ok(()), |number| self.set(self.len() - 1, number))
    }

    pub(crate) fn close(&mut self, index: usize) {
        with_cells!(&mut self.cells, |cells, closed| cells.to_mut()[index] = closed);
    }

    pub(crate) fn set(&mut self, index: usize, number: Number) -> Result<()> {
        loop {
            let units = number.units(self.decimals);
            let stored = with_cells!(
                &mut self.cells,
                |cells, closed| narrowed(units, closed).map(|units| cells.to_mut()[index] = units),
                |cells, _| Some(number.to_f64()).map(|double| cells.to_mut()[index] = double)
            );
            match number.as_exact() {
                _ if stored.is_some() => return Ok(()),
                Some((_, decimals)) if (decimals > self.decimals && self.rescale(decimals)) || self.widen() => {}
                Some(_) => {
                    let limit = "all must fit in 128 bits, with their decimals";
                    let refusal = say!("{number} is too large beside the other numbers: {limit}");
                    return Err(Error::new(ErrorKind::TooLarge, refusal));
                }
                None => {
                    let doubles = (0..self.len()).map(|at| self.get(at).map_or(f64::NAN, Number::to_f64));
                    *self = Self { cells: Cells::F64(doubles.collect()), decimals: 0 };
                }
            }
        }
    }

    /// Gives every cell more decimals, if the type has room for them. No product is taken for closed, as the least
    /// value of a type is no multiple of ten.
    fn rescale(&mut self, decimals: u8) -> bool {
        let factor = Some(POWERS[usize::from(decimals - self.decimals)].into());
        with_cells!(
            &mut self.cells,
            |cells, closed| {
                let Some(factor) = narrowed(factor, closed) else { return false };
                if cells.iter().any(|&cell| cell != closed && cell.checked_mul(factor).is_none()) {
                    return false;
                }
                cells.to_mut().iter_mut().filter(|cell| **cell != closed).for_each(|cell| *cell *= factor);
            },
            |_, _| return false
        );
        self.decimals = decimals;
        true
    }

    /// Moves to the next wider type of integers, if there is one.
    fn widen(&mut self) -> bool {
        fn wider<T: Copy + PartialEq, U: Copy + From<T>>(cells: &[T], closed: (T, U)) -> Vec<U> {
            cells.iter().map(|&cell| if cell == closed.0 { closed.1 } else { cell.into() }).collect()
        }
        self.cells = match &self.cells {
            Cells::I32(cells) => wider(cells, (i32::MIN, i64::MIN)).into(),
            Cells::I64(cells) => wider(cells, (i64::MIN, i128::MIN)).into(),
            _ => return false,
        };
        true
    }

    /// How many of these cells are closed.
    pub(crate) fn closed_in(&self, range: std::ops::Range<usize>) -> usize {
        with_cells!(
            &self.cells,
            |cells, closed| cells[range].iter().filter(|&&cell| cell == closed).count(),
            |cells, _| { cells[range].iter().filter(|cell| cell.is_nan()).count() }
        )
    }

    /// A table with this many places. It is marked as having closed cells only if it does.
    pub(crate) fn into_table(mut self, places: usize) -> Result<Table> {
        with_cells!(&mut self.cells, |cells, _| cells.to_mut().shrink_to_fit());
        let steps = self.len() / places.max(1);
        let marks = self.cells.cell_type() != CellType::F64 && self.closed_in(0..self.len()) > 0;
        let format = if marks { self.format().least_is_closed() } else { self.format() };
        Table::from_source(Stored { cells: self.cells, format, places }, steps, places)
    }
}

/// Units as a cell of some type, unless they are beyond it or would be taken for closed.
fn narrowed<T: TryFrom<i128> + PartialEq>(units: Option<i128>, closed: T) -> Option<T> {
    T::try_from(units?).ok().filter(|units| *units != closed)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn every_number_survives_rescaling_and_widening() {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        for _ in 0..2000 {
            let mut numbers = Numbers::default();
            let mut expected = Vec::new();
            for _ in 0..8 {
                let edge = [0, i32::MIN.into(), i32::MAX.into(), i64::MIN + 9, i64::MAX - 9]
                    [random.random_range(0..20usize).saturating_sub(15)];
                let units = edge + random.random_range(-9..=9);
                let decimals = random.random_range(0..30u8).saturating_sub(20);
                expected.push(random.random_bool(0.8).then_some(Number::exact(units.into(), decimals)));
                match expected[expected.len() - 1] {
                    Some(_) => numbers.push_exact(units, decimals).unwrap(),
                    None => numbers.push(None).unwrap(),
                }
            }
            assert_eq!((0..8).map(|at| numbers.get(at)).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn what_cannot_fit_is_refused() {
        let mut numbers = Numbers::default();
        numbers.push(Some("1e37".parse().unwrap())).unwrap();
        assert_eq!(numbers.push_exact(1, 3).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
