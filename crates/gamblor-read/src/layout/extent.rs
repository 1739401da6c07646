//! Where the table is among the titles and notes: which row is its header, and where its body begins.
//!
//! The longest run of rows that hold numbers shows what each column holds. The header is then the best of the rows
//! above the first that fits this profile, and is never looked for below one, where it would cut data off.

use super::totals::{Total, total};
use super::words::{self, HeadingSense};
use crate::about::About;
use crate::cell::{Kind, whole};
use crate::evidence::{ColumnFacts, TypedRow};
use crate::wording::*;

#[derive(Clone, Copy)]
pub(super) struct TableStart {
    pub(super) header: Option<usize>,
    pub(super) body: usize,
}

pub(super) fn of(lines: &[TypedRow], about: &About) -> Result<TableStart> {
    let under = |header: usize| {
        let has_body = about.has_records() || lines[header + 1..].iter().any(|line| line.filled() > 0);
        (has_body && header + 1 < lines.len()).then_some(TableStart { header: Some(header), body: header + 1 })
    };
    let extent = match about.has_records() {
        _ if lines.iter().all(|line| line.filled() == 0) => return Err(fault!("the file is empty")),
        true => under(0),
        // A table may have a header and labels, and no value at all.
        false => find(lines).or_else(|| under(lines.iter().position(|line| line.filled() > 1)?)),
    };
    extent.ok_or_else(|| fault!("it has no rows of numbers, so the table is empty"))
}

/// `None` if no row holds a number or a time.
fn find(lines: &[TypedRow]) -> Option<TableStart> {
    let runs = lines.split(|line| !line.is_data() && line.filled() > 0);
    let weight =
        |run: &&[TypedRow]| run.iter().map(|line| line.count(Kind::Number) + line.count(Kind::Time)).sum::<usize>();
    let mut bulk: Vec<&TypedRow> = runs.max_by_key(weight)?.iter().filter(|line| line.is_data()).collect();
    if bulk.is_empty() {
        bulk = lines.iter().filter(|line| line.count(Kind::Time) + line.count(Kind::Garbled) > 0).collect();
    }
    let width = bulk.iter().map(|line| line.row.len()).max()?;
    let profile = BodyKinds::new(ColumnFacts::new(bulk.clone(), width).kinds);
    let in_bulk = |line: &TypedRow| line.row.line >= bulk[0].row.line;
    // In a narrow table with no times, `Height,40` above the header looks like a row of the body.
    let plain_header = |line: &TypedRow| profile.is_header(line) && profile.has_word(line) && !in_bulk(line);
    let start = lines.iter().position(plain_header).filter(|_| profile.times.is_empty()).unwrap_or(0);
    let first = (start..lines.len()).find(|&at| profile.fits(&lines[at]) && !profile.is_header(&lines[at]));
    let first = first.or_else(|| lines.iter().rposition(|line| line.is_data() && !profile.is_header(line)))?;
    let rank = |&at: &usize| {
        let line = &lines[at];
        let filled = profile.valued().filter(|&column| line.kind(column) != Kind::Empty).count();
        let remarked = line.row.first().ends_with(':') || line.count(Kind::Number) > 0 && line.filled() == 2;
        (!profile.is_units(line), !remarked, profile.has_word(line), filled.max(line.filled().min(width)))
    };
    if let Some(header) = (0..first).filter(|&at| profile.is_header(&lines[at])).max_by_key(rank) {
        let is_more = |line: &&TypedRow| line.filled() == 0 || profile.is_units(line) || profile.is_subheading(line);
        let body = header + 1 + lines[header + 1..first].iter().take_while(is_more).count();
        return Some(TableStart { header: Some(header), body });
    }
    let is_labelled = |line: &TypedRow| {
        profile.times.first().is_some_and(|&column| line.kind(column) == Kind::Time && line.row.len() > 1)
    };
    let may_be_data =
        |line: &TypedRow| line.is_data() || is_labelled(line) || line.count(Kind::Text) + line.count(Kind::Time) == 0;
    let above = lines[..first].iter().rposition(|line| !may_be_data(line));
    // A row of names that does not fit the body is still its header, and reading on shows what is wrong.
    let adjoins = |at: usize| lines[at + 1].filled() > 0 && lines[at + 1].row.line == lines[at].row.line + 1;
    let header = above.filter(|&at| lines[at].filled() > 1 && adjoins(at) && !words::is_prose(lines[at].row.first()));
    Some(TableStart { header, body: above.map_or(0, |at| at + 1) })
}

