//! A growing run of rewards in the narrowest type that holds them all exactly.

use crate::wording::*;
use gamblor_table::table::{CellType, Cells, Format};
use gamblor_table::{ErrorKind, Number};

/// Integers count units of 10^−`decimals`, and the least of their type is closed, as NaN is.
pub(crate) struct Numbers {
    store: Store,
    decimals: u8,
}

enum Store {
    I32(Vec<i32>),
    I64(Vec<i64>),
    I128(Vec<i128>),
    F64(Vec<f64>),
}

const POWERS: [i64; 10] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];

/// Does the same to whichever vector a store holds, given that type's closed cell.
macro_rules! each {
    ($store:expr, $cells:ident, $closed:pat => $body:expr) => {
        match $store {
            Store::I32($cells) => {
                let $closed = i32::MIN;
                $body
            }
            Store::I64($cells) => {
                let $closed = i64::MIN;
                $body
            }
            Store::I128($cells) => {
                let $closed = i128::MIN;
                $body
            }
            Store::F64($cells) => {
                let $closed = f64::NAN;
                $body
            }
        }
    };
}

impl Default for Numbers {
    fn default() -> Self {
        Self { store: Store::I32(Vec::new()), decimals: 0 }
    }
}

impl Numbers {
    pub(crate) fn len(&self) -> usize {
        each!(&self.store, cells, _ => cells.len())
    }

    /// The bytes that each cell takes.
    pub(crate) fn width(&self) -> u64 {
        each!(&self.store, _cells, closed => size_of_val(&closed) as u64)
    }

    /// Makes room for this many cells in all, and no more: doubling might pass a limit on the address space.
    pub(crate) fn reserve(&mut self, count: usize) -> Result<()> {
        let reserved = each!(&mut self.store, cells, _ => cells.try_reserve_exact(count.saturating_sub(cells.len())));
        reserved.map_err(|_| Error::new(ErrorKind::TooLarge, format!("the system has no memory for {count} numbers")))
    }

    /// This many closed cells, in a type that holds any of these.
    pub(crate) fn closed_like(&self, count: usize) -> Self {
        let store = match self.store {
            Store::I32(_) => Store::I32(vec![i32::MIN; count]),
            Store::I64(_) => Store::I64(vec![i64::MIN; count]),
            Store::I128(_) => Store::I128(vec![i128::MIN; count]),
            Store::F64(_) => Store::F64(vec![f64::NAN; count]),
        };
        Self { store, decimals: self.decimals }
    }

    /// These cells column by column, if they are this many rows of one length.
    pub(crate) fn transposed(mut self, rows: usize) -> Self {
        let columns = self.len() / rows;
        let sources = (0..self.len()).map(|at| at % rows * columns + at / rows);
        each!(&mut self.store, cells, _ => *cells = sources.map(|source| cells[source]).collect());
        self
    }

    pub(crate) fn get(&self, index: usize) -> Option<Number> {
        let exact = |units: i128, closed: i128| (units != closed).then_some(Number::exact(units, self.decimals));
        match &self.store {
            Store::I32(cells) => exact(cells[index].into(), i32::MIN.into()),
            Store::I64(cells) => exact(cells[index].into(), i64::MIN.into()),
            Store::I128(cells) => exact(cells[index], i128::MIN),
            Store::F64(cells) => (!cells[index].is_nan()).then(|| Number::float(cells[index])),
        }
    }

    /// Lets `add` add units to the cells, given their decimals, if they are of 32 bits. Returns how many it added.
    #[inline]
    pub(crate) fn extend(&mut self, add: impl FnOnce(u8, &mut Vec<i32>)) -> usize {
        let Store::I32(cells) = &mut self.store else { return 0 };
        let before = cells.len();
        add(self.decimals, cells);
        cells.len() - before
    }

    /// The fast path: adds `units` × 10^−`decimals`.
    #[inline(always)]
    pub(crate) fn push_exact(&mut self, units: i64, decimals: u8) -> Result<()> {
        let scaled = self.decimals.checked_sub(decimals).and_then(|more| units.checked_mul(POWERS[usize::from(more)]));
        match (&mut self.store, scaled) {
            (Store::I32(cells), Some(units)) if units.unsigned_abs() <= i32::MAX as u64 => cells.push(units as i32),
            (Store::I64(cells), Some(units)) if units != i64::MIN => cells.push(units),
            _ => return self.push(Some(Number::exact(units.into(), decimals))),
        }
        Ok(())
    }

