//! The labels of a file's rows, each as one integer.

use gamblor_table::labels::calendar::{DAY, MINUTE};
use gamblor_table::labels::{Extent, Spelt, Tag, Zone};
use gamblor_table::names::quoted;
use gamblor_table::{Error, Message, Result};
use indexmap::IndexSet;

use super::day_parts::DayParts;
use super::short_years::ShortYears;
use super::{Records, Scale};
use crate::about::About;
use crate::cell::{Guess, Row, Typed, whole};
use crate::layout::{End, Labelling, Timing};
use crate::{DateOrder, Options};

/// The offset of a time that states none, among others that do.
pub(super) const UNSTATED: i16 = i16::MIN;
const ORDERS: [DateOrder; 2] = [DateOrder::Dmy, DateOrder::Mdy];

pub(super) struct Keys<'a> {
    labelling: &'a Labelling,
    options: &'a Options,
    /// The zone that says what a tag means.
    zone: Option<Zone>,
    pub(super) order: Guess,
    keys: Vec<i64>,
    labels: IndexSet<String>,
    stamps: Stamps,
    short_years: ShortYears,
    /// Whether some time has no offset, and whether some has one in figures, which all must then have.
    offsets_seen: [bool; 2],
    tags: Vec<Tag>,
}

/// What times say beside their wall ticks. A list is empty if none of them says that.
#[derive(Default)]
pub(super) struct Stamps {
    pub(super) extent: Option<Extent>,
    pub(super) order: Option<DateOrder>,
    /// In minutes.
    pub(super) offsets: Vec<i16>,
    /// From each time to its end, where it has one.
    pub(super) lengths: Vec<Option<i64>>,
    /// How much time the spelling of an end names.
    pub(super) end_extent: Option<Extent>,
    pub(super) day_parts: DayParts,
    /// Which part of its hour each is.
    pub(super) parts: Vec<u8>,
}

