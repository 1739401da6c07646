//! Large frames. Pointers would double their memory traffic, so a pass keeps totals only, and saves checkpoints.

mod checkpoints;
mod cone;
mod forward;
mod frontier;
mod pass;
mod reached;
mod schedule;
mod step_threads;

pub(super) use checkpoints::ReplayablePass;
pub(super) use cone::ConeLimits;
pub(super) use forward::{Finish, run_forward};
pub(super) use pass::Pass;
pub(super) use schedule::Schedule;
pub use schedule::least_memory;
