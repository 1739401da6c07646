//! Where the table is among the titles and notes: which row is its header, and where its body begins.
//!
//! The longest run of rows that hold numbers shows what each column holds. The body begins at the first row that fits
//! this profile. The header is the best of the rows above that. It is never looked for below, where it would cut off data.

use super::totals::is_total;
use super::words::{self, HeadingMeaning};
use crate::cell::{Kind, integer, is_text};
use crate::evidence::{ColumnFacts, TypedRow};
use crate::file_info::FileInfo;
use crate::wording::*;

#[derive(Clone, Copy)]
pub(super) struct TableStart {
    pub(super) header: Option<usize>,
    pub(super) body: usize,
}

impl TableStart {
    pub(super) fn under(header: usize) -> Self {
        Self { header: Some(header), body: header + 1 }
    }

    pub(super) fn find(lines: &[TypedRow], info: &FileInfo) -> Result<Self> {
        if lines.iter().all(|line| line.filled() == 0) {
            return Err(fault!("the file is empty"));
        }
        let start = if info.has_records() {
            (lines.len() > 1).then_some(Self::under(0))
        } else {
            Profile::of(lines).and_then(|profile| profile.start(lines)).or_else(|| Self::without_values(lines))
        };
        start.ok_or_else(|| fault!("it has no rows of numbers, so the table is empty"))
    }

    /// A table may have a header and labels, and no value at all.
    fn without_values(lines: &[TypedRow]) -> Option<Self> {
        let header = lines.iter().position(|line| line.filled() > 1)?;
        lines[header + 1..].iter().any(|line| line.filled() > 0).then_some(Self::under(header))
    }
}

/// What each column holds in the main run of rows.
struct Profile {
    kinds: Vec<Kind>,
    numbers: Vec<usize>,
    times: Vec<usize>,
    /// The first column that holds anything.
    corner: usize,
    /// The line on which the run begins.
    first_line: u64,
}

impl Profile {
    /// `None` if no row holds a number or a time.
    fn of(lines: &[TypedRow]) -> Option<Self> {
        let figures = |line: &TypedRow| line.count(Kind::Number) + line.count(Kind::Time);
        let runs = lines.split(|line| !line.is_data() && line.filled() > 0);
        let main_run = runs.max_by_key(|run| run.iter().map(figures).sum::<usize>())?;
        let mut rows: Vec<&TypedRow> = main_run.iter().filter(|line| line.is_data()).collect();
        if rows.is_empty() {
            rows = lines.iter().filter(|line| line.count(Kind::Time) + line.count(Kind::Malformed) > 0).collect();
        }
        let width = rows.iter().map(|line| line.row.len()).max()?;
        let first_line = rows[0].row.line;
        let kinds = ColumnFacts::new(rows, width).kinds;
        let columns_of = |kind| (0..width).filter(|&column| kinds[column] == kind).collect();
        let corner = kinds.iter().position(|&kind| kind != Kind::Empty).unwrap_or(0);
        Some(Self { numbers: columns_of(Kind::Number), times: columns_of(Kind::Time), corner, first_line, kinds })
    }

    fn start(&self, lines: &[TypedRow]) -> Option<TableStart> {
        let first = self.first_row_of_data(lines)?;
        let candidates = (0..first).filter(|&at| self.is_header(&lines[at]));
        let Some(header) = candidates.max_by_key(|&at| self.rank_as_header(&lines[at], &lines[..at])) else {
            return Some(self.start_with_no_fitting_header(lines, first));
        };
        let continues_header = |line: &&TypedRow| line.filled() == 0 || self.is_units(line) || self.is_subheading(line);
        let more = lines[header + 1..first].iter().take_while(continues_header).count();
        Some(TableStart { header: Some(header), body: header + 1 + more })
    }

    fn first_row_of_data(&self, lines: &[TypedRow]) -> Option<usize> {
        // In a narrow table with no times, a title such as `Height,40` looks like a row of the body. So the search
        // begins at the header, if that is plain to see.
        let is_plain_header =
            |line: &TypedRow| self.is_header(line) && self.has_corner_word(line) && line.row.line < self.first_line;
        let from = if self.times.is_empty() { lines.iter().position(is_plain_header).unwrap_or(0) } else { 0 };
        let fitting = (from..lines.len()).find(|&at| self.fits(&lines[at]) && !self.is_header(&lines[at]));
        fitting.or_else(|| lines.iter().rposition(|line| line.is_data() && !self.is_header(line)))
    }

    /// Greater is better.
    fn rank_as_header(&self, line: &TypedRow, above: &[TypedRow]) -> impl Ord {
        // In `date,kWh` the unit is the heading, unless the row above names the columns too.
        let is_under_names = above.last().is_some_and(|above| self.has_corner_word(above));
        let is_headed_by_unit = self.values().len() == 1 && self.has_corner_word(line) && !is_under_names;
        let is_key_and_value = line.row.first().ends_with(':') || (line.count(Kind::Number) > 0 && line.filled() == 2);
        let named = self.valued().filter(|&column| line.kind(column) != Kind::Empty).count();
        let filled = named.max(line.filled().min(self.kinds.len()));
        (is_headed_by_unit || !self.is_units(line), !is_key_and_value, self.has_corner_word(line), filled)
    }

