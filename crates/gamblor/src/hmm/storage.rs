//! Where scores lie: in a slice of either width, or in the caller's own storage.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::error::{DecodeError, Result};

/// The most rows, and the most states, that the kernel can number.
pub(super) const MOST_ROWS: usize = 2_000_000_000;

/// Scores are read about this many at a time: few enough to stay in cache when they need converting.
const BLOCK_CELLS: usize = 1 << 15;

/// Scores in storage of your own, which are read a block at a time.
pub trait ScoreSource: Send + Sync {
    /// These rows, one after another. Any range may be asked for, repeatedly, in any order and from several threads.
    ///
    /// # Errors
    /// Any error stops the decoder, which returns it as [`DecodeError::Stopped`].
    fn rows(&self, rows: Range<usize>) -> crate::Result<Cow<'_, [f64]>>;
}

/// `f32` or `f64`. Sums are always made in `f64`.
pub trait Float: Copy + Into<f64> + Stored {}

impl Float for f32 {}
impl Float for f64 {}

/// It is not exported, so no other type can be a [`Float`].
pub trait Stored: Sized {
    fn storage(values: &[Self]) -> Storage<'_>;
}

impl Stored for f32 {
    fn storage(values: &[Self]) -> Storage<'_> {
        Storage::Narrow(values)
    }
}

impl Stored for f64 {
    fn storage(values: &[Self]) -> Storage<'_> {
        Storage::Wide(values)
    }
}

/// The values as doubles, copied only if they are narrower.
pub(super) fn widened<T: Float>(values: &[T]) -> Cow<'_, [f64]> {
    match T::storage(values) {
        Storage::Wide(values) => values.into(),
        _ => values.iter().map(|&value| value.into()).collect(),
    }
}

#[derive(Clone, Copy)]
pub enum Storage<'a> {
    Narrow(&'a [f32]),
    Wide(&'a [f64]),
    Source(&'a dyn ScoreSource),
}

/// Rows × columns of scores, not yet checked.
#[derive(Clone, Copy)]
pub(super) struct ScoreTable<'a> {
    pub(super) storage: Storage<'a>,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl fmt::Debug for ScoreTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {} scores", self.rows, self.columns)
    }
}

impl<'a> ScoreTable<'a> {
    pub(super) fn of_slice<T: Float>(values: &'a [T], columns: usize) -> Self {
        Self { storage: T::storage(values), rows: values.len().checked_div(columns).unwrap_or(0), columns }
    }

    /// Checks that there are columns, and that a slice holds whole rows.
    pub(super) fn check_shape(&self, name: &str) -> Result<()> {
        let Self { rows, columns, .. } = *self;
        let cells = match self.storage {
            Storage::Narrow(values) => values.len(),
            Storage::Wide(values) => values.len(),
            Storage::Source(_) => rows.saturating_mul(columns),
        };
        let fault = if columns == 0 {
            "has no columns".to_owned()
        } else if rows.max(columns) > MOST_ROWS {
            format!("is {rows} × {columns}, but a side can be at most {MOST_ROWS}")
        } else if cells != rows * columns {
            format!("has {cells} numbers, which do not make whole rows of {columns}")
        } else {
            return Ok(());
        };
        Err(DecodeError::Shape(format!("`{name}` {fault}")))
    }

    /// How many rows to read at a time.
    pub(super) fn block_rows(&self) -> usize {
        BLOCK_CELLS.div_ceil(self.columns)
    }

    /// Some rows, a block at a time.
    pub(super) fn blocks(&self, rows: Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = self.block_rows();
        rows.clone().step_by(size).map(move |first| first..rows.end.min(first + size))
    }

    pub(super) fn read(&self, rows: Range<usize>) -> Result<Cow<'a, [f64]>> {
        let cells = rows.start * self.columns..rows.end * self.columns;
        match self.storage {
            Storage::Narrow(values) => Ok(widened(&values[cells])),
            Storage::Wide(values) => Ok(values[cells].into()),
            Storage::Source(source) => {
                let values = source.rows(rows.clone())?;
                if values.len() != cells.len() {
                    let found = values.len();
                    let wanted = cells.len();
                    return Err(DecodeError::Shape(format!("rows {rows:?} have {found} scores, but need {wanted}")));
                }
                Ok(values)
            }
        }
    }
}
