//! Scoring a plan that someone else made.
//!
//! The checker reads the resolved rules one at a time, as they are written. It shares those rules with the planner, but
//! none of its automaton or search, so each of the two is a test of the other.

mod amounts;
mod given;
mod moves;
mod rests;
mod route;
mod saved;
mod score;
mod total;
mod verdict;
mod windows;

pub use given::GivenPlan;
pub(crate) use score::{problem_for, score};
