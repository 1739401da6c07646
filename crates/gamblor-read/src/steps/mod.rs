//! Puts the records in order as steps, and makes the table.

mod assemble;
mod bounds;
mod cells;
mod gaps;
mod grid;
mod sequence;
mod series;
mod spread;
mod timeline;
mod wrap;

pub(crate) use assemble::{table, timeline};
pub(crate) use sequence::numbered_range;
