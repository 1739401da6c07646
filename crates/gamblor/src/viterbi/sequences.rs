//! Where in a table each sequence lies, and which matrix each of its steps has.

use std::ops::Range;

use crate::message::counted;
use crate::{Error, Result, Table};

/// Observations to decode: a table of logarithms, steps × columns, that holds one sequence or many.
///
/// With [`lengths`](Self::lengths) or [`padded`](Self::padded) it is a *batch*, in which a sequence with no possible
/// path has a score of −∞, and does not stop the rest. A sequence with no steps has a score of 0.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sequences<'a> {
    pub(super) table: &'a Table,
    lengths: Option<&'a [usize]>,
    pub(super) padded: Option<usize>,
    index: Option<&'a [usize]>,
    insists: bool,
}

impl<'a> Sequences<'a> {
    /// The whole table as one sequence.
    pub fn new(log_probabilities: &'a Table) -> Self {
        Self { table: log_probabilities, lengths: None, padded: None, index: None, insists: false }
    }

    /// Gives the steps of each sequence. Unless they are [`padded`](Self::padded) they lie end to end, and a pin's step is
    /// a row of the table.
    pub fn lengths(self, lengths: &'a [usize]) -> Self {
        Self { lengths: Some(lengths), ..self }
    }

    /// Says that each sequence has this many rows, of which any past its length are not read. A pin holds for every
    /// sequence that has its step.
    pub fn padded(self, rows: usize) -> Self {
        Self { padded: Some(rows), ..self }
    }

    /// For transitions that change: the matrix that leads from each row to the next. The table's last row has none, nor
    /// does the last of each padded sequence. What would lead out of a sequence is not read.
    ///
    /// It may be left out if the stack has just those matrices, in order; or those of one padded sequence, for all.
    pub fn transition_index(self, matrices: &'a [usize]) -> Self {
        Self { index: Some(matrices), ..self }
    }

    /// Makes a sequence with no possible path an error even in a batch.
    #[doc(hidden)]
    pub fn insisting(self) -> Self {
        Self { insists: true, ..self }
    }

    pub(super) fn is_batch(&self) -> bool {
        self.lengths.is_some() || self.padded.is_some()
    }

    pub(super) fn insists(&self) -> bool {
        self.insists || !self.is_batch()
    }

    /// The rows of each sequence.
    pub(super) fn spans(&self) -> Result<Vec<Range<usize>>> {
        let (rows, mut end) = (self.table.steps(), 0);
        let Some(padded) = self.padded else {
            let lengths = self.lengths.unwrap_or(std::slice::from_ref(&rows));
            let sum: u128 = lengths.iter().map(|&length| length as u128).sum();
            if sum != rows as u128 {
                return Err(Error::input(format!("`lengths` must sum to the {}, not {sum}", counted(rows, "step"))));
            }
            return Ok(lengths.iter().map(|length| (end..end + length, end += length).0).collect());
        };
        if padded == 0 || !rows.is_multiple_of(padded) {
            return Err(Error::input(format!("{} do not make whole sequences of {padded}", counted(rows, "row"))));
        }
        if let Some(lengths) = self.lengths.filter(|lengths| lengths.len() != rows / padded) {
            let (found, wanted) = (counted(lengths.len(), "number"), counted(rows / padded, "sequence"));
            return Err(Error::input(format!("`lengths` has {found}, for {wanted}")));
        }
        let span = |sequence: usize| match self.lengths.map_or(padded, |lengths| lengths[sequence]) {
            length if length <= padded => Ok(sequence * padded..sequence * padded + length),
            length => {
                Err(Error::input(format!("`lengths[{sequence}]` is {length}, but there are only {padded} steps")))
            }
        };
        (0..rows / padded).map(span).collect()
    }

    /// A row as Python would index it: by sequence and step, if they are padded.
    pub(super) fn position(&self, row: usize) -> String {
        self.padded.map_or(row.to_string(), |padded| format!("{}, {}", row / padded, row % padded))
    }

    /// The matrix, of so many, that leads out of a row.
    #[inline]
    pub(super) fn matrix(&self, row: usize, matrices: usize) -> usize {
        let at = row - self.padded.map_or(0, |padded| row / padded);
        self.index.map_or(if at < matrices { at } else { at % matrices }, |index| index[at])
    }

    /// Whether the steps of a sequence have matrices that follow one another, as far as is known without looking.
    pub(super) fn has_matrices_in_order(&self) -> bool {
        self.index.is_none()
    }

    /// Checks that every step has one of the stack's matrices.
    pub(super) fn check_matrices(&self, stack: Option<&Table>, spans: &[Range<usize>]) -> Result<()> {
        let Some(matrices) = stack.map(Table::steps) else {
            let needless = || Error::input("`transition_index` needs a stack of matrices to choose from");
            return self.index.map_or(Ok(()), |_| Err(needless()));
        };
        let wanted = self.table.steps() - self.padded.map_or(1, |_| spans.len());
        let Some(index) = self.index else {
            if wanted == 0 || matrices == wanted || self.padded == Some(matrices + 1) {
                return Ok(());
            }
            return Err(Error::input(format!(
                "the steps need {wanted} matrices, but the stack has {matrices}: give `transition_index` to say which each has"
            )));
        };
        if index.len() != wanted {
            let found = counted(index.len(), "number");
            return Err(Error::input(format!("`transition_index` has {found}, but the steps need {wanted}")));
        }
        let mut rows = spans.iter().flat_map(|span| span.start..span.end.saturating_sub(1));
        rows.find(|&row| self.matrix(row, matrices) >= matrices).map_or(Ok(()), |row| {
            let (at, found, last) = (self.position(row), self.matrix(row, matrices).cast_signed(), matrices - 1);
            Err(Error::input(format!("`transition_index[{at}]` is {found}, but the matrices run from 0 to {last}")))
        })
    }
}
