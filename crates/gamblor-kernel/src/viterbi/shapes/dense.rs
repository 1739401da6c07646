//! A full matrix of weights: a max-plus product, blocked for registers, that skips the sources which cannot win.
//!
//! A source's *key* is its total plus its best weight, and so bounds what it can bring to any place. Sources are applied
//! in three rounds of falling keys. After each, one whose key does not beat the least total so far can change nothing,
//! so the result is exact. Sorting the keys would prune a little more, and cost more than it saves.
//!
//! In doubles, if the first round leaves many sources, a [`Filter`] takes the place of the other two.

use std::cell::Cell;
use std::ops::Range;

use bytemuck::{cast, cast_slice, cast_slice_mut};
use fearless_simd::{Level, Simd};

use super::filter::{self, Filter, Product};
use super::{BLOCK, Candidate, Extremes, Numbering, Scratch, Shape, Sink, Sweep};
use crate::model::Lists;
use crate::simd::{Buffer, SharedCells, Value, Vector, max, with_vectors};

/// What the rounds of pruning cost however few the places, in vector operations.
const PRUNING: usize = 200;

/// The filter pays when more sources than this are left. Once it has given up, it rests for `FILTER_REST` sweeps.
const FEW_SOURCES: u32 = 32;
const FILTER_REST: u32 = 24;

const _: () = assert!(filter::WIDTH == BLOCK * f64::LANES);

struct Dense<T> {
    /// By block of targets, then source, then target.
    weights: Buffer<T>,
    /// Each source's best weight, in whole vectors.
    best_weights: Vec<T>,
    filter: Option<Filter>,
}

pub(super) fn candidate<T: Value>() -> Candidate<T> {
    let cost = |lists: &Lists<T>| {
        lists.places().saturating_mul(lists.places().div_ceil(BLOCK * T::LANES) * BLOCK) / 2 + PRUNING
    };
    Candidate { cost, build, renumbers: false }
}

fn build<T: Value>(lists: &Lists<T>, _: Option<&Numbering>) -> Box<dyn Shape<T>> {
    let (places, width) = (lists.places(), BLOCK * T::LANES);
    let mut weights = Buffer::filled(places.next_multiple_of(width) * places, T::NONE);
    let mut best_weights = vec![T::NONE; places.next_multiple_of(T::LANES)];
    for target in 0..places {
        let column = &mut weights[target / width * places * width + target % width..];
        for &(source, weight) in lists.arriving(target) {
            column[source as usize * width] = weight;
            best_weights[source as usize] = max(best_weights[source as usize], weight);
        }
    }
    let is_worth_filtering = T::ROUNDS && places > FEW_SOURCES as usize;
    let filter = is_worth_filtering.then(|| Filter::new(places, cast_slice(&weights))).flatten();
    Box::new(Dense { weights, best_weights, filter })
}

