//! One step's product: ranking the sums in ticks, and computing the few that can win again in doubles.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, i16x32};

use super::ticks::{WIDTH, rounded};
use super::tiers::{Source, Tiers};
use super::weights::Filter;
use crate::simd::{max, prefetch, with_vectors};

/// How many ticks a sum may trail by, and still be the greater in doubles.
const DOUBT: i16 = 2;

/// The filter gives up when one in this many of all the sums has been in doubt, as doubles are then the faster.
const MOST_IN_DOUBT: usize = 32;

/// One step's product, in doubles.
pub(crate) struct Product<'a> {
    /// One for each source.
    pub(crate) totals: &'a [f64],
    /// The greatest of `totals`. It is reachable.
    pub(crate) best_total: f64,
    /// The weights that the filter was made from.
    pub(crate) weights: &'a [f64],
    /// The blocks of targets to compute.
    pub(crate) blocks: Range<usize>,
    /// What has already arrived at each target.
    pub(crate) best: &'a mut [f64],
}

/// For each target of a block, the two best sums in ticks.
struct Ranking<S: Simd> {
    first: i16x32<S>,
    second: i16x32<S>,
    /// The source of `first`. If no source beat what had already arrived, it is source 0, which does no harm.
    winners: i16x32<S>,
    /// How many sources, in the order of the tiers, were looked at.
    sources: usize,
}

impl Filter {
    /// Raises the product's `best` by all its moves. Returns `false` if it gave up part of the way.
    #[inline(never)]
    pub(crate) fn apply(&self, level: Level, product: Product, tiers: &mut Tiers) -> bool {
        with_vectors!(f64, level, simd => self.apply_with(simd, product, tiers))
    }

    #[inline(always)]
    fn apply_with<S: Simd>(&self, simd: S, mut product: Product, tiers: &mut Tiers) -> bool {
        let mut doubts_left = product.totals.len() * product.blocks.len() * WIDTH / MOST_IN_DOUBT;
        tiers.reset(self, product.totals, product.best_total);
        // Each winner's weight is on a cache line of its own. Those are fetched while the next block is ranked.
        let mut pending = None;
        for block in product.blocks.clone() {
            if let Some(peaks) = &self.peaks {
                peaks.apply(simd, block, product.totals, &mut product.best[block * WIDTH..]);
            }
            let ranking = self.rank(simd, &product, block, tiers);
            let winners = ranking.winners.to_array();
            product.prefetch_winners(block, &winners);
            if let Some((block, winners)) = pending.replace((block, winners)) {
                product.apply_winners(block, &winners);
            }
            let sources = &tiers.sources[..ranking.sources];
            if !self.resolve_doubts(simd, &mut product, block, &ranking, sources, &mut doubts_left) {
                return false;
            }
        }
        if let Some((block, winners)) = pending {
            product.apply_winners(block, &winners);
        }
        true
    }

    /// The weights in ticks into one block, by source.
    #[inline(always)]
    fn block_ticks(&self, block: usize, places: usize) -> &[[i16; WIDTH]] {
        &self.weights.as_chunks().0[block * places..][..places]
    }

    /// What has already arrived at a block, in ticks.
    #[inline(always)]
    fn arrived_in_ticks<S: Simd>(&self, simd: S, product: &Product, block: usize) -> i16x32<S> {
        let best = &product.best[block * WIDTH..][..WIDTH];
        let best_weights = &self.best_weights_in[block * WIDTH..][..WIDTH];
        let mut ticks = [0; WIDTH];
        for lane in 0..WIDTH {
            ticks[lane] = rounded((best[lane] - product.best_total - best_weights[lane]) * self.ticks_per_unit);
        }
        i16x32::load_array(simd, ticks)
    }

    /// Ranks the sums into a block, tier by tier, until no later source can come near any target's best.
    #[inline(always)]
    fn rank<S: Simd>(&self, simd: S, product: &Product, block: usize, tiers: &mut Tiers) -> Ranking<S> {
        let places = product.totals.len();
        let ticks = self.block_ticks(block, places);
        let mut first = self.arrived_in_ticks(simd, product, block);
        let mut second = i16x32::splat(simd, i16::MIN);
        let mut winners = i16x32::splat(simd, 0);
        let mut sources = 0;
        for index in 0.. {
            let tier = tiers.get(simd, index);
            for &source in &tiers.sources[sources..tier.end] {
                let weights = &ticks[source.number()];
                // The next block will want much the same sources.
                prefetch(std::ptr::from_ref(weights).wrapping_add(places));
                let sums = source.sums(simd, weights);
                winners = sums.simd_gt(first).select(source.splat_number(simd), winners);
                second = second.max(first.min(sums));
                first = first.max(sums);
            }
            sources = tier.end;
            let near = first.saturating_sub(i16x32::splat(simd, DOUBT));
            if near.simd_ge(i16x32::splat(simd, tier.least_key)).all_true() {
                break;
            }
        }
        Ranking { first, second, winners, sources }
    }

    /// For each target in doubt, computes in doubles every sum that comes near its best. Returns `false`, and stops,
    /// if those are more than `doubts_left`.
    #[inline(always)]
    fn resolve_doubts<S: Simd>(
        &self,
        simd: S,
        product: &mut Product,
        block: usize,
        ranking: &Ranking<S>,
        sources: &[Source],
        doubts_left: &mut usize,
    ) -> bool {
        let near = ranking.first.saturating_sub(i16x32::splat(simd, DOUBT));
        let in_doubt = ranking.second.simd_ge(near);
        if !in_doubt.any_true() {
            return true;
        }
        let near = in_doubt.select(near, i16x32::splat(simd, i16::MAX));
        let ticks = self.block_ticks(block, product.totals.len());
        let weights = product.block_weights(block);
        let best = &mut product.best[block * WIDTH..][..WIDTH];
        for &source in sources {
            let is_near = source.sums(simd, &ticks[source.number()]).simd_ge(near);
            if !is_near.any_true() {
                continue;
            }
            let mut lanes = is_near.to_bitmask();
            let Some(left) = doubts_left.checked_sub(lanes.count_ones() as usize) else { return false };
            *doubts_left = left;
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                best[lane] = max(best[lane], product.totals[source.number()] + weights[source.number()][lane]);
                lanes &= lanes - 1;
            }
        }
        true
    }
}

impl<'a> Product<'a> {
    /// The weights into one block, by source.
    #[inline(always)]
    fn block_weights(&self, block: usize) -> &'a [[f64; WIDTH]] {
        let places = self.totals.len();
        &self.weights.as_chunks().0[block * places..][..places]
    }

    #[inline(always)]
    fn prefetch_winners(&self, block: usize, winners: &[i16; WIDTH]) {
        let weights = self.block_weights(block).as_ptr();
        for (lane, &winner) in winners.iter().enumerate() {
            prefetch(weights.wrapping_add(winner as usize).cast::<f64>().wrapping_add(lane));
        }
    }

    /// Raises each target of a block by the move from its winner.
    #[inline(always)]
    fn apply_winners(&mut self, block: usize, winners: &[i16; WIDTH]) {
        let weights = self.block_weights(block);
        let best = &mut self.best[block * WIDTH..][..WIDTH];
        for lane in 0..WIDTH {
            let winner = winners[lane] as usize;
            best[lane] = max(best[lane], self.totals[winner] + weights[winner][lane]);
        }
    }
}
