//! One cell at a time: its kind, and the number or the time that it spells.

mod amount;
mod guess;
mod kind;
mod plain;
mod row;
mod spelling;
mod values;

pub(crate) use guess::Guess;
pub(crate) use kind::{Kind, integer, is_text, rough_number};
pub(crate) use plain::{EACH, plain};
pub(crate) use row::{Need, Row, RowBuf, Typed};
pub(crate) use spelling::{SERIAL_DAYS, Spelling, hour_number, hour_range};
pub(crate) use values::{CellValue, Values, not_a_number};
