//! A dispatch as text, JSON or CSV.

mod csv;
mod figure;
mod json;
mod remarks;
mod text;

pub use csv::dispatch_csv;
pub use json::{dispatch_json, dispatch_summary};
pub use text::dispatch_text;
