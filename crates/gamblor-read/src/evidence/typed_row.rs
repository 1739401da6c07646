//! A row with the kind of each of its cells.

use crate::Options;
use crate::cell::{Kind, Row};
use crate::wording::*;

pub(crate) struct TypedRow<'a> {
    pub(crate) row: Row<'a>,
    kinds: Vec<Kind>,
}

impl<'a> TypedRow<'a> {
    pub(crate) fn new(row: Row<'a>, options: &Options) -> Result<Self> {
        let kind = |cell| match Kind::of(cell) {
            Kind::Text | Kind::Malformed if options.is_na(cell) => Kind::Missing,
            kind => kind,
        };
        let mut kinds = Vec::with_capacity(row.len());
        for first in (0..row.len()).step_by(1024) {
            options.resources.report("looking", first as u64, row.len() as u64)?;
            kinds.extend((first..row.len().min(first + 1024)).map(|column| kind(row.cell(column))));
        }
        Ok(Self { row, kinds })
    }

    pub(crate) fn kind(&self, column: usize) -> Kind {
        self.kinds.get(column).copied().unwrap_or(Kind::Empty)
    }

    pub(crate) fn count(&self, kind: Kind) -> usize {
        self.kinds.iter().filter(|&&other| other == kind).count()
    }

    pub(crate) fn filled(&self) -> usize {
        self.kinds.len() - self.count(Kind::Empty)
    }

    /// Whether it holds a number, or a time and something else.
    pub(crate) fn is_data(&self) -> bool {
        self.kinds.contains(&Kind::Number) || (self.kinds.contains(&Kind::Time) && self.filled() > 1)
    }
}
