//! The part of the recurrence that is the same for every shape.

use fearless_simd::Simd;

use crate::Value;
use crate::vector::{Cells, Vector, prefetch};

/// How far ahead rewards are asked for, in bytes.
const LOOK_AHEAD: usize = 4096;

/// One pass over a row: `out = max(moves + transit, stay + its weight, also) + rewards`.
#[derive(Clone, Copy)]
pub(crate) struct Sweep<'a, T> {
    /// Which vectors of the row to compute.
    pub(crate) vectors: &'a [u32],
    pub(crate) places: usize,
    pub(crate) step: usize,
    /// The row that moves leave, with `margin` unreachable cells on each side.
    pub(crate) from: &'a Cells<T>,
    pub(crate) margin: usize,
    pub(crate) transit: Option<T>,
    pub(crate) stay: Option<&'a Cells<T>>,
    /// In whole vectors.
    pub(crate) stay_weights: Option<&'a [T]>,
    /// Totals that have already arrived. It may be `out` itself.
    pub(crate) also: Option<&'a Cells<T>>,
    /// One for each place, so the last vector may be cut short.
    pub(crate) rewards: Option<&'a [T]>,
    pub(crate) out: &'a Cells<T>,
}

/// What a sweep saw on its way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extremes<T> {
    pub(crate) best_total: T,
    pub(crate) least_reward: T,
    pub(crate) greatest_reward: T,
}

/// Takes what the moves bring to each vector, and completes and stores it.
pub(super) struct Sink<'a, S: Simd, T: Value> {
    simd: S,
    sweep: Sweep<'a, T>,
    best_total: T::Vector<S>,
    least_reward: T::Vector<S>,
    greatest_reward: T::Vector<S>,
}

impl<'a, S: Simd, T: Value> Sink<'a, S, T> {
    #[inline(always)]
    pub(super) fn new(simd: S, sweep: &Sweep<'a, T>) -> Self {
        let (none, zero) = (Vector::splat(simd, T::NONE), Vector::splat(simd, T::ZERO));
        // A copy, since the compiler must assume that a store to a cell may change whatever lies behind a reference.
        Self { simd, sweep: *sweep, best_total: none, least_reward: zero, greatest_reward: zero }
    }

    /// Sweeps with a function that gives what the moves bring to a vector.
    #[inline(always)]
    pub(super) fn drain(simd: S, sweep: &Sweep<'a, T>, moves: impl Fn(usize) -> T::Vector<S>) -> Extremes<T> {
        let mut sink = Self::new(simd, sweep);
        for &vector in sweep.vectors {
            sink.put(vector as usize, moves(vector as usize));
        }
        sink.extremes()
    }

    /// What staying brings to the vector that begins at `at`.
    #[inline(always)]
    pub(super) fn stayed(&self, at: usize) -> T::Vector<S> {
        let Some(stay) = self.sweep.stay else { return Vector::splat(self.simd, T::NONE) };
        let stayed = T::Vector::<S>::load(self.simd, stay, at);
        match self.sweep.stay_weights {
            Some(weights) => stayed.plus(Vector::read(self.simd, weights, at)),
            None => stayed,
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, vector: usize, mut best: T::Vector<S>) {
        let (simd, sweep, at) = (self.simd, &self.sweep, vector * T::LANES);
        let is_whole = at + T::LANES <= sweep.places;
        if let Some(transit) = sweep.transit {
            best = best.plus(Vector::splat(simd, transit));
        }
        best = best.max(self.stayed(at));
        if let Some(also) = sweep.also {
            best = best.max(Vector::load(simd, also, at));
        }
        if let Some(rewards) = sweep.rewards {
            prefetch(rewards, at + LOOK_AHEAD / size_of::<T>());
            let reward = if is_whole { Vector::read(simd, rewards, at) } else { last_rewards(simd, &rewards[at..]) };
            self.least_reward = self.least_reward.min(reward);
            self.greatest_reward = self.greatest_reward.max(reward);
            best = best.plus(reward);
        }
        let none = T::Vector::<S>::splat(simd, T::NONE);
        best = best.max(none);
        if !is_whole {
            let (lanes, used) = (T::Vector::<S>::from_fn(simd, T::from_count), T::from_count(sweep.places - at));
            best = T::Vector::<S>::splat(simd, used).if_above(lanes, best, none);
        }
        self.best_total = self.best_total.max(best);
        best.store(sweep.out, at);
    }

    #[inline(always)]
    pub(super) fn extremes(self) -> Extremes<T> {
        Extremes {
            best_total: self.best_total.greatest(),
            least_reward: self.least_reward.least(),
            greatest_reward: self.greatest_reward.greatest(),
        }
    }
}

/// Fewer rewards than a vector holds, and then zeros.
#[inline(always)]
fn last_rewards<S: Simd, T: Value>(simd: S, rewards: &[T]) -> T::Vector<S> {
    Vector::from_fn(
        simd,
        #[inline(always)]
        |lane| rewards.get(lane).copied().unwrap_or(T::ZERO),
    )
}
