//! A chain, as in a left-to-right model: most edges lie on two near diagonals, and a few places have other edges.
//!
//! With so little to do for each vector, looking up its list of loads would cost more than the loads. So every vector
//! has the same two, and those with the same weights share them. The other edges are taken one by one.

use std::cmp::Reverse;

use fearless_simd::Simd;
use indexmap::IndexSet;

use super::epilogue::Epilogue;
use super::numbering::Numbering;
use super::shape::{AnyShape, Candidate, Scratch, Shape};
use super::sweep::Sweep;
use crate::model::EdgeLists;
use crate::simd::{Buffer, RowView, SharedCells, Value, Vector, is_fallback, max};
use crate::stop::Stop;

/// The other edges into a place are padded to a multiple of this many, so that no maximum waits for the one before.
const GROUP: usize = 4;

struct Chain<T> {
    /// How far each diagonal's source lies from its target.
    shifts: [isize; 2],
    vectors: Vec<ChainVector>,
    weights: Buffer<T>,
    junctions: Vec<Junction<T>>,
}

/// Where the edges into one vector of places are kept.
#[derive(Clone, Copy)]
struct ChainVector {
    /// The first of its two vectors of weights, one for each diagonal.
    weights: u32,
    first_junction: u32,
    end_junction: u32,
}

/// A place that has edges off the two diagonals.
struct Junction<T> {
    /// [`Value::TOP`] in the place's lane, and unreachable in the others.
    lane_mask: Vec<T>,
    /// Sources and weights.
    edges: Vec<([u32; GROUP], [T; GROUP])>,
}

/// The shifts of the two fullest diagonals within a vector of the main one, and how many edges they have together.
fn fullest_diagonals<T: Value>(lists: &EdgeLists<T>) -> ([isize; 2], usize) {
    let mut counts = vec![0; 2 * T::LANES + 1];
    for target in 0..lists.places() {
        for &(source, _) in lists.arriving(target) {
            if let Some(count) = counts.get_mut((source as usize + T::LANES).wrapping_sub(target)) {
                *count += 1;
            }
        }
    }
    let mut order = Vec::from_iter(0..counts.len());
    order.sort_by_key(|&diagonal| Reverse(counts[diagonal]));
    let shifts = [order[0] as isize - T::LANES as isize, order[1] as isize - T::LANES as isize];
    (shifts, counts[order[0]] + counts[order[1]])
}

pub(super) fn candidate<T: Value>(lists: &EdgeLists<T>) -> Candidate<T> {
    let places = lists.places();
    let edges = lists.edge_count();
    let on_diagonals = if edges <= 4 * places { fullest_diagonals(lists).1 } else { 0 };
    let is_chain = 4 * on_diagonals >= 3 * places;
    let cost = if is_chain { places.div_ceil(T::LANES) + (edges - on_diagonals) } else { 2 * (places + edges) };
    Candidate { cost, build, renumbers: false }
}

fn build<T: Value>(lists: &EdgeLists<T>, _: Option<&Numbering>) -> AnyShape<T> {
    let (shifts, _) = fullest_diagonals(lists);
    let mut vectors = Vec::new();
    let mut weights = Vec::new();
    let mut junctions = Vec::new();
    let mut known_weights = IndexSet::new();
    for first in (0..lists.places()).step_by(T::LANES) {
        let first_junction = junctions.len() as u32;
        let mut own_weights = vec![T::NONE; 2 * T::LANES];
        for target in first..lists.places().min(first + T::LANES) {
            let lane = target - first;
            let mut other_edges = Vec::new();
            for &(source, weight) in lists.arriving(target) {
                match shifts.iter().position(|&shift| shift == source as isize - target as isize) {
                    Some(diagonal) => own_weights[diagonal * T::LANES + lane] = weight,
                    None => other_edges.push((source, weight)),
                }
            }
            if !other_edges.is_empty() {
                junctions.push(Junction::new(lane, &other_edges));
            }
        }
        let bytes = bytemuck::cast_slice::<T, u8>(&own_weights).to_vec();
        let (pair, is_new) = known_weights.insert_full(bytes);
        if is_new {
            weights.extend_from_slice(&own_weights);
        }
        let index = 2 * pair as u32;
        vectors.push(ChainVector { weights: index, first_junction, end_junction: junctions.len() as u32 });
    }
    AnyShape::new(Chain { shifts, vectors, weights: Buffer::from_slice(&weights), junctions })
}

impl<T: Value> Junction<T> {
    fn new(lane: usize, listed: &[(u32, T)]) -> Self {
        let mut lane_mask = vec![T::NONE; T::LANES];
        lane_mask[lane] = T::TOP;
        let mut edges = Vec::new();
        for group in listed.chunks(GROUP) {
            // A short group repeats its edges, which changes no maximum.
            let padded: [_; GROUP] = std::array::from_fn(|index| group[index % group.len()]);
            edges.push((padded.map(|(source, _)| source), padded.map(|(_, weight)| weight)));
        }
        Self { lane_mask, edges }
    }

    /// The best that its edges bring, in its own lane.
    #[inline(always)]
    fn moved<S: Simd>(&self, simd: S, from: &SharedCells<T>) -> T::Vector<S> {
        let mut best = [T::NONE; GROUP];
        for (sources, weights) in &self.edges {
            for index in 0..GROUP {
                best[index] = max(from[sources[index] as usize].get().plus(weights[index]), best[index]);
            }
        }
        let best = max(max(best[0], best[1]), max(best[2], best[3]));
        best.splat(simd).min(T::read(simd, &self.lane_mask, 0))
    }
}

impl<T: Value> Chain<T> {
    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, sweep: &Sweep<T>, has_junctions: bool) -> Result<T, Stop> {
        let first_diagonal = sweep.shifted(self.shifts[0]);
        let second_diagonal = sweep.shifted(self.shifts[1]);
        let vectors = &self.vectors[..sweep.row_vectors()];
        let from = &sweep.from[sweep.margin..];
        let all_weights = RowView::of_values(&self.weights, self.weights.len() / T::LANES);
        Epilogue::run(
            simd,
            sweep,
            #[inline(always)]
            |vector| {
                let ChainVector { weights, first_junction, end_junction } = vectors[vector];
                let first = first_diagonal.get(simd, vector) + all_weights.get(simd, weights as usize);
                let second = second_diagonal.get(simd, vector) + all_weights.get(simd, weights as usize + 1);
                let mut best = first.max(second);
                if has_junctions && first_junction < end_junction {
                    for junction in &self.junctions[first_junction as usize..end_junction as usize] {
                        best = best.max(junction.moved(simd, from));
                    }
                }
                best
            },
        )
    }
}

// SAFETY: it writes no frame itself, and leaves `carried` and `out` to the epilogue.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Chain<T> {
    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Result<T, Stop> {
        if const { !is_fallback::<S>() }
            && self.junctions.is_empty()
            && let Some(plain) = sweep.if_plain()
        {
            return self.sweep_with(simd, &plain, false);
        }
        self.sweep_with(simd, sweep, true)
    }

    fn margin(&self) -> usize {
        T::LANES
    }
}
