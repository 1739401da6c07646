//! The rows of a table's body that are not data: totals, footers, remarks and repeats of the header.
//!
//! Leaving out a row of data by mistake would be a silent misread, so a row that holds numbers is left out only if its
//! name says what it is.

use super::file_layout::FileLayout;
use super::totals::{contains_total, is_total};
use super::words;
use crate::cell::{Kind, Row, RowBuf, is_text};
use crate::file_info::RowKind;
use crate::wording::*;

pub(crate) struct RowFilter<'a> {
    layout: &'a FileLayout<'a>,
    /// The line of the last row of data.
    last_line: Option<u64>,
    /// Whether an empty row has come since then.
    follows_empty_row: bool,
    /// Whether the last row of data was itself set apart from the one before.
    last_was_apart: bool,
    /// Set by a row that can only be a footer. It is the error to give if more data follows.
    footer: Option<Error>,
    /// Set by a row that is only the beginning of a row of data. It is the error to give if the file ends there.
    truncation: Option<Error>,
    totals: Vec<String>,
    remarks: usize,
    /// Where the first remark is, and how it begins.
    first_remark: String,
    empty_rows: usize,
}

impl<'a> RowFilter<'a> {
    pub(crate) fn new(layout: &'a FileLayout) -> Self {
        Self {
            layout,
            last_line: None,
            follows_empty_row: false,
            last_was_apart: false,
            footer: None,
            truncation: None,
            totals: Vec::new(),
            remarks: 0,
            first_remark: String::new(),
            empty_rows: 0,
        }
    }

    /// Passes over a row if it is empty or repeats the header, and says whether it did.
    pub(crate) fn skip_if_empty_or_header(&mut self, row: Row<'_>) -> bool {
        let FileLayout { info, names, header, roles, .. } = self.layout;
        let header = header.as_ref().map(RowBuf::row);
        // The fast path: most rows of data begin with a digit.
        let begins_with_digit = row.raw(0).as_bytes().first().is_some_and(u8::is_ascii_digit);
        if begins_with_digit && header.is_none_or(|header| header.raw(0) != row.raw(0)) {
            return false;
        }
        if row.cells().all(|cell| Kind::of(cell) == Kind::Empty) {
            // A record with no values is a step all the same, and so is the one empty cell of a single column.
            let is_lone_cell = names.len() == 1 && row.len() == 1 && row.raw(0).is_empty();
            let is_step = roles.is_unlabelled() && (info.has_records() || is_lone_cell);
            self.follows_empty_row = true;
            self.empty_rows += usize::from(!is_step && row.len() > 1);
            return !is_step;
        }
        let is_header = header.is_some_and(|header| header.filled().eq(row.filled())) && row.cells().any(is_text);
        if is_header {
            self.skip_remark(row);
        }
        is_header
    }

    /// Passes over a row if its name or label, which is free text, shows it to be a remark. Says whether it did.
    pub(crate) fn skip_if_remark(&mut self, row: Row<'_>, name: &str) -> bool {
        let FileLayout { info, roles, width, .. } = self.layout;
        let has_values = roles.values.iter().any(|&column| matches!(row.kind(column), Kind::Number | Kind::Missing));
        let is_remark = if info.has_records() {
            false
        } else if has_values {
            name.starts_with("# ") || (name.ends_with(':') && self.count(row, &[Kind::Number]) * 2 < roles.values.len())
        } else {
            let is_short = info.rows == RowKind::Lines && row.len() == 1 && *width > 1;
            let is_set_apart = self.is_apart(row) && !self.last_was_apart && self.last_line.is_some();
            words::is_prose(name) || ((is_short || is_set_apart) && !words::is_like_a_step(name))
        };
        if is_remark {
            self.skip_remark(row);
        }
        is_remark
    }

    /// Passes over a row if this label, which is free text, is that of a total or a summary. Says whether it did.
    pub(crate) fn skip_if_total(&mut self, label: &str) -> bool {
        let is_named_so = is_total(label) || contains_total(label) || words::is_summary(label);
        let is_skipped = is_named_so && !self.layout.options.keeps(label);
        if is_skipped {
            self.totals.push(label.to_owned());
        }
        is_skipped
    }

    /// Passes over a row that lacks a proper label or name, unless it may be data. Then it fails with the `fault`.
    pub(crate) fn skip_or_refuse(&mut self, row: Row<'_>, fault: Message) -> Result<()> {
        let FileLayout { info, roles, width, .. } = self.layout;
        let first = row.first();
        if Kind::of(first) != Kind::Malformed
            && row.filled().take(3).any(|cell| is_text(cell) && self.skip_if_total(cell))
        {
            return Ok(());
        }
        let numbers = self.count(row, &[Kind::Number]);
        let is_prose = is_text(first) && (words::is_prose(first) || numbers * 2 < roles.values.len());
        // With no labels to go by, one word where a number should be is taken for a typing error.
        let is_mistyped = roles.is_unlabelled() && !first.contains([' ', ':']);
        let is_record = info.rows == RowKind::Frame || (info.has_records() && !first.is_empty());
        if (numbers > 0 && !is_prose) || is_mistyped || is_record {
            return Err(self.refusal(row, fault));
        }
        let may_be_within_body = self.last_line.is_some() || numbers > 0 || *width == 1;
        if may_be_within_body && self.footer.is_none() && !self.surely_hides_no_data(row) {
            self.footer = Some(self.refusal(row, fault));
        }
        self.skip_remark(row);
        Ok(())
    }

