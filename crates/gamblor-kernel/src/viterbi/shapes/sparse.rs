//! Any other edges: each vector of places gathers one source a lane, as many times as its busiest place needs.

use std::cell::Cell;

use fearless_simd::Simd;

use super::epilogue::Epilogue;
use super::numbering::Numbering;
use super::shape::{AnyShape, Candidate, Scratch, Shape};
use super::sweep::Sweep;
use crate::model::EdgeLists;
use crate::simd::{Buffer, Gathers, RowView, Value, Vector, prefetch};
use crate::stop::Stop;

/// Indices and weights are prefetched this many gathers ahead. On a large graph they overfill the nearer caches.
const GATHERS_AHEAD: usize = 16;

struct Sparse<T> {
    /// For each vector, and one more, where its gathers begin in `sources` and `weights`.
    starts: Vec<usize>,
    sources: Gathers,
    weights: Buffer<T>,
}

pub(super) fn candidate<T: Value>(lists: &EdgeLists<T>) -> Candidate<T> {
    Candidate { cost: lists.edge_count() + lists.places(), build, renumbers: true }
}

fn build<T: Value>(lists: &EdgeLists<T>, numbering: Option<&Numbering>) -> AnyShape<T> {
    let places = lists.places();
    let place_in = |slot: usize| numbering.map_or(slot, |numbering| numbering.place_in[slot] as usize);
    let slot_of = |place: u32| numbering.map_or(place, |numbering| numbering.slot_of[place as usize]);
    let mut starts = vec![0];
    let mut sources = Vec::new();
    let mut weights = Vec::new();
    for first in (0..places).step_by(T::LANES) {
        let start = sources.len();
        for lane in 0..T::LANES.min(places - first) {
            let edges = lists.arriving(place_in(first + lane));
            // A lane with fewer edges than the others is padded with forbidden ones.
            let end = sources.len().max(start + edges.len() * T::LANES);
            sources.resize(end, first as u32);
            weights.resize(end, T::NONE);
            for (gather, &(source, weight)) in edges.iter().enumerate() {
                sources[start + gather * T::LANES + lane] = slot_of(source);
                weights[start + gather * T::LANES + lane] = weight;
            }
        }
        starts.push(sources.len() / T::LANES);
    }

    AnyShape::new(Sparse { starts, sources: Gathers::new(&sources, places), weights: Buffer::from_slice(&weights) })
}

// SAFETY: it writes no frame itself, and leaves `carried` and `out` to the epilogue.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Sparse<T> {
    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Result<T, Stop> {
        let from = &sweep.from[sweep.margin..];
        let weights = RowView::of_values(&self.weights, self.weights.len() / T::LANES);
        Epilogue::run(
            simd,
            sweep,
            #[inline(always)]
            |vector| {
                let mut best = T::NONE.splat(simd);
                for gather in self.starts[vector]..self.starts[vector + 1] {
                    prefetch(weights.address(gather + GATHERS_AHEAD));
                    self.sources.prefetch::<T>(gather + GATHERS_AHEAD);
                    best = best.max(self.sources.get(simd, gather, from, Cell::get) + weights.get(simd, gather));
                }
                best
            },
        )
    }
}
