//! From instants to what clocks show, and back.

use jiff::Timestamp;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use super::Tag;
use super::calendar::{SECOND, civil};
use crate::{Error, Result};

/// What a series' clocks show at each instant. Offsets are in ticks.
#[derive(Clone, Debug)]
pub enum Zone {
    Named(TimeZone),
    /// The offsets that a file states, as `(from this instant, this offset)`. Sorted, and never empty.
    Stated(Vec<(i64, i64)>),
}

impl Zone {
    pub fn named(name: &str) -> Result<Self> {
        // To POSIX, and so to the library, `UTC+2` is two hours behind UTC. People mean two hours ahead.
        let bare = ["UTC", "GMT", "utc", "gmt", ""].iter().find_map(|word| name.trim().strip_prefix(word));
        let spelling = match bare.and_then(|offset| offset.split_at_checked(1)) {
            Some((sign @ ("+" | "-"), rest)) if rest.len() == 1 || rest.get(1..2) == Some(":") => {
                format!("{sign}0{rest}")
            }
            Some((sign @ ("+" | "-"), rest)) => format!("{sign}{rest}"),
            _ => name.trim().to_owned(),
        };
        DateTimeParser::new().parse_time_zone(&spelling).map(Self::Named).map_err(|_| {
            Error::input(format!("\"{name}\" is not a time zone; try one such as Europe/Berlin, UTC or +05:30"))
        })
    }

    pub fn offset(&self, instant: i64) -> i64 {
        match self {
            Self::Named(zone) => {
                let nearest = if instant < 0 { Timestamp::MIN } else { Timestamp::MAX };
                ticks(zone.to_offset(Timestamp::from_microsecond(instant).unwrap_or(nearest)))
            }
            Self::Stated(changes) => changes[changes.partition_point(|&(from, _)| from <= instant).saturating_sub(1)].1,
        }
    }

    /// The first instant after this one at which the offset may change.
    pub(super) fn next_change(&self, instant: i64) -> i64 {
        let next = match self {
            Self::Named(zone) => (Timestamp::from_microsecond(instant).ok())
                .and_then(|now| Some(zone.following(now).next()?.timestamp().as_microsecond())),
            Self::Stated(changes) => changes.get(changes.partition_point(|&(from, _)| from <= instant)).map(|at| at.0),
        };
        next.unwrap_or(i64::MAX)
    }

    /// The offset that this zone means by a tag at about this wall tick, if it uses the tag then.
    pub fn meaning(&self, tag: Tag, wall: i64) -> Option<i64> {
        let Self::Named(zone) = self else { return None };
        self.instants(wall).into_iter().find_map(|instant| {
            let then = zone.to_offset_info(Timestamp::from_microsecond(instant).ok()?);
            tag.is(then.abbreviation()).then(|| ticks(then.offset()))
        })
    }

    pub fn wall(&self, instant: i64) -> i64 {
        instant + self.offset(instant)
    }

    /// The instant of a wall tick by the offset before a clock change, and by the one after it.
    ///
    /// They rise in an hour that clocks repeat, fall in one that they skip, and are otherwise equal.
    pub fn instants(&self, wall: i64) -> [i64; 2] {
        let offsets = match self {
            Self::Named(zone) => match zone.to_ambiguous_timestamp(civil(wall)).offset() {
                AmbiguousOffset::Unambiguous { offset } => [ticks(offset); 2],
                AmbiguousOffset::Gap { before, after } | AmbiguousOffset::Fold { before, after } => {
                    [before, after].map(ticks)
                }
            },
            Self::Stated(changes) => {
                let latest = changes.partition_point(|&(from, offset)| from + offset <= wall).saturating_sub(1);
                let (from, after) = changes[latest];
                let before = changes[latest.saturating_sub(1)].1;
                [if wall - before < from { before } else { after }, after]
            }
        };
        offsets.map(|offset| wall - offset)
    }
}

fn ticks(offset: Offset) -> i64 {
    i64::from(offset.seconds()) * SECOND
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_is_ahead_of_utc_however_it_is_spelt() {
        for (name, minutes) in [("UTC+2", 120), ("GMT-3:30", -210), ("+05:30", 330), ("UTC", 0), ("asia/tokyo", 540)] {
            assert_eq!(Zone::named(name).unwrap().offset(0), minutes * 60 * SECOND, "{name}");
        }
    }
}
