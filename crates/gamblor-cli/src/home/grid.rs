//! The steps of one round, on which every series is put.

use std::ops::Range;
use std::time::Duration;

use gamblor::{Labels, Result, Series, Table};
use gamblor_table::labels;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

/// The user's zone.
#[derive(Clone)]
pub(super) struct Zone {
    pub(super) name: String,
    pub(super) rules: TimeZone,
}

impl Zone {
    pub(super) fn named(name: &str) -> Result<Self> {
        let labels::Zone::Named(rules) = labels::Zone::named(name)? else { unreachable!("only a file states offsets") };
        Ok(Self { name: name.to_owned(), rules })
    }

    /// A time as the local clock shows it, in ISO 8601.
    pub(super) fn spell(&self, time: Timestamp) -> String {
        format!("{:.0}", time.display_with_offset(self.rules.to_offset(time)))
    }
}

/// Microseconds since 1970, in which the library counts, as times.
pub(super) fn timestamps(ticks: Range<i64>) -> Range<Timestamp> {
    let time =
        |tick| Timestamp::from_microsecond(tick).unwrap_or(if tick < 0 { Timestamp::MIN } else { Timestamp::MAX });
    time(ticks.start)..time(ticks.end)
}

pub(super) fn ticks(time: &Range<Timestamp>) -> Range<i64> {
    time.start.as_microsecond()..time.end.as_microsecond()
}

/// Steps of one length, from the one in progress.
pub(super) struct Grid<'a> {
    pub(super) steps: Vec<Range<Timestamp>>,
    pub(super) zone: &'a Zone,
}

impl<'a> Grid<'a> {
    /// Steps by the local clock that reach at least to `end`. There are two or more, so that they show their length.
    pub(super) fn new(now: Timestamp, length: SignedDuration, end: Timestamp, zone: &'a Zone) -> Self {
        let mut start = step_start(now, length, &zone.rules);
        let mut steps = Vec::new();
        while start < end || steps.len() < 2 {
            steps.push(start..start + length);
            start += length;
        }
        Self { steps, zone }
    }

    /// A series that has a value for each step.
    pub(super) fn series(&self, values: Vec<f64>, unit: &str) -> Result<Series> {
        let seconds = self.steps.iter().map(|step| step.start.as_second());
        let labels = Labels::times(seconds, Duration::from_secs(1), Some(&self.zone.name))?;
        let table = Table::from_cells(values, 1)?.with_labels(labels)?;
        Ok(Series::from(table).unit(unit))
    }
}

/// When the step in progress began.
pub(super) fn step_start(now: Timestamp, length: SignedDuration, zone: &TimeZone) -> Timestamp {
    let on_wall = now.as_nanosecond() + zone.to_offset(now).duration_since(jiff::tz::Offset::UTC).as_nanos();
    now - SignedDuration::from_nanos(on_wall.rem_euclid(length.as_nanos()) as i64)
}
