//! What a problem can be asked. The methods stand here, so that `problem`, `plan` and `check` know nothing of the planner.

mod comparisons;
mod questions;

pub(crate) use comparisons::{Comparisons, affordable};