    pub(crate) fn push(&mut self, number: Option<Number>) -> Result<()> {
        each!(&mut self.store, cells, closed => cells.push(closed));
        number.map_or(Ok(()), |number| self.set(self.len() - 1, number))
    }

    pub(crate) fn close(&mut self, index: usize) {
        each!(&mut self.store, cells, closed => cells[index] = closed);
    }

    pub(crate) fn set(&mut self, index: usize, number: Number) -> Result<()> {
        loop {
            let units = number.units(self.decimals);
            let within = |most: i128| units.filter(|units| units.unsigned_abs() <= most as u128);
            let stored = match &mut self.store {
                Store::I32(cells) => within(i32::MAX.into()).map(|units| cells[index] = units as i32),
                Store::I64(cells) => within(i64::MAX.into()).map(|units| cells[index] = units as i64),
                Store::I128(cells) => within(i128::MAX).map(|units| cells[index] = units),
                Store::F64(cells) => Some(number.to_f64()).map(|float| cells[index] = float),
            };
            match number.as_exact() {
                _ if stored.is_some() => return Ok(()),
                Some((_, decimals)) if (decimals > self.decimals && self.rescale(decimals)) || self.widen() => {}
                Some(_) => {
                    let limit = "all must fit in 128 bits, with their decimals";
                    let refusal = say!("{number} is too large beside the other numbers: {limit}");
                    return Err(Error::new(ErrorKind::TooLarge, refusal));
                }
                None => {
                    let floats = (0..self.len()).map(|at| self.get(at).map_or(f64::NAN, Number::to_f64));
                    *self = Self { store: Store::F64(floats.collect()), decimals: 0 };
                }
            }
        }
    }

    /// Gives every cell more decimals, if the type has room for them.
    fn rescale(&mut self, decimals: u8) -> bool {
        let factor = POWERS[usize::from(decimals - self.decimals)] as i32;
        macro_rules! multiply {
            ($cells:ident: $type:ty) => {{
                let (factor, open) = (<$type>::from(factor), |cell: &$type| *cell != <$type>::MIN);
                let fits = $cells.iter().all(|cell| !open(cell) || cell.abs() <= <$type>::MAX / factor);
                $cells.iter_mut().filter(|cell| fits && open(cell)).for_each(|cell| *cell *= factor);
                fits
            }};
        }
        let done = match &mut self.store {
            Store::I32(cells) => multiply!(cells: i32),
            Store::I64(cells) => multiply!(cells: i64),
            Store::I128(cells) => multiply!(cells: i128),
            Store::F64(_) => false,
        };
        self.decimals = if done { decimals } else { self.decimals };
        done
    }

    fn widen(&mut self) -> bool {
        fn wider<T: Copy + PartialEq, U: Copy + From<T>>(cells: &[T], closed: (T, U)) -> Vec<U> {
            cells.iter().map(|&cell| if cell == closed.0 { closed.1 } else { cell.into() }).collect()
        }
        self.store = match &self.store {
            Store::I32(cells) => Store::I64(wider(cells, (i32::MIN, i64::MIN))),
            Store::I64(cells) => Store::I128(wider(cells, (i64::MIN, i128::MIN))),
            Store::I128(_) | Store::F64(_) => return false,
        };
        true
    }

    /// How many of these cells are closed.
    pub(crate) fn closed_in(&self, range: std::ops::Range<usize>) -> usize {
        match &self.store {
            Store::F64(cells) => cells[range].iter().filter(|cell| cell.is_nan()).count(),
            store => each!(store, cells, closed => cells[range].iter().filter(|&&cell| cell == closed).count()),
        }
    }

    /// The cells, and how they are to be understood. They are marked as having closed ones only if they do.
    pub(crate) fn into_cells(self) -> (Cells<'static>, Format) {
        let any_closed = self.closed_in(0..self.len()) > 0;
        let cells: Cells = each!(self.store, cells, _ => cells.into_boxed_slice().into_vec().into());
        let format = Format::new(cells.cell_type()).decimals(self.decimals);
        (cells, if any_closed && format.cell_type != CellType::F64 { format.least_is_closed() } else { format })
    }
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
            let (mut numbers, mut expected) = (Numbers::default(), Vec::new());
            for _ in 0..8 {
                let edge = [0, i32::MIN.into(), i32::MAX.into(), i64::MIN + 9, i64::MAX - 9]
                    [random.random_range(0..20usize).saturating_sub(15)];
                let (units, decimals) =
                    (edge + random.random_range(-9..=9), random.random_range(0..30u8).saturating_sub(20));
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
