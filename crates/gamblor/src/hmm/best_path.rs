//! The best path, the n best, and the best pieces of a sequence that has no path.

use std::borrow::Cow;
use std::ops::Range;

use super::chunks::Cuts;
use super::decoder::Decoder;
use super::error::{DecodeError, Result};
use super::job::{Job, TASK, Worker};
use super::logarithms::{IMPOSSIBLE, check_not_swamped, with_masks};
use super::online::OnlineDecoder;
use super::sequences::Sequences;
use super::spans::Span;

/// A sequence that breaks is read this many rows at a time, so that little work is lost at each break.
const SPLIT_BLOCK_ROWS: usize = 64;

/// The best path of each sequence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Paths {
    /// Each sequence's best score.
    pub scores: Vec<f64>,
    /// The state on each row. It is −1 in padding, and throughout a sequence that has no path.
    pub states: Vec<i32>,
    /// The rows on which [`Decoder::viterbi_split`] began anew.
    pub breaks: Vec<usize>,
}

/// One of the best paths of a sequence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankedPath {
    /// Its score.
    pub score: f64,
    /// Its state on each step.
    pub states: Vec<i32>,
}

impl Decoder {
    /// The best path of each sequence. Ties go to the lowest state, from the last step backwards. Time is at most in
    /// proportion to steps × transitions.
    ///
    /// # Errors
    /// [`Shape`](DecodeError::Shape) if the columns, the lengths or the matrices do not fit;
    /// [`Value`](DecodeError::Value) for NaN, +∞, an index out of range, or a best path that must take a score
    /// beyond ±10¹⁵ which masks no whole row; [`NoPath`](DecodeError::NoPath) if a lone
    /// sequence has no possible path; and [`TooLarge`](DecodeError::TooLarge).
    pub fn viterbi(&self, sequences: Sequences) -> Result<Paths> {
        if let Some((score, states)) = self.short.as_ref().and_then(|short| short.best_path(&self.chain, &sequences)) {
            check_not_swamped(score)?;
            return Ok(Paths { scores: vec![score], states, breaks: Vec::new() });
        }
        let job = Job::new(self, sequences)?;
        job.finish_paths(job.best_paths()?)
    }

    /// Like [`viterbi`](Self::viterbi), but where no path goes on, a new one begins, as in a map matcher.
    ///
    /// The score is the sum over the pieces. Each piece begins with the initial scores, and counts its own runs and
    /// moves. Only the last piece has the final scores and the rules for ending. A row on which no path can even begin
    /// has the state −1.
    ///
    /// # Errors
    /// Those of `viterbi`. There is no path only if the last piece cannot end as the rules say.
    pub fn viterbi_split(&self, sequences: Sequences) -> Result<Paths> {
        let job = Job::new(self, sequences)?;
        let mut paths = job.best_paths()?;
        for (sequence, span) in job.spans.iter().enumerate() {
            if paths.scores[sequence] == IMPOSSIBLE {
                job.split(sequence, &mut paths)?;
            }
            if paths.scores[sequence] == IMPOSSIBLE && sequences.requires_paths() {
                return Err(job.no_path(sequence, span.steps() - 1));
            }
        }
        job.finish_paths(paths)
    }

    /// The `n` best paths of one sequence, best first, or all that are possible if those are fewer. The first is that of
    /// [`viterbi`](Self::viterbi). Time is in proportion to steps × (transitions + `n` × states).
    ///
    /// # Errors
    /// Those of `viterbi`; and if the sequences are a batch, or `n` is 0.
    pub fn n_best(&self, sequence: Sequences, n: usize) -> Result<Vec<RankedPath>> {
        if sequence.is_batch() {
            return Err(DecodeError::Shape("`n_best` takes one sequence, not a batch".to_owned()));
        }
        if n == 0 {
            return Err(DecodeError::Value("`n` must be at least 1".to_owned()));
        }
        let job = Job::new(self, sequence)?;
        if job.rows() == 0 {
            return Ok(vec![RankedPath { score: 0.0, states: Vec::new() }]);
        }
        let ranked = job.ask(job.group(&[0]), Worker::Alone, |trellis, observed| trellis.n_best(observed, n))?;
        match ranked.first() {
            Some(best) => check_not_swamped(best.total)?,
            None => drop(job.finish(vec![IMPOSSIBLE])?),
        }
        let masks = job.masks(&job.spans[0])?;
        Ok(ranked
            .into_iter()
            .map(|path| RankedPath { score: with_masks(path.total, masks), states: path.states })
            .collect())
    }
}

