//! The rows of a table's body that are not data: totals, footers, remarks and the header said again.
//!
//! Leaving out a row of data by mistake would be a silent misread, so a row that holds numbers goes only if its name
//! says what it is.

use super::totals::{Total, hides_total, total};
use super::{FileLayout, Roles, is_text, words};
use crate::about::RowKind;
use crate::cell::{Kind, Row, RowBuf};
use crate::wording::*;

pub(crate) struct RowSieve<'a> {
    layout: &'a FileLayout<'a>,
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
    pub(crate) fn new(layout: &'a FileLayout) -> Self {
        let (last, spaced, loose, footer, cut, totals, remarks, empty_rows) = Default::default();
        Self { layout, last, spaced, loose, footer, cut, totals, remarks, empty_rows }
    }

    /// Whether a row is empty, or says the header again.
    pub(crate) fn is_void(&mut self, row: Row<'_>) -> bool {
        let starts_well = row.raw(0).as_bytes().first().is_some_and(u8::is_ascii_digit);
        let FileLayout { about, names, header, .. } = self.layout;
        if starts_well && header.as_ref().is_none_or(|header| header.row().raw(0) != row.raw(0)) {
            return false;
        }
        // A record with no values is a step all the same, and so is the one empty cell of a single column.
        let is_step = self.layout.is_unlabelled()
            && (about.has_records() || (names.len(), row.len()) == (1, 1) && row.raw(0).is_empty());
        if row.cells().all(|cell| Kind::of(cell) == Kind::Empty) {
            (self.spaced, self.empty_rows) = (true, self.empty_rows + usize::from(!is_step && row.len() > 1));
            return !is_step;
        }
        let is_header = header.as_ref().is_some_and(|header| header.row().filled().eq(row.filled()));
        self.remark_if(is_header && row.cells().any(is_text), row)
    }

    /// Checks a row that is data.
    pub(crate) fn admit(&mut self, row: Row<'_>) -> Result<()> {
        self.footer.take().map_or(Ok(()), Err)?;
        self.cut = None;
        let FileLayout { about, names, width, .. } = self.layout;
        let is_lines = about.rows == RowKind::Lines;
        let stray = |&column: &usize| match row.kind(column) {
            Kind::Text => is_lines && column >= names.len(),
            kind => !kind.is_blank(),
        };
        let fault = match self.layout.unused.iter().copied().chain(names.len()..row.len()).find(stray) {
            None if !is_lines || row.len() >= *width => {
                (self.loose, self.last, self.spaced) = (self.is_apart(row), Some(row.line), false);
                return Ok(());
            }
            Some(column) if names.get(column).is_some_and(|name| !name.is_empty()) => {
                let cure =
                    say!("name the rewards with {}, or give {}", option("value"), setting("keep", &names[column]));
                let error = fault!("{} is empty in the first rows and not here; {}", quoted(&names[column]), cure);
                return Err(error.at(about.at(row.line)));
            }
            Some(column) if !is_lines || column < names.len() => {
                say!("{} is in column {}, which has no name", quoted(row.cell(column)), column + 1)
            }
            _ => {
                let due = if self.layout.header.is_some() { "the header" } else { "the first row" };
                let has_commas = row.len() > *width && about.separator == Some(b',');
                let hint = if has_commas { "; a cell that holds a comma needs quotes" } else { "" };
                say!("it has {}, but {due} has {width}{hint}", counted(row.len(), "cell"))
            }
        };
        Err(self.refusal(row, fault))
    }

    /// The error for a row that is not of the table, with the option that leaves it out.
    fn refusal(&self, row: Row<'_>, fault: Message) -> Error {
        let about = self.layout.about;
        let first = about.lines.as_ref().map_or(String::new(), |lines| lines.start().to_string());
        let cure =
            self.last.filter(|_| about.rows != RowKind::Frame).map(|last| setting("rows", format!("{first}..{last}")));
        let cured = cure.map(|cure| say!("{}; if the table ends above it, give {}", fault, cure));
        Error::input(cured.unwrap_or(fault)).at(about.at(row.line))
    }

    /// How many of a row's rewards are of these kinds.
    fn count(&self, row: Row<'_>, kinds: &[Kind]) -> usize {
        self.layout.roles.values.iter().filter(|&&column| kinds.contains(&row.kind(column))).count()
    }

    fn is_apart(&self, row: Row<'_>) -> bool {
        let header = self.layout.header.as_ref().map(|header| header.row().line);
        self.spaced || self.last.or(header).is_some_and(|above| row.line > above + 1)
    }

    /// Whether a row begins with text and has no number among its rewards.
    pub(crate) fn is_all_words(&self, row: Row<'_>) -> bool {
        let is_valued =
            |&column: &usize| row.kind(column) == Kind::Number || self.layout.options.is_na(row.cell(column));
        !self.layout.roles.values.iter().any(is_valued) && matches!(Kind::of(row.first()), Kind::Text | Kind::Garbled)
    }

    /// Whether a row whose name or label is free text is a remark, and neither a place nor a step.
    pub(crate) fn is_remark(&mut self, row: Row<'_>, name: &str) -> bool {
        let FileLayout { about, roles: Roles { values, .. }, width, .. } = self.layout;
        let is_remark = if values.iter().any(|&column| matches!(row.kind(column), Kind::Number | Kind::Missing)) {
            name.starts_with("# ") || (name.ends_with(':') && self.count(row, &[Kind::Number]) * 2 < values.len())
        } else {
            let is_short = about.rows == RowKind::Lines && row.len() == 1 && *width > 1;
            let stands_out = is_short || (self.is_apart(row) && !self.loose && self.last.is_some());
            words::is_prose(name) || (stands_out && !words::is_like_a_step(name))
        };
        self.remark_if(is_remark && !about.has_records(), row)
    }

    /// Whether a row is a total or the like, going by a label in free text.
    pub(crate) fn is_total(&mut self, label: &str) -> bool {
        let is_total = total(label) != Total::No || hides_total(label) || words::is_summary(label);
        let is_total = is_total && !self.layout.options.keeps(label);
        self.totals.extend(is_total.then(|| label.to_owned()));
        is_total
    }

    /// Leaves out a row that lacks a proper label or name, or else fails with the `fault`.
    pub(crate) fn reject(&mut self, row: Row<'_>, fault: Message) -> Result<()> {
        let &FileLayout { about, roles: Roles { ref values, .. }, width, .. } = self.layout;
        let (error, first, numbers) = (self.refusal(row, fault), row.first(), self.count(row, &[Kind::Number]));
        if Kind::of(first) != Kind::Garbled && row.filled().take(3).any(|cell| is_text(cell) && self.is_total(cell)) {
            return Ok(());
        }
        let is_prose = is_text(first) && (words::is_prose(first) || numbers * 2 < values.len());
        // With no labels to go by, one word where a number is due is taken for a slip.
        let is_slip = self.layout.is_unlabelled() && !first.contains([' ', ':']);
        let is_record = about.rows == RowKind::Frame || (about.has_records() && !first.is_empty());
        if (numbers > 0 && !is_prose) || is_slip || is_record {
            return Err(error);
        }
        // Within the body, only a comment or a heading across the table is sure to hide nothing.
        let is_heading = row.filled().count() == 1 && width > 1 && values.len() < width;
        let is_blank = self.count(row, &[Kind::Empty, Kind::Missing]) == values.len();
        let is_harmless = first.starts_with("# ") || is_heading || is_blank;
        if !is_harmless && self.footer.is_none() && (self.last.is_some() || numbers > 0 || width == 1) {
            self.footer = Some(error);
        }
        self.remark_if(true, row);
        Ok(())
    }

    /// Whether a short line is spelt as a row of data is, as far as it goes.
    fn is_cut(&self, row: Row<'_>) -> bool {
        let begins = |whole: &RowBuf| {
            row.cells().zip(whole.row().cells()).all(|(part, whole)| shape(whole).starts_with(&shape(part)))
        };
        self.layout.about.rows == RowKind::Lines
            && row.len() < self.layout.width
            && !self.is_apart(row)
            && row.cells().any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
            && self.layout.sample.iter().any(begins)
    }

    /// Passes over a row if it `is_remark`, and returns that.
    fn remark_if(&mut self, is_remark: bool, row: Row<'_>) -> bool {
        if is_remark {
            let cut =
                || say!("it has {} of {}, so the file seems cut short", counted(row.len(), "cell"), self.layout.width);
            self.cut = self.is_cut(row).then(|| self.refusal(row, cut()));
            if self.remarks.0 == 0 {
                self.remarks.1 = format!("{}: {}", self.layout.about.position(row.line), quoted(&row.excerpt()));
            }
            self.remarks.0 += 1;
        }
        is_remark
    }

    /// The notes on what was left out.
    pub(crate) fn finish(mut self) -> Result<Vec<Message>> {
        self.cut.map_or(Ok(()), Err)?;
        self.totals.dedup();
        let mut notes = Vec::from_iter(match self.remarks {
            (0, _) => None,
            (1, first) => Some(say!("passed over {first}")),
            (count, first) => Some(say!("passed over {count} rows that hold no rewards, from {first}")),
        });
        notes.extend(all_of(&self.totals).map(|totals| say!("left out the row {totals} as a total or a summary")));
        if self.empty_rows > 0 && self.layout.is_unlabelled() {
            notes.push("passed over the empty rows; for a step with no rewards, write NA".into());
        }
        Ok(notes)
    }
}

/// A cell with each run of digits as `0`, and each of letters as `a`.
fn shape(cell: &str) -> Vec<char> {
    let class = |c: char| match c {
        '0'..='9' => '0',
        _ if c.is_alphabetic() => 'a',
        _ => c,
    };
    let mut shape: Vec<char> = cell.chars().map(class).collect();
    shape.dedup();
    shape
}
