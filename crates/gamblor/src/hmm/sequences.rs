//! Observations as their user describes them.

use super::storage::{Float, ScoreSource, ScoreTable, Storage};

/// How sequences lie in the rows of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrangement {
    EndToEnd,
    /// End to end in memory, but each counts its steps from 0.
    Ragged,
    /// This many sequences have the same number of rows.
    Padded(usize),
}

/// Observations to decode: rows × columns of logarithms, which hold one sequence or many.
///
/// With [`lengths`](Self::lengths), [`ragged`](Self::ragged) or [`padded`](Self::padded) they are a *batch*. In a batch,
/// a sequence with no possible path has a score of −∞, and does not stop the rest. A sequence with no steps scores 0.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sequences<'a> {
    pub(super) table: ScoreTable<'a>,
    pub(super) arrangement: Arrangement,
    pub(super) lengths: Option<&'a [usize]>,
    pub(super) transition_index: Option<&'a [usize]>,
    pub(super) pins: &'a [(usize, usize)],
    pub(super) end: Option<&'a [usize]>,
    must_all_have_paths: bool,
}

impl<'a> Sequences<'a> {
    /// One sequence, from `log_prob[step * columns + column]`.
    pub fn new<T: Float>(log_prob: &'a [T], columns: usize) -> Self {
        Self::of_table(ScoreTable::of_slice(log_prob, columns))
    }

    /// One sequence, which is read a block at a time.
    pub fn from_source(source: &'a dyn ScoreSource, rows: usize, columns: usize) -> Self {
        Self::of_table(ScoreTable { storage: Storage::Source(source), rows, columns })
    }

    fn of_table(table: ScoreTable<'a>) -> Self {
        Self {
            table,
            arrangement: Arrangement::EndToEnd,
            lengths: None,
            transition_index: None,
            pins: &[],
            end: None,
            must_all_have_paths: false,
        }
    }

    /// Gives the steps of each sequence. Unless they are [`padded`](Self::padded), they lie end to end, and a pin's
    /// step is a row of the table.
    pub fn lengths(self, lengths: &'a [usize]) -> Self {
        Self { lengths: Some(lengths), ..self }
    }

    /// Like [`lengths`](Self::lengths), but a pin holds for every sequence that has its step.
    pub fn ragged(self, lengths: &'a [usize]) -> Self {
        Self { arrangement: Arrangement::Ragged, lengths: Some(lengths), ..self }
    }

    /// Divides the rows equally among this many sequences. Rows past a sequence's [length](Self::lengths) are not
    /// read. A pin holds for every sequence that has its step.
    pub fn padded(self, sequences: usize) -> Self {
        Self { arrangement: Arrangement::Padded(sequences), ..self }
    }

    /// For transitions that change: the matrix that leads from each row to the next. The table's last row has none, and
    /// nor has the last row of each padded or ragged sequence. What would lead out of a sequence is not read.
    ///
    /// It may be left out if the stack has just those matrices, in order. Padded or ragged sequences may also share
    /// the matrices of the longest.
    pub fn transition_index(self, matrices: &'a [usize]) -> Self {
        Self { transition_index: Some(matrices), ..self }
    }

    /// Fixes the state on some steps, as `(step, state)`.
    pub fn pins(self, pins: &'a [(usize, usize)]) -> Self {
        Self { pins, ..self }
    }

    /// Lets each sequence end only in these states.
    pub fn end(self, states: &'a [usize]) -> Self {
        Self { end: Some(states), ..self }
    }

    /// Makes a sequence with no possible path an error, even in a batch.
    pub fn require_paths(self) -> Self {
        Self { must_all_have_paths: true, ..self }
    }

    pub(super) fn is_batch(&self) -> bool {
        self.lengths.is_some() || self.arrangement != Arrangement::EndToEnd
    }

    pub(super) fn requires_paths(&self) -> bool {
        self.must_all_have_paths || !self.is_batch()
    }

    pub(super) fn has_gates(&self) -> bool {
        !self.pins.is_empty() || self.end.is_some()
    }

    /// The index of a row as its user knows it: by sequence and step, unless the sequences lie end to end.
    pub(super) fn subscript(&self, row: usize) -> String {
        match self.arrangement {
            Arrangement::EndToEnd => row.to_string(),
            Arrangement::Padded(sequences) => {
                let rows_each = self.table.rows / sequences;
                format!("{}, {}", row / rows_each, row % rows_each)
            }
            Arrangement::Ragged => {
                let mut step = row;
                let mut sequence = 0;
                while let Some(rest) = self.lengths.and_then(|lengths| step.checked_sub(*lengths.get(sequence)?)) {
                    step = rest;
                    sequence += 1;
                }
                format!("{sequence}, {step}")
            }
        }
    }
}
