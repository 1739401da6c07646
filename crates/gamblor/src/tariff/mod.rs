//! The price that is paid, and the series that it is made from.
//!
//! ```text
//! paid   = (price + fees) × (1 + tax)
//! choice = paid + carbon price × intensity − worth × efficiency, closed where paid is above the most
//! ```
//!
//! Both are new tables, made before the planner sees them, so the planner knows nothing of fees or carbon. A series is
//! read (`reading.rs`), converted to the table's unit (`loaded.rs`, `unit.rs`) and aligned with the table's steps
//! (`pieces.rs`, `aligned.rs`). `adjusted.rs` then adds it to the cells as they are read, exactly wherever all are
//! decimals.

mod adjusted;
mod aligned;
mod clock;
mod loaded;
mod pieces;
mod power;
mod prices;
mod reading;
mod register;
#[cfg(test)]
mod tests;
mod unit;

pub(crate) use loaded::{Loaded, intervals};
pub(crate) use power::Flow;
pub(crate) use prices::{Prices, Tariff};
pub(crate) use unit::{Converter, table_unit};
