//! The first rows of a table: what each column holds, beside what its heading means.

use std::ops::Deref;

use gamblor_table::labels::is_calendar_word;

use super::header;
use super::table_start::TableStart;
use super::totals::is_total;
use super::words::{self, HeadingMeaning};
use crate::cell::Kind;
use crate::evidence::{ColumnFacts, TypedRow};
use crate::file_info::{FileInfo, RowKind};
use crate::wording::*;
use crate::{Options, selection};

pub(super) struct Head<'a> {
    columns: ColumnFacts<'a>,
    /// Empty where a column has no name. In a table with no header, they are the columns' numbers.
    pub(super) names: Vec<String>,
    pub(super) meanings: Vec<HeadingMeaning>,
    pub(super) has_header: bool,
    /// How many columns there are up to the last that has a name.
    pub(super) named_width: usize,
    /// How many cells the longest row of data has. Headings beyond that stand over nothing.
    pub(super) body_width: usize,
    pub(super) info: &'a FileInfo,
    pub(super) options: &'a Options,
}

impl<'a> Deref for Head<'a> {
    type Target = ColumnFacts<'a>;

    fn deref(&self) -> &ColumnFacts<'a> {
        &self.columns
    }
}

impl<'a> Head<'a> {
    pub(super) fn new(
        lines: &'a [TypedRow],
        start: TableStart,
        info: &'a FileInfo,
        options: &'a Options,
    ) -> Result<Self> {
        let names = header::names(lines, start, info);
        let rows = rows_of_data(&lines[start.body..], names.len(), options);
        let longest_line = rows.iter().map(|line| line.row.len()).max().filter(|_| info.rows == RowKind::Lines);
        let body_width = longest_line.unwrap_or(names.len());
        let named_width = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let mut columns = ColumnFacts::new(rows, names.len());
        if named_width > 0 {
            ignore_sparse_columns_from(named_width, &mut columns);
        }
        let has_header = start.header.is_some();
        let meanings =
            if has_header { meanings(&names, options)? } else { vec![HeadingMeaning::default(); names.len()] };
        Ok(Self { columns, names, meanings, has_header, named_width, body_width, info, options })
    }

    /// A column's heading. If there is no header, it is one that means nothing.
    pub(super) fn name(&self, column: usize) -> &str {
        if self.has_header { &self.names[column] } else { "?" }
    }

    /// What an option is to call a column.
    pub(super) fn reference(&self, column: usize) -> String {
        if self.has_header { selection::reference(column, &self.names) } else { format!("#{}", column + 1) }
    }

    /// Whether a column belongs to another table than a column of `values`, where tables with the same headings stand
    /// side by side. The second `time` goes with the second `value`.
    pub(super) fn is_of_other_table(&self, column: usize, values: usize) -> bool {
        let count = |at: usize, among: &[String]| among.iter().filter(|name| **name == self.names[at]).count();
        let rank = |at: usize| count(at, &self.names[..at]);
        self.kinds[column] == Kind::Time
            && count(column, &self.names) == count(values, &self.names)
            && rank(column) != rank(values)
    }

    pub(super) fn is_nameless(&self, column: usize) -> bool {
        self.name(column).is_empty()
    }

    /// Whether an option says to keep a column, whatever it looks like.
    pub(super) fn is_kept(&self, column: usize) -> bool {
        self.options.keeps(&self.names[column])
    }

    /// The columns that have a name or a value.
    pub(super) fn used(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.names.len()).filter(|&column| self.kinds[column] != Kind::Empty || !self.names[column].is_empty())
    }

    /// Whether a column of text only comments on its row, as a weekday or a status does.
    pub(super) fn is_remark(&self, column: usize) -> bool {
        self.meanings[column].remark || self.meanings[column].step || self.mostly(column, is_calendar_word)
    }

    /// Whether a column's cells are times of day, or the names of hours.
    pub(super) fn holds_hours(&self, column: usize) -> bool {
        matches!(self.kinds[column], Kind::Text | Kind::Time)
            && self.mostly(column, |cell| words::is_an_hour(cell, false))
    }

    /// Whether a name such as `HR`, `NO` or `Boise ID` stands among others of its kind, and so is a country or a state.
    pub(super) fn is_among_initials(&self, column: usize) -> bool {
        let Some(is_only_initials) = self.meanings[column].initials else { return false };
        let is_in_capitals = |column: usize| !is_only_initials || self.names[column].as_bytes()[1].is_ascii_uppercase();
        let is_alike = |&other: &usize| {
            let meaning = self.meanings[other];
            self.is_number(other)
                && meaning.initials == Some(is_only_initials)
                && is_in_capitals(other) == is_in_capitals(column)
                && !(meaning.step || meaning.counter || meaning.code)
        };
        let needed = if is_only_initials { 1 } else { 2 };
        self.used().filter(is_alike).take(needed).count() == needed
    }

    /// Whether a heading such as `Day` or `HR` names a place here, because its numbers are not those of steps.
    pub(super) fn only_sounds_like_steps(&self, column: usize) -> bool {
        let is_ambiguous = |column: usize| self.is_number(column) && self.meanings[column].ambiguous;
        let is_place = |column: usize| is_ambiguous(column) && !self.may_count_steps(column);
        // If `Day` is a place, so is the `Night` after it.
        is_ambiguous(column) && (column.saturating_sub(1)..=column).any(is_place)
    }

    fn may_count_steps(&self, column: usize) -> bool {
        if self.is_among_initials(column) {
            self.counts(column)
        } else {
            self.is_dense(column) || self.is_orderly(column) || self.rises(column)
        }
    }
}

/// The rows of a body that hold data and are not totals. If there are none, all that hold anything.
fn rows_of_data<'a>(body: &'a [TypedRow], width: usize, options: &Options) -> Vec<&'a TypedRow<'a>> {
    let is_total_row = |line: &TypedRow| {
        let texts = (0..width.min(4)).filter(|&column| line.kind(column) == Kind::Text);
        texts.map(|column| line.row.cell(column)).any(|name| is_total(name) && !options.keeps(name))
    };
    let rows: Vec<&TypedRow> = body.iter().filter(|line| line.is_data() && !is_total_row(line)).collect();
    if rows.is_empty() { body.iter().filter(|line| line.filled() > 0).collect() } else { rows }
}

/// A few numbers beyond the last heading have spilt out of their rows, and make no column.
fn ignore_sparse_columns_from(first: usize, columns: &mut ColumnFacts) {
    for column in first..columns.kinds.len() {
        if columns.cells(column).count() * 2 <= columns.rows.len() {
            columns.kinds[column] = Kind::Empty;
        }
    }
}

fn meanings(names: &[String], options: &Options) -> Result<Vec<HeadingMeaning>> {
    let mut meanings = Vec::with_capacity(names.len());
    for (at, name) in names.iter().enumerate() {
        options.resources.report("looking", at as u64, names.len() as u64)?;
        meanings.push(HeadingMeaning::of(name));
    }
    Ok(meanings)
}
