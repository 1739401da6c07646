//! The rows of a table's body that are not data: totals, footers, remarks and the header said again.
//!
//! Leaving out a row of data by mistake would be a silent misread, so a row that holds numbers goes only if its name
//! says what it is.

use super::totals::{Total, hides_total, total};
use super::{Layout, is_text, words};
use crate::Options;
use crate::about::{About, RowKind};
use crate::cell::{Kind, Row, RowBuf};
use gamblor_table::message::counted;
use gamblor_table::names::{listing, quoted};
use gamblor_table::{Error, Message, Result};

pub(crate) struct RowSieve<'a> {
    layout: &'a Layout,
    about: &'a About,
    options: &'a Options,
    /// The columns that hold rewards.
    values: &'a [usize],
    /// How many cells a line needs.
    width: usize,
    /// The line of the last row of data.
    last: Option<u64>,
    /// Whether an empty row has come since then.
    spaced: bool,
    /// Whether the last row of data was itself set apart from the one before.
    loose: bool,
    /// A row that can only be a footer, and what is wrong if more data follows it.
    footer: Option<Error>,
    /// A row that is the beginning of a row of data, and so shows the file to be cut short if it is the last.
    cut: Option<Error>,
    totals: Vec<String>,
    remarks: (usize, String),
    empty_rows: usize,
}

impl<'a> RowSieve<'a> {
    pub(crate) fn new(layout: &'a Layout, about: &'a About, options: &'a Options) -> Self {
        let (values, width) = (&layout.roles.values[..], layout.width);
        let (last, spaced, loose, footer, cut, totals, remarks, empty_rows) = Default::default();
        Self { layout, about, options, values, width, last, spaced, loose, footer, cut, totals, remarks, empty_rows }
    }

    /// Whether a row is empty, or says the header again.
    pub(crate) fn is_void(&mut self, row: Row<'_>) -> bool {
        // A record with no values is a step all the same, and so is the one empty cell of a single column.
        let is_step = self.layout.is_unlabelled()
            && (self.about.has_records() || (self.layout.names.len(), row.len()) == (1, 1) && row.raw(0).is_empty());
        let starts_well = row.raw(0).as_bytes().first().is_some_and(u8::is_ascii_digit);
        if starts_well && self.layout.header.as_ref().is_none_or(|header| header.row().raw(0) != row.raw(0)) {
            return false;
        }
        if row.cells().all(|cell| Kind::of(cell) == Kind::Empty) {
            (self.spaced, self.empty_rows) = (true, self.empty_rows + usize::from(!is_step && row.len() > 1));
            return !is_step;
        }
        let is_header = self.layout.header.as_ref().is_some_and(|header| header.row().filled().eq(row.filled()));
        if is_header && (0..row.len()).any(|column| Kind::of(row.cell(column)) == Kind::Text) {
            self.remark(row);
            return true;
        }
        false
    }

    /// Checks a row that is data.
    pub(crate) fn admit(&mut self, row: Row<'_>) -> Result<()> {
        if let Some(error) = self.footer.take() {
            return Err(error);
        }
        self.cut = None;
        let names = &self.layout.names;
        let is_lines = self.about.rows == RowKind::Lines;
        let stray = |&column: &usize| match Kind::of(row.cell(column)) {
            Kind::Text => is_lines && column >= names.len(),
            kind => !kind.is_blank(),
        };
        let fault = match self.layout.unused.iter().copied().chain(names.len()..row.len()).find(stray) {
            None if !is_lines || row.len() >= self.width => {
                (self.loose, self.last, self.spaced) = (self.is_apart(row), Some(row.line), false);
                return Ok(());
            }
            Some(column) if names.get(column).is_some_and(|name| !name.is_empty()) => {
                let error = Error::worded(|shell| {
                    let (name, value) = (quoted(&names[column]), shell.option("value"));
                    format!(
                        "{name} is empty in the first rows and not here; name the rewards with {value}, or give {}",
                        shell.setting("keep", &names[column])
                    )
                });
                return Err(error.at(self.about.at(row.line)));
            }
            Some(column) if !is_lines || column < names.len() => {
                format!("{} is in column {}, which has no name", quoted(row.cell(column)), column + 1)
            }
            _ => {
                let due = if self.layout.header.is_some() { "the header" } else { "the first row" };
                let has_commas = row.len() > self.width && self.about.separator == Some(b',');
                let hint = if has_commas { "; a cell that holds a comma needs quotes" } else { "" };
                format!("it has {}, but {due} has {}{hint}", counted(row.len(), "cell"), self.width)
            }
        };
        Err(self.refusal(row, fault.into()))
    }

    /// The error for a row that is not of the table, with the option that leaves it out.
    fn refusal(&self, row: Row<'_>, fault: Message) -> Error {
        let first = self.about.lines.as_ref().map_or(String::new(), |lines| lines.start().to_string());
        let error = Error::worded(|shell| match self.last.filter(|_| self.about.rows != RowKind::Frame) {
            Some(last) => format!(
                "{}; if the table ends above it, give {}",
                fault.text(shell),
                shell.setting("rows", format!("{first}..{last}"))
            ),
            None => fault.text(shell).to_owned(),
        });
        error.at(self.about.at(row.line))
    }

    fn count(&self, row: Row<'_>, kinds: &[Kind]) -> usize {
        self.values.iter().filter(|&&column| kinds.contains(&Kind::of(row.cell(column)))).count()
    }

