//! Best paths and best totals, by the Viterbi recurrence.

mod batch;
mod feed;
mod kernel;
mod large;
mod layouts;
mod search;
mod shapes;
mod single;
mod small;
mod totals;
mod traceback;

pub use batch::BatchPaths;
pub use kernel::Kernel;
pub use large::schedule::least_memory;
pub use layouts::StateRow;
pub use search::{Prepared, Search};
pub use totals::{Backward, BackwardVisitor, Visitor};
pub use traceback::path::{Arrival, Leg, Legs, Path};
