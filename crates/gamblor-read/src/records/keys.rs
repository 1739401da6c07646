//! The labels of a file's rows, each as one integer.

use gamblor_table::labels::calendar::{DAY, MINUTE};
use gamblor_table::labels::{Extent, Spelt, Tag, Zone};
use indexmap::IndexSet;

use super::day_parts::DayParts;
use super::short_years::ShortYears;
use super::{Records, Scale, instants};
use crate::DateOrder;
use crate::cell::{Guess, Row, Typed, whole};
use crate::layout::{End, FileLayout, Labelling, Timing};
use crate::wording::*;

/// The offset of a time that states none, among others that do.
pub(super) const UNSTATED: i16 = i16::MIN;
const ORDERS: [DateOrder; 2] = [DateOrder::Dmy, DateOrder::Mdy];

pub(super) struct Keys<'a> {
    layout: &'a FileLayout<'a>,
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
    pub(super) fn new(layout: &'a FileLayout) -> Result<Self> {
        let (stated, [shown, written]) = (layout.options.date_order, layout.options.zones()?);
        let order = Guess::new(stated.map(|order| order as usize), DateOrder::Dmy as usize);
        let (zone, short_years) = (written.or(shown), ShortYears::new(stated.is_none()));
        let (keys, labels, stamps, offsets_seen, tags) = Default::default();
        Ok(Self { layout, zone, order, keys, labels, stamps, short_years, offsets_seen, tags })
    }

    /// What is wrong with a label that was not taken.
    pub(super) fn fault(&self, parts: &[&str]) -> Message {
        let due = if let Labelling::Times(_) = self.layout.labelling { "a date or a time" } else { "a whole number" };
        say!("{} is not {due}", quoted(&parts.join(" ")))
    }

    /// Adds the key of a label, given in its parts, which is on a row. False if it is no label of the right kind.
    pub(super) fn push(&mut self, parts: &[&str], row: Row<'_>) -> Result<bool> {
        let key = match &self.layout.labelling {
            Labelling::Rows => Some(self.keys.len() as i64 + 1),
            Labelling::Counts { .. } => whole(parts[0]),
            Labelling::Text => Some(self.labels.insert_full(parts.join(" ")).0 as i64),
            Labelling::Times(timing) => self.time(timing, parts, row).at(self.layout.about.at(row.line))?,
        };
        self.keys.extend(key);
        Ok(key.is_some())
    }

    /// The same for a label that is sure to be meant as one.
    pub(super) fn push_or_fail(&mut self, parts: &[&str], row: Row<'_>) -> Result<()> {
        let fault = |keys: &Self| Error::input(keys.fault(parts)).at(keys.layout.about.at(row.line));
        self.push(parts, row)?.then_some(()).ok_or_else(|| fault(self))
    }

    fn time(&mut self, timing: &Timing, parts: &[&str], row @ Row { line, .. }: Row<'_>) -> Result<Option<i64>> {
        let (parts, rest) = parts.split_at(if timing.has_parts { timing.spelling.width() + 1 } else { parts.len() });
        let part = rest.first().map(|part| whole(part).filter(|part| (1..=240).contains(part)));
        let time = match self.layout.roles.label.first().map(|&column| row.typed(column)) {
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
        if let Some(end) = timing.end {
            let end = match end {
                End::Column(column, spelling) => spelling.time(row.cell(column)),
                End::InLabel => Spelt::range(parts[parts.len() - 1]).map(|[_, end]| end),
            };
            let length = end.and_then(|end| self.length(wall, offset, end, line));
            self.stamps.lengths.push(length);
        }
        Ok(Some(wall))
    }

    /// The wall tick of a time, which must be spelt as those before it are.
    fn wall(&mut self, time: Spelt, cell: &str, line: u64) -> Result<i64> {
        let extent = self.stamps.extent.get_or_insert(time.extent);
        *extent = common(*extent, time.extent).ok_or_else(|| differs(cell, "a date"))?;
        let order = ORDERS[self.order.choice()];
        let first = if order == DateOrder::Dmy { "day" } else { "month" };
        self.order.choose(time.readings, cell, line).map_err(|proof| match proof {
            Some(proof) => fault!("{} is not a date with the {first} first, as {proof} above is", quoted(cell)),
            None => fault!("{} is not a date with {}", quoted(cell), setting("date-order", order)),
        })
    }

    /// Notes a time's offset. A tag may stand on some rows only, such as those around a change of the clocks.
    fn offset(&mut self, time: Spelt, wall: i64, cell: &str) -> Result<Option<i64>> {
        let (offset, is_open) = (time.offset_in(self.zone.as_ref(), wall), self.layout.options.file_tz.is_none());
        match time.tag {
            Some(tag) if offset.is_none() && is_open => {
                let cure = option(if self.zone.is_some() { "file-tz" } else { "tz" });
                return Err(fault!("{tag} in {} stands for several zones; name the one with {}", quoted(cell), cure));
            }
            Some(tag) => self.tags.extend((!self.tags.contains(&tag)).then_some(tag)),
            None => self.offsets_seen[usize::from(offset.is_some())] = true,
        }
        if self.offsets_seen == [true; 2] && is_open {
            return Err(fault!("without {}: {}", option("file-tz"), differs(cell, "an offset from UTC").message()));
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
        let until = match is_telling {
            true => self.order.choose(end.readings, "an end", line).ok()?,
            false => end.readings[self.order.choice()]?,
        };
        let extent = self.stamps.end_extent.get_or_insert(end.extent);
        *extent = common(*extent, end.extent).unwrap_or(Extent::Moment);
        let shift = offset.zip(end.offset_in(self.zone.as_ref(), until)).map_or(0, |(ours, theirs)| ours - theirs);
        Some(match end.extent {
            Extent::Clock if until == wall.rem_euclid(DAY) => 0,
            Extent::Clock => (until - wall - 1).rem_euclid(DAY) + 1,
            _ => until - wall + shift,
        })
    }

    /// Gives the records their keys, once the whole file has been read.
    pub(super) fn finish(mut self, records: &mut Records) -> Result<()> {
        let is_year_first = self.short_years.mend(&mut self.keys, &mut records.notes);
        self.stamps.order = (self.order.is_certain() && !is_year_first).then(|| ORDERS[self.order.choice()]);
        self.stamps.lengths.retain(|_| !is_year_first);
        if let Some((cell, line)) = self.order.doubt().filter(|_| !is_year_first) {
            let [day, month] = ORDERS.map(|order| setting("date-order", order));
            if !Spelt::parse(cell).is_some_and(|time| time.dotted) {
                let error =
                    fault!("in \"{cell}\" either the day or the month may come first; give {} or {}", day, month);
                return Err(error.at(self.layout.about.at(*line)));
            }
            records.notes.push(say!("\"{cell}\" is read with the day first; otherwise give {}", month));
        }
        if self.zone.is_none() && matches!(self.tags[..], [tag] if tag.is("PST")) {
            let cure = setting("tz", "Asia/Manila");
            records.notes.push(say!("PST is taken for Pacific time; otherwise give the zone, as in {}", cure));
        }
        records.keys = self.keys;
        records.scale = match &self.layout.labelling {
            Labelling::Rows => Scale::Rows,
            &Labelling::Counts { cyclic } => Scale::Counts { cyclic },
            Labelling::Text => Scale::Text(self.labels),
            Labelling::Times(timing) => instants::settle(records, self.stamps, timing, self.layout.options)?,
        };
        Ok(())
    }
}

/// How much time two spellings both name, unless only one has a date.
pub(super) fn common(one: Extent, other: Extent) -> Option<Extent> {
    ((one == Extent::Clock) == (other == Extent::Clock)).then_some(if one == other { one } else { Extent::Moment })
}

fn differs(cell: &str, what: &str) -> Error {
    fault!("{} and the times above it differ: only some have {what}", quoted(cell))
}
