//! Max-plus steps over rows of numbers: the vector engine inside `gamblor`. It promises no stable API.
//!
//! A [`Model`] is a small automaton whose every state, a *state*, holds one number for each place. All the *cells* of one
//! step are a *frame*. A [`Timetable`] gives each step a [`Stage`], which says what arcs it has. On each step, a
//! cell becomes the best of its ways in, plus what its state earns there:
//!
//! ```text
//! cell[step][state][place] = max(cell[step − duration][from][source] + weight + offset) + (reward × scale + bonus)
//! ```
//!
//! The sums are made in that order on every path, so doubles round alike everywhere. Ties go by one order of preference,
//! so they cannot depend on the instruction set, on threads or on memory.
//!
//! A `small` frame runs as straight lists of loads, and keeps a pointer in each cell. A large one has a `layout` that uses
//! the structure of its graphs, and keeps totals only, with a checkpoint every so many steps. Its route is recovered
//! backwards, a segment at a time, by recomputing the cells that can reach its known end.
//!
//! The kernel knows no names, times, rules or files. It panics if a graph, a model or a timetable is ill formed.

mod logarithm;
mod meter;
mod model;
mod parallel;
mod semiring;
mod settings;
mod simd;
mod source;
mod stop;
mod viterbi;

pub use logarithm::take_logarithms;
pub use model::{ArcKind, ArcLabel, Graph, Model, Rate, Stage, StateArc, Ties, Timetable};
pub use parallel::share_tasks;
pub use semiring::{Observed, Ranked, Trellis};
pub use settings::{Forced, Lanes, Settings, Witness};
pub use simd::{Backend, Value, max, min};
pub use source::RewardRows;
pub use stop::Stop;
pub use viterbi::{
    Arrival, Backward, BackwardVisitor, BatchPaths, Kernel, Leg, Legs, Path, Prepared, Search, StateRow, Visitor,
    least_memory,
};
