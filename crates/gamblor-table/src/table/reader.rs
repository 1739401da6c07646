//! Reading a table block after block, without letting a mapped file fill the memory.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::{Cells, Table};
use crate::{Resources, Result};

/// When memory is short, cells are released once about this many have been read.
const RELEASE_EVERY: usize = 2 << 20;

/// The system maps pages around those that are touched, so this many cells on each side are released too.
const RELEASE_AROUND: usize = 2 << 20;

pub struct Reader<'a> {
    pub table: &'a Table,
    /// The steps that the source has, which for a batch are more than the table's.
    pub(super) rows: usize,
    /// The span of the steps read since the last release, if the cells might crowd out the work.
    unreleased: Option<Mutex<Range<usize>>>,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a Table, rows: usize, resources: &Resources) -> Self {
        let bytes = (rows as u64 * table.places.count() as u64).saturating_mul(table.format.cell_type.bytes());
        let is_short = resources.afford(bytes.saturating_mul(2)).is_err();
        Self { table, rows, unreleased: is_short.then(|| Mutex::new(0..0)) }
    }

    pub fn read(&self, steps: Range<usize>) -> Result<Cells<'a>> {
        if let Some(unreleased) = &self.unreleased {
            let places = self.table.places.count();
            let mut span = unreleased.lock().unwrap_or_else(PoisonError::into_inner);
            let grown = span.start.min(steps.start)..span.end.max(steps.end);
            if grown.len() * places > RELEASE_EVERY {
                self.release(&span);
                *span = steps.clone();
            } else {
                *span = grown;
            }
        }
        self.table.read(steps)
    }

    fn release(&self, steps: &Range<usize>) {
        let around = RELEASE_AROUND.div_ceil(self.table.places.count());
        self.table.source.release(steps.start.saturating_sub(around)..self.rows.min(steps.end + around));
    }
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        if let Some(span) = self.unreleased.take() {
            self.release(&span.into_inner().unwrap_or_else(PoisonError::into_inner));
        }
    }
}
