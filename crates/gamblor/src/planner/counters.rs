//! What the rules need counted, and how far. A limit that could never bind needs no counting.

use crate::problem::{Bounds, Terms};

/// A count that a state of the automaton keeps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counter {
    /// What it must reach.
    pub(super) least: usize,
    /// The highest value that it takes.
    pub(super) cap: usize,
    /// Whether counting past `cap` breaks a rule. Otherwise `cap` stands for every higher count too.
    is_limit: bool,
}

impl Counter {
    /// For a count that could never pass `ceiling` anyway.
    fn new(bounds: Bounds, ceiling: usize) -> Self {
        let is_limit = bounds.most < ceiling;
        Self { least: bounds.least, cap: if is_limit { bounds.most } else { bounds.least }, is_limit }
    }

    fn up_to(cap: usize) -> Self {
        Self { least: 0, cap, is_limit: false }
    }

    /// Tells "none" from "some", even where no rule asks.
    fn at_least_to_one(self) -> Self {
        Self { cap: if self.is_limit { self.cap } else { self.cap.max(1) }, ..self }
    }

    fn limit(self) -> usize {
        if self.is_limit { self.cap } else { usize::MAX }
    }

    /// The count after `more`, or `None` if that breaks the rule.
    pub(super) fn add(self, count: usize, more: usize) -> Option<usize> {
        (count + more <= self.limit()).then(|| self.cap.min(count + more))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Counters {
    /// Whether the one window covers every step, so that it neither opens nor closes.
    pub(super) is_whole: bool,
    pub(super) windows: Counter,
    /// The steps so far of the present window.
    pub(super) length: Counter,
    /// The steps since the last window.
    pub(super) rest: Counter,
    pub(super) played: Counter,
    pub(super) moves: Counter,
    /// The steps so far at the present place.
    pub(super) stayed: Counter,
    /// The most steps that the windows can cover, and the most moves.
    pub(super) most_covered: usize,
    pub(super) most_moves: usize,
}

impl Counters {
    /// `None` if the minimums cannot be met in so few steps.
    pub(super) fn new(terms: &Terms, steps: usize, has_transit: bool) -> Option<Self> {
        let Terms { mut length, mut quota, mut windows, .. } = *terms;
        let (rest, min_stay) = (terms.rest.unwrap_or(1).min(steps), terms.min_stay.min(steps));
        windows.least = windows.least.max(usize::from(terms.must_play()));
        let room = (steps + rest) / length.least.max(1).saturating_add(rest);
        if windows.most.min(room) <= 1 && !has_transit {
            // The steps played are then the length of the one window.
            length = Bounds { least: length.least.max(quota.least), most: length.most.min(quota.most) };
            quota = Bounds::ANY;
        }
        let most_covered = steps.min(windows.most.min(room).saturating_mul(length.most));
        let is_whole = length.least == steps;
        if windows.least > windows.most.min(room) || length.least > length.most.min(steps) || quota.least > most_covered
        {
            return None;
        }

        // A limit of one window is kept even if it cannot bind, as it spares counting the rest after that window.
        windows.most = if room <= 1 { windows.most.min(1) } else { windows.most };
        let windows = Counter::new(windows, room.min(quota.most).max(2)).at_least_to_one();
        let longest = if has_transit { steps } else { steps.min(quota.most) };
        let length = if is_whole { Counter::up_to(1) } else { Counter::new(length, longest).at_least_to_one() };
        // The quota may have stood in for those two limits, so only what is kept of them can stand in for it.
        let played = Counter::new(quota, steps.min(windows.limit().min(room).saturating_mul(length.limit())));
        let most_moves = (steps - 1).div_ceil(min_stay);
        Some(Self {
            is_whole,
            windows,
            length,
            rest: Counter { least: rest, ..Counter::up_to(if windows.limit() <= 1 { 1 } else { rest.max(1) }) },
            played,
            moves: Counter::new(Bounds { least: 0, most: terms.max_moves }, most_moves),
            stayed: Counter::up_to(if terms.max_moves == 0 { 1 } else { min_stay }),
            most_covered: if has_transit { most_covered } else { most_covered.min(quota.most) },
            most_moves: most_moves.min(terms.max_moves),
        })
    }

    /// At most how many layers there will be.
    pub(super) fn layers(&self) -> u64 {
        let phases = self.length.cap + if self.is_whole { 0 } else { self.rest.cap };
        let playing = [self.windows.cap, phases, self.played.cap.max(1)]
            .map(|size| size as u64)
            .into_iter()
            .fold(1, u64::saturating_mul);
        [self.moves.cap + 1, self.stayed.cap]
            .map(|size| size as u64)
            .into_iter()
            .fold(playing.saturating_add(1), u64::saturating_mul)
    }

    /// The options that multiply the layers, each with its factor.
    pub(super) fn causes(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let factors = [
            ("length", self.length.cap),
            ("quota", self.played.cap),
            ("windows", self.windows.cap),
            ("rest", self.rest.cap),
            ("min-stay", self.stayed.cap),
            ("max-moves", self.moves.cap + 1),
        ];
        factors.into_iter().filter(|&(_, factor)| factor > 1)
    }
}
