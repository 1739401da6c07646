//! The evidence on a table's columns beside what their headings say, and what the two show together: whether a column's
//! numbers tell the time, count the rows, or are a place's rewards.

use std::ops::Deref;

use gamblor_table::labels::{Spelt, is_calendar_word};
use gamblor_table::{Error, Result};

use super::extent::TableStart;
use super::header;
use super::totals::{Total, total};
use super::words::{self, HeadingSense};
use crate::Options;
use crate::about::{About, RowKind};
use crate::cell::Kind;
use crate::evidence::{ColumnFacts, TypedRow};

pub(super) struct Head<'a> {
    columns: ColumnFacts<'a>,
    /// Empty where a column has no name. In a table with no header, they are the columns' numbers.
    pub(super) names: Vec<String>,
    pub(super) says: Vec<HeadingSense>,
    pub(super) is_headed: bool,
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
        lines: &'a [TypedRow<'a>],
        extent: TableStart,
        about: &'a About,
        options: &'a Options,
    ) -> Result<Self> {
        let (names, body) = (header::names(lines, extent, about), &lines[extent.body..]);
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
        // A few numbers beyond the last name have spilt out of their rows, and are no column.
        for column in names.iter().rposition(|name| !name.is_empty()).map_or(names.len(), |last| last + 1)..names.len()
        {
            if columns.cells(column).count() * 2 <= columns.rows.len() {
                columns.kinds[column] = Kind::Empty;
            }
        }
        let (is_headed, count) = (extent.header.is_some(), names.len() as u64);
        let heading = |(name, at): (&String, u64)| {
            options
                .resources
                .report("looking", at, count)
                .map(|()| if is_headed { HeadingSense::of(name) } else { HeadingSense::default() })
        };
        let says = names.iter().zip(0..).map(heading).collect::<Result<_>>()?;
        Ok(Self { columns, reach: reach.unwrap_or(names.len()), names, says, is_headed, about, options })
    }

    pub(super) fn all_names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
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

    pub(super) fn no_numbers(&self) -> Error {
        Error::worded(|shell| match &self.about.listed {
            Some(key) => format!(
                "its numbers are in lists; name a key within one, such as {key}, with {} or {}",
                shell.option("value"),
                shell.option("place")
            ),
            None => format!(
                "no column holds numbers; name the rewards with {}, or count the rows with {}",
                shell.option("value"),
                shell.setting("repeats", "count")
            ),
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
            self.kinds[other] == Kind::Number
                && says.initials == Some(is_alone)
                && is_capital(other) == is_capital(column)
                && !(says.step || says.counter || says.code)
        };
        self.used().filter(is_kin).nth(usize::from(!is_alone)).is_some()
    }

    /// Whether a column's name is a word for steps that a place may bear too, and its numbers are not those of steps.
    pub(super) fn belies_its_name(&self, column: usize) -> bool {
        let is_equivocal = |column: usize| self.kinds[column] == Kind::Number && self.says[column].equivocal;
        let is_unlike_steps = |column: usize| match self.is_among_initials(column) {
            true => !(self.is_dense(column) && self.is_orderly(column)),
            false => !(self.is_dense(column) || self.is_orderly(column) || self.rises(column)),
        };
        // If `Day` is a place, so is the `Night` after it.
        is_equivocal(column) && (column.saturating_sub(1)..=column).any(|at| is_equivocal(at) && is_unlike_steps(at))
    }

    /// Whether a column holds times as numbers, `20240311` or seconds since 1970, by its name and its values together
    /// or by values that keep to a clock.
    pub(super) fn spells_times(&self, column: usize) -> bool {
        if self.kinds[column] == Kind::Number && self.says[column].mentions_time && self.counts_days(column) {
            return true;
        }
        if self.kinds[column] != Kind::Number
            || !self.is_headed
            || self.cells(column).next().is_none_or(|cell| cell.len() < 8)
        {
            return false;
        }
        let (values, is_named) = (self.distinct(column), self.says[column].mentions_time);
        let is_ordered = || self.wholes(column).is_some_and(|all| all.is_sorted() || all.iter().rev().is_sorted());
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
        let counts = || self.is_orderly(column) && self.is_dense(column);
        // Rewards are seldom on both sides of the labels.
        let precedes =
            |&first: &usize| column < first && self.kinds[first..].iter().skip(1).any(|&kind| kind == Kind::Number);
        if (leads && words::is_unnamed(name))
            || (leads && label.iter().max().is_some_and(precedes) && self.rows.len() > 1 && self.is_index(column))
            || (says.counter
                && says.initials.is_none()
                && name.len() > 2
                && self.rows.len() > 7
                && self.is_index(column))
            || self.spells_times(column)
            || (says.clock && self.rises(column))
        {
            return true;
        }
        let is_counter = leads && says.counter;
        if is_counter && label.iter().max().is_some_and(precedes) && self.is_orderly(column) {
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
