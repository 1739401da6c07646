//! An order of the places in which neighbours lie close together, and the places of a vector have similar degrees.

use std::collections::VecDeque;

use fearless_simd::{Level, Simd};

use crate::model::EdgeLists;
use crate::simd::{Gathers, Value, Vector, prefetch, with_vectors};

/// Places are numbered in compact patches of this many, so that a cone meets few vectors.
const PATCH: usize = 256;

/// Gives each place a *slot*, which is its position in a row.
pub(crate) struct Numbering {
    pub(crate) place_in: Vec<u32>,
    pub(crate) slot_of: Vec<u32>,
    /// `place_in`, padded to whole vectors.
    gathers: Gathers,
}

impl Numbering {
    pub(super) fn new<T: Value>(lists: &EdgeLists<T>) -> Self {
        let mut place_in = grow_patches(lists);
        for patch in place_in.chunks_mut(PATCH) {
            patch.sort_by_cached_key(|&place| (lists.arriving(place as usize).len(), place));
        }
        let mut slot_of = vec![0; place_in.len()];
        for (slot, &place) in place_in.iter().enumerate() {
            slot_of[place as usize] = slot as u32;
        }
        let mut padded = place_in.clone();
        padded.resize(place_in.len().next_multiple_of(T::LANES), 0);
        Self { gathers: Gathers::new(&padded, place_in.len()), place_in, slot_of }
    }

    /// Fills some vectors of `arranged`, which is in order of slot, from `row`, which is in order of place.
    pub(crate) fn arrange<T: Value>(&self, level: Level, row: &[T], vectors: &[u32], arranged: &mut [T]) {
        with_vectors!(T, level, simd => self.arrange_with(simd, row, vectors, arranged))
    }

    #[inline(always)]
    fn arrange_with<S: Simd, T: Value>(&self, simd: S, row: &[T], vectors: &[u32], arranged: &mut [T]) {
        // These reads are too scattered for the hardware to prefetch. A sweep prefetches its own share of the next row.
        // A thread that has a quarter to a half of the row reads from all of it, so it prefetches all of the next row.
        let places = self.place_in.len();
        let shares = places.div_ceil(T::LANES * vectors.len().max(1));
        let prefetches_per_vector = if (2..=4).contains(&shares) { shares } else { 0 };
        let mut next_row = row.as_ptr().wrapping_add(places);
        for &vector in vectors {
            for _ in 0..prefetches_per_vector {
                prefetch(next_row);
                next_row = next_row.wrapping_add(T::LANES);
            }
            let rewards = self.gathers.get(simd, vector as usize, row, |&reward| reward);
            // The maximum changes no result. Without it, the compiler copies lane by lane and spills registers.
            rewards.max(T::NONE.splat(simd)).write(arranged, vector as usize * T::LANES);
        }
    }
}

/// The places, patch by patch. Each patch grows breadth first, from a place at the border of the earlier patches.
fn grow_patches<T: Value>(lists: &EdgeLists<T>) -> Vec<u32> {
    let mut order = Vec::with_capacity(lists.places());
    let mut is_placed = vec![false; lists.places()];
    let mut queue = VecDeque::new();
    let mut borders = VecDeque::new();
    let mut roots = 0..lists.places() as u32;
    while let Some(place) = queue.pop_front().or_else(|| borders.pop_front()).or_else(|| roots.next()) {
        if std::mem::replace(&mut is_placed[place as usize], true) {
            continue;
        }
        order.push(place);
        for &(source, _) in lists.arriving(place as usize) {
            if !is_placed[source as usize] {
                queue.push_back(source);
            }
        }
        if order.len().is_multiple_of(PATCH) {
            borders.append(&mut queue);
        }
    }
    order
}
