//! One frame's totals for a run of pairs, and the step from one frame to the next.

use std::ops::Range;

use fearless_simd::{Simd, f64x8};

use super::transcript::{LANES, Transcript};
use crate::simd::{Value, Vector, max};

pub(super) const UNREACHED: f64 = f64::NEG_INFINITY;

/// The cells that a band stores beyond its pairs: those just outside it, and room for a whole vector.
const PADDING: usize = 2 + LANES;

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
        Self {
            pairs: 0..0,
            origin: 0,
            blanks: vec![UNREACHED; pairs + PADDING],
            targets: vec![UNREACHED; pairs + PADDING],
        }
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
        let stored = self.pairs.start - self.origin..self.pairs.end - self.origin + PADDING;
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
    pub(super) fn advance<S: Simd>(
        &mut self,
        simd: S,
        before: &Self,
        transcript: &Transcript,
        scores: &[f64],
        wanted: Range<usize>,
    ) {
        let start = wanted.start.max(before.pairs.start);
        let end = wanted.end.min(before.pairs.end + 1).max(start);
        self.origin = start;
        if start < end {
            self.compute(simd, before, transcript, scores, (end - start).div_ceil(LANES));
        }
        self.narrow_to(start..end);
    }

    /// Computes so many vectors of pairs, from its origin on. Lanes past the last pair hold nonsense.
    #[inline(always)]
    fn compute<S: Simd>(&mut self, simd: S, before: &Self, transcript: &Transcript, scores: &[f64], count: usize) {
        let first = self.origin - before.origin;
        let blanks = vectors(&before.blanks[first..], count);
        let earlier_targets = vectors(&before.targets[first..], count);
        let targets = vectors(&before.targets[first + 1..], count);
        let skip_scores = vectors(&transcript.skip_scores[self.origin..], count);
        let labels = vectors(&transcript.labels[self.origin + 1..], count);
        let next_blanks = &mut self.blanks.as_chunks_mut::<LANES>().0[..count];
        let next_targets = &mut self.targets[1..].as_chunks_mut::<LANES>().0[..count];
        let blank_score = scores[transcript.blank].splat(simd);
        for vector in 0..count {
            let blank = f64::read(simd, &blanks[vector], 0);
            let earlier_target = f64::read(simd, &earlier_targets[vector], 0);
            let skipping = earlier_target + f64::read(simd, &skip_scores[vector], 0);
            let into_target = f64::read(simd, &targets[vector], 0).max(blank).max(skipping);
            let earned = f64x8::from_fn(
                simd,
                #[inline(always)]
                |lane| scores[labels[vector][lane] as usize],
            );
            (blank.max(earlier_target) + blank_score).write(&mut next_blanks[vector], 0);
            (into_target + earned).write(&mut next_targets[vector], 0);
        }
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

/// The first `count` vectors of some values.
#[inline(always)]
fn vectors<T>(values: &[T], count: usize) -> &[[T; LANES]] {
    &values.as_chunks().0[..count]
}
