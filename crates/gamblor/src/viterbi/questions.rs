//! What a decoder can be asked.

use super::job::DecodingJob;
use super::{Decoder, Sequences};
use crate::{Error, Result, Rules, Table};

/// A path and its score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// The logarithm of its probability.
    pub log_probability: f64,
    /// Its state on each step.
    pub states: Vec<u32>,
}

/// The best path of each sequence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Paths {
    /// Each sequence's best score.
    pub scores: Vec<f64>,
    /// The state on each row of the table; or −1 in padding, and throughout a sequence that has no path.
    pub states: Vec<i32>,
}

/// The sum over all the paths of each sequence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Posteriors {
    /// For each sequence, the logarithm of the summed exponentials of its paths' scores.
    pub log_z: Vec<f64>,
    /// Rows × states: each state's share of that sum; or 0 in padding, and throughout a sequence that has no path.
    pub shares: Vec<f64>,
}

impl Decoder {
    /// The most likely states, given the logarithm of each observation's probability in each state, steps × states.
    /// Ties go to the lowest state, from the last step backwards. Time is at most in proportion to steps × transitions.
    ///
    /// Of the rules, `start`, `end`, `pin`, `min_stay` and `max_moves` apply.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) if another rule is set, the table has the wrong number of places, or it holds
    /// NaN or +∞; [`NoLegalPlan`](crate::ErrorKind::NoLegalPlan) if no path is possible, naming the first step that none
    /// gets past; and the others of [`Problem::plan`](crate::Problem::plan).
    pub fn decode(&self, log_probabilities: &Table, rules: &Rules) -> Result<Decoded> {
        let Paths { scores, states } = self.viterbi(Sequences::new(log_probabilities), rules)?;
        Ok(Decoded { log_probability: scores[0], states: states.into_iter().map(i32::cast_unsigned).collect() })
    }

    /// As [`decode`](Self::decode), for each of one or more sequences.
    ///
    /// # Errors
    /// Those of `decode`; and if the lengths or the matrices do not fit the table.
    pub fn viterbi(&self, sequences: Sequences, rules: &Rules) -> Result<Paths> {
        let (job, rows) = (DecodingJob::new(self, sequences, rules)?, sequences.table.steps());
        let (mut scores, mut states) = (vec![0.0; job.spans.len()], Vec::new());
        job.for_each_group(|group| {
            let (totals, paths) = job.ask(group, |trellis, observed, _| trellis.best_paths(observed, group.len()))?;
            group.iter().zip(totals).for_each(|(&sequence, total)| scores[sequence] = total);
            if paths.len() == rows {
                states = paths;
                return Ok(());
            }
            states.resize(rows, -1);
            for (&sequence, path) in group.iter().zip(paths.chunks(paths.len() / group.len())) {
                states[job.spans[sequence].clone()].copy_from_slice(path);
            }
            Ok(())
        })?;
        states.resize(rows, -1);
        job.insist(&scores).map(|()| Paths { scores, states })
    }

    /// The sum over all paths that obey the rules, and each state's share of it on each step. The logarithm of the sum is
    /// right to 10⁻⁹ × max(1, its size) and each share to 10⁻⁹, however small the probabilities. Time is in proportion to
    /// steps × transitions.
    ///
    /// # Errors
    /// Those of [`viterbi`](Self::viterbi).
    pub fn posteriors(&self, sequences: Sequences, rules: &Rules) -> Result<Posteriors> {
        let (mut shares, len) = (Vec::new(), sequences.table.steps().saturating_mul(self.states()));
        shares
            .try_reserve_exact(len)
            .map_err(|_| Error::new(crate::ErrorKind::TooLarge, format!("there is no memory for {len} posteriors")))?;
        shares.resize(len, 0.0);
        Ok(Posteriors { log_z: self.posteriors_into(sequences, rules, &mut shares)?, shares })
    }

    /// The same, into room for rows × states, whose padding is left as it is.
    #[doc(hidden)]
    pub fn posteriors_into(&self, sequences: Sequences, rules: &Rules, shares: &mut [f64]) -> Result<Vec<f64>> {
        let job = DecodingJob::new(self, sequences, rules)?;
        if Some(shares.len()) != sequences.table.steps().checked_mul(self.states()) {
            return Err(Error::input("the posteriors need room for each row and state"));
        }
        let mut log_z = vec![0.0; job.spans.len()];
        job.for_each_group(|group| {
            let sums = job.ask(group, |trellis, observed, first_rows| trellis.shares(observed, first_rows, shares))?;
            group.iter().zip(sums).for_each(|(&sequence, sum)| log_z[sequence] = sum);
            Ok(())
        })?;
        job.insist(&log_z).map(|()| log_z)
    }

    /// The `n` best paths of one sequence, best first, or all that are possible if those are fewer. The first is that of
    /// [`decode`](Self::decode). Time is in proportion to steps × (transitions + `n` × states).
    ///
    /// # Errors
    /// Those of [`viterbi`](Self::viterbi), and if the sequences are a batch.
    pub fn n_best(&self, sequence: Sequences, rules: &Rules, n: usize) -> Result<Vec<Decoded>> {
        if sequence.is_batch() {
            return Err(Error::input("`n_best` takes one sequence, not a batch"));
        }
        let job = DecodingJob::new(self, sequence, rules)?;
        let paths = job.ask(&[0], |trellis, observed, _| trellis.n_best(observed, n.max(1)))?;
        job.insist(&[paths.first().map_or(f64::NEG_INFINITY, |best| best.total)])?;
        Ok(paths.into_iter().take(n).map(|path| Decoded { log_probability: path.total, states: path.states }).collect())
    }
}
