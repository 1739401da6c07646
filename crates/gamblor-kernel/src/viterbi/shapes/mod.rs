//! Moves laid out for vectors whose lanes are places. Each shape uses one kind of structure in a graph.
//!
//! A shape works out only what its moves bring to each vector of places. [`Sink`] does the rest of the recurrence, so
//! a whole step of a state is one pass over memory.

mod chain;
mod complete;
mod dense;
mod diagonals;
mod filter;
mod grid;
mod sink;
mod sparse;

use fearless_simd::Level;

pub(crate) use complete::TopTwo;
pub(crate) use sink::{Extremes, Sink, Sweep};
pub(crate) use sparse::Numbering;

use crate::model::{Graph, GraphEdges, Lists};
use crate::simd::{Value, Vector, with_vectors};

/// Space that a shape may use during one sweep. Each thread has its own.
pub(crate) struct Scratch<T> {
    values: Vec<T>,
    indices: Vec<u32>,
    tiers: filter::Tiers,
    /// How many sweeps are to go by before a dense product is filtered again.
    filter_rest: u32,
}

impl<T> Default for Scratch<T> {
    fn default() -> Self {
        Self { values: Vec::new(), indices: Vec::new(), tiers: filter::Tiers::default(), filter_rest: 0 }
    }
}

/// # Safety
/// Threads sweep different vectors of one row at once, through shared cells: see [`Team`](crate::team::Team). So a sweep
/// may only read `from` and `stay`, which are earlier steps' rows; and it may touch `also` and `out` only in its own
/// `vectors`. A shape that writes no cell itself, and leaves those two rows to [`Sink`], does so.
#[allow(unsafe_code)]
pub(crate) unsafe trait Shape<T: Value>: Send + Sync {
    /// Computes `sweep.vectors` of one row.
    fn sweep(&self, level: Level, sweep: &Sweep<T>, scratch: &mut Scratch<T>) -> Extremes<T>;

    /// How many unreachable cells it needs on each side of a row.
    fn margin(&self) -> usize {
        0
    }

    /// Whether it can compute any set of vectors, and not only a run that begins at a multiple of [`BLOCK`].
    fn is_local(&self) -> bool {
        true
    }
}

/// Threads split a row at multiples of this many vectors.
pub(crate) const BLOCK: usize = 4;

type Build<T> = fn(&Lists<T>, Option<&Numbering>) -> Box<dyn Shape<T>>;

/// A way to lay out listed edges.
struct Candidate<T> {
    /// About how many vector operations a sweep would take.
    cost: fn(&Lists<T>) -> usize,
    build: Build<T>,
    /// Whether it gains from renumbering the places. The others need the caller's numbering.
    renumbers: bool,
}

fn candidates<T: Value>() -> Vec<Candidate<T>> {
    if const { size_of::<T>() > 8 } {
        // Without vector instructions, a shifted load is no cheaper than a gather.
        vec![dense::candidate(), sparse::candidate()]
    } else {
        vec![diagonals::candidate::<T, 1>(), diagonals::candidate::<T, 2>(), dense::candidate(), sparse::candidate()]
    }
}

/// How one graph is to be swept, before anything is built.
pub(crate) struct SweepChoice<'a, T> {
    graph: &'a Graph<T>,
    candidate: Option<Candidate<T>>,
    /// About how many vector operations a sweep takes.
    pub(crate) cost: usize,
}

impl<'a, T: Value> SweepChoice<'a, T> {
    pub(crate) fn new(graph: &'a Graph<T>, forced: Option<usize>) -> Self {
        let vectors = graph.places.div_ceil(T::LANES);
        let floor_cost = if graph.floor.is_some() { 3 * vectors + 20 } else { 0 };
        let GraphEdges::Listed(lists) = &graph.edges else {
            return Self { graph, candidate: None, cost: floor_cost + graph.edge_count().div_ceil(T::LANES) };
        };
        // Only decoders have long chains, and they sum in doubles.
        let chain = if const { T::ROUNDS } { Some(chain::candidate()) } else { None };
        let mut priced: Vec<_> = candidates().into_iter().chain(chain).map(|each| ((each.cost)(lists), each)).collect();
        let cheapest = (0..priced.len()).min_by_key(|&index| priced[index].0).unwrap_or(0);
        let (cost, candidate) = priced.swap_remove(forced.map_or(cheapest, |index| index % priced.len()));
        Self { graph, candidate: Some(candidate), cost: cost + floor_cost }
    }

    /// A better order for the places, if this graph would gain from one.
    pub(crate) fn numbering(&self) -> Option<Numbering> {
        match (&self.graph.edges, &self.candidate) {
            (GraphEdges::Listed(lists), Some(candidate)) if candidate.renumbers && lists.places() > T::LANES => {
                Some(Numbering::new(lists))
            }
            _ => None,
        }
    }

    /// The shapes that together make the graph's moves.
    pub(crate) fn build(&self, numbering: Option<&Numbering>) -> Vec<Box<dyn Shape<T>>> {
        let edges = match (&self.graph.edges, &self.candidate) {
            (GraphEdges::Grid(grid), _) => Some(grid::build(*grid)),
            (GraphEdges::Listed(lists), Some(candidate)) => Some((candidate.build)(lists, numbering)),
            _ => None,
        };
        edges.into_iter().chain(self.graph.floor.map(complete::build)).collect()
    }
}

/// No moves at all, for a sweep that only stays.
pub(crate) struct Still;

// SAFETY: it writes no frame itself, and leaves `also` and `out` to the sink.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Still {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        with_vectors!(T, level, simd => Sink::drain(simd, sweep, #[inline(always)] |_| Vector::splat(simd, T::NONE)))
    }
}
