//! A column of numbers beside the dates: hours from 0 or from 1, half or quarter hours from 1, or times such as `1730`.

use std::collections::BTreeSet;

use gamblor_table::labels::Zone;
use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, civil};

use super::data::Records;
use crate::LabelsAt;
use crate::infer::Timing;
use crate::wording::*;

#[derive(Default)]
pub(super) struct DayParts {
    /// Each record's number, or 0 if it spells its time in another way.
    numbers: Vec<u16>,
    greatest: u16,
    line_of_greatest: u64,
}

/// What the keys are once the numbers are added.
#[derive(Default)]
pub(super) struct Added {
    /// They are when the steps begin, even if the steps were labelled by their ends.
    pub(super) are_starts: bool,
    /// They are instants, and no longer wall ticks.
    pub(super) are_instants: bool,
}

/// The part of a day that the numbers count.
#[derive(Clone, Copy)]
struct Unit {
    length: i64,
    name: &'static str,
}

impl DayParts {
    pub(super) fn push(&mut self, record: usize, number: u16, line: u64) {
        if self.numbers.is_empty() || number > self.greatest {
            self.greatest = number;
            self.line_of_greatest = line;
        }
        self.numbers.resize(record, 0);
        self.numbers.push(number);
    }

    /// Adds to each record's date its time of day.
    pub(super) fn add_to(mut self, records: &mut Records, timing: &Timing, zone: Option<&Zone>) -> Result<Added> {
        let Some(column) = timing.time_of_day.as_ref().filter(|_| !self.numbers.is_empty()) else {
            return Ok(Added::default());
        };
        let heading = quoted(&column.heading);
        self.numbers.resize(records.keys.len(), 0);
        let seen = BTreeSet::from_iter(self.numbers.iter().copied());
        if self.are_hours_and_minutes(&seen) {
            for (key, &number) in records.keys.iter_mut().zip(&self.numbers) {
                *key += i64::from(number / 100) * HOUR + i64::from(number % 100) * MINUTE;
            }
            records.notes.push(say!("{heading} is read as hours and minutes"));
            return Ok(Added::default());
        }
        let greatest = self.greatest;
        let Some(unit @ Unit { name, .. }) = self.unit(&seen) else {
            let location = records.files[0].1.at(self.line_of_greatest);
            return Err(fault!("{greatest} in {heading} is not an hour of the day").at(location));
        };
        let are_days_short = |zone: &Zone| records.keys.iter().all(|&day| day_length(zone, day) < DAY);
        let fills_day = greatest >= 24 || (greatest == 23 && zone.is_some_and(are_days_short));
        let is_from_1 = timing.are_ends.unwrap_or(fills_day && !seen.contains(&0));
        if is_from_1 && timing.are_ends.is_none() {
            let remedy = say!("otherwise give {}", setting("labels", LabelsAt::Start));
            records
                .notes
                .push(say!("the {name}s run up to {greatest}, so {name} 1 is taken to begin at midnight; {}", remedy));
        } else if unit.length != HOUR || !column.is_named_hours {
            records.notes.push(say!("{heading} is taken for the {name}s since midnight"));
        }
        self.add_units(records, unit, i64::from(is_from_1), zone)
    }

    fn are_hours_and_minutes(&self, seen: &BTreeSet<u16>) -> bool {
        self.greatest > 100 && many_exceed(seen, 99) && seen.iter().all(|number| number % 100 < 60)
    }

    fn unit(&self, seen: &BTreeSet<u16>) -> Option<Unit> {
        match self.greatest {
            ..=25 => Some(Unit { length: HOUR, name: "hour" }),
            46..=50 if many_exceed(seen, 25) => Some(Unit { length: 30 * MINUTE, name: "half hour" }),
            92..=100 if many_exceed(seen, 60) && seen.len() > 50 => {
                Some(Unit { length: 15 * MINUTE, name: "quarter hour" })
            }
            _ => None,
        }
    }

    /// The number `first` is the one that begins at midnight.
    fn add_units(&self, records: &mut Records, unit: Unit, first: i64, zone: Option<&Zone>) -> Result<Added> {
        let elapsed: Vec<i64> = self.numbers.iter().map(|&number| (i64::from(number) - first) * unit.length).collect();
        // A table with a column for each hour has one for the 25th, which is empty on all other days.
        let is_used = |record: usize| self.numbers[record] < 2 || records.has_value(record);
        let used = (0..elapsed.len()).filter(|&record| is_used(record));
        let times: Vec<(i64, i64)> = used.map(|record| (records.keys[record], elapsed[record])).collect();
        let zone = zone.filter(|zone| unit.length != HOUR || count_elapsed_time(zone, &times));
        // Among hours from 0, a 24 is the next midnight, and so is allowed.
        let is_beyond_day = |&record: &usize| {
            let length = zone.map_or(DAY, |zone| day_length(zone, records.keys[record]));
            i64::from(self.numbers[record]) > length / unit.length
        };
        let beyond: Vec<usize> = (0..elapsed.len()).filter(is_beyond_day).collect();
        if let Some(&record) = beyond.iter().find(|&&record| is_used(record)) {
            return Err(self.no_such_part(records, record, unit));
        }
        records.skipped.extend(beyond);
        for (key, elapsed) in records.keys.iter_mut().zip(elapsed) {
            *key = zone.map_or(*key, |zone| zone.instants(*key)[0]) + elapsed;
        }
        if let Some(Zone::Named(_)) = zone {
            records.notes.push(say!("the {}s are counted on through a change of the clocks", unit.name));
        }
        Ok(Added { are_starts: true, are_instants: zone.is_some() })
    }

    fn no_such_part(&self, records: &Records, record: usize, unit: Unit) -> Error {
        let number = self.numbers[record];
        let day = civil(records.keys[record]).date();
        let remedy = say!("if the clocks changed that day, give their zone, as in {}", setting("tz", "Europe/Berlin"));
        fault!("{day} has no {} {number}; {}", unit.name, remedy).at(records.at(record))
    }
}

/// One mistyped hour must not pass for a finer numbering.
fn many_exceed(seen: &BTreeSet<u16>, limit: u16) -> bool {
    seen.range(limit + 1..).count() * 3 > seen.len()
}

fn day_length(zone: &Zone, midnight: i64) -> i64 {
    zone.instants(midnight + DAY)[0] - zone.instants(midnight)[0]
}

/// Whether hours count the time since midnight, 1 to 23 or 1 to 25 when the clocks change, and not what the clocks show.
/// Each of the `times` is a day and the ticks since it began.
fn count_elapsed_time(zone: &Zone, times: &[(i64, i64)]) -> bool {
    let is_25th_hour = |&(day, elapsed): &(i64, i64)| elapsed >= DAY && day_length(zone, day) > DAY;
    let is_skipped =
        |&(day, elapsed): &(i64, i64)| matches!(zone.instants(day + elapsed), [before, after] if before > after);
    let is_beyond_day = |&(day, elapsed): &(i64, i64)| elapsed >= 23 * HOUR && elapsed >= day_length(zone, day);
    times.iter().any(is_25th_hour) || (times.iter().any(is_skipped) && !times.iter().any(is_beyond_day))
}
