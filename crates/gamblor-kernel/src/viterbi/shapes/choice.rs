//! Choosing the cheapest shape for a graph.

use super::complete::Complete;
use super::numbering::Numbering;
use super::shape::{AnyShape, Candidate};
use super::{chain, dense, diagonals, grid, sparse};
use crate::model::{EdgeLists, Graph, GraphEdges};
use crate::simd::Value;

/// The first of the cheapest shapes that are compiled for this type of number, or the one that is forced.
fn cheapest<T: Value>(lists: &EdgeLists<T>, forced: Option<usize>) -> Option<Candidate<T>> {
    let mut all = Vec::new();
    // Without vector instructions, a shifted load is no cheaper than a gather.
    if const { size_of::<T>() <= 8 } {
        all.extend([diagonals::candidate::<T, 1>(lists), diagonals::candidate::<T, 2>(lists)]);
    }
    all.extend([dense::candidate(lists), sparse::candidate(lists)]);
    // Only decoders have long chains, and they sum in doubles.
    if const { T::ROUNDS && cfg!(feature = "decoders") } {
        all.push(chain::candidate(lists));
    }
    match forced {
        Some(index) => Some(all.remove(index % all.len())),
        None => all.into_iter().min_by_key(|candidate| candidate.cost),
    }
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
        let candidate = if let GraphEdges::Listed(lists) = &graph.edges { cheapest(lists, forced) } else { None };
        let edges_cost = candidate.as_ref().map_or(graph.edge_count().div_ceil(T::LANES), |candidate| candidate.cost);
        Self { graph, candidate, cost: edges_cost + floor_cost }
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
    pub(crate) fn build(&self, numbering: Option<&Numbering>, shapes: &mut Vec<AnyShape<T>>) {
        match (&self.graph.edges, &self.candidate) {
            (GraphEdges::Grid(grid), _) => shapes.push(grid::build(*grid)),
            (GraphEdges::Listed(lists), Some(candidate)) => shapes.push((candidate.build)(lists, numbering)),
            _ => {}
        }
        if let Some(floor) = self.graph.floor {
            shapes.push(AnyShape::new(Complete { weight: floor }));
        }
    }
}
