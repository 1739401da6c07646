//! A table with more places, all closed, for edges that pass by way of places that have no rewards.

use std::ops::Range;
use std::sync::Arc;

use super::{Cells, Format, Source, Table};
use crate::Result;

/// For gamblor's own crates. These may change in any release.
impl Table {
    /// This table with more places, closed on every step.
    pub fn with_closed_places(&self, names: Vec<String>) -> Result<Self> {
        let source = Padded { table: self.clone(), extra: names.len() };
        let uncut = self.uncut.as_ref().map(|uncut| uncut.with_closed_places(names.clone())).transpose()?;
        let places = self.places.extended(names)?;
        Ok(Self {
            format: source.format(),
            source: Arc::new(source),
            places,
            headings: self.headings(),
            uncut: uncut.map(Arc::new),
            ..self.clone()
        })
    }
}

struct Padded {
    table: Table,
    extra: usize,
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
