//! The three ways to put paths together: take the best, or add them up, as scaled numbers or as logarithms.
//!
//! Scaled numbers need no exponential for each edge, but they can underflow. So each scaled cell is rounded *up*, by
//! [`FLOOR`], which makes it an upper bound on the truth. Whoever uses scaled numbers then proves that the floors
//! together are negligible, or else does the work again in logarithms.

use std::f64::consts::{LN_2, LOG2_E};
use std::ops::Range;

use crate::simd::max;

/// Each automaton state's row of a frame is padded to a multiple of this many cells.
pub(super) const LANES: usize = 8;

/// Added to every scaled cell, this outweighs all that [`exp`] drops.
pub(super) const FLOOR: f64 = 1e-140;

/// If forward times backward sums to this on every step, the floors of 10¹⁵ cells together are below [`LEAST_POSTERIOR`].
pub(super) const LEAST_OVERLAP: f64 = 1e-70;

/// A smaller posterior may be the floors' alone, so it is given as 0.
pub(super) const LEAST_POSTERIOR: f64 = 1e-48;

/// A scaled frame is divided by its sum only once that leaves this range, so that the next step need not wait for it.
const SAFE_SUMS: Range<f64> = 1e-15..1e5;

/// The arithmetic of a pass. Rewards and weights come as logarithms, and [`lift`] makes them the semiring's.
pub(super) trait Semiring {
    /// Tells the semirings apart, from 0.
    const NUMBER: usize;
    /// What stands for no path.
    const ZERO: f64;
    const IS_SUM: bool;
    const IS_LOGARITHM: bool = Self::ZERO < 0.0;

    /// Adds one more path into a cell. Only [`Log`] needs the `best` of the cell's paths.
    fn plus(so_far: f64, path: f64, best: f64) -> f64;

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

/// The tropical semiring, (max, +). It makes the very sums that the rest of the kernel makes.
pub(super) struct Tropical;

/// The probability semiring, (+, ×). Its numbers are multiples of a scale that the pass keeps.
pub(super) struct Scaled;

/// The log semiring, (log-sum-exp, +), which never underflows. A cell sums exponentials relative to its best path, and
/// takes one logarithm at the end.
pub(super) struct Log;

impl Semiring for Tropical {
    const NUMBER: usize = 0;
    const ZERO: f64 = f64::NEG_INFINITY;
    const IS_SUM: bool = false;

    #[inline(always)]
    fn plus(so_far: f64, path: f64, _: f64) -> f64 {
        max(so_far, path)
    }
}

impl Semiring for Scaled {
    const NUMBER: usize = 1;
    const ZERO: f64 = 0.0;
    const IS_SUM: bool = true;

    #[inline(always)]
    fn plus(so_far: f64, path: f64, _: f64) -> f64 {
        so_far + path
    }
}

impl Semiring for Log {
    const NUMBER: usize = 2;
    const ZERO: f64 = f64::NEG_INFINITY;
    const IS_SUM: bool = true;

    #[inline(always)]
    fn plus(so_far: f64, path: f64, best: f64) -> f64 {
        so_far + exp(path - best)
    }
}

/// The exponential of a number that is at most 0, to a part in 10¹⁵; or 0, below 10⁻¹⁵² and for NaN. Unlike the
/// system's, it vectorises, and is the same to the bit everywhere.
#[inline(always)]
pub(super) fn exp(x: f64) -> f64 {
    // Adding this rounds to a whole number, and leaves it in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    // ln 2 in two parts, the first so short that its products are exact.
    const LN_2_HIGH: f64 = 0.693_359_375;
    const LN_2_LOW: f64 = -2.121_944_400_546_905_7e-4;
    let rounded = x * LOG2_E + ROUNDER;
    let twos = rounded - ROUNDER;
    let r = (x - twos * LN_2_HIGH) - twos * LN_2_LOW;
    // Taylor's series, in groups that need not wait for each other.
    let r2 = r * r;
    let r4 = r2 * r2;
    let low = (1.0 / 2.0 + r * (1.0 / 6.0)) + r2 * (1.0 / 24.0 + r * (1.0 / 120.0));
    let middle = (1.0 / 720.0 + r * (1.0 / 5_040.0)) + r2 * (1.0 / 40_320.0 + r * (1.0 / 362_880.0));
    let high = (1.0 / 3_628_800.0 + r * (1.0 / 39_916_800.0)) + r2 * (1.0 / 479_001_600.0);
    let series = 1.0 + (r + r2 * (low + r4 * (middle + r4 * high)));
    if x > -350.0 { f64::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 52)) } else { 0.0 }
}

