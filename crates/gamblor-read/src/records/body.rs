//! One pass over the body of a table.

use gamblor_table::names::quoted;
use gamblor_table::{Error, Message, Result, Table};
use indexmap::IndexSet;

use super::keys::Keys;
use super::{COLUMN_BYTES, Records, Shape, instants};
use crate::about::{About, RowKind};
use crate::cell::{CellValue, Guess, Kind, Row, Values, not_a_number};
use crate::layout::{Form, Labelling, Layout, Merged, Roles, RowSieve};
use crate::{Options, Repeats, limits};

/// What a record's key, line and step take while they are gathered and arranged.
const RECORD_BYTES: u64 = 40;

pub(super) struct Body<'a> {
    layout: &'a Layout,
    about: &'a About,
    options: &'a Options,
    sieve: RowSieve<'a>,
    keys: Keys<'a>,
    reader: Values<'a>,
    merged: Merged,
    records: Records,
    /// The names that rows give their places, and which of them each record has.
    names: IndexSet<String>,
    places: Vec<u32>,
    /// How many values there may be before memory is looked at again.
    afforded: usize,
}

impl<'a> Body<'a> {
    /// `known` is what an earlier pass learnt of the decimal mark and the order of dates.
    pub(super) fn new(
        layout: &'a Layout,
        about: &'a About,
        options: &'a Options,
        lent: Option<&Table>,
        known: Option<[Guess; 2]>,
    ) -> Result<Self> {
        let (mut keys, mut reader) = (Keys::new(&layout.labelling, options)?, Values::new(about, options));
        if let Some([decimal, order]) = known {
            (reader.decimal, keys.order) = (decimal, order);
        }
        let (lent, held) = (lent.map(|table| (table.clone(), Vec::new())), layout.names.len() as u64 * COLUMN_BYTES);
        let mut records = Records { lent, held, ..Records::default() };
        let line = layout.header.as_ref().map_or(1, |header| header.row().line);
        for &column in layout.roles.values.iter().filter(|_| layout.roles.form == Form::ByPlace) {
            let name = &layout.names[column];
            if !keys.push(&[name], None, line).map_err(|error| error.at(about.at(line)))? {
                return Err(Error::input(keys.fault(&[name])).at(about.at(line)));
            }
            records.lines.push(line as u32);
        }
        let (sieve, (merged, names, places, afforded)) = (RowSieve::new(layout, about, options), Default::default());
        Ok(Self { layout, about, options, sieve, keys, reader, merged, records, names, places, afforded })
    }

    /// What is now known, if it shows that earlier rows were read the wrong way.
    pub(super) fn overturned(&self) -> Option<[Guess; 2]> {
        let guesses = [&self.reader.decimal, &self.keys.order];
        guesses.iter().any(|guess| guess.is_overturned()).then(|| guesses.map(Guess::afresh))
    }

    pub(super) fn push(&mut self, row: Row<'_>) -> Result<()> {
        let Roles { form, place, values: columns, .. } = &self.layout.roles;
        if self.sieve.is_void(row) || !if *form == Form::ByPlace { self.name(row, *place)? } else { self.label(row)? } {
            return Ok(());
        }
        self.sieve.admit(row)?;
        if let Some((_, rows)) = &mut self.records.lent {
            rows.push(row.line as u32 - 1);
            return Ok(());
        }
        if columns.is_empty() {
            self.records.values.push_exact(1, 0)?;
        }
        for &column in columns {
            let pushed = match self.reader.plain(row, column) {
                Some((units, decimals)) if self.records.values.try_push(units, decimals) => continue,
                Some((units, decimals)) => self.records.values.push_exact(units, decimals),
                None => self.value(row, column),
            };
            pushed
                .map_err(|error| error.at(format!("{}, column {}", self.about.at(row.line), self.heading(column))))?;
        }
        let Records { values, lines, held, .. } = &mut self.records;
        if values.len() > self.afforded {
            self.afforded = values.len() + values.len() / 8 + 1024;
            let room = self.afforded + columns.len() + 1;
            let bytes = room as u64 * values.width() + lines.len() as u64 * RECORD_BYTES + *held + self.about.held;
            limits::afford(&self.options.resources, bytes)
                .and_then(|()| values.reserve(room))
                .map_err(|error| error.at(&self.about.name))?;
        }
        Ok(())
    }

    fn heading(&self, column: usize) -> String {
        let name = &self.layout.names[column];
        if self.layout.header.is_none() || name.is_empty() { (column + 1).to_string() } else { quoted(name) }
    }

    #[cold]
    fn value(&mut self, row: Row<'_>, column: usize) -> Result<()> {
        let (values, cell) = (&mut self.records.values, row.raw(column));
        if cell.is_empty() {
            return values.push(None);
        }
        if self.options.repeats == Some(Repeats::Count) {
            let is_blank =
                Kind::of(row.cell(column)).is_blank() || matches!(self.reader.read(row, column), Ok(CellValue::Empty));
            return values.push((!is_blank).then_some(1.into()));
        }
        match self.reader.read(row, column)? {
            CellValue::Empty => values.push(None),
            CellValue::Number(number) => values.push(Some(number)),
            CellValue::Infinite { positive } => {
                self.records.infinite.push((values.len(), positive));
                values.push(None)
            }
        }
    }

