//! Facts about a file's first rows, cell by cell and column by column. It draws no conclusion, and knows no word's
//! meaning.

mod columns;
mod sums;
mod typed_row;

pub(crate) use columns::{ColumnFacts, column_kind, is_monotone};
pub(crate) use sums::Sample;
pub(crate) use typed_row::TypedRow;
