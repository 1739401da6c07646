//! Large frames. Pointers would double their memory traffic, so a pass keeps totals only, and saves checkpoints.

mod checkpoints;
mod cone;
mod forward;
mod frontier;
mod pass;
mod rewound;
mod schedule;
mod step_threads;

pub(super) use checkpoints::Checkpoints;
pub(super) use cone::{Cone, ConeLimits};
pub(super) use forward::{Finish, run_forward};
pub(super) use pass::Pass;
pub(super) use rewound::RewoundPass;
pub(super) use schedule::Schedule;
pub use schedule::least_memory;
