//! The three ways to put paths together: take the best, or add them up, as scaled numbers or as logarithms.

use std::f64::consts::LOG2_E;

/// The arithmetic of a pass. Rewards and weights come as logarithms, and [`weigh`] makes them the ring's.
pub(super) trait Ring {
    /// Tells the rings apart, from 0.
    const NUMBER: usize;
    /// What stands for no path.
    const NONE: f64;
    const IS_SUM: bool;
    const IS_LOGARITHM: bool = Self::NONE < 0.0;

    /// What a cell has gathered, with one more way in. Only logarithms need the `best` of its ways.
    fn gather(so_far: f64, brought: f64, best: f64) -> f64;

    /// One part of a path followed by another.
    #[inline(always)]
    fn times(one: f64, other: f64) -> f64 {
        if Self::IS_LOGARITHM { one + other } else { one * other }
    }

    /// A cell's total, from what arrives there and what it earns.
    #[inline(always)]
    fn total(arrived: f64, earned: f64) -> f64 {
        if Self::IS_LOGARITHM { arrived + earned } else { arrived * earned + FLOOR }
    }
}

/// The greatest total, in the very sums that the rest of the kernel makes.
pub(super) struct Greatest;

/// The sum, as a multiple of a scale that the pass keeps. It takes no exponential for each edge.
pub(super) struct Scaled;

/// The logarithm of the sum, which never underflows.
pub(super) struct Logarithms;

impl Ring for Greatest {
    const NUMBER: usize = 0;
    const NONE: f64 = f64::NEG_INFINITY;
    const IS_SUM: bool = false;

    #[inline(always)]
    fn gather(so_far: f64, brought: f64, _: f64) -> f64 {
        if so_far > brought { so_far } else { brought }
    }
}

impl Ring for Scaled {
    const NUMBER: usize = 1;
    const NONE: f64 = 0.0;
    const IS_SUM: bool = true;

    #[inline(always)]
    fn gather(so_far: f64, brought: f64, _: f64) -> f64 {
        so_far + brought
    }
}

impl Ring for Logarithms {
    const NUMBER: usize = 2;
    const NONE: f64 = f64::NEG_INFINITY;
    const IS_SUM: bool = true;

    #[inline(always)]
    fn gather(so_far: f64, brought: f64, best: f64) -> f64 {
        so_far + exp(brought - best)
    }
}

/// Added to every scaled cell, this outweighs all that [`exp`] drops. So a scaled total is never below the true one.
pub(super) const FLOOR: f64 = 1e-140;

/// The exponential of a number that is at most 0, to a part in 10¹⁵; or 0, below 10⁻¹⁵² and for NaN. Unlike the
/// system's, it vectorises, and is the same to the bit everywhere.
#[inline(always)]
pub(super) fn exp(x: f64) -> f64 {
    // Adding this rounds to a whole number, and leaves it in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    // ln 2 in two parts, the first so short that its products are exact.
    const LN_2: (f64, f64) = (0.693_359_375, -2.121_944_400_546_905_7e-4);
    let rounded = x * LOG2_E + ROUNDER;
    let twos = rounded - ROUNDER;
    let r = (x - twos * LN_2.0) - twos * LN_2.1;
    // Taylor's series, in groups that need not wait for each other.
    let (r2, r4) = (r * r, (r * r) * (r * r));
    let low = (1.0 / 2.0 + r * (1.0 / 6.0)) + r2 * (1.0 / 24.0 + r * (1.0 / 120.0));
    let middle = (1.0 / 720.0 + r * (1.0 / 5_040.0)) + r2 * (1.0 / 40_320.0 + r * (1.0 / 362_880.0));
    let high = (1.0 / 3_628_800.0 + r * (1.0 / 39_916_800.0)) + r2 * (1.0 / 479_001_600.0);
    let series = 1.0 + (r + r2 * (low + r4 * (middle + r4 * high)));
    if x > -350.0 { f64::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 52)) } else { 0.0 }
}

/// The greatest of some logarithms, or 0 if all are −∞.
#[inline(always)]
pub(super) fn top(logarithms: &[f64]) -> f64 {
    let (vectors, rest) = logarithms.as_chunks::<4>();
    let mut tops = [Greatest::NONE; 4];
    for vector in vectors {
        (0..4).for_each(|lane| tops[lane] = Greatest::gather(tops[lane], vector[lane], 0.0));
    }
    let halves = [Greatest::gather(tops[0], tops[2], 0.0), Greatest::gather(tops[1], tops[3], 0.0)];
    let top = halves.iter().chain(rest).fold(Greatest::NONE, |top, &each| Greatest::gather(top, each, 0.0));
    if top > Greatest::NONE { top } else { 0.0 }
}

/// Makes logarithms the ring's numbers. For a sum they are first lowered by their greatest, which it returns.
#[inline(always)]
pub(super) fn weigh<R: Ring>(values: &mut [f64]) -> f64 {
    let top = if R::IS_SUM { top(values) } else { return 0.0 };
    for value in values {
        *value = if R::IS_LOGARITHM { *value - top } else { exp(*value - top) };
    }
    top
}

/// The logarithm of what has been divided out of a pass's totals. It keeps what rounding drops, since a million large
/// terms may nearly cancel.
#[derive(Clone, Copy, Default)]
pub(super) struct LogScale {
    sum: f64,
    dropped: f64,
}

impl LogScale {
    #[inline(always)]
    pub(super) fn add(&mut self, term: f64) {
        let sum = self.sum + term;
        let taken = sum - self.sum;
        self.dropped += (self.sum - (sum - taken)) + (term - taken);
        self.sum = sum;
    }

    pub(super) fn get(self) -> f64 {
        if self.sum.is_finite() { self.sum + self.dropped } else { self.sum }
    }
}

#[cfg(test)]
mod tests {
    use super::exp;

    #[test]
    fn the_exponential_is_the_systems() {
        for x in (0..35_000).map(|step| f64::from(step) * -0.009_999) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-15, "{x}");
        }
        assert_eq!([0.0, -351.0, -1e300, f64::NEG_INFINITY, f64::NAN].map(exp), [1.0, 0.0, 0.0, 0.0, 0.0]);
    }
}
