//! The recurrence for a large frame. Each layout and shape works out only what its moves bring, and hands that to it.

use fearless_simd::Simd;

use crate::simd::{Output, SharedCells, Strip, Value, Vector, prefetch};

/// One pass over a row: `out = max(max(moves, stay + its weight) + offset, also, floor) + rewards`.
#[derive(Clone, Copy)]
pub(crate) struct Sweep<'a, T> {
    /// Which vectors of the row to compute.
    pub(crate) vectors: &'a [u32],
    pub(crate) places: usize,
    pub(crate) step: usize,
    /// The row that moves leave, with `margin` unreachable cells on each side.
    pub(crate) from: &'a SharedCells<T>,
    pub(crate) margin: usize,
    pub(crate) offset: Option<T>,
    pub(crate) stay: Option<&'a SharedCells<T>>,
    /// In whole vectors.
    pub(crate) stay_weights: Option<&'a [T]>,
    /// Totals that have already arrived. It may be `out` itself.
    pub(crate) also: Option<&'a SharedCells<T>>,
    /// A total that has already arrived at every place, or [`Value::NONE`].
    pub(crate) floor: T,
    /// One for each place; and then a whole vector that begins with those which fill none, if there are any.
    pub(crate) rewards: Option<(&'a [T], &'a [T])>,
    /// Where rewards begin that will be wanted soon. It is only prefetched from, a vector for each one swept.
    pub(crate) upcoming: *const T,
    pub(crate) out: &'a SharedCells<T>,
    /// Which of the [`Extremes`] are wanted.
    pub(crate) wants_best: bool,
    pub(crate) wants_range: bool,
}

impl<'a, T: Value> Sweep<'a, T> {
    /// One to which nothing arrives but its moves, and which earns nothing.
    #[inline(always)]
    pub(crate) fn bare(vectors: &'a [u32], places: usize, out: &'a SharedCells<T>) -> Self {
        Self {
            vectors,
            places,
            step: 0,
            from: &[],
            margin: 0,
            offset: None,
            stay: None,
            stay_weights: None,
            also: None,
            floor: T::NONE,
            rewards: None,
            upcoming: out.as_ptr().cast(),
            out,
            wants_best: false,
            wants_range: false,
        }
    }

    /// How many vectors a row has.
    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.places.div_ceil(T::LANES)
    }

    /// The same sweep, if it only moves, stays for free and adds rewards. Inlined, it tells the compiler so, and the loop
    /// that follows has no branches and keeps all it needs in registers.
    #[inline(always)]
    pub(super) fn if_plain(&self) -> Option<Self> {
        let is_plain = self.offset.is_none() && self.stay_weights.is_none() && self.also.is_none();
        is_plain.then_some(Self {
            offset: None,
            stay_weights: None,
            also: None,
            stay: Some(self.stay?),
            rewards: Some(self.rewards?),
            ..*self
        })
    }

    /// The totals that moves leave, from `shift` places further on.
    #[inline(always)]
    pub(super) fn shifted(&self, shift: isize) -> Strip<'a, T> {
        Strip::new(self.from, self.margin.wrapping_add_signed(shift), self.count())
    }
}

/// What a sweep saw on its way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extremes<T> {
    pub(crate) best_total: T,
    pub(crate) least_reward: T,
    pub(crate) greatest_reward: T,
}

impl<T: Value> Extremes<T> {
    const EMPTY: Self = Self { best_total: T::NONE, least_reward: T::ZERO, greatest_reward: T::ZERO };
}

/// Takes what the moves bring to each vector, and completes and stores it.
pub(crate) struct Sink<'a, S: Simd, T: Value> {
    simd: S,
    offset: Option<T>,
    stay: Option<Strip<'a, T>>,
    stay_weights: Option<Strip<'a, T>>,
    also: Option<Strip<'a, T>>,
    floor: Option<T::Vector<S>>,
    rewards: Option<Strip<'a, T>>,
    out: Output<'a, T>,
    best_total: T::Vector<S>,
    wants_range: bool,
    least_reward: T::Vector<S>,
    greatest_reward: T::Vector<S>,
}

impl<'a, S: Simd, T: Value> Sink<'a, S, T> {
    #[inline(always)]
    pub(super) fn new(simd: S, sweep: &Sweep<'a, T>) -> Self {
        let (count, zero) = (sweep.count(), Vector::splat(simd, T::ZERO));
        Self {
            simd,
            offset: sweep.offset,
            stay: sweep.stay.map(|row| Strip::new(row, 0, count)),
            stay_weights: sweep.stay_weights.map(|row| Strip::of_values(row, count)),
            also: sweep.also.map(|row| Strip::new(row, 0, count)),
            floor: (!T::ROUNDS || sweep.floor > T::NONE).then_some(Vector::splat(simd, sweep.floor)),
            rewards: sweep.rewards.map(|(row, _)| Strip::of_values(row, sweep.places / T::LANES)),
            out: Output::new(sweep.out, 0, count),
            best_total: Vector::splat(simd, T::NONE),
            wants_range: sweep.wants_range,
            least_reward: zero,
            greatest_reward: zero,
        }
    }

