//! Sums over all paths: posteriors, expected transitions, and filtering.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};

use gamblor_kernel::{Counts, Observed, Stop, Trellis};

use super::chunks::{Chunk, Cuts};
use super::decoder::Decoder;
use super::error::{DecodeError, Result, room_for};
use super::job::{Job, Worker};
use super::rows::Group;
use super::sequences::Sequences;
use super::transitions::{Entry, Form};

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

    /// Asks a `question` of each group of a chunk. It is also given the chunk's output, and each sequence's first row
    /// in that.
    fn fill(
        &self,
        mut chunk: Chunk<f64>,
        worker: Worker,
        mut question: impl FnMut(&Trellis, Observed, Group, &[usize], &mut [f64]) -> Result<Vec<f64>, Stop>,
    ) -> Result<()> {
        self.for_each_group(chunk.sequences.clone(), |group| {
            let first_rows: Vec<usize> =
                group.members.iter().map(|&sequence| chunk.output_row(&self.spans[sequence])).collect();
            let log_z = self.ask(group, worker, |trellis, observed| {
                question(trellis, observed, group, &first_rows, chunk.output)
            })?;
            chunk.set_scores(group.members, log_z);
            Ok(())
        })
    }

    fn posteriors_with_transitions(&self, probabilities: &mut [f64], transitions: &mut [f64]) -> Result<Vec<f64>> {
        let states = self.decoder.states();
        let form = &self.decoder.chain.transitions.form;
        let needed = match form {
            Form::Dense => states * states,
            Form::Sparse(entries) => entries.len(),
            Form::Stack(stack) => stack.matrices().saturating_mul(states * states),
        };
        if transitions.len() != needed {
            return Err(DecodeError::Shape(format!("the expected transitions need room for {needed} numbers")));
        }
        match form {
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
