//! One frame's totals for a run of pairs, and the step from one frame to the next.

use std::ops::Range;

use super::transcript::Transcript;
use crate::simd::max;

pub(super) const UNREACHED: f64 = f64::NEG_INFINITY;

/// The targets' scores are looked up this many at a time, so that the recurrence itself vectorises.
const TILE: usize = 256;

/// One of an alignment's states.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) pair: usize,
    pub(super) is_blank: bool,
}

/// The totals of some pairs. The cells just outside them are unreached, so a step needs no special case at its ends.
#[derive(Clone)]
pub(super) struct Band {
    pairs: Range<usize>,
    /// The pair that comes first in storage.
    origin: usize,
    blanks: Vec<f64>,
    /// Shifted by one: a pair's blank has the same index as the target before it.
    targets: Vec<f64>,
}

impl Band {
    /// An empty band, with room for so many pairs.
    pub(super) fn with_room(pairs: usize) -> Self {
        Self { pairs: 0..0, origin: 0, blanks: vec![UNREACHED; pairs + 2], targets: vec![UNREACHED; pairs + 2] }
    }

    /// The band before the first frame, where a path is in the first blank at no cost.
    pub(super) fn before_first_frame(room: usize) -> Self {
        let mut band = Self::with_room(room);
        band.blanks[0] = 0.0;
        band.pairs = 0..1;
        band
    }

    /// A copy with no spare room.
    pub(super) fn saved(&self) -> Self {
        let stored = self.pairs.start - self.origin..self.pairs.end - self.origin + 2;
        Self {
            pairs: self.pairs.clone(),
            origin: self.pairs.start,
            blanks: self.blanks[stored.clone()].to_vec(),
            targets: self.targets[stored].to_vec(),
        }
    }

    pub(super) fn pairs(&self) -> Range<usize> {
        self.pairs.clone()
    }

    #[inline(always)]
    pub(super) fn total(&self, Position { pair, is_blank }: Position) -> f64 {
        match is_blank {
            _ if !self.pairs.contains(&pair) => UNREACHED,
            true => self.blanks[pair - self.origin],
            false => self.targets[pair - self.origin + 1],
        }
    }

    /// The better of a pair's two totals.
    #[inline(always)]
    pub(super) fn best_of(&self, pair: usize) -> f64 {
        max(self.blanks[pair - self.origin], self.targets[pair - self.origin + 1])
    }

    /// Keeps only some of its pairs.
    #[inline(always)]
    pub(super) fn narrow_to(&mut self, pairs: Range<usize>) {
        self.targets[pairs.start - self.origin] = UNREACHED;
        self.blanks[pairs.end - self.origin] = UNREACHED;
        self.targets[pairs.end - self.origin + 1] = UNREACHED;
        self.pairs = pairs;
    }

    /// Becomes the frame after `before`, which has these `scores`. It computes those of the `wanted` pairs that a path
    /// can reach.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        before: &Self,
        transcript: &Transcript,
        scores: &[f64],
        wanted: Range<usize>,
        earned: &mut Vec<f64>,
    ) {
        let start = wanted.start.max(before.pairs.start);
        let end = wanted.end.min(before.pairs.end + 1).max(start);
        self.origin = start;
        for first in (start..end).step_by(TILE) {
            let len = TILE.min(end - first);
            let labels = &transcript.labels[first..][..len + 1];
            earned.clear();
            earned.extend(labels[1..].iter().map(|&label| scores[label as usize]));
            advance_tile(
                &before.blanks[first - before.origin..][..len],
                &before.targets[first - before.origin..][..len + 1],
                labels,
                scores[transcript.blank],
                earned,
                &mut self.blanks[first - start..][..len],
                &mut self.targets[first - start + 1..][..len],
            );
        }
        self.narrow_to(start..end);
    }

    /// Where the best path into a position of the next frame is on this one. As in torchaudio, staying wins a tie, and
    /// then the shorter move.
    pub(super) fn best_source(&self, transcript: &Transcript, position: Position) -> Position {
        let Position { pair, is_blank } = position;
        let own_blank = (!is_blank).then_some(Position { pair, is_blank: true });
        let may_follow_target = pair > 0 && (is_blank || transcript.may_skip_blank(pair));
        let target_before = may_follow_target.then(|| Position { pair: pair - 1, is_blank: false });
        let better = |best, other| if self.total(other) > self.total(best) { other } else { best };
        own_blank.into_iter().chain(target_before).fold(position, better)
    }
}

/// `targets` and `labels` begin with those of the pair before the first.
#[inline(always)]
fn advance_tile(
    blanks: &[f64],
    targets: &[f64],
    labels: &[u32],
    blank_score: f64,
    earned: &[f64],
    next_blanks: &mut [f64],
    next_targets: &mut [f64],
) {
    let len = blanks.len();
    let earned = &earned[..len];
    for pair in 0..len {
        let into_blank = max(blanks[pair], targets[pair]);
        let from_before = if labels[pair] == labels[pair + 1] { blanks[pair] } else { into_blank };
        next_blanks[pair] = into_blank + blank_score;
        next_targets[pair] = max(targets[pair + 1], from_before) + earned[pair];
    }
}
