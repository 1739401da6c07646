//! A table whose steps are picked from those of another.

use std::ops::Range;

use super::{Cells, Format, Source, Table};
use crate::Result;

/// Each step is a step of another table, which may be repeated, left out or closed.
pub(super) struct Resampled {
    table: Table,
    /// For each step, the step of `table` that it shows, or `None` if it is closed. They never fall.
    rows: Vec<Option<u32>>,
    format: Format,
}

impl Resampled {
    pub(super) fn new(table: Table, rows: Vec<Option<u32>>) -> Self {
        let format = if rows.contains(&None) { table.format.with_room_to_close() } else { table.format };
        Self { table, rows, format }
    }

    /// The step of `table` that a step shows. In a batch, the source runs on through further problems of this shape.
    fn row(&self, step: usize) -> Option<usize> {
        let problem = step / self.rows.len();
        self.rows[step % self.rows.len()].map(|row| problem * self.table.steps() + row as usize)
    }

    /// The steps of `table` that are needed for these steps.
    fn needed(&self, steps: Range<usize>) -> Range<usize> {
        let mut rows = steps.filter_map(|step| self.row(step));
        let first = rows.next().unwrap_or(0);
        first..rows.next_back().unwrap_or(first) + 1
    }
}

impl Source for Resampled {
    fn format(&self) -> Format {
        self.format
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        let needed = self.needed(steps.clone());
        let places = self.table.places.count();
        let starts = steps.map(|step| self.row(step).map(|row| (row - needed.start) * places));
        let indexes = starts.flat_map(|start| (0..places).map(move |place| Some(start? + place)));
        Ok(self.table.read(needed.clone())?.picked(indexes, self.format.cell_type))
    }

    fn release(&self, steps: Range<usize>) {
        self.table.source.release(self.needed(steps));
    }
}