/// What the bulk of the table holds in each column.
struct BodyKinds {
    kinds: Vec<Kind>,
    numbers: Vec<usize>,
    times: Vec<usize>,
    /// The first column that holds anything.
    corner: usize,
}

impl BodyKinds {
    fn new(kinds: Vec<Kind>) -> Self {
        let all = |kind| (0..kinds.len()).filter(|&column| kinds[column] == kind).collect();
        let corner = kinds.iter().position(|&kind| kind != Kind::Empty).unwrap_or(0);
        Self { numbers: all(Kind::Number), times: all(Kind::Time), corner, kinds }
    }

    fn valued(&self) -> impl Iterator<Item = usize> {
        self.times.iter().chain(&self.numbers).copied()
    }

    /// The columns of numbers, less the first column unless it is the only one.
    fn values(&self) -> &[usize] {
        &self.numbers[usize::from(self.numbers.len() > 1 && self.numbers[0] == self.corner)..]
    }

    fn fits(&self, line: &TypedRow) -> bool {
        let count = |kind| self.numbers.iter().filter(|&&column| line.kind(column) == kind).count();
        match self.times.first() {
            Some(&column) => line.kind(column) == Kind::Time && (count(Kind::Number) > 0 || self.numbers.is_empty()),
            None => line.is_data() && (count(Kind::Number) + count(Kind::Missing)) * 2 > self.numbers.len(),
        }
    }

    fn has_word(&self, line: &TypedRow) -> bool {
        line.row.cells().take(self.corner + 3).any(|name| HeadingSense::of(name).is_corner())
    }

    fn is_header(&self, line: &TypedRow) -> bool {
        let (corner, name) = (line.kind(self.corner), line.row.cell(self.corner));
        let is_name = |column: &usize| match line.kind(*column) {
            Kind::Text | Kind::Time => true,
            Kind::Garbled => line.count(Kind::Number) == 0 && line.filled() > 1,
            _ => false,
        };
        let dated = self.times.iter().any(|&column| matches!(line.kind(column), Kind::Time | Kind::Garbled));
        if dated || (corner == Kind::Number && self.kinds[self.corner] == Kind::Number) || line.filled() == 0 {
            return false;
        }
        let columns = || self.valued().filter(|&column| column != self.corner || corner != Kind::Empty);
        if columns().filter(is_name).count() * 2 > columns().count() {
            return true;
        }
        // The names are numbers or are few, so the corner must show that this is no row of the body.
        let numbers = || self.values().iter().filter(|&&column| line.kind(column) == Kind::Number);
        let run: Option<Vec<i64>> = numbers().map(|&column| whole(line.row.cell(column))).collect();
        let counts = run.filter(|run| run.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)));
        let counts = matches!(counts.as_deref(), Some([0 | 1, ..] | [1800..2200, _, ..]));
        let stands_out = match (self.kinds[self.corner], corner) {
            (Kind::Text, _) => {
                name.is_empty() || HeadingSense::of(name).is_corner() || (counts && numbers().count() > 3)
            }
            (Kind::Time, _) | (_, Kind::Text) => true,
            (_, kind) => kind == Kind::Empty && counts && self.numbers.len() > 1,
        };
        let complete = self.values().iter().all(|&column| line.kind(column) != Kind::Empty);
        stands_out && complete && !self.values().is_empty() && total(name) == Total::No
    }

    /// Whether a row gives the columns' units, or one word over all of them.
    fn is_units(&self, line: &TypedRow) -> bool {
        let cells: Vec<&str> =
            self.values().iter().map(|&column| line.row.cell(column)).filter(|cell| !cell.is_empty()).collect();
        let alike = cells.len() > 1 && cells.iter().all(|cell| *cell == cells[0]) && Kind::of(cells[0]) == Kind::Text;
        let says_so = HeadingSense::of(line.row.cell(self.corner)).remark;
        !line.is_data() && !cells.is_empty() && (says_so || alike || cells.iter().all(|cell| words::is_unit(cell)))
    }

    /// Whether a row under the header is more of it, and cannot be a labelled step with slips in it.
    fn is_subheading(&self, line: &TypedRow) -> bool {
        let unlabelled = line.kind(self.corner) == Kind::Empty || self.kinds[self.corner] != Kind::Text;
        let figures = line.count(Kind::Number) + line.count(Kind::Garbled) + line.count(Kind::Time);
        figures == 0 && line.count(Kind::Text) > 0 && unlabelled && self.kinds.len() > 1
    }
}
