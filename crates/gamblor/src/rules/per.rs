//! How the steps are cut into periods.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use gamblor_table::labels::{Extent, Spelt};
use jiff::civil::Time;

use crate::{Error, Result, Span};

/// When a period begins. Made from a number of steps, or parsed from `24`, `6h`, `day`, `week`, `month` or `day@07:00`.
///
/// The calendar's periods follow the local clock. Each holds the time after midnight at which it begins, or `None` for
/// where the table's [hours](crate::read::Options::hours) begin, and failing that midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Per {
    /// On the first step, and this often after it.
    Every(Span),
    /// Each day.
    Day(Option<Duration>),
    /// Each Monday.
    Week(Option<Duration>),
    /// On the first of each month.
    Month(Option<Duration>),
}

impl From<usize> for Per {
    fn from(steps: usize) -> Self {
        Self::Every(steps.into())
    }
}

impl FromStr for Per {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, time) = text.split_once('@').map_or((text, None), |(name, time)| (name, Some(time)));
        let time = time.map(time_of_day).transpose()?;
        match name.trim().to_lowercase().as_str() {
            "day" | "1d" => Ok(Self::Day(time)),
            "week" | "1w" => Ok(Self::Week(time)),
            "month" => Ok(Self::Month(time)),
            _ => text.parse().map(Self::Every).map_err(|_| {
                Error::input(format!("\"{text}\" is no period; try day, week, month, day@07:00 or a number of steps"))
            }),
        }
    }
}

fn time_of_day(text: &str) -> Result<Duration> {
    let ticks = Spelt::parse(text).filter(|spelt| spelt.extent == Extent::Clock && spelt.offset.is_none());
    let ticks = ticks.and_then(|spelt| u64::try_from(spelt.readings[0]?).ok());
    // A timetable may count past midnight, but no period begins there.
    let time = ticks.map(Duration::from_micros).filter(|&time| time <= Duration::from_hours(24));
    time.ok_or_else(|| Error::input(format!("\"{text}\" is no time of day such as 07:00")))
}

impl fmt::Display for Per {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, time) = match *self {
            Self::Every(span) => return span.fmt(f),
            Self::Day(time) => ("day", time),
            Self::Week(time) => ("week", time),
            Self::Month(time) => ("month", time),
        };
        match time.map(|time| Time::midnight().wrapping_add(time).to_string()) {
            Some(time) => write!(f, "{name}@{}", time.strip_suffix(":00").unwrap_or(&time)),
            None => f.write_str(name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn periods_read_back_as_they_are_spelt() {
        for text in ["24", "6h", "day", "week@18:30", "month@00:00", "day@07:00:30"] {
            assert_eq!(text.parse::<Per>().unwrap().to_string(), text);
        }
        assert_eq!("1D@7:00".parse::<Per>().unwrap(), Per::Day(Some(Duration::from_hours(7))));
        for text in ["", "year", "day@", "day@25:00", "day@2024-01-01", "3@07:00", "-1"] {
            assert!(text.parse::<Per>().is_err(), "{text}");
        }
    }
}
