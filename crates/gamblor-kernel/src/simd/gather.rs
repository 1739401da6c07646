//! Vectors whose lanes come from anywhere in a row.
//!
//! The lanes are loaded one by one, as gather instructions are no faster. That makes loads the limit, so the indices
//! are stored two to a word, and are checked once and not on every use.

use fearless_simd::Simd;

use super::prefetch::prefetch;
use super::value::Value;
use super::vector::Vector;

/// For some vectors, the index in a row of each lane.
pub(crate) struct Gathers {
    /// Two indices to a word. Each is below `row_len`.
    pairs: Vec<u64>,
    row_len: usize,
}

impl Gathers {
    /// From the index of each lane of each vector.
    pub(crate) fn new(indices: &[u32], row_len: usize) -> Self {
        assert!(indices.iter().all(|&index| (index as usize) < row_len));
        let pairs = indices.as_chunks().0.iter().map(|&[low, high]| u64::from(low) | u64::from(high) << 32).collect();
        Self { pairs, row_len }
    }

    /// Prefetches the indices of a vector, which need not exist.
    #[inline(always)]
    pub(crate) fn prefetch<T: Value>(&self, vector: usize) {
        prefetch(self.pairs.as_ptr().wrapping_add(vector * T::LANES / 2));
    }

    /// One vector from `row`, whose cells give their values to `read`.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn get<S: Simd, T: Value, C>(
        &self,
        simd: S,
        vector: usize,
        row: &[C],
        read: impl Fn(&C) -> T,
    ) -> T::Vector<S> {
        let pairs = &self.pairs[vector * T::LANES / 2..][..T::LANES / 2];
        let row = &row[..self.row_len];
        Vector::from_fn(
            simd,
            #[inline(always)]
            |lane| {
                let index = (pairs[lane / 2] >> (lane % 2 * 32)) as u32;
                // SAFETY: `new` checked that every index is below `row_len`, which is the length of `row`.
                read(unsafe { row.get_unchecked(index as usize) })
            },
        )
    }
}
