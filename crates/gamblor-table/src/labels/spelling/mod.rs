//! Dates and times as people spell them.

mod clock;
mod date;
mod extent;

use std::time::Duration;

use jiff::civil::DateTime;

pub use date::is_calendar_word;
pub use extent::Extent;

use super::calendar::{CALENDAR, DAY, civil, since_epoch, tick};
use super::{Tag, Zone};
use crate::choices::DateOrder;
use crate::{Error, Result};

/// What a piece of text says about a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelt {
    /// The wall tick if days come before months, and if they come after. At least one is there.
    pub readings: [Option<i64>; 2],
    pub offset: Option<i64>,
    pub tag: Option<Tag>,
    pub extent: Extent,
    /// Whether it is written as `11.03.2024` is, which only those who put the day first do.
    pub dotted: bool,
}

impl Spelt {
    pub fn parse(text: &str) -> Option<Self> {
        Self::plain(text.as_bytes()).or_else(|| Self::loose(text.trim()))
    }

    pub fn moment(wall: i64) -> Self {
        Self { readings: [Some(wall); 2], offset: None, tag: None, extent: Extent::Moment, dotted: false }
    }

    /// The fast path: `2024-03-11`, perhaps with ` 05:00` or `T05:00:00`.
    fn plain(text: &[u8]) -> Option<Self> {
        let pair = |at: usize| match text.get(at..at + 2) {
            Some(&[tens @ b'0'..=b'9', ones @ b'0'..=b'9']) => Some((tens - b'0') as i8 * 10 + (ones - b'0') as i8),
            _ => None,
        };
        let time = match text {
            [_, _, _, _, b'-', _, _, b'-', _, _, rest @ ..] => match rest {
                [] => None,
                [b' ' | b'T', _, _, b':', _, _] => Some((pair(11)?, pair(14)?, 0)),
                [b' ' | b'T', _, _, b':', _, _, b':', _, _] => Some((pair(11)?, pair(14)?, pair(17)?)),
                _ => return None,
            },
            _ => return None,
        };
        let year = i16::from(pair(0)?) * 100 + i16::from(pair(2)?);
        let (hour, minute, second) = time.unwrap_or_default();
        let wall = tick(DateTime::new(year, pair(5)?, pair(8)?, hour, minute, second, 0).ok().filter(|_| year > 0)?);
        Some(Self { extent: if time.is_some() { Extent::Moment } else { Extent::Days(1) }, ..Self::moment(wall) })
    }

    fn loose(text: &str) -> Option<Self> {
        if text.len() > 80 || !text.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        // .NET writes an instant in JSON as milliseconds since 1970.
        if let Some(count) = text.strip_prefix("/Date(").and_then(|rest| rest.strip_suffix(")/")) {
            let instant = since_epoch(count.parse().ok()?, Duration::from_millis(1)).ok()?;
            return Some(Self { offset: Some(0), ..Self::moment(instant) });
        }
        // A step that is given from its beginning to its end is labelled by its beginning.
        Self::single(text).or_else(|| Some(Self::range(text)?[0]))
    }

    /// The beginning and the end in `17:00 - 18:00`, or in `2024-03-11T17:00/PT1H`.
    pub fn range(text: &str) -> Option<[Self; 2]> {
        if let Some(slash) = text.find("/P") {
            let begin = Self::single(&text[..slash])?;
            let length: jiff::Span = text[slash + 1..].parse().ok()?;
            let readings = begin.readings.map(|wall| civil(wall?).checked_add(length).ok().map(tick));
            let end = Self { readings, extent: Extent::Moment, ..begin };
            return (readings != [None; 2] && begin.extent != Extent::Clock).then_some([begin, end]);
        }
        let (begin, end) = [" - ", "–", " to ", "/", "-"].iter().find_map(|dash| text.split_once(dash))?;
        Some([Self::single(begin.trim())?, Self::single(end.trim())?])
    }

    fn single(text: &str) -> Option<Self> {
        let (date, clock) = clock::split(text);
        let (time, offset, tag) =
            if clock.is_empty() { (0, None, None) } else { clock::parse(clock, date.ends_with('T'))? };
        if date.is_empty() {
            // In `05:00-06:00` the second half is no offset.
            let plain = !clock.is_empty() && offset.is_none_or(|offset| offset == 0);
            return plain.then_some(Self { extent: Extent::Clock, ..Self::moment(time) });
        }
        let date =
            date::parse(date).filter(|date| clock.is_empty() || (date.extent == Extent::Days(1) && time <= DAY))?;
        let readings = date.readings.map(|date| Some(tick(date?.into()) + time));
        // 24:00 is on the next day, which the last day does not have.
        readings.iter().flatten().all(|wall| wall <= CALENDAR.end()).then_some(Self {
            readings,
            offset,
            tag,
            extent: if clock.is_empty() { date.extent } else { Extent::Moment },
            dotted: date.dotted,
        })
    }

    /// The wall tick, or `None` if the text cannot be read in this order, or needs an order and has none.
    pub fn wall(&self, order: Option<DateOrder>) -> Option<i64> {
        match (order, self.readings) {
            (Some(order), readings) => readings[order as usize],
            (None, [Some(day_first), Some(month_first)]) => {
                (day_first == month_first || self.dotted).then_some(day_first)
            }
            (None, [day_first, month_first]) => day_first.or(month_first),
        }
    }

    /// The offset that it states, where a `zone` has the first say in what a tag means.
    pub fn offset_in(&self, zone: Option<&Zone>, wall: i64) -> Option<i64> {
        zone.zip(self.tag).and_then(|(zone, tag)| zone.meaning(tag, wall)).or(self.offset)
    }