    fn is_apart(&self, row: Row<'_>) -> bool {
        let header = self.layout.header.as_ref().map(|header| header.row().line);
        self.spaced || self.last.or(header).is_some_and(|above| row.line > above + 1)
    }

    /// Whether a row begins with text and has no number among its rewards.
    pub(crate) fn is_all_words(&self, row: Row<'_>) -> bool {
        !self
            .values
            .iter()
            .any(|&column| Kind::of(row.cell(column)) == Kind::Number || self.options.is_na(row.cell(column)))
            && row.filled().next().is_some_and(|cell| matches!(Kind::of(cell), Kind::Text | Kind::Garbled))
    }

    /// Whether a row whose name or label is free text is a remark, and neither a place nor a step.
    pub(crate) fn is_remark(&mut self, row: Row<'_>, name: &str) -> bool {
        let is_valued = |&column: &usize| matches!(Kind::of(row.cell(column)), Kind::Number | Kind::Missing);
        let is_remark = if self.values.iter().any(is_valued) {
            name.starts_with("# ") || (name.ends_with(':') && self.count(row, &[Kind::Number]) * 2 < self.values.len())
        } else {
            let is_short = self.about.rows == RowKind::Lines && row.len() == 1 && self.width > 1;
            let stands_out = is_short || (self.is_apart(row) && !self.loose && self.last.is_some());
            words::is_prose(name) || (stands_out && !words::is_like_a_step(name))
        } && !self.about.has_records();
        if is_remark {
            self.remark(row);
        }
        is_remark
    }

    /// Whether a row is a total or the like, going by a label in free text.
    pub(crate) fn is_total(&mut self, label: &str) -> bool {
        let is_total =
            (total(label) != Total::No || hides_total(label) || words::is_summary(label)) && !self.options.keeps(label);
        self.totals.extend(is_total.then(|| label.to_owned()));
        is_total
    }

    /// Leaves out a row that lacks a proper label or name, or else fails with the `fault`.
    pub(crate) fn reject(&mut self, row: Row<'_>, fault: impl Into<Message>) -> Result<()> {
        let error = self.refusal(row, fault.into());
        let first = row.filled().next().unwrap_or_default();
        let numbers = self.count(row, &[Kind::Number]);
        if Kind::of(first) != Kind::Garbled && row.filled().take(3).any(|cell| is_text(cell) && self.is_total(cell)) {
            return Ok(());
        }
        let is_prose = is_text(first) && (words::is_prose(first) || numbers * 2 < self.values.len());
        // With no labels to go by, one word where a number is due is taken for a slip.
        let is_slip = self.layout.is_unlabelled() && !first.contains([' ', ':']);
        if (numbers > 0 && !is_prose)
            || is_slip
            || (self.about.has_records() && !first.is_empty())
            || self.about.rows == RowKind::Frame
        {
            return Err(error);
        }
        // Within the body, only a comment or a heading across the table is sure to hide nothing.
        let is_heading = row.filled().count() == 1 && self.width > 1 && self.values.len() < self.width;
        let is_harmless = first.starts_with("# ")
            || is_heading
            || self.count(row, &[Kind::Empty, Kind::Missing]) == self.values.len();
        if !is_harmless && self.footer.is_none() && (self.last.is_some() || numbers > 0 || self.width == 1) {
            self.footer = Some(error);
        }
        self.remark(row);
        Ok(())
    }

    /// Whether a short line is spelt as a row of data is, as far as it goes.
    fn is_cut(&self, row: Row<'_>) -> bool {
        let begins = |whole: &RowBuf| {
            row.cells().zip(whole.row().cells()).all(|(part, whole)| shape(whole).starts_with(&shape(part)))
        };
        self.about.rows == RowKind::Lines
            && row.len() < self.width
            && !self.is_apart(row)
            && row.cells().any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
            && self.layout.sample.iter().take(20).any(begins)
    }

    fn remark(&mut self, row: Row<'_>) {
        self.cut = self.is_cut(row).then(|| {
            let cells = counted(row.len(), "cell");
            self.refusal(row, format!("it has {cells} of {}, so the file seems cut short", self.width).into())
        });
        if self.remarks.0 == 0 {
            let text = quoted(&row.excerpt());
            self.remarks.1 = format!("{}: {text}", self.about.position(row.line));
        }
        self.remarks.0 += 1;
    }

    /// The notes on what was left out.
    pub(crate) fn finish(mut self) -> Result<Vec<Message>> {
        if let Some(error) = self.cut {
            return Err(error);
        }
        self.totals.dedup();
        let mut notes = Vec::from_iter(match self.remarks {
            (0, _) => None,
            (1, first) => Some(format!("passed over {first}").into()),
            (count, first) => Some(format!("passed over {count} rows that hold no rewards, from {first}").into()),
        });
        notes.extend(
            (!self.totals.is_empty())
                .then(|| format!("left out the row {} as a total or a summary", listing(&self.totals, "and")).into()),
        );
        if self.empty_rows > 0 && self.layout.is_unlabelled() {
            notes.push("passed over the empty rows; for a step with no rewards, write NA".into());
        }
        Ok(notes)
    }
}

/// A cell with each run of digits as `0`, and each of letters as `a`.
fn shape(cell: &str) -> Vec<char> {
    let class = |c: char| {
        if c.is_ascii_digit() {
            '0'
        } else if c.is_alphabetic() {
            'a'
        } else {
            c
        }
    };
    let mut shape: Vec<char> = cell.chars().map(class).collect();
    shape.dedup();
    shape
}
