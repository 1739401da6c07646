//! The few vector operations that the kernel needs, for each type of number.
//!
//! Everything that runs under `with_vectors!` must be `#[inline(always)]`, closures included. A function that is not
//! inlined is compiled without the instruction set. It is then several times slower, and nothing else shows it.

use std::ops::{Add, Mul};

use fearless_simd::{Bytes, Select, Simd, SimdBase, SimdMask};
use fearless_simd::{f64x2, f64x4, f64x8, i32x4, i32x8, i32x16, i64x2, i64x4, i64x8};

/// The most lanes that a vector has.
pub(crate) const MOST_LANES: usize = 16;

/// Some values that are worked on together, one in each lane. No value is ever NaN, and integers wrap.
pub trait Vector<S: Simd, T: Copy>: Copy + Add<Output = Self> + Mul<Output = Self> {
    const LANES: usize;

    fn splat(simd: S, value: T) -> Self;
    fn from_fn(simd: S, lane: impl FnMut(usize) -> T) -> Self;
    /// Reads the lanes that begin at `values[at]`.
    fn read(simd: S, values: &[T], at: usize) -> Self;
    fn lanes(&self) -> &[T];
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn greatest(self) -> T;
    fn least(self) -> T;
    /// A bit for each lane in which `self` is at least `other`.
    fn at_least(self, other: Self) -> u64;
    /// In each lane, `then` if `self` is above `other`, and `otherwise` if not.
    fn if_above(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// The lanes of the two, taken by turns.
    fn interleave(self, other: Self) -> (Self, Self);
    /// A byte shuffle: each byte of `picks` is the index of a byte of `self`, or 0x80 for zero.
    fn permuted(self, picks: Self) -> Self;
    /// Writes the lowest byte of each lane.
    fn write_bytes(self, bytes: &mut [u8]);

    /// Writes the lanes from `values[at]` on.
    #[inline(always)]
    fn write(self, values: &mut [T], at: usize) {
        values[at..][..Self::LANES].copy_from_slice(self.lanes());
    }
}

macro_rules! vectors {
    ($($vector:ident: $value:ty, $lanes:literal);*) => {$(
        impl<S: Simd> Vector<S, $value> for $vector<S> {
            const LANES: usize = $lanes;

            #[inline(always)]
            fn splat(simd: S, value: $value) -> Self {
                SimdBase::splat(simd, value)
            }
            #[inline(always)]
            fn from_fn(simd: S, lane: impl FnMut(usize) -> $value) -> Self {
                SimdBase::from_fn(simd, lane)
            }
            #[inline(always)]
            fn read(simd: S, values: &[$value], at: usize) -> Self {
                Self::from_slice(simd, &values[at..at + $lanes])
            }
            #[inline(always)]
            fn lanes(&self) -> &[$value] {
                self.as_slice()
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                SimdBase::max(self, other)
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                SimdBase::min(self, other)
            }
            #[inline(always)]
            fn greatest(self) -> $value {
                self.reduce_max()
            }
            #[inline(always)]
            fn least(self) -> $value {
                self.reduce_min()
            }
            #[inline(always)]
            fn at_least(self, other: Self) -> u64 {
                self.simd_ge(other).to_bitmask()
            }
            #[inline(always)]
            fn if_above(self, other: Self, then: Self, otherwise: Self) -> Self {
                self.simd_gt(other).select(then, otherwise)
            }
            #[inline(always)]
            fn interleave(self, other: Self) -> (Self, Self) {
                SimdBase::interleave(self, other)
            }
            #[inline(always)]
            fn permuted(self, picks: Self) -> Self {
                self.swizzle_dyn_precise(picks.to_bytes())
            }
            #[inline(always)]
            fn write_bytes(self, bytes: &mut [u8]) {
                for (byte, lane) in bytes[..$lanes].iter_mut().zip(self.as_slice()) {
                    *byte = lane.to_le_bytes()[0];
                }
            }
        }
    )*};
}
vectors!(i32x16: i32, 16; i32x8: i32, 8; i32x4: i32, 4);
vectors!(i64x8: i64, 8; i64x4: i64, 4; i64x2: i64, 2);
vectors!(f64x8: f64, 8; f64x4: f64, 4; f64x2: f64, 2);
