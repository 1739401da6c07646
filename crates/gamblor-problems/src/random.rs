//! Random numbers that are the same for a seed on every machine.
//!
//! ChaCha's stream is fixed by its specification. The way `rand` maps a stream to ranges changes between versions, so
//! that step is here.

use std::ops::RangeInclusive;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(crate) fn number(&mut self, range: RangeInclusive<u64>) -> u64 {
        let width = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(self.0.next_u64()) * width) >> 64) as u64
    }

    pub(crate) fn numbers(&mut self, count: u64, range: RangeInclusive<u64>) -> Vec<u64> {
        (0..count).map(|_| self.number(range.clone())).collect()
    }

    /// A number from 1 to `most` that is as likely to have few digits as many. Small values force ties.
    pub(crate) fn magnitude(&mut self, most: u64) -> u64 {
        let dropped_bits = self.number(0..=most.ilog2().into());
        let ceiling = most >> dropped_bits;
        self.number(ceiling.div_ceil(2)..=ceiling)
    }

    /// A number from 1 to `most` that is often `most` itself.
    pub(crate) fn up_to(&mut self, most: u64) -> u64 {
        if self.one_in(5) { most } else { self.number(1..=most) }
    }

    pub(crate) fn one_in(&mut self, odds: u64) -> bool {
        self.number(1..=odds) == 1
    }

    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.number(0..=len as u64 - 1) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.index(last + 1));
        }
    }
}