    /// A row of names that does not fit the body is still its header, and reading on shows what is wrong.
    fn start_with_no_fitting_header(&self, lines: &[TypedRow], first: usize) -> TableStart {
        let is_labelled = |line: &TypedRow| {
            self.times.first().is_some_and(|&column| line.kind(column) == Kind::Time && line.row.len() > 1)
        };
        let has_no_words = |line: &TypedRow| line.count(Kind::Text) + line.count(Kind::Time) == 0;
        let may_be_data = |line: &TypedRow| line.is_data() || is_labelled(line) || has_no_words(line);
        let Some(above) = lines[..first].iter().rposition(|line| !may_be_data(line)) else {
            return TableStart { header: None, body: 0 };
        };
        let line = &lines[above];
        let next = &lines[above + 1];
        let adjoins_body = next.filled() > 0 && next.row.line == line.row.line + 1;
        let is_header = line.filled() > 1 && adjoins_body && !words::is_prose(line.row.first());
        TableStart { header: is_header.then_some(above), body: above + 1 }
    }

    /// The columns of times and of numbers.
    fn valued(&self) -> impl Iterator<Item = usize> {
        self.times.iter().chain(&self.numbers).copied()
    }

    /// The columns of numbers, less the first column unless it is the only one.
    fn values(&self) -> &[usize] {
        let has_numbered_rows = self.numbers.len() > 1 && self.numbers[0] == self.corner;
        &self.numbers[usize::from(has_numbered_rows)..]
    }

    fn fits(&self, line: &TypedRow) -> bool {
        let count = |kind| self.numbers.iter().filter(|&&column| line.kind(column) == kind).count();
        match self.times.first() {
            Some(&column) => line.kind(column) == Kind::Time && (count(Kind::Number) > 0 || self.numbers.is_empty()),
            None => line.is_data() && (count(Kind::Number) + count(Kind::Missing)) * 2 > self.numbers.len(),
        }
    }

    /// Whether a row begins with a word such as `date` or `town`.
    fn has_corner_word(&self, line: &TypedRow) -> bool {
        line.row.cells().take(self.corner + 3).any(|name| HeadingMeaning::of(name).is_corner())
    }

    fn is_header(&self, line: &TypedRow) -> bool {
        let has_time = self.times.iter().any(|&column| matches!(line.kind(column), Kind::Time | Kind::Malformed));
        let has_row_number = line.kind(self.corner) == Kind::Number && self.kinds[self.corner] == Kind::Number;
        if has_time || has_row_number || line.filled() == 0 {
            return false;
        }
        self.is_mostly_names(line) || self.is_header_of_numbers(line)
    }

    fn is_mostly_names(&self, line: &TypedRow) -> bool {
        let is_name = |column: &usize| match line.kind(*column) {
            Kind::Text | Kind::Time => true,
            Kind::Malformed => line.count(Kind::Number) == 0 && line.filled() > 1,
            _ => false,
        };
        let columns = || self.valued().filter(|&column| column != self.corner || line.kind(column) != Kind::Empty);
        columns().filter(is_name).count() * 2 > columns().count()
    }

    /// Where the headings are numbers, the first cell must show that this is no row of the body.
    fn is_header_of_numbers(&self, line: &TypedRow) -> bool {
        let corner = line.row.cell(self.corner);
        let numbers = self.values().iter().filter(|&&column| line.kind(column) == Kind::Number);
        let numbers: Option<Vec<i64>> = numbers.map(|&column| integer(line.row.cell(column))).collect();
        let run = numbers.filter(|numbers| counts_steps_or_years(numbers));
        let stands_out = match (self.kinds[self.corner], line.kind(self.corner)) {
            (Kind::Text, _) => {
                corner.is_empty() || HeadingMeaning::of(corner).is_corner() || run.is_some_and(|run| run.len() > 3)
            }
            (Kind::Time, _) | (_, Kind::Text) => true,
            (_, kind) => kind == Kind::Empty && run.is_some() && self.numbers.len() > 1,
        };
        let is_complete = self.values().iter().all(|&column| line.kind(column) != Kind::Empty);
        stands_out && is_complete && !self.values().is_empty() && !is_total(corner)
    }

    /// Whether a row gives the columns' units, or one word over all of them.
    fn is_units(&self, line: &TypedRow) -> bool {
        let cells = self.values().iter().map(|&column| line.row.cell(column));
        let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
        if line.is_data() || cells.is_empty() {
            return false;
        }
        let is_one_word = cells.len() > 1 && cells.iter().all(|cell| *cell == cells[0]) && is_text(cells[0]);
        let is_headed_so = HeadingMeaning::of(line.row.cell(self.corner)).remark;
        is_headed_so || is_one_word || cells.iter().all(|cell| words::is_unit(cell))
    }

    /// Whether a row under the header is more of it, and cannot be a labelled step with typing errors.
    fn is_subheading(&self, line: &TypedRow) -> bool {
        let is_unlabelled = line.kind(self.corner) == Kind::Empty || self.kinds[self.corner] != Kind::Text;
        let figures = line.count(Kind::Number) + line.count(Kind::Malformed) + line.count(Kind::Time);
        figures == 0 && line.count(Kind::Text) > 0 && is_unlabelled && self.kinds.len() > 1
    }
}

fn counts_steps_or_years(numbers: &[i64]) -> bool {
    let rises_by_ones = numbers.is_sorted_by(|a, b| a.checked_add(1) == Some(*b));
    rises_by_ones && matches!(numbers, [0 | 1, ..] | [1800..2200, _, ..])
}
