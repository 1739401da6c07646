//! The three passes of an alignment: the beam, the pruned pass, and the way back.

use std::cell::Cell;
use std::ops::Range;

use super::band::{Band, Position, UNREACHED};
use super::transcript::Transcript;
use crate::settings::Settings;
use crate::simd::{max, with_vectors};
use crate::source::RewardRows;
use crate::stop::Stop;

/// How many pairs the beam keeps.
const BEAM_PAIRS: usize = 128;

/// With fewer pairs than this, the beam would cost more than it could save.
const LEAST_PAIRS_TO_PRUNE: usize = 16 * BEAM_PAIRS;

/// The source is polled after at most this many frames.
const RUN_FRAMES: usize = 64;

/// The best alignment, or why there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CtcOutcome {
    /// The label of each frame.
    Aligned(Vec<i32>),
    /// No alignment gets past this frame.
    DeadEnd(usize),
}

/// The best labels for so many `frames`, among those that spell the `targets`. `scores` has one for each label.
///
/// # Panics
/// If there are no frames, or a target or the blank is no column of the scores.
pub fn align_ctc(
    scores: &dyn RewardRows<f64>,
    frames: usize,
    targets: &[usize],
    blank: usize,
    settings: Settings,
) -> Result<CtcOutcome, Stop> {
    let transcript = Transcript::new(targets, blank);
    let segment = segment_len(frames, transcript.pairs(), settings)?;
    let search = CtcSearch { scores, frames, transcript, segment, settings, frames_done: Cell::new(0) };
    let mut checkpoints = Vec::new();
    let last = match search.forward(&search.least_totals()?, Some(&mut checkpoints))? {
        Ok(last) => last,
        Err(frame) => return Ok(CtcOutcome::DeadEnd(frame)),
    };
    match search.best_finish(&last) {
        Some(finish) => search.trace_back(checkpoints, finish).map(CtcOutcome::Aligned),
        None => Ok(CtcOutcome::DeadEnd(frames - 1)),
    }
}

/// The frames between two checkpoints. The cube root takes the least memory, and half of it takes less time.
fn segment_len(frames: usize, pairs: usize, settings: Settings) -> Result<usize, Stop> {
    let balanced = (frames as f64 * pairs as f64).cbrt() as usize;
    let bytes = |len: usize| {
        let checkpoints = (frames / len + 3) as u64 * pairs as u64;
        let cone = len as u64 * len.min(pairs) as u64;
        (2 * (checkpoints + cone) + 2 * frames as u64) * size_of::<f64>() as u64
    };
    let choices = [settings.forced.segment.unwrap_or(balanced / 2 + 1), balanced + 1];
    choices.into_iter().find(|&len| (settings.afford)(bytes(len))).ok_or(Stop::Memory(bytes(balanced + 1)))
}

/// Which cells a forward pass drops at the ends of its band, beside those that cannot finish in time.
enum Pruning {
    /// Only the unreached.
    None,
    /// All but so many pairs.
    Beam(usize),
    /// Those below each frame's least total.
    Below(Vec<f64>),
}

struct CtcSearch<'a> {
    scores: &'a dyn RewardRows<f64>,
    frames: usize,
    transcript: Transcript,
    segment: usize,
    settings: Settings<'a>,
    /// How far the pruned pass has come, which takes most of the time.
    frames_done: Cell<usize>,
}

