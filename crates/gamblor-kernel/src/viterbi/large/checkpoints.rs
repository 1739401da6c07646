//! Saving a few frames on the way forward, so that every frame can be had again on the way back.

use std::ops::Range;

use crate::simd::{Buffer, Value};
use crate::stop::Stop;
use crate::viterbi::large::pass::Pass;
use crate::viterbi::large::schedule::Schedule;
use crate::viterbi::layouts::{Layout, StateRow};

/// Frames, or some vectors of them, laid end to end. States that have settled are left out.
struct Stack<T> {
    cells: Buffer<T>,
    len: usize,
}

/// The runs of a frame's cells that are worth saving: all from `settled` on, or only these vectors of places.
#[inline]
fn runs<T: Value>(layout: &Layout<T>, settled: usize, vectors: Option<&[u32]>, mut run: impl FnMut(Range<usize>)) {
    let Some(vectors) = vectors else { return run(settled..layout.frame_len) };
    for row in (0..)
        .map(|state| layout.start_of(state))
        .take_while(|&row| row < layout.frame_len)
        .filter(|&row| row >= settled)
    {
        vectors.iter().map(|&vector| row + vector as usize * T::LANES).for_each(|at| run(at..at + T::LANES));
    }
}

impl<T: Value> Stack<T> {
    #[inline]
    fn push(&mut self, pass: &Pass<T>, step: usize, vectors: Option<&[u32]>) {
        let (frame, cells) = (pass.frames.frame(step), &mut *self.cells);
        runs(pass.layout, pass.frames.settled_len(step), vectors, |run| {
            cells[self.len..][..run.len()].copy_from_slice(&frame[run.clone()]);
            self.len += run.len();
        });
    }
}

pub(crate) struct Checkpoints<T> {
    schedule: Schedule,
    depth: usize,
    saved: Stack<T>,
    /// For each checkpoint, where its frames begin in `saved`, newest first.
    starts: Vec<usize>,
    /// The frames of the segment that was last computed again, from step `first_replayed` on.
    replayed: Stack<T>,
    /// Where each begins, and whether it is whole, so that it can be read where it lies.
    replayed_starts: Vec<(usize, bool)>,
    first_replayed: usize,
    /// The earliest step whose frame the pass holds.
    held_from: usize,
}

impl<T: Value> Checkpoints<T> {
    /// For a pass that is about to run forward through every step.
    pub(crate) fn new(pass: &Pass<T>, schedule: Schedule) -> Result<Self, Stop> {
        let (steps, depth, segment) = (pass.search.steps(), pass.search.model().depth(), schedule.segment);
        let stack = |frames: Option<usize>| {
            Ok(Stack { cells: Buffer::zeroed(frames.unwrap_or(0) * pass.layout.frame_len)?, len: 0 })
        };
        Ok(Self {
            schedule,
            depth,
            saved: stack(segment.map(|segment| steps.div_ceil(segment) * depth))?,
            starts: Vec::new(),
            replayed: stack(segment.map(|segment| segment + depth))?,
            replayed_starts: Vec::new(),
            first_replayed: usize::MAX,
            held_from: steps.saturating_sub(pass.frames.count()),
        })
    }

    /// The last checkpoint on or before `step`.
    pub(crate) fn before(&self, step: usize) -> usize {
        self.schedule.segment.map_or(0, |segment| step / segment * segment)
    }

    /// The steps whose frames are read by the step after this one.
    #[inline]
    fn read_after(&self, step: usize) -> Range<usize> {
        (step + 1).saturating_sub(self.depth)..step + 1
    }

    /// Saves the step that was just computed, if its turn has come.
    #[inline]
    pub(crate) fn offer(&mut self, pass: &Pass<T>, step: usize) {
        if self.schedule.segment.is_some_and(|segment| step == self.starts.len() * segment) {
            self.starts.push(self.saved.len);
            self.read_after(step).rev().for_each(|step| self.saved.push(pass, step, None));
        }
    }

    fn start_of(&self, checkpoint: usize) -> usize {
        self.starts[checkpoint / self.schedule.segment.unwrap_or(1)]
    }

