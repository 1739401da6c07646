//! One pass over the body of a table.

use std::iter::repeat_n;

use gamblor_table::Table;
use indexmap::IndexSet;

use super::data::{Arrangement, Borrowed, COLUMN_BYTES, Records};
use super::keys::Keys;
use super::units::RowUnits;
use crate::cell::{CellValue, Guess, Row, RowBuf, Values, is_text, not_a_number};
use crate::container::Container;
use crate::file_info::{FileInfo, RowKind};
use crate::infer::{FileLayout, Form, Labelling, Merged, Roles, RowFilter};
use crate::wording::*;
use crate::{DateOrder, Repeats};

/// What a record's key, line and step take while they are gathered and arranged.
const RECORD_BYTES: u64 = 40;

impl Records {
    /// Reads a table's body. `name` is that of its place, if it turns out to be one place.
    ///
    /// The rewards may be `borrowed` from a table that has a step for each row, and a place for each column of rewards.
    pub(crate) fn read(
        container: &Container,
        layout: &FileLayout,
        name: &str,
        borrowed: Option<&Table>,
    ) -> Result<Self> {
        let mut decimal = Values::new(layout.info, layout.options).decimal;
        let mut date_order = Guess::new(layout.options.date_order.map(|order| order as usize), DateOrder::Dmy as usize);
        loop {
            let mut body = Body::new(layout, borrowed, decimal, date_order)?;
            container.body(layout.body, &layout.needs(), |row| body.push(row).map(|()| !body.guessed_wrong()))?;
            if !body.guessed_wrong() {
                return body.finish(name);
            }
            decimal = body.values.decimal.for_rereading();
            date_order = body.keys.date_order().for_rereading();
        }
    }
}

struct Body<'a> {
    layout: &'a FileLayout<'a>,
    filter: RowFilter<'a>,
    keys: Keys<'a>,
    values: Values<'a>,
    units: RowUnits<'a>,
    merged: Merged,
    records: Records,
    /// The names that rows give their places.
    names: IndexSet<String>,
    /// Which of those each record has.
    places: Vec<u32>,
    /// How many values there may be before memory is checked again.
    afforded: usize,
}

impl<'a> Body<'a> {
    fn new(layout: &'a FileLayout, borrowed: Option<&Table>, decimal: Guess, date_order: Guess) -> Result<Self> {
        let mut body = Self {
            layout,
            filter: RowFilter::new(layout),
            keys: Keys::new(layout, date_order)?,
            values: Values::new(layout.info, layout.options),
            units: RowUnits::new(layout),
            merged: Merged::default(),
            records: Records::default(),
            names: IndexSet::new(),
            places: Vec::new(),
            afforded: 0,
        };
        body.values.decimal = decimal;
        body.records.borrowed = borrowed.map(|table| Borrowed { table: table.clone(), rows: Vec::new() });
        body.records.held = layout.names.len() as u64 * COLUMN_BYTES;
        if layout.roles.form == Form::ByPlace {
            body.take_labels_from_header()?;
        }
        Ok(body)
    }

    fn take_labels_from_header(&mut self) -> Result<()> {
        let line = self.layout.header.as_ref().map_or(1, |header| header.row().line);
        for &column in &self.layout.roles.values {
            self.keys.push_or_fail(&[&self.layout.names[column]], RowBuf::of(line, [""; 0]).row())?;
            self.records.lines.push(line as u32);
        }
        Ok(())
    }

    /// Whether a row has shown that earlier ones were read with the wrong decimal mark or order of dates.
    fn guessed_wrong(&self) -> bool {
        self.values.decimal.is_overturned() || self.keys.date_order().is_overturned()
    }

    fn push(&mut self, row: Row<'_>) -> Result<()> {
        if self.filter.skip_if_empty_or_header(row) {
            return Ok(());
        }
        let is_data =
            if self.layout.roles.form == Form::ByPlace { self.take_name(row)? } else { self.take_label(row)? };
        if !is_data {
            return Ok(());
        }
        self.filter.accept(row)?;
        let place = self.places.last().map_or(self.names.len().saturating_sub(1), |&place| place as usize);
        self.units.push(row, place)?;
        if let Some(borrowed) = &mut self.records.borrowed {
            borrowed.rows.push(row.line as u32 - 1);
            return Ok(());
        }
        self.take_values(row)?;
        if self.records.values.len() > self.afforded { self.reserve() } else { Ok(()) }
    }

