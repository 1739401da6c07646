//! Decoding rows as they come.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use bytesize::ByteSize;

use super::decoder::Decoder;
use super::error::{DecodeError, Result};
use super::gates::Gates;
use super::job::TASK;
use super::logarithms::{LogReader, check_not_swamped};
use super::online::OnlineDecoder;
use super::sequences::Sequences;
use super::spans::{check_index_length, check_matrix, index_without_stack};

/// A sequence that is decoded as its rows come. It holds only the steps that are not yet decided.
///
/// ```
/// use gamblor::viterbi::{Model, Sequences};
///
/// let decoder = Model::dense(2, &[0.0, -2.0, -2.0, 0.0]).build()?;
/// let mut stream = decoder.stream(None)?;
/// assert_eq!(stream.push(Sequences::new(&[0.0, -9.0, 0.0, -1.0], 2))?, [0]);
/// assert_eq!(stream.push(Sequences::new(&[-9.0, 0.0, -9.0, 0.0], 2))?, [0, 1]);
/// assert_eq!(stream.finish()?, [1]);
/// # Ok::<(), gamblor::viterbi::DecodeError>(())
/// ```
pub struct Stream {
    decoder: Decoder,
    online: OnlineDecoder,
    has_max_lag: bool,
    gates: Gates,
    /// How many rows have been taken.
    steps: usize,
    /// States that are decided and not yet returned. Some are left when a push fails.
    decided: Vec<i32>,
    /// The memory that is known to be affordable.
    afforded: u64,
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("steps", &self.steps).finish_non_exhaustive()
    }
}

impl Decoder {
    /// Begins a sequence whose rows come later.
    ///
    /// Without a `max_lag`, its states are those of [`viterbi`](Self::viterbi). With one, at most so many steps are
    /// undecided: an older step takes its state from the best path so far, and the paths that differ there are dropped.
    /// So the rules still hold. Each such decision decodes the undecided steps again.
    ///
    /// # Errors
    /// [`TooLarge`](DecodeError::TooLarge) if the limits multiply the model past the memory at hand.
    pub fn stream(&self, max_lag: Option<usize>) -> Result<Stream> {
        Ok(Stream {
            decoder: self.clone(),
            online: OnlineDecoder::new(self, None, max_lag)?,
            has_max_lag: max_lag.is_some(),
            gates: Gates::default(),
            steps: 0,
            decided: Vec::new(),
            afforded: 0,
        })
    }
}

impl Stream {
    /// Fixes the state on some steps that are still to come, as `(step, state)`. Steps count from the stream's first.
    ///
    /// # Errors
    /// If a state is out of range.
    pub fn pins(self, pins: &[(usize, usize)]) -> Result<Self> {
        Ok(Self { gates: Gates::new(pins, self.gates.end.as_deref(), self.decoder.states(), usize::MAX)?, ..self })
    }

    /// Lets the sequence end only in these states.
    ///
    /// # Errors
    /// If there are none, or one is out of range.
    pub fn end(self, states: &[usize]) -> Result<Self> {
        Ok(Self { gates: Gates::new(&self.gates.pins, Some(states), self.decoder.states(), usize::MAX)?, ..self })
    }

