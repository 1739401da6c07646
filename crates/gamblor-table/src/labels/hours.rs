//! Spans of the day that come round, such as `Mon-Fri 22:00..06:00`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::calendar::{DAY, HOUR, civil};
use super::{Extent, Spelt, Times, Zone};
use crate::{Error, Result};

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const EVERY_DAY: [bool; 7] = [true; 7];

/// A span of the local clock, on every day or on some days of the week. Parsed from `[DAYS ]FROM..UNTIL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hours {
    /// For each day from Monday, whether the span begins on it.
    days: [bool; 7],
    /// In ticks after midnight.
    begins: i64,
    /// In ticks of the clock: above 0, and at most a day.
    length: i64,
}

/// How much of a step lies within some hours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Nothing,
    Part,
    Whole,
}

impl Hours {
    /// How many ticks after midnight it begins.
    pub fn begins(self) -> i64 {
        self.begins
    }

    /// Whether it holds only on some days of the week.
    pub fn names_days(self) -> bool {
        self.days != EVERY_DAY
    }

    /// The parts of an interval in which the clock is within any of the spans. They are sorted, and none touch.
    ///
    /// With a zone the ticks are instants. A span then loses the hour that clocks skip, and has both of those that
    /// they repeat.
    pub fn ranges(spans: &[Self], zone: Option<&Zone>, interval: Range<i64>) -> Vec<Range<i64>> {
        let mut ranges = Vec::new();
        let mut start = interval.start;
        while start < interval.end {
            let offset = zone.map_or(0, |zone| zone.offset(start));
            let end = zone.map_or(interval.end, |zone| zone.next_change(start).min(interval.end));
            let on_wall = spans.iter().flat_map(|span| span.on_wall(start + offset..end + offset));
            ranges.extend(on_wall.map(|wall| wall.start - offset..wall.end - offset));
            start = end;
        }
        merged(ranges)
    }

    /// For each step, how much of it lies within the spans. With no spans, every step is whole.
    pub fn coverage(spans: &[Self], times: &Times) -> Vec<Coverage> {
        if spans.is_empty() {
            return vec![Coverage::Whole; times.count()];
        }
        let extent = times.extent();
        let mut ranges = Self::ranges(spans, times.zone(), extent.start..extent.end + 1).into_iter().peekable();
        let coverage = (0..times.count()).map(|step| {
            let begin = times.begin(step);
            // A lone time has no length.
            let end = times.end(step).max(begin + 1);
            while ranges.next_if(|range| range.end <= begin).is_some() {}
            match ranges.peek() {
                Some(range) if range.start <= begin && end <= range.end => Coverage::Whole,
                Some(range) if range.start < end => Coverage::Part,
                _ => Coverage::Nothing,
            }
        });
        coverage.collect()
    }

    /// The parts of an interval of wall ticks that lie within this span.
    fn on_wall(self, interval: Range<i64>) -> impl Iterator<Item = Range<i64>> {
        let days = interval.start.div_euclid(DAY) - 1..=interval.end.div_euclid(DAY);
        // 1970 began on a Thursday.
        let days = days.filter(move |day| self.days[(day + 3).rem_euclid(7) as usize]);
        let starts = days.map(move |day| day * DAY + self.begins);
        let parts = starts.map(move |start| start.max(interval.start)..(start + self.length).min(interval.end));
        parts.filter(|part| !part.is_empty())
    }
}

/// Sorts ranges, and joins those that overlap or touch.
pub fn merged<T: Ord + Copy>(ranges: impl IntoIterator<Item = Range<T>>) -> Vec<Range<T>> {
    let mut ranges = Vec::from_iter(ranges);
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let touches = later.start <= earlier.end;
        if touches {
            earlier.end = earlier.end.max(later.end);
        }
        touches
    });
    ranges
}

impl FromStr for Hours {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text.trim()).ok_or_else(|| {
            Error::input(format!("\"{text}\" is not a span of hours such as 18:00..07:00 or \"Mon-Fri 22:00..06:00\""))
        })
    }
}

fn parse(text: &str) -> Option<Hours> {
    let (days, times) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let (from, until) = times.split_once("..").or_else(|| times.split_once(['-', '–']))?;
    let begins = time_of_day(from)? % DAY;
    let length = (time_of_day(until)? - begins - 1).rem_euclid(DAY) + 1;
    let days = if days.is_empty() { EVERY_DAY } else { weekdays(days)? };
    Some(Hours { days, begins, length })
}

