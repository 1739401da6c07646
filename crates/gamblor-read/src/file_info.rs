//! What a container tells of its rows, and how messages point into them.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::Decimal;
use crate::wording::*;

#[derive(Clone, Debug, Default)]
pub(crate) struct FileInfo {
    /// What messages call the file.
    pub(crate) name: String,
    /// Such as `text separated by semicolons`.
    pub(crate) format: String,
    pub(crate) rows: RowKind,
    /// The lines that hold the table, if not all do.
    pub(crate) lines: Option<RangeInclusive<u64>>,
    /// What parts the cells of text.
    pub(crate) separator: Option<u8>,
    /// The columns that never hold rewards: the levels of an index, and durations.
    pub(crate) keys: Vec<usize>,
    /// The columns that a spreadsheet does not show.
    pub(crate) hidden: Vec<RangeInclusive<usize>>,
    /// A key within a list that the records hold, such as `regions.name`.
    pub(crate) listed: Option<String>,
    /// The fields that stand beside the table in JSON, such as its unit, each with its value.
    pub(crate) beside: Vec<(String, String)>,
    /// Whether a graph says that its edges are one-way.
    pub(crate) directed: bool,
    /// The bytes of memory that the container takes while it is read.
    pub(crate) held: u64,
    pub(crate) notes: Vec<Message>,
}

/// What a container's rows are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RowKind {
    /// Lines of text, each of which should have all of its cells.
    #[default]
    Lines,
    /// The rows of a sheet, which end at their last value.
    Sheet,
    /// Records, under a first row that is known to hold their names.
    Records,
    /// Records in memory, which their owner counts from 0.
    Frame,
}

impl FileInfo {
    pub(crate) fn new(name: &str, format: impl Into<String>, rows: RowKind) -> Self {
        Self { name: name.to_owned(), format: format.into(), rows, ..Self::default() }
    }

    pub(crate) fn has_records(&self) -> bool {
        matches!(self.rows, RowKind::Records | RowKind::Frame)
    }

    /// Whether it is a frame that has an index.
    pub(crate) fn is_indexed(&self) -> bool {
        self.rows == RowKind::Frame && !self.keys.is_empty()
    }

    /// The decimal mark that the separator suggests.
    pub(crate) fn likely_decimal(&self) -> Decimal {
        if self.separator == Some(b';') { Decimal::Comma } else { Decimal::Point }
    }

    /// Such as `line 7`.
    pub(crate) fn position(&self, line: u64) -> String {
        match self.rows {
            RowKind::Lines => format!("line {line}"),
            RowKind::Sheet => format!("row {line}"),
            _ if line == 0 => "its header".to_owned(),
            RowKind::Records => format!("record {line}"),
            RowKind::Frame => format!("row {}", line - 1),
        }
    }

    /// Such as `prices.csv, line 7`. It costs nothing unless it is shown.
    pub(crate) fn at(&self, line: u64) -> impl Display {
        fmt::from_fn(move |f| write!(f, "{}, {}", self.name, self.position(line)))
    }
}
