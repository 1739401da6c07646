//! Choosing the cheapest shape for a graph.

use super::numbering::Numbering;
use super::shape::{Candidate, Shape};
use super::{chain, complete, dense, diagonals, grid, sparse};
use crate::model::{EdgeLists, Graph, GraphEdges};
use crate::simd::Value;

/// The shapes that are compiled for this type of number.
fn candidates<T: Value>() -> Vec<Candidate<T>> {
    let mut all = Vec::new();
    // Without vector instructions, a shifted load is no cheaper than a gather.
    if const { size_of::<T>() <= 8 } {
        all.push(diagonals::candidate::<T, 1>());
        all.push(diagonals::candidate::<T, 2>());
    }
    all.push(dense::candidate());
    all.push(sparse::candidate());
    // Only decoders have long chains, and they sum in doubles.
    if const { T::ROUNDS && cfg!(feature = "decoders") } {
        all.push(chain::candidate());
    }
    all
}

/// The first of the cheapest candidates, or the one that is forced; and its cost.
fn cheapest<T: Value>(lists: &EdgeLists<T>, forced: Option<usize>) -> (Candidate<T>, usize) {
    let all = candidates();
    let allowed = match forced {
        Some(index) => std::slice::from_ref(&all[index % all.len()]),
        None => &all[..],
    };
    let mut best = allowed[0];
    let mut least_cost = usize::MAX;
    for &candidate in allowed {
        let cost = (candidate.cost)(lists);
        if cost < least_cost {
            best = candidate;
            least_cost = cost;
        }
    }
    (best, least_cost)
}

/// How one graph is to be swept, before anything is built.
pub(crate) struct ShapeChoice<'a, T> {
    graph: &'a Graph<T>,
    /// `None` unless the graph has listed edges.
    candidate: Option<Candidate<T>>,
    /// About how many vector operations a sweep takes.
    pub(crate) cost: usize,
}

impl<'a, T: Value> ShapeChoice<'a, T> {
    pub(crate) fn new(graph: &'a Graph<T>, forced: Option<usize>) -> Self {
        let vectors = graph.places.div_ceil(T::LANES);
        let floor_cost = if graph.floor.is_some() { 3 * vectors + 20 } else { 0 };
        let GraphEdges::Listed(lists) = &graph.edges else {
            return Self { graph, candidate: None, cost: floor_cost + graph.edge_count().div_ceil(T::LANES) };
        };
        let (candidate, cost) = cheapest(lists, forced);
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

    /// Adds the shapes that together make the graph's moves: one for its edges, and one for its floor.
    pub(crate) fn build(&self, numbering: Option<&Numbering>, shapes: &mut Vec<Box<dyn Shape<T>>>) {
        match (&self.graph.edges, &self.candidate) {
            (GraphEdges::Grid(grid), _) => shapes.push(grid::build(*grid)),
            (GraphEdges::Listed(lists), Some(candidate)) => shapes.push((candidate.build)(lists, numbering)),
            _ => {}
        }
        if let Some(floor) = self.graph.floor {
            shapes.push(complete::build(floor));
        }
    }
}
