//! The ways in which columns spell a time: in words, as one number, or in parts.

use std::ops::Range;
use std::time::Duration;

use super::{Kind, integer, rough_number};
use gamblor_table::labels::calendar::{self, HOUR, MINUTE, SECOND};
use gamblor_table::labels::{Extent, Spelt};

/// A spreadsheet's counts of days from 1970 to 2064.
pub(crate) const SERIAL_DAYS: Range<f64> = 25_569.0..60_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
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
    /// How many columns the date takes.
    pub(crate) fn width(self) -> usize {
        if let Self::Parts(count) = self { count } else { 1 }
    }

    /// The offset from UTC that it implies.
    pub(crate) fn zone(self) -> Option<i64> {
        matches!(self, Self::Epoch(_)).then_some(0)
    }

    /// The time in one cell.
    pub(crate) fn time(self, cell: &str) -> Option<Spelt> {
        match self {
            Self::Words | Self::Parts(_) => Spelt::parse(cell),
            Self::Digits => from_digits(cell),
            Self::Epoch(unit) => calendar::since_epoch(integer(cell)?, unit).ok().map(Spelt::moment),
            Self::Serial => calendar::of_serial(rough_number(cell)?).map(Spelt::moment),
        }
    }

    /// The time that a label's parts spell. A number after the date is returned apart, as only its whole column shows
    /// what it counts.
    pub(crate) fn read(self, parts: &[&str]) -> Option<(Spelt, Option<u16>)> {
        let (date, rest) = parts.split_at(self.width());
        let plain = |part: &&str| integer(part).map_or((*part).to_owned(), |number| number.to_string());
        let mut time = match date {
            [only] => self.time(only)?,
            _ => self.time(&date.iter().map(plain).collect::<Vec<_>>().join("-"))?,
        };
        let Some((hours, finer)) = rest.split_first() else { return Some((time, None)) };
        let clock = if integer(hours).is_none() { time_of_day(hours) } else { None };
        let number = if clock.is_none() { Some(hour_number(hours)?) } else { None };
        let clock = clock.unwrap_or(Spelt::moment(0));
        let mut since_midnight = clock.readings[0]?;
        for (part, unit) in finer.iter().zip([MINUTE, SECOND]) {
            since_midnight += unit * integer(part).filter(|count| (0..=60).contains(count))?;
        }
        time.readings = time.readings.map(|tick| Some(tick? + since_midnight));
        time.offset = time.offset.or(clock.offset);
        time.tag = time.tag.or(clock.tag);
        time.extent = Extent::Moment;
        Some((time, number))
    }
}

/// `17:00`, `17:00+01:00`, or `17 - 18`.
fn time_of_day(cell: &str) -> Option<Spelt> {
    let stated = || Spelt::parse(&format!("1970-01-01 {cell}")).filter(|_| !Kind::of(cell).is_blank());
    match (hour_range(cell), Spelt::parse(cell).filter(|time| time.extent == Extent::Clock)) {
        (Some(hour), _) => Some(Spelt::moment(hour * HOUR)),
        // A time with no date loses its zone, so one that may have a zone is parsed behind a date.
        (_, Some(clock)) if !cell.ends_with([')', 'T', 'Z']) => Some(clock),
        (_, clock) => stated().or(clock),
    }
}

/// The hour that begins `17 - 18` or `23 - 00`.
pub(crate) fn hour_range(cell: &str) -> Option<i64> {
    let (begin, end) = cell.split_once(['-', '–'])?;
    let [begin, end] = [begin, end].map(|hour| hour.trim().parse().ok().filter(|hour| (0..=24).contains(hour)));
    begin.filter(|&begin| begin < 24 && end.is_some())
}

/// The number in `17`, `1730`, `Hour17` or `H3B`, where the letter tells apart the hour that clocks repeat.
pub(crate) fn hour_number(cell: &str) -> Option<u16> {
    let marks = if cell.starts_with(char::is_alphabetic) { " _.-" } else { "" };
    let figures = cell.trim_start_matches(|c: char| c.is_alphabetic() || marks.contains(c));
    let number = integer(figures.strip_suffix(['A', 'B', 'a', 'b']).unwrap_or(figures))?;
    (0..=2400).contains(&number).then_some(number as u16)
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
