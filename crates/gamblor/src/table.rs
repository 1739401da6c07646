//! Rewards by step and place, and the [`Source`] trait for storage of your own.

#[doc(inline)]
pub use gamblor_table::table::{CellType, Cells, Format, Source, Table};
pub(crate) use gamblor_table::table::{Cursor, Reader};