impl Job<'_> {
    /// The paths, with the kernel's scores.
    fn best_paths(&self) -> Result<Paths> {
        if matches!(&self.spans[..], [span] if span.steps() == self.rows() && span.steps() > 0) {
            // The kernel's path is the whole result, so it need not be copied.
            let (scores, states) =
                self.ask(self.group(&[0]), Worker::Alone, |trellis, observed| trellis.best_paths(observed, 1))?;
            return Ok(Paths { scores, states, breaks: Vec::new() });
        }
        let mut states = vec![-1; self.rows()];
        let scores = self.solve_in_chunks(Cuts::ForThreads, &mut states, |chunk, worker| {
            self.fill(chunk, worker, |trellis, observed, group, first_rows, output| {
                let (scores, paths) = trellis.best_paths(observed, first_rows.len())?;
                for (path, &first) in paths.chunks(group.steps()).zip(first_rows) {
                    output[first..][..path.len()].copy_from_slice(path);
                }
                Ok(scores)
            })
        })?;
        Ok(Paths { scores, states, breaks: Vec::new() })
    }

    /// The kernel's paths as their user knows them.
    fn finish_paths(&self, paths: Paths) -> Result<Paths> {
        paths.scores.iter().copied().try_for_each(check_not_swamped)?;
        Ok(Paths { scores: self.finish(paths.scores)?, ..paths })
    }

    /// Decodes a sequence that has no path as a stream, which begins anew at each dead end.
    fn split(&self, sequence: usize, paths: &mut Paths) -> Result<()> {
        let span = &self.spans[sequence];
        let mut online = OnlineDecoder::new(self.decoder, Some(span.steps()), None)?;
        let mut states = Vec::with_capacity(span.steps());
        let mut breaks = Vec::new();
        let mut score = 0.0;
        let mut step = 0;
        while step < span.steps() {
            let steps = step..span.steps().min(step + online.viterbi.block_rows().min(SPLIT_BLOCK_ROWS));
            step += self.push_steps(&mut online, span, steps.clone(), &mut states)?;
            if step < steps.end {
                match online.break_off(&mut states) {
                    Some(piece) => score += piece,
                    None => {
                        states.push(-1);
                        step += 1;
                    }
                }
                breaks.extend((step < span.steps()).then_some(span.rows.start + step));
            }
        }
        let last_piece = if online.viterbi.has_begun() { online.finish(&self.gates, &mut states) } else { Some(0.0) };
        if let Some(last_piece) = last_piece {
            paths.scores[sequence] = score + last_piece;
            paths.states[span.rows.clone()].copy_from_slice(&states);
            paths.breaks.extend(breaks);
        }
        Ok(())
    }

    /// Returns how many of the steps some path gets past.
    fn push_steps(
        &self,
        online: &mut OnlineDecoder,
        span: &Span,
        steps: Range<usize>,
        states: &mut Vec<i32>,
    ) -> Result<usize> {
        self.decoder.resources.report(TASK, (span.rows.start + steps.start) as u64, self.rows() as u64)?;
        let rows = self.observations.read(span.rows.start + steps.start..span.rows.start + steps.end)?;
        let transitions = steps.start - usize::from(online.viterbi.has_begun())..steps.end - 1;
        let matrices = match &self.stack {
            Some(stack) => stack.gather(self.matrix_choice.runs(span, transitions.clone()), transitions.len())?,
            None => Cow::default(),
        };
        let origin = self.pinned_steps(span).start;
        let pins = self.gates.pins_on(origin + steps.start..origin + steps.end);
        Ok(online.push(rows, self.sequences.table.columns, pins, &matrices, states))
    }
}