    /// Takes as many cells at a time as the fastest path will, and then one by a slower path.
    fn take_values(&mut self, row: Row<'_>) -> Result<()> {
        let columns = &self.layout.roles.values;
        if columns.is_empty() {
            return self.records.values.push_exact(1, 0);
        }
        let mut done = 0;
        loop {
            let numbers = &mut self.records.values;
            done += numbers.extend(|decimals, cells| self.values.extend(row, &columns[done..], decimals, cells));
            let Some(&column) = columns.get(done) else { return Ok(()) };
            let pushed = match self.values.plain(row, column) {
                Some((units, decimals)) => numbers.push_exact(units, decimals),
                None => self.take_unusual_value(row, column),
            };
            pushed.map_err(|error| error.at(self.location(row.line, column)))?;
            done += 1;
        }
    }

    #[cold]
    fn take_unusual_value(&mut self, row: Row<'_>, column: usize) -> Result<()> {
        let Records { values: numbers, infinite, .. } = &mut self.records;
        if row.raw(column).is_empty() {
            return numbers.push(None);
        }
        let only_counts = self.layout.options.repeats == Some(Repeats::Count);
        let number = match self.values.read(row, column) {
            Ok(CellValue::Empty) => None,
            _ if only_counts => (!row.kind(column).is_blank()).then_some(1.into()),
            Ok(CellValue::Number(number)) => Some(number),
            Ok(CellValue::Infinite { positive }) => {
                infinite.insert(numbers.len(), positive);
                None
            }
            Err(error) => return Err(error),
        };
        numbers.push(number)
    }

    /// Makes room for an eighth more values, if there is the memory.
    fn reserve(&mut self) -> Result<()> {
        let FileLayout { info, options, roles, .. } = self.layout;
        let Records { values, lines, held, .. } = &mut self.records;
        self.afforded = values.len() + values.len() / 8 + 1024;
        let room = self.afforded + roles.values.len() + 1;
        let bytes = room as u64 * values.width() + lines.len() as u64 * RECORD_BYTES + *held + info.held;
        options.afford(bytes).and_then(|()| values.reserve(room)).at(&info.name)
    }

    fn location(&self, line: u64, column: usize) -> String {
        let FileLayout { info, header, names, .. } = self.layout;
        match &*names[column] {
            name if header.is_none() || name.is_empty() => format!("{}, column {}", info.at(line), column + 1),
            name => format!("{}, column {}", info.at(line), quoted(name)),
        }
    }

