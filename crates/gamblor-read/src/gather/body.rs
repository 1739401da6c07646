//! One pass over the body of a table.

use indexmap::IndexSet;

use super::keys::KeyReader;
use super::merged::Merged;
use super::sieve::Sieve;
use super::{Numbers, Records, Shape};
use crate::cell::{Guess, Kind, Value, Values};
use crate::container::{About, Row, Rows};
use crate::layout::{Form, Layout};
use crate::{Options, Repeats, limits};
use gamblor_table::names::quoted;
use gamblor_table::{Error, Result};

/// What a row's key, line and step take while they are gathered and arranged.
const ROW_BYTES: u64 = 32;

pub(super) struct Body<'a> {
    layout: &'a Layout,
    /// The columns that hold rewards.
    columns: &'a [usize],
    about: &'a About,
    options: &'a Options,
    sieve: Sieve<'a>,
    keys: KeyReader,
    reader: Values,
    values: Numbers,
    infinite: Vec<(usize, bool)>,
    lines: Vec<u32>,
    /// The names that rows give their places, and which of them each row has.
    names: IndexSet<String>,
    places: Vec<u32>,
    merged: Merged,
    /// How many values there may be before memory is looked at again.
    afforded: usize,
}

impl<'a> Body<'a> {
    /// `known` is what an earlier pass learnt of the decimal mark and the order of dates.
    pub(super) fn new(
        layout: &'a Layout,
        columns: &'a [usize],
        about: &'a About,
        options: &'a Options,
        known: Option<[Guess; 2]>,
    ) -> Result<Self> {
        let headings = || [columns.iter().map(|&column| layout.names[column].clone()).collect()];
        let mut keys = match (&layout.form, &layout.header) {
            (Form::Wide { label, .. } | Form::Long { label, .. }, _) => KeyReader::new(
                &layout.labels,
                &label.iter().map(|&column| &*layout.names[column]).collect::<Vec<_>>(),
                options,
            ),
            (Form::ByPlace { .. }, None) => KeyReader::new(&[], &[], options),
            (Form::ByPlace { .. }, Some(_)) => KeyReader::of_headings(&headings(), options),
        };
        let mut reader = Values::new(about, options);
        if let Some([decimal, order]) = known {
            (reader.decimal, keys.order) = (decimal, order);
        }
        let mut lines = Vec::new();
        if let Form::ByPlace { .. } = layout.form {
            let line = layout.header.as_ref().map_or(1, |header| header.row().line);
            for name in columns.iter().map(|&column| &layout.names[column]) {
                if !keys.push(&[name], line).map_err(|error| error.at(about.at(line)))? {
                    return Err(Error::input(format!("{} is not {}", quoted(name), keys.expected())).at(about.at(line)));
                }
                lines.push(line as u32);
            }
        }
        let sieve = Sieve::new(layout, about, options, columns);
        let (values, infinite, names, places, merged, afforded) = Default::default();
        Ok(Self {
            layout,
            columns,
            about,
            options,
            sieve,
            keys,
            reader,
            values,
            infinite,
            lines,
            names,
            places,
            merged,
            afforded,
        })
    }

    /// What is now known, if it shows that earlier rows were read the wrong way.
    pub(super) fn overturned(&self) -> Option<[Guess; 2]> {
        let guesses = [&self.reader.decimal, &self.keys.order];
        guesses.iter().any(|guess| guess.is_overturned()).then(|| guesses.map(Guess::afresh))
    }

    pub(super) fn push(&mut self, row: Row<'_>) -> Result<()> {
        if self.sieve.is_void(row) {
            return Ok(());
        }
        let is_data = match &self.layout.form {
            Form::Wide { label, .. } => self.label(row, label, None)?,
            Form::Long { label, place, .. } => self.label(row, label, *place)?,
            Form::ByPlace { names, .. } => self.name(row, *names)?,
        };
        if !is_data {
            return Ok(());
        }
        self.sieve.admit(row)?;
        if self.columns.is_empty() {
            self.values.push_exact(1, 0)?;
        }
        for &column in self.columns {
            let pushed = match self.reader.plain(row, column) {
                Some((units, decimals)) => self.values.push_exact(units, decimals),
                None => self.value(row, column),
            };
            pushed
                .map_err(|error| error.at(format!("{}, column {}", self.about.at(row.line), self.heading(column))))?;
        }
        if self.values.len() > self.afforded {
            let bytes = self.values.len() as u64 * self.values.width() + self.lines.len() as u64 * ROW_BYTES;
            limits::afford(&self.options.resources, bytes + bytes / 8).map_err(|error| error.at(&self.about.name))?;
            self.afforded = self.values.len() + self.values.len() / 8 + 1024;
            self.values.reserve(self.afforded + self.columns.len() + 1);
        }
        Ok(())
    }

