//! Finding the steps on which some cell is not closed.

use std::ops::Range;

use crate::table::{CellType, Cursor};
use crate::{Place, Resources, Result, Step, Table};

/// Looks no further than it is asked to. Fast when the steps come in order.
pub(crate) struct OpenSteps<'a> {
    table: &'a Table,
    cells: Cursor<'a>,
}

impl<'a> OpenSteps<'a> {
    pub(crate) fn new(table: &'a Table, resources: &Resources) -> Self {
        Self { table, cells: Cursor::new(table, resources) }
    }

    /// Whether at least this many of these steps are open.
    pub(super) fn are_at_least(&mut self, steps: Range<usize>, least: usize) -> Result<bool> {
        let mut found = 0;
        for step in steps {
            if found == least {
                break;
            }
            found += usize::from(self.is_open(step)?);
        }
        Ok(found == least)
    }

    /// How many of these steps are open before the first that is not.
    pub(crate) fn leading(&mut self, steps: Range<usize>) -> Result<usize> {
        for step in steps.clone() {
            if !self.is_open(step)? {
                return Ok(step - steps.start);
            }
        }
        Ok(steps.len())
    }

    pub(crate) fn is_open(&mut self, step: usize) -> Result<bool> {
        let format = self.table.format;
        if format.cell_type != CellType::F64 && !format.marks_closed {
            return Ok(true);
        }
        for place in (0..self.table.places.count()).map(Place) {
            if self.cells.reward(Step(step), place)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
