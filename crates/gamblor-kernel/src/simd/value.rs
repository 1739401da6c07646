//! The numbers that the kernel sums.
//!
//! Doubles have −∞ for "unreachable". Integers have a quarter of their least value. So an unreachable cell, a forbidden
//! weight and a closed reward can be added without wrapping, and after each step a cell that fell lower is raised again.
//!
//! An unreachable integer cell may also drift upwards, as rewards are added to it. The caller keeps the sum of the
//! magnitudes along every path within [`Value::BOUND`], so such a cell never comes near the reachable ones.

use std::fmt::Debug;

use bytemuck::Pod;
use fearless_simd::{Simd, f64x2, f64x4, f64x8, i32x4, i32x8, i32x16, i64x2, i64x4, i64x8};

use super::scalar_lanes::ScalarLanes;
use super::vector::Vector;

/// A type that the kernel can sum in.
pub trait Value: Pod + Default + PartialOrd + Debug + Send + Sync {
    /// Unreachable, forbidden or closed.
    const NONE: Self;
    /// Zero.
    const ZERO: Self;
    /// One.
    const ONE: Self;
    /// Whether sums round, so that their order matters.
    const ROUNDS: bool;
    /// The most that the magnitudes of the rewards and weights along any path may add up to.
    const BOUND: Self;
    /// Above every cell.
    const TOP: Self;
    /// How many of them make a vector, which is 64 bytes on every instruction set.
    const LANES: usize = 64 / size_of::<Self>();

    /// That vector.
    type Vector<S: Simd>: Vector<S, Self>;

    /// How many make a short vector, which serves a frame that has no more cells than that.
    const SHORT_LANES: usize = if Self::LANES > 8 { 8 } else { 4 };

    /// That vector.
    type ShortVector<S: Simd>: Vector<S, Self>;

    /// Half of a short vector. It is 16 bytes, so its lanes can be permuted in a single cycle.
    type HalfShortVector<S: Simd>: Vector<S, Self>;

    /// The sum. Integers wrap, as vectors do, so that a reward which is about to be refused cannot panic first.
    fn plus(self, other: Self) -> Self;

    /// The product, which wraps likewise.
    fn times(self, other: Self) -> Self;

    /// The negative.
    fn negated(self) -> Self;

    /// Whether a cell or a weight stands for a real total.
    fn is_reachable(self) -> bool;

    /// A small count, so that it can share a vector operation with totals.
    fn from_count(count: usize) -> Self;

    /// The inverse of [`from_count`](Self::from_count).
    fn to_count(self) -> usize;

    /// The value whose lowest bits are this byte, and whose other bits are zero. It is for blends, not for arithmetic.
    fn from_byte(byte: u8) -> Self;

    /// A vector with this value in every lane.
    #[inline(always)]
    fn splat<S: Simd>(self, simd: S) -> Self::Vector<S> {
        Vector::splat(simd, self)
    }

    /// The vector that begins at `values[at]`.
    #[inline(always)]
    fn read<S: Simd>(simd: S, values: &[Self], at: usize) -> Self::Vector<S> {
        Vector::read(simd, values, at)
    }
}

/// The greater of two values, or `first` if they are equal. Unlike [`f64::max`] it is one instruction, as it ignores NaN.
#[inline(always)]
pub fn max<T: Value>(first: T, second: T) -> T {
    if second > first { second } else { first }
}

/// The lesser of two values, or `first` if they are equal.
#[inline(always)]
pub fn min<T: Value>(first: T, second: T) -> T {
    if second < first { second } else { first }
}

macro_rules! integers {
    ($($integer:ty: $vector:ty, $short:ty, $half:ty);*) => {$(
        impl Value for $integer {
            const NONE: Self = Self::MIN / 4;
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const ROUNDS: bool = false;
            const BOUND: Self = Self::MAX / 32;
            const TOP: Self = Self::MAX;

            type Vector<S: Simd> = $vector;
            type ShortVector<S: Simd> = $short;
            type HalfShortVector<S: Simd> = $half;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn negated(self) -> Self {
                self.wrapping_neg()
            }

            #[inline(always)]
            fn is_reachable(self) -> bool {
                self > Self::NONE / 2
            }

            #[inline(always)]
            fn from_count(count: usize) -> Self {
                count as Self
            }

            #[inline(always)]
            fn to_count(self) -> usize {
                self as usize
            }

            #[inline(always)]
            fn from_byte(byte: u8) -> Self {
                byte.into()
            }
        }
    )*};
}
integers!(i32: i32x16<S>, i32x8<S>, i32x4<S>; i64: i64x8<S>, i64x4<S>, i64x2<S>; i128: ScalarLanes, ScalarLanes, ScalarLanes);

impl Value for f64 {
    const NONE: Self = Self::NEG_INFINITY;
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    const ROUNDS: bool = true;
    const BOUND: Self = Self::MAX / 16.0;
    const TOP: Self = Self::INFINITY;

    type Vector<S: Simd> = f64x8<S>;
    type ShortVector<S: Simd> = f64x4<S>;
    type HalfShortVector<S: Simd> = f64x2<S>;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self * other
    }

    #[inline(always)]
    fn negated(self) -> Self {
        -self
    }

    #[inline(always)]
    fn is_reachable(self) -> bool {
        self > Self::NONE
    }

    #[inline(always)]
    fn from_count(count: usize) -> Self {
        count as u32 as Self
    }

    #[inline(always)]
    fn to_count(self) -> usize {
        self as usize
    }

    #[inline(always)]
    fn from_byte(byte: u8) -> Self {
        Self::from_bits(byte.into())
    }
}
