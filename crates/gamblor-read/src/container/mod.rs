//! A file of any kind, as rows of cells. A new kind of file is a module here and a line in [`Container::open`].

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

use file::InputFile;

use crate::Options;
use crate::about::{About, RowKind};
use crate::cell::{Need, Row, RowBuf};
use crate::wording::*;

/// The layout is decided from this many rows, or from fewer that hold this many cells.
const HEAD: (usize, usize) = (1000, 1 << 18);

/// Is shown a row, and says whether it wants the next.
pub(crate) type Visit<'a> = dyn FnMut(Row<'_>) -> Result<bool> + 'a;

/// Shows each row from the first. Of a column beyond those whose needs are listed, the text is needed.
type Walk<'a> = dyn Fn(&About, &[Need], &mut Visit<'_>) -> Result<()> + 'a;

pub(crate) struct Container<'a> {
    pub(crate) about: About,
    walk: Box<Walk<'a>>,
}

impl<'a> Container<'a> {
    pub(crate) fn new(about: About, walk: impl Fn(&About, &[Need], &mut Visit<'_>) -> Result<()> + 'a) -> Self {
        Self { about, walk: Box::new(walk) }
    }

    /// Recognises a file by what it holds, never by its name.
    pub(crate) fn open(input: &'a InputFile, wanted: Wanted<'a>) -> Result<Self> {
        match input.bytes(0, 4)?[..] {
            #[cfg(feature = "xlsx")]
            [b'P', b'K', 3, 4] => xlsx::open(input, wanted),
            #[cfg(feature = "parquet")]
            [b'P', b'A', b'R', b'1'] => parquet::open(input, wanted),
            _ => {
                let sample = text::sample(input, wanted.options, 1 << 17)?;
                foreign::refuse(input, &sample)?;
                if json::is_in(&sample) { json::open(input, wanted) } else { delimited::open(input, wanted, &sample) }
            }
        }
    }

    /// Shows the lines that hold the table, less this many `above`. The names of records are on none, and always count.
    pub(crate) fn body(
        &self,
        above: usize,
        needs: &[Need],
        mut visit: impl FnMut(Row<'_>) -> Result<bool>,
    ) -> Result<()> {
        let ((first, last), mut seen) = (self.about.lines.clone().map_or((0, u64::MAX), |all| all.into_inner()), 0);
        (self.walk)(&self.about, needs, &mut |row| {
            let is_within = row.line == 0 || (first..=last).contains(&row.line);
            seen += usize::from(is_within);
            // What follows the table is not even looked at. Only a record can make several rows.
            let has_more = row.line < last || (row.line == last && self.about.has_records());
            Ok((!is_within || seen <= above || visit(row)?) && has_more)
        })
    }

    /// The first rows.
    pub(crate) fn head(&self) -> Result<Vec<RowBuf>> {
        let (mut head, mut cells) = (Vec::new(), 0);
        self.body(0, &[], |row| {
            head.push(row.into());
            cells += row.len();
            Ok(head.len() < HEAD.0 && (cells < HEAD.1 || head.len() < 8))
        })?;
        Ok(head)
    }
}

fn need(needs: &[Need], column: usize) -> Need {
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
    fn about(self, input: &InputFile, format: impl Into<String>, rows: RowKind) -> Result<About> {
        Ok(About { lines: self.options.lines()?, ..About::new(&input.name, format, rows) })
    }
}
