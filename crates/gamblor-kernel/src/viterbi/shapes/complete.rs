//! One weight between every two places: each place takes the best of the others.

use fearless_simd::{Level, Simd};

use super::epilogue::Epilogue;
use super::shape::{Scratch, Shape};
use super::sweep::{Extremes, Sweep};
use crate::simd::{Value, Vector, with_vectors};

/// In each lane, the best two totals seen. The place that holds the best needs the second best, as a move must
/// go to another place.
pub(crate) struct TopTwo<S: Simd, T: Value> {
    first: T::Vector<S>,
    second: T::Vector<S>,
}

impl<S: Simd, T: Value> TopTwo<S, T> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        Self { first: Vector::splat(simd, T::NONE), second: Vector::splat(simd, T::NONE) }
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
        let first = T::Vector::<S>::splat(simd, self.first.greatest());
        if self.first.at_least(first).count_ones() > 1 {
            return Self { first, second: first };
        }
        let others = first.if_above(self.first, self.first, self.second);
        Self { first, second: Vector::splat(simd, others.greatest()) }
    }
}

struct Complete<T> {
    weight: T,
}

pub(super) fn build<T: Value>(weight: T) -> Box<dyn Shape<T>> {
    Box::new(Complete { weight })
}

impl<T: Value> Complete<T> {
    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, sweep: &Sweep<T>) -> Extremes<T> {
        let from = sweep.shifted(0);
        let weight = T::Vector::<S>::splat(simd, self.weight);
        let mut top = TopTwo::<S, T>::new(simd);
        for vector in 0..sweep.row_vectors() {
            top.see(from.get(simd, vector));
        }
        let top = top.across_lanes(simd);
        Epilogue::run(
            simd,
            sweep,
            #[inline(always)]
            |vector| top.best_besides(from.get(simd, vector)).plus(weight),
        )
    }
}

// SAFETY: it writes no frame itself, and leaves `carried` and `out` to the epilogue.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Complete<T> {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        with_vectors!(T, level, simd => self.sweep_with(simd, sweep))
    }

    fn is_local(&self) -> bool {
        false
    }
}
