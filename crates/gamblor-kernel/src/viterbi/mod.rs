//! Best paths and best totals, by the Viterbi recurrence.
//!
//! A [`small`] frame runs the lists of loads that [`compile`] makes, and keeps a pointer in each cell. A [`large`] frame
//! has a [`layout`], whose [`shapes`] use the structure of its graphs. It keeps totals only, so its [`traceback`] computes
//! steps again.

mod batch;
mod compile;
mod feed;
mod frame_source;
mod kernel;
mod large;
mod layout;
mod path;
mod search;
mod shapes;
mod single;
mod small;
mod totals;
mod traceback;

pub use batch::BatchPaths;
pub use frame_source::StateRow;
pub use kernel::Kernel;
pub use large::least_memory;
pub use path::{Arrival, Leg, Legs, Path};
pub use search::{Prepared, Search};
pub use totals::{Backward, BackwardVisitor, Visitor};
