//! Sharing the sequences of a batch among threads.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use gamblor_kernel::{Backend, Forced, Settings, share_tasks};

use super::error::{DecodeError, Result};
use super::job::{Job, Worker};
use super::spans::Span;
use super::transitions::Form;

/// A chunk has at most about this many scores, so that a source's blocks are fetched only once for all its groups.
const MOST_CELLS: usize = 1 << 20;

/// Less work than this, in transitions, is not worth starting a thread for.
const LEAST_WORK: usize = 1 << 20;

/// Into how many chunks a batch is cut when the result depends on the cuts.
const FIXED_CHUNKS: usize = 16;

/// How a batch is cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cuts {
    /// To suit the threads.
    ForThreads,
    /// The same on every machine, for a sum over sequences that must not depend on the threads.
    Fixed,
    /// Not at all.
    None,
}

/// Some sequences that follow one another, and their part of the results.
pub(super) struct Chunk<'a, T> {
    /// Chunks count from 0.
    pub(super) number: usize,
    pub(super) sequences: Range<usize>,
    scores: &'a mut [f64],
    /// The results for the rows from `first_row` on.
    pub(super) output: &'a mut [T],
    first_row: usize,
}

impl<T> Chunk<'_, T> {
    pub(super) fn set_scores(&mut self, sequences: &[usize], scores: Vec<f64>) {
        for (sequence, score) in sequences.iter().zip(scores) {
            self.scores[sequence - self.sequences.start] = score;
        }
    }

    /// Which row of the output holds a sequence's first step.
    pub(super) fn output_row(&self, span: &Span) -> usize {
        span.rows.start - self.first_row
    }
}

impl Job<'_> {
    /// Has `solve` fill each chunk's part of `output`, which has the same number of values for each row. Returns the
    /// score of each sequence. `solve` may be called twice for a chunk.
    pub(super) fn solve_in_chunks<T: Send>(
        &self,
        cuts: Cuts,
        output: &mut [T],
        solve: impl Fn(Chunk<T>, Worker) -> Result<()> + Sync,
    ) -> Result<Vec<f64>> {
        let threads = self.useful_threads();
        let ranges = self.cut(match cuts {
            Cuts::ForThreads if threads == 1 => self.chunk_rows(1),
            Cuts::ForThreads => self.chunk_rows(2 * threads),
            Cuts::Fixed => self.chunk_rows(FIXED_CHUNKS),
            Cuts::None => usize::MAX,
        });
        let threads = threads.min(ranges.len());
        let mut scores = vec![0.0; self.spans.len()];
        if threads > 1 {
            match share(threads, self.chunks(&ranges, &mut scores, output), &solve) {
                // One thread needs less memory.
                Err(DecodeError::TooLarge(_)) => {}
                outcome => return outcome.map(|()| scores),
            }
        }
        self.chunks(&ranges, &mut scores, output).try_for_each(|chunk| solve(chunk, Worker::Alone))?;
        Ok(scores)
    }

    /// About how many transitions a row has. The constant stands for the overhead of a step.
    fn work_per_row(&self) -> usize {
        let chain = &self.decoder.chain;
        let transitions = match &chain.transitions.form {
            Form::Sparse(entries) => entries.len(),
            Form::Dense | Form::Stack(_) => chain.states.saturating_mul(chain.states),
        };
        transitions.saturating_add(64)
    }

    fn useful_threads(&self) -> usize {
        let threads = self.decoder.resources.thread_limit();
        let settings = Settings { backend: Backend::chosen(), threads, afford: &|_| true, forced: Forced::default() };
        settings.threads_for(self.spans.len().min(self.rows().saturating_mul(self.work_per_row()) / LEAST_WORK))
    }

    /// The rows of a chunk, if there are to be about this many chunks.
    fn chunk_rows(&self, chunks: usize) -> usize {
        let least = LEAST_WORK.div_ceil(self.work_per_row());
        let most = MOST_CELLS.div_ceil(self.sequences.table.columns);
        self.rows().div_ceil(chunks).max(least).min(most)
    }

    /// The sequences of each chunk.
    fn cut(&self, chunk_rows: usize) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        let mut first = 0;
        while let Some(span) = self.spans.get(first) {
            let limit = span.rows.start.saturating_add(chunk_rows);
            let end = first + self.spans[first..].partition_point(|later| later.rows.start < limit);
            ranges.push(first..end);
            first = end;
        }
        ranges
    }

    fn chunks<'c, T: Send>(
        &'c self,
        ranges: &'c [Range<usize>],
        mut scores: &'c mut [f64],
        mut output: &'c mut [T],
    ) -> impl Iterator<Item = Chunk<'c, T>> + Send {
        let values_per_row = output.len().checked_div(self.rows()).unwrap_or(0);
        ranges.iter().enumerate().map(move |(number, sequences)| {
            let first_row = self.spans[sequences.start].rows.start;
            let end_row = self.spans.get(sequences.end).map_or(self.rows(), |next| next.rows.start);
            Chunk {
                number,
                sequences: sequences.clone(),
                scores: scores.split_off_mut(..sequences.len()).expect("each sequence has a score"),
                output: output.split_off_mut(..(end_row - first_row) * values_per_row).expect("each row has room"),
                first_row,
            }
        })
    }
}

/// Solves the chunks on several threads. The first failure stops the others, and is the one that is returned.
fn share<'c, T: Send + 'c>(
    threads: usize,
    chunks: impl Iterator<Item = Chunk<'c, T>> + Send,
    solve: &(impl Fn(Chunk<T>, Worker) -> Result<()> + Sync),
) -> Result<()> {
    let has_failed = &AtomicBool::new(false);
    let first_failure = Mutex::new(None);
    let outcome = share_tasks(threads, chunks, |worker, chunks| {
        for chunk in chunks {
            let reported_row = (worker == 0).then_some(chunk.first_row);
            if let Err(error) = solve(chunk, Worker::OneOf { threads, reported_row, has_failed }) {
                first_failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
                has_failed.store(true, Relaxed);
                return Err(());
            }
        }
        Ok(())
    });
    outcome.map_err(|()| {
        first_failure
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .expect("a thread that fails leaves its error")
    })
}
