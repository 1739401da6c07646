//! A table whose steps are picked from those of another.

use std::ops::Range;

use super::{CellType, Cells, Format, Source, Table};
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

    /// `cells` begin with the step `first` of `table`.
    fn pick<T: Copy, U: Copy + From<T>>(&self, cells: &[T], first: usize, steps: Range<usize>, closed: U) -> Vec<U> {
        let places = self.table.places.count();
        let mut picked = Vec::with_capacity(steps.len() * places);
        for step in steps {
            match self.row(step) {
                Some(row) => picked.extend(cells[(row - first) * places..][..places].iter().map(|&cell| U::from(cell))),
                None => picked.resize(picked.len() + places, closed),
            }
        }
        picked
    }
}

impl Source for Resampled {
    fn format(&self) -> Format {
        self.format
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        let needed = self.needed(steps.clone());
        let first = needed.start;
        Ok(match (self.table.read(needed)?, self.format.cell_type) {
            (Cells::I32(cells), CellType::I32) => self.pick(&cells, first, steps, i32::MIN).into(),
            (Cells::I32(cells), _) => self.pick(&cells, first, steps, i64::MIN).into(),
            (Cells::I64(cells), CellType::I64) => self.pick(&cells, first, steps, i64::MIN).into(),
            (Cells::I64(cells), _) => self.pick(&cells, first, steps, i128::MIN).into(),
            (Cells::I128(cells), _) => self.pick(&cells, first, steps, i128::MIN).into(),
            (Cells::F64(cells), _) => self.pick(&cells, first, steps, f64::NAN).into(),
        })
    }

    fn release(&self, steps: Range<usize>) {
        self.table.source.release(self.needed(steps));
    }
}
