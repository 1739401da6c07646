//! What reading and planning share: numbers, times, places, the table, edges and messages.
//!
//! This crate is a part of `gamblor`. Only what that crate exports is promised. Of those types, the fields and the
//! blocks of methods that say they are for gamblor's own crates are not.

#![expect(missing_docs, reason = "much is `pub` only so that the neighbouring crates can reach it")]

pub mod choices;
pub mod edges;
mod error;
mod horizon;
pub mod labels;
mod limit;
mod memory;
pub mod message;
mod mode;
pub mod names;
pub mod number;
mod places;
mod position;
mod resources;
pub mod shown_unit;
mod span;
pub mod table;
pub mod units;

pub use edges::{Edge, Edges, UnknownPlaces};
pub use error::{Error, ErrorKind, Located, Result};
pub use horizon::Horizon;
pub use labels::Labels;
pub use limit::Limit;
pub use message::{Message, Shell};
pub use mode::Mode;
pub use number::Number;
pub use places::Places;
pub use position::{Place, PlaceName, Step, StepName, Window};
pub use resources::{Progress, Resources};
pub use span::Span;
pub use table::Table;
