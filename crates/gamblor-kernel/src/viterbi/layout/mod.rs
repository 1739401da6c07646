//! How a large frame is laid out, and so what the lanes of a vector are.
//!
//! With many places, lanes are places, and each state is swept by a [shape](crate::viterbi::shapes). With few places
//! and many states, as for one job of 72 hours among 15 zones, that would leave most lanes empty. Then lanes are states.

mod by_place;
mod by_state;
mod choice;
mod columns;
mod frame_layout;
mod frames;
mod spread;
mod stepper;
mod sweep_plan;

pub(super) use choice::choose_layout;
pub(super) use frame_layout::Layout;
pub(super) use frames::Frames;
pub(super) use stepper::{FinalTotals, StepInput, StepResult, Workspace};
