//! Reading a table cell by cell without fetching cell by cell.

use std::ops::Range;

use super::{Cells, Reader, Table};
use crate::{Number, Place, Resources, Result, Step};

/// Reads single cells, keeping the block of steps that held the last one. Fast when the steps come in order.
pub struct Cursor<'a> {
    reader: Reader<'a>,
    steps: Range<usize>,
    cells: Cells<'a>,
}

impl<'a> Cursor<'a> {
    pub fn new(table: &'a Table, resources: &Resources) -> Self {
        Self::over_rows(table, table.steps(), resources)
    }

    /// A cursor whose steps run on past the table's own, through the later problems of a batch.
    pub fn over_rows(table: &'a Table, rows: usize, resources: &Resources) -> Self {
        Self { reader: Reader::new(table, rows, resources), steps: 0..0, cells: Vec::<i32>::new().into() }
    }

    /// The reward of a cell of the table, or `None` if it is closed.
    #[inline]
    pub fn reward(&mut self, step: Step, place: Place) -> Result<Option<Number>> {
        let table = self.reader.table;
        if !self.steps.contains(&step.0) {
            let steps = step.0..self.reader.rows.min(step.0 + table.block_steps());
            self.cells = self.reader.read(steps.clone())?;
            self.steps = steps;
        }
        let index = (step.0 - self.steps.start) * table.places.count() + place.0;
        Ok(self.cells.reward(index, table.format))
    }
}
