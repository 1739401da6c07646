//! The best path of each sequence, and where a sequence without one ends.

use super::arithmetic::{Semiring, Tropical};
use super::changing;
use super::forward::ForwardPass;
use super::observed::Observed;
use super::trellis::Trellis;
use crate::stop::Stop;
use crate::viterbi::Kernel;

impl Trellis {
    /// The best total of each of so many sequences, and its hidden state on each step, or −1 if it has no path.
    pub fn best_paths(&self, observed: Observed, sequences: usize) -> Result<(Vec<f64>, Vec<i32>), Stop> {
        let search = self.search(observed);
        if self.topology.is_changing {
            return changing::best_paths(self, observed, sequences);
        }
        let mut paths = f64::best_paths(search, sequences)?;
        if let Some(hidden_state_of) = &self.topology.hidden_state_of {
            for place in paths.places.iter_mut().filter(|place| **place >= 0) {
                *place = hidden_state_of[*place as usize] as i32;
            }
        }
        Ok((paths.totals, paths.places))
    }

    /// The first step of one sequence on which no cell can be reached, or else its last.
    pub fn dead_end(&self, observed: Observed) -> Result<usize, Stop> {
        let steps = self.search(observed).steps();
        let mut pass = ForwardPass::<Tropical>::new(self, observed, 1)?;
        for step in 0..steps {
            pass.hold(step)?;
            if pass.frame(step).iter().all(|&total| total == Tropical::ZERO) {
                return Ok(step);
            }
        }
        Ok(steps - 1)
    }
}
