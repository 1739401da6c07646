//! A series on the steps of a table.

use std::ops::Range;

use crate::{Number, Table};

/// A row of numbers for each step: one for all places, or one for each.
///
/// It is held as runs of steps that share a row, so a fee with fixed hours takes a few runs a day, however fine the
/// steps are.
pub(super) struct Aligned {
    /// For each run, the step after its last. The runs cover all the steps, and none is empty.
    pub(super) ends: Vec<usize>,
    /// `width` numbers for each run.
    pub(super) values: Vec<Number>,
    pub(super) width: usize,
}

impl Aligned {
    /// One with no steps yet.
    pub(super) fn new(width: usize) -> Self {
        Self { ends: Vec::new(), values: Vec::new(), width }
    }

    /// This value on the steps that it applies to, which are in order, and 0 on the others.
    pub(super) fn constant(value: Number, applies: &[Range<usize>], steps: usize) -> Self {
        let mut aligned = Self::new(1);
        for run in applies {
            aligned.zero_until(run.start);
            aligned.hold_until(run.end, &[value]);
        }
        aligned.zero_until(steps);
        aligned
    }

    /// Gives this row to the steps that come before `end` and have none yet.
    pub(super) fn hold_until(&mut self, end: usize, row: &[Number]) {
        if end > self.steps() {
            self.ends.push(end);
            self.values.extend_from_slice(row);
        }
    }

    /// The same with a row of zeros.
    pub(super) fn zero_until(&mut self, end: usize) {
        if end > self.steps() {
            self.ends.push(end);
            self.values.resize(self.values.len() + self.width, Number::ZERO);
        }
    }

    fn steps(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The row of each step.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[Number]> {
        let starts = [0].iter().chain(&self.ends);
        let lengths = self.ends.iter().zip(starts).map(|(end, start)| end - start);
        self.values.chunks(self.width).zip(lengths).flat_map(|(row, length)| std::iter::repeat_n(row, length))
    }

    /// The number of each step, for a table of one place.
    pub(super) fn column(&self) -> impl Iterator<Item = Number> {
        self.rows().map(|row| row[0])
    }

    pub(super) fn times(&self, factor: Number) -> Self {
        let values = self.values.iter().map(|value| value.times(factor)).collect();
        Self { ends: self.ends.clone(), values, width: self.width }
    }
}

/// The runs of steps that a series with no hours applies to.
pub(super) fn all_steps(table: &Table) -> Vec<Range<usize>> {
    Vec::from_iter(std::iter::once(0..table.steps()))
}
