//! A count between two limits, kept no further than it matters.

use crate::problem::Bounds;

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
    pub(super) fn new(bounds: Bounds, ceiling: usize) -> Self {
        let is_limit = bounds.most < ceiling;
        Self { least: bounds.least, cap: if is_limit { bounds.most } else { bounds.least }, is_limit }
    }

    /// Tells "none" from "some", even where no rule asks.
    pub(super) fn at_least_to_one(self) -> Self {
        Self { cap: if self.is_limit { self.cap } else { self.cap.max(1) }, ..self }
    }

    pub(super) fn limit(self) -> usize {
        if self.is_limit { self.cap } else { usize::MAX }
    }

    /// The count after `more`, or `None` if that breaks the rule.
    #[inline]
    pub(super) fn add(self, count: usize, more: usize) -> Option<usize> {
        let sum = count.saturating_add(more);
        (sum <= self.limit()).then(|| self.cap.min(sum))
    }
}
