//! Saving a few frames on the way forward, so that every frame can be computed again on the way back.
//!
//! The steps from one checkpoint to the next are a *segment*. To *replay* a segment is to compute it again.

use std::ops::Range;

use super::cone::Cone;
use super::pass::Pass;
use super::schedule::Schedule;
use crate::meter::Meter;
use crate::simd::{Buffer, Value};
use crate::stop::Stop;
use crate::viterbi::feed::Direction;
use crate::viterbi::frame_source::{FrameSource, StateRow};
use crate::viterbi::layout::Layout;
use crate::viterbi::search::Search;

/// Frames, or parts of frames, laid end to end. Settled cells are left out.
struct FrameStack<T> {
    cells: Buffer<T>,
    len: usize,
    /// Where each frame begins.
    starts: Vec<usize>,
}

impl<T: Value> FrameStack<T> {
    fn with_room_for(frames: usize, layout: &Layout<T>) -> Result<Self, Stop> {
        Ok(Self { cells: Buffer::zeroed(frames * layout.frame_len)?, len: 0, starts: Vec::new() })
    }

    fn push(&mut self, pass: &Pass<T>, step: usize, vectors: Option<&[u32]>) {
        let frame = pass.frames.frame(step);
        let cells = &mut *self.cells;
        self.starts.push(self.len);
        for_each_run(pass.layout, pass.frames.settled_len(step), vectors, |run| {
            cells[self.len..][..run.len()].copy_from_slice(&frame[run.clone()]);
            self.len += run.len();
        });
    }

    /// The cells of one frame, and of those after it.
    #[inline(always)]
    fn cells_from(&self, frame: usize) -> &[T] {
        &self.cells[self.starts[frame]..]
    }
}

/// Visits each run of consecutive cells that have not settled, in these vectors of each state's row or else in all.
#[inline(always)]
fn for_each_run<T: Value>(
    layout: &Layout<T>,
    settled_len: usize,
    vectors: Option<&[u32]>,
    mut visit: impl FnMut(Range<usize>),
) {
    let Some(vectors) = vectors else { return visit(settled_len..layout.frame_len) };
    for row in (settled_len + layout.origin..layout.frame_len).step_by(layout.state_stride) {
        for &vector in vectors {
            let start = row + vector as usize * T::LANES;
            visit(start..start + T::LANES);
        }
    }
}

/// A pass that runs forward through every step, and is then read from the last step to the first.
pub(crate) struct ReplayablePass<'a, T: Value> {
    pub(crate) pass: Pass<'a, T>,
    pub(crate) schedule: Schedule,
    /// The part of a segment that is replayed.
    pub(crate) cone: Cone,
    depth: usize,
    /// For each checkpoint, its own frame and then the earlier ones of its history.
    saved: FrameStack<T>,
    /// For each checkpoint, the number of its own frame in `saved`.
    checkpoints: Vec<usize>,
    /// The segment that was last replayed, from step `first_replayed` on.
    replayed: FrameStack<T>,
    first_replayed: usize,
    /// The earliest step whose frame the pass holds.
    first_held: usize,
}

impl<'a, T: Value> ReplayablePass<'a, T> {
    pub(crate) fn new(
        search: Search<'a, T>,
        direction: Direction,
        schedule: Schedule,
        meter: &'a Meter,
    ) -> Result<Self, Stop> {
        let steps = search.steps();
        let depth = search.model().depth();
        let saved_frames = schedule.segment.map_or(0, |segment| steps.div_ceil(segment) * depth);
        let replayed_frames = schedule.segment.map_or(0, |segment| segment + depth);
        Ok(Self {
            pass: Pass::new(search, direction, schedule.frames, meter)?,
            schedule,
            cone: Cone::default(),
            depth,
            saved: FrameStack::with_room_for(saved_frames, search.layout())?,
            checkpoints: Vec::new(),
            replayed: FrameStack::with_room_for(replayed_frames, search.layout())?,
            first_replayed: usize::MAX,
            first_held: steps.saturating_sub(schedule.frames),
        })
    }

    /// Runs a reversed model through every step.
    pub(crate) fn rewound(search: Search<'a, T>, meter: &'a Meter) -> Result<Self, Stop> {
        let mut replayable = Self::new(search, Direction::Backward, Schedule::for_all_cells(&search)?, meter)?;
        for step in 0..search.steps() {
            replayable.pass.seek(step)?;
            replayable.save_if_due(step);
        }
        Ok(replayable)
    }

    /// The last checkpoint on or before `step`.
    pub(crate) fn checkpoint_before(&self, step: usize) -> usize {
        self.schedule.segment.map_or(0, |segment| step / segment * segment)
    }

    /// The steps whose frames are read by the step after this one.
    #[inline]
    fn history(&self, step: usize) -> Range<usize> {
        (step + 1).saturating_sub(self.depth)..step + 1
    }

