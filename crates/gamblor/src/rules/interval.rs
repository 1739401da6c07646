//! The times at which a load must be on.

use std::fmt;
use std::str::FromStr;

use gamblor_table::labels::Hours;

use crate::{Error, Result};

/// From one time until another. Parsed from `2024-11-12T06:30..2024-11-12T07:00`.
///
/// With no dates, as in `06:30..07:00` or `Mon-Fri 06:30..07:00`, it comes round every day, or on those days.
#[derive(Clone, Debug, PartialEq)]
pub struct Interval(pub(crate) IntervalKind);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum IntervalKind {
    Recurring(Hours),
    /// The times as they were typed. Only a table can say what they mean, by its zone and its order of dates.
    Once {
        from: String,
        until: String,
    },
}

impl FromStr for Interval {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(hours) = text.parse() {
            return Ok(Self(IntervalKind::Recurring(hours)));
        }
        match text.split_once("..").map(|(from, until)| (from.trim(), until.trim())) {
            Some((from, until)) if !from.is_empty() && !until.is_empty() => {
                Ok(Self(IntervalKind::Once { from: from.to_owned(), until: until.to_owned() }))
            }
            _ => Err(Error::input(format!(
                "\"{text}\" is not two times, such as 06:30..07:00 or 2024-11-12T06:30..2024-11-12T07:00"
            ))),
        }
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            IntervalKind::Recurring(hours) => hours.fmt(f),
            IntervalKind::Once { from, until } => write!(f, "{from}..{until}"),
        }
    }
}
