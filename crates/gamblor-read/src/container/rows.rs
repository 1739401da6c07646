//! The rows of a file, which can be walked through again and again.

use crate::cell::{Need, Row, RowBuf};
use crate::file_info::FileInfo;
use crate::wording::*;

/// The layout is inferred from this many rows.
const HEAD_ROWS: usize = 1000;

/// In a very wide table, it is inferred from the rows that hold this many cells, but at least eight.
const HEAD_CELLS: usize = 1 << 18;

/// Is shown a row, and says whether it wants the next.
pub(crate) type Visit<'a> = dyn FnMut(Row<'_>) -> Result<bool> + 'a;

/// Shows each row from the first. Of a column beyond those whose needs are listed, the text is needed.
type Walk<'a> = dyn Fn(&FileInfo, &[Need], &mut Visit<'_>) -> Result<()> + 'a;

pub(crate) struct Container<'a> {
    pub(crate) info: FileInfo,
    walk: Box<Walk<'a>>,
}

impl<'a> Container<'a> {
    pub(crate) fn new(info: FileInfo, walk: impl Fn(&FileInfo, &[Need], &mut Visit<'_>) -> Result<()> + 'a) -> Self {
        Self { info, walk: Box::new(walk) }
    }

    /// Shows the rows that hold the table, but for the first `skip` of them.
    pub(crate) fn body(
        &self,
        skip: usize,
        needs: &[Need],
        mut visit: impl FnMut(Row<'_>) -> Result<bool>,
    ) -> Result<()> {
        let lines = self.info.lines.clone().unwrap_or(0..=u64::MAX);
        let last = *lines.end();
        let mut seen = 0;
        (self.walk)(&self.info, needs, &mut |row| {
            // The names of records are on line 0, which is always a part of the table.
            if row.line == 0 || lines.contains(&row.line) {
                seen += 1;
                if seen > skip && !visit(row)? {
                    return Ok(false);
                }
            }
            // What follows the table is not even looked at. One record may make several rows, all on its line.
            Ok(row.line < last || (row.line == last && self.info.has_records()))
        })
    }

    /// The first rows.
    pub(crate) fn head(&self) -> Result<Vec<RowBuf>> {
        let mut head = Vec::new();
        let mut cells = 0;
        self.body(0, &[], |row| {
            head.push(row.into());
            cells += row.len();
            Ok(head.len() < HEAD_ROWS && (cells < HEAD_CELLS || head.len() < 8))
        })?;
        Ok(head)
    }
}

pub(super) fn need(needs: &[Need], column: usize) -> Need {
    needs.get(column).copied().unwrap_or(Need::Text)
}
