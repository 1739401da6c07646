//! The shape of a sweep that only stays.

use fearless_simd::Level;

use super::epilogue::Epilogue;
use super::shape::{Scratch, Shape};
use super::sweep::{Extremes, Sweep};
use crate::simd::{Value, Vector, with_vectors};

pub(crate) struct NoMoves;

// SAFETY: it writes no frame itself, and leaves `carried` and `out` to the epilogue.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for NoMoves {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        with_vectors!(T, level, simd => Epilogue::run(simd, sweep, #[inline(always)] |_| Vector::splat(simd, T::NONE)))
    }
}
