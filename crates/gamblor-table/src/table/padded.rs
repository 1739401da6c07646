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

impl Source for Padded {
    fn format(&self) -> Format {
        self.table.format.with_room_to_close()
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        let own = self.table.places.count();
        let row = |step: usize| (0..own + self.extra).map(move |place| (place < own).then_some(step * own + place));
        let indexes = (0..steps.len()).flat_map(row);
        Ok(self.table.read(steps)?.picked(indexes, self.format().cell_type))
    }

    fn release(&self, steps: Range<usize>) {
        self.table.source.release(steps);
    }
}
