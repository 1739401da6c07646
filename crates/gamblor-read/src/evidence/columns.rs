//! The columns of a table, as far as its first rows show them.

use std::collections::{BTreeSet, HashSet};

use super::typed_row::TypedRow;
use crate::cell::{Kind, SERIAL_DAYS, integer, rough_number};

pub(crate) struct ColumnFacts<'a> {
    /// `Number`, `Time`, `Text` or `Empty`.
    pub(crate) kinds: Vec<Kind>,
    /// The rows that hold data.
    pub(crate) rows: Vec<&'a TypedRow<'a>>,
}

impl<'a> ColumnFacts<'a> {
    pub(crate) fn new(rows: Vec<&'a TypedRow<'a>>, count: usize) -> Self {
        Self { kinds: (0..count).map(|column| column_kind(rows.iter().map(|line| line.kind(column)))).collect(), rows }
    }

    pub(crate) fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().filter(move |line| line.kind(column) != Kind::Empty).map(move |line| line.row.cell(column))
    }

    pub(crate) fn is_number(&self, column: usize) -> bool {
        self.kinds[column] == Kind::Number
    }

    pub(crate) fn is_text(&self, column: usize) -> bool {
        self.kinds[column] == Kind::Text
    }

    pub(crate) fn is_constant(&self, column: usize) -> bool {
        self.repeats(&[column]) + 1 >= self.rows.len()
    }

    /// How many rows repeat an earlier one in these columns. An empty cell stands for the one above it.
    pub(crate) fn repeats(&self, columns: &[usize]) -> usize {
        let mut seen = HashSet::new();
        let mut key = vec![""; columns.len()];
        for line in &self.rows {
            for (part, &column) in key.iter_mut().zip(columns) {
                let cell = line.row.cell(column);
                if !cell.is_empty() {
                    *part = cell;
                }
            }
            seen.insert(key.clone());
        }
        self.rows.len() - seen.len()
    }

    /// The column's values, if all but any footer are whole numbers.
    pub(crate) fn integers(&self, column: usize) -> Option<Vec<i64>> {
        let numbers = self.rows.iter().filter(|line| line.kind(column) == Kind::Number);
        self.is_number(column).then(|| numbers.map(|line| integer(line.row.cell(column))).collect())?
    }

    /// Whether the column goes 0, 1, 2, … or 1, 2, 3, …
    pub(crate) fn is_index(&self, column: usize) -> bool {
        self.integers(column).is_some_and(|all| (0..=1).any(|first| all.iter().copied().eq((first..).take(all.len()))))
    }

    /// Whether the column holds whole numbers that only rise or only fall. They may start again, as hours do.
    pub(crate) fn is_orderly(&self, column: usize) -> bool {
        let Some(values) = self.integers(column) else { return false };
        let follows = |&a: &i64, &b: &i64| matches!(b.checked_sub(a), Some(0..=3)) || (0..=1).contains(&b);
        let either_way =
            |test: &dyn Fn(&i64, &i64) -> bool| values.is_sorted_by(test) || values.is_sorted_by(|a, b| test(b, a));
        values.iter().all(|&value| value >= 0) && (either_way(&|a, b| a < b) || either_way(&follows))
    }

    /// Whether most of a column's cells are so.
    pub(crate) fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        self.cells(column).filter(|cell| test(cell)).count() * 2 > self.cells(column).count()
    }

    fn numbers(&self, column: usize) -> Vec<f64> {
        self.cells(column).map(rough_number).collect::<Option<_>>().unwrap_or_default()
    }

    /// The column's whole numbers in order, each once.
    pub(crate) fn distinct(&self, column: usize) -> Vec<i64> {
        Vec::from_iter(self.integers(column).into_iter().flatten().collect::<BTreeSet<_>>())
    }

    /// Whether the column holds a spreadsheet's dates with times of day: days since 1900, in order, on whole minutes.
    pub(crate) fn counts_days(&self, column: usize) -> bool {
        let days = self.numbers(column);
        let is_minute = |day: &f64| SERIAL_DAYS.contains(day) && ((day * 1440.0 + 0.001).fract() < 0.002);
        days.iter().all(is_minute) && days.iter().any(|day| day.fract() > 0.0) && is_monotone(&days)
    }

    /// Whether the column rises by the same amount, for at least three rows.
    pub(crate) fn is_steady(&self, column: usize) -> bool {
        let strides: Vec<f64> = self.numbers(column).windows(2).map(|pair| pair[1] - pair[0]).collect();
        strides.len() > 1 && strides.iter().all(|stride| (stride - strides[0]).abs() < strides[0] * 1e-6)
    }

    /// Whether the column rises on every row in a way that is not chance: from 0, by equal amounts, or for many rows.
    pub(crate) fn rises(&self, column: usize) -> bool {
        let numbers = self.numbers(column);
        numbers.len() > 1
            && numbers.is_sorted_by(|a, b| a < b)
            && (numbers[0] == 0.0 || numbers.len() > 7 || self.is_steady(column))
    }

    /// Whether a column's numbers vary, and are mostly what another column has gained since the row above.
    pub(crate) fn holds_gains_of(&self, column: usize, register: usize) -> bool {
        let number = |line: &TypedRow, column| rough_number(line.row.cell(column));
        let difference = |pair: &[&TypedRow]| {
            let gain = number(pair[1], column).filter(|&gain| Some(gain) != number(pair[0], column))?;
            Some((number(pair[1], register)? - number(pair[0], register)? - gain).abs())
        };
        let differences: Vec<f64> = self.rows.windows(2).take(100).filter_map(difference).collect();
        let agreeing = differences.iter().filter(|&&difference| difference < 1e-6).count();
        agreeing > 10 && agreeing * 5 > differences.len() * 4
    }

    /// Whether the column is orderly and dense, as one that counts steps is.
    pub(crate) fn counts(&self, column: usize) -> bool {
        self.is_orderly(column) && self.is_dense(column)
    }

    /// Whether the column's numbers, in whatever order, mostly follow one another as days or hours do.
    pub(crate) fn is_dense(&self, column: usize) -> bool {
        let values = self.distinct(column);
        let neighbours = values.windows(2).filter(|pair| pair[1].abs_diff(pair[0]) == 1).count();
        values.first().is_some_and(|&least| least >= 0) && neighbours * 2 + 1 >= values.len()
    }
}

pub(crate) fn is_monotone(values: &[impl PartialOrd]) -> bool {
    values.is_sorted() || values.iter().rev().is_sorted()
}

/// What a column with cells of these kinds holds: `Number`, `Time`, `Text` or `Empty`.
pub(crate) fn column_kind(kinds: impl Iterator<Item = Kind> + Clone) -> Kind {
    let count = |kind| kinds.clone().filter(|&other| other == kind).count();
    let numbers = count(Kind::Number);
    let times = count(Kind::Time);
    let texts = count(Kind::Text) + count(Kind::Malformed);
    if times > numbers && times * 2 >= texts {
        Kind::Time
    } else if numbers * 2 > texts {
        Kind::Number
    } else if texts > 0 {
        Kind::Text
    } else {
        Kind::Empty
    }
}
