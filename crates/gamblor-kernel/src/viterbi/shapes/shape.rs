//! What every shape provides.

use fearless_simd::Level;

use super::filter::Tiers;
use super::numbering::Numbering;
use super::sweep::{Extremes, Sweep};
use crate::model::EdgeLists;
use crate::simd::Value;

/// Threads split a row at multiples of this many vectors.
pub(crate) const BLOCK: usize = 4;

/// The moves of one graph, laid out for vectors.
///
/// # Safety
/// Threads sweep different vectors of one row at the same time, through shared cells. So a sweep may only read `from`
/// and `stay`, which are rows of earlier steps. It may touch `carried` and `out` only in its own `vectors`. A shape obeys
/// this if it writes no cell itself, and leaves those two rows to the epilogue.
#[allow(unsafe_code)]
pub(crate) unsafe trait Shape<T: Value>: Send + Sync {
    /// Computes `sweep.vectors` of one row.
    fn sweep(&self, level: Level, sweep: &Sweep<T>, scratch: &mut Scratch<T>) -> Extremes<T>;

    /// How many unreachable cells it needs on each side of a row.
    fn margin(&self) -> usize {
        0
    }

    /// Whether a place depends on few others. Only then can the shape compute any set of vectors. Otherwise it needs
    /// consecutive vectors that begin at a multiple of [`BLOCK`].
    fn is_local(&self) -> bool {
        true
    }
}

/// Space that the dense shape uses during a sweep. Each thread has its own.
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

impl<T> Scratch<T> {
    pub(crate) fn new() -> Self {
        Self {
            keys: Vec::new(),
            best: Vec::new(),
            sources: Vec::new(),
            filtered_totals: Vec::new(),
            tiers: Tiers::default(),
            filter_pause: 0,
        }
    }
}

type BuildShape<T> = fn(&EdgeLists<T>, Option<&Numbering>) -> Box<dyn Shape<T>>;

/// A shape that can lay out any listed edges.
#[derive(Clone, Copy)]
pub(super) struct Candidate<T> {
    /// About how many vector operations a sweep would take.
    pub(super) cost: fn(&EdgeLists<T>) -> usize,
    pub(super) build: BuildShape<T>,
    /// Whether it gains from renumbering the places. The others need the caller's numbering.
    pub(super) renumbers: bool,
}
