//! The first stage: a file of any kind, as rows of cells. A new kind of file is a module here and a line in [`open`].

mod delimited;
mod json;
#[cfg(feature = "parquet")]
mod parquet;
mod row;
mod separator;
#[cfg(feature = "xlsx")]
mod xlsx;

use std::ops::ControlFlow;

pub(super) use row::{Row, RowBuf};

use super::file::Input;
use super::{Decimal, Options, text};
use gamblor_table::{Error, Message, Result};

/// The layout is decided from this many rows, or from fewer that hold this many cells.
const HEAD: (usize, usize) = (1000, 1 << 18);

pub(super) type Visitor<'a> = dyn FnMut(Row<'_>) -> Result<ControlFlow<()>> + 'a;

pub(super) trait Container {
    fn about(&self) -> &About;

    /// Shows `visit` each row from the first, until it breaks.
    fn rows(&self, visit: &mut Visitor<'_>) -> Result<()>;

    /// The first rows.
    fn head(&self) -> Result<Vec<RowBuf>> {
        let (mut head, mut cells) = (Vec::new(), 0);
        self.rows(&mut |row| {
            head.push(row.into());
            cells += row.len();
            let enough = head.len() >= HEAD.0 || (cells >= HEAD.1 && head.len() >= 8);
            Ok(if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(head)
    }
}

/// What the later stages need to know of a container.
#[derive(Clone, Debug)]
pub(super) struct About {
    /// What messages call the file.
    pub(super) name: String,
    /// Such as `CSV separated by semicolons`.
    pub(super) format: String,
    pub(super) rows: Rows,
    /// The decimal mark that the container suggests for `1.250`, and whether it suggests that for `1,250` too.
    pub(super) decimal: (Decimal, bool),
    pub(super) notes: Vec<Message>,
}

/// What a container's rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rows {
    /// Lines of text, each of which should have all of its cells.
    Lines,
    /// The rows of a sheet, which end at their last value.
    Sheet,
    /// Records, under a first row that is known to hold their names.
    Records,
}

impl About {
    fn new(input: &Input, format: impl Into<String>, rows: Rows) -> Self {
        Self { name: input.name.clone(), format: format.into(), rows, decimal: (Decimal::Point, false), notes: vec![] }
    }

    /// Such as `line 7`.
    pub(super) fn position(&self, line: u64) -> String {
        match self.rows {
            Rows::Lines => format!("line {line}"),
            Rows::Sheet => format!("row {line}"),
            Rows::Records if line == 0 => "its header".to_owned(),
            Rows::Records => format!("record {line}"),
        }
    }

    /// Such as `prices.csv, line 7`.
    pub(super) fn at(&self, line: u64) -> String {
        format!("{}, {}", self.name, self.position(line))
    }
}

/// What a file is read for, which tells the tables of a workbook or a JSON document apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Rewards,
    Edges,
}

/// Recognises a file by what it holds, never by its name.
pub(super) fn open<'a>(input: &'a Input, options: &'a Options, purpose: Purpose) -> Result<Box<dyn Container + 'a>> {
    let lacking = |kind: &str, feature: &str| {
        Error::input(format!("it is {kind}, which needs gamblor's cargo feature {feature}")).at(&input.name)
    };
    Ok(match input.magic()?[..] {
        #[cfg(feature = "xlsx")]
        [b'P', b'K', 3, 4, ..] => Box::new(xlsx::Workbook::open(input, options, purpose)?),
        #[cfg(feature = "parquet")]
        [b'P', b'A', b'R', b'1', ..] => Box::new(parquet::Parquet::open(input, options)?),
        #[cfg(not(feature = "xlsx"))]
        [b'P', b'K', 3, 4, ..] => return Err(lacking("a zip or a workbook", "zip or xlsx")),
        #[cfg(not(feature = "parquet"))]
        [b'P', b'A', b'R', b'1', ..] => return Err(lacking("Parquet", "parquet")),
        [0x1f, 0x8b, ..] if !cfg!(feature = "zip") => return Err(lacking("gzip", "zip")),
        [0x1f, 0x8b, ..] | [0xfd, b'7', b'z', ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [b'B', b'Z', b'h', _, b'1', ..] => {
            return Err(input.refuse("it is packed in a way other than one gzip or zip; unpack it first"));
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(input.refuse("it is an old (.xls) or password-protected workbook; save it as xlsx or CSV"));
        }
        _ => match text::sample(input, options, 1 << 17)? {
            sample if json::begins(&sample) => Box::new(json::Json::open(input, options, purpose)?),
            sample => Box::new(delimited::Delimited::open(input, options, &sample)?),
        },
    })
}
