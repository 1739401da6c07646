//! A full matrix of weights: a max-plus product, blocked for registers, that skips the sources which cannot win.
//!
//! A source's *key* is its total plus its best weight, and so bounds what it can bring to any place. Sources are applied
//! in three rounds of falling keys. After each, one whose key does not beat the least total so far can change nothing,
//! so the result is exact. Sorting the keys would prune a little more, and cost more than it saves.
//!
//! In doubles, if the first round leaves many sources, a [`Filter`] takes the place of the other two.

use std::ops::Range;

use bytemuck::{cast, cast_slice, cast_slice_mut};
use fearless_simd::Simd;

use super::epilogue::Epilogue;
use super::filter::{self, Filter, Product};
use super::numbering::Numbering;
use super::shape::{AnyShape, BLOCK, Candidate, Scratch, Shape};
use super::sweep::Sweep;
use crate::model::EdgeLists;
use crate::simd::{Buffer, Value, Vector, max};
use crate::stop::Stop;

/// What the rounds of pruning cost however few the places, in vector operations.
const PRUNING_COST: usize = 200;

/// The filter pays when more sources than this are left.
const FEW_SOURCES: u32 = 32;

/// Once the filter has given up, it is not tried for this many sweeps.
const FILTER_PAUSE: u32 = 24;

const _: () = assert!(filter::WIDTH == BLOCK * f64::LANES);

struct Dense<T> {
    /// By block of targets, then source, then target.
    weights: Buffer<T>,
    /// Each source's best weight, padded to whole vectors.
    best_weights: Vec<T>,
    filter: Option<Filter>,
}

/// The cost assumes that pruning skips half of the sources.
pub(super) fn candidate<T: Value>(lists: &EdgeLists<T>) -> Candidate<T> {
    let vectors = lists.places().div_ceil(BLOCK * T::LANES) * BLOCK;
    Candidate { cost: lists.places().saturating_mul(vectors) / 2 + PRUNING_COST, build, renumbers: false }
}

fn build<T: Value>(lists: &EdgeLists<T>, _: Option<&Numbering>) -> AnyShape<T> {
    let places = lists.places();
    let width = BLOCK * T::LANES;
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
    let filter = if is_worth_filtering { Filter::new(places, cast_slice(&weights)) } else { None };
    AnyShape::new(Dense { weights, best_weights, filter })
}

/// The vectors of a sweep, which are consecutive.
#[inline(always)]
fn vectors_of<T>(sweep: &Sweep<T>) -> Range<usize> {
    let first = sweep.vectors.first().map_or(0, |&vector| vector as usize);
    first..first + sweep.vectors.len()
}

/// The blocks of targets that hold a sweep's vectors.
#[inline(always)]
fn blocks_of<T>(sweep: &Sweep<T>) -> Range<usize> {
    let vectors = vectors_of(sweep);
    vectors.start / BLOCK..vectors.end.div_ceil(BLOCK)
}

impl<T: Value> Dense<T> {
    /// Writes each source's key, and returns the best key in each lane.
    #[inline(always)]
    fn compute_keys<S: Simd>(&self, simd: S, sweep: &Sweep<T>, keys: &mut [T]) -> T::Vector<S> {
        let from = sweep.shifted(0);
        let best_weights = &self.best_weights[..];
        let mut best_keys = T::NONE.splat(simd);
        for vector in 0..sweep.row_vectors() {
            let key = from.get(simd, vector) + T::read(simd, best_weights, vector * T::LANES);
            key.write(keys, vector * T::LANES);
            best_keys = best_keys.max(key);
        }
        best_keys
    }

    /// Lets the filter apply the sources whose keys lie strictly between two values. Returns whether it did.
    #[inline(always)]
    fn try_filter<S: Simd>(&self, simd: S, sweep: &Sweep<T>, between: Range<T>, scratch: &mut Scratch<T>) -> bool {
        scratch.filter_pause = scratch.filter_pause.saturating_sub(1);
        let Some(filter) = self.filter.as_ref().filter(|_| scratch.filter_pause == 0) else { return false };
        scratch.filtered_totals.resize(scratch.keys.len(), T::NONE);
        let keys = &scratch.keys[..];
        let totals = &mut scratch.filtered_totals[..];
        let from = sweep.shifted(0);
        let low = between.start.splat(simd);
        let high = between.end.splat(simd);
        let none = T::NONE.splat(simd);
        let mut best_totals = none;
        let mut sources = 0;
        for vector in 0..sweep.row_vectors() {
            let key = T::read(simd, keys, vector * T::LANES);
            let below_high = high.if_above(key, from.get(simd, vector), none);
            let chosen = key.if_above(low, below_high, none);
            chosen.write(totals, vector * T::LANES);
            best_totals = best_totals.max(chosen);
            sources += T::LANES as u32 - none.at_least(chosen).count_ones();
        }
        if sources <= FEW_SOURCES {
            return false;
        }
        let product = Product {
            totals: cast_slice(&totals[..sweep.places]),
            best_total: cast(best_totals.greatest()),
            weights: cast_slice(&self.weights),
            blocks: blocks_of(sweep),
            best: cast_slice_mut(&mut scratch.best),
        };
        let is_done = filter.apply(simd.level(), product, &mut scratch.tiers);
        scratch.filter_pause = if is_done { 0 } else { FILTER_PAUSE };
        is_done
    }

