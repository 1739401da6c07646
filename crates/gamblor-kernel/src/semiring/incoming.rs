//! A quick way to find the best edge into a place, for tracing many paths back.

use super::arithmetic::{Semiring, Tropical};
use super::topology::Topology;

/// For a model with one automaton state and fixed weights: each place's edges, most preferred first.
pub(super) struct IncomingEdges {
    starts: Vec<usize>,
    edges: Vec<(usize, f64)>,
}

impl IncomingEdges {
    pub(super) fn new(topology: &Topology) -> Option<Self> {
        if topology.is_changing || topology.frame_len > topology.width {
            return None;
        }
        let zeros = vec![0.0; topology.frame_len];
        let mut incoming = Self { starts: vec![0], edges: Vec::new() };
        let mut sources = Vec::new();
        for place in 0..topology.places {
            topology.predecessors(place, &zeros, None, |source| sources.push(source));
            sources.sort_by_key(|source| source.tie);
            incoming.edges.extend(sources.drain(..).map(|source| (source.cell, source.total)));
            incoming.starts.push(incoming.edges.len());
        }
        Some(incoming)
    }

    #[inline(always)]
    pub(super) fn best_source(&self, place: usize, before: &[f64]) -> usize {
        let mut best_source = 0;
        let mut best_total = Tropical::ZERO;
        for &(source, weight) in &self.edges[self.starts[place]..self.starts[place + 1]] {
            let total = before[source] + weight;
            best_source = std::hint::select_unpredictable(total > best_total, source, best_source);
            best_total = Tropical::plus(best_total, total, 0.0);
        }
        best_source
    }
}