/// The greatest of some logarithms, or 0 if all are −∞.
#[inline(always)]
pub(super) fn greatest(logarithms: &[f64]) -> f64 {
    let (vectors, rest) = logarithms.as_chunks::<4>();
    let mut lanes = [Tropical::ZERO; 4];
    for vector in vectors {
        (0..4).for_each(|lane| lanes[lane] = max(lanes[lane], vector[lane]));
    }
    let halves = [max(lanes[0], lanes[2]), max(lanes[1], lanes[3])];
    let greatest = halves.iter().chain(rest).copied().fold(Tropical::ZERO, max);
    if greatest > Tropical::ZERO { greatest } else { 0.0 }
}

/// The sum of whole vectors.
#[inline(always)]
pub(super) fn sum(frame: &[f64]) -> f64 {
    let mut sums = [0.0; LANES / 2];
    for vector in frame.as_chunks::<LANES>().0 {
        (0..LANES / 2).for_each(|lane| sums[lane] += vector[lane] + vector[lane + LANES / 2]);
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

/// Makes logarithms the semiring's numbers. For a sum they are first lowered by their greatest, which it returns.
#[inline(always)]
pub(super) fn lift<S: Semiring>(values: &mut [f64]) -> f64 {
    if !S::IS_SUM {
        return 0.0;
    }
    let greatest = greatest(values);
    for value in values {
        *value = if S::IS_LOGARITHM { *value - greatest } else { exp(*value - greatest) };
    }
    greatest
}

/// Lowers each row of some rewards by its greatest, which goes to `scale`.
#[inline(always)]
pub(super) fn lower_rows(rewards: &mut [f64], places: usize, scale: &mut LogScale) {
    // A local copy stays in registers.
    let mut sum = *scale;
    for row in rewards.chunks_exact_mut(places) {
        sum.add(lift::<Log>(row));
    }
    *scale = sum;
}

/// Replaces each value by its [`exp`]. That is a long chain of operations, so the two halves are taken side by side.
#[inline(always)]
pub(super) fn exponentiate(values: &mut [f64]) {
    let (early, late) = values.split_at_mut(values.len() / 2);
    let (late, odd_one) = late.split_at_mut(early.len());
    for (early, late) in early.iter_mut().zip(late) {
        *early = exp(*early);
        *late = exp(*late);
    }
    odd_one.iter_mut().for_each(|value| *value = exp(*value));
}

/// If a scaled frame with this sum must be brought back to about 1: the factor, and the logarithm of its inverse. It is
/// a power of two, which rounds nothing.
#[inline(always)]
pub(super) fn rescaling(sum: f64) -> Option<(f64, f64)> {
    if SAFE_SUMS.contains(&sum) {
        return None;
    }
    let exponent = (sum.to_bits() >> 52) as i64 - 1023;
    Some((f64::from_bits(((1023 - exponent) as u64) << 52), exponent as f64 * LN_2))
}

/// Gives each cell its earnings, on top of what has arrived. `earned` is one padded row, whose padding means nothing.
#[inline(always)]
pub(super) fn earn<S: Semiring>(frame: &mut [f64], earned: &[f64]) {
    let earned = earned.as_chunks::<LANES>().0;
    let mut cells = frame.as_chunks_mut::<LANES>().0;
    while let Some(row) = cells.split_off_mut(..earned.len()) {
        for (cells, &earned) in row.iter_mut().zip(earned) {
            (0..LANES).for_each(|lane| cells[lane] = S::total(cells[lane], earned[lane]));
        }
    }
}

/// The sum over a frame of forward times backward. It is `sum` times the exponential of `log_scale`.
#[derive(Clone, Copy)]
pub(super) struct Overlap {
    pub(super) sum: f64,
    pub(super) log_scale: f64,
}

impl Overlap {
    /// Writes each cell's product as a plain number, and sums them.
    #[inline(always)]
    pub(super) fn of<S: Semiring>(forward: &[f64], backward: &[f64], products: &mut [f64]) -> Self {
        let vectors = forward.as_chunks::<LANES>().0.iter().zip(backward.as_chunks::<LANES>().0);
        for (products, (&forward, &backward)) in products.as_chunks_mut::<LANES>().0.iter_mut().zip(vectors) {
            (0..LANES).for_each(|lane| products[lane] = S::times(forward[lane], backward[lane]));
        }
        let log_scale = if S::IS_LOGARITHM { lift::<Scaled>(products) } else { 0.0 };
        Self { sum: sum(products), log_scale }
    }

    /// Whether there is no path, or the floors may matter.
    #[inline(always)]
    pub(super) fn is_too_small(self) -> bool {
        self.sum < LEAST_OVERLAP
    }

    /// The logarithm of the sum over all paths, if this is the last step's, and `scale` is what the pass divided out.
    pub(super) fn log_z(self, mut scale: LogScale) -> f64 {
        scale.add(self.log_scale);
        scale.add(self.sum.ln());
        scale.get()
    }
}

/// A posterior, or 0 if it may be the floors' alone.
#[inline(always)]
pub(super) fn without_floors(posterior: f64) -> f64 {
    if posterior < LEAST_POSTERIOR { 0.0 } else { posterior }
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
