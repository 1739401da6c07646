//! A quick way to find the best edge into a place, for tracing many paths back.

use fearless_simd::Simd;

use super::arithmetic::LANES;
use super::topology::{Candidate, Topology};
use crate::model::Ties;
use crate::simd::{Backend, Value, Vector, max, with_vectors};

/// The edges into each place, for a model with one automaton state and fixed weights.
pub(super) enum IncomingEdges {
    /// For each place, the weight from every place, in a padded row. The lowest place wins a tie.
    Dense(Vec<f64>),
    /// Each place's sources and weights, most preferred first.
    Listed { starts: Vec<usize>, edges: Vec<(usize, f64)> },
}

impl IncomingEdges {
    pub(super) fn new(topology: &Topology) -> Option<Self> {
        if !topology.has_one_fixed_matrix() {
            return None;
        }
        let zeros = vec![0.0; topology.width];
        let mut edges = 0;
        (0..topology.places).for_each(|place| topology.predecessors(place, &zeros, None, |_| edges += 1));
        let is_dense = 6 * edges >= topology.places.saturating_pow(2) && topology.model().ties == Ties::LowestPlace;
        Some(if is_dense { Self::dense(topology, &zeros) } else { Self::listed(topology, &zeros) })
    }

    fn dense(topology: &Topology, zeros: &[f64]) -> Self {
        let mut weights = vec![f64::NONE; topology.places * topology.width];
        for (place, row) in weights.chunks_mut(topology.width).enumerate() {
            topology.predecessors(place, zeros, None, |source| row[source.cell] = source.total);
        }
        Self::Dense(weights)
    }

    fn listed(topology: &Topology, zeros: &[f64]) -> Self {
        let mut starts = vec![0];
        let mut edges = Vec::new();
        let mut sources: Vec<Candidate> = Vec::new();
        for place in 0..topology.places {
            topology.predecessors(place, zeros, None, |source| sources.push(source));
            sources.sort_by_key(|source| source.tie);
            edges.extend(sources.drain(..).map(|source| (source.cell, source.total)));
            starts.push(edges.len());
        }
        Self::Listed { starts, edges }
    }

    /// Where the best path into a place is in the frame `before`.
    pub(super) fn best_source(&self, backend: Backend, place: usize, before: &[f64]) -> usize {
        match self {
            Self::Dense(weights) => {
                let weights = &weights[place * before.len()..][..before.len()];
                with_vectors!(f64, backend.level, simd => first_greatest_sum(simd, before, weights))
            }
            Self::Listed { starts, edges } => best_listed_source(&edges[starts[place]..starts[place + 1]], before),
        }
    }
}

#[inline(always)]
fn first_greatest_sum<S: Simd>(simd: S, totals: &[f64], weights: &[f64]) -> usize {
    let vectors = totals.as_chunks::<LANES>().0.iter().zip(weights.as_chunks::<LANES>().0);
    let mut best = f64::NONE.splat(simd);
    for (totals, weights) in vectors.clone() {
        best = best.max(f64::read(simd, totals, 0) + f64::read(simd, weights, 0));
    }
    let greatest = best.greatest().splat(simd);
    for (vector, (totals, weights)) in vectors.enumerate() {
        let sums = f64::read(simd, totals, 0) + f64::read(simd, weights, 0);
        let lanes = sums.at_least(greatest);
        if lanes != 0 {
            return vector * LANES + lanes.trailing_zeros() as usize;
        }
    }
    unreachable!("no total is NaN")
}

fn best_listed_source(edges: &[(usize, f64)], before: &[f64]) -> usize {
    let mut best_source = 0;
    let mut best_total = f64::NONE;
    for &(source, weight) in edges {
        let total = before[source] + weight;
        best_source = std::hint::select_unpredictable(total > best_total, source, best_source);
        best_total = max(best_total, total);
    }
    best_source
}
