//! The ways in which columns spell a time: in words, as one number, or in parts.

use std::ops::Range;
use std::time::Duration;

use crate::cell::{Kind, whole};
use crate::layout::words;
use gamblor_table::labels::calendar::{self, HOUR, MINUTE, SECOND};
use gamblor_table::labels::{Extent, Spelt, is_calendar_word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Words,
    /// `20240311`, `2024031105` and so on.
    Digits,
    /// A count of these units since 1970, in UTC.
    Epoch(Duration),
    /// A spreadsheet's count of days.
    Serial,
    /// In a column each: the year, the month and perhaps the day.
    Parts(usize),
}

impl Spelling {
    /// How labels that are all `numbers` spell times, if they do. They are in the first of the columns of `sample`,
    /// which `names` head.
    pub(super) fn of_numbers(numbers: &[&str], sample: &[Vec<String>], names: &[&str]) -> Option<Self> {
        let name = names.first().copied().unwrap_or_default();
        let within = |range: Range<f64>| numbers.iter().all(|cell| decimal(cell).is_some_and(|n| range.contains(&n)));
        let is_month = |cell: &String| whole(cell).map_or(is_calendar_word(cell), |month| (1..=12).contains(&month));
        let part = words::part_of_time(name);
        // The first weeks or days of a year look like months.
        let is_other = |name: &&str| words::is_step(name) && words::part_of_time(name) != Some(1);
        let has_months =
            sample.get(1).is_some_and(|cells| cells.iter().all(is_month)) && !names.get(1).is_some_and(is_other);
        if part == Some(0) && within(1000.0..3000.0) && has_months {
            return Some(Self::Parts(sample.len().min(3)));
        }
        if part.is_none() && words::is_step(name) && !words::is_date(name) {
            return None;
        }
        // Seconds under `time` may be as many as a spreadsheet's days, but seldom have a fraction.
        let is_daily = name.is_empty() || name.to_lowercase().starts_with("da");
        let may_be_days = is_daily || (words::is_date(name) && numbers.iter().any(|cell| whole(cell).is_none()));
        let per_second =
            [1e0, 1e3, 1e6, 1e9].into_iter().find(|per_second| within(1e8 * per_second..1e10 * per_second));
        if numbers.iter().all(|cell| from_digits(cell).is_some()) {
            Some(Self::Digits)
        } else if may_be_days && within(25_569.0..60_000.0) {
            Some(Self::Serial)
        } else {
            let are_whole = numbers.iter().all(|cell| whole(cell).is_some());
            per_second.filter(|_| are_whole).map(|count| Self::Epoch(Duration::from_nanos((1e9 / count) as u64)))
        }
    }

    /// How many columns the date takes.
    pub(super) fn width(self) -> usize {
        if let Self::Parts(count) = self { count } else { 1 }
    }

    /// The time that a label's parts spell. A number after the date is returned apart, as only its whole column shows
    /// what it counts.
    pub(super) fn read(self, parts: &[&str]) -> Option<(Spelt, Option<u16>)> {
        let (mut time, rest) = match self {
            Self::Words => (Spelt::parse(parts[0])?, &parts[1..]),
            Self::Digits => (from_digits(parts[0])?, &parts[1..]),
            Self::Epoch(unit) => (Spelt::moment(calendar::since_epoch(whole(parts[0])?, unit).ok()?), &parts[1..]),
            Self::Serial => (Spelt::moment(calendar::of_serial(decimal(parts[0])?)?), &parts[1..]),
            Self::Parts(count) => {
                let plain = |part: &&str| whole(part).map_or((*part).to_owned(), |number| number.to_string());
                (Spelt::parse(&parts[..count].iter().map(plain).collect::<Vec<_>>().join("-"))?, &parts[count..])
            }
        };
        let number = rest.first().and_then(|part| whole(part));
        for (part, unit) in rest.iter().zip([HOUR, MINUTE, SECOND]) {
            let clock = match whole(part) {
                Some(number) if unit == HOUR => (0..=2400).contains(&number).then(|| Spelt::moment(0))?,
                Some(number) => (0..60).contains(&number).then(|| Spelt::moment(number * unit))?,
                None => time_of_day(part).filter(|_| unit == HOUR)?,
            };
            time.readings = time.readings.map(|tick| Some(tick? + clock.readings[0]?));
            (time.offset, time.extent) = (time.offset.or(clock.offset), Extent::Moment);
        }
        Some((time, number.map(|number| number as u16)))
    }
}

/// `17:00`, `17:00+01:00`, or `17 - 18`.
fn time_of_day(cell: &str) -> Option<Spelt> {
    let hours = cell.split_once(['-', '–']).and_then(|(begin, end)| whole(end.trim()).and(whole(begin.trim())));
    match hours {
        Some(hour) => (0..24).contains(&hour).then(|| Spelt::moment(hour * HOUR)),
        None if Kind::of(cell).is_blank() => None,
        None => Spelt::parse(cell)
            .filter(|time| time.extent == Extent::Clock)
            .or_else(|| Spelt::parse(&format!("1970-01-01 {cell}"))),
    }
}

/// Whether a label is meant for a date such as `2024-03-11`, though it may be none, or be beyond the calendar.
pub(super) fn has_iso_shape(cell: &str) -> bool {
    let parts = cell.trim_start_matches(['+', '-']).split(['-', ' ', 'T']).take(3);
    let lengths: Vec<usize> =
        parts.filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).map(str::len).collect();
    matches!(lengths[..], [year, 2, 2] if year >= 4)
}

fn decimal(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}

/// `202403`, `20240311`, or that with two digits each for the hour, the minute and the second.
fn from_digits(cell: &str) -> Option<Spelt> {
    let plausible = cell.bytes().all(|byte| byte.is_ascii_digit())
        && ["18", "19", "20", "21"].iter().any(|century| cell.starts_with(century));
    match cell.len() {
        6 if plausible => Spelt::parse(&format!("{}-{}", &cell[..4], &cell[4..])),
        8 if plausible => Spelt::parse(cell),
        10 | 12 | 14 if plausible => Spelt::parse(&format!("{}T{}", &cell[..8], &cell[8..])),
        _ => None,
    }
}
