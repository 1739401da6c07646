//! The evidence on a table's columns beside what their headings say, and what the two show together: whether a column's
//! numbers tell the time, count the rows, or are a place's rewards.

use std::ops::Deref;

use gamblor_table::labels::{Spelt, is_calendar_word};

use super::extent::TableStart;
use super::header;
use super::totals::{Total, total};
use super::words::{self, HeadingSense};
use crate::Options;
use crate::about::{About, RowKind};
use crate::cell::Kind;
use crate::evidence::{ColumnFacts, TypedRow, is_monotone};
use crate::wording::*;

pub(super) struct Head<'a> {
    columns: ColumnFacts<'a>,
    /// Empty where a column has no name. In a table with no header, they are the columns' numbers.
    pub(super) names: Vec<String>,
    pub(super) says: Vec<HeadingSense>,
    pub(super) is_headed: bool,
    /// How many columns there are up to the last that has a name.
    pub(super) named: usize,
    /// How many of the headings stand over a column.
    pub(super) reach: usize,
    pub(super) about: &'a About,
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
        about: &'a About,
        options: &'a Options,
    ) -> Result<Self> {
        let (names, body) = (header::names(lines, start, about), &lines[start.body..]);
        let is_total = |line: &TypedRow| {
            let texts = (0..names.len().min(4)).filter(|&column| line.kind(column) == Kind::Text);
            texts.map(|column| line.row.cell(column)).any(|name| total(name) != Total::No && !options.keeps(name))
        };
        let mut rows: Vec<&TypedRow> = body.iter().filter(|line| line.is_data() && !is_total(line)).collect();
        if rows.is_empty() {
            rows = body.iter().filter(|line| line.filled() > 0).collect();
        }
        let reach = rows.iter().map(|line| line.row.len()).max().filter(|_| about.rows == RowKind::Lines);
        let mut columns = ColumnFacts::new(rows, names.len());
        let named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        // A few numbers beyond the last name have spilt out of their rows, and are no column.
        for column in (named..names.len()).filter(|_| named > 0) {
            if columns.cells(column).count() * 2 <= columns.rows.len() {
                columns.kinds[column] = Kind::Empty;
            }
        }
        let (is_headed, mut says) = (start.header.is_some(), vec![HeadingSense::default(); names.len()]);
        for (at, name) in names.iter().enumerate().filter(|_| is_headed) {
            options.resources.report("looking", at as u64, names.len() as u64)?;
            says[at] = HeadingSense::of(name);
        }
        Ok(Self { columns, reach: reach.unwrap_or(names.len()), names, says, is_headed, named, about, options })
    }

    /// A column's heading, which says nothing if there is no header.
    pub(super) fn name(&self, column: usize) -> &str {
        if self.is_headed { &self.names[column] } else { "?" }
    }

    pub(super) fn is_nameless(&self, column: usize) -> bool {
        self.name(column).is_empty()
    }

    /// The columns that have a name or a value.
    pub(super) fn used(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.names.len()).filter(|&column| self.kinds[column] != Kind::Empty || !self.names[column].is_empty())
    }

    /// Some columns of rewards, unless there are none.
    pub(super) fn some(&self, values: Vec<usize>) -> Result<Vec<usize>> {
        let (value, place, count) = (option("value"), option("place"), setting("repeats", "count"));
        Err(match &self.about.listed {
            _ if !values.is_empty() => return Ok(values),
            Some(key) => {
                fault!("its numbers are in lists; name a key within one, such as {key}, with {} or {}", value, place)
            }
            None => {
                fault!("no column holds numbers; name the rewards with {}, or count the rows with {}", value, count)
            }
        })
    }

    /// Whether a column of text is about its row, as a weekday or a comment is.
    pub(super) fn is_remark(&self, column: usize) -> bool {
        self.says[column].remark || self.says[column].step || self.mostly(column, is_calendar_word)
    }

    /// Whether a column's cells are times of day, or the names of hours.
    pub(super) fn holds_hours(&self, column: usize) -> bool {
        matches!(self.kinds[column], Kind::Text | Kind::Time)
            && self.mostly(column, |cell| words::is_an_hour(cell, false))
    }

    /// Whether a column is meant to hold rewards. Text with numbers in it is, so that its slips are reported.
    pub(super) fn holds_values(&self, column: usize) -> bool {
        // A UUID or a hash may begin as a number does.
        let numeric = |cell: &str| {
            (cell.len() < 32 && matches!(Kind::of(cell), Kind::Number | Kind::Garbled)) || cell.starts_with(['=', '#'])
        };
        match self.kinds[column] {
            _ if self.about.keys.contains(&column) => false,
            Kind::Number => true,
            Kind::Time => false,
            _ if self.names[column].is_empty() || column >= self.reach || self.is_remark(column) => false,
            Kind::Empty => true,
            _ => {
                let some = self.cells(column).any(|cell| Kind::of(cell) == Kind::Number);
                !self.says[column].place && !self.says[column].code && (some || self.mostly(column, numeric))
            }
        }
    }

    /// Whether a column holds rewards, and not an index, a code or a part of the time.
    pub(super) fn is_value(&self, column: usize, label: &[usize]) -> bool {
        let name = &self.names[column];
        (self.holds_values(column) && !self.is_aside(column, label)) || (!name.is_empty() && self.options.keeps(name))
    }

    /// Whether a name such as `HR`, `NO` or `Boise ID` stands among others of its kind, and so is a country or a state.
    pub(super) fn is_among_initials(&self, column: usize) -> bool {
        let Some(is_alone) = self.says[column].initials else { return false };
        let is_capital = |column: usize| !is_alone || self.names[column].as_bytes()[1].is_ascii_uppercase();
        let is_kin = |&other: &usize| {
            let says = self.says[other];
            self.is_number(other)
                && says.initials == Some(is_alone)
                && is_capital(other) == is_capital(column)
                && !(says.step || says.counter || says.code)
        };
        self.used().filter(is_kin).nth(usize::from(!is_alone)).is_some()
    }

    /// Whether a column's name is a word for steps that a place may bear too, and its numbers are not those of steps.
    pub(super) fn belies_its_name(&self, column: usize) -> bool {
        let is_equivocal = |column: usize| self.is_number(column) && self.says[column].equivocal;
        let is_unlike_steps = |column: usize| match self.is_among_initials(column) {
            true => !self.counts(column),
            false => !(self.is_dense(column) || self.is_orderly(column) || self.rises(column)),
        };
        // If `Day` is a place, so is the `Night` after it.
        is_equivocal(column) && (column.saturating_sub(1)..=column).any(|at| is_equivocal(at) && is_unlike_steps(at))
    }

    /// Whether a column holds times as numbers, `20240311` or seconds since 1970, by its name and its values together
    /// or by values that keep to a clock.
    pub(super) fn spells_times(&self, column: usize) -> bool {
        let (is_named, may_be) = (self.says[column].mentions_time, self.is_number(column) && self.is_headed);
        if may_be && is_named && self.counts_days(column) {
            return true;
        } else if !may_be || self.cells(column).next().is_none_or(|cell| cell.len() < 8) {
            return false;
        }
        let values = self.distinct(column);
        let is_ordered = || self.wholes(column).is_some_and(|all| is_monotone(&all));
        let is_date =
            |value: &i64| (19_000_000..21_000_000).contains(value) && Spelt::parse(&value.to_string()).is_some();
        let (Some(&least), Some(&most)) = (values.first(), values.last()) else { return false };
        let is_long = values.len() > 2;
        if values.iter().all(is_date) {
            return is_named || (is_long && (values.len() > 7 || is_ordered()));
        }
        let is_unit = |&second: &i64| least / second >= 100_000_000 && most / second < 4_000_000_000;
        let Some(second) = [1, 1000, 1_000_000, 1_000_000_000].into_iter().find(is_unit) else { return false };
        let gaps = || values.windows(2).map(|pair| pair[1] - pair[0]);
        let ticks = gaps().min().is_some_and(|gap| {
            let fits_days = (86_400 * second) % gap == 0 || gap % (86_400 * second) == 0;
            gap % (60 * second) == 0 && fits_days && gaps().all(|other| other % gap == 0)
        });
        // `Sales to date` rise too, but times that are years apart are seldom given to the second.
        let is_brief = || self.says[column].clock || (least / second >= 1_000_000_000 && most - least < least / 20);
        if is_named { ticks || (is_ordered() && is_brief()) } else { ticks && is_long && is_ordered() }
    }

    /// Whether a column of numbers that does not label the steps is nonetheless an index, a code or a part of the time.
    fn is_aside(&self, column: usize, label: &[usize]) -> bool {
        if !self.is_headed || self.kinds[column] != Kind::Number {
            return false;
        }
        let (name, says) = (&self.names[column], self.says[column]);
        let leads = self.used().take_while(|&other| other < column).all(|other| self.names[other].is_empty());
        let (is_counter, rows, counts) = (leads && says.counter, self.rows.len(), || self.counts(column));
        // Rewards are seldom on both sides of the labels.
        let is_before = |&last: &usize| column < last && self.kinds[last + 1..].contains(&Kind::Number);
        let precedes = leads && label.iter().max().is_some_and(is_before);
        let is_numbering = says.counter && says.initials.is_none() && name.len() > 2 && rows > 7;
        if (leads && words::is_unnamed(name))
            || (((precedes && rows > 1) || is_numbering) && self.is_index(column))
            || self.spells_times(column)
            || (says.clock && self.rises(column))
            || (is_counter && precedes && self.is_orderly(column))
        {
            true
        } else if says.code {
            self.wholes(column).is_some() && !self.is_among_initials(column)
        } else if !is_counter && !says.step {
            says.period && self.rows.len() > 2 && counts()
        } else if self.belies_its_name(column) {
            false
        } else if self.is_among_initials(column) {
            (is_counter || self.rows.len() > 3) && counts()
        } else if is_counter {
            self.is_orderly(column) && (self.is_index(column) || self.rows.len() > 3)
        } else {
            self.is_orderly(column) && (self.is_dense(column) || self.rows.len() > 7 || !says.equivocal)
        }
    }
}
