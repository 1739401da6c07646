//! Observations and matrices as the kernel reads them: the sequences of one length, one after another.

use std::borrow::Cow;
use std::ops::Range;

use gamblor_kernel::{Backend, RewardRows, Stop};

use super::columns::PlaceColumns;
use super::error::{DecodeError, Result};
use super::logarithms::LogReader;
use super::spans::{MatrixChoice, Span};

/// Rows that are put together are asked for about this many cells at a time, which keeps them in the nearest caches.
const BLOCK_CELLS: usize = 1 << 11;

/// Sequences of one length, which is not 0, and with the same pins.
#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    /// Their numbers.
    pub(super) members: &'a [usize],
    /// The spans of all sequences.
    pub(super) spans: &'a [Span],
}

impl<'a> Group<'a> {
    pub(super) fn span(&self, member: usize) -> &'a Span {
        &self.spans[self.members[member]]
    }

    pub(super) fn steps(&self) -> usize {
        self.span(0).steps()
    }

    /// The sequences, and their own steps, that hold some of the kernel's steps.
    fn parts(self, steps: Range<usize>) -> impl Iterator<Item = (&'a Span, Range<usize>)> + Clone {
        let len = self.steps();
        (steps.start / len..steps.end.div_ceil(len)).map(move |member| {
            let first = member * len;
            (self.span(member), steps.start.saturating_sub(first)..len.min(steps.end - first))
        })
    }
}

/// What each place scores on each step.
pub(super) struct PlaceScores<'a> {
    pub(super) group: Group<'a>,
    pub(super) reader: &'a LogReader<'a>,
    pub(super) columns: Option<&'a PlaceColumns>,
    /// Is told how much of the work is done.
    pub(super) poll: &'a (dyn Fn(u64, u64) -> Result<()> + Sync),
}

impl PlaceScores<'_> {
    /// The table's own columns.
    fn observations(&self, steps: Range<usize>) -> Result<Cow<'_, [f64]>, Stop> {
        let parts = self.group.parts(steps.clone());
        let runs = parts.map(|(span, steps)| span.rows.start + steps.start..span.rows.start + steps.end);
        self.reader.gather(runs, steps.len()).map_err(DecodeError::into_stop)
    }
}

impl RewardRows<f64> for PlaceScores<'_> {
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [f64]>, Stop> {
        let rows = self.observations(steps)?;
        Ok(match self.columns {
            Some(columns) => columns.spread_rows(&rows, self.reader.table.columns).into(),
            None => rows,
        })
    }

    fn write_row(&self, step: usize, vectors: Option<&[u32]>, row: &mut Vec<f64>) -> Result<bool, Stop> {
        let Some(columns) = self.columns.filter(|columns| columns.places >= BLOCK_CELLS / 2) else { return Ok(false) };
        let observations = self.observations(step..step + 1)?;
        row.resize(columns.width(), 0.0);
        Backend::chosen().run(
            #[inline(always)]
            || columns.spread(&observations, vectors, &mut Vec::new(), row),
        );
        Ok(true)
    }

    fn block_steps(&self) -> usize {
        let block = self.reader.table.block_rows();
        self.columns.map_or(block, |columns| block.min(BLOCK_CELLS.div_ceil(columns.places)))
    }

    fn poll(&self, done: u64, total: u64) -> Result<(), Stop> {
        (self.poll)(done, total).map_err(DecodeError::into_stop)
    }
}

/// The matrix that leads out of each step.
pub(super) struct StepMatrices<'a> {
    pub(super) group: Group<'a>,
    pub(super) reader: &'a LogReader<'a>,
    pub(super) choice: MatrixChoice<'a>,
}

impl RewardRows<f64> for StepMatrices<'_> {
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [f64]>, Stop> {
        let runs = self.group.parts(steps.clone()).flat_map(|(span, steps)| self.choice.runs(span, steps));
        self.reader.gather(runs, steps.len()).map_err(DecodeError::into_stop)
    }

    fn block_steps(&self) -> usize {
        (BLOCK_CELLS / 2).div_ceil(self.reader.table.columns)
    }
}
