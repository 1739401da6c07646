//! Following the best path back from its finish: by pointers in a small frame, and by recomputing in a large one.

mod best_source;
mod by_pointers;
mod by_recomputing;
mod stepwise;

pub(super) use by_pointers::{PointerTable, Position, Tracer};
pub(super) use by_recomputing::trace_by_recomputing;
pub(super) use stepwise::StepwisePaths;
