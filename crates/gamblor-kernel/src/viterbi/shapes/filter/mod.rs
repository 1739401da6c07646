//! Finding the winners of a dense product of doubles in 16 bits: four times the lanes, from a quarter of the memory.
//!
//! A weight is taken relative to the best into its target, and a total relative to the best of all. Each is then rounded
//! to a whole number of *ticks*, so a sum in ticks is out by one, and a trifle. A sum that leads all others by more than
//! [`DOUBT`] is therefore the true winner, and it alone is made again in doubles. Where the lead is less, so are all the
//! sums that come that near. Rounding never reverses an order, so the result is the full product's, to the bit.
//!
//! Ticks saturate at the bottom, which can only overstate a sum, and a target whose best sum lies there is in doubt.
//!
//! Sources are taken in *tiers* of falling keys, and a block of targets stops once no later tier could come near.

mod peaks;
mod tiers;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, i16x32, i32x16};

use peaks::Peaks;
pub(super) use tiers::Tiers;

use crate::simd::{Buffer, Value, max, prefetch, with_vectors};

/// The targets in a block.
pub(super) const WIDTH: usize = 32;

/// How many ticks a sum may trail by, and still be the greater in truth.
const DOUBT: i16 = 2;

/// The range of ticks leaves out the worst one in this many weights, as such weights seldom win.
const LEFT_OUT: usize = 16;

/// Peaks are set apart if most targets' best weights lead the rest by more ticks than this.
const PEAK_TICKS: f64 = 1024.0;

/// The filter gives up when one in this many of all the sums has been in doubt, as doubles are then the faster.
const MOST_IN_DOUBT: usize = 32;

pub(super) struct Filter {
    ticks_per_unit: f64,
    /// Moves that are left out of all that follows: for each target, or for none.
    peaks: Vec<Peaks>,
    /// Each target's best weight, in whole blocks.
    best_weights_in: Vec<f64>,
    /// By block of targets, then source, then target.
    weights: Buffer<i16>,
    /// Each source's best weight, in whole blocks.
    best_weights_out: Vec<i16>,
}

/// The nearest whole number that fits. Not a number, which is what a target with no way in comes to, is the greatest.
#[inline(always)]
fn rounded(ticks: f64) -> i16 {
    let (ticks, low, high) = (ticks as f32, f32::from(i16::MIN), f32::from(i16::MAX));
    let ticks = if ticks < high { ticks } else { high };
    // Adding 1.5 × 2²³ leaves the whole number in the lowest bits, and unlike a cast it is done in vectors.
    (if ticks > low { ticks } else { low } + 12_582_912.0).to_bits() as i16
}

#[inline(always)]
fn broadcast<S: Simd>(simd: S, doubled: i32) -> i16x32<S> {
    i32x16::splat(simd, doubled).bitcast()
}

impl Filter {
    /// For the weights of this many places, in the filter's own order; or `None` if ticks cannot tell them apart.
    pub(super) fn new(places: usize, weights: &[f64]) -> Option<Self> {
        let rows = weights.as_chunks::<WIDTH>().0;
        let [best_weights_in, best_of_the_rest] = peaks::best_weights(places, rows);
        let mut sample = Vec::new();
        for at in (0..weights.len()).step_by((weights.len() >> 10) | 1).filter(|&at| weights[at].is_reachable()) {
            sample.push((best_weights_in[at / (places * WIDTH) * WIDTH + at % WIDTH] - weights[at]).abs().to_bits());
        }
        let kept = sample.len().checked_sub(1 + sample.len() / LEFT_OUT)?;
        let ticks_per_unit = f64::from(i16::MAX) / f64::from_bits(*sample.select_nth_unstable(kept).1);
        let stands_out = |(best, rest): &(&f64, &f64)| (*best - *rest) * ticks_per_unit > PEAK_TICKS;
        let has_peaks = 2 * best_weights_in.iter().zip(&best_of_the_rest).filter(stands_out).count() > places;
        let best_weights_in = if has_peaks { best_of_the_rest } else { best_weights_in };
        // Beyond this, taking a best weight from a total could round by more than a trifle.
        let is_precise = |&best: &f64| !best.is_reachable() || best.abs() * ticks_per_unit < 2f64.powi(40);
        if places > i16::MAX as usize || !ticks_per_unit.is_normal() || !best_weights_in.iter().all(is_precise) {
            return None;
        }

        let mut ticks = Buffer::filled(weights.len(), i16::MIN);
        let mut best_weights_out = vec![i16::MIN; best_weights_in.len()];
        for (index, (ticks, row)) in ticks.as_chunks_mut::<WIDTH>().0.iter_mut().zip(rows).enumerate() {
            let (best_in, best_out) =
                (&best_weights_in[index / places * WIDTH..], &mut best_weights_out[index % places]);
            for ((ticks, &weight), best_in) in ticks.iter_mut().zip(row).zip(best_in) {
                let is_kept = weight.is_reachable() && weight <= *best_in;
                *ticks = if is_kept { rounded((weight - best_in) * ticks_per_unit) } else { i16::MIN };
                *best_out = (*ticks).max(*best_out);
            }
        }
        let peaks = if has_peaks { Peaks::above(places, rows, &best_weights_in) } else { Vec::new() };
        Some(Self { ticks_per_unit, peaks, best_weights_in, weights: ticks, best_weights_out })
    }

