//! Which rows each sequence has, and which matrix each of its steps has.

use std::ops::Range;

use super::error::{DecodeError, Result};
use super::sequences::{Arrangement, Sequences};
use crate::message::counted;

/// Where one sequence lies.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub(super) rows: Range<usize>,
    /// The position of its first transition in `transition_index`.
    first_transition: usize,
}

impl Span {
    pub(super) fn steps(&self) -> usize {
        self.rows.len()
    }

    /// The steps that a transition leads out of.
    pub(super) fn transitions(&self) -> Range<usize> {
        0..self.steps().saturating_sub(1)
    }
}

/// Where all the sequences lie.
pub(super) struct Spans {
    pub(super) all: Vec<Span>,
    /// How many steps a pin can name.
    pub(super) pinnable_steps: usize,
    /// How many numbers `transition_index` has.
    transitions: usize,
}

impl Spans {
    pub(super) fn new(sequences: &Sequences) -> Result<Self> {
        let rows = sequences.table.rows;
        let whole = [rows];
        match sequences.arrangement {
            Arrangement::EndToEnd => Self::end_to_end(sequences.lengths.unwrap_or(&whole), rows),
            Arrangement::Ragged => Self::end_to_end(sequences.lengths.unwrap_or(&whole), rows).map(Self::made_ragged),
            Arrangement::Padded(count) => Self::padded(count, sequences.lengths, rows),
        }
    }

    fn end_to_end(lengths: &[usize], rows: usize) -> Result<Self> {
        let sum: u128 = lengths.iter().map(|&length| length as u128).sum();
        if sum != rows as u128 {
            return Err(DecodeError::Shape(format!("`lengths` must sum to the {}, not {sum}", counted(rows, "step"))));
        }
        let mut all = Vec::with_capacity(lengths.len());
        let mut first = 0;
        for length in lengths {
            all.push(Span { rows: first..first + length, first_transition: first });
            first += length;
        }
        Ok(Self { all, pinnable_steps: rows, transitions: rows.saturating_sub(1) })
    }

    /// No transition lies between two ragged sequences, and each counts its own steps.
    fn made_ragged(mut self) -> Self {
        self.transitions = 0;
        for span in &mut self.all {
            span.first_transition = self.transitions;
            self.transitions += span.transitions().len();
        }
        self.pinnable_steps = self.all.iter().map(Span::steps).max().unwrap_or(0);
        self
    }

    fn padded(count: usize, lengths: Option<&[usize]>, rows: usize) -> Result<Self> {
        if !rows.is_multiple_of(count) {
            let rows = counted(rows, "row");
            return Err(DecodeError::Shape(format!("{rows} cannot be divided equally among {count} sequences")));
        }
        if let Some(lengths) = lengths.filter(|lengths| lengths.len() != count) {
            let found = counted(lengths.len(), "number");
            return Err(DecodeError::Shape(format!(
                "`lengths` has {found}, but needs one for each of the {count} sequences"
            )));
        }
        let rows_each = rows.checked_div(count).unwrap_or(0);
        let transitions_each = rows_each.saturating_sub(1);
        let span = |sequence: usize| {
            let length = lengths.map_or(rows_each, |lengths| lengths[sequence]);
            if length > rows_each {
                let steps = counted(rows_each, "step");
                return Err(DecodeError::Value(format!(
                    "`lengths[{sequence}]` is {length}, but a sequence has only {steps}"
                )));
            }
            let first = sequence * rows_each;
            Ok(Span { rows: first..first + length, first_transition: sequence * transitions_each })
        };
        let all = (0..count).map(span).collect::<Result<_>>()?;
        Ok(Self { all, pinnable_steps: rows_each, transitions: count * transitions_each })
    }
}

/// Which matrix of a stack each transition has.
#[derive(Clone, Copy)]
pub(super) enum MatrixChoice<'a> {
    /// Each has its own, in order.
    InOrder,
    /// Every sequence begins with the first.
    Shared,
    Indexed(&'a [usize]),
}

impl<'a> MatrixChoice<'a> {
    /// Checks that every transition has one of the stack's `matrices`, if there is a stack.
    pub(super) fn new(sequences: &Sequences<'a>, spans: &Spans, matrices: Option<usize>) -> Result<Self> {
        match (matrices, sequences.transition_index) {
            (None, None) => Ok(Self::InOrder),
            (None, Some(_)) => Err(index_without_stack()),
            (Some(matrices), None) => Self::without_index(spans, matrices),
            (Some(matrices), Some(index)) => Self::with_index(sequences, spans, index, matrices),
        }
    }

    fn without_index(spans: &Spans, matrices: usize) -> Result<Self> {
        let needed = spans.transitions;
        if needed == 0 || needed == matrices {
            return Ok(Self::InOrder);
        }
        if spans.pinnable_steps == matrices + 1 {
            return Ok(Self::Shared);
        }
        Err(DecodeError::Shape(format!(
            "the steps need {needed} matrices, but the stack has {matrices}: \
             give `transition_index` to say which one each step has"
        )))
    }

    fn with_index(sequences: &Sequences, spans: &Spans, index: &'a [usize], matrices: usize) -> Result<Self> {
        check_index_length(index, spans.transitions)?;
        for span in &spans.all {
            for step in span.transitions() {
                let position = || sequences.subscript(span.rows.start + step);
                check_matrix(index[span.first_transition + step], matrices, position)?;
            }
        }
        Ok(Self::Indexed(index))
    }

    /// The matrix that leads out of a step.
    #[inline]
    pub(super) fn matrix(self, span: &Span, step: usize) -> usize {
        match self {
            Self::InOrder => span.first_transition + step,
            Self::Shared => step,
            Self::Indexed(index) => index[span.first_transition + step],
        }
    }

    /// The matrices that lead out of some steps, as runs of the stack's rows.
    pub(super) fn runs(self, span: &Span, steps: Range<usize>) -> impl Iterator<Item = Range<usize>> + Clone {
        let run_len = if matches!(self, Self::Indexed(_)) { 1 } else { steps.len().max(1) };
        steps.step_by(run_len).map(move |step| {
            let first = self.matrix(span, step);
            first..first + run_len
        })
    }
}

pub(super) fn index_without_stack() -> DecodeError {
    DecodeError::Shape("`transition_index` needs a stack of matrices to choose from".to_owned())
}

pub(super) fn check_index_length(index: &[usize], needed: usize) -> Result<()> {
    if index.len() == needed {
        return Ok(());
    }
    let found = counted(index.len(), "number");
    Err(DecodeError::Shape(format!("`transition_index` has {found}, but the steps need {needed}")))
}

pub(super) fn check_matrix(matrix: usize, matrices: usize, position: impl Fn() -> String) -> Result<()> {
    if matrix < matrices {
        return Ok(());
    }
    // Python's padding is −1, so a huge index is shown as the negative number that it was.
    let matrix = matrix.cast_signed();
    Err(DecodeError::Value(format!(
        "`transition_index[{}]` is {matrix}, but the stack has {matrices} matrices",
        position()
    )))
}