    fn heading(&self, column: usize) -> String {
        let name = &self.layout.names[column];
        if self.layout.header.is_none() || name.is_empty() { (column + 1).to_string() } else { quoted(name) }
    }

    #[cold]
    fn value(&mut self, row: Row<'_>, column: usize) -> Result<()> {
        if row.raw(column).is_empty() {
            return self.values.push(None);
        }
        if self.options.repeats == Some(Repeats::Count) {
            return self.values.push((!Kind::of(row.cell(column)).is_blank()).then_some(1.into()));
        }
        match self.reader.read(row, column)? {
            Value::Empty => self.values.push(None),
            Value::Number(number) => self.values.push(Some(number)),
            Value::Infinite { positive } => {
                self.infinite.push((self.values.len(), positive));
                self.values.push(None)
            }
        }
    }

    /// Takes the label of a row that is a step or a cell, and the name of its place. False if it is no such row.
    fn label(&mut self, row: Row<'_>, label: &[usize], place: Option<usize>) -> Result<bool> {
        let mut parts: Vec<&str> = label.iter().chain(&place).map(|&column| row.cell(column)).collect();
        if self.about.rows == Rows::Sheet && self.columns.iter().any(|&column| !row.cell(column).is_empty()) {
            self.merged.fill(&mut parts);
        }
        let (parts, name) = parts.split_at(label.len());
        let fault = match (parts, name) {
            ([], _) if self.sieve.is_all_words(row) => {
                format!("{} is not a number", quoted(row.filled().next().unwrap_or_default()))
            }
            (["", ..], _) => "the row has no label; if it is a total, name it so".to_owned(),
            (_, [""]) => "the row names no place".to_owned(),
            ([first, ..], _)
                if self.keys.is_text() && (self.sieve.is_total(first) || self.sieve.is_remark(row, first)) =>
            {
                return Ok(false);
            }
            _ if self.keys.push(parts, row.line).map_err(|error| error.at(self.about.at(row.line)))? => {
                self.lines.push(row.line as u32);
                for &name in name {
                    let place = self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.into()).0);
                    self.places.push(place as u32);
                }
                return Ok(true);
            }
            _ => format!("{} is not {}", quoted(&parts.join(" ")), self.keys.expected()),
        };
        self.sieve.reject(row, fault).map(|()| false)
    }

    /// Takes the name of a row that is a place. False if it is no such row.
    fn name(&mut self, row: Row<'_>, names: Option<usize>) -> Result<bool> {
        let (first, numbered) = (row.filled().next().unwrap_or_default(), (self.names.len() + 1).to_string());
        let name = names.map_or(&*numbered, |column| row.cell(column));
        let fault = match name {
            "" => "the row names no place; if it is a total, name it so".to_owned(),
            _ if names.is_none() && Kind::of(first) == Kind::Text => format!("{} is not a number", quoted(first)),
            _ if names.is_some() && self.sieve.is_remark(row, name) => return Ok(false),
            _ if self.names.insert(name.to_owned()) => return Ok(true),
            _ => return Err(Error::input(format!("two places are named {}", quoted(name))).at(self.about.at(row.line))),
        };
        self.sieve.reject(row, fault).map(|()| false)
    }

    /// The records, with the places as the rows name them and none left out yet.
    pub(super) fn finish(self) -> Result<Records> {
        if self.values.len() == 0 {
            return Err(Error::input("it has no rows of numbers, so the table is empty").at(&self.about.name));
        }
        let mut notes =
            [&self.about.notes[..], &self.layout.notes, &self.sieve.finish()?, &self.reader.finish(self.about)?]
                .concat();
        notes.extend(
            self.merged
                .was_used
                .then(|| "an empty label or name is taken from the row above, as in merged cells".into()),
        );
        let keys = self.keys.finish(self.about, self.options, &mut notes)?;
        let shape = match self.layout.form {
            Form::ByPlace { .. } => Shape::ByPlace((0..self.names.len()).collect()),
            Form::Long { place: Some(_), .. } => Shape::Long(self.places),
            Form::Long { place: None, .. } | Form::Wide { .. } => Shape::Wide,
        };
        let (values, infinite, lines, files) = (self.values, self.infinite, self.lines, vec![(0, self.about.clone())]);
        let places = self.names.into_iter().collect();
        let (left_out, chosen, form, headings, advice) = Default::default();
        Ok(Records {
            keys,
            shape,
            values,
            infinite,
            places,
            left_out,
            chosen,
            lines,
            files,
            form,
            headings,
            advice,
            notes,
        })
    }
}
