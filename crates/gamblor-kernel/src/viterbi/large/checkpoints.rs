//! Saving a few frames on the way forward, so that every frame can be computed again on the way back.
//!
//! The steps from one checkpoint to the next are a *segment*. To *replay* a segment is to compute it again.

use std::ops::Range;

use super::cone::Cone;
use super::pass::Pass;
use super::schedule::Schedule;
use crate::simd::{Buffer, Value};
use crate::stop::Stop;
use crate::viterbi::frame_source::FrameSource;
use crate::viterbi::layout::Layout;
use crate::viterbi::state_row::StateRow;

/// Frames, or parts of frames, laid end to end.
struct FrameStack<T> {
    cells: Buffer<T>,
    len: usize,
}

/// The cells of one frame that are worth copying. Settled cells never are.
#[derive(Clone, Copy)]
struct FramePart<'a, T> {
    layout: &'a Layout<T>,
    settled_len: usize,
    /// Only these vectors of each state's row, or `None` for all.
    vectors: Option<&'a [u32]>,
}

impl<'a, T: Value> FramePart<'a, T> {
    fn new<'p: 'a>(pass: &Pass<'p, T>, step: usize, vectors: Option<&'a [u32]>) -> Self {
        Self { layout: pass.layout, settled_len: pass.frames.settled_len(step), vectors }
    }

    /// Calls `visit` with each run of consecutive cells.
    #[inline(always)]
    fn for_each_run(self, mut visit: impl FnMut(Range<usize>)) {
        let Some(vectors) = self.vectors else { return visit(self.settled_len..self.layout.frame_len) };
        for state in 0.. {
            let row = self.layout.start_of(state);
            if row >= self.layout.frame_len {
                break;
            }
            if row >= self.settled_len {
                for &vector in vectors {
                    let start = row + vector as usize * T::LANES;
                    visit(start..start + T::LANES);
                }
            }
        }
    }
}

impl<T: Value> FrameStack<T> {
    fn with_room_for(frames: usize, layout: &Layout<T>) -> Result<Self, Stop> {
        Ok(Self { cells: Buffer::zeroed(frames * layout.frame_len)?, len: 0 })
    }

    fn push(&mut self, pass: &Pass<T>, step: usize, vectors: Option<&[u32]>) {
        let frame = pass.frames.frame(step);
        let cells = &mut *self.cells;
        FramePart::new(pass, step, vectors).for_each_run(|run| {
            let len = run.len();
            cells[self.len..][..len].copy_from_slice(&frame[run]);
            self.len += len;
        });
    }
}

/// One step of the segment that was last replayed.
#[derive(Clone, Copy)]
struct ReplayedFrame {
    /// Where it begins in the stack.
    start: usize,
    /// Whether it has every vector, so that it can be read where it lies.
    is_whole: bool,
}

pub(crate) struct Checkpoints<T> {
    /// The steps between checkpoints, or `None` if the pass holds every frame.
    segment: Option<usize>,
    depth: usize,
    saved: FrameStack<T>,
    /// For each checkpoint, where its frames begin in `saved`. Its own frame is first, and then the earlier ones.
    saved_starts: Vec<usize>,
    /// The segment that was last replayed, from step `first_replayed` on.
    replayed: FrameStack<T>,
    replayed_frames: Vec<ReplayedFrame>,
    first_replayed: usize,
    /// The earliest step whose frame the pass holds.
    first_held: usize,
}

impl<T: Value> Checkpoints<T> {
    /// For a pass that is about to run forward through every step.
    pub(crate) fn new(pass: &Pass<T>, schedule: Schedule) -> Result<Self, Stop> {
        let steps = pass.search.steps();
        let depth = pass.search.model().depth();
        let saved_frames = schedule.segment.map_or(0, |segment| steps.div_ceil(segment) * depth);
        let replayed_frames = schedule.segment.map_or(0, |segment| segment + depth);
        Ok(Self {
            segment: schedule.segment,
            depth,
            saved: FrameStack::with_room_for(saved_frames, pass.layout)?,
            saved_starts: Vec::new(),
            replayed: FrameStack::with_room_for(replayed_frames, pass.layout)?,
            replayed_frames: Vec::new(),
            first_replayed: usize::MAX,
            first_held: steps.saturating_sub(pass.frames.count()),
        })
    }

    /// The last checkpoint on or before `step`.
    pub(crate) fn before(&self, step: usize) -> usize {
        self.segment.map_or(0, |segment| step / segment * segment)
    }

    /// The steps whose frames are read by the step after this one.
    #[inline]
    fn history(&self, step: usize) -> Range<usize> {
        (step + 1).saturating_sub(self.depth)..step + 1
    }

