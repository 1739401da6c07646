//! From a [`Query`](super::query::Query) to what the kernel runs: a model, a timetable and rows of rewards.
//!
//! | file | makes |
//! |---|---|
//! | `automaton` | the states that the rules can reach, and the arcs between them |
//! | `calendar`, `gates`, `step_kind` | which arcs and places each step allows |
//! | `graphs`, `costs`, `rewards` | the numbers, in the type that they are summed in |
//! | `compiled`, `model` | all of these together, in the kernel's types |
//! | `run` | the choice of that type, and the checks of `size` before anything is allocated |

mod automaton;
mod calendar;
mod compiled;
mod costs;
mod gates;
mod graphs;
mod model;
mod rewards;
mod run;
mod size;
mod step_kind;
mod sum;

pub(super) use automaton::{Automaton, AutomatonArc, arc_preference};
pub(super) use calendar::{Calendar, Run};
pub(crate) use compiled::{Compiled, Task};
pub(super) use costs::Extremes;
pub(crate) use run::run;
pub(super) use run::{run_in_doubles, run_with};
pub(super) use size::afford;
pub(super) use step_kind::StepKind;
pub(crate) use sum::Sum;