    /// One total on the step of a checkpoint.
    pub(crate) fn total(&self, pass: &Pass<T>, checkpoint: usize, state: usize, place: usize) -> T {
        let index = pass.layout.index(state, place);
        match index.checked_sub(pass.frames.settled_len(checkpoint)) {
            Some(index) => self.saved.cells[self.start_of(checkpoint) + index],
            None => pass.frames.from(checkpoint, index)[0],
        }
    }

    /// A state's totals on a step that has been recalled.
    #[inline(always)]
    pub(crate) fn row<'a>(&'a self, pass: &'a Pass<T>, step: usize, state: usize) -> StateRow<'a, T> {
        let replayed = self.replayed_starts.get(step.wrapping_sub(self.first_replayed));
        match (replayed, pass.layout.start_of(state).checked_sub(pass.frames.settled_len(step))) {
            (Some(&(start, true)), Some(offset)) => pass.layout.row_from(&self.replayed.cells[start + offset..]),
            _ => pass.layout.row(&pass.frames, step, state),
        }
    }

    /// Readies the [rows](Self::row) of `step` and those read with it, if that needs no [`replay`](Self::replay), and
    /// says whether it did. Steps are asked for from last to first, with the `vectors` that the last replay was given.
    #[inline]
    pub(crate) fn recall<'v>(
        &mut self,
        pass: &mut Pass<T>,
        step: usize,
        vectors: impl Fn(usize) -> Option<&'v [u32]>,
    ) -> bool {
        let wanted = self.read_after(step);
        if wanted.start < self.held_from.min(self.first_replayed) {
            return false;
        }
        for step in wanted.start..wanted.end.min(self.held_from) {
            let (start, false) = self.replayed_starts[step - self.first_replayed] else { continue };
            let (layout, settled) = (pass.layout, pass.frames.settled_len(step));
            let (frame, mut cells) = (pass.frames.frame_mut(step), &self.replayed.cells[start..]);
            runs(layout, settled, vectors(step), |run| {
                frame[run.clone()].copy_from_slice(cells.split_off(..run.len()).unwrap_or_default())
            });
        }
        self.held_from = self.held_from.min(wanted.start);
        true
    }

    /// Does what [`recall`](Self::recall) could not, by computing the steps since the last checkpoint again.
    /// `vectors` gives the places that are needed on each step, or `None` for all.
    pub(crate) fn replay<'v>(
        &mut self,
        pass: &mut Pass<T>,
        last: usize,
        vectors: impl Fn(usize) -> Option<&'v [u32]>,
    ) -> Result<(), Stop> {
        let checkpoint = self.before(last);
        self.restore(pass, checkpoint, &vectors);
        (self.first_replayed, self.held_from) = (self.read_after(checkpoint).start, self.read_after(last).start);
        self.replayed.len = 0;
        self.replayed_starts.clear();
        for step in self.first_replayed..=last {
            if step > checkpoint {
                pass.advance(step, last + 1, vectors(step))?;
            }
            self.replayed_starts.push((self.replayed.len, vectors(step).is_none()));
            self.replayed.push(pass, step, vectors(step));
        }
        Ok(())
    }

    /// Makes the pass hold all of `last`, keeping none of the steps on the way. It comes before any replay.
    pub(crate) fn revisit(&mut self, pass: &mut Pass<T>, last: usize) -> Result<(), Stop> {
        self.restore(pass, self.before(last), |_| None);
        self.held_from = self.read_after(last).start;
        (self.before(last) + 1..=last).try_for_each(|step| pass.advance(step, last + 1, None).map(drop))
    }

    fn restore<'v>(&self, pass: &mut Pass<T>, checkpoint: usize, vectors: impl Fn(usize) -> Option<&'v [u32]>) {
        pass.search.settings.forced.witness.inspect(|witness| witness.see_replay());
        let (layout, mut saved) = (pass.layout, &self.saved.cells[self.start_of(checkpoint)..]);
        for step in self.read_after(checkpoint).rev() {
            let settled = pass.frames.settled_len(step);
            let (frame, cells) =
                (pass.frames.frame_mut(step), saved.split_off(..layout.frame_len - settled).unwrap_or_default());
            runs(layout, settled, vectors(step), |run| {
                frame[run.clone()].copy_from_slice(&cells[run.start - settled..run.end - settled])
            });
        }
    }
}
