//! How much time a spelling names: a moment, a day or a month.

use crate::labels::Spacing;
use crate::labels::calendar::DAY;

/// How much time a spelling names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// A time of day, with no date.
    Clock,
    /// A date and a time of day.
    Moment,
    Days(i64),
    Months(i64),
}

impl Extent {
    pub fn length(self) -> Option<Spacing> {
        match self {
            Self::Clock | Self::Moment => None,
            Self::Days(days) => Some(Spacing::Fixed(days * DAY)),
            Self::Months(count) => Some(Spacing::Months { count, at_end: false }),
        }
    }
}
