//! What a file holds, before it is put in order.

use std::collections::BTreeMap;
use std::ops::Range;

use gamblor_table::labels::Extent;
use gamblor_table::table::Cells;
use gamblor_table::{Step, Table};
use indexmap::IndexSet;

use super::numbers::Numbers;
use crate::DateOrder;
use crate::file_info::FileInfo;
use crate::wording::*;

/// What a file holds. A *record* is one label with the values that it has: a row of a wide or a long table, a column
/// of a table that has one row a place, or a cell of a crossed one.
#[derive(Default)]
pub(crate) struct Records {
    /// Each record's label, as one integer.
    pub(crate) keys: Vec<i64>,
    pub(crate) key_kind: KeyKind,
    /// How long each record lasts, in ticks, if the file says so. A length of 0 or less is unknown.
    pub(crate) lengths: Vec<i64>,
    /// Whether the file says when its records end, by their labels or in a column.
    pub(crate) has_ends: bool,
    /// Whether the labels are taken for starts only because nothing shows that they are ends.
    pub(crate) may_have_ends: bool,
    /// The records whose times do not exist, because the clocks skipped them. Sorted.
    pub(crate) skipped: Vec<usize>,
    /// Each record's line. After these records come copies, which repeat a value over its interval.
    pub(crate) lines: Vec<u32>,
    /// The record that each copy is of.
    pub(crate) copies: Vec<u32>,
    /// As the table has them: the intervals of the records that last longer than a step.
    pub(crate) long_intervals: Vec<Vec<Range<i64>>>,
    pub(crate) shape: Arrangement,
    pub(crate) values: Numbers,
    pub(crate) borrowed: Option<Borrowed>,
    /// The values that are infinite, by index, and whether each is positive. They are closed in `values`.
    pub(crate) infinite: BTreeMap<usize, bool>,
    pub(crate) places: Vec<String>,
    /// The places that are in the file and will not be in the table.
    pub(crate) left_out: Vec<String>,
    /// Whether the places have been chosen, as those that head columns are before their values are read.
    pub(super) are_chosen: bool,
    /// Each file, and its first record.
    pub(crate) files: Vec<(usize, FileInfo)>,
    /// Whether each place has a file, and so a spacing, of its own.
    pub(crate) files_are_places: bool,
    /// The layout in words.
    pub(crate) form: Vec<String>,
    /// The headings of the columns of rewards, where those are not the places' names: one for all places, or one
    /// for each.
    pub(crate) headings: Vec<String>,
    /// Whether the places have names, and not merely the numbers of their columns.
    pub(crate) are_named: bool,
    /// What to do about records that share a cell, if a column tells them apart.
    pub(crate) advice: Option<Message>,
    /// Why one of the places may be none.
    pub(crate) doubt: Option<Message>,
    /// The bytes of memory that the places' names take.
    pub(crate) held: u64,
    pub(crate) notes: Vec<Message>,
}

/// A frame's own numbers, which are not copied into the records unless they have to be rearranged.
pub(crate) struct Borrowed {
    pub(crate) table: Table,
    /// The step of that table which each record is.
    pub(crate) rows: Vec<u32>,
}

/// What the keys stand for.
#[derive(Default)]
pub(crate) enum KeyKind {
    /// The records' own numbers, from 1.
    #[default]
    Rows,
    /// Whole numbers. `cyclic` ones may start again, as hours do.
    Counts { cyclic: bool },
    /// Indexes into these labels.
    Text(IndexSet<String>),
    /// Instants, with the offset from UTC at which each was written, in minutes; or with no offsets, wall ticks.
    Times { offsets: Vec<i16>, extent: Extent, order: Option<DateOrder> },
}

/// Which values belong to a record.
#[derive(Default)]
pub(crate) enum Arrangement {
    /// One for each place, record by record.
    #[default]
    Wide,
    /// One for each place, place by place. The places' rows are listed, as some are left out.
    ByPlace(Vec<usize>),
    /// One, at the place that is listed for it: [`NO_PLACE`] if that is left out.
    Long(Vec<u32>),
}

impl Arrangement {
    /// Which series a record belongs to: in a long table its place's, and else the only one.
    pub(crate) fn place(&self, record: usize) -> usize {
        if let Self::Long(places) = self { places[record] as usize } else { 0 }
    }
}

pub(crate) const NO_PLACE: u32 = u32::MAX;

/// What a column takes in the evidence and the layout, and as a place.
pub(crate) const COLUMN_BYTES: u64 = 450;

impl Records {
    /// The record itself, or the one that it is a copy of.
    fn original(&self, record: usize) -> usize {
        record.checked_sub(self.lines.len()).map_or(record, |copy| self.copies[copy] as usize)
    }

    /// A record's places, each with the index of its value.
    pub(crate) fn cells(&self, record: usize) -> impl Iterator<Item = (usize, usize)> {
        let record = self.original(record);
        let places = match &self.shape {
            Arrangement::Long(places) if places[record] == NO_PLACE => 0..0,
            Arrangement::Long(places) => places[record] as usize..places[record] as usize + 1,
            _ => 0..self.places.len(),
        };
        places.map(move |place| match &self.shape {
            Arrangement::Wide => (place, record * self.places.len() + place),
            Arrangement::ByPlace(rows) => (place, rows[place] * self.lines.len() + record),
            Arrangement::Long(_) => (place, record),
        })
    }

    /// Whether a record is at a place that stays, and at a time that exists.
    pub(crate) fn exists(&self, record: usize) -> bool {
        self.cells(record).next().is_some() && self.skipped.binary_search(&record).is_err()
    }

    pub(crate) fn has_value(&self, record: usize) -> bool {
        let Some(Borrowed { table, rows }) = &self.borrowed else {
            return self.cells(record).any(|cell| self.values.get(cell.1).is_some());
        };
        table.rewards(Step(rows[record] as usize)).is_ok_and(|row| row.iter().any(Option::is_some))
    }

    /// Copies any borrowed values into the records.
    pub(crate) fn copy_borrowed(&mut self) -> Result<()> {
        let Some(Borrowed { table, rows }) = self.borrowed.take() else { return Ok(()) };
        let size = table.block_steps();
        let places = table.places.count();
        for rows in rows.chunk_by(|&a, &b| a as usize / size == b as usize / size) {
            let first = rows[0] as usize;
            let cells = table.read(first..rows[rows.len() - 1] as usize + 1)?;
            let starts = rows.iter().map(|&row| (row as usize - first) * places);
            for at in starts.flat_map(|start| start..start + places) {
                if let Cells::F64(cells) = &cells
                    && cells[at].is_infinite()
                {
                    self.infinite.insert(self.values.len(), cells[at] > 0.0);
                }
                self.values.push(cells.reward(at, table.format))?;
            }
        }
        Ok(())
    }

    /// A record's file and line.
    pub(crate) fn source(&self, record: usize) -> (&FileInfo, u64) {
        let record = self.original(record);
        (&self.files[self.files.partition_point(|&(first, _)| first <= record) - 1].1, self.lines[record].into())
    }

    /// Where a record is, such as `prices.csv, line 7`.
    pub(crate) fn at(&self, record: usize) -> String {
        let (info, line) = self.source(record);
        info.at(line).to_string()
    }
}

/// In order, and each once.
pub(crate) fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    // A long table has each key many times running, which need not all be sorted.
    items.dedup();
    items.sort_unstable();
    items.dedup();
    items
}
