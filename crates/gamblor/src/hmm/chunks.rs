//! Sharing the sequences of a batch among threads.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use gamblor_kernel::{Observed, Settings, Stop, Trellis, share_tasks};

use super::error::{DecodeError, Result};
use super::job::{Job, Worker};
use super::rows::Group;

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
    sequences: Range<usize>,
    scores: &'a mut [f64],
    /// The results for the rows from `first_row` on.
    output: &'a mut [T],
    first_row: usize,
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

    /// Asks a `question` of each group of a chunk, which gives their scores. It is also given the group, each sequence's
    /// first row in the chunk's output, and that output.
    pub(super) fn fill<T>(
        &self,
        chunk: Chunk<T>,
        worker: Worker,
        mut question: impl FnMut(&Trellis, Observed, Group, &[usize], &mut [T]) -> Result<Vec<f64>, Stop>,
    ) -> Result<()> {
        self.for_each_group(chunk.sequences.clone(), |group| {
            let first_rows: Vec<usize> =
                group.members.iter().map(|&sequence| self.spans[sequence].rows.start - chunk.first_row).collect();
            let scores = self.ask(group, worker, |trellis, observed| {
                question(trellis, observed, group, &first_rows, chunk.output)
            })?;
            for (sequence, score) in group.members.iter().zip(scores) {
                chunk.scores[sequence - chunk.sequences.start] = score;
            }
            Ok(())
        })
    }

    /// About how many transitions a row has. The constant stands for the overhead of a step.
    fn work_per_row(&self) -> usize {
        self.decoder.chain.transitions.per_step().saturating_add(64)
    }

    fn useful_threads(&self) -> usize {
        let settings = Settings::new(self.decoder.resources.thread_limit(), &|_| true);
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
    share_tasks(threads, chunks, |worker, chunks| {
        for chunk in chunks {
            let reported_row = (worker == 0).then_some(chunk.first_row);
            if let Err(error) = solve(chunk, Worker::OneOf { threads, reported_row, has_failed }) {
                let is_first = !has_failed.swap(true, Relaxed);
                return if is_first { Err(error) } else { Ok(()) };
            }
        }
        Ok(())
    })
}
