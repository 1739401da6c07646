//! One of several problems whose steps follow one another in a table's source.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::{Cells, Format, Source, Table};
use crate::Result;

/// For gamblor's own crates. These may change in any release.
impl Table {
    /// The table of the problem with this index, if this is the first of a batch.
    pub fn of_problem(&self, index: usize) -> Cow<'_, Self> {
        if index == 0 {
            return Cow::Borrowed(self);
        }
        let source = LaterRows { source: self.source.clone(), skipped: index * self.steps() };
        Cow::Owned(Self { source: Arc::new(source), ..self.clone() })
    }
}

/// A source without its first rows.
struct LaterRows {
    source: Arc<dyn Source>,
    skipped: usize,
}

impl Source for LaterRows {
    fn format(&self) -> Format {
        self.source.format()
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        self.source.read(self.skipped + steps.start..self.skipped + steps.end)
    }
}