    /// Sweeps with a function that gives what the moves bring to a vector.
    #[inline(always)]
    pub(super) fn drain(simd: S, sweep: &Sweep<'a, T>, moves: impl FnMut(usize) -> T::Vector<S>) -> Extremes<T> {
        let (sink, mut seen) = (Self::drained(simd, sweep, moves), Extremes::EMPTY);
        // On a short row, these would be a good part of the work.
        if sweep.wants_best {
            seen.best_total = sink.best_total.greatest();
        }
        if sweep.wants_range {
            (seen.least_reward, seen.greatest_reward) = (sink.least_reward.least(), sink.greatest_reward.greatest());
        }
        seen
    }

    /// The same, but it returns the best total in each lane.
    #[inline(always)]
    pub(crate) fn drain_lanes(simd: S, sweep: &Sweep<'a, T>, moves: impl FnMut(usize) -> T::Vector<S>) -> T::Vector<S> {
        Self::drained(simd, sweep, moves).best_total
    }

    #[inline(always)]
    fn drained(simd: S, sweep: &Sweep<'a, T>, mut moves: impl FnMut(usize) -> T::Vector<S>) -> Self {
        let (mut sink, whole, mut last) = (Self::new(simd, sweep), sweep.places / T::LANES, None);
        let upcoming = sweep.upcoming;
        for vector in sweep.vectors.iter().map(|&vector| vector as usize) {
            let best = sink.arrived(vector, moves(vector));
            if vector >= whole {
                last = Some(best);
            } else if let Some(rewards) = sink.rewards {
                prefetch(upcoming.wrapping_add(vector * T::LANES));
                let best = sink.rewarded(best, rewards.get(simd, vector));
                sink.store(vector, best);
            } else {
                sink.store(vector, best);
            }
        }
        if let Some(best) = last {
            sink.store_last(sweep, best);
        }
        sink
    }

    /// What staying brings to a vector.
    #[inline(always)]
    pub(super) fn stayed(&self, vector: usize) -> T::Vector<S> {
        let Some(stay) = self.stay else { return Vector::splat(self.simd, T::NONE) };
        match self.stay_weights {
            Some(weights) => stay.get(self.simd, vector).plus(weights.get(self.simd, vector)),
            None => stay.get(self.simd, vector),
        }
    }

    /// The best of all the ways into a vector.
    #[inline(always)]
    fn arrived(&self, vector: usize, mut best: T::Vector<S>) -> T::Vector<S> {
        if self.stay.is_some() {
            best = best.max(self.stayed(vector));
        }
        if let Some(offset) = self.offset {
            best = best.plus(Vector::splat(self.simd, offset));
        }
        if let Some(floor) = self.floor {
            best = best.max(floor);
        }
        match self.also {
            Some(also) => best.max(also.get(self.simd, vector)),
            None => best,
        }
    }

    #[inline(always)]
    fn rewarded(&mut self, best: T::Vector<S>, rewards: T::Vector<S>) -> T::Vector<S> {
        if self.wants_range {
            self.least_reward = self.least_reward.min(rewards);
            self.greatest_reward = self.greatest_reward.max(rewards);
        }
        best.plus(rewards)
    }

    #[inline(always)]
    fn store(&mut self, vector: usize, totals: T::Vector<S>) {
        let totals = if T::ROUNDS { totals } else { totals.max(Vector::splat(self.simd, T::NONE)) };
        self.best_total = self.best_total.max(totals);
        self.out.set(vector, totals);
    }

    /// Completes the vector that the places do not fill. Its spare lanes stay unreachable.
    #[inline(always)]
    fn store_last(&mut self, sweep: &Sweep<T>, mut best: T::Vector<S>) {
        let (simd, lanes) = (self.simd, T::Vector::<S>::from_fn(self.simd, T::from_count));
        let used = T::Vector::<S>::splat(simd, T::from_count(sweep.places % T::LANES));
        if let Some((_, last)) = sweep.rewards {
            best = self.rewarded(best, used.if_above(lanes, Vector::read(simd, last, 0), Vector::splat(simd, T::ZERO)));
        }
        self.store(sweep.places / T::LANES, used.if_above(lanes, best, Vector::splat(simd, T::NONE)));
    }
}
