//! What every shape provides.

use fearless_simd::{Level, Simd};

use super::filter::Tiers;
use super::numbering::Numbering;
use super::sweep::Sweep;
use crate::model::EdgeLists;
use crate::simd::{Value, with_vectors};
use crate::stop::Stop;

/// Threads split a row at multiples of this many vectors.
pub(crate) const BLOCK: usize = 4;

/// The moves of one graph, laid out for vectors.
///
/// # Safety
/// Threads sweep different vectors of one row at the same time, through shared cells. So a sweep may only read `from`
/// and `stay`, which are rows of earlier steps. It may touch `carried` and `out` only in its own `vectors`. A shape obeys
/// this if it writes no cell itself, and leaves those two rows to the epilogue.
#[allow(unsafe_code)]
pub(crate) unsafe trait Shape<T: Value>: Send + Sync + 'static {
    /// Whether a place depends on few others. Only then can the shape compute any set of vectors. Otherwise it needs
    /// consecutive vectors that begin at a multiple of [`BLOCK`].
    const IS_LOCAL: bool = true;

    /// Computes `sweep.vectors` of one row, and returns what the epilogue does. It must be `#[inline(always)]`.
    fn sweep<S: Simd>(&self, simd: S, sweep: &Sweep<T>, scratch: &mut Scratch<T>) -> Result<T, Stop>;

    /// How many unreachable cells it needs on each side of a row.
    fn margin(&self) -> usize {
        0
    }
}

type SweepFn<T> = dyn Fn(Level, &Sweep<T>, &mut Scratch<T>) -> Result<T, Stop> + Send + Sync;

/// A [`Shape`] of any type, whose sweep is compiled for each instruction set.
pub(crate) struct AnyShape<T> {
    pub(crate) margin: usize,
    pub(crate) is_local: bool,
    pub(crate) sweep: Box<SweepFn<T>>,
}

impl<T: Value> AnyShape<T> {
    pub(crate) fn new<Moves: Shape<T>>(shape: Moves) -> Self {
        Self {
            margin: shape.margin(),
            is_local: Moves::IS_LOCAL,
            sweep: Box::new(
                move |level, sweep, scratch| with_vectors!(T, level, simd => shape.sweep(simd, sweep, scratch)),
            ),
        }
    }
}

/// Space that the dense shape uses during a sweep. Each thread has its own.
#[derive(Default)]
pub(crate) struct Scratch<T> {
    /// For each source, its total plus its best weight.
    pub(super) keys: Vec<T>,
    /// For each target, the best that has arrived so far.
    pub(super) best: Vec<T>,
    /// The sources of one round.
    pub(super) sources: Vec<u32>,
    /// The totals of the sources that are left to the filter. The others are unreachable.
    pub(super) filtered_totals: Vec<T>,
    pub(super) tiers: Tiers,
    /// How many sweeps must pass before the filter is tried again.
    pub(super) filter_pause: u32,
}

/// A shape that can lay out some listed edges.
pub(super) struct Candidate<T> {
    /// About how many vector operations a sweep would take.
    pub(super) cost: usize,
    pub(super) build: fn(&EdgeLists<T>, Option<&Numbering>) -> AnyShape<T>,
    /// Whether it gains from renumbering the places. The others need the caller's numbering.
    pub(super) renumbers: bool,
}
