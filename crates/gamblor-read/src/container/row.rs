//! A row of cells, each of which is text.

use std::fmt::{Display, Write};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    /// The cells, end to end.
    pub(super) text: &'a str,
    pub(super) ends: &'a [usize],
    /// Which cells the container holds as numbers. Those are spelt as Rust spells them, whatever the text cells do.
    pub(super) typed: &'a [bool],
    /// The line, row or record, from 1.
    pub(crate) line: u64,
}

impl<'a> Row<'a> {
    pub(crate) fn len(self) -> usize {
        self.ends.len()
    }

    /// A cell as it stands. Beyond the row's end, cells are empty.
    #[inline]
    pub(crate) fn raw(self, column: usize) -> &'a str {
        let Some(&end) = self.ends.get(column) else { return "" };
        &self.text[column.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }

    /// A cell without the spaces and invisible marks around it, or the quotes that follow a space or an `=`.
    pub(crate) fn cell(self, column: usize) -> &'a str {
        let unseen = |c: char| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}' | '\u{1a}');
        let raw = self.raw(column);
        let cell = raw.trim_matches(unseen);
        let quoted = cell.strip_prefix("=\"").or(cell.strip_prefix('"').filter(|_| raw.starts_with(' ')));
        quoted.and_then(|inside| inside.strip_suffix('"')).map_or(cell, str::trim)
    }

    #[inline]
    pub(crate) fn is_typed(self, column: usize) -> bool {
        self.typed.get(column) == Some(&true)
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(move |column| self.cell(column))
    }

    /// The cells that are not empty.
    pub(crate) fn filled(self) -> impl Iterator<Item = &'a str> {
        self.cells().filter(|cell| !cell.is_empty())
    }
}

/// A row that owns its cells.
#[derive(Clone, Debug, Default)]
pub(crate) struct RowBuf {
    text: String,
    ends: Vec<usize>,
    typed: Vec<bool>,
    line: u64,
}

impl RowBuf {
    pub(crate) fn restart(&mut self, line: u64) {
        self.text.clear();
        self.ends.clear();
        self.typed.clear();
        self.line = line;
    }

    pub(crate) fn push(&mut self, text: impl Display) {
        self.push_typed(text, false);
    }

    pub(super) fn push_typed(&mut self, text: impl Display, typed: bool) {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{text}");
        self.ends.push(self.text.len());
        self.typed.push(typed);
    }

    pub(crate) fn row(&self) -> Row<'_> {
        Row { text: &self.text, ends: &self.ends, typed: &self.typed, line: self.line }
    }
}

impl From<Row<'_>> for RowBuf {
    fn from(row: Row<'_>) -> Self {
        let mut typed = row.typed.to_vec();
        typed.resize(row.len(), false);
        Self { text: row.text.to_owned(), ends: row.ends.to_vec(), typed, line: row.line }
    }
}
