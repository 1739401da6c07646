//! Following a small frame's pointers back from where a path finishes.

use super::cover::MOST_LANES;
use super::finish::PathEnd;
use super::pass::Runner;
use super::ways::Link;
use crate::trail::{Arrival, Steps, Trail};
use crate::{Stop, Value};

/// Once in this many steps, a path that has just stayed in its cell has the rest of that run found by a scan. Looking for
/// runs on every step would be a branch that cannot be predicted.
const SCAN_EVERY: usize = 32;

/// One stretch's pointers, and what they mean.
#[derive(Clone, Copy)]
struct Signposts<'a> {
    first_step: usize,
    first_cell: usize,
    /// How many pointers a step has.
    stride: usize,
    pointers: &'a [u8],
    first_link: &'a [u32],
    links: &'a [Link],
}

impl<'a> Signposts<'a> {
    #[inline(always)]
    fn new<T: Value>(pass: &'a Runner<T>, step: usize) -> Self {
        let stretch = pass.stretch_on(step);
        let program = &pass.programs.all[stretch.program as usize];
        Self {
            first_step: stretch.first as usize,
            first_cell: program.first,
            stride: program.pointers,
            pointers: &pass.pointers[stretch.pointers..],
            first_link: &program.first_link,
            links: &program.links,
        }
    }

    #[inline(always)]
    fn on(&self, step: usize) -> &'a [u8] {
        &self.pointers[(step - self.first_step) * self.stride..]
    }

    /// One lane's pointer, among those of a step. A cell that has settled has none, and one link.
    #[inline(always)]
    fn pointer(&self, pointers: &[u8], cell: usize, (lane, lanes): (usize, usize)) -> u8 {
        cell.checked_sub(self.first_cell).map_or(0, |cell| pointers[cell * lanes + lane])
    }

    #[inline(always)]
    fn link(&self, cell: usize, pointer: u8) -> Link {
        self.links[self.first_link[cell] as usize + usize::from(pointer)]
    }

    /// Goes back some way within the stretch, while each link takes one step, so that where to look next is known early.
    #[inline(never)]
    fn follow_single_steps(&self, mut step: usize, mut cell: usize, trail: &mut impl Trail) -> (usize, usize) {
        let Self { first_step, first_cell, stride, .. } = *self;
        let (until, mut at) =
            (first_step.max(step.saturating_sub(SCAN_EVERY)), step.wrapping_sub(first_step).wrapping_mul(stride));
        while step > until && cell >= first_cell {
            let link = self.link(cell, self.pointers[at + (cell - first_cell)]);
            if link.arrival().duration != 1 {
                break;
            }
            trail.arrive(0, step, Arrival { duration: 1, ..link.arrival() });
            (step, cell, at) = (step - 1, link.from as usize, at - stride);
        }
        (step, cell)
    }

    /// Takes those walkers that are on this step over their links. It is a function of its own for the sake of registers.
    #[inline(never)]
    fn step_together<T: Value>(&self, step: usize, walkers: &mut [(u32, u32); MOST_LANES], trail: &mut Steps) {
        let (signposts, pointers) = (*self, self.on(step));
        for (path, walker) in walkers[..T::LANES].iter_mut().enumerate() {
            if walker.0 == step as u32 {
                let cell = walker.1 as usize;
                let link = signposts.link(cell, signposts.pointer(pointers, cell, (path, T::LANES)));
                *walker = (step as u32 - link.arrival().duration, link.from);
                trail.arrive(path, step, link.arrival());
            }
        }
    }

    /// How many steps running, just before this one, a cell has the same pointer.
    fn repeats(&self, step: usize, cell: usize) -> usize {
        let Some(at) = cell.checked_sub(self.first_cell) else { return step - self.first_step };
        let earlier = &self.pointers[at..][..(step - self.first_step) * self.stride];
        let pointer = self.on(step)[at];
        earlier.rchunks_exact(self.stride).take_while(|pointers| pointers[0] == pointer).count()
    }
}

/// Takes one path back to step 0. `hold` makes the pass hold a step's pointers.
#[inline(always)]
pub(super) fn walk<'a, T: Value, H>(
    holder: &mut H,
    hold: impl Fn(&mut H, usize) -> Result<&Runner<'a, T>, Stop>,
    last: PathEnd<T>,
    trail: &mut impl Trail,
) -> Result<(), Stop> {
    let (mut step, mut cell) = (last.step, last.cell);
    trail.finish(0, step, last.place as u32);
    loop {
        let signposts = Signposts::new(hold(holder, step)?, step);
        while step >= signposts.first_step {
            let link = signposts.link(cell, signposts.pointer(signposts.on(step), cell, (0, 1)));
            let mut arrival = link.arrival();
            if link.repeats {
                arrival.duration += signposts.repeats(step, cell) as u32;
            }
            trail.arrive(0, step, arrival);
            if arrival.duration == 0 {
                return Ok(());
            }
            (step, cell) = (step - arrival.duration as usize, link.from as usize);
            (step, cell) = signposts.follow_single_steps(step, cell, trail);
        }
    }
}

/// Takes a path for each lane back to step 0, given its step and cell. They go in step, so that their loads overlap.
pub(super) fn walk_together<T: Value>(pass: &Runner<T>, walkers: &mut [(u32, u32); MOST_LANES], trail: &mut Steps) {
    let mut end = pass.next;
    while end > 0 {
        let signposts = Signposts::new(pass, end - 1);
        for step in (signposts.first_step..end).rev() {
            signposts.step_together::<T>(step, walkers, trail);
        }
        end = signposts.first_step;
    }
}
