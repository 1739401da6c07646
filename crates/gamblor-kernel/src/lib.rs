//! Max-plus steps over rows of numbers: the vector engine inside `gamblor`. It promises no stable API.
//!
//! A [`Model`] is a small automaton whose every state, a *layer*, holds one number for each place. All the *cells* of one
//! step are a *frame*. A [`Timetable`] gives each step a [`Stage`], which says what transitions it has. On each step, a
//! cell becomes the best of its ways in, plus what its layer earns there:
//!
//! ```text
//! cell[step][layer][place] = max(cell[step − duration][from][source] + weight + offset) + (reward × scale + bonus)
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

mod batch;
mod best_source;
mod buffer;
mod checkpoints;
mod cone;
mod dispatch;
mod forward;
mod frames;
mod front;
mod gather;
mod graph;
mod layout;
mod logarithm;
mod meter;
mod model;
mod pass;
mod prepared;
mod primitives;
mod recover;
mod reverse;
mod schedule;
mod settings;
mod shape;
mod single;
mod small;
mod source;
mod strip;
mod team;
mod threads;
mod timetable;
mod totals;
mod trail;
mod trellis;
mod value;
mod vector;

use std::ops::Range;

pub use batch::BatchPaths;
pub use dispatch::Backend;
pub use graph::Graph;
pub use layout::LayerRow;
pub use logarithm::take_logarithms;
pub use model::{Mark, Model, Rate, Ties, Transition, Way};
pub use prepared::{Prepared, Search};
pub use schedule::least_memory;
pub use settings::{Forced, Lanes, Settings, Witness};
pub use source::{RewardRows, Stop};
pub use timetable::{Stage, Timetable};
pub use totals::{Onward, OnwardVisitor};
pub use trail::{Arrival, Leg, Legs, Path};
pub use trellis::{Observed, Ranked, Trellis};
pub use value::Value;

/// Is given a step and one number for each place.
pub type Visitor<'a, T> = &'a mut dyn FnMut(usize, &[T]) -> Result<(), Stop>;

/// The kernel's entry points, for each type that it sums in.
///
/// They are methods rather than generic functions so that the vector code is compiled once, in this crate.
pub trait Kernel: Value {
    /// The best total, or `None` if no path is legal.
    fn best_total(search: Search<Self>) -> Result<Option<Self>, Stop>;

    /// The best path, or `None` if no path is legal.
    fn best_path(search: Search<Self>) -> Result<Option<Path<Self>>, Stop>;

    /// The best paths of one or more problems, whose steps follow one another in the source.
    fn best_paths(search: Search<Self>, problems: usize) -> Result<BatchPaths<Self>, Stop>;

    /// Visits each of `steps` with each place's best total so far among the layers that earn.
    fn totals_so_far(search: Search<Self>, steps: Range<usize>, visit: Visitor<Self>) -> Result<(), Stop>;

    /// Visits every step, first to last, with what can follow each cell. Only finishes on the last step count.
    fn totals_onward(search: Search<Self>, visit: OnwardVisitor<Self>) -> Result<(), Stop>;

    /// The same, with the best total among whole paths through each place.
    fn totals_through(search: Search<Self>, visit: Visitor<Self>) -> Result<(), Stop>;
}

macro_rules! kernels {
    ($($value:ty),*) => {$(
        impl Kernel for $value {
            #[inline(never)]
            fn best_total(search: Search<Self>) -> Result<Option<Self>, Stop> {
                single::best_total(search.checked())
            }

            #[inline(never)]
            fn best_path(search: Search<Self>) -> Result<Option<Path<Self>>, Stop> {
                single::best_path(search.checked())
            }

            #[inline(never)]
            fn best_paths(search: Search<Self>, problems: usize) -> Result<BatchPaths<Self>, Stop> {
                batch::best_paths(search.checked(), problems)
            }

            #[inline(never)]
            fn totals_so_far(search: Search<Self>, steps: Range<usize>, visit: Visitor<Self>) -> Result<(), Stop> {
                totals::so_far(search.checked(), steps, visit)
            }

            #[inline(never)]
            fn totals_onward(search: Search<Self>, visit: OnwardVisitor<Self>) -> Result<(), Stop> {
                totals::onward(search.checked(), &meter::Meter::new(2 * search.steps()), visit)
            }

            #[inline(never)]
            fn totals_through(search: Search<Self>, visit: Visitor<Self>) -> Result<(), Stop> {
                totals::through(search.checked(), visit)
            }
        }
    )*};
}
kernels!(i32, i64, i128, f64);
