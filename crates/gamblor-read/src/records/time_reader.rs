//! Labels that are times, one row at a time.

use gamblor_table::labels::calendar::{DAY, MINUTE};
use gamblor_table::labels::{Extent, Spelt, Tag, Zone};

use super::data::{KeyKind, Records};
use super::offsets::UNSTATED;
use super::short_years::ShortYears;
use super::start_times::{self, TimeDetails};
use crate::DateOrder;
use crate::cell::{Guess, Row, Typed, integer};
use crate::infer::{End, FileLayout, Timing};
use crate::wording::*;

const ORDERS: [DateOrder; 2] = [DateOrder::Dmy, DateOrder::Mdy];

pub(super) struct TimeReader<'a> {
    layout: &'a FileLayout<'a>,
    /// The zone that says what a tag such as `CST` means.
    zone: Option<Zone>,
    pub(super) date_order: Guess,
    details: TimeDetails,
    short_years: ShortYears,
    /// Whether some time has an offset in figures, and whether some has no offset. A file may not have both.
    has_offset: bool,
    lacks_offset: bool,
    tags: Vec<Tag>,
}

impl<'a> TimeReader<'a> {
    pub(super) fn new(layout: &'a FileLayout, date_order: Guess) -> Result<Self> {
        let [shown, written] = layout.options.zones()?;
        Ok(Self {
            layout,
            zone: written.or(shown),
            date_order,
            details: TimeDetails::default(),
            short_years: ShortYears::new(layout.options.date_order.is_none()),
            has_offset: false,
            lacks_offset: false,
            tags: Vec::new(),
        })
    }

    /// The wall tick of a record's label, or `None` if it is no time. Whatever else the label says is kept for later.
    pub(super) fn read(&mut self, record: usize, timing: &Timing, parts: &[&str], row: Row<'_>) -> Result<Option<i64>> {
        let (parts, rest) = parts.split_at(if timing.has_parts { timing.spelling.width() + 1 } else { parts.len() });
        let Some((time, day_part)) = self.parse(timing, parts, row) else { return Ok(None) };
        if let Some(cell) = rest.first() {
            let Some(hour_part @ 1..=240) = integer(cell) else { return Ok(None) };
            self.details.hour_parts.push(hour_part as u8);
        }
        if let Some(number) = day_part {
            self.details.day_parts.push(record, number, row.line);
        }
        self.short_years.push(parts[0]);
        let wall = self.wall(time, parts[0], row.line)?;
        let offset = self.offset(time, wall, parts[0])?;
        if offset.is_some() || !self.details.offsets.is_empty() {
            self.details.offsets.resize(record, UNSTATED);
            self.details.offsets.push(offset.map_or(UNSTATED, |offset| (offset / MINUTE) as i16));
        }
        if let Some(end) = timing.end {
            let end = match end {
                End::Column(column, spelling) => spelling.time(row.cell(column)),
                End::InLabel => Spelt::range(parts[parts.len() - 1]).map(|[_, end]| end),
            };
            let length = end.and_then(|end| self.length(wall, offset, end, row.line));
            self.details.lengths.push(length);
        }
        Ok(Some(wall))
    }

    /// The time, and any number that stands for its part of the day.
    fn parse(&self, timing: &Timing, parts: &[&str], row: Row<'_>) -> Option<(Spelt, Option<u16>)> {
        match self.layout.roles.label.first().map(|&column| row.typed(column)) {
            Some(Typed::Time(wall, minutes)) => {
                let offset = minutes.map(|minutes| i64::from(minutes) * MINUTE);
                Some((Spelt { offset, ..Spelt::moment(wall) }, None))
            }
            _ => timing.spelling.read(parts),
        }
    }

    /// The wall tick of a time, which must be spelt as those before it are.
    fn wall(&mut self, time: Spelt, cell: &str, line: u64) -> Result<i64> {
        let extent = self.details.extent.get_or_insert(time.extent);
        *extent = common_extent(*extent, time.extent).ok_or_else(|| only_some_have("a date", cell))?;
        let order = ORDERS[self.date_order.choice()];
        let first = if order == DateOrder::Dmy { "day" } else { "month" };
        self.date_order.choose(time.readings, cell, line).map_err(|proof| match proof {
            Some(proof) => fault!("{} is not a date with the {first} first, as {proof} above is", quoted(cell)),
            None => fault!("{} is not a date with {}", quoted(cell), setting("date-order", order)),
        })
    }