    /// How many rows the stream has taken.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Takes more rows, and returns the next states that no later row can change.
    ///
    /// With a stack, their `transition_index` gives the matrix that leads to each of them, except the stream's first.
    /// Without an index, the matrices are taken in order.
    ///
    /// # Errors
    /// Those of [`Decoder::viterbi`]; and if the rows are a batch, or have rules of their own. The stream can still be
    /// used after an error: it has taken the first [`steps`](Self::steps) rows, and has lost no state.
    pub fn push(&mut self, rows: Sequences) -> Result<Vec<i32>> {
        if rows.is_batch() || rows.has_gates() {
            return Err(DecodeError::Shape(
                "a stream takes the rows of one sequence, with no rules of their own".to_owned(),
            ));
        }
        let chain = self.decoder.chain.clone();
        let observations = chain.reader(rows.table, |row| row.to_string())?;
        let stack = chain.transitions.stack().map(|stack| stack.reader());
        let matrices = self.matrices_leading_to(&rows, stack.as_ref())?;
        let mut matrices = &matrices[..];
        for first in (0..rows.table.rows).step_by(self.online.viterbi.block_rows()) {
            let block = first..rows.table.rows.min(first + self.online.viterbi.block_rows());
            let transitions = block.len() - usize::from(self.steps == 0);
            let block_matrices = match (&stack, matrices.split_off(..transitions)) {
                (Some(stack), Some(numbers)) => {
                    stack.gather(numbers.iter().map(|&number| number..number + 1), transitions)?
                }
                _ => Cow::default(),
            };
            if first > 0 {
                self.decoder.resources.report(TASK, first as u64, rows.table.rows as u64)?;
            }
            self.push_block(&observations, block, &block_matrices)?;
        }
        Ok(std::mem::take(&mut self.decided))
    }

    /// Ends the sequence, and returns the rest of its states.
    ///
    /// # Errors
    /// [`NoPath`](DecodeError::NoPath) if no path may end here, and [`Value`](DecodeError::Value) if a pinned step has
    /// not come.
    pub fn finish(mut self) -> Result<Vec<i32>> {
        Gates::new(&self.gates.pins, None, self.decoder.states(), self.steps)?;
        if self.steps > 0 {
            let score = self.online.finish(&self.gates, &mut self.decided);
            check_not_swamped(score.ok_or_else(|| self.no_path(self.steps - 1))?)?;
        }
        Ok(self.decided)
    }

    /// The number of the matrix that leads to each row, if there is a stack.
    fn matrices_leading_to<'r>(&self, rows: &Sequences<'r>, stack: Option<&LogReader>) -> Result<Cow<'r, [usize]>> {
        let Some(stack) = stack else {
            return rows.transition_index.map_or(Ok(Cow::default()), |_| Err(index_without_stack()));
        };
        let matrices = stack.table.rows;
        let transitions = self.steps.saturating_sub(1)..(self.steps + rows.table.rows).saturating_sub(1);
        let Some(index) = rows.transition_index else {
            if transitions.end > matrices {
                return Err(DecodeError::Shape(format!(
                    "the stream has used all {matrices} matrices of the stack: give `transition_index`"
                )));
            }
            return Ok(transitions.collect());
        };
        check_index_length(index, transitions.len())?;
        for (position, &matrix) in index.iter().enumerate() {
            check_matrix(matrix, matrices, || position.to_string())?;
        }
        Ok(index.into())
    }

    fn push_block(&mut self, observations: &LogReader, block: Range<usize>, matrices: &[f64]) -> Result<()> {
        self.afford_undecided_steps()?;
        let scores = observations.read(block.clone())?;
        let pins = self.gates.pins_on(self.steps..self.steps + block.len());
        let taken = self.online.push(scores, observations.table.columns, pins, matrices, &mut self.decided);
        self.steps += taken;
        self.online.check_not_swamped()?;
        if taken < block.len() { Err(self.no_path(self.steps)) } else { Ok(()) }
    }

    fn afford_undecided_steps(&mut self) -> Result<()> {
        let bytes = self.online.viterbi.memory();
        if bytes > self.afforded {
            self.decoder.resources.afford(bytes).map_err(|budget| {
                DecodeError::TooLarge(format!(
                    "the stream's best paths have not merged, and need more than the {} of memory at hand: \
                     give a `max_lag`, or raise `memory`",
                    ByteSize(budget)
                ))
            })?;
            self.afforded = bytes;
        }
        Ok(())
    }

    fn no_path(&self, step: usize) -> DecodeError {
        let mut rules = self.gates.names();
        rules.extend(self.has_max_lag.then_some("max_lag"));
        DecodeError::NoPath { sequence: 0, step, message: self.decoder.no_path_message(rules, step) }
    }
}
