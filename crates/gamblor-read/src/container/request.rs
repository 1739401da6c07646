//! What is looked for in a file.

use super::file::InputFile;
use crate::Options;
use crate::cell::Row;
use crate::file_info::{FileInfo, RowKind};
use crate::wording::*;

/// It decides among the tables of a workbook or a JSON document.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// Edges, and not rewards.
    pub(crate) edges: bool,
    pub(crate) is_header_of_edges: fn(Row<'_>) -> bool,
    pub(crate) sheet: Option<&'a str>,
    pub(crate) options: &'a Options,
}

impl Request<'_> {
    pub(super) fn info(self, input: &InputFile, format: impl Into<String>, rows: RowKind) -> Result<FileInfo> {
        Ok(FileInfo { lines: self.options.lines()?, ..FileInfo::new(&input.name, format, rows) })
    }
}