impl<'a> Keys<'a> {
    pub(super) fn new(labelling: &'a Labelling, options: &'a Options) -> Result<Self> {
        let order = Guess::new(options.date_order.map(|order| order as usize), DateOrder::Dmy as usize);
        let ([shown, written], short_years) = (options.zones()?, ShortYears::new(options.date_order.is_none()));
        let (keys, labels, stamps, offsets_seen, tags) = Default::default();
        Ok(Self {
            labelling,
            options,
            zone: written.or(shown),
            order,
            keys,
            labels,
            stamps,
            short_years,
            offsets_seen,
            tags,
        })
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self.labelling, Labelling::Text)
    }

    /// What is wrong with a label that was not taken.
    pub(super) fn fault(&self, parts: &[&str]) -> String {
        let due = if matches!(self.labelling, Labelling::Times(_)) { "a date or a time" } else { "a whole number" };
        format!("{} is not {due}", quoted(&parts.join(" ")))
    }

    /// Adds the key of a label, given in its parts and perhaps as a cell. False if it is no label of the right kind.
    pub(super) fn push(&mut self, parts: &[&str], cell: Option<(Row<'_>, usize)>, line: u64) -> Result<bool> {
        let key = match self.labelling {
            Labelling::Rows => Some(self.keys.len() as i64 + 1),
            Labelling::Counts { .. } => whole(parts[0]),
            Labelling::Text => Some(self.labels.insert_full(parts.join(" ")).0 as i64),
            Labelling::Times(timing) => self.time(timing, parts, cell, line)?,
        };
        self.keys.extend(key);
        Ok(key.is_some())
    }

    fn time(
        &mut self,
        timing: &Timing,
        parts: &[&str],
        cell: Option<(Row<'_>, usize)>,
        line: u64,
    ) -> Result<Option<i64>> {
        let (parts, rest) = parts.split_at(if timing.has_parts { timing.spelling.width() + 1 } else { parts.len() });
        let part = rest.first().map(|part| whole(part).filter(|part| (1..=240).contains(part)));
        let time = match cell.map(|(row, column)| row.typed(column)) {
            Some(Typed::Time(wall, offset)) => {
                Some((Spelt { offset: offset.map(|offset| i64::from(offset) * MINUTE), ..Spelt::moment(wall) }, None))
            }
            _ => timing.spelling.read(parts),
        };
        let Some((time, number)) = time.filter(|_| part != Some(None)) else { return Ok(None) };
        self.stamps.parts.extend(part.flatten().map(|part| part as u8));
        number.inspect(|&number| self.stamps.day_parts.push(self.keys.len(), number, line));
        self.short_years.push(parts[0]);
        let wall = self.wall(time, parts[0], line)?;
        let offset = self.offset(time, wall, parts[0])?;
        let end = timing.end.map(|end| match end {
            End::Column(column, spelling) => spelling.time(cell?.0.cell(column)),
            End::InLabel => Some(Spelt::range(parts[parts.len() - 1])?[1]),
        });
        if let Some(end) = end {
            let length = end.and_then(|end| self.length(wall, offset, end, line));
            self.stamps.lengths.push(length);
        }
        Ok(Some(wall))
    }

    /// The wall tick of a time, which must be spelt as those before it are.
    fn wall(&mut self, time: Spelt, cell: &str, line: u64) -> Result<i64> {
        let extent = self.stamps.extent.get_or_insert(time.extent);
        if (time.extent == Extent::Clock) != (*extent == Extent::Clock) {
            return Err(differs(cell, "a date"));
        }
        *extent = if *extent == time.extent { time.extent } else { Extent::Moment };
        let order = ORDERS[self.order.choice()];
        self.order.choose(time.readings, cell, line).map_err(|proof| {
            let first = if order == DateOrder::Dmy { "day" } else { "month" };
            Error::worded(|shell| match &proof {
                Some(proof) => format!("{} is not a date with the {first} first, as {proof} above is", quoted(cell)),
                None => format!("{} is not a date with {}", quoted(cell), shell.setting("date-order", order)),
            })
        })
    }

    /// Notes a time's offset. A tag may stand on some rows only, such as those around a change of the clocks.
    fn offset(&mut self, time: Spelt, wall: i64, cell: &str) -> Result<Option<i64>> {
        let offset = time.offset_in(self.zone.as_ref(), wall);
        match time.tag {
            Some(tag) if offset.is_none() && self.options.file_tz.is_none() => {
                return Err(Error::worded(|s| {
                    format!(
                        "{tag} in {} stands for several zones; name the one with {}",
                        quoted(cell),
                        s.option(if self.zone.is_some() { "file-tz" } else { "tz" })
                    )
                }));
            }
            Some(tag) => self.tags.extend((!self.tags.contains(&tag)).then_some(tag)),
            None => self.offsets_seen[usize::from(offset.is_some())] = true,
        }
        if self.offsets_seen == [true; 2] && self.options.file_tz.is_none() {
            return Err(
                differs(cell, "an offset from UTC").within(|shell| format!("without {}", shell.option("file-tz")))
            );
        }
        if offset.is_some() || !self.stamps.offsets.is_empty() {
            self.stamps.offsets.resize(self.keys.len(), UNSTATED);
            self.stamps.offsets.push(offset.map_or(UNSTATED, |offset| (offset / MINUTE) as i16));
        }
        Ok(offset)
    }

    fn length(&mut self, wall: i64, offset: Option<i64>, end: Spelt, line: u64) -> Option<i64> {
        // An end may show the order of the dates, but its doubts are not the labels'.
        let is_telling = end.readings.contains(&None) && self.order.doubt().is_some();
        let until = if is_telling {
            self.order.choose(end.readings, "an end", line).ok()?
        } else {
            end.readings[self.order.choice()]?
        };
        self.stamps.end_extent =
            Some(self.stamps.end_extent.filter(|&extent| extent != end.extent).map_or(end.extent, |_| Extent::Moment));
        let shift = offset.zip(end.offset_in(self.zone.as_ref(), until)).map_or(0, |(ours, theirs)| ours - theirs);
        Some(if end.extent == Extent::Clock && until != wall.rem_euclid(DAY) {
            (until - wall - 1).rem_euclid(DAY) + 1
        } else if end.extent == Extent::Clock {
            0
        } else {
            until - wall + shift
        })
    }

    /// Gives the records their keys, once the whole file has been read.
    pub(super) fn finish(mut self, records: &mut Records, about: &About) -> Result<Stamps> {
        let is_year_first = self.short_years.mend(&mut self.keys, &mut records.notes);
        self.stamps.order = (self.order.is_certain() && !is_year_first).then(|| ORDERS[self.order.choice()]);
        self.stamps.lengths.retain(|_| !is_year_first);
        if let Some((cell, line)) = self.order.doubt().filter(|_| !is_year_first) {
            let settings = |shell: gamblor_table::Shell| ORDERS.map(|order| shell.setting("date-order", order));
            if !Spelt::parse(cell).is_some_and(|time| time.dotted) {
                let error = Error::worded(|s| {
                    format!(
                        "in \"{cell}\" either the day or the month may come first; give {}",
                        settings(s).join(" or ")
                    )
                });
                return Err(error.at(about.at(*line)));
            }
            records.notes.push(Message::new(|s| {
                format!("\"{cell}\" is read with the day first; otherwise give {}", settings(s)[1])
            }));
        }
        records.notes.extend((self.zone.is_none() && matches!(self.tags[..], [tag] if tag.is("PST"))).then(|| {
            Message::new(|s| {
                format!(
                    "PST is taken for Pacific time; otherwise give the zone, as in {}",
                    s.setting("tz", "Asia/Manila")
                )
            })
        }));
        records.keys = self.keys;
        records.scale = match *self.labelling {
            Labelling::Counts { cyclic } => Scale::Counts { cyclic },
            Labelling::Text => Scale::Text(self.labels),
            Labelling::Rows | Labelling::Times(_) => Scale::Rows,
        };
        Ok(self.stamps)
    }
}

fn differs(cell: &str, what: &str) -> Error {
    Error::input(format!("{} and the times above it differ: only some have {what}", quoted(cell)))
}
