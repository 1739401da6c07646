//! One weight between every two places: each place takes the best of the others.

use fearless_simd::Simd;

use super::epilogue::Epilogue;
use super::shape::{Scratch, Shape};
use super::sweep::Sweep;
use crate::simd::{Value, Vector};
use crate::stop::Stop;

/// In each lane, the best two totals seen. The place that holds the best needs the second best, as a move must
/// go to another place.
pub(crate) struct TopTwo<S: Simd, T: Value> {
    first: T::Vector<S>,
    second: T::Vector<S>,
}

impl<S: Simd, T: Value> TopTwo<S, T> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        Self { first: T::NONE.splat(simd), second: T::NONE.splat(simd) }
    }

    #[inline(always)]
    pub(crate) fn see(&mut self, totals: T::Vector<S>) {
        self.second = self.second.max(self.first.min(totals));
        self.first = self.first.max(totals);
    }

    /// The best of all but `own`, which is one of the totals seen.
    #[inline(always)]
    pub(crate) fn best_besides(&self, own: T::Vector<S>) -> T::Vector<S> {
        self.first.if_above(own, self.first, self.second)
    }

    /// The best two of all lanes, in every lane.
    #[inline(always)]
    fn across_lanes(&self, simd: S) -> Self {
        let first = self.first.greatest().splat(simd);
        if self.first.at_least(first).count_ones() > 1 {
            return Self { first, second: first };
        }
        let others = first.if_above(self.first, self.first, self.second);
        Self { first, second: others.greatest().splat(simd) }
    }
}

pub(super) struct Complete<T> {
    pub(super) weight: T,
}

// SAFETY: it writes no frame itself, and leaves `carried` and `out` to the epilogue.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Complete<T> {
    const IS_LOCAL: bool = false;

    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Result<T, Stop> {
        let from = sweep.shifted(0);
        let weight = self.weight.splat(simd);
        let mut top = TopTwo::<S, T>::new(simd);
        for vector in 0..sweep.row_vectors() {
            top.see(from.get(simd, vector));
        }
        let top = top.across_lanes(simd);
        Epilogue::run(
            simd,
            sweep,
            #[inline(always)]
            |vector| top.best_besides(from.get(simd, vector)) + weight,
        )
    }
}
