//! Ticks, which count microseconds since 1970, and the dates that they stand for.
//!
//! A *wall* tick is what a local clock shows, counted as if it were UTC. An *instant* is a tick in UTC itself.

use std::ops::RangeInclusive;
use std::time::Duration;

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

use crate::{Error, Result};

pub const SECOND: i64 = 1_000_000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// The years 1 to 9999. Sums and differences of a few such ticks are far from overflowing.
pub(super) const CALENDAR: RangeInclusive<i64> = -719_162 * DAY..=2_932_897 * DAY - 1;

const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);

pub fn tick(time: DateTime) -> i64 {
    let since = time.duration_since(EPOCH);
    since.as_secs() * SECOND + i64::from(since.subsec_micros())
}

pub fn civil(tick: i64) -> DateTime {
    EPOCH.saturating_add(SignedDuration::from_micros(tick))
}

/// The tick that is `count` units after 1970 began. NumPy's "not a time" is refused.
pub fn since_epoch(count: i64, unit: Duration) -> Result<i64> {
    if count == i64::MIN {
        return Err(Error::input("a time is missing"));
    }
    let nanoseconds = i128::from(count).checked_mul(unit.as_nanos() as i128);
    let tick = nanoseconds.and_then(|nanoseconds| i64::try_from(nanoseconds.div_euclid(1000)).ok());
    tick.filter(|tick| CALENDAR.contains(tick))
        .ok_or_else(|| Error::input(format!("the time {count} is outside the years 1 to 9999")))
}

/// The midnight that begins the day of a wall tick.
pub fn midnight(tick: i64) -> i64 {
    tick - tick.rem_euclid(DAY)
}

/// The wall tick of a spreadsheet's date, which counts days from 1900 and takes that for a leap year.
/// It is kept to the millisecond.
pub fn of_serial(days: f64) -> Option<i64> {
    let seconds = (days - if days < 60.0 { 25_568.0 } else { 25_569.0 }) * 86_400.0;
    since_epoch((seconds * 1000.0).round() as i64, Duration::from_millis(1)).ok().filter(|_| days >= 1.0)
}
