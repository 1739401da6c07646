//! A table with more places, all closed, for edges that pass by way of places that have no rewards.

use std::ops::Range;

use super::{Cells, Format, Source, Table};
use crate::Result;

pub(super) struct Padded {
    pub(super) table: Table,
    pub(super) extra: usize,
}

impl Padded {
    fn pad<T: Copy, U: Copy>(&self, cells: &[T], convert: impl Fn(T) -> U, closed: U) -> Vec<U> {
        let rows = cells.chunks(self.table.places.count());
        rows.flat_map(|row| row.iter().map(|&cell| convert(cell)).chain(std::iter::repeat_n(closed, self.extra)))
            .collect()
    }
}

impl Source for Padded {
    fn format(&self) -> Format {
        self.table.format.with_room_to_close()
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        let marked = self.table.format.marks_closed;
        Ok(match self.table.read(steps)? {
            Cells::I32(cells) if marked => self.pad(&cells, i32::from, i32::MIN).into(),
            Cells::I32(cells) => self.pad(&cells, i64::from, i64::MIN).into(),
            Cells::I64(cells) if marked => self.pad(&cells, i64::from, i64::MIN).into(),
            Cells::I64(cells) => self.pad(&cells, i128::from, i128::MIN).into(),
            Cells::I128(cells) => self.pad(&cells, i128::from, i128::MIN).into(),
            Cells::F64(cells) => self.pad(&cells, f64::from, f64::NAN).into(),
        })
    }

    fn release(&self, steps: Range<usize>) {
        self.table.source.release(steps);
    }
}
