//! The few vector operations that the kernel needs, over 64 bytes of any [`Value`].
//!
//! Everything that runs under `with_vectors!` is `#[inline(always)]`, closures included: a function that is left out of
//! line is compiled without the instruction set, and is several times slower without any other sign.

use std::array;
use std::cell::Cell;

use fearless_simd::{Bytes, Select, Simd, SimdBase, SimdMask};
use fearless_simd::{f64x2, f64x4, f64x8, i32x4, i32x8, i32x16, i64x2, i64x4, i64x8};

use crate::simd::{Output, Strip, Value};

/// A run of cells that one step may both read and write.
pub(crate) type SharedCells<T> = [Cell<T>];

/// Some values, worked on together. No total is ever NaN.
pub trait Vector<S: Simd, T: Value>: Copy {
    const LANES: usize;

    fn splat(simd: S, value: T) -> Self;
    fn from_fn(simd: S, lane: impl FnMut(usize) -> T) -> Self;
    /// Reads the lanes that begin at `values[at]`.
    fn read(simd: S, values: &[T], at: usize) -> Self;
    fn lanes(&self) -> &[T];
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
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
    /// In each lane, the one that is named by that lane of `picks`: see [`pick`].
    fn permuted(self, picks: Self) -> Self;

    /// Writes each lane's [byte](Value::to_byte).
    #[inline(always)]
    fn write_bytes(self, bytes: &mut [u8]) {
        for (byte, lane) in bytes[..Self::LANES].iter_mut().zip(self.lanes()) {
            *byte = lane.to_byte();
        }
    }

    /// Loads the lanes that begin at `cells[at]`.
    #[inline(always)]
    fn load(simd: S, cells: &SharedCells<T>, at: usize) -> Self {
        Self::read(simd, Strip::new(cells, at, 1).get(simd, 0).lanes(), 0)
    }

    /// Stores the lanes from `cells[at]` on.
    #[inline(always)]
    fn store(self, cells: &SharedCells<T>, at: usize) {
        Output::new(cells, at, 1).set(0, self);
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
            fn plus(self, other: Self) -> Self {
                self + other
            }
            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self * other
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
        }
    )*};
}
vectors!(i32x16: i32, 16; i32x8: i32, 8; i32x4: i32, 4);
vectors!(i64x8: i64, 8; i64x4: i64, 4; i64x2: i64, 2);
vectors!(f64x8: f64, 8; f64x4: f64, 4; f64x2: f64, 2);

/// What makes [`Vector::permuted`] bring this lane, or else zero: the position of each of its bytes.
pub(crate) fn pick<T: Value>(lane: Option<usize>) -> T {
    let mut pick = T::ZERO;
    for (index, byte) in bytemuck::bytes_of_mut(&mut pick).iter_mut().enumerate() {
        *byte = lane.map_or(0x80, |lane| (lane * size_of::<T>() + index) as u8);
    }
    pick
}

/// 128-bit integers have no vector instructions, so their lanes are worked one by one.
#[derive(Clone, Copy)]
pub struct Scalars([i128; 4]);

impl Scalars {
    fn zip(self, other: Self, lane: fn(i128, i128) -> i128) -> Self {
        Self(array::from_fn(|index| lane(self.0[index], other.0[index])))
    }
}

impl<S: Simd> Vector<S, i128> for Scalars {
    const LANES: usize = 4;

    fn splat(_: S, value: i128) -> Self {
        Self([value; 4])
    }
    fn from_fn(_: S, lane: impl FnMut(usize) -> i128) -> Self {
        Self(array::from_fn(lane))
    }
    fn read(_: S, values: &[i128], at: usize) -> Self {
        Self(array::from_fn(|index| values[at + index]))
    }
    fn lanes(&self) -> &[i128] {
        &self.0
    }
    fn plus(self, other: Self) -> Self {
        self.zip(other, i128::wrapping_add)
    }
    fn times(self, other: Self) -> Self {
        self.zip(other, i128::wrapping_mul)
    }
    fn max(self, other: Self) -> Self {
        self.zip(other, Ord::max)
    }
    fn min(self, other: Self) -> Self {
        self.zip(other, Ord::min)
    }
    fn greatest(self) -> i128 {
        self.0.into_iter().fold(i128::MIN, Ord::max)
    }
    fn least(self) -> i128 {
        self.0.into_iter().fold(i128::MAX, Ord::min)
    }
    fn at_least(self, other: Self) -> u64 {
        (0..4).map(|index| u64::from(self.0[index] >= other.0[index]) << index).sum()
    }
    fn if_above(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(array::from_fn(|index| if self.0[index] > other.0[index] { then.0[index] } else { otherwise.0[index] }))
    }
    fn interleave(self, other: Self) -> (Self, Self) {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        (Self([a, e, b, f]), Self([c, g, d, h]))
    }
    fn permuted(self, picks: Self) -> Self {
        Self(picks.0.map(|pick| self.0.get(usize::from(pick as u8) / size_of::<i128>()).copied().unwrap_or(0)))
    }
}

/// Asks for the memory at an address, which need not be valid. Hardware prefetchers stop at each page's edge.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has the instruction.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}