    /// A comment, a heading across the table, or a row with nothing where the rewards are.
    fn surely_hides_no_data(&self, row: Row<'_>) -> bool {
        let width = self.layout.width;
        let values = self.layout.roles.values.len();
        let is_heading = row.filled().count() == 1 && width > 1 && values < width;
        row.first().starts_with("# ") || is_heading || self.count(row, &[Kind::Empty, Kind::Missing]) == values
    }

    /// Whether a row begins with text and has no number among its rewards.
    pub(crate) fn is_all_words(&self, row: Row<'_>) -> bool {
        let is_value =
            |&column: &usize| row.kind(column) == Kind::Number || self.layout.options.is_na(row.cell(column));
        !self.layout.roles.values.iter().any(is_value) && matches!(Kind::of(row.first()), Kind::Text | Kind::Malformed)
    }

    /// Accepts a row of data, unless it follows a footer or has the wrong cells.
    pub(crate) fn accept(&mut self, row: Row<'_>) -> Result<()> {
        if let Some(error) = self.footer.take() {
            return Err(error);
        }
        let FileLayout { info, names, width, unused, .. } = self.layout;
        let is_text_file = info.rows == RowKind::Lines;
        let holds_something = |&column: &usize| match row.kind(column) {
            Kind::Text => is_text_file && column >= names.len(),
            kind => !kind.is_blank(),
        };
        let unexpected = unused.iter().copied().chain(names.len()..row.len()).find(holds_something);
        if unexpected.is_some() || (is_text_file && row.len() < *width) {
            return Err(self.wrong_cells(row, unexpected));
        }
        self.truncation = None;
        self.last_was_apart = self.is_apart(row);
        self.last_line = Some(row.line);
        self.follows_empty_row = false;
        Ok(())
    }

    /// The error for a row that is too short, or has a value in an `unexpected` column.
    #[cold]
    fn wrong_cells(&self, row: Row<'_>, unexpected: Option<usize>) -> Error {
        let FileLayout { info, names, width, header, .. } = self.layout;
        match unexpected {
            Some(column) if names.get(column).is_some_and(|name| !name.is_empty()) => {
                let name = &names[column];
                let remedy = say!("name the rewards with {}, or give {}", option("value"), setting("keep", name));
                fault!("{} is empty in the first rows and not here; {}", quoted(name), remedy).at(info.at(row.line))
            }
            Some(column) if info.rows != RowKind::Lines || column < names.len() => {
                self.refusal(row, say!("{} is in column {}, which has no name", quoted(row.cell(column)), column + 1))
            }
            _ => {
                let model = if header.is_some() { "the header" } else { "the first row" };
                let has_commas = row.len() > *width && info.separator == Some(b',');
                let hint = if has_commas { "; a cell that holds a comma needs quotes" } else { "" };
                self.refusal(row, say!("it has {}, but {model} has {width}{hint}", counted(row.len(), "cell")))
            }
        }
    }

    /// The error for a row that is not of the table, with the option that leaves it out.
    fn refusal(&self, row: Row<'_>, fault: Message) -> Error {
        let info = self.layout.info;
        let error = match self.last_line {
            Some(last) if info.rows != RowKind::Frame => {
                let first = info.lines.as_ref().map_or(String::new(), |lines| lines.start().to_string());
                fault!("{}; if the table ends above it, give {}", fault, setting("rows", format!("{first}..{last}")))
            }
            _ => Error::input(fault),
        };
        error.at(info.at(row.line))
    }

    /// How many of a row's rewards are of these kinds.
    fn count(&self, row: Row<'_>, kinds: &[Kind]) -> usize {
        self.layout.roles.values.iter().filter(|&&column| kinds.contains(&row.kind(column))).count()
    }

    /// Whether an empty row or line stands between a row and the data above it.
    fn is_apart(&self, row: Row<'_>) -> bool {
        let header = self.layout.header.as_ref().map(|header| header.row().line);
        self.follows_empty_row || self.last_line.or(header).is_some_and(|above| row.line > above + 1)
    }

    /// Whether a short line is spelt as a row of data is, as far as it goes.
    fn is_truncated(&self, row: Row<'_>) -> bool {
        let begins_like = |full: &RowBuf| {
            row.cells().zip(full.row().cells()).all(|(part, cell)| shape(cell).starts_with(&shape(part)))
        };
        self.layout.info.rows == RowKind::Lines
            && row.len() < self.layout.width
            && !self.is_apart(row)
            && row.cells().any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
            && self.layout.sample.iter().any(begins_like)
    }

    fn skip_remark(&mut self, row: Row<'_>) {
        self.truncation = self.is_truncated(row).then(|| {
            let cells = counted(row.len(), "cell");
            self.refusal(row, say!("it has {cells} of {}, so the file seems cut short", self.layout.width))
        });
        if self.remarks == 0 {
            self.first_remark = format!("{}: {}", self.layout.info.position(row.line), quoted(&row.excerpt()));
        }
        self.remarks += 1;
    }

    /// The notes on what was left out, unless the file was cut short.
    pub(crate) fn finish(mut self) -> Result<Vec<Message>> {
        if let Some(error) = self.truncation {
            return Err(error);
        }
        let first = self.first_remark;
        let mut notes = match self.remarks {
            0 => Vec::new(),
            1 => vec![say!("passed over {first}")],
            count => vec![say!("passed over {count} rows that hold no rewards, from {first}")],
        };
        self.totals.dedup();
        notes.extend(all_of(&self.totals).map(|totals| say!("left out the row {totals} as a total or a summary")));
        if self.empty_rows > 0 && self.layout.roles.is_unlabelled() {
            notes.push("passed over the empty rows; for a step with no rewards, write NA".into());
        }
        Ok(notes)
    }
}

/// A cell with each run of digits as `0`, and each run of letters as `a`.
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
