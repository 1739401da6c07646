//! The labels of a file's rows, each as one integer.

use std::time::Duration;

use indexmap::IndexSet;

use crate::labels::calendar::{self, DAY, HOUR, MINUTE};
use crate::labels::{Extent, Spelt};
use crate::names::quoted;
use crate::read::cell::{Guess, Kind, whole};
use crate::read::container::About;
use crate::read::layout::words;
use crate::read::{DateOrder, Options};
use crate::{Error, Message, Result};

/// A key for each record.
#[derive(Debug)]
pub(in crate::read) struct Keys {
    pub(in crate::read) keys: Vec<i64>,
    pub(in crate::read) scale: Scale,
}

/// What the keys stand for.
#[derive(Debug)]
pub(in crate::read) enum Scale {
    /// The records' own numbers, from 1.
    Rows,
    /// Whole numbers. `cyclic` ones may start again, as hours do.
    Counts { cyclic: bool },
    /// Indexes into these labels.
    Text(IndexSet<String>),
    /// Wall ticks, with each one's offset in minutes if they have any.
    Times { offsets: Vec<i16>, extent: Extent, order: Option<DateOrder> },
}

/// How a column spells its times.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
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

pub(super) struct KeyReader {
    pub(super) keys: Keys,
    pub(super) order: Guess,
    spelling: Spelling,
    /// The least and the greatest number in a column of hours.
    hours: (i64, i64),
}

impl KeyReader {
    /// `sample` is the first labels' cells for each column that has a part in them, and `name` heads the first.
    pub(super) fn new(sample: &[Vec<String>], name: &str, options: &Options) -> Self {
        let first = sample.first().map_or(&[][..], Vec::as_slice);
        let count = |kind| first.iter().filter(|cell| Kind::of(cell) == kind).count();
        let (times, numbers, others) =
            (count(Kind::Time), count(Kind::Number), count(Kind::Text) + count(Kind::Garbled));
        let numeric: Vec<&str> =
            first.iter().map(String::as_str).filter(|cell| Kind::of(cell) == Kind::Number).collect();
        let is_numeric = numbers > 0 && numbers * 2 > others;
        let within =
            |range: std::ops::Range<f64>| numeric.iter().all(|cell| cell.parse().is_ok_and(|n| range.contains(&n)));
        let is_date =
            words::is_date(name) || words::part_of_time(name).is_some() || name.is_empty() || options.time.is_some();
        let epochs = [1e0, 1e3, 1e6, 1e9].into_iter().filter(|per_second| within(1e8 * per_second..1e10 * per_second));
        let spelling = match epochs.map(|per_second| Duration::from_nanos((1e9 / per_second) as u64)).next() {
            _ if times > numbers && times * 2 >= others => Some(Spelling::Words),
            _ if !is_numeric => None,
            _ if sample.len() > 1
                && within(1000.0..3000.0)
                && words::part_of_time(name) == Some(0)
                && is_months(&sample[1]) =>
            {
                Some(Spelling::Parts(sample.len().min(3)))
            }
            _ if is_date && numeric.iter().all(|cell| from_digits(cell).is_some()) => Some(Spelling::Digits),
            Some(unit) if is_date => Some(Spelling::Epoch(unit)),
            _ => (words::is_date(name) && name.to_lowercase().starts_with("dat") && within(20_000.0..80_000.0))
                .then_some(Spelling::Serial),
        };
        let scale = match spelling {
            _ if sample.is_empty() => Scale::Rows,
            Some(_) => Scale::Times { offsets: Vec::new(), extent: Extent::Moment, order: None },
            None if sample.len() == 1 && is_numeric && numeric.iter().all(|cell| whole(cell).is_some()) => {
                Scale::Counts { cyclic: words::is_step(name) && !name.to_lowercase().contains("step") }
            }
            None => Scale::Text(IndexSet::new()),
        };
        let order = Guess::new(options.date_order.map(|order| order as usize), DateOrder::Dmy as usize);
        Self {
            keys: Keys { keys: Vec::new(), scale },
            order,
            spelling: spelling.unwrap_or(Spelling::Words),
            hours: (24, 0),
        }
    }

