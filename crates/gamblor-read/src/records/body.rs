//! One pass over the body of a table.

use std::iter::repeat_n;

use gamblor_table::Table;
use indexmap::IndexSet;

use super::keys::Keys;
use super::{Arrangement, COLUMN_BYTES, Records};
use crate::Repeats;
use crate::about::{About, RowKind};
use crate::cell::{CellValue, Guess, Kind, Row, RowBuf, Values, not_a_number};
use crate::layout::{FileLayout, Form, Labelling, Merged, Roles, RowSieve};
use crate::wording::*;

/// What a record's key, line and step take while they are gathered and arranged.
const RECORD_BYTES: u64 = 40;

pub(super) struct Body<'a> {
    layout: &'a FileLayout<'a>,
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
    pub(super) fn new(layout: &'a FileLayout, lent: Option<&Table>, known: Option<[Guess; 2]>) -> Result<Self> {
        let (mut keys, mut reader) = (Keys::new(layout)?, Values::new(layout.about, layout.options));
        if let Some([decimal, order]) = known {
            (reader.decimal, keys.order) = (decimal, order);
        }
        let (lent, held) = (lent.map(|table| (table.clone(), Vec::new())), layout.names.len() as u64 * COLUMN_BYTES);
        let mut records = Records { lent, held, ..Records::default() };
        let line = layout.header.as_ref().map_or(1, |header| header.row().line);
        for &column in layout.roles.values.iter().filter(|_| layout.roles.form == Form::ByPlace) {
            keys.push_or_fail(&[&layout.names[column]], RowBuf::of(line, [""; 0]).row())?;
            records.lines.push(line as u32);
        }
        let (merged, names, places, afforded) = Default::default();
        Ok(Self { layout, sieve: RowSieve::new(layout), keys, reader, merged, records, names, places, afforded })
    }

    /// What is now known, if it shows that earlier rows were read the wrong way.
    pub(super) fn overturned(&self) -> Option<[Guess; 2]> {
        let guesses = [&self.reader.decimal, &self.keys.order];
        guesses.iter().any(|guess| guess.is_overturned()).then(|| guesses.map(Guess::afresh))
    }

    pub(super) fn push(&mut self, row: Row<'_>) -> Result<()> {
        let FileLayout { about, options, roles: Roles { form, place, values: columns, .. }, .. } = self.layout;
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
        let mut done = 0;
        loop {
            let (values, rest) = (&mut self.records.values, &columns[done..]);
            done += values.extend(|decimals, cells| self.reader.extend(row, rest, decimals, cells));
            let Some(&column) = columns.get(done) else { break };
            let pushed = match self.reader.plain(row, column) {
                Some((units, decimals)) => values.push_exact(units, decimals),
                None => self.value(row, column),
            };
            pushed.map_err(|error| error.at(self.at(row.line, column)))?;
            done += 1;
        }
        let Records { values, lines, held, .. } = &mut self.records;
        if values.len() > self.afforded {
            self.afforded = values.len() + values.len() / 8 + 1024;
            let room = self.afforded + columns.len() + 1;
            let bytes = room as u64 * values.width() + lines.len() as u64 * RECORD_BYTES + *held + about.held;
            options.afford(bytes).and_then(|()| values.reserve(room)).at(&about.name)?;
        }
        Ok(())
    }

    fn at(&self, line: u64, column: usize) -> String {
        let FileLayout { about, header, names, .. } = self.layout;
        match &*names[column] {
            name if header.is_none() || name.is_empty() => format!("{}, column {}", about.at(line), column + 1),
            name => format!("{}, column {}", about.at(line), quoted(name)),
        }
    }

    /// Takes a cell that the fast paths do not.
    #[cold]
    fn value(&mut self, row: Row<'_>, column: usize) -> Result<()> {
        let Records { values, infinite, .. } = &mut self.records;
        if row.raw(column).is_empty() {
            return values.push(None);
        }
        let counts = self.layout.options.repeats == Some(Repeats::Count);
        values.push(match self.reader.read(row, column) {
            Ok(CellValue::Empty) => None,
            _ if counts => (!row.kind(column).is_blank()).then_some(1.into()),
            Ok(CellValue::Number(number)) => Some(number),
            Ok(CellValue::Infinite { positive }) => infinite.insert(values.len(), positive).and(None),
            Err(error) => return Err(error),
        })
    }

    /// Takes the label of a row that is a step or a cell, and the name of its place. False if it is no such row.
    fn label(&mut self, row: Row<'_>) -> Result<bool> {
        let FileLayout { about, names, labelling, roles: Roles { form, label, place, values }, .. } = self.layout;
        let mut parts: Vec<&str> = label.iter().chain(place).map(|&column| row.cell(column)).collect();
        if about.rows == RowKind::Sheet && values.iter().any(|&column| !row.cell(column).is_empty()) {
            self.merged.fill(&mut parts);
        }
        let (name, is_text) = (place.and_then(|_| parts.pop()), matches!(labelling, Labelling::Text));
        let fault = match (&parts[..], name) {
            ([], _) if self.sieve.is_all_words(row) => Some(not_a_number(row.first())),
            (["", ..], _) => Some(say!("the row has no label; if it is a total, name it so")),
            (_, Some("")) => Some(say!("the row names no place")),
            ([first, ..], _) if is_text && (self.sieve.is_total(first) || self.sieve.is_remark(row, first)) => {
                return Ok(false);
            }
            _ => None,
        };
        // In a crossed table each column of the row is a record, whose heading is a part of its label.
        let (slot, others) = match *form {
            Form::Crossed { heading_first } => {
                let slot = if heading_first { 0 } else { parts.len() };
                parts.insert(slot, &names[values[0]]);
                (slot, &values[1..])
            }
            _ => (0, &[][..]),
        };
        if fault.is_some() || !self.keys.push(&parts, row)? {
            return self.sieve.reject(row, fault.unwrap_or_else(|| self.keys.fault(&parts))).map(|()| false);
        }
        for &column in others {
            parts[slot] = &names[column];
            self.keys.push_or_fail(&parts, row)?;
        }
        self.records.lines.extend(repeat_n(row.line as u32, 1 + others.len()));
        if let Some(name) = name {
            let place = self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.into()).0);
            self.places.extend(repeat_n(place as u32, 1 + others.len()));
        }
        Ok(true)
    }

    /// Takes the name of a row that is a place. False if it is no such row.
    fn name(&mut self, row: Row<'_>, names: Option<usize>) -> Result<bool> {
        let FileLayout { about, options, .. } = self.layout;
        let (first, numbered) = (row.first(), (self.names.len() + 1).to_string());
        let name = names.map_or(&*numbered, |column| row.cell(column));
        let fault = match name {
            "" => "the row names no place; if it is a total, name it so".into(),
            _ if names.is_none() && Kind::of(first) == Kind::Text && !options.is_na(first) => not_a_number(first),
            _ if names.is_some() && self.sieve.is_remark(row, name) => return Ok(false),
            _ if self.names.insert(name.to_owned()) => return Ok(true),
            _ => return Err(fault!("two places are named {}", quoted(name)).at(about.at(row.line))),
        };
        self.sieve.reject(row, fault).map(|()| false)
    }

    /// The records. `name` is that of a file which is one place.
    pub(super) fn finish(self, name: &str) -> Result<Records> {
        let Self { layout, mut records, .. } = self;
        let FileLayout { about, options, places, roles: Roles { form, place, values, .. }, .. } = layout;
        if records.values.len() == 0 && records.lent.as_ref().is_none_or(|(_, rows)| rows.is_empty()) {
            return Err(fault!("it has no rows of numbers, so the table is empty").at(&about.name));
        }
        records.notes =
            [&*about.notes, &layout.notes, &self.sieve.finish()?, &self.reader.finish(about)?, &places.notes].concat();
        if self.merged.was_used {
            records.notes.push(say!("an empty label or name is taken from the row above, as in merged cells"));
        }
        (records.shape, records.places) = match (form, place) {
            (Form::Wide, _) => (Arrangement::Wide, places.names.clone()),
            (Form::ByPlace, _) => (Arrangement::ByPlace((0..self.names.len()).collect()), Vec::from_iter(self.names)),
            (_, Some(_)) => (Arrangement::Long(self.places), Vec::from_iter(self.names)),
            (_, None) => (Arrangement::Wide, vec![name.to_owned()]),
        };
        if *form == Form::Wide {
            records.left_out = places.left_out.iter().map(|(_, name)| name.clone()).collect();
        } else {
            records.own()?;
        }
        records.are_named = place.is_some() || (layout.header.is_some() && *form != Form::ByPlace);
        let names_columns = options.selects() && options.selected(&layout.names).is_ok();
        records.chosen = *form == Form::Wide || (matches!(form, Form::Crossed { .. }) && names_columns);
        records.headings = values.iter().filter(|_| *form == Form::Long).map(|&at| layout.names[at].clone()).collect();
        (records.files, records.form) = (vec![(0, About::clone(about))], layout.description());
        (records.advice, records.doubt) = (layout.advice.clone(), places.doubt.clone());
        self.keys.finish(&mut records).map(|()| records)
    }
}