    /// Saves the step that was just computed, if it is the next checkpoint.
    #[inline]
    pub(super) fn offer(&mut self, pass: &Pass<T>, step: usize) {
        if self.segment.is_some_and(|segment| step == self.saved_starts.len() * segment) {
            self.saved_starts.push(self.saved.len);
            for step in self.history(step).rev() {
                self.saved.push(pass, step, None);
            }
        }
    }

    fn saved_cells(&self, checkpoint: usize) -> &[T] {
        &self.saved.cells[self.saved_starts[checkpoint / self.segment.unwrap_or(1)]..]
    }

    /// One total on the step of a checkpoint.
    pub(crate) fn total(&self, pass: &Pass<T>, checkpoint: usize, state: usize, place: usize) -> T {
        let index = pass.layout.index(state, place);
        match index.checked_sub(pass.frames.settled_len(checkpoint)) {
            Some(index) => self.saved_cells(checkpoint)[index],
            None => pass.frames.cells_from(checkpoint, index)[0],
        }
    }

    /// A state's totals on a step that has been recalled or replayed.
    #[inline(always)]
    pub(crate) fn row<'a>(&'a self, pass: &'a Pass<T>, step: usize, state: usize) -> StateRow<'a, T> {
        if let Some(frame) = self.replayed_frames.get(step.wrapping_sub(self.first_replayed))
            && frame.is_whole
            && let Some(offset) = pass.layout.start_of(state).checked_sub(pass.frames.settled_len(step))
        {
            return pass.layout.row_from(&self.replayed.cells[frame.start + offset..]);
        }
        pass.row(step, state)
    }

    /// Makes the [rows](Self::row) of `step` and of its history ready, unless that needs a [`replay`](Self::replay).
    /// Returns whether it did. Steps are asked for from last to first, with the cone that the last replay was given.
    #[inline]
    pub(crate) fn recall(&mut self, pass: &mut Pass<T>, step: usize, cone: &Cone) -> bool {
        let wanted = self.history(step);
        if wanted.start < self.first_held.min(self.first_replayed) {
            return false;
        }
        for step in wanted.start..wanted.end.min(self.first_held) {
            let frame = self.replayed_frames[step - self.first_replayed];
            if !frame.is_whole {
                self.unpack(pass, step, frame, cone);
            }
        }
        self.first_held = self.first_held.min(wanted.start);
        true
    }

    /// Copies the cone's part of a replayed frame back to the pass.
    #[inline(never)]
    fn unpack(&self, pass: &mut Pass<T>, step: usize, replayed: ReplayedFrame, cone: &Cone) {
        let part = FramePart::new(pass, step, cone.vectors_on(step));
        let frame = pass.frames.frame_mut(step);
        let cells = &self.replayed.cells[..];
        let mut start = replayed.start;
        part.for_each_run(|run| {
            let len = run.len();
            frame[run].copy_from_slice(&cells[start..][..len]);
            start += len;
        });
    }

    /// Computes the cone's part of the steps from the last checkpoint to `last`, and keeps them.
    #[inline(never)]
    pub(crate) fn replay(&mut self, pass: &mut Pass<T>, last: usize, cone: &Cone) -> Result<(), Stop> {
        let checkpoint = self.before(last);
        self.restore(pass, checkpoint, cone);
        self.first_replayed = self.history(checkpoint).start;
        self.first_held = self.history(last).start;
        self.replayed.len = 0;
        self.replayed_frames.clear();
        for step in self.first_replayed..last + 1 {
            let vectors = cone.vectors_on(step);
            if step > checkpoint {
                pass.advance(step, last + 1, vectors)?;
            }
            self.replayed_frames.push(ReplayedFrame { start: self.replayed.len, is_whole: vectors.is_none() });
            self.replayed.push(pass, step, vectors);
        }
        Ok(())
    }

    /// Makes the pass hold all of step `last`, and keeps none of the steps on the way. It must come before any replay.
    pub(crate) fn revisit(&mut self, pass: &mut Pass<T>, last: usize) -> Result<(), Stop> {
        let checkpoint = self.before(last);
        self.restore(pass, checkpoint, &Cone::default());
        self.first_held = self.history(last).start;
        for step in checkpoint + 1..last + 1 {
            pass.advance(step, last + 1, None)?;
        }
        Ok(())
    }

    /// Copies the cone's part of a checkpoint's frames back to the pass.
    fn restore(&self, pass: &mut Pass<T>, checkpoint: usize, cone: &Cone) {
        if let Some(witness) = pass.search.settings.forced.witness {
            witness.see_replay();
        }
        let mut saved = self.saved_cells(checkpoint);
        for step in self.history(checkpoint).rev() {
            let part = FramePart::new(pass, step, cone.vectors_on(step));
            let frame = pass.frames.frame_mut(step);
            part.for_each_run(|run| {
                let cells = &saved[run.start - part.settled_len..][..run.len()];
                frame[run].copy_from_slice(cells);
            });
            saved = &saved[frame.len() - part.settled_len..];
        }
    }
}
