//! A length in steps or in time.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use jiff::SpanRelativeTo;

use crate::{Error, Number, Result};

/// Ten thousand years: more than any table's times can span, and few enough to be parsed in any unit.
const LONGEST: Duration = Duration::from_hours(24 * 3_652_425);

/// A number of steps or, where the steps are times, a duration.
///
/// Made from a `usize` or a [`Duration`], or parsed from `72`, `90m`, `72h` or `7d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// This many steps.
    Steps(usize),
    /// As many steps as last this long.
    Time(Duration),
}

impl From<usize> for Span {
    fn from(steps: usize) -> Self {
        Span::Steps(steps)
    }
}

impl From<Duration> for Span {
    fn from(duration: Duration) -> Self {
        Span::Time(duration)
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let time = || {
            let span = text.to_lowercase().parse::<jiff::Span>().ok()?;
            let duration = Duration::try_from(span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?).ok()?;
            (duration <= LONGEST).then_some(duration)
        };
        text.parse().ok().map(Span::Steps).or_else(|| time().map(Span::Time)).ok_or_else(|| {
            Error::input(format!("\"{text}\" is neither a whole number of steps nor a duration such as 90m, 72h or 7d"))
        })
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Span::Steps(steps) => steps.fmt(f),
            Span::Time(duration) => {
                let units = [(86_400, 'd'), (3_600, 'h'), (60, 'm')];
                let seconds = duration.as_secs();
                match units.iter().find(|(size, _)| duration.subsec_nanos() == 0 && seconds.is_multiple_of(*size)) {
                    Some((size, unit)) => write!(f, "{}{unit}", seconds / size),
                    None => write!(f, "{}s", Number::exact(duration.as_nanos().cast_signed(), 9)),
                }
            }
        }
    }
}
