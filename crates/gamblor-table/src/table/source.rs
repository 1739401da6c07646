//! How a table's cells are stored and handed over.

use std::borrow::Cow;
use std::ops::Range;

use crate::{Number, Result};

/// Where a table's rewards come from. It gives any range of steps, repeatedly and in any order.
///
/// Implement it to plan from storage of your own without copying it, and pass it to
/// [`Table::from_source`](super::Table::from_source).
pub trait Source: Send + Sync {
    /// How the cells are to be understood. It never changes.
    fn format(&self) -> Format;

    /// The cells of these steps, step by step, in the variant that [`format`](Self::format) names.
    ///
    /// # Errors
    /// Whatever stops the cells from being read. It ends the work that asked for them.
    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>>;

    /// Says that memory is short and these steps are not needed soon, so a mapped file should give back their pages.
    fn release(&self, _steps: Range<usize>) {}
}

/// A run of cells, lent or made for the occasion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Cells<'a> {
    /// 32-bit integers.
    I32(Cow<'a, [i32]>),
    /// 64-bit integers.
    I64(Cow<'a, [i64]>),
    /// 128-bit integers.
    I128(Cow<'a, [i128]>),
    /// Doubles. NaN is closed.
    F64(Cow<'a, [f64]>),
}

/// The variants of [`Cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CellType {
    /// [`Cells::I32`].
    I32,
    /// [`Cells::I64`].
    I64,
    /// [`Cells::I128`].
    I128,
    /// [`Cells::F64`].
    F64,
}

/// For gamblor's own crates. These may change in any release.
impl CellType {
    pub fn bytes(self) -> u64 {
        match self {
            CellType::I32 => 4,
            CellType::I64 | CellType::F64 => 8,
            CellType::I128 => 16,
        }
    }
}

/// How cells stand for rewards.
///
/// Its fields are for gamblor's own crates, and may change in any release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub cell_type: CellType,
    pub decimals: u8,
    pub marks_closed: bool,
}

impl Format {
    /// Each cell is its reward.
    pub fn new(cell_type: CellType) -> Self {
        Self { cell_type, decimals: 0, marks_closed: false }
    }

    /// Integer cells count units of 10^−`decimals`, for up to nine decimals.
    #[must_use]
    pub fn decimals(self, decimals: u8) -> Self {
        Self { decimals, ..self }
    }

    /// An integer cell that holds its type's least value is closed.
    #[must_use]
    pub fn least_is_closed(self) -> Self {
        Self { marks_closed: true, ..self }
    }

    /// A format that holds these cells and closed ones. A type whose least value may be a reward is widened.
    pub(super) fn with_room_to_close(self) -> Self {
        let cell_type = match self.cell_type {
            CellType::I32 if !self.marks_closed => CellType::I64,
            CellType::I64 if !self.marks_closed => CellType::I128,
            same => same,
        };
        Self { cell_type, ..self }.least_is_closed()
    }
}

/// For gamblor's own crates. These may change in any release.
impl Cells<'_> {
    pub fn cell_type(&self) -> CellType {
        match self {
            Cells::I32(_) => CellType::I32,
            Cells::I64(_) => CellType::I64,
            Cells::I128(_) => CellType::I128,
            Cells::F64(_) => CellType::F64,
        }
    }

    #[expect(clippy::len_without_is_empty, reason = "a table has no empty steps")]
    pub fn len(&self) -> usize {
        match self {
            Cells::I32(cells) => cells.len(),
            Cells::I64(cells) => cells.len(),
            Cells::I128(cells) => cells.len(),
            Cells::F64(cells) => cells.len(),
        }
    }

    /// The cells as they lie in memory.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Cells::I32(cells) => bytemuck::cast_slice(cells),
            Cells::I64(cells) => bytemuck::cast_slice(cells),
            Cells::I128(cells) => bytemuck::cast_slice(cells),
            Cells::F64(cells) => bytemuck::cast_slice(cells),
        }
    }

    /// Lends some of the cells.
    pub fn slice(&self, range: Range<usize>) -> Cells<'_> {
        match self {
            Cells::I32(cells) => Cells::I32(cells[range].into()),
            Cells::I64(cells) => Cells::I64(cells[range].into()),
            Cells::I128(cells) => Cells::I128(cells[range].into()),
            Cells::F64(cells) => Cells::F64(cells[range].into()),
        }
    }

    /// The cells at these indexes, and a closed cell for each `None`. They are widened if `cell_type` is the next wider.
    pub fn picked(&self, indexes: impl Iterator<Item = Option<usize>>, cell_type: CellType) -> Cells<'static> {
        match (self, cell_type) {
            (Cells::I32(cells), CellType::I32) => pick(cells, indexes, i32::MIN).into(),
            (Cells::I32(cells), _) => pick(cells, indexes, i64::MIN).into(),
            (Cells::I64(cells), CellType::I64) => pick(cells, indexes, i64::MIN).into(),
            (Cells::I64(cells), _) => pick(cells, indexes, i128::MIN).into(),
            (Cells::I128(cells), _) => pick(cells, indexes, i128::MIN).into(),
            (Cells::F64(cells), _) => pick(cells, indexes, f64::NAN).into(),
        }
    }

    /// One cell's reward, or `None` if it is closed. Either infinity reads as closed here; the planner refuses the
    /// one that would always be chosen.
    #[inline]
    pub fn reward(&self, index: usize, format: Format) -> Option<Number> {
        let (units, least) = match self {
            Cells::I32(cells) => (cells[index].into(), i32::MIN.into()),
            Cells::I64(cells) => (cells[index].into(), i64::MIN.into()),
            Cells::I128(cells) => (cells[index], i128::MIN),
            Cells::F64(cells) => return cells[index].is_finite().then(|| Number::float(cells[index])),
        };
        (units != least || !format.marks_closed).then_some(Number::exact(units, format.decimals))
    }
}

fn pick<T: Copy, U: Copy + From<T>>(cells: &[T], indexes: impl Iterator<Item = Option<usize>>, closed: U) -> Vec<U> {
    indexes.map(|index| index.map_or(closed, |index| cells[index].into())).collect()
}

/// Cells held in memory, step by step.
pub struct Stored {
    pub cells: Cells<'static>,
    pub format: Format,
    pub places: usize,
}

impl Source for Stored {
    fn format(&self) -> Format {
        self.format
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        Ok(self.cells.slice(steps.start * self.places..steps.end * self.places))
    }
}

macro_rules! from_vectors {
    ($($variant:ident($cell:ty)),*) => {$(
        impl From<Vec<$cell>> for Cells<'_> {
            fn from(cells: Vec<$cell>) -> Self {
                Cells::$variant(cells.into())
            }
        }
    )*};
}
from_vectors!(I32(i32), I64(i64), I128(i128), F64(f64));
