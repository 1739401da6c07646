//! The recurrence for a large frame. Each layout and shape computes what its moves bring, and hands that to the epilogue.

use fearless_simd::Simd;

use super::sweep::Sweep;
use crate::simd::{MOST_LANES, RowView, RowViewMut, Value, Vector, prefetch};
use crate::stop::Stop;

/// Takes what the moves bring to each vector of a [`Sweep`], adds the other terms, and stores the result.
pub(crate) struct Epilogue<'a, S: Simd, T: Value> {
    simd: S,
    offset: Option<T>,
    stay: Option<RowView<'a, T>>,
    stay_weights: Option<RowView<'a, T>>,
    carried: Option<RowView<'a, T>>,
    constant: Option<T::Vector<S>>,
    rewards: Option<RowView<'a, T>>,
    out: RowViewMut<'a, T>,
    best_total: T::Vector<S>,
    has_limit: bool,
    least_reward: T::Vector<S>,
    greatest_reward: T::Vector<S>,
}

impl<'a, S: Simd, T: Value> Epilogue<'a, S, T> {
    #[inline(always)]
    pub(super) fn new(simd: S, sweep: &Sweep<'a, T>) -> Self {
        let count = sweep.row_vectors();
        let zero = T::ZERO.splat(simd);
        Self {
            simd,
            offset: sweep.offset,
            stay: sweep.stay.map(|row| RowView::new(row, 0, count)),
            stay_weights: sweep.stay_weights.map(|row| RowView::of_values(row, count)),
            carried: sweep.carried.map(|row| RowView::new(row, 0, count)),
            // An integer total is always raised to the constant, so that its sum with a closed reward cannot wrap.
            constant: (!T::ROUNDS || sweep.constant > T::NONE).then_some(sweep.constant.splat(simd)),
            rewards: sweep.rewards.map(|rewards| RowView::of_values(rewards, sweep.places / T::LANES)),
            out: RowViewMut::new(sweep.out, 0, count),
            best_total: T::NONE.splat(simd),
            has_limit: sweep.limit.is_some(),
            least_reward: zero,
            greatest_reward: zero,
        }
    }

    /// Makes the sweep, and returns its best total if that is wanted. `moves` gives what the moves bring to a vector.
    #[inline(always)]
    pub(super) fn run(simd: S, sweep: &Sweep<'a, T>, moves: impl FnMut(usize) -> T::Vector<S>) -> Result<T, Stop> {
        let epilogue = Self::complete_all(simd, sweep, moves);
        if let Some(limit) = sweep.limit
            && (epilogue.greatest_reward.greatest() > limit || epilogue.least_reward.least() < limit.negated())
        {
            return Err(Stop::TooNarrow);
        }
        // On a short row, this reduction would be a large part of the work.
        Ok(if sweep.wants_best { epilogue.best_total.greatest() } else { T::NONE })
    }

    /// Makes the sweep, and returns the best total in each lane.
    #[inline(always)]
    pub(crate) fn run_by_lane(simd: S, sweep: &Sweep<'a, T>, moves: impl FnMut(usize) -> T::Vector<S>) -> T::Vector<S> {
        Self::complete_all(simd, sweep, moves).best_total
    }

    #[inline(always)]
    fn complete_all(simd: S, sweep: &Sweep<'a, T>, mut moves: impl FnMut(usize) -> T::Vector<S>) -> Self {
        let mut epilogue = Self::new(simd, sweep);
        let full_vectors = sweep.places / T::LANES;
        let upcoming = sweep.upcoming;
        let mut partial = None;
        for &vector in sweep.vectors {
            let vector = vector as usize;
            let best = epilogue.best_arrival(vector, moves(vector));
            if vector >= full_vectors {
                partial = Some(best);
            } else if let Some(rewards) = epilogue.rewards {
                prefetch(upcoming.wrapping_add(vector * T::LANES));
                let totals = epilogue.add_rewards(best, rewards.get(simd, vector));
                epilogue.store(vector, totals);
            } else {
                epilogue.store(vector, best);
            }
        }
        if let Some(best) = partial {
            epilogue.complete_partial(sweep, best);
        }
        epilogue
    }

    /// What staying brings to a vector.
    #[inline(always)]
    pub(super) fn stayed(&self, vector: usize) -> T::Vector<S> {
        let Some(stay) = self.stay else { return T::NONE.splat(self.simd) };
        match self.stay_weights {
            Some(weights) => stay.get(self.simd, vector) + weights.get(self.simd, vector),
            None => stay.get(self.simd, vector),
        }
    }

    /// The best that any arc brings to a vector, given the best that its moves bring.
    #[inline(always)]
    fn best_arrival(&self, vector: usize, mut best: T::Vector<S>) -> T::Vector<S> {
        if self.stay.is_some() {
            best = best.max(self.stayed(vector));
        }
        if let Some(offset) = self.offset {
            best = best + offset.splat(self.simd);
        }
        if let Some(constant) = self.constant {
            best = best.max(constant);
        }
        match self.carried {
            Some(carried) => best.max(carried.get(self.simd, vector)),
            None => best,
        }
    }

    #[inline(always)]
    fn add_rewards(&mut self, best: T::Vector<S>, rewards: T::Vector<S>) -> T::Vector<S> {
        if self.has_limit {
            self.least_reward = self.least_reward.min(rewards);
            self.greatest_reward = self.greatest_reward.max(rewards);
        }
        best + rewards
    }

    #[inline(always)]
    fn store(&mut self, vector: usize, totals: T::Vector<S>) {
        let totals = if T::ROUNDS { totals } else { totals.max(T::NONE.splat(self.simd)) };
        self.best_total = self.best_total.max(totals);
        self.out.set(vector, totals);
    }

    /// Completes the last vector, which the places do not fill. Its spare lanes stay unreachable.
    #[inline(always)]
    fn complete_partial(&mut self, sweep: &Sweep<T>, mut best: T::Vector<S>) {
        let simd = self.simd;
        let lane_numbers = T::Vector::<S>::from_fn(simd, T::from_count);
        let used_lanes = T::from_count(sweep.places % T::LANES).splat(simd);
        if let Some(rewards) = sweep.rewards {
            let rest = &rewards[sweep.places / T::LANES * T::LANES..];
            let padded = if rest.len() >= T::LANES {
                T::read(simd, rest, 0)
            } else {
                T::read(simd, &padded_with_zeros(rest), 0)
            };
            best = self.add_rewards(best, used_lanes.if_above(lane_numbers, padded, T::ZERO.splat(simd)));
        }
        self.store(sweep.places / T::LANES, used_lanes.if_above(lane_numbers, best, T::NONE.splat(simd)));
    }
}

/// The end of a row that has nothing after it, as a whole vector.
#[cold]
fn padded_with_zeros<T: Value>(rest: &[T]) -> [T; MOST_LANES] {
    std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(T::ZERO))
}