    /// Takes the label of a row that is a step or a cell, and the name of its place. Returns false if it is no such row.
    fn take_label(&mut self, row: Row<'_>) -> Result<bool> {
        let FileLayout { info, names, labelling, roles: Roles { form, label, place, values }, .. } = self.layout;
        let mut parts: Vec<&str> = label.iter().chain(place).map(|&column| row.cell(column)).collect();
        if info.rows == RowKind::Sheet && values.iter().any(|&column| !row.cell(column).is_empty()) {
            self.merged.fill(&mut parts);
        }
        let name = place.and_then(|_| parts.pop());
        if let Some(fault) = what_is_missing(&self.filter, row, &parts, name) {
            return self.filter.skip_or_refuse(row, fault).map(|()| false);
        }
        if let (Labelling::Text, Some(first)) = (labelling, parts.first())
            && (self.filter.skip_if_total(first) || self.filter.skip_if_remark(row, first))
        {
            return Ok(false);
        }
        // In a crossed table each column of the row is a record, whose heading is a part of its label.
        let mut heading_at = 0;
        let mut further_columns = &[][..];
        if let Form::Crossed { heading_first } = *form {
            heading_at = if heading_first { 0 } else { parts.len() };
            parts.insert(heading_at, &names[values[0]]);
            further_columns = &values[1..];
        }
        if !self.keys.push(&parts, row)? {
            return self.filter.skip_or_refuse(row, self.keys.fault(&parts)).map(|()| false);
        }
        for &column in further_columns {
            parts[heading_at] = &names[column];
            self.keys.push_or_fail(&parts, row)?;
        }
        let records = 1 + further_columns.len();
        self.records.lines.extend(repeat_n(row.line as u32, records));
        if let Some(name) = name {
            let place = self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.into()).0);
            self.places.extend(repeat_n(place as u32, records));
        }
        Ok(true)
    }

    /// Takes the name of a row that is a place. Returns false if it is no such row.
    fn take_name(&mut self, row: Row<'_>) -> Result<bool> {
        let FileLayout { info, options, roles, .. } = self.layout;
        let first = row.first();
        let number = (self.names.len() + 1).to_string();
        let name = roles.place.map_or(&*number, |column| row.cell(column));
        let fault = match roles.place {
            _ if name.is_empty() => "the row names no place; if it is a total, name it so".into(),
            None if is_text(first) && !options.is_na(first) => not_a_number(first),
            Some(_) if self.filter.skip_if_remark(row, name) => return Ok(false),
            _ if self.names.insert(name.to_owned()) => return Ok(true),
            _ => return Err(fault!("two places are named {}", quoted(name)).at(info.at(row.line))),
        };
        self.filter.skip_or_refuse(row, fault).map(|()| false)
    }

    /// The records. `name` is that of a file which is one place.
    fn finish(self, name: &str) -> Result<Records> {
        let Self { layout, mut records, .. } = self;
        let FileLayout { info, places, roles, .. } = layout;
        if records.values.len() == 0 && records.borrowed.as_ref().is_none_or(|borrowed| borrowed.rows.is_empty()) {
            return Err(fault!("it has no rows of numbers, so the table is empty").at(&info.name));
        }
        records.notes =
            [&*info.notes, &layout.notes, &self.filter.finish()?, &self.values.finish(info)?, &places.notes].concat();
        if self.merged.was_used {
            records.notes.push(say!("an empty label or name is taken from the row above, as in merged cells"));
        }
        records.shape = match (roles.form, roles.place) {
            (Form::ByPlace, _) => Arrangement::ByPlace((0..self.names.len()).collect()),
            (Form::Wide, _) | (_, None) => Arrangement::Wide,
            (_, Some(_)) => Arrangement::Long(self.places),
        };
        records.places = match (roles.form, &records.shape) {
            (Form::Wide, _) => places.names.clone(),
            (_, Arrangement::Wide) => vec![name.to_owned()],
            _ => self.names.into_iter().collect(),
        };
        if roles.form != Form::Wide {
            records.copy_borrowed()?;
        }
        records.headings = self.units.headings(&records.places);
        copy_from_layout(layout, &mut records);
        self.keys.finish(&mut records)?;
        if layout.place_may_be_remark {
            records.join_places_that_take_turns(name);
        }
        Ok(records)
    }
}

/// What a row lacks to be a step or a cell, given the `parts` of its label and the `name` of its place.
fn what_is_missing(filter: &RowFilter, row: Row<'_>, parts: &[&str], name: Option<&str>) -> Option<Message> {
    match (parts, name) {
        ([], _) if filter.is_all_words(row) => Some(not_a_number(row.first())),
        (["", ..], _) => Some(say!("the row has no label; if it is a total, name it so")),
        (_, Some("")) => Some(say!("the row names no place")),
        _ => None,
    }
}

/// Gives the records what later steps need to know of the layout.
fn copy_from_layout(layout: &FileLayout, records: &mut Records) {
    let FileLayout { info, options, places, roles, .. } = layout;
    match roles.form {
        Form::Wide => {
            records.left_out = places.left_out.iter().map(|(_, name)| name.clone()).collect();
            records.are_chosen = true;
        }
        Form::Crossed { .. } => records.are_chosen = options.selects() && options.selected(&layout.names).is_ok(),
        Form::Long | Form::ByPlace => {}
    }
    records.are_named = roles.place.is_some() || (layout.header.is_some() && roles.form != Form::ByPlace);
    records.files = vec![(0, FileInfo::clone(info))];
    records.form = layout.description();
    records.advice = layout.advice.clone();
    records.doubt = places.doubt.clone();
}
