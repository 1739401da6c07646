//! The shape of a sweep that only stays.

use fearless_simd::Simd;

use super::epilogue::Epilogue;
use super::shape::{Scratch, Shape};
use super::sweep::Sweep;
use crate::simd::Value;
use crate::stop::Stop;

pub(crate) struct NoMoves;

// SAFETY: it writes no frame itself, and leaves `carried` and `out` to the epilogue.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for NoMoves {
    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Result<T, Stop> {
        let none = T::NONE.splat(simd);
        Epilogue::run(simd, sweep, |_| none)
    }
}
