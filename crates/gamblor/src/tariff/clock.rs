//! From a table's ticks to those of a series, whose labels may differ in whether they have a zone or a date.

use std::ops::Range;

use gamblor_table::labels::calendar::DAY;
use gamblor_table::labels::{Times, Zone};

use crate::{Error, Result, Table};

/// How to find a table's tick among the times of a series.
pub(super) enum Clock<'a> {
    /// Both count instants, or both count by the clock on the wall.
    Same,
    /// The table counts instants, and the series counts by this zone's clock.
    ToWall(&'a Zone),
    /// The table counts by this zone's clock, and the series counts instants.
    ToInstant(&'a Zone),
    /// The series has only times of day, from the tick `first`, and holds on every day.
    Daily { zone: Option<&'a Zone>, first: i64 },
}

impl<'a> Clock<'a> {
    pub(super) fn between(table: &'a Table, series: &'a Table) -> Result<Self> {
        let ours = times_of(table, "the table's steps")?;
        let theirs = times_of(series, "its steps")?;
        match (ours.is_dateless(), theirs.is_dateless()) {
            (true, false) => return Err(Error::input("its times have dates, and those of the table have none")),
            (true, true) if theirs.extent().end - theirs.begin(0) > DAY => return Ok(Self::Same),
            (_, true) if table.horizon.is_bare_utc() => return Err(whose_clock("the table's labels", "its own")),
            (_, true) => return Ok(Self::Daily { zone: ours.zone(), first: theirs.begin(0) }),
            (false, false) => {}
        }
        match (ours.zone(), theirs.zone(), &table.horizon.zone, &series.horizon.zone) {
            (Some(_), Some(_), ..) | (None, None, ..) => Ok(Self::Same),
            (Some(_), None, _, Some(of_its_days)) => Ok(Self::ToWall(of_its_days)),
            (Some(_), None, ..) if table.horizon.is_bare_utc() => Err(whose_clock("the table's labels", "its own")),
            (Some(zone), None, ..) => Ok(Self::ToWall(zone)),
            (None, Some(_), Some(of_our_days), _) => Ok(Self::ToInstant(of_our_days)),
            (None, Some(_), ..) if series.horizon.is_bare_utc() => Err(whose_clock("its labels", "the table's")),
            (None, Some(zone), ..) => Ok(Self::ToInstant(zone)),
        }
    }

    /// A tick of the table as a tick of the series.
    pub(super) fn convert(&self, tick: i64) -> i64 {
        match *self {
            Self::Same => tick,
            Self::ToWall(zone) => zone.wall(tick),
            Self::ToInstant(zone) => zone.instants(tick)[0],
            Self::Daily { zone, first } => first + (zone.map_or(tick, |zone| zone.wall(tick)) - first).rem_euclid(DAY),
        }
    }
}

/// The times of a table. `steps` names its steps in the error if they have none.
pub(super) fn times_of<'a>(table: &'a Table, steps: &str) -> Result<&'a Times> {
    table.labels.as_times().ok_or_else(|| Error::input(format!("it is aligned by time, but {steps} are not times")))
}

/// When some ticks of a series begin and end. A series of whole days counts by the local clock, on which a day of 24
/// hours may really have 23 or 25.
pub(super) fn instants(series: &Table, ticks: &Range<i64>) -> Range<i64> {
    let is_by_wall = series.labels.as_times().is_some_and(|times| times.zone().is_none());
    match &series.horizon.zone {
        Some(zone) if is_by_wall => zone.instants(ticks.start)[0]..zone.instants(ticks.end)[0],
        _ => ticks.clone(),
    }
}

fn whose_clock(in_utc: &str, without_zone: &str) -> Error {
    Error::worded(|shell| {
        let zone = shell.setting("tz", "Europe/Berlin");
        format!("{in_utc} are in UTC, and {without_zone} have no zone; name that zone, as in {zone}")
    })
}