    /// Saves the step that was just computed, if it is the next checkpoint.
    #[inline]
    pub(super) fn save_if_due(&mut self, step: usize) {
        if self.schedule.segment.is_some_and(|segment| step == self.checkpoints.len() * segment) {
            self.checkpoints.push(self.saved.starts.len());
            for step in self.history(step).rev() {
                self.saved.push(&self.pass, step, None);
            }
        }
    }

    /// The number in `saved` of a checkpoint's own frame.
    fn saved_frame(&self, checkpoint: usize) -> usize {
        self.checkpoints[checkpoint / self.schedule.segment.unwrap_or(1)]
    }

    /// A state's totals on the step of a checkpoint.
    pub(crate) fn saved_row(&self, checkpoint: usize, state: usize) -> StateRow<'_, T> {
        self.row_in(self.saved.cells_from(self.saved_frame(checkpoint)), checkpoint, state)
    }

    /// A state's totals on a step, given a copy of all the cells of that step which have not settled.
    #[inline(always)]
    fn row_in<'s>(&'s self, copy: &'s [T], step: usize, state: usize) -> StateRow<'s, T> {
        match self.pass.layout.start_of(state).checked_sub(self.pass.frames.settled_len(step)) {
            Some(offset) => self.pass.layout.row_from(&copy[offset..]),
            None => self.pass.row(step, state),
        }
    }

    /// Makes the rows of `step` and of its history ready, unless that needs a [`replay`](Self::replay). Returns whether
    /// it did. Steps are asked for from last to first.
    #[inline]
    pub(crate) fn recall(&mut self, step: usize) -> bool {
        let wanted = self.history(step);
        if wanted.start < self.first_held.min(self.first_replayed) {
            return false;
        }
        for step in wanted.start..wanted.end.min(self.first_held) {
            // A whole frame is read where it lies.
            if self.cone.vectors_on(step).is_some() {
                self.unpack(step);
            }
        }
        self.first_held = self.first_held.min(wanted.start);
        true
    }

    /// Copies the cone's part of a replayed frame back to the pass.
    #[inline(never)]
    fn unpack(&mut self, step: usize) {
        let settled_len = self.pass.frames.settled_len(step);
        let frame = self.pass.frames.frame_mut(step);
        let mut cells = self.replayed.cells_from(step - self.first_replayed);
        for_each_run(self.pass.layout, settled_len, self.cone.vectors_on(step), |run| {
            frame[run.clone()].copy_from_slice(&cells[..run.len()]);
            cells = &cells[run.len()..];
        });
    }

    /// Computes the cone's part of the steps from the last checkpoint to `last`, and keeps them.
    #[inline(never)]
    pub(crate) fn replay(&mut self, last: usize) -> Result<(), Stop> {
        let checkpoint = self.restore_before(last);
        self.first_replayed = self.history(checkpoint).start;
        self.replayed.len = 0;
        self.replayed.starts.clear();
        for step in self.first_replayed..last + 1 {
            let vectors = self.cone.vectors_on(step);
            if step > checkpoint {
                self.pass.advance(step, last + 1, vectors)?;
            }
            self.replayed.push(&self.pass, step, vectors);
        }
        Ok(())
    }

    /// Makes the pass hold all of step `last`, and keeps none of the steps on the way. It must come before any cone.
    pub(crate) fn revisit(&mut self, last: usize) -> Result<(), Stop> {
        for step in self.restore_before(last) + 1..last + 1 {
            self.pass.advance(step, last + 1, None)?;
        }
        Ok(())
    }

    /// Copies the cone's part of a checkpoint's frames back to the pass, which is about to go on to step `last`.
    /// Returns the checkpoint.
    fn restore_before(&mut self, last: usize) -> usize {
        self.pass.search.settings.count_replay();
        self.first_held = self.history(last).start;
        let checkpoint = self.checkpoint_before(last);
        for step in self.history(checkpoint) {
            let saved = self.saved.cells_from(self.saved_frame(checkpoint) + checkpoint - step);
            let settled_len = self.pass.frames.settled_len(step);
            let frame = self.pass.frames.frame_mut(step);
            for_each_run(self.pass.layout, settled_len, self.cone.vectors_on(step), |run| {
                frame[run.clone()].copy_from_slice(&saved[run.start - settled_len..][..run.len()]);
            });
        }
        checkpoint
    }
}

/// From last step to first.
impl<T: Value> FrameSource<T> for ReplayablePass<'_, T> {
    fn seek(&mut self, step: usize) -> Result<(), Stop> {
        if self.recall(step) { Ok(()) } else { self.replay(step) }
    }

    #[inline(always)]
    fn row(&self, step: usize, state: usize) -> StateRow<'_, T> {
        let frame = step.wrapping_sub(self.first_replayed);
        if frame < self.replayed.starts.len() && self.cone.vectors_on(step).is_none() {
            return self.row_in(self.replayed.cells_from(frame), step, state);
        }
        self.pass.row(step, state)
    }
}
