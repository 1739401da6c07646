//! The results of a sum over paths. Each sequence is tried in scaled numbers first, and if need be in logarithms.

use crate::stop::Stop;

/// The logarithm of a sequence's sum, or `None` if there is no path or the sum is too small for the semiring.
pub(super) type LogSum = Result<Option<f64>, Stop>;

pub(super) struct Answers<'a> {
    /// Each sequence's first row in `shares`.
    first_rows: &'a [usize],
    shares: &'a mut [f64],
    hidden_states: usize,
    steps: usize,
    log_z: Vec<Option<f64>>,
}

impl<'a> Answers<'a> {
    pub(super) fn new(first_rows: &'a [usize], shares: &'a mut [f64], hidden_states: usize, steps: usize) -> Self {
        Self { first_rows, shares, hidden_states, steps, log_z: vec![None; first_rows.len()] }
    }

    /// How many sequences have no answer yet.
    pub(super) fn missing(&self) -> usize {
        self.log_z.iter().filter(|log_z| log_z.is_none()).count()
    }

    /// Gives `solve` each of those sequences, with the room for its shares.
    pub(super) fn solve_missing(&mut self, solve: &mut dyn FnMut(usize, &mut [f64]) -> LogSum) -> Result<(), Stop> {
        for (sequence, log_z) in self.log_z.iter_mut().enumerate().filter(|(_, log_z)| log_z.is_none()) {
            let shares =
                &mut self.shares[self.first_rows[sequence] * self.hidden_states..][..self.steps * self.hidden_states];
            *log_z = solve(sequence, shares)?;
            if log_z.is_none() {
                shares.fill(0.0);
            }
        }
        Ok(())
    }

    /// A sequence that still has no answer has no path.
    pub(super) fn into_log_z(self) -> Vec<f64> {
        self.log_z.into_iter().map(|log_z| log_z.unwrap_or(f64::NEG_INFINITY)).collect()
    }
}
