//! Sources in order of falling keys, roughly: a full sort would cost more than it saves.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::{Filter, WIDTH, rounded};

/// A tier spans this many ticks at first, and twice as many after one that has fewer than `THIN_TIER` sources.
const TIER_TICKS: i16 = 512;
const THIN_TIER: usize = 20;

/// One step's sources, sorted into tiers only as far as some block has needed.
#[derive(Default)]
pub(crate) struct Tiers {
    totals: Vec<i16>,
    /// A source's total plus its best weight.
    keys: Vec<i16>,
    /// Each source's number and total, doubled to 32 bits, which a load can broadcast by itself.
    pub(super) sources: Vec<[i32; 2]>,
    /// For each tier, where it ends in `sources`, and the least key that it could hold.
    ends: Vec<(usize, i16)>,
    span: i16,
}

impl Tiers {
    #[inline(always)]
    pub(super) fn reset(&mut self, filter: &Filter, totals: &[f64], top: f64) {
        self.totals.resize(totals.len(), 0);
        self.keys.resize(filter.best_weights_out.len(), 0);
        for (ticks, total) in self.totals.iter_mut().zip(totals) {
            *ticks = rounded((total - top) * filter.ticks_per_unit);
        }
        for ((key, total), &weight) in self.keys.iter_mut().zip(&self.totals).zip(&filter.best_weights_out) {
            *key = total.saturating_add(weight);
        }
        // A key above zero is in no tier.
        self.keys[totals.len()..].fill(1);
        self.sources.resize(totals.len(), [0; 2]);
        self.ends.clear();
        self.span = TIER_TICKS;
    }

    /// The entry of `ends` for a tier, which is at most the next to be made.
    #[inline(always)]
    pub(super) fn get<S: Simd>(&mut self, simd: S, tier: usize) -> (usize, i16) {
        if tier == self.ends.len() {
            let (start, above) = self.ends.last().copied().unwrap_or((0, 1));
            let (mut end, least) = (start, above.saturating_sub(self.span));
            let (low, high) = (i16x32::splat(simd, least), i16x32::splat(simd, above));
            for (word, keys) in self.keys.chunks(2 * WIDTH).enumerate() {
                let mut chosen = 0;
                for (half, keys) in keys.as_chunks::<WIDTH>().0.iter().enumerate() {
                    let keys = i16x32::load_array_ref(simd, keys);
                    chosen |= (keys.simd_ge(low) & keys.simd_lt(high)).to_bitmask() << (half * WIDTH);
                }
                while chosen != 0 {
                    let source = 2 * WIDTH * word + chosen.trailing_zeros() as usize;
                    let doubled = |half: u16| (u32::from(half) * 0x1_0001) as i32;
                    self.sources[end] = [doubled(source as u16), doubled(self.totals[source] as u16)];
                    (end, chosen) = (end + 1, chosen & (chosen - 1));
                }
            }
            self.span = self.span.saturating_mul(if end - start < THIN_TIER { 2 } else { 1 });
            self.ends.push((end, least));
        }
        self.ends[tier]
    }
}
