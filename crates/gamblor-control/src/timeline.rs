//! Values that hold over intervals of time, gathered from one reply after another.

use std::collections::BTreeMap;
use std::ops::Range;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};

use crate::entity::Change;

/// Intervals that do not overlap, each with a value. There may be gaps between them.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// The end and the value of each interval, by its start.
    intervals: BTreeMap<Timestamp, (Timestamp, f64)>,
}

impl Timeline {
    /// The numbers in a sensor's history. Each holds until the next change, and the last until `end`.
    pub fn of_changes(changes: &[Change], end: Timestamp) -> Self {
        let mut timeline = Self::default();
        for (index, change) in changes.iter().enumerate() {
            let until = changes.get(index + 1).map_or(end, |next| next.time);
            if let Some(value) = change.number() {
                timeline.insert(change.time..until, value);
            }
        }
        timeline
    }

    /// Sets the value over an interval, in place of whatever was there.
    pub fn insert(&mut self, time: Range<Timestamp>, value: f64) {
        if time.is_empty() {
            return;
        }
        let overlapped: Vec<_> = self.overlapping(&time).collect();
        for (old, old_value) in overlapped {
            self.intervals.remove(&old.start);
            if old.start < time.start {
                self.intervals.insert(old.start, (time.start, old_value));
            }
            if time.end < old.end {
                self.intervals.insert(time.end, (old.end, old_value));
            }
        }
        self.intervals.insert(time.start, (time.end, value));
    }

    /// Drops the intervals that have ended by a time.
    pub fn forget_before(&mut self, time: Timestamp) {
        self.intervals.retain(|_, (end, _)| *end > time);
    }

    /// From the start of the first interval to the end of the last, if there is any.
    pub fn extent(&self) -> Option<Range<Timestamp>> {
        let (&start, _) = self.intervals.first_key_value()?;
        let (_, &(end, _)) = self.intervals.last_key_value()?;
        Some(start..end)
    }

    /// The earliest value.
    pub fn first(&self) -> Option<f64> {
        self.intervals.values().next().map(|&(_, value)| value)
    }

    /// The mean over the part of a time that has values, or `None` if no part has.
    pub fn mean(&self, time: &Range<Timestamp>) -> Option<f64> {
        // Adding up the differences from one of the values leaves a constant exactly as it is.
        let (_, base) = self.overlapping(time).next()?;
        let mut excess = 0.0;
        let mut covered = 0.0;
        for (interval, value) in self.overlapping(time) {
            let seconds = interval.start.max(time.start).duration_until(interval.end.min(time.end)).as_secs_f64();
            covered += seconds;
            excess += (value - base) * seconds;
        }
        Some(base + excess / covered)
    }

    /// The median length of the intervals that end after a time.
    pub fn usual_length(&self, after: Timestamp) -> Option<SignedDuration> {
        let intervals = self.overlapping(&(after..Timestamp::MAX));
        let mut lengths: Vec<_> = intervals.map(|(time, _)| time.start.duration_until(time.end)).collect();
        lengths.sort();
        lengths.get(lengths.len() / 2).copied()
    }

    /// The intervals that share some time with this one, the latest first.
    fn overlapping(&self, time: &Range<Timestamp>) -> impl Iterator<Item = (Range<Timestamp>, f64)> + use<'_> {
        let start = time.start;
        let earlier = self.intervals.range(..time.end).rev();
        earlier.map(|(&from, &(until, value))| (from..until, value)).take_while(move |(found, _)| found.end > start)
    }
}

/// The interval of the same length that begins at the same time of day, so many days before.
pub fn day_before(time: &Range<Timestamp>, days: i64, zone: &TimeZone) -> Range<Timestamp> {
    let start = time.start.to_zoned(zone.clone()).saturating_sub(days.days()).timestamp();
    start..start + time.start.duration_until(time.end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hours(from: i64, until: i64) -> Range<Timestamp> {
        let at = |hour| Timestamp::UNIX_EPOCH + SignedDuration::from_hours(hour);
        at(from)..at(until)
    }

    #[test]
    fn a_later_value_replaces_only_its_own_time() {
        let mut timeline = Timeline::default();
        timeline.insert(hours(0, 4), 1.0);
        timeline.insert(hours(1, 2), 5.0);
        timeline.insert(hours(6, 7), 9.0);
        assert_eq!(timeline.mean(&hours(0, 1)), Some(1.0));
        assert_eq!(timeline.mean(&hours(0, 4)), Some(2.0));
        assert_eq!(timeline.mean(&hours(4, 6)), None);
        assert_eq!(timeline.mean(&hours(5, 8)), Some(9.0));
        assert_eq!(timeline.extent(), Some(hours(0, 7)));
    }

    #[test]
    fn the_day_before_goes_by_the_clock_on_the_wall() {
        let zone = TimeZone::get("Europe/Stockholm").unwrap();
        let noon: Timestamp = "2026-03-29T12:00+02:00".parse().unwrap();
        let earlier = day_before(&(noon..noon), 1, &zone);
        assert_eq!(earlier.start, "2026-03-28T12:00+01:00".parse().unwrap());
    }
}
