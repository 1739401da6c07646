//! Max-plus steps over rows of numbers: the vector engine inside `gamblor`. It promises no stable API.
//!
//! A [`Model`] is a small automaton. Each of its states holds one number, a *cell*, for each place. All the cells of one
//! step are a *frame*. A [`Timetable`] gives each step a [`Stage`], which says what arcs it has. On each step, a cell
//! becomes the best that its arcs bring, plus what its state earns there. This is the Viterbi recurrence:
//!
//! ```text
//! cell[step][state][place] = max(cell[step − duration][from][source] + weight + offset) + (reward × scale + bonus)
//! ```
//!
//! The sums are made in that order on every path, so doubles round alike everywhere. Ties go by one order of preference,
//! so they cannot depend on the instruction set, on threads or on memory.
//!
//! | folder | holds |
//! |---|---|
//! | `model` | the automaton, its graphs and its timetable |
//! | `viterbi` | best paths and best totals |
//! | `semiring` | sums over all paths, and what else only decoders ask |
//! | `ctc` | forced alignment within a band |
//! | `simd` | numbers, vectors, and the choice of an instruction set |
//! | `parallel` | threads |
//!
//! The kernel knows no names, times, rules or files. It panics if a graph, a model or a timetable is ill formed.

#[cfg(feature = "decoders")]
mod ctc;
mod meter;
mod model;
mod parallel;
#[cfg(feature = "decoders")]
mod semiring;
mod settings;
mod simd;
mod source;
mod stop;
mod viterbi;

#[cfg(feature = "decoders")]
pub use ctc::{CtcOutcome, align_ctc};
pub use model::{ArcKind, ArcLabel, Graph, Model, Rate, Stage, StateArc, Ties, Timetable};
pub use parallel::share_tasks;
#[cfg(feature = "decoders")]
pub use semiring::{Counts, Observed, OnlineViterbi, Ranked, Trellis};
pub use settings::{Forced, Lanes, Settings, Witness};
pub use simd::{Backend, Value, max, min};
pub use source::RewardRows;
pub use stop::Stop;
pub use viterbi::{
    Arrival, Backward, BackwardVisitor, BatchPaths, Kernel, Leg, Legs, Path, Prepared, Search, StateRow, Visitor,
    least_memory,
};