    /// Takes the label of a row that is a step or a cell, and the name of its place. False if it is no such row.
    fn label(&mut self, row: Row<'_>) -> Result<bool> {
        let Roles { form, label, place, values } = &self.layout.roles;
        let mut parts: Vec<&str> = label.iter().chain(place).map(|&column| row.cell(column)).collect();
        if self.about.rows == RowKind::Sheet && values.iter().any(|&column| !row.cell(column).is_empty()) {
            self.merged.fill(&mut parts);
        }
        let name = place.and_then(|_| parts.pop());
        let fault: Message = match (&parts[..], name) {
            ([], _) if self.sieve.is_all_words(row) => not_a_number(row.filled().next().unwrap_or_default()),
            (["", ..], _) => "the row has no label; if it is a total, name it so".into(),
            (_, Some("")) => "the row names no place".into(),
            ([first, ..], _)
                if self.keys.is_text() && (self.sieve.is_total(first) || self.sieve.is_remark(row, first)) =>
            {
                return Ok(false);
            }
            _ => {
                // In a crossed table each column of the row is a record, whose heading is a part of its label.
                let (slot, count) = match *form {
                    Form::Crossed { heading_first } => {
                        (Some(if heading_first { 0 } else { parts.len() }), values.len())
                    }
                    _ => (None, 1),
                };
                slot.inspect(|&slot| parts.insert(slot, ""));
                let (before, typed) = (self.records.lines.len(), label.first().map(|&column| (row, column)));
                for (at, column) in values.iter().map(Some).chain([None]).take(count).enumerate() {
                    slot.zip(column).inspect(|&(slot, &column)| parts[slot] = &self.layout.names[column]);
                    match self.keys.push(&parts, typed, row.line).map_err(|error| error.at(self.about.at(row.line)))? {
                        true => self.records.lines.push(row.line as u32),
                        false if at == 0 => break,
                        false => return Err(Error::input(self.keys.fault(&parts)).at(self.about.at(row.line))),
                    }
                }
                if self.records.lines.len() > before {
                    let place = name.map(|name| {
                        self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.into()).0)
                    });
                    self.places.extend(place.into_iter().flat_map(|place| std::iter::repeat_n(place as u32, count)));
                    return Ok(true);
                }
                self.keys.fault(&parts).into()
            }
        };
        self.sieve.reject(row, fault).map(|()| false)
    }

    /// Takes the name of a row that is a place. False if it is no such row.
    fn name(&mut self, row: Row<'_>, names: Option<usize>) -> Result<bool> {
        let (first, numbered) = (row.filled().next().unwrap_or_default(), (self.names.len() + 1).to_string());
        let name = names.map_or(&*numbered, |column| row.cell(column));
        let fault = match name {
            "" => "the row names no place; if it is a total, name it so".into(),
            _ if names.is_none() && Kind::of(first) == Kind::Text && !self.options.is_na(first) => not_a_number(first),
            _ if names.is_some() && self.sieve.is_remark(row, name) => return Ok(false),
            _ if self.names.insert(name.to_owned()) => return Ok(true),
            _ => return Err(Error::input(format!("two places are named {}", quoted(name))).at(self.about.at(row.line))),
        };
        self.sieve.reject(row, fault).map(|()| false)
    }

    /// The records. `name` is that of a file which is one place.
    pub(super) fn finish(self, name: &str) -> Result<Records> {
        let Self { layout, about, options, mut records, .. } = self;
        let Roles { form, place, values, .. } = &layout.roles;
        if records.values.len() == 0 && records.lent.as_ref().is_none_or(|(_, rows)| rows.is_empty()) {
            return Err(Error::input("it has no rows of numbers, so the table is empty").at(&about.name));
        }
        records.notes =
            [&about.notes[..], &layout.notes, &self.sieve.finish()?, &self.reader.finish(about)?, &layout.places.notes]
                .concat();
        records.notes.extend(
            self.merged
                .was_used
                .then(|| "an empty label or name is taken from the row above, as in merged cells".into()),
        );
        (records.shape, records.places) = match (form, place) {
            (Form::Wide, _) => (Shape::Wide, layout.places.names.clone()),
            (Form::ByPlace, _) => (Shape::ByPlace((0..self.names.len()).collect()), Vec::from_iter(self.names)),
            (_, Some(_)) => (Shape::Long(self.places), Vec::from_iter(self.names)),
            (_, None) => (Shape::Wide, vec![name.to_owned()]),
        };
        if *form == Form::Wide {
            records.left_out = layout.places.left_out.iter().map(|(_, name)| name.clone()).collect();
        } else {
            records.own()?;
        }
        let chose_columns =
            matches!(form, Form::Crossed { .. }) && options.selects() && options.selected(&layout.names()).is_ok();
        records
            .headings
            .extend(values.iter().filter(|_| *form == Form::Long).map(|&value| layout.names[value].clone()));
        (records.chosen, records.files) = (*form == Form::Wide || chose_columns, vec![(0, about.clone())]);
        (records.form, records.advice, records.doubt) =
            (layout.description(), layout.advice.clone(), layout.places.doubt.clone());
        let stamps = self.keys.finish(&mut records, about)?;
        if let Labelling::Times(timing) = &layout.labelling {
            instants::settle(&mut records, stamps, timing, options)?;
        }
        Ok(records)
    }
}
