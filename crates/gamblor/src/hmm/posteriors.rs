//! Sums over all paths: posteriors, expected transitions, and filtering.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};

use gamblor_kernel::Counts;

use super::chunks::Cuts;
use super::decoder::Decoder;
use super::error::{DecodeError, Result, room_for};
use super::job::Job;
use super::sequences::Sequences;
use super::transitions::{Entry, Form, Stack};

/// The sum over all the paths of each sequence, and each state's share of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Posteriors {
    /// For each sequence, the logarithm of the summed exponentials of its paths' scores.
    pub log_z: Vec<f64>,
    /// Rows × states. They are 0 in padding, and throughout a sequence that has no path.
    pub probabilities: Vec<f64>,
}

impl Decoder {
    /// The probability of each state on each step, given the whole sequence. Only paths that obey the rules count.
    ///
    /// `log_z` is right to 10⁻⁹ × max(1, |`log_z`|) and each probability to 10⁻⁹, however low the scores. Time is in
    /// proportion to steps × transitions.
    ///
    /// # Errors
    /// Those of [`viterbi`](Self::viterbi).
    pub fn posteriors(&self, sequences: Sequences) -> Result<Posteriors> {
        let mut probabilities = self.room_for_probabilities(&sequences)?;
        let log_z = self.posteriors_into(sequences, &mut probabilities, None)?;
        Ok(Posteriors { log_z, probabilities })
    }

    /// The same into your own room for rows × states, whose padding is left as it is. Returns `log_z`.
    ///
    /// If `transitions` is given, the expected number of uses of each transition is added to it, summed over the
    /// sequences. That is the gradient of `log_z`. It has one number for each score of the model's transitions, in the
    /// order in which they were given, whether dense, sparse or a stack.
    ///
    /// # Errors
    /// Those of [`viterbi`](Self::viterbi); and if the room has the wrong size.
    pub fn posteriors_into(
        &self,
        sequences: Sequences,
        probabilities: &mut [f64],
        transitions: Option<&mut [f64]>,
    ) -> Result<Vec<f64>> {
        let job = Job::new(self, sequences)?;
        job.check_room(probabilities)?;
        let log_z = match transitions {
            Some(transitions) => job.posteriors_with_transitions(probabilities, transitions)?,
            None => job.solve_in_chunks(Cuts::ForThreads, probabilities, |chunk, worker| {
                job.fill(chunk, worker, |trellis, observed, _, rows, output| {
                    trellis.posteriors(observed, rows, output, None)
                })
            })?,
        };
        job.finish(log_z)
    }

    /// The probability of each state on each step, given only the rows up to that step. The final scores and the rules
    /// for ending count on a sequence's last step alone, so that step and `log_z` are as in
    /// [`posteriors`](Self::posteriors). The precision and the time are the same too.
    ///
    /// # Errors
    /// Those of [`viterbi`](Self::viterbi).
    pub fn filter(&self, sequences: Sequences) -> Result<Posteriors> {
        let job = Job::new(self, sequences)?;
        let mut probabilities = self.room_for_probabilities(&sequences)?;
        let log_z = job.solve_in_chunks(Cuts::ForThreads, &mut probabilities, |chunk, worker| {
            job.fill(chunk, worker, |trellis, observed, _, rows, output| trellis.filter(observed, rows, output))
        })?;
        Ok(Posteriors { log_z: job.finish(log_z)?, probabilities })
    }

    fn room_for_probabilities(&self, sequences: &Sequences) -> Result<Vec<f64>> {
        room_for(sequences.table.rows.saturating_mul(self.states()), 0.0)
    }
}

impl Job<'_> {
    fn check_room(&self, probabilities: &[f64]) -> Result<()> {
        if Some(probabilities.len()) == self.rows().checked_mul(self.decoder.states()) {
            return Ok(());
        }
        Err(DecodeError::Shape("the posteriors need room for each row and state".to_owned()))
    }

    fn posteriors_with_transitions(&self, probabilities: &mut [f64], transitions: &mut [f64]) -> Result<Vec<f64>> {
        let states = self.decoder.states();
        let given = &self.decoder.chain.transitions;
        let needed = given.per_step().saturating_mul(given.stack().map_or(1, Stack::matrices));
        if transitions.len() != needed {
            return Err(DecodeError::Shape(format!("the expected transitions need room for {needed} numbers")));
        }
        match &given.form {
            Form::Dense => self.count_fixed(probabilities, transitions, &|from, to| from * states + to),
            Form::Sparse(entries) => {
                let positions = positions_of_best(entries);
                self.count_fixed(probabilities, transitions, &|from, to| positions[&(from, to)])
            }
            Form::Stack(_) => self.count_changing(probabilities, transitions),
        }
    }

    /// `position` says where the count of a transition goes.
    fn count_fixed(
        &self,
        probabilities: &mut [f64],
        transitions: &mut [f64],
        position: &(dyn Fn(usize, usize) -> usize + Sync),
    ) -> Result<Vec<f64>> {
        let len = transitions.len();
        let total = Mutex::new(OrderedSum { sum: transitions, next: 0, waiting: BTreeMap::new() });
        self.solve_in_chunks(Cuts::Fixed, probabilities, |chunk, worker| {
            let number = chunk.number;
            let mut sums = vec![0.0; len];
            self.fill(chunk, worker, |trellis, observed, _, rows, output| {
                trellis.posteriors(observed, rows, output, Some(Counts { sums: &mut sums, position }))
            })?;
            total.lock().unwrap_or_else(PoisonError::into_inner).add(number, sums);
            Ok(())
        })
    }

    /// The counts may be as large as the input, so no thread has a copy of its own, and one thread does all.
    fn count_changing(&self, probabilities: &mut [f64], transitions: &mut [f64]) -> Result<Vec<f64>> {
        let transitions = Mutex::new(transitions);
        self.solve_in_chunks(Cuts::None, probabilities, |chunk, worker| {
            let mut sums = transitions.lock().unwrap_or_else(PoisonError::into_inner);
            self.fill(chunk, worker, |trellis, observed, group, rows, output| {
                let position = &|member, step| self.matrix_choice.matrix(group.span(member), step);
                trellis.posteriors(observed, rows, output, Some(Counts { sums: &mut sums, position }))
            })
        })
    }
}

/// For each pair of states, the position of the entry that counts.
fn positions_of_best(entries: &[Entry]) -> HashMap<(usize, usize), usize> {
    let mut positions = HashMap::with_capacity(entries.len());
    for (position, &(from, to, score)) in entries.iter().enumerate() {
        let best: &mut usize = positions.entry((from, to)).or_insert(position);
        if score > entries[*best].2 {
            *best = position;
        }
    }
    positions
}

/// Adds the chunks' counts in the order of the chunks, so that the sum does not depend on which thread is quicker.
struct OrderedSum<'a> {
    sum: &'a mut [f64],
    /// The first chunk that has not been added.
    next: usize,
    waiting: BTreeMap<usize, Vec<f64>>,
}

impl OrderedSum<'_> {
    /// A chunk that comes twice counts once.
    fn add(&mut self, chunk: usize, counts: Vec<f64>) {
        if chunk >= self.next {
            self.waiting.insert(chunk, counts);
        }
        while let Some(counts) = self.waiting.remove(&self.next) {
            self.sum.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            self.next += 1;
        }
    }
}
