//! A vector of 128-bit integers, for which there are no vector instructions.

use std::array;
use std::ops::{Add, Mul};

use fearless_simd::Simd;

use super::vector::Vector;

/// Four 128-bit integers, which are worked on one by one.
#[derive(Clone, Copy)]
pub struct ScalarLanes([i128; 4]);

impl ScalarLanes {
    fn zip(self, other: Self, lane: fn(i128, i128) -> i128) -> Self {
        Self(array::from_fn(|index| lane(self.0[index], other.0[index])))
    }
}

impl Add for ScalarLanes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, i128::wrapping_add)
    }
}

impl Mul for ScalarLanes {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.zip(other, i128::wrapping_mul)
    }
}

impl<S: Simd> Vector<S, i128> for ScalarLanes {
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
        let [a, b, c, d] = self.0;
        let [e, f, g, h] = other.0;
        (Self([a, e, b, f]), Self([c, g, d, h]))
    }
    fn permuted(self, picks: Self) -> Self {
        Self(picks.0.map(|pick| self.0.get(usize::from(pick as u8) / size_of::<i128>()).copied().unwrap_or(0)))
    }
    fn write_bytes(self, bytes: &mut [u8]) {
        bytes[..4].copy_from_slice(&self.0.map(|lane| lane as u8));
    }
}
