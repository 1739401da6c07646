//! A column of numbers beside the dates: hours from 0 or from 1, half or quarter hours from 1, or times such as `1730`.

use std::collections::BTreeSet;

use crate::container::About;
use crate::layout::words;
use gamblor_table::labels::Zone;
use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, civil};
use gamblor_table::names::quoted;
use gamblor_table::{Error, Message, Result};

#[derive(Default)]
pub(super) struct DayParts {
    heading: String,
    /// Each record's number, or 0 if it spells its time in another way.
    numbers: Vec<u16>,
    /// The greatest number, and its line.
    most: Option<(u16, u64)>,
}

impl DayParts {
    pub(super) fn under(heading: &str) -> Self {
        Self { heading: heading.to_owned(), ..Self::default() }
    }

    pub(super) fn push(&mut self, record: usize, number: u16, line: u64) {
        self.numbers.resize(record, 0);
        self.numbers.push(number);
        self.most = self.most.filter(|&(most, _)| most >= number).or(Some((number, line)));
    }

    /// Adds to each date its time of day. True if the ticks are then instants, and no longer what clocks show.
    pub(super) fn add_to(
        mut self,
        ticks: &mut [i64],
        zone: Option<Zone>,
        about: &About,
        notes: &mut Vec<Message>,
    ) -> Result<bool> {
        let (heading, is_ending) = (quoted(&self.heading), words::is_hour_ending(&self.heading));
        let ending = || format!("{heading} is when an hour ends, so its step begins an hour before").into();
        let Some((most, line)) = self.most else {
            ticks.iter_mut().filter(|_| is_ending).for_each(|tick| *tick -= HOUR);
            notes.extend(is_ending.then(ending));
            return Ok(false);
        };
        self.numbers.resize(ticks.len(), 0);
        let mut seen = BTreeSet::new();
        seen.extend(self.numbers.iter().copied());
        let is_from_1 = !seen.contains(&0);
        // One mistyped hour must not pass for a finer numbering.
        let mostly_over = |limit: u16| seen.range(limit + 1..).count() * 3 > seen.len();
        let (unit, name) = match most {
            ..=25 => (HOUR, "hour"),
            46..=50 if mostly_over(25) => (30 * MINUTE, "half hour"),
            92..=100 if mostly_over(60) && seen.len() > 50 => (15 * MINUTE, "quarter hour"),
            101.. if mostly_over(99) && seen.iter().all(|number| number % 100 < 60) => {
                for (tick, number) in ticks.iter_mut().zip(self.numbers.iter().map(|&number| i64::from(number))) {
                    *tick += (number / 100 - i64::from(is_ending)) * HOUR + number % 100 * MINUTE;
                }
                notes.push(format!("{heading} is read as hours and minutes").into());
                notes.extend(is_ending.then(ending));
                return Ok(false);
            }
            _ => return Err(Error::input(format!("{most} in {heading} is not an hour of the day")).at(about.at(line))),
        };
        let is_short = |zone: &Zone| ticks.iter().all(|&day| day_length(zone, day) < DAY);
        let fills_day = most >= 24 || (most == 23 && zone.as_ref().is_some_and(is_short));
        let first = i64::from(is_ending || (is_from_1 && fills_day));
        if is_ending {
            notes.push(ending());
        } else if first == 1 {
            notes.push(format!("the {name}s run up to {most}, so {name} 1 is taken to begin at midnight").into());
        } else if unit != HOUR || !(words::is_hour(&self.heading) || words::is_date(&self.heading)) {
            notes.push(format!("{heading} is taken for the {name}s since midnight").into());
        }
        let elapsed: Vec<i64> = self.numbers.iter().map(|&number| (i64::from(number) - first) * unit).collect();
        let zone = zone.filter(|zone| counts_through_changes(zone, ticks, &elapsed, unit));
        // Among hours from 0, a 24 is the next midnight.
        let overruns = |record: usize| {
            let length = zone.as_ref().map_or(DAY, |zone| day_length(zone, ticks[record]));
            elapsed[record] / unit + first > length / unit
        };
        if let Some(record) = (0..elapsed.len()).find(|&record| overruns(record)) {
            let (number, day) = (self.numbers[record], civil(ticks[record]).date());
            let error = Error::worded(|shell| {
                let zone = shell.setting("tz", "Europe/Berlin");
                format!("{day} has no {name} {number}; if the clocks changed that day, give their zone, as in {zone}")
            });
            return Err(error.at(if number == most { about.at(line) } else { about.name.clone() }));
        }
        for (tick, elapsed) in ticks.iter_mut().zip(elapsed) {
            *tick = zone.as_ref().map_or(*tick, |zone| zone.instants(*tick)[0]) + elapsed;
        }
        notes.extend(
            zone.is_some().then(|| format!("the {name}s are counted on through a change of the clocks").into()),
        );
        Ok(zone.is_some())
    }
}

fn day_length(zone: &Zone, midnight: i64) -> i64 {
    zone.instants(midnight + DAY)[0] - zone.instants(midnight)[0]
}

/// Whether the numbers count the time since midnight, 1 to 23 or 1 to 25 when clocks change, and not what clocks show.
fn counts_through_changes(zone: &Zone, days: &[i64], elapsed: &[i64], unit: i64) -> bool {
    let records = || days.iter().copied().zip(elapsed.iter().copied());
    let is_skipped = |wall: i64| matches!(zone.instants(wall), [before, after] if before > after);
    let overruns = |(day, elapsed): (i64, i64)| elapsed >= 23 * HOUR && elapsed >= day_length(zone, day);
    unit != HOUR
        || records().any(|(day, elapsed)| elapsed >= DAY && day_length(zone, day) > DAY)
        || (records().any(|(day, elapsed)| is_skipped(day + elapsed)) && !records().any(overruns))
}