    /// A time's offset. A tag may stand on some rows only, such as those around a change of the clocks.
    fn offset(&mut self, time: Spelt, wall: i64, cell: &str) -> Result<Option<i64>> {
        let offset = time.offset_in(self.zone.as_ref(), wall);
        let has_no_fallback = self.layout.options.file_tz.is_none();
        match time.tag {
            Some(tag) if offset.is_none() && has_no_fallback => {
                let remedy = option(if self.zone.is_some() { "file-tz" } else { "tz" });
                return Err(fault!("{tag} in {} stands for several zones; name the one with {}", quoted(cell), remedy));
            }
            Some(tag) if !self.tags.contains(&tag) => self.tags.push(tag),
            Some(_) => {}
            None if offset.is_some() => self.has_offset = true,
            None => self.lacks_offset = true,
        }
        if self.has_offset && self.lacks_offset && has_no_fallback {
            let cause = only_some_have("an offset from UTC", cell);
            return Err(fault!("without {}: {}", option("file-tz"), cause.message()));
        }
        Ok(offset)
    }

    /// The ticks from a row's time to its end.
    fn length(&mut self, wall: i64, offset: Option<i64>, end: Spelt, line: u64) -> Option<i64> {
        // An end such as 13/01 may settle the order of the dates. One that reads both ways adds no doubt.
        let settles_order = end.readings.contains(&None) && self.date_order.doubt().is_some();
        let until = match settles_order {
            true => self.date_order.choose(end.readings, "an end", line).ok()?,
            false => end.readings[self.date_order.choice()]?,
        };
        let extent = self.details.end_extent.get_or_insert(end.extent);
        *extent = common_extent(*extent, end.extent).unwrap_or(Extent::Moment);
        let shift = offset.zip(end.offset_in(self.zone.as_ref(), until)).map_or(0, |(ours, theirs)| ours - theirs);
        Some(match end.extent {
            Extent::Clock if until == wall.rem_euclid(DAY) => 0,
            Extent::Clock => (until - wall - 1).rem_euclid(DAY) + 1,
            _ => until - wall + shift,
        })
    }

    /// Turns the records' keys from wall ticks into the times at which they begin.
    pub(super) fn finish(mut self, records: &mut Records, timing: &Timing) -> Result<KeyKind> {
        if self.short_years.put_year_first_if_better(&mut records.keys, &mut records.notes) {
            self.details.lengths.clear();
        } else {
            self.details.order = self.date_order.is_certain().then(|| ORDERS[self.date_order.choice()]);
            records.notes.extend(self.note_on_date_order()?);
        }
        if self.zone.is_none() && matches!(self.tags[..], [tag] if tag.is("PST")) {
            let remedy = setting("tz", "Asia/Manila");
            records.notes.push(say!("PST is taken for Pacific time; otherwise give the zone, as in {}", remedy));
        }
        start_times::resolve(records, self.details, timing, self.layout.options)
    }

    /// If no date showed the order, the file is refused. Only dates with dots are taken to have the day first.
    fn note_on_date_order(&self) -> Result<Option<Message>> {
        let Some((cell, line)) = self.date_order.doubt() else { return Ok(None) };
        let [day, month] = ORDERS.map(|order| setting("date-order", order));
        if Spelt::parse(cell).is_some_and(|time| time.dotted) {
            return Ok(Some(say!("\"{cell}\" is read with the day first; otherwise give {}", month)));
        }
        let error = fault!("in \"{cell}\" either the day or the month may come first; give {} or {}", day, month);
        Err(error.at(self.layout.info.at(*line)))
    }
}

/// How much time two spellings both name, unless only one has a date.
pub(super) fn common_extent(one: Extent, other: Extent) -> Option<Extent> {
    ((one == Extent::Clock) == (other == Extent::Clock)).then_some(if one == other { one } else { Extent::Moment })
}

fn only_some_have(what: &str, cell: &str) -> Error {
    fault!("{} and the times above it differ: only some have {what}", quoted(cell))
}
