//! The score of a given path.

use super::decoder::Decoder;
use super::error::{DecodeError, Result};
use super::job::{Job, TASK};
use super::logarithms::{IMPOSSIBLE, with_masks};
use super::sequences::Sequences;
use super::spans::Span;

impl Decoder {
    /// The score of a given path through each sequence, or −∞ if it breaks a rule. `states` has one for each row. Those
    /// in padding are not read, and −1 elsewhere means no path.
    ///
    /// The best path has exactly the score that [`viterbi`](Self::viterbi) gives it.
    ///
    /// # Errors
    /// [`Shape`](DecodeError::Shape) and [`Value`](DecodeError::Value) as for `viterbi`, and for the `states`.
    pub fn score(&self, sequences: Sequences, states: &[i32]) -> Result<Vec<f64>> {
        let job = Job::new(self, sequences)?;
        if states.len() != job.rows() {
            let found = states.len();
            return Err(DecodeError::Shape(format!(
                "`states` has {found} numbers, but `log_prob` has {} rows",
                job.rows()
            )));
        }
        job.spans.iter().map(|span| job.score(span, &states[span.rows.clone()])).collect()
    }
}

impl Job<'_> {
    fn score(&self, span: &Span, path: &[i32]) -> Result<f64> {
        let states = self.decoder.states();
        if let Some(step) = path.iter().position(|&state| state != -1 && state as usize >= states) {
            let position = self.sequences.subscript(span.rows.start + step);
            let last = states - 1;
            return Err(DecodeError::Value(format!(
                "`states[{position}]` is {}, but they run from 0 to {last}",
                path[step]
            )));
        }
        if path.is_empty() {
            return Ok(0.0);
        }
        if path.contains(&-1) {
            return Ok(IMPOSSIBLE);
        }
        let sum = self.sum_along(span, path)?;
        Ok(if self.obeys_rules(span, path) { with_masks(sum, self.masks(span)?) } else { IMPOSSIBLE })
    }

    fn obeys_rules(&self, span: &Span, path: &[i32]) -> bool {
        self.decoder.chain.constraints.allow(path)
            && self.gates.pins_on(self.pinned_steps(span)).all(|(step, state)| path[step] as usize == state)
            && self.gates.may_end_in(path[path.len() - 1] as usize)
    }

    /// Adds in the same order as the kernel.
    fn sum_along(&self, span: &Span, path: &[i32]) -> Result<f64> {
        let chain = &self.decoder.chain;
        let table = self.observations.table;
        let mut sum = chain.begin[path[0] as usize];
        for block in table.blocks(span.rows.clone()) {
            self.decoder.resources.report(TASK, block.start as u64, self.rows() as u64)?;
            let first_step = block.start - span.rows.start;
            for (step, row) in (first_step..).zip(self.observations.read(block)?.chunks(table.columns)) {
                let state = path[step] as usize;
                if step > 0 {
                    sum += self.transition_score(span, step - 1, path[step - 1] as usize, state)?;
                }
                sum += row[chain.column(state)];
            }
        }
        Ok(sum + chain.end_score(path[path.len() - 1] as usize))
    }

    /// The score of the transition that leads out of a step.
    fn transition_score(&self, span: &Span, step: usize, from: usize, to: usize) -> Result<f64> {
        let Some(stack) = &self.stack else { return Ok(self.decoder.chain.transitions.score(from, to)) };
        let matrix = self.matrix_choice.matrix(span, step);
        Ok(stack.read(matrix..matrix + 1)?[from * self.decoder.states() + to])
    }
}