fn time_of_day(text: &str) -> Option<i64> {
    if let Ok(hour @ 0..=24) = text.trim().parse::<i64>() {
        return Some(hour * HOUR);
    }
    // The hours are those of the local clock, so a time that names a zone would be misread.
    let has_zone = Spelt::parse(&format!("1970-01-01 {}", text.trim())).is_some_and(|spelt| spelt.offset.is_some());
    Spelt::parse(text).filter(|spelt| spelt.extent == Extent::Clock && !has_zone)?.wall(None)
}

/// Reads `Mon-Fri`, `Sat,Sun` or `Fri-Mon,Wed`.
fn weekdays(text: &str) -> Option<[bool; 7]> {
    let mut days = [false; 7];
    for item in text.split(',') {
        let (first, last) = item.split_once("..").or_else(|| item.split_once(['-', '–'])).unwrap_or((item, item));
        let first = weekday(first)?;
        let more = (weekday(last)? + 7 - first) % 7;
        (first..=first + more).for_each(|day| days[day % 7] = true);
    }
    Some(days)
}

fn weekday(name: &str) -> Option<usize> {
    let name = name.trim().to_lowercase();
    WEEKDAYS.iter().position(|day| name.len() >= 2 && day.to_lowercase().starts_with(&name))
}

impl fmt::Display for Hours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.names_days() {
            let days = Vec::from_iter((0..7).filter(|&day| self.days[day]));
            let name = |day: usize| &WEEKDAYS[day][..3];
            let runs = days.chunk_by(|day, next| day + 1 == *next).map(|run| match *run {
                [first, .., last] => format!("{}-{}", name(first), name(last)),
                _ => name(run[0]).to_owned(),
            });
            write!(f, "{} ", Vec::from_iter(runs).join(","))?;
        }
        let clock = |ticks: i64| {
            let time = civil(ticks).time().to_string();
            time.strip_suffix(":00").unwrap_or(&time).to_owned()
        };
        write!(f, "{}..{}", clock(self.begins), clock(self.begins + self.length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The open ranges, in hours from the first day's midnight in UTC.
    fn open(spans: &[&str], zone: Option<&str>, days: Range<i64>) -> Vec<(i64, i64)> {
        let spans = Vec::from_iter(spans.iter().map(|span| span.parse::<Hours>().unwrap()));
        let zone = zone.map(|name| Zone::named(name).unwrap());
        let hour = |tick: i64| (tick - days.start * DAY) / HOUR;
        let ranges = Hours::ranges(&spans, zone.as_ref(), days.start * DAY..days.end * DAY);
        ranges.iter().map(|range| (hour(range.start), hour(range.end))).collect()
    }

    #[test]
    fn hours_read_back_as_they_are_spelt() {
        for text in ["18:00..07:00", "Mon-Fri 22:00..06:00", "Mon,Wed,Sat-Sun 00:00..00:00", "06:30:15..07:00"] {
            assert_eq!(text.parse::<Hours>().unwrap().to_string(), text);
        }
        assert_eq!("friday - mo 9-24".parse::<Hours>().unwrap().to_string(), "Mon,Fri-Sun 09:00..00:00");
        for text in ["", "18:00", "Mon-Fri", "Mon-Fry 1..2", "T 1..2", "25..26", "18:00Z..07:00Z", "2024-01-01..07:00"]
        {
            assert!(text.parse::<Hours>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_days_are_those_on_which_a_span_begins() {
        // Days 1 to 4 of 1970 are Friday to Monday.
        assert_eq!(open(&["Mon-Fri 22:00..06:00"], None, 1..5), [(0, 6), (22, 30), (94, 96)]);
        assert_eq!(open(&["Mon-Fri 22:00..06:00", "Sat-Sun 0..24"], None, 1..5), [(0, 6), (22, 72), (94, 96)]);
    }

    #[test]
    fn a_span_follows_the_clock_when_it_changes() {
        let spring = 19_813;
        let autumn = 20_023;
        assert_eq!(open(&["01:00..04:00"], Some("Europe/Berlin"), spring..spring + 1), [(0, 2), (23, 24)]);
        assert_eq!(open(&["02:00..03:00"], Some("Europe/Berlin"), spring..spring + 1), []);
        assert_eq!(open(&["02:00..03:00"], Some("Europe/Berlin"), autumn..autumn + 1), [(0, 2)]);
    }
}
