//! A route and its windows, and all that can be read off them.

mod cut_step;
mod definition;
mod entries;
mod margin;
mod scores;
mod switching;
mod tally;

pub(crate) use cut_step::CutStep;
pub use definition::{Plan, Stay, Subtotal};
pub use entries::Entry;
pub use switching::Now;
