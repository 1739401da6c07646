//! The labels of a file's rows, each as one integer.

use indexmap::IndexSet;

use super::day_parts::DayParts;
use super::short_years::ShortYears;
use super::spelling::{Spelling, has_iso_shape};
use crate::cell::{Guess, Kind, whole};
use crate::container::About;
use crate::layout::words;
use crate::{DateOrder, Options};
use gamblor_table::labels::calendar::{DAY, MINUTE};
use gamblor_table::labels::{Extent, Spelt, Zone};
use gamblor_table::names::quoted;
use gamblor_table::{Error, Message, Result};

/// A key for each record.
#[derive(Debug)]
pub(crate) struct Keys {
    pub(crate) keys: Vec<i64>,
    pub(crate) scale: Scale,
}

/// What the keys stand for.
#[derive(Debug)]
pub(crate) enum Scale {
    /// The records' own numbers, from 1.
    Rows,
    /// Whole numbers. `cyclic` ones may start again, as hours do.
    Counts { cyclic: bool },
    /// Indexes into these labels.
    Text(IndexSet<String>),
    /// Wall ticks, with each one's offset in minutes if they have any.
    Times { offsets: Vec<i16>, extent: Extent, order: Option<DateOrder> },
}

pub(super) struct KeyReader {
    pub(super) keys: Keys,
    pub(super) order: Guess,
    spelling: Spelling,
    day_parts: DayParts,
    short_years: ShortYears,
    /// A heading that says that the labels are ends, where they are read as beginnings all the same.
    ending: Option<String>,
}

impl KeyReader {
    /// `sample` is the first labels' cells for each column that has a part in them, and `names` head them.
    pub(super) fn new(sample: &[Vec<String>], names: &[&str], options: &Options) -> Self {
        let name = names.first().copied().unwrap_or_default();
        let first = sample.first().map_or(&[][..], Vec::as_slice);
        let count = |kind| first.iter().filter(|cell| Kind::of(cell) == kind).count();
        let (times, numbers, others) =
            (count(Kind::Time), count(Kind::Number), count(Kind::Text) + count(Kind::Garbled));
        let numeric: Vec<&str> =
            first.iter().map(String::as_str).filter(|cell| Kind::of(cell) == Kind::Number).collect();

        let has_kept_total = first.iter().any(|cell| Kind::of(cell) == Kind::Text && options.keeps(cell));
        let is_numeric = numbers > 0 && numbers * 2 > others && !has_kept_total;
        let are_times =
            (times > numbers && times * 2 >= others) || first.iter().take(1).any(|cell| has_iso_shape(cell));
        let spelling = if are_times && !has_kept_total {
            Some(Spelling::Words)
        } else {
            is_numeric.then(|| Spelling::of_numbers(&numeric, sample, names)).flatten()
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
        let spelling = spelling.unwrap_or(Spelling::Words);
        let (dates, times) = names.split_at(spelling.width().min(names.len()));
        let mut unheeded = dates.iter().chain(times.iter().filter(|name| !words::is_hour_ending(name)));
        Self {
            keys: Keys { keys: Vec::new(), scale },
            order,
            spelling,
            day_parts: DayParts::under(times.first().copied().unwrap_or_default()),
            short_years: ShortYears::new(options.date_order.is_none()),
            ending: unheeded.find(|name| words::is_ending(name)).map(|&name| name.to_owned()),
        }
    }

    /// For labels that head columns. Every one of them is a step, so if one is plain text, they all are.
    pub(super) fn of_headings(headings: &[Vec<String>], options: &Options) -> Self {
        let mut reader = Self::new(headings, &[], options);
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
            Scale::Times { .. } => self.time(parts, line).map(|time| self.settle(time, parts[0], line)).transpose()?,
        };
        self.keys.keys.extend(key);
        Ok(key.is_some())
    }

    fn time(&mut self, parts: &[&str], line: u64) -> Option<Spelt> {
        let (time, number) = self.spelling.read(parts)?;
        if let Some(number) = number {
            self.day_parts.push(self.keys.keys.len(), number, line);
        }
        self.short_years.push(parts[0]);
        Some(time)
    }

    /// The wall tick of a time, which must be spelt as those before it are.
    fn settle(&mut self, time: Spelt, cell: &str, line: u64) -> Result<i64> {
        let (Scale::Times { offsets, extent, .. }, before) = (&mut self.keys.scale, self.keys.keys.len()) else {
            unreachable!("only times are settled")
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
        let is_year_first = self.short_years.mend(&mut self.keys.keys, notes);
        *order =
            (self.order.is_certain() && !is_year_first).then(|| [DateOrder::Dmy, DateOrder::Mdy][self.order.choice()]);
        if let Some((cell, line)) = self.order.doubt().filter(|_| !is_year_first) {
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
        // Labels that state their offsets need no zone.
        let is_local = offsets.is_empty() && !matches!(self.spelling, Spelling::Epoch(_));
        let zone = options.tz.as_deref().filter(|_| is_local).map(Zone::named).transpose();
        let zone = zone.map_err(|error| error.within(|shell| shell.option("tz")))?;
        if self.day_parts.add_to(&mut self.keys.keys, zone, about, notes)? {
            offsets.resize(self.keys.keys.len(), 0);
        }
        notes.extend(
            self.ending
                .map(|name| format!("{} is taken for when each step begins, not when it ends", quoted(&name)).into()),
        );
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
