//! Sources in rough order of falling keys. A full sort would cost more than it saves.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::ticks::{WIDTH, rounded};
use super::weights::Filter;

/// The keys of a tier span this many ticks at first.
const FIRST_SPAN: i16 = 512;

/// The span doubles after a tier that has fewer sources than this.
const THIN_TIER: usize = 20;

/// A source's number and its total in ticks. A value is stored twice in 32 bits, as a load can broadcast that by itself.
#[derive(Clone, Copy, Default)]
pub(super) struct Source {
    number: u32,
    number_twice: i32,
    total_twice: i32,
}

impl Source {
    #[inline(always)]
    fn new(number: usize, total: i16) -> Self {
        let twice = |half: u16| (u32::from(half) * 0x1_0001) as i32;
        Self { number: number as u32, number_twice: twice(number as u16), total_twice: twice(total as u16) }
    }

    #[inline(always)]
    pub(super) fn number(self) -> usize {
        self.number as usize
    }

    #[inline(always)]
    pub(super) fn splat_number<S: Simd>(self, simd: S) -> i16x32<S> {
        i32x16::splat(simd, self.number_twice).bitcast()
    }

    /// Its total plus each of these weights.
    #[inline(always)]
    pub(super) fn sums<S: Simd>(self, simd: S, weights: &[i16; WIDTH]) -> i16x32<S> {
        let total: i16x32<S> = i32x16::splat(simd, self.total_twice).bitcast();
        total.saturating_add(i16x32::load_array_ref(simd, weights))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tier {
    /// Where it ends in [`Tiers::sources`].
    pub(super) end: usize,
    /// Every source of a later tier has a key below this.
    pub(super) least_key: i16,
}

/// One step's sources, sorted into tiers only as far as some block has needed.
#[derive(Default)]
pub(crate) struct Tiers {
    totals: Vec<i16>,
    /// Each source's total plus its best weight. No real key is above zero.
    keys: Vec<i16>,
    pub(super) sources: Vec<Source>,
    tiers: Vec<Tier>,
    /// The span of the next tier.
    span: i16,
}

impl Tiers {
    /// Starts a step whose sources have these totals.
    #[inline(always)]
    pub(super) fn reset(&mut self, filter: &Filter, totals: &[f64], best_total: f64) {
        self.totals.resize(totals.len(), 0);
        self.keys.resize(filter.best_weights_out.len(), 0);
        for (ticks, total) in self.totals.iter_mut().zip(totals) {
            *ticks = rounded((total - best_total) * filter.ticks_per_unit);
        }
        for ((key, total), &weight) in self.keys.iter_mut().zip(&self.totals).zip(&filter.best_weights_out) {
            *key = total.saturating_add(weight);
        }
        // This keeps the padding out of every tier.
        self.keys[totals.len()..].fill(1);
        self.sources.resize(totals.len(), Source::default());
        self.tiers.clear();
        self.span = FIRST_SPAN;
    }

    /// A tier that has been made, or the next one.
    #[inline(always)]
    pub(super) fn get<S: Simd>(&mut self, simd: S, index: usize) -> Tier {
        if index == self.tiers.len() {
            self.add_tier(simd);
        }
        self.tiers[index]
    }

    #[inline(always)]
    fn add_tier<S: Simd>(&mut self, simd: S) {
        let previous = self.tiers.last().copied().unwrap_or(Tier { end: 0, least_key: 1 });
        let least_key = previous.least_key.saturating_sub(self.span);
        let low = i16x32::splat(simd, least_key);
        let high = i16x32::splat(simd, previous.least_key);
        let mut end = previous.end;
        for (word, keys) in self.keys.chunks(2 * WIDTH).enumerate() {
            let mut chosen = 0;
            for (half, keys) in keys.as_chunks::<WIDTH>().0.iter().enumerate() {
                let keys = i16x32::load_array_ref(simd, keys);
                chosen |= (keys.simd_ge(low) & keys.simd_lt(high)).to_bitmask() << (half * WIDTH);
            }
            while chosen != 0 {
                let source = 2 * WIDTH * word + chosen.trailing_zeros() as usize;
                self.sources[end] = Source::new(source, self.totals[source]);
                end += 1;
                chosen &= chosen - 1;
            }
        }
        if end - previous.end < THIN_TIER {
            self.span = self.span.saturating_mul(2);
        }
        self.tiers.push(Tier { end, least_key });
    }
}
