//! Finding the steps on which some cell is not closed.

use std::ops::Range;

use gamblor_table::table::Reader;

use crate::table::{CellType, Cells};
use crate::{Resources, Result, Table};

/// Looks no further than it is asked to, and keeps the block that it read last. Fast when the steps come in order.
pub(crate) struct OpenSteps<'a> {
    table: &'a Table,
    /// Only for the first problem of a batch: weighing the whole stack against the memory would outlast the search.
    reader: Option<Reader<'a>>,
    /// The steps of the source that come before this problem's.
    offset: usize,
    held: Range<usize>,
    cells: Cells<'a>,
}

impl<'a> OpenSteps<'a> {
    /// For the `index`-th of the problems that follow one another in the table's source.
    pub(crate) fn new(table: &'a Table, resources: &Resources, index: usize) -> Self {
        let reader = (index == 0).then(|| Reader::new(table, table.steps(), resources));
        Self { table, reader, offset: index * table.steps(), held: 0..0, cells: Vec::<i32>::new().into() }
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
        let places = self.table.places.count();
        if format.cell_type != CellType::F64 && !format.marks_closed {
            return Ok(true);
        }
        if !self.held.contains(&step) {
            self.hold(step..self.table.steps().min(step + self.table.block_steps()))?;
        }
        let row = (step - self.held.start) * places;
        Ok((row..row + places).any(|cell| self.cells.reward(cell, format).is_some()))
    }

    fn hold(&mut self, steps: Range<usize>) -> Result<()> {
        self.cells = match &self.reader {
            Some(reader) => reader.read(steps.clone())?,
            None => self.table.read(self.offset + steps.start..self.offset + steps.end)?,
        };
        self.held = steps;
        Ok(())
    }
}
