//! A table's body, read by its layout into numbers and times, in the order of the file.
//!
//! What only a whole column can show is settled here: the decimal mark, the order of a date's parts, and what numbers
//! beside the dates count. If a row shows that earlier ones were read with the wrong mark or order, the file is read
//! again. That can happen once for each.

mod body;
mod data;
mod day_parts;
pub(crate) mod intervals;
mod keys;
mod numbers;
mod offsets;
mod places;
mod several;
mod short_years;
mod start_times;
mod time_reader;
mod units;

pub(crate) use data::{Arrangement, Borrowed, COLUMN_BYTES, KeyKind, Records, distinct};
pub(crate) use numbers::Numbers;
pub(crate) use offsets::stated_zone;
