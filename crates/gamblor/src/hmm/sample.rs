//! Drawing paths at random.

use super::decoder::Decoder;
use super::error::{Result, room_for};
use super::job::{Job, Worker};
use super::logarithms::IMPOSSIBLE;
use super::sequences::Sequences;

impl Decoder {
    /// Draws `n` paths for each sequence, in proportion to their exponentiated scores. Only paths that obey the rules
    /// are drawn. `uniform` gives random numbers from 0 up to 1, and is called at most `n` times for each row.
    ///
    /// The result is `n` × rows of states. They are −1 in padding, and throughout a sequence that has no path. Time is
    /// in proportion to steps × (transitions + `n` × states).
    ///
    /// # Errors
    /// Those of [`viterbi`](Self::viterbi).
    pub fn sample(&self, sequences: Sequences, n: usize, mut uniform: impl FnMut() -> f64) -> Result<Vec<i32>> {
        let job = Job::new(self, sequences)?;
        let rows = job.rows();
        let mut states = room_for(n.saturating_mul(rows), -1)?;
        let mut scores = vec![0.0; job.spans.len()];
        for (sequence, span) in job.spans.iter().enumerate().filter(|(_, span)| span.steps() > 0) {
            let mut paths: Vec<&mut [i32]> = states.chunks_mut(rows).map(|path| &mut path[span.rows.clone()]).collect();
            let is_possible = job.ask(job.group(&[sequence]), Worker::Alone, |trellis, observed| {
                trellis.sample(observed, &mut paths, &mut uniform)
            })?;
            if !is_possible {
                scores[sequence] = IMPOSSIBLE;
            }
        }
        job.finish(scores)?;
        Ok(states)
    }
}
