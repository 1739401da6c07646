//! The frames of a small pass's latest steps, one after another.

use std::ops::Range;

use crate::simd::{Buffer, Value};

pub(super) struct RecentFrames<T> {
    /// A vector of padding, `depth` frames, `span` frames from `first_step` on, and padding again.
    values: Buffer<T>,
    frame_len: usize,
    /// How many earlier frames a step may read.
    pub(super) depth: usize,
    /// How many frames can be computed before the oldest are overwritten.
    pub(super) span: usize,
    pub(super) first_step: usize,
}

impl<T: Value> RecentFrames<T> {
    pub(super) fn new(frame_len: usize, depth: usize, span: usize) -> Self {
        let values = Buffer::filled((depth + span) * frame_len + 2 * T::LANES, T::NONE);
        Self { values, frame_len, depth, span, first_step: 0 }
    }

    /// Where the frame begins that is `back` steps before `step`.
    #[inline]
    fn start_of(&self, step: usize, back: usize) -> usize {
        T::LANES + (self.depth + step - self.first_step - back) * self.frame_len
    }

    #[inline]
    pub(super) fn frame(&self, step: usize, back: usize) -> &[T] {
        &self.values[self.start_of(step, back)..][..self.frame_len]
    }

    /// Where the history of a step lies. That is the frames which the step reads.
    #[inline]
    fn history_range(&self, step: usize) -> Range<usize> {
        self.start_of(step, self.depth)..self.start_of(step, 0)
    }

    pub(super) fn history(&self, step: usize) -> &[T] {
        &self.values[self.history_range(step)]
    }

    /// Writes `head` at the start of each frame in a step's history.
    pub(super) fn restore_heads(&mut self, step: usize, head: &[T]) {
        let history = self.history_range(step);
        for frame in self.values[history].chunks_exact_mut(self.frame_len) {
            frame[..head.len()].copy_from_slice(head);
        }
    }

    /// Starts again at a step whose history was saved. With no history, nothing is reachable before that step.
    pub(super) fn restart(&mut self, step: usize, history: Option<&[T]>) {
        self.first_step = step;
        let range = self.history_range(step);
        match history {
            Some(history) => self.values[range].copy_from_slice(history),
            None => self.values[range].fill(T::NONE),
        }
    }

    /// Makes room for at most `span` steps, and keeps the history of the first.
    #[inline]
    pub(super) fn make_room(&mut self, steps: Range<usize>) {
        if steps.end > self.first_step + self.span {
            let history = self.history_range(steps.start);
            self.values.copy_within(history, T::LANES);
            self.first_step = steps.start;
        }
    }

    /// One vector, the history of a step, and all that follows.
    #[inline]
    pub(super) fn padded_from(&mut self, step: usize) -> &mut [T] {
        let start = self.start_of(step, self.depth) - T::LANES;
        &mut self.values[start..]
    }
}
