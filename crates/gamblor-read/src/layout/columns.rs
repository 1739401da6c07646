//! The columns of a table, as far as its head shows them.

use std::collections::HashSet;

use super::extent::{Line, holds};
use super::words::{self, Total};
use crate::Options;
use crate::cell::{Kind, whole};
use gamblor_table::labels::is_calendar_word;

pub(super) struct Columns<'a> {
    /// Empty where a column has no name. In a table with no header, they are the columns' numbers.
    pub(super) names: Vec<&'a str>,
    pub(super) headed: bool,
    /// `Number`, `Time`, `Text` or `Empty`.
    pub(super) kinds: Vec<Kind>,
    /// The rows of the head that hold data.
    rows: Vec<&'a Line<'a>>,
}

impl<'a> Columns<'a> {
    pub(super) fn new(names: Vec<&'a str>, headed: bool, body: &'a [Line<'a>], options: &Options) -> Self {
        let is_total = |line: &Line| {
            let texts = (0..names.len().min(4)).filter(|&column| line.kind(column) == Kind::Text);
            texts
                .map(|column| line.row.cell(column))
                .any(|name| words::total(name) != Total::No && !options.keeps(name))
        };
        let mut rows: Vec<&Line> = body.iter().filter(|line| line.is_data() && !is_total(line)).collect();
        if rows.is_empty() {
            rows = body.iter().filter(|line| line.filled() > 0).collect();
        }
        // A few numbers beyond the last name have spilt out of their rows, and are no column.
        let named = names.iter().rposition(|name| !name.is_empty()).unwrap_or(names.len());
        let is_spill = |column| {
            column > named && rows.iter().filter(|line| line.kind(column) != Kind::Empty).count() * 2 <= rows.len()
        };
        let kinds =
            (0..names.len()).map(|column| if is_spill(column) { Kind::Empty } else { holds(&rows, column) }).collect();
        Self { names, headed, kinds, rows }
    }

    /// The columns that have a name or a value.
    pub(super) fn used(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.names.len()).filter(|&column| self.kinds[column] != Kind::Empty || !self.names[column].is_empty())
    }

    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |line| line.row.cell(column)).filter(|cell| !cell.is_empty())
    }

    pub(super) fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// How many rows repeat an earlier one in these columns. An empty cell stands for the one above it.
    pub(super) fn repeats(&self, columns: &[usize]) -> usize {
        let (mut seen, mut key) = (HashSet::new(), vec![""; columns.len()]);
        let repeated = self.rows.iter().filter(|line| {
            let cells = columns.iter().map(|&column| line.row.cell(column));
            key.iter_mut().zip(cells).filter(|(_, cell)| !cell.is_empty()).for_each(|(above, cell)| *above = cell);
            !seen.insert(key.clone())
        });
        repeated.count()
    }

    /// The column's values, if all but any footer are whole numbers.
    pub(super) fn wholes(&self, column: usize) -> Option<Vec<i64>> {
        let numbers = self.rows.iter().filter(|line| line.kind(column) == Kind::Number);
        numbers
            .map(|line| whole(line.row.cell(column)))
            .collect::<Option<_>>()
            .filter(|_| self.kinds[column] == Kind::Number)
    }

    /// Whether the column goes 0, 1, 2, … or 1, 2, 3, …
    pub(super) fn is_index(&self, column: usize) -> bool {
        self.wholes(column)
            .is_some_and(|values| (0..=1).any(|first| values.iter().copied().eq((first..).take(values.len()))))
    }

    /// Whether the column only rises or only falls, but for the turns that a calendar takes.
    pub(super) fn is_orderly(&self, column: usize) -> bool {
        self.wholes(column).is_some_and(|values| {
            let pairs = || values.windows(2).map(|pair| (pair[0], pair[1]));
            let onward = |a: i64, b: i64| matches!(b.checked_sub(a), Some(0..=3)) || (0..=1).contains(&b);
            let steady = pairs().all(|(a, b)| a < b) || pairs().all(|(a, b)| a > b);
            values.iter().all(|&value| value >= 0)
                && (steady || pairs().all(|(a, b)| onward(a, b)) || pairs().all(|(a, b)| onward(b, a)))
        })
    }

    /// Whether most of a column's cells are so.
    pub(super) fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        self.cells(column).filter(|cell| test(cell)).count() * 2 > self.cells(column).count()
    }

    /// Whether a column of text is about its row, as a weekday or a comment is.
    pub(super) fn is_remark(&self, column: usize) -> bool {
        words::is_remark(self.names[column])
            || words::is_step(self.names[column])
            || self.mostly(column, is_calendar_word)
    }

    /// Whether a column is meant to hold rewards. Text with numbers in it is, so that its slips are reported.
    pub(super) fn holds_values(&self, column: usize) -> bool {
        let name = self.names[column];
        let numeric =
            |cell: &str| matches!(Kind::of(cell), Kind::Number | Kind::Garbled) || cell.starts_with(['=', '#']);
        match self.kinds[column] {
            Kind::Number => true,
            Kind::Time => false,
            _ if name.is_empty() || self.is_remark(column) => false,
            Kind::Empty => true,
            _ => {
                let some = self.cells(column).any(|cell| Kind::of(cell) == Kind::Number);
                !words::is_place(name) && !words::is_code(name) && (some || self.mostly(column, numeric))
            }
        }
    }
}
