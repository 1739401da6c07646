//! Limits on a length or a count. They live beside [`Span`] because only its crate may convert all that converts to one.

use std::fmt;
use std::ops::{RangeFrom, RangeFull, RangeInclusive, RangeToInclusive};
use std::str::FromStr;

use crate::{Error, Result, Span};

/// Limits on a length or a count, both ends included.
///
/// Made from `72`, `4..=12`, `4..`, `..=12`, `..`, a [`Span`] or a [`Duration`](std::time::Duration), or parsed from the command line's
/// `72h`, `4..12`, `4..`, `..12`, `any` or `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Exactly this; for `Rules::windows`, at most this.
    Single(Span),
    /// At least the first and at most the second, each where it is given.
    Between(Option<Span>, Option<Span>),
    /// Every step of the table.
    All,
}

impl FromStr for Limit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let end = |text: &str| (!text.trim().is_empty()).then(|| text.parse()).transpose();
        match (text.trim().to_lowercase().as_str(), text.split_once("..")) {
            ("all", _) => Ok(Limit::All),
            ("any", _) => Ok(Limit::Between(None, None)),
            (_, Some((least, most))) => Ok(Limit::Between(end(least)?, end(most.strip_prefix('=').unwrap_or(most))?)),
            (_, None) => text.parse().map(Limit::Single),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |span: &Option<Span>| span.map(|span| span.to_string()).unwrap_or_default();
        match self {
            Limit::Single(span) => span.fmt(f),
            Limit::Between(None, None) => f.write_str("any"),
            Limit::Between(least, most) => write!(f, "{}..{}", end(least), end(most)),
            Limit::All => f.write_str("all"),
        }
    }
}

impl<S: Into<Span>> From<S> for Limit {
    fn from(span: S) -> Self {
        Limit::Single(span.into())
    }
}

impl From<RangeInclusive<usize>> for Limit {
    fn from(range: RangeInclusive<usize>) -> Self {
        Limit::Between(Some(Span::Steps(*range.start())), Some(Span::Steps(*range.end())))
    }
}

impl From<RangeFrom<usize>> for Limit {
    fn from(range: RangeFrom<usize>) -> Self {
        Limit::Between(Some(range.start.into()), None)
    }
}

impl From<RangeToInclusive<usize>> for Limit {
    fn from(range: RangeToInclusive<usize>) -> Self {
        Limit::Between(None, Some(range.end.into()))
    }
}

impl From<RangeFull> for Limit {
    fn from(_: RangeFull) -> Self {
        Limit::Between(None, None)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn limits_read_back_as_they_are_spelt() {
        for text in ["72", "90m", "7d", "4..12", "4h..", "..12", "any", "all", "0.5s", "61s", "100000000.000000001s"] {
            assert_eq!(text.parse::<Limit>().unwrap().to_string(), text);
        }
        assert_eq!("1.5H".parse::<Span>().unwrap(), Span::Time(Duration::from_secs(5400)));
        assert_eq!(" 4 .. 12 ".parse::<Limit>().unwrap(), Limit::from(4..=12));
    }

    #[test]
    fn what_is_no_limit_is_refused() {
        for text in ["", "-3", "2.5", "4-12", "1..2..3", "3x", "-2h", "1 month", "350615232h", &"9".repeat(23)] {
            assert!(text.parse::<Limit>().is_err(), "{text}");
        }
    }
}
