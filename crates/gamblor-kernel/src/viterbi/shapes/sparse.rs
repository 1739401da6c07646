//! Any other edges: each vector of places gathers one source a lane, as many times as its busiest place needs.

use std::cell::Cell;
use std::collections::VecDeque;

use fearless_simd::{Level, Simd};

use super::{Candidate, Extremes, Scratch, Shape, Sink, Sweep};
use crate::model::Lists;
use crate::simd::{Buffer, Gathers, Strip, Value, Vector, prefetch, with_vectors};

/// Places are numbered in compact patches of this many, so that a cone meets few vectors; and by degree within each.
const PATCH: usize = 256;

/// How many gathers ahead their indices and weights are asked for. On a large graph they overfill the nearer caches.
const GATHERS_AHEAD: usize = 16;

/// An order of the places in which neighbours lie close together, and a vector's places have like degrees.
pub(crate) struct Numbering {
    pub(crate) place_in: Vec<u32>,
    pub(crate) slot_of: Vec<u32>,
    /// `place_in`, in whole vectors.
    gathers: Gathers,
}

impl Numbering {
    pub(super) fn new<T: Value>(lists: &Lists<T>) -> Self {
        // Each patch grows breadth first from a place at the rim of those before it. `seeds` gains the rim of each.
        let (mut place_in, mut seen) = (Vec::with_capacity(lists.places()), vec![false; lists.places()]);
        let (mut seeds, mut queue, mut roots) = (VecDeque::new(), VecDeque::new(), 0..lists.places() as u32);
        while let Some(place) = queue.pop_front().or_else(|| seeds.pop_front()).or_else(|| roots.next()) {
            if !std::mem::replace(&mut seen[place as usize], true) {
                place_in.push(place);
                for &(source, _) in lists.arriving(place as usize).iter().filter(|edge| !seen[edge.0 as usize]) {
                    queue.push_back(source);
                }
                if place_in.len().is_multiple_of(PATCH) {
                    seeds.append(&mut queue);
                }
            }
        }
        for patch in place_in.chunks_mut(PATCH) {
            let mut by_degree = [(0, 0); PATCH];
            for (entry, &place) in by_degree.iter_mut().zip(&*patch) {
                *entry = (lists.arriving(place as usize).len(), place);
            }
            by_degree[..patch.len()].sort_unstable();
            patch.iter_mut().zip(by_degree).for_each(|(place, entry)| *place = entry.1);
        }
        let mut slot_of = vec![0; place_in.len()];
        (0..).zip(&place_in).for_each(|(slot, &place)| slot_of[place as usize] = slot);
        let mut padded = place_in.clone();
        padded.resize(place_in.len().next_multiple_of(T::LANES), 0);
        Self { gathers: Gathers::new(&padded, place_in.len()), place_in, slot_of }
    }

    /// Puts some vectors' worth of a row that is in the caller's order into `arranged`, in this order.
    pub(crate) fn arrange<T: Value>(&self, level: Level, row: &[T], vectors: &[u32], arranged: &mut [T]) {
        // These reads are too scattered for the processor to foresee, and the next row mostly follows this one. A sweep
        // asks for its own share of that, but a thread that arranges a large part of the row reads from all over it.
        let (places, mut ahead) = (self.place_in.len(), row.as_ptr().wrapping_add(self.place_in.len()));
        let lines =
            Some(places.div_ceil(T::LANES * vectors.len().max(1))).filter(|lines| (2..=4).contains(lines)).unwrap_or(0);
        with_vectors!(T, level, simd => for vector in vectors.iter().map(|&vector| vector as usize) {
            for _ in 0..lines {
                prefetch(ahead);
                ahead = ahead.wrapping_add(T::LANES);
            }
            // The maximum changes nothing that counts, but without it the compiler copies lane by lane, and spills.
            let rewards = self.gathers.get(simd, vector, row, |&reward| reward).max(Vector::splat(simd, T::NONE));
            arranged[vector * T::LANES..][..T::LANES].copy_from_slice(rewards.lanes());
        })
    }
}

struct Sparse<T> {
    /// For each vector, and one more, where its gathers begin in `sources` and `weights`.
    starts: Vec<usize>,
    sources: Gathers,
    weights: Buffer<T>,
}

pub(super) fn candidate<T: Value>() -> Candidate<T> {
    Candidate { cost: |lists| lists.edge_count() + lists.places(), build, renumbers: true }
}

fn build<T: Value>(lists: &Lists<T>, numbering: Option<&Numbering>) -> Box<dyn Shape<T>> {
    let places = lists.places();
    let edges_of = |slot: usize| lists.arriving(numbering.map_or(slot, |numbering| numbering.place_in[slot] as usize));
    let slot_of = |place: u32| numbering.map_or(place, |numbering| numbering.slot_of[place as usize]);
    let (mut starts, mut sources, mut weights) = (vec![0], Vec::new(), Vec::new());
    for first in (0..places).step_by(T::LANES) {
        let degree = (first..places.min(first + T::LANES)).map(|slot| edges_of(slot).len()).max().unwrap_or(0);
        for (round, slot) in (0..degree).flat_map(|round| (first..first + T::LANES).map(move |slot| (round, slot))) {
            let edge = (slot < places).then(|| edges_of(slot).get(round)).flatten();
            sources.push(edge.map_or(first as u32, |&(source, _)| slot_of(source)));
            weights.push(edge.map_or(T::NONE, |&(_, weight)| weight));
        }
        starts.push(sources.len() / T::LANES);
    }

    Box::new(Sparse { starts, sources: Gathers::new(&sources, places), weights: Buffer::from_slice(&weights) })
}

impl<T: Value> Sparse<T> {
    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, sweep: &Sweep<T>) -> Extremes<T> {
        let (from, weights) =
            (&sweep.from[sweep.margin..], Strip::of_values(&self.weights, self.weights.len() / T::LANES));
        Sink::drain(
            simd,
            sweep,
            #[inline(always)]
            |vector| {
                let mut best = T::Vector::<S>::splat(simd, T::NONE);
                for gather in self.starts[vector]..self.starts[vector + 1] {
                    prefetch(weights.address(gather + GATHERS_AHEAD));
                    self.sources.prefetch::<T>(gather + GATHERS_AHEAD);
                    best = best.max(self.sources.get(simd, gather, from, Cell::get).plus(weights.get(simd, gather)));
                }
                best
            },
        )
    }
}

// SAFETY: it writes no frame itself, and leaves `also` and `out` to the sink.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Sparse<T> {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        with_vectors!(T, level, simd => self.sweep_with(simd, sweep))
    }
}
