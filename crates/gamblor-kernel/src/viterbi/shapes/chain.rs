//! A chain, as in a left-to-right model: most edges lie on two near diagonals, and a few places have others.
//!
//! With so little to do for each vector, looking up its list of loads would cost more than the loads. So every vector
//! has the same two, and those with the same weights share them. The other edges are taken one by one.

use std::collections::HashMap;

use fearless_simd::{Level, Simd};

use super::{Candidate, Extremes, Numbering, Scratch, Shape, Sink, Sweep};
use crate::model::Lists;
use crate::simd::{Buffer, SharedCells, Strip, Value, Vector, max, with_vectors};

/// The other edges into a place are padded to a multiple of this many, so that no maximum waits for the one before.
const GROUP: usize = 4;

struct Chain<T> {
    /// How far each diagonal's source lies from its target.
    shifts: [isize; 2],
    /// For each vector: the first of its two vectors of `weights`, and its run of `junctions`.
    vectors: Vec<[u32; 3]>,
    weights: Buffer<T>,
    junctions: Vec<Junction<T>>,
}

/// A place that has other edges.
struct Junction<T> {
    /// [`Value::TOP`] in its lane, and unreachable in the rest.
    lane: Vec<T>,
    edges: Vec<([u32; GROUP], [T; GROUP])>,
}

pub(super) fn candidate<T: Value>() -> Candidate<T> {
    Candidate { cost, build, renumbers: false }
}

/// The two fullest diagonals within a vector of the main one, and how many edges they have.
fn fullest<T: Value>(lists: &Lists<T>) -> ([isize; 2], usize) {
    let mut counts = vec![0; 2 * T::LANES + 1];
    for target in 0..lists.places() {
        for &(source, _) in lists.arriving(target) {
            counts.get_mut((source as usize + T::LANES).wrapping_sub(target)).into_iter().for_each(|count| *count += 1);
        }
    }
    let mut order: Vec<usize> = (0..counts.len()).collect();
    order.sort_by_key(|&diagonal| std::cmp::Reverse(counts[diagonal]));
    ([0, 1].map(|rank| order[rank] as isize - T::LANES as isize), counts[order[0]] + counts[order[1]])
}

fn cost<T: Value>(lists: &Lists<T>) -> usize {
    let (places, edges) = (lists.places(), lists.edge_count());
    let chained = if edges <= 4 * places { fullest(lists).1 } else { 0 };
    if 4 * chained < 3 * places { 2 * (places + edges) } else { places.div_ceil(T::LANES) + (edges - chained) }
}

fn build<T: Value>(lists: &Lists<T>, _: Option<&Numbering>) -> Box<dyn Shape<T>> {
    let (shifts, mut known) = (fullest(lists).0, HashMap::new());
    let (mut vectors, mut weights, mut junctions) = (Vec::new(), Vec::new(), Vec::new());
    for first in (0..lists.places()).step_by(T::LANES) {
        let (mut own, first_junction) = (vec![T::NONE; 2 * T::LANES], junctions.len() as u32);
        for (lane, target) in (first..lists.places().min(first + T::LANES)).enumerate() {
            let mut others = Vec::new();
            for &(source, weight) in lists.arriving(target) {
                match shifts.iter().position(|&shift| shift == source as isize - target as isize) {
                    Some(diagonal) => own[diagonal * T::LANES + lane] = weight,
                    None => others.push((source, weight)),
                }
            }
            let padded = |group: &[(u32, T)]| {
                let edges: [_; GROUP] = std::array::from_fn(|index| group[index % group.len()]);
                (edges.map(|edge| edge.0), edges.map(|edge| edge.1))
            };
            if !others.is_empty() {
                let lane = (0..T::LANES).map(|each| if each == lane { T::TOP } else { T::NONE }).collect();
                junctions.push(Junction { lane, edges: others.chunks(GROUP).map(padded).collect() });
            }
        }
        let at = *known.entry(bytemuck::cast_slice::<T, u8>(&own).to_vec()).or_insert_with(|| {
            weights.extend(&own);
            (weights.len() / T::LANES - 2) as u32
        });
        vectors.push([at, first_junction, junctions.len() as u32]);
    }
    Box::new(Chain { shifts, vectors, weights: Buffer::from_slice(&weights), junctions })
}

impl<T: Value> Junction<T> {
    #[inline(always)]
    fn brings<S: Simd>(&self, simd: S, from: &SharedCells<T>) -> T::Vector<S> {
        let mut best = [T::NONE; GROUP];
        for (sources, weights) in &self.edges {
            for index in 0..GROUP {
                best[index] = max(from[sources[index] as usize].get().plus(weights[index]), best[index]);
            }
        }
        let best = max(max(best[0], best[1]), max(best[2], best[3]));
        T::Vector::<S>::splat(simd, best).min(Vector::read(simd, &self.lane, 0))
    }
}

impl<T: Value> Chain<T> {
    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, sweep: &Sweep<T>, has_junctions: bool) -> Extremes<T> {
        let (near, far) = (sweep.shifted(self.shifts[0]), sweep.shifted(self.shifts[1]));
        let (vectors, from) = (&self.vectors[..sweep.count()], &sweep.from[sweep.margin..]);
        let weights = Strip::of_values(&self.weights, self.weights.len() / T::LANES);
        Sink::drain(
            simd,
            sweep,
            #[inline(always)]
            |vector| {
                let [at, first, end] = vectors[vector];
                let mut best = near.get(simd, vector).plus(weights.get(simd, at as usize));
                best = best.max(far.get(simd, vector).plus(weights.get(simd, at as usize + 1)));
                if has_junctions && first < end {
                    for junction in &self.junctions[first as usize..end as usize] {
                        best = best.max(junction.brings(simd, from));
                    }
                }
                best
            },
        )
    }
}

// SAFETY: it writes no frame itself, and leaves `also` and `out` to the sink.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Chain<T> {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        with_vectors!(T, level, simd => match sweep.if_plain() {
            Some(plain) if self.junctions.is_empty() => self.sweep_with(simd, &plain, false),
            _ => self.sweep_with(simd, sweep, true),
        })
    }

    fn margin(&self) -> usize {
        T::LANES
    }
}
