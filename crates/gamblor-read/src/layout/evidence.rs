//! Whether a column's numbers tell the time or count the rows, as its name may suggest, or are a place's rewards.

use super::columns::Columns;
use super::words;
use crate::cell::Kind;
use gamblor_table::labels::Spelt;

impl Columns<'_> {
    fn numbers(&self, column: usize) -> Vec<f64> {
        let numbers = self.cells(column).map(|cell| cell.replace(',', ".").parse().ok());
        numbers.collect::<Option<_>>().unwrap_or_default()
    }

    /// The column's whole numbers in order, each once.
    fn distinct(&self, column: usize) -> Vec<i64> {
        let mut values = self.wholes(column).unwrap_or_default();
        values.sort_unstable();
        values.dedup();
        values
    }

    /// Whether the column rises by the same amount, for at least three rows.
    pub(super) fn is_steady(&self, column: usize) -> bool {
        let strides: Vec<f64> = self.numbers(column).windows(2).map(|pair| pair[1] - pair[0]).collect();
        strides.len() > 1 && strides.iter().all(|stride| (stride - strides[0]).abs() < strides[0] * 1e-6)
    }

    /// Whether the column rises on every row, and steadily, from 0, or for too long to be chance.
    pub(super) fn rises(&self, column: usize) -> bool {
        let numbers = self.numbers(column);
        numbers.len() > 1
            && numbers.is_sorted_by(|a, b| a < b)
            && (numbers[0] == 0.0 || numbers.len() > 7 || self.is_steady(column))
    }

    /// Whether the column's numbers, in whatever order, mostly follow one another as days or hours do.
    pub(super) fn is_dense(&self, column: usize) -> bool {
        let values = self.distinct(column);
        let neighbours = values.windows(2).filter(|pair| pair[1].abs_diff(pair[0]) == 1).count();
        values.first().is_some_and(|&least| least >= 0) && neighbours * 2 + 1 >= values.len()
    }

    /// Whether a name such as `HR`, `NO` or `Boise ID` stands among others of its kind, and so is a country or a state.
    pub(super) fn is_among_initials(&self, column: usize) -> bool {
        let Some(is_alone) = words::initials(self.names[column]) else { return false };
        let is_capital = |name: &str| !is_alone || name.as_bytes()[1].is_ascii_uppercase();
        let is_kin = |&other: &usize| {
            let name = self.names[other];
            self.kinds[other] == Kind::Number
                && words::initials(name) == Some(is_alone)
                && is_capital(name) == is_capital(self.names[column])
                && !(words::is_step(name) || words::is_counter(name) || words::is_code(name))
        };
        self.used().filter(is_kin).nth(usize::from(!is_alone)).is_some()
    }

    /// Whether a column's name is a word for steps that a place may bear too, and its numbers are not those of steps.
    pub(super) fn belies_its_name(&self, column: usize) -> bool {
        let is_equivocal =
            |column: usize| self.kinds[column] == Kind::Number && words::is_equivocal(self.names[column]);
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
        if self.kinds[column] != Kind::Number || self.cells(column).next().is_none_or(|cell| cell.len() < 8) {
            return false;
        }
        let (values, is_named) = (self.distinct(column), words::mentions_time(self.names[column]));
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
        let is_brief =
            || words::is_clock(self.names[column]) || (least / second >= 1_000_000_000 && most - least < least / 20);
        if is_named { ticks || (is_ordered() && is_brief()) } else { ticks && is_long && is_ordered() }
    }

    /// Whether a column of numbers that does not label the steps is nonetheless an index, a code or a part of the time.
    pub(super) fn is_aside(&self, column: usize, label: &[usize]) -> bool {
        if !self.headed || self.kinds[column] != Kind::Number {
            return false;
        }
        let name = self.names[column];
        let leads = self.used().take_while(|&other| other < column).all(|other| self.names[other].is_empty());
        let counts = || self.is_orderly(column) && self.is_dense(column);
        // Rewards are seldom on both sides of the labels.
        let precedes =
            |&first: &usize| column < first && self.kinds[first..].iter().skip(1).any(|&kind| kind == Kind::Number);
        if (leads && words::is_unnamed(name))
            || (leads && label.iter().max().is_some_and(precedes) && self.row_count() > 1 && self.is_index(column))
            || self.spells_times(column)
            || (words::is_clock(name) && self.rises(column))
        {
            return true;
        }
        let is_counter = leads && words::is_counter(name);
        if is_counter && label.iter().max().is_some_and(precedes) && self.is_orderly(column) {
            true
        } else if words::is_code(name) {
            self.wholes(column).is_some() && !self.is_among_initials(column)
        } else if !is_counter && !words::is_step(name) {
            words::ends_in_period(name) && self.row_count() > 2 && counts()
        } else if self.belies_its_name(column) {
            false
        } else if self.is_among_initials(column) {
            (is_counter || self.row_count() > 3) && counts()
        } else if is_counter {
            self.is_orderly(column) && (self.is_index(column) || self.row_count() > 3)
        } else {
            self.is_orderly(column) && (self.is_dense(column) || self.row_count() > 7 || !words::is_equivocal(name))
        }
    }
}
