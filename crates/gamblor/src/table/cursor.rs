//! Reading a table cell by cell without fetching cell by cell.

use std::ops::Range;

use super::{Cells, Table};
use crate::{Number, Place, Resources, Result, Step};

/// Reads single cells, keeping the block of steps that held the last one. Fast when the steps come in order.
pub(crate) struct Cursor<'a> {
    table: &'a Table,
    steps: Range<usize>,
    cells: Cells<'a>,
    release: bool,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(table: &'a Table, resources: &Resources) -> Self {
        Self { table, steps: 0..0, cells: Vec::<i32>::new().into(), release: table.must_release(resources) }
    }

    /// The reward of a cell of the table, or `None` if it is closed.
    pub(crate) fn reward(&mut self, step: Step, place: Place) -> Result<Option<Number>> {
        if !self.steps.contains(&step.0) {
            if self.release {
                self.table.source.release(self.steps.clone());
            }
            let steps = step.0..self.table.steps().min(step.0 + self.table.block_steps());
            self.cells = self.table.read(steps.clone())?;
            self.steps = steps;
        }
        let index = (step.0 - self.steps.start) * self.table.places.count() + place.0;
        Ok(self.cells.reward(index, self.table.format))
    }
}