impl<T: Value> Dense<T> {
    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, sweep: &Sweep<T>, scratch: &mut Scratch<T>) -> Extremes<T> {
        let sink = Sink::new(simd, sweep);
        let first = sweep.vectors.first().map_or(0, |&vector| vector as usize);
        let (vectors, from) = (first..first + sweep.vectors.len(), &sweep.from[sweep.margin..]);
        let blocks = first / BLOCK..vectors.end.div_ceil(BLOCK);

        // Lanes past the last place hold the top value, so that they never are the least.
        scratch.values.resize(2 * self.best_weights.len() + blocks.end * BLOCK * T::LANES, T::NONE);
        let (keys, best) = self.split(&mut scratch.values);
        for vector in vectors.clone() {
            sink.stayed(vector).store(best, vector * T::LANES);
        }
        for cell in &best[sweep.places.min(vectors.end * T::LANES)..] {
            cell.set(T::TOP);
        }
        let mut top = T::Vector::<S>::splat(simd, T::NONE);
        for at in (0..keys.len()).step_by(T::LANES) {
            let key = T::Vector::<S>::load(simd, from, at).plus(Vector::read(simd, &self.best_weights, at));
            key.store(keys, at);
            top = top.max(key);
        }

        let (mut applied_from, mut least) = (T::TOP, T::NONE);
        for (round, threshold) in [top.greatest(), top.least(), T::NONE].into_iter().enumerate() {
            if const { T::ROUNDS } && round == 1 && self.try_filter(simd, sweep, &blocks, least..applied_from, scratch)
            {
                break;
            }
            let (keys, best) = self.split(&mut scratch.values);
            let (low, high) = (max(threshold, least), applied_from);
            select::<S, T>(simd, keys, low..high, least, &mut scratch.indices);
            least = self.apply(simd, sweep, blocks.clone(), &scratch.indices, best);
            applied_from = low;
            if least >= applied_from {
                break;
            }
        }
        let (best, bound) = (self.split(&mut scratch.values).1, T::Vector::<S>::splat(simd, T::BOUND));
        Sink::drain(
            simd,
            sweep,
            #[inline(always)]
            |vector| T::Vector::<S>::load(simd, best, vector * T::LANES).min(bound),
        )
    }

    /// The keys and the totals so far. Between them is a row for the filter.
    #[inline(always)]
    fn split<'a>(&self, values: &'a mut [T]) -> (&'a SharedCells<T>, &'a SharedCells<T>) {
        let (keys, rest) = Cell::from_mut(values).as_slice_of_cells().split_at(self.best_weights.len());
        (keys, &rest[keys.len()..])
    }

    /// Lets the filter apply the sources whose keys lie strictly between two values, and says whether it did.
    #[inline(always)]
    fn try_filter<S: Simd>(
        &self,
        simd: S,
        sweep: &Sweep<T>,
        blocks: &Range<usize>,
        between: Range<T>,
        scratch: &mut Scratch<T>,
    ) -> bool {
        scratch.filter_rest = scratch.filter_rest.saturating_sub(1);
        let Some(filter) = self.filter.as_ref().filter(|_| scratch.filter_rest == 0) else { return false };
        let (keys, rest) = scratch.values.split_at_mut(self.best_weights.len());
        let (totals, best) = rest.split_at_mut(keys.len());
        let (low, high) = (T::Vector::<S>::splat(simd, between.start), T::Vector::<S>::splat(simd, between.end));
        let (from, none) = (sweep.shifted(0), T::Vector::<S>::splat(simd, T::NONE));
        let (mut top, mut count) = (none, 0);
        for (vector, (keys, totals)) in keys.chunks_exact(T::LANES).zip(totals.chunks_exact_mut(T::LANES)).enumerate() {
            let key = T::Vector::<S>::read(simd, keys, 0);
            let left = key.if_above(low, high.if_above(key, from.get(simd, vector), none), none);
            totals.copy_from_slice(left.lanes());
            (top, count) = (top.max(left), count + T::LANES as u32 - none.at_least(left).count_ones());
        }
        if count <= FEW_SOURCES {
            return false;
        }
        let (totals, top, weights) =
            (cast_slice(&totals[..sweep.places]), cast(top.greatest()), cast_slice(&self.weights));
        let product = Product { totals, top, weights, blocks: blocks.clone(), best: cast_slice_mut(best) };
        let is_done = filter.raise(simd.level(), product, &mut scratch.tiers);
        scratch.filter_rest = if is_done { 0 } else { FILTER_REST };
        is_done
    }

    /// Raises `best` by the moves from `sources`, and returns its least total.
    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        simd: S,
        sweep: &Sweep<T>,
        blocks: Range<usize>,
        sources: &[u32],
        best: &SharedCells<T>,
    ) -> T {
        let (width, from) = (BLOCK * T::LANES, &sweep.from[sweep.margin..]);
        let mut least = T::Vector::<S>::splat(simd, T::TOP);
        for index in 0..blocks.len() {
            // Going back and forth lets a matrix that overfills a cache begin with the part that is still there.
            let block = if sweep.step.is_multiple_of(2) { blocks.start + index } else { blocks.end - 1 - index };
            let weights = &self.weights[block * sweep.places * width..][..sweep.places * width];
            let mut totals = [least; BLOCK];
            for (index, total) in totals.iter_mut().enumerate() {
                *total = Vector::load(simd, best, block * width + index * T::LANES);
            }
            for &source in sources {
                let before = T::Vector::<S>::splat(simd, from[source as usize].get());
                let weights = &weights[source as usize * width..][..width];
                for (index, total) in totals.iter_mut().enumerate() {
                    *total = total.max(before.plus(Vector::read(simd, weights, index * T::LANES)));
                }
            }
            for (index, total) in totals.into_iter().enumerate() {
                total.store(best, block * width + index * T::LANES);
                least = least.min(total);
            }
        }
        least.least()
    }
}

/// Lists the sources whose keys lie in `range` and above `least`.
#[inline(always)]
fn select<S: Simd, T: Value>(simd: S, keys: &SharedCells<T>, range: Range<T>, least: T, sources: &mut Vec<u32>) {
    let (low, high) = (Vector::splat(simd, range.start), Vector::splat(simd, range.end));
    let least = T::Vector::<S>::splat(simd, least);
    sources.clear();
    for word in (0..keys.len()).step_by(64) {
        let mut chosen = 0;
        for at in (word..keys.len().min(word + 64)).step_by(T::LANES) {
            let key = T::Vector::<S>::load(simd, keys, at);
            chosen |= (key.at_least(low) & !key.at_least(high) & !least.at_least(key)) << (at - word);
        }
        while chosen != 0 {
            sources.push(word as u32 + chosen.trailing_zeros());
            chosen &= chosen - 1;
        }
    }
}

// SAFETY: it writes no frame itself, and leaves `also` and `out` to the sink.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Dense<T> {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, scratch: &mut Scratch<T>) -> Extremes<T> {
        with_vectors!(T, level, simd => self.sweep_with(simd, sweep, scratch))
    }

    fn is_local(&self) -> bool {
        false
    }
}
