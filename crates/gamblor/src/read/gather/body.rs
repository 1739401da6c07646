//! One pass over the body of a table.

use indexmap::IndexSet;

use super::keys::KeyReader;
use super::sieve::Sieve;
use super::{Numbers, Records, Shape};
use crate::names::quoted;
use crate::read::cell::{Guess, Kind, Value, Values};
use crate::read::container::{About, Row, Rows};
use crate::read::layout::{Form, Layout, words};
use crate::read::{Options, Repeats, limits};
use crate::{Error, Result};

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
    /// In a sheet, the last label and name, which stand for those below them in merged cells.
    above: Vec<String>,
    filled_down: bool,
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
        let headings = |steps: &[usize]| vec![steps.iter().map(|&column| layout.names[column].clone()).collect()];
        let mut keys = match (&layout.form, &layout.header) {
            (Form::Wide { label, .. } | Form::Long { label, .. }, _) => {
                KeyReader::new(&layout.labels, label.first().map_or("", |&column| &layout.names[column]), options)
            }
            (Form::ByPlace { .. }, None) => KeyReader::new(&[], "", options),
            (Form::ByPlace { .. }, Some(_)) => KeyReader::of_headings(&headings(columns), options),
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
        let (values, infinite, names, places, above) = Default::default();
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
            above,
            filled_down: false,
            afforded: 0,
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
            // Vectors double as they grow, and arranging them in steps takes as much again.
            let bytes = self.values.len() as u64 * self.values.width() + self.lines.len() as u64 * 16;
            limits::afford(&self.options.resources, 2 * bytes).map_err(|error| error.at(&self.about.name))?;
            self.afforded = self.values.len() + self.values.len() / 8 + 1024;
        }
        Ok(())
    }

    fn heading(&self, column: usize) -> String {
        let name = &self.layout.names[column];
        if self.layout.header.is_none() || name.is_empty() { (column + 1).to_string() } else { quoted(name) }
    }

    #[cold]
    fn value(&mut self, row: Row<'_>, column: usize) -> Result<()> {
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
        let mut above = std::mem::take(&mut self.above);
        let mut parts: Vec<&str> = label.iter().chain(&place).map(|&column| row.cell(column)).collect();
        let is_merged = self.about.rows == Rows::Sheet && parts.len() > 1 && !parts.iter().all(|part| part.is_empty());
        if is_merged
            && !parts.iter().any(|part| Kind::of(part) == Kind::Text && words::total(part) != words::Total::No)
            && self.columns.iter().any(|&column| !row.cell(column).is_empty())
        {
            above.resize(parts.len(), String::new());
            self.filled_down |= parts.contains(&"");
            above
                .iter_mut()
                .zip(&parts)
                .filter(|(_, part)| !part.is_empty())
                .for_each(|(above, part)| (*part).clone_into(above));
            parts = above.iter().map(String::as_str).collect();
        }
        let (parts, name) = parts.split_at(label.len());
        let fault = match (parts, name) {
            ([], _)
                if row.filled().next().is_some_and(|cell| matches!(Kind::of(cell), Kind::Text | Kind::Garbled))
                    && self.columns.iter().all(|&column| Kind::of(row.cell(column)) != Kind::Number) =>
            {
                Some(format!("{} is not a number", quoted(row.filled().next().unwrap_or_default())))
            }
            (["", ..], _) => Some("the row has no label; if it is a total, name it so".to_owned()),
            (_, [""]) => Some("the row names no place".to_owned()),
            ([first, ..], _)
                if self.keys.is_text() && (self.sieve.is_total(first) || self.sieve.is_remark(row, first)) =>
            {
                self.above = above;
                return Ok(false);
            }
            _ if self.keys.push(parts, row.line).map_err(|error| error.at(self.about.at(row.line)))? => None,
            _ => Some(format!("{} is not {}", quoted(&parts.join(" ")), self.keys.expected())),
        };
        if fault.is_none() {
            self.lines.push(row.line as u32);
            name.iter().for_each(|name| self.place(name));
        }
        self.above = above;
        fault.map_or(Ok(true), |fault| self.sieve.reject(row, fault).map(|()| false))
    }

    fn place(&mut self, name: &str) {
        let index = self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.to_owned()).0);
        self.places.push(index as u32);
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
            _ => format!("two places are named {}", quoted(name)),
        };
        self.sieve.reject(row, fault).map(|()| false)
    }

    /// The records, with the places as the rows name them and none left out yet.
    pub(super) fn finish(self) -> Result<Records> {
        if self.values.len() == 0 {
            return Err(Error::input("it has no rows of numbers, so the table is empty").at(&self.about.name));
        }
        let mut notes =
            [&self.about.notes[..], &self.layout.notes, &self.sieve.notes(), &self.reader.finish(self.about)?].concat();
        notes.extend(
            self.filled_down.then(|| "an empty label or name is taken from the row above, as in merged cells".into()),
        );
        let keys = self.keys.finish(self.about, self.options, &mut notes)?;
        let shape = match self.layout.form {
            Form::ByPlace { .. } => Shape::ByPlace((0..self.names.len()).collect()),
            Form::Long { place: Some(_), .. } => Shape::Long(self.places),
            Form::Long { place: None, .. } | Form::Wide { .. } => Shape::Wide,
        };
        let (values, infinite, lines, files) = (self.values, self.infinite, self.lines, vec![(0, self.about.clone())]);
        let (places, left_out, form) = (self.names.into_iter().collect(), Vec::new(), String::new());
        Ok(Records { keys, shape, values, infinite, places, left_out, chosen: false, lines, files, form, notes })
    }
}
