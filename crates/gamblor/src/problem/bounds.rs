//! Limits on a count.

/// The least and the most that a count may be, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    /// 0 where no minimum is stated.
    pub(crate) least: usize,
    /// `usize::MAX` where no maximum is stated.
    pub(crate) most: usize,
}

impl Bounds {
    pub(crate) const ANY: Self = Self { least: 0, most: usize::MAX };

    pub(crate) fn exactly(count: usize) -> Self {
        Self { least: count, most: count }
    }

    pub(crate) fn at_least(least: usize) -> Self {
        Self { least, ..Self::ANY }
    }

    pub(crate) fn contain(self, count: usize) -> bool {
        (self.least..=self.most).contains(&count)
    }
}
