//! Rewards by step and place, and the [`Source`] trait for storage of your own.

mod cursor;
mod padded;
mod reader;
mod resampled;
mod rewards;
mod scaled;
mod source;
mod stacked;
mod timing;

pub use cursor::Cursor;
pub use reader::Reader;
pub use rewards::{LONGEST_SIDE, Table};
pub use source::{CellType, Cells, Format, Source, Stored};
