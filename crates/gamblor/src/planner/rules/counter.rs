//! A count between two limits, kept no further than it matters.

use crate::problem::Bounds;

#[derive(Clone, Copy, Debug)]
pub(super) struct Counter {
    /// What it must reach.
    pub(super) least: usize,
    /// The highest value that it takes.
    pub(super) cap: usize,
    /// Whether counting past `cap` breaks the rule. If not, `cap` stands for every higher count too.
    is_limit: bool,
}

impl Counter {
    /// `ceiling` is a count that no path could pass anyway. A maximum at or above it needs no counting.
    pub(super) fn new(bounds: Bounds, ceiling: usize) -> Self {
        if bounds.least > ceiling {
            // The minimum is out of reach, so nothing is lost by stopping at the ceiling.
            return Self { least: bounds.least, cap: ceiling.min(bounds.most), is_limit: true };
        }
        let is_limit = bounds.most < ceiling;
        Self { least: bounds.least, cap: if is_limit { bounds.most } else { bounds.least }, is_limit }
    }

    /// Tells "none" from "some", even where no rule asks.
    pub(super) fn distinguishing_zero(self) -> Self {
        Self { cap: if self.is_limit { self.cap } else { self.cap.max(1) }, ..self }
    }

    /// The highest legal count, or `usize::MAX` if no count is too high.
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