    /// For labels that head columns. Every one of them is a step, so if one is plain text, they all are.
    pub(super) fn of_headings(headings: &[Vec<String>], options: &Options) -> Self {
        let mut reader = Self::new(headings, "", options);
        if headings[0].iter().any(|heading| Kind::of(heading) == Kind::Text) {
            reader.keys.scale = Scale::Text(IndexSet::new());
        }
        reader
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self.keys.scale, Scale::Text(_))
    }

    /// What a label of this column is, for a message.
    pub(super) fn expected(&self) -> &'static str {
        if matches!(self.keys.scale, Scale::Times { .. }) { "a date or a time" } else { "a whole number" }
    }

    /// Adds the key of a label, given in its parts. False if it is not a label of this column's kind.
    pub(super) fn push(&mut self, parts: &[&str], line: u64) -> Result<bool> {
        let key = match &mut self.keys.scale {
            Scale::Rows => Some(self.keys.keys.len() as i64 + 1),
            Scale::Counts { .. } => whole(parts[0]),
            Scale::Text(labels) => Some(labels.insert_full(parts.join(" ")).0 as i64),
            Scale::Times { .. } => self.time(parts).map(|time| self.settle(time, parts[0], line)).transpose()?,
        };
        self.keys.keys.extend(key);
        Ok(key.is_some())
    }

    fn time(&mut self, parts: &[&str]) -> Option<Spelt> {
        let moment = |tick, offset| Spelt { readings: [Some(tick); 2], offset, extent: Extent::Moment, dotted: false };
        let (mut time, rest) = match self.spelling {
            Spelling::Words => (Spelt::parse(parts[0])?, &parts[1..]),
            Spelling::Digits => (from_digits(parts[0])?, &parts[1..]),
            Spelling::Epoch(unit) => (moment(calendar::since_epoch(whole(parts[0])?, unit).ok()?, None), &parts[1..]),
            Spelling::Serial => (moment(calendar::of_serial(parts[0].parse().ok()?)?, None), &parts[1..]),
            Spelling::Parts(count) => {
                let plain = |part: &&str| whole(part).map_or((*part).to_owned(), |number| number.to_string());
                (Spelt::parse(&parts[..count].iter().map(plain).collect::<Vec<_>>().join("-"))?, &parts[count..])
            }
        };
        for (part, (unit, most)) in rest.iter().zip([(HOUR, 24), (MINUTE, 59), (calendar::SECOND, 59)]) {
            let number = whole(part).filter(|number| (0..=most).contains(number));
            if let Some(hour) = number.filter(|_| unit == HOUR) {
                self.hours = (self.hours.0.min(hour), self.hours.1.max(hour));
            }
            let clock =
                || Spelt::parse(&format!("1970-01-01 {part}")).filter(|_| unit == HOUR && whole(part).is_none());
            let clock = number
                .map(|number| moment(number * unit, None))
                .or_else(|| Spelt::parse(part).filter(|time| time.extent == Extent::Clock))
                .or_else(clock)?;
            time.readings = time.readings.map(|tick| Some(tick? + clock.readings[0]?));
            (time.offset, time.extent) = (time.offset.or(clock.offset), Extent::Moment);
        }
        Some(time)
    }

    /// The wall tick of a time, which must be spelt as those before it are.
    fn settle(&mut self, time: Spelt, cell: &str, line: u64) -> Result<i64> {
        let (Scale::Times { offsets, extent, .. }, before) = (&mut self.keys.scale, self.keys.keys.len()) else {
            unreachable!()
        };
        let differs =
            |what: &str| Error::input(format!("{} and the times above it differ: only some have {what}", quoted(cell)));
        if before > 0 && (time.extent == Extent::Clock) != (*extent == Extent::Clock) {
            return Err(differs("a date"));
        }
        *extent = if before == 0 || *extent == time.extent { time.extent } else { Extent::Moment };
        if before > 0 && time.offset.is_some() == offsets.is_empty() {
            return Err(differs("an offset from UTC"));
        }
        offsets.extend(time.offset.map(|offset| (offset / MINUTE) as i16));
        let order = [DateOrder::Dmy, DateOrder::Mdy][self.order.choice()];
        self.order.choose(time.readings, cell, line).map_err(|proof| {
            let first = if order == DateOrder::Dmy { "day" } else { "month" };
            Error::worded(|shell| match &proof {
                Some(proof) => format!("{} is not a date with the {first} first, as {proof} above is", quoted(cell)),
                None => format!("{} is not a date with {}", quoted(cell), shell.setting("date-order", order)),
            })
        })
    }

    /// The keys, once the whole file has been read.
    pub(super) fn finish(mut self, about: &About, options: &Options, notes: &mut Vec<Message>) -> Result<Keys> {
        let Scale::Times { offsets, order, extent } = &mut self.keys.scale else { return Ok(self.keys) };
        *order = self.order.is_certain().then(|| [DateOrder::Dmy, DateOrder::Mdy][self.order.choice()]);
        if let Some((cell, line)) = self.order.doubt() {
            let [dmy, mdy] = [DateOrder::Dmy, DateOrder::Mdy];
            if !Spelt::parse(cell).is_some_and(|time| time.dotted) {
                let error = Error::worded(|shell| {
                    let [dmy, mdy] = [dmy, mdy].map(|order| shell.setting("date-order", order));
                    format!("in \"{cell}\" either the day or the month may come first; give {dmy} or {mdy}")
                });
                return Err(error.at(about.at(*line)));
            }
            notes.push(Message::new(|s| {
                format!("\"{cell}\" is read with the day first; otherwise give {}", s.setting("date-order", mdy))
            }));
        }
        if self.hours.0 > 0 && self.hours.1 == 24 {
            self.keys.keys.iter_mut().for_each(|tick| *tick -= HOUR);
            notes.push("the hours run up to 24, so hour 1 is taken to begin at midnight".into());
        }
        match self.spelling {
            Spelling::Epoch(unit) => {
                notes.push(
                    format!("the labels are taken as times in UTC, counted in units of {unit:?} since 1970").into(),
                );
                offsets.resize(if options.tz.is_some() { self.keys.keys.len() } else { 0 }, 0);
            }
            Spelling::Serial => {
                notes.push("the labels are taken as a spreadsheet's dates, counted in days since 1900".into())
            }
            _ => {}
        }
        if *extent == Extent::Moment && offsets.is_empty() && self.keys.keys.iter().all(|tick| tick % DAY == 0) {
            *extent = Extent::Days(1);
        }
        Ok(self.keys)
    }
}

fn is_months(cells: &[String]) -> bool {
    cells
        .iter()
        .all(|cell| whole(cell).map_or(crate::labels::is_calendar_word(cell), |month| (1..=12).contains(&month)))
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
