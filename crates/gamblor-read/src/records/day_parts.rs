//! A column of numbers beside the dates: hours from 0 or from 1, half or quarter hours from 1, or times such as `1730`.

use std::collections::BTreeSet;

use super::Records;
use crate::layout::Timing;
use crate::wording::*;
use gamblor_table::labels::Zone;
use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, civil};

#[derive(Default)]
pub(super) struct DayParts {
    /// Each record's number, or 0 if it spells its time in another way.
    numbers: Vec<u16>,
    /// The greatest number, and its line.
    most: Option<(u16, u64)>,
}

/// What the ticks are once the numbers are added.
#[derive(Default)]
pub(super) struct Numbered {
    /// When the steps begin, even if they were labelled by their ends.
    pub(super) are_starts: bool,
    /// No longer what clocks show.
    pub(super) are_instants: bool,
}

impl DayParts {
    pub(super) fn push(&mut self, record: usize, number: u16, line: u64) {
        self.numbers.resize(record, 0);
        self.numbers.push(number);
        self.most = self.most.filter(|&(most, _)| most >= number).or(Some((number, line)));
    }

    /// Adds to each date its time of day.
    pub(super) fn add_to(mut self, records: &mut Records, timing: &Timing, zone: Option<&Zone>) -> Result<Numbered> {
        let (Some((most, line)), Some((heading, is_plain))) = (self.most, &timing.time_of_day) else {
            return Ok(Numbered::default());
        };
        // A table with a column for each hour has one for the hour that only one day has.
        let is_valued = |record| self.numbers.get(record).is_none_or(|&number| number < 2) || records.has_value(record);
        let is_valued: Vec<bool> = (0..records.keys.len()).map(is_valued).collect();
        let (Records { keys: ticks, notes, void, files, .. }, heading) = (records, quoted(heading));
        let about = &files[0].1;
        self.numbers.resize(ticks.len(), 0);
        let seen = BTreeSet::from_iter(self.numbers.iter().copied());
        let is_from_1 = !seen.contains(&0);
        // One mistyped hour must not pass for a finer numbering.
        let mostly_over = |limit: u16| seen.range(limit + 1..).count() * 3 > seen.len();
        let (unit, name) = match most {
            ..=25 => (HOUR, "hour"),
            46..=50 if mostly_over(25) => (30 * MINUTE, "half hour"),
            92..=100 if mostly_over(60) && seen.len() > 50 => (15 * MINUTE, "quarter hour"),
            101.. if mostly_over(99) && seen.iter().all(|number| number % 100 < 60) => {
                for (tick, number) in ticks.iter_mut().zip(self.numbers.iter().map(|&number| i64::from(number))) {
                    *tick += number / 100 * HOUR + number % 100 * MINUTE;
                }
                notes.push(say!("{heading} is read as hours and minutes"));
                return Ok(Numbered::default());
            }
            _ => return Err(fault!("{most} in {heading} is not an hour of the day").at(about.at(line))),
        };
        let is_short = |zone: &Zone| ticks.iter().all(|&day| day_length(zone, day) < DAY);
        let fills_day = most >= 24 || (most == 23 && zone.is_some_and(is_short));
        let first = i64::from(timing.are_ends.unwrap_or(is_from_1 && fills_day));
        if first == 1 && timing.are_ends.is_none() {
            let cure = say!("otherwise give {}", setting("labels", crate::LabelsAt::Start));
            notes.push(say!("the {name}s run up to {most}, so {name} 1 is taken to begin at midnight; {}", cure));
        } else if unit != HOUR || !is_plain {
            notes.push(say!("{heading} is taken for the {name}s since midnight"));
        }
        let elapsed: Vec<i64> = self.numbers.iter().map(|&number| (i64::from(number) - first) * unit).collect();
        let valued =
            (0..ticks.len()).filter(|&record| is_valued[record]).map(|record| (ticks[record], elapsed[record]));
        let zone = zone.filter(|zone| unit != HOUR || counts_through_changes(zone, valued));
        // Among hours from 0, a 24 is the next midnight.
        let overruns = |record: usize| {
            let length = zone.map_or(DAY, |zone| day_length(zone, ticks[record]));
            elapsed[record] / unit + first > length / unit
        };
        void.extend((0..elapsed.len()).filter(|&record| overruns(record)));
        if let Some(&record) = void.iter().find(|&&record| is_valued[record]) {
            let (number, day) = (self.numbers[record], civil(ticks[record]).date());
            let cure =
                say!("if the clocks changed that day, give their zone, as in {}", setting("tz", "Europe/Berlin"));
            let error = fault!("{day} has no {name} {number}; {}", cure);
            return Err(if number == most { error.at(about.at(line)) } else { error.at(&about.name) });
        }
        for (tick, elapsed) in ticks.iter_mut().zip(elapsed) {
            *tick = zone.map_or(*tick, |zone| zone.instants(*tick)[0]) + elapsed;
        }
        if let Some(Zone::Named(_)) = zone {
            notes.push(say!("the {name}s are counted on through a change of the clocks"));
        }
        Ok(Numbered { are_starts: true, are_instants: zone.is_some() })
    }
}

fn day_length(zone: &Zone, midnight: i64) -> i64 {
    zone.instants(midnight + DAY)[0] - zone.instants(midnight)[0]
}

/// Whether the numbers count the time since midnight, 1 to 23 or 1 to 25 when clocks change, and not what clocks show.
fn counts_through_changes(zone: &Zone, records: impl Iterator<Item = (i64, i64)> + Clone) -> bool {
    let records = || records.clone();
    let is_skipped = |wall: i64| matches!(zone.instants(wall), [before, after] if before > after);
    let overruns = |(day, elapsed): (i64, i64)| elapsed >= 23 * HOUR && elapsed >= day_length(zone, day);
    records().any(|(day, elapsed)| elapsed >= DAY && day_length(zone, day) > DAY)
        || (records().any(|(day, elapsed)| is_skipped(day + elapsed)) && !records().any(overruns))
}