    /// A time that a user typed, and its wall tick. A bare year is a time here, though in a cell it is a number.
    pub fn of_option(text: &str, order: Option<DateOrder>) -> Result<(Self, i64)> {
        let year = || Some(Self { extent: Extent::Months(12), ..Self::parse(&format!("{}-01", text.trim()))? });
        let spelt = Self::parse(text).or_else(year).ok_or_else(|| {
            Error::input(format!("\"{text}\" is not a date or a time; write one as 2024-03-11 or \"2024-03-11 18:00\""))
        })?;
        let wall = spelt.wall(order).or(spelt.wall(None)).ok_or_else(|| {
            Error::input(format!("in \"{text}\" either the day or the month may come first; write it as 2024-03-11"))
        })?;
        Ok((spelt, wall))
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::calendar::HOUR;
    use super::*;

    fn read(text: &str) -> Option<String> {
        Some(civil(Spelt::parse(text)?.wall(None)?).to_string())
    }

    #[test]
    fn dates_are_read_as_people_spell_them() {
        let spellings = "2024-03-14|2024/3/14|2024.03.14|14.03.2024|14.3.24|14/03/2024|3/14/24|14-mar-2024|14-Mar-24|\
            14MAR2024|March 14, 2024|Thu, 14 Mar 2024|Thursday, March 14th, 2024|14. März 2024|14 de marzo de 2024|\
            2024年3月14日|2024-Mar-14|2024-03-13 24:00|2024-03-14T00:00:00.000|3/14/2024 12:00:00 AM|14. 3. 2024|\
            2024-W11-4|2024W114|2024-074|2024-03-14/P1D";
        for text in spellings.split('|') {
            assert_eq!(read(text).as_deref(), Some("2024-03-14T00:00:00"), "{text}");
        }
    }

    #[test]
    fn times_of_day_are_read_as_people_spell_them() {
        let spellings = "2024-03-14 17:00|20240314:1700|2024-03-14T17|2024-03-14 17|3/14/2024 5:00 PM|14 Mar 2024, 5pm|\
            14.03.2024 17:00 Uhr|14.03.2024 17:00 - 14.03.2024 18:00|2024-03-14 17:00 - 18:00|20240314T170000|\
            Mar 14, 2024 at 5:00\u{202f}p.m.|/Date(1710435600000)/|14/03/2024 17h00|14.03.2024 17.00|\
            2024-W11-4T17:00|2024074T1700|2024-03-14T17:00Z/PT1H|2024-03-14T17.00.00";
        for text in spellings.split('|') {
            assert_eq!(read(text).as_deref(), Some("2024-03-14T17:00:00"), "{text}");
        }
        for (text, hours) in [("Z", 0), (" UTC", 0), ("+01:00", 1), (" -0500", -5), ("+02", 2), (" GMT+2", 2)] {
            assert_eq!(Spelt::parse(&format!("2024-03-14 17:00{text}")).unwrap().offset, Some(hours * HOUR), "{text}");
        }
        for (text, hours) in [(" CEST+0200", 2), (" EST-05:00", -5), ("−03:00", -3)] {
            assert_eq!(Spelt::parse(&format!("2024-03-14 17:00{text}")).unwrap().offset, Some(hours * HOUR), "{text}");
        }
        for text in ["2024-03-14T01.50", "2024-03-14T01,5Z", "2024-03-14T01:30.0", "14.03.2024 01.30"] {
            assert_eq!(read(text).as_deref(), Some("2024-03-14T01:30:00"), "{text}");
        }
        assert_eq!(read("25:05:00").unwrap(), "1970-01-02T01:05:00");
        let [begin, end] = Spelt::range("27/10/2024 02:00:00 (CEST) - 27/10/2024 02:00:00 (CET)").unwrap();
        assert_eq!([begin.offset, end.offset], [Some(2 * HOUR), Some(HOUR)]);
        assert_eq!(read("17:00-18:00").unwrap(), "1970-01-01T17:00:00");
    }

    #[test]
    fn the_fast_path_agrees_with_the_plain_one() {
        let mut random = ChaCha8Rng::seed_from_u64(3);
        let mut taken = 0;
        for _ in 0..20_000 {
            let [y, m, d, h, n, s] = [10_000, 14, 33, 26, 62, 62].map(|limit| random.random_range(0..limit));
            let text = format!("{y:04}-{m:02}-{d:02}T{h:02}:{n:02}:{s:02}");
            let text = &text[..[10, 16, 19][random.random_range(0..3)]];
            if let Some(fast) = Spelt::plain(text.as_bytes()) {
                assert_eq!(Some(fast), Spelt::loose(text), "{text}");
                taken += 1;
            }
        }
        assert!(taken > 10_000);
    }

    #[test]
    fn longer_periods_are_read_as_their_first_day() {
        for text in ["2024-04", "04/2024", "Apr 2024", "2024-Q2", "Q2 2024", "2024M04", "2024-W14"] {
            assert_eq!(read(text).as_deref(), Some("2024-04-01T00:00:00"), "{text}");
        }
    }

    #[test]
    fn what_is_no_time_or_is_in_doubt_is_not_read() {
        for text in [
            "",
            "12",
            "1.5",
            "2024.03",
            "1.250.000",
            "2024-02-30",
            "48:00",
            "2024-03-14 25:00",
            "North 1",
            "May",
            "01/02/2024",
            "1:2",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
        assert_eq!(read("9999-12-31 24:00"), None);
    }
}