    /// Raises some blocks of the product's `best` by all its moves, or gives up part of the way. Says which.
    #[inline(never)]
    pub(super) fn raise(&self, level: Level, product: Product, tiers: &mut Tiers) -> bool {
        with_vectors!(f64, level, simd => self.raise_with(simd, product, tiers))
    }

    #[inline(always)]
    fn raise_with<S: Simd>(&self, simd: S, mut product: Product, tiers: &mut Tiers) -> bool {
        let (totals, top, weights, blocks) = (product.totals, product.top, product.weights, product.blocks.clone());
        let (places, doubt, mut pending) = (totals.len(), i16x32::splat(simd, DOUBT), None);
        let mut allowance = places * blocks.len() * WIDTH / MOST_IN_DOUBT;
        tiers.reset(self, totals, top);
        for block in blocks {
            let peaks = self.peaks.get(block * WIDTH..).unwrap_or_default();
            for (best, peaks) in product.best[block * WIDTH..][..WIDTH].iter_mut().zip(peaks) {
                *best = max(*best, peaks.bring(totals));
            }
            let ticks = &self.weights.as_chunks::<WIDTH>().0[block * places..][..places];
            let weights = &weights.as_chunks::<WIDTH>().0[block * places..][..places];
            let (best, best_in) =
                (&product.best[block * WIDTH..][..WIDTH], &self.best_weights_in[block * WIDTH..][..WIDTH]);
            let mut so_far = [0; WIDTH];
            for lane in 0..WIDTH {
                so_far[lane] = rounded((best[lane] - top - best_in[lane]) * self.ticks_per_unit);
            }

            let (mut first, mut second) = (i16x32::load_array(simd, so_far), i16x32::splat(simd, i16::MIN));
            let (mut winners, mut taken) = (i16x32::splat(simd, 0), 0);
            for tier in 0.. {
                let (end, least_key) = tiers.get(simd, tier);
                for &[source, total] in &tiers.sources[taken..end] {
                    let row = &ticks[source as usize & 0xffff];
                    // The next block will want much the same sources.
                    prefetch(std::ptr::from_ref(row).wrapping_add(places));
                    let sums = broadcast(simd, total).saturating_add(i16x32::load_array_ref(simd, row));
                    winners = sums.simd_gt(first).select(broadcast(simd, source), winners);
                    (first, second) = (first.max(sums), second.max(first.min(sums)));
                }
                taken = end;
                if first.saturating_sub(doubt).simd_ge(i16x32::splat(simd, least_key)).all_true() {
                    break;
                }
            }

            // Each winner's weight is on a cache line of its own, which can come while the next block is filtered.
            for (lane, &winner) in winners.as_slice().iter().enumerate() {
                prefetch(weights.as_ptr().wrapping_add(winner as usize).cast::<f64>().wrapping_add(lane));
            }
            if let Some((block, winners)) = pending.replace((block, winners.to_array())) {
                product.add_winners(block, winners);
            }
            let best = &mut product.best[block * WIDTH..][..WIDTH];
            let near = first.saturating_sub(doubt);
            let in_doubt = second.simd_ge(near);
            let near = in_doubt.select(near, i16x32::splat(simd, i16::MAX));
            for &[source, total] in &tiers.sources[..if in_doubt.any_true() { taken } else { 0 }] {
                let source = source as u16 as usize;
                let sums = broadcast(simd, total).saturating_add(i16x32::load_array_ref(simd, &ticks[source]));
                let mut lanes = if sums.simd_ge(near).any_true() { sums.simd_ge(near).to_bitmask() } else { continue };
                let Some(left) = allowance.checked_sub(lanes.count_ones() as usize) else { return false };
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize;
                    best[lane] = max(best[lane], totals[source] + weights[source][lane]);
                    lanes &= lanes - 1;
                }
                allowance = left;
            }
        }
        if let Some((block, winners)) = pending {
            product.add_winners(block, winners);
        }
        true
    }
}

/// One step's product, in doubles.
pub(super) struct Product<'a> {
    /// One for each place; and the greatest of them, which is reachable.
    pub(super) totals: &'a [f64],
    pub(super) top: f64,
    /// Those that the filter was made from.
    pub(super) weights: &'a [f64],
    pub(super) blocks: Range<usize>,
    /// What has already arrived at each target.
    pub(super) best: &'a mut [f64],
}

impl Product<'_> {
    /// Raises each target of a block by the move from one source.
    #[inline(always)]
    fn add_winners(&mut self, block: usize, winners: [i16; WIDTH]) {
        let weights = &self.weights.as_chunks::<WIDTH>().0[block * self.totals.len()..][..self.totals.len()];
        for (lane, (best, winner)) in self.best[block * WIDTH..][..WIDTH].iter_mut().zip(winners).enumerate() {
            *best = max(*best, self.totals[winner as usize] + weights[winner as usize][lane]);
        }
    }
}
