//! A run of steps in which the counting rules hold.

use std::ops::Range;

use super::amount::Played;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub(crate) steps: Range<usize>,
    pub(crate) demand: Demand,
}

/// Which minimums a period must meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Demand {
    /// None: the period is passed over, and nothing is played in it.
    Nothing,
    /// All of them, but with this in place of a least quota or energy that cannot be met.
    Reduced(Played),
    /// All of them.
    Full,
}

impl Period {
    pub(crate) fn is_planned(&self) -> bool {
        self.demand != Demand::Nothing
    }
}
