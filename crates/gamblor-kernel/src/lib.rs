//! Max-plus steps over rows of numbers: the vector engine inside `gamblor`. It promises no stable API.
//!
//! A [`Model`] is a small automaton whose every state, a *layer*, holds one number for each place. On each step, a
//! cell becomes the best of its ways in, plus its reward if the layer is rewarded:
//!
//! ```text
//! cell[step][layer][place] = max(cell[step − duration][from][source] + weight) + reward[step][place]
//! ```
//!
//! The sums are made in that order on every path, so doubles round alike everywhere. The forward pass keeps values
//! only, and saves a checkpoint every so many steps. The route is then recovered backwards, a segment at a time, by
//! recomputing the cells that can reach its known end. Ties are decided there, in scalar code, so they cannot depend on
//! the instruction set or on threads.
//!
//! The kernel knows no names, times, rules or files, and trusts its caller to give it a well-formed model.

mod batch;
mod best_source;
mod buffer;
mod checkpoints;
mod cone;
mod dispatch;
mod few;
mod finish;
mod forward;
mod frames;
mod front;
mod gather;
mod graph;
mod layout;
mod model;
mod pass;
mod recover;
mod regret;
mod schedule;
mod settings;
mod shape;
mod source;
mod strip;
mod team;
mod threads;
mod value;
mod vector;

use std::ops::Range;

pub use batch::Paths;
pub use dispatch::Backend;
pub use few::{are_few, decode_few};
pub use graph::Graph;
pub use model::{Gate, Layer, Model, Ties, Transition, Way};
pub use recover::{Leg, Path};
pub use schedule::least_memory;
pub use settings::{Forced, Settings};
pub use source::{Source, Stop};
pub use value::Value;

/// Is given a step and one number for each place.
pub type Visitor<'a, T> = &'a mut dyn FnMut(usize, &[T]) -> Result<(), Stop>;

/// The kernel's entry points, for each type that it sums in.
///
/// They are methods rather than generic functions so that the vector code is compiled once, in this crate.
pub trait Kernel: Value {
    /// The best total, or `None` if no path is legal.
    fn best_total(model: &Model<Self>, source: &dyn Source<Self>, settings: Settings) -> Result<Option<Self>, Stop>;

    /// The best path, or `None` if no path is legal.
    fn best_path(
        model: &Model<Self>,
        source: &dyn Source<Self>,
        settings: Settings,
    ) -> Result<Option<Path<Self>>, Stop>;

    /// The best paths of `problems` problems, whose steps follow one another in `source`.
    fn best_paths(
        model: &Model<Self>,
        source: &dyn Source<Self>,
        problems: usize,
        settings: Settings,
    ) -> Result<Paths<Self>, Stop>;

    /// Visits each of `steps` with each place's best total so far among the rewarded layers.
    fn totals_so_far(
        model: &Model<Self>,
        source: &dyn Source<Self>,
        steps: Range<usize>,
        settings: Settings,
        visit: Visitor<Self>,
    ) -> Result<(), Stop>;

    /// Visits every step, first to last, with the best total among whole paths through each place.
    /// The model must not finish early.
    fn totals_through(
        model: &Model<Self>,
        source: &dyn Source<Self>,
        settings: Settings,
        visit: Visitor<Self>,
    ) -> Result<(), Stop>;
}

macro_rules! kernels {
    ($($value:ty),*) => {$(
        impl Kernel for $value {
            #[inline(never)]
            fn best_total(model: &Model<Self>, source: &dyn Source<Self>, settings: Settings) -> Result<Option<Self>, Stop> {
                forward::best_total(model, source, settings)
            }

            #[inline(never)]
            fn best_path(
                model: &Model<Self>,
                source: &dyn Source<Self>,
                settings: Settings,
            ) -> Result<Option<Path<Self>>, Stop> {
                recover::best_path(model, &layout::Layout::choose(model, settings), source, settings)
            }

            #[inline(never)]
            fn best_paths(
                model: &Model<Self>,
                source: &dyn Source<Self>,
                problems: usize,
                settings: Settings,
            ) -> Result<Paths<Self>, Stop> {
                batch::best_paths(model, source, problems, settings)
            }

            #[inline(never)]
            fn totals_so_far(
                model: &Model<Self>,
                source: &dyn Source<Self>,
                steps: Range<usize>,
                settings: Settings,
                visit: Visitor<Self>,
            ) -> Result<(), Stop> {
                forward::totals_so_far(model, source, steps, settings, visit)
            }

            #[inline(never)]
            fn totals_through(
                model: &Model<Self>,
                source: &dyn Source<Self>,
                settings: Settings,
                visit: Visitor<Self>,
            ) -> Result<(), Stop> {
                regret::totals_through(model, source, settings, visit)
            }
        }
    )*};
}
kernels!(i32, i64, i128, f64);