    /// Raises `best` by the moves from `sources`, and returns its least total.
    #[inline(always)]
    fn apply_sources<S: Simd>(&self, simd: S, sweep: &Sweep<T>, sources: &[u32], best: &mut [T]) -> T {
        let width = BLOCK * T::LANES;
        let from = &sweep.from[sweep.margin..];
        let blocks = blocks_of(sweep);
        let mut least = T::TOP.splat(simd);
        for count in 0..blocks.len() {
            // The direction alternates, so a matrix that overfills a cache begins with the part that is still there.
            let block = if sweep.step.is_multiple_of(2) { blocks.start + count } else { blocks.end - 1 - count };
            let block_weights = &self.weights[block * sweep.places * width..][..sweep.places * width];
            let block_best = &mut best[block * width..][..width];
            let mut totals = [least; BLOCK];
            for (index, total) in totals.iter_mut().enumerate() {
                *total = T::read(simd, block_best, index * T::LANES);
            }
            for &source in sources {
                let before = from[source as usize].get().splat(simd);
                let weights = &block_weights[source as usize * width..][..width];
                for (index, total) in totals.iter_mut().enumerate() {
                    *total = total.max(before + T::read(simd, weights, index * T::LANES));
                }
            }
            for (index, total) in totals.iter_mut().enumerate() {
                total.write(block_best, index * T::LANES);
                least = least.min(*total);
            }
        }
        least.least()
    }
}

/// Sets `best` to what staying brings. Lanes past the last place get the top value, so that they never are the least.
#[inline(always)]
fn start_from_stays<S: Simd, T: Value>(simd: S, sweep: &Sweep<T>, best: &mut [T]) {
    let epilogue = Epilogue::new(simd, sweep);
    let vectors = vectors_of(sweep);
    let end = sweep.places.min(vectors.end * T::LANES);
    for vector in vectors {
        epilogue.stayed(vector).write(best, vector * T::LANES);
    }
    best[end..].fill(T::TOP);
}

/// Lists the sources whose keys lie in `range` and above `least_total`.
#[inline(always)]
fn select_sources<S: Simd, T: Value>(simd: S, keys: &[T], range: Range<T>, least_total: T, sources: &mut Vec<u32>) {
    let low = range.start.splat(simd);
    let high = range.end.splat(simd);
    let least_total = least_total.splat(simd);
    sources.clear();
    for (word, keys) in keys.chunks(64).enumerate() {
        let mut chosen = 0;
        for vector in 0..keys.len() / T::LANES {
            let key = T::read(simd, keys, vector * T::LANES);
            chosen |= (key.at_least(low) & !key.at_least(high) & !least_total.at_least(key)) << (vector * T::LANES);
        }
        while chosen != 0 {
            sources.push(64 * word as u32 + chosen.trailing_zeros());
            chosen &= chosen - 1;
        }
    }
}

// SAFETY: it writes no frame itself, and leaves `carried` and `out` to the epilogue.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Dense<T> {
    const IS_LOCAL: bool = false;

    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, sweep: &Sweep<T>, scratch: &mut Scratch<T>) -> Result<T, Stop> {
        scratch.keys.resize(self.best_weights.len(), T::NONE);
        scratch.best.resize(blocks_of(sweep).end * BLOCK * T::LANES, T::NONE);
        start_from_stays(simd, sweep, &mut scratch.best);
        let best_keys = self.compute_keys(simd, sweep, &mut scratch.keys);

        // Round 0 takes the best key, round 1 at least one source of each lane, and round 2 all that are left.
        let thresholds = [best_keys.greatest(), best_keys.least(), T::NONE];
        let mut least_applied_key = T::TOP;
        let mut least_total = T::NONE;
        for (round, &threshold) in thresholds.iter().enumerate() {
            if const { T::ROUNDS }
                && round == 1
                && self.try_filter(simd, sweep, least_total..least_applied_key, scratch)
            {
                break;
            }
            let keys = max(threshold, least_total)..least_applied_key;
            least_applied_key = keys.start;
            select_sources::<S, T>(simd, &scratch.keys, keys, least_total, &mut scratch.sources);
            least_total = self.apply_sources(simd, sweep, &scratch.sources, &mut scratch.best);
            if least_total >= least_applied_key {
                break;
            }
        }

        // The lanes past the last place hold the top value, which would wrap if anything were added to it.
        let bound = T::BOUND.splat(simd);
        let best = &scratch.best[..];
        Epilogue::run(
            simd,
            sweep,
            #[inline(always)]
            |vector| T::read(simd, best, vector * T::LANES).min(bound),
        )
    }
}
