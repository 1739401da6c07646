//! A dispatch as text, JSON or CSV.

mod csv;
mod figure;
mod json;
mod remarks;
mod runs;
mod text;

pub use csv::dispatch_csv;
pub(super) use figure::{amount, interval};
pub use json::{dispatch_json, dispatch_summary};
pub(super) use remarks::{bill_from, remarks};
pub(super) use runs::{Run, runs};
pub use text::dispatch_text;