impl CtcSearch<'_> {
    /// Visits each of some frames with its scores, until the visitor returns false. Returns the frame on which it did.
    fn for_each_frame(
        &self,
        frames: Range<usize>,
        visit: &mut dyn FnMut(usize, &[f64]) -> bool,
    ) -> Result<Option<usize>, Stop> {
        let block = self.scores.block_steps().min(RUN_FRAMES);
        for first in frames.clone().step_by(block) {
            let run = first..frames.end.min(first + block);
            self.scores.poll(self.frames_done.get() as u64, self.frames as u64)?;
            let scores = self.scores.rows(run.clone())?;
            for (frame, scores) in run.clone().zip(scores.chunks_exact(scores.len() / run.len())) {
                if !visit(frame, scores) {
                    return Ok(Some(frame));
                }
            }
        }
        Ok(None)
    }

    /// On each frame, the least total that a cell of a best path can have; if that is worth knowing.
    fn least_totals(&self) -> Result<Pruning, Stop> {
        let beam_pairs = match self.settings.forced.as_if_large {
            true => 2,
            false if self.transcript.pairs() >= LEAST_PAIRS_TO_PRUNE => BEAM_PAIRS,
            false => return Ok(Pruning::None),
        };
        let Ok(last) = self.forward(&Pruning::Beam(beam_pairs), None)? else { return Ok(Pruning::None) };
        let Some(finish) = self.best_finish(&last) else { return Ok(Pruning::None) };
        let bound = last.total(finish);
        let mut totals = self.best_scores()?;
        // Each sum on a path that reaches the bound is smaller than this, and rounds by at most its last bit.
        let magnitude = bound.abs() + 2.0 * totals.iter().map(|score| score.abs()).sum::<f64>();
        let mut least = bound - 4.0 * self.frames as f64 * f64::EPSILON * magnitude;
        for total in totals.iter_mut().rev() {
            let best_score = std::mem::replace(total, least);
            least -= best_score;
        }
        Ok(Pruning::Below(totals))
    }

    /// Each frame's best score, among the labels that a path may have.
    fn best_scores(&self) -> Result<Vec<f64>, Stop> {
        let labels = self.transcript.distinct_labels();
        let mut best = Vec::with_capacity(self.frames);
        self.for_each_frame(0..self.frames, &mut |_, scores| {
            best.push(labels.iter().map(|&label| scores[label as usize]).fold(UNREACHED, max));
            true
        })?;
        Ok(best)
    }

    /// The last frame's band, or else the frame on which no cell is left. It saves the band before each segment.
    fn forward(&self, pruning: &Pruning, mut checkpoints: Option<&mut Vec<Band>>) -> Result<Result<Band, usize>, Stop> {
        let pairs = self.transcript.pairs();
        let mut before = Band::before_first_frame(pairs);
        let mut band = Band::with_room(pairs);
        let dead_end = self.for_each_frame(0..self.frames, &mut |frame, scores| {
            if let Some(checkpoints) = checkpoints.as_mut().filter(|_| frame.is_multiple_of(self.segment)) {
                checkpoints.push(before.saved());
                self.frames_done.set(frame);
            }
            self.advance(&before, scores, 0..pairs, &mut band);
            band.narrow_to(self.pairs_to_keep(&band, frame, pruning));
            std::mem::swap(&mut before, &mut band);
            !before.pairs().is_empty()
        })?;
        Ok(dead_end.map_or(Ok(before), Err))
    }

    fn pairs_to_keep(&self, band: &Band, frame: usize, pruning: &Pruning) -> Range<usize> {
        let least = match pruning {
            Pruning::Below(totals) => totals[frame].max(f64::MIN),
            Pruning::None | Pruning::Beam(_) => f64::MIN,
        };
        let frames_left = self.frames - 1 - frame;
        let mut kept = band.pairs();
        while !kept.is_empty()
            && (band.best_of(kept.start) < least || !self.transcript.can_finish(kept.start, frames_left))
        {
            kept.start += 1;
        }
        while !kept.is_empty() && band.best_of(kept.end - 1) < least {
            kept.end -= 1;
        }
        if matches!(*pruning, Pruning::Beam(pairs) if kept.len() > pairs) {
            // A band grows by at most one pair on each frame.
            if band.best_of(kept.start) < band.best_of(kept.end - 1) {
                kept.start += 1;
            } else {
                kept.end -= 1;
            }
        }
        kept
    }

    /// The last target, or the blank after it if that is better.
    fn best_finish(&self, last: &Band) -> Option<Position> {
        let blank = Position { pair: self.transcript.pairs() - 1, is_blank: true };
        let target = blank.pair.checked_sub(1).map(|pair| Position { pair, is_blank: false });
        let best = target.filter(|&target| last.total(target) >= last.total(blank)).unwrap_or(blank);
        (last.total(best) > UNREACHED).then_some(best)
    }

    fn trace_back(&self, mut checkpoints: Vec<Band>, mut position: Position) -> Result<Vec<i32>, Stop> {
        let room = self.transcript.pairs().min(self.segment + 1);
        let mut bands = vec![Band::with_room(room); self.segment.min(self.frames)];
        let mut labels = vec![0; self.frames];
        while let Some(checkpoint) = checkpoints.pop() {
            let first = checkpoints.len() * self.segment;
            let last = self.frames.min(first + self.segment) - 1;
            self.replay_cone(&checkpoint, first..last, position.pair, &mut bands)?;
            for frame in (first..=last).rev() {
                let label =
                    if position.is_blank { self.transcript.blank } else { self.transcript.target(position.pair) };
                labels[frame] = label as i32;
                let before = if frame > first { &bands[frame - first - 1] } else { &checkpoint };
                position = before.best_source(&self.transcript, position);
            }
        }
        Ok(labels)
    }

    /// Computes the bands of some frames again, but only the pairs that can reach `pair` on the frame after them.
    fn replay_cone(
        &self,
        checkpoint: &Band,
        frames: Range<usize>,
        pair: usize,
        bands: &mut [Band],
    ) -> Result<(), Stop> {
        self.for_each_frame(frames.clone(), &mut |frame, scores| {
            let (earlier, later) = bands.split_at_mut(frame - frames.start);
            let cone = pair.saturating_sub(frames.end - frame)..pair + 1;
            self.advance(earlier.last().unwrap_or(checkpoint), scores, cone, &mut later[0]);
            true
        })?;
        Ok(())
    }

    /// All passes share this one copy of the recurrence for each instruction set.
    #[inline(never)]
    fn advance(&self, before: &Band, scores: &[f64], wanted: Range<usize>, band: &mut Band) {
        with_vectors!(f64, self.settings.backend.level, simd => band.advance(simd, before, &self.transcript, scores, wanted));
    }
}
