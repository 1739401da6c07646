//! A file of any kind, as rows of cells. A new kind of file is a module here and a line in [`open`].

#[cfg(feature = "zip")]
pub(crate) mod archive;
mod delimited;
pub(crate) mod file;
mod foreign;
mod json;
#[cfg(feature = "parquet")]
mod parquet;
mod separator;
pub(crate) mod text;
#[cfg(feature = "xlsx")]
mod xlsx;

use std::ops::ControlFlow;

use file::InputFile;
use gamblor_table::Result;

use crate::Options;
use crate::about::About;
use crate::cell::{Need, Row, RowBuf};

/// The layout is decided from this many rows, or from fewer that hold this many cells.
const HEAD: (usize, usize) = (1000, 1 << 18);

pub(crate) type RowVisitor<'a> = dyn FnMut(Row<'_>) -> Result<ControlFlow<()>> + 'a;

pub(crate) trait Container {
    fn about(&self) -> &About;

    /// Shows `visit` each row from the first, until it breaks. Of a column beyond the `needs`, the text is needed.
    fn all_rows(&self, needs: &[Need], visit: &mut RowVisitor<'_>) -> Result<()>;

    /// The same for the lines that hold the table. The names of records are on none, and always come.
    fn rows(&self, needs: &[Need], visit: &mut RowVisitor<'_>) -> Result<()> {
        let Some(lines) = &self.about().lines else { return self.all_rows(needs, visit) };
        self.all_rows(needs, &mut |row| match row.line {
            line if line > *lines.end() => Ok(ControlFlow::Break(())),
            line if line > 0 && line < *lines.start() => Ok(ControlFlow::Continue(())),
            line => Ok(if visit(row)?.is_break() || line == *lines.end() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }),
        })
    }

    /// The first rows.
    fn head(&self) -> Result<Vec<RowBuf>> {
        let (mut head, mut cells) = (Vec::new(), 0);
        self.rows(&[], &mut |row| {
            head.push(row.into());
            cells += row.len();
            let enough = head.len() >= HEAD.0 || (cells >= HEAD.1 && head.len() >= 8);
            Ok(if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(head)
    }
}

pub(crate) fn need(needs: &[Need], column: usize) -> Need {
    needs.get(column).copied().unwrap_or(Need::Text)
}

/// What is looked for, which tells the tables of a workbook or a JSON document apart.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// Edges, and not rewards.
    pub(crate) edges: bool,
    pub(crate) is_header_of_edges: fn(Row<'_>) -> bool,
    pub(crate) sheet: Option<&'a str>,
    pub(crate) options: &'a Options,
}

impl Wanted<'_> {
    fn about(self, input: &InputFile, format: impl Into<String>, rows: crate::about::RowKind) -> Result<About> {
        Ok(About { lines: self.options.lines()?, ..About::new(&input.name, format, rows) })
    }
}

/// Recognises a file by what it holds, never by its name.
pub(crate) fn open<'a>(input: &'a InputFile, wanted: Wanted<'a>) -> Result<Box<dyn Container + 'a>> {
    Ok(match input.bytes(0, 4)?[..] {
        #[cfg(feature = "xlsx")]
        [b'P', b'K', 3, 4] => Box::new(xlsx::Workbook::open(input, wanted)?),
        #[cfg(feature = "parquet")]
        [b'P', b'A', b'R', b'1'] => Box::new(parquet::Parquet::open(input, wanted)?),
        _ => {
            let sample = text::sample(input, wanted.options, 1 << 17)?;
            foreign::refuse(input, &sample)?;
            match json::begins(&sample) {
                true => Box::new(json::Json::open(input, wanted)?),
                false => Box::new(delimited::Delimited::open(input, wanted, &sample)?),
            }
        }
    })
}
