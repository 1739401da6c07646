//! Following the pointers of a small frame.

use std::hint::select_unpredictable;

use super::stepwise::StepwisePaths;
use crate::model::ArcLabel;
use crate::viterbi::compile::BackLink;
use crate::viterbi::path::{Arrival, PathWriter};

/// Once in this many steps, a path that has just stayed in its cell scans for the rest of that stay. Looking for stays on
/// every step would be a branch that the processor cannot predict.
const SCAN_EVERY: usize = 32;

/// A cell on one step.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) step: usize,
    pub(crate) cell: usize,
}

/// The pointers of consecutive steps that ran one program, and what they stand for.
#[derive(Clone, Copy)]
pub(crate) struct PointerTable<'a> {
    pub(crate) first_step: usize,
    /// The cells before this one have settled. They have no pointer, and one link.
    pub(crate) first_cell: usize,
    /// How many pointers a step has.
    pub(crate) stride: usize,
    pub(crate) pointers: &'a [u8],
    /// For each cell, where in `links` its pointer counts from.
    pub(crate) first_link: &'a [u32],
    pub(crate) links: &'a [BackLink],
}

impl<'a> PointerTable<'a> {
    /// Writes a path back from `position`. Returns where it leaves these steps, or `None` if it begins in them.
    pub(crate) fn follow(&self, mut position: Position, writer: &mut impl PathWriter) -> Option<Position> {
        while position.step >= self.first_step {
            let link = self.link(position.cell, self.pointer(position));
            let mut arrival = link.arrival();
            if link.is_loop(position.cell) {
                arrival.duration += self.repeats_before(position) as u32;
            }
            writer.arrive(position.step, arrival);
            if arrival.duration == 0 {
                return None;
            }
            let before = Position { step: position.step - arrival.duration as usize, cell: link.from.into() };
            position = self.follow_single_steps(before, writer);
        }
        Some(position)
    }

    /// The pointers of a step, and of those after it.
    #[inline(always)]
    fn pointers_from(&self, step: usize) -> &'a [u8] {
        &self.pointers[(step - self.first_step) * self.stride..]
    }

    #[inline(always)]
    fn pointer(&self, Position { step, cell }: Position) -> u8 {
        cell.checked_sub(self.first_cell).map_or(0, |index| self.pointers_from(step)[index])
    }

    #[inline(always)]
    fn link(&self, cell: usize, pointer: u8) -> BackLink {
        self.links[self.first_link[cell] as usize + usize::from(pointer)]
    }

    /// How many consecutive steps, just before this one, have the same pointer in this cell.
    fn repeats_before(&self, Position { step, cell }: Position) -> usize {
        let Some(index) = cell.checked_sub(self.first_cell) else { return step - self.first_step };
        let earlier = &self.pointers[index..][..(step - self.first_step) * self.stride];
        let pointer = self.pointers_from(step)[index];
        earlier.rchunks_exact(self.stride).take_while(|pointers| pointers[0] == pointer).count()
    }

    /// Goes back up to [`SCAN_EVERY`] steps, while each link takes one step. The next step is then known early.
    #[inline(never)]
    fn follow_single_steps(&self, position: Position, writer: &mut impl PathWriter) -> Position {
        let Self { first_step, first_cell, stride, .. } = *self;
        let Position { mut step, mut cell } = position;
        let until = first_step.max(step.saturating_sub(SCAN_EVERY));
        let mut row = step.wrapping_sub(first_step).wrapping_mul(stride);
        while step > until && cell >= first_cell {
            let link = self.link(cell, self.pointers[row + (cell - first_cell)]);
            if link.duration != 1 {
                break;
            }
            writer.arrive(step, Arrival { duration: 1, ..link.arrival() });
            step -= 1;
            row -= stride;
            cell = link.from.into();
        }
        Position { step, cell }
    }

    /// Writes a path for each lane of a batch, back from the step before `end` through all of these steps.
    /// The lanes go in lockstep, so that their loads overlap.
    ///
    /// # Safety
    /// The table must be that of a program with `lanes` problems side by side, and hold its pointers up to `end`.
    /// Each tracer must be in a cell of that program's frame.
    #[allow(unsafe_code)]
    pub(crate) unsafe fn follow_in_lanes(
        &self,
        end: usize,
        lanes: usize,
        tracers: &mut [Tracer],
        paths: &mut StepwisePaths,
    ) {
        let Self { first_step, first_cell, stride, first_link, links, .. } = *self;
        let steps = paths.steps;
        assert!(
            stride == (first_link.len() - first_cell) * lanes && (end - first_step) * stride <= self.pointers.len()
        );
        assert!(tracers.len() <= lanes && end <= steps && tracers.len() * steps <= paths.places.len());
        assert_eq!(paths.places.len(), paths.in_window.len());
        let places = paths.places.as_mut_ptr();
        let in_window = paths.in_window.as_mut_ptr();
        for step in (first_step..end).rev() {
            let mut pointers = self.pointers_from(step).as_ptr();
            let mut index = step;
            for tracer in &mut *tracers {
                let cell = tracer.cell as usize;
                // SAFETY: a tracer stays in the frame, as every link comes from one of its cells. Each cell that is
                // computed has `lanes` pointers on each step, and a program has a link for any pointer that is read. The
                // assertions find room for the pointers, and for each tracer's place and flag.
                // Checking all this on every step would make the traceback half as long again.
                let link = unsafe {
                    let pointer = *pointers.add(cell.saturating_sub(first_cell) * lanes);
                    let own = links.get_unchecked(*first_link.get_unchecked(cell) as usize + usize::from(pointer));
                    let link = *select_unpredictable(step as u32 == tracer.step, own, &tracer.waiting);
                    *places.add(index) = link.place.into();
                    *in_window.add(index) = link.label != ArcLabel::Outside;
                    link
                };
                tracer.take(link);
                pointers = pointers.wrapping_add(1);
                index += steps;
            }
        }
    }
}

/// How far back the path of one lane has been followed.
#[derive(Clone, Copy)]
pub(crate) struct Tracer {
    step: u32,
    cell: u32,
    /// What it writes on the steps after `step`. That link takes it nowhere.
    waiting: BackLink,
}

impl Tracer {
    /// For a lane that has no path.
    pub(crate) const NO_PATH: Self = Self { step: u32::MAX, cell: 0, waiting: BackLink::UNUSED };

    /// For a path that finishes here, at `place`.
    pub(crate) fn new(Position { step, cell }: Position, place: usize) -> Self {
        Self { step: step as u32, cell: cell as u32, waiting: BackLink::after_finish(cell, place) }
    }

    #[inline(always)]
    fn take(&mut self, link: BackLink) {
        self.cell = link.from.into();
        self.step -= u32::from(link.duration);
        if link.duration > 1 {
            self.waiting = link.in_transit();
        }
    }
}
