//! Following a small frame's pointers back from where a path finishes.

use std::hint::select_unpredictable;

use super::cover::MOST_LANES;
use super::finish::PathEnd;
use super::pass::Runner;
use super::ways::Link;
use crate::model::ArcLabel;
use crate::simd::Value;
use crate::stop::Stop;
use crate::viterbi::traceback::path::{Arrival, Steps, Trail};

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

    /// A cell that has settled has no pointer, and one link.
    #[inline(always)]
    fn pointer(&self, step: usize, cell: usize) -> u8 {
        cell.checked_sub(self.first_cell).map_or(0, |cell| self.on(step)[cell])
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
            trail.arrive(step, Arrival { duration: 1, ..link.arrival() });
            (step, cell, at) = (step - 1, link.from as usize, at - stride);
        }
        (step, cell)
    }

    /// Takes each walker over one step. Which of them are under way cannot be predicted, so there is no branch on that.
    #[inline(never)]
    #[allow(unsafe_code)]
    fn step_together<T: Value>(&self, step: usize, walkers: &mut [Walker], trail: &mut Steps) {
        let (Self { first_cell, first_link, links, stride, .. }, pointers) = (*self, self.on(step));
        assert!(stride == (first_link.len() - first_cell) * T::LANES && stride <= pointers.len());
        assert!(walkers.len() <= T::LANES && step < trail.steps && walkers.len() * trail.steps <= trail.places.len());
        assert_eq!(trail.places.len(), trail.in_window.len());
        let (steps, places, in_window) = (trail.steps, trail.places.as_mut_ptr(), trail.in_window.as_mut_ptr());
        let (mut pointers, mut at) = (pointers.as_ptr(), step);
        for walker in walkers {
            let cell = walker.cell as usize;
            // SAFETY: a walker is always in a cell of the frame, as every link comes from one. Each cell that is computed
            // has a vector of pointers, which this program wrote on this step; and `Program` promises a link for whichever
            // is read. The assertions find room for those pointers, and for each walker's place and flag.
            // Checking all this on every step would make the walk half as long again.
            let link = unsafe {
                let pointer = *pointers.add(cell.saturating_sub(first_cell) * T::LANES);
                let own = links.get_unchecked(*first_link.get_unchecked(cell) as usize + usize::from(pointer));
                let link = *select_unpredictable(step as u32 == walker.step, own, &walker.waiting);
                (*places.add(at), *in_window.add(at)) = (link.place.into(), link.label != ArcLabel::Outside);
                link
            };
            (walker.cell, walker.step) = (link.from.into(), walker.step - u32::from(link.duration));
            (pointers, at) = (pointers.wrapping_add(1), at + steps);
            if link.duration > 1 {
                walker.waiting = link.in_transit();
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
    trail.finish(step, last.place as u32);
    loop {
        let signposts = Signposts::new(hold(holder, step)?, step);
        while step >= signposts.first_step {
            let link = signposts.link(cell, signposts.pointer(step, cell));
            let mut arrival = link.arrival();
            if link.repeats(cell) {
                arrival.duration += signposts.repeats(step, cell) as u32;
            }
            trail.arrive(step, arrival);
            if arrival.duration == 0 {
                return Ok(());
            }
            (step, cell) = (step - arrival.duration as usize, link.from as usize);
            (step, cell) = signposts.follow_single_steps(step, cell, trail);
        }
    }
}

/// Where one of the paths that are side by side has got back to.
#[derive(Clone, Copy)]
struct Walker {
    step: u32,
    cell: u32,
    /// What it writes on the steps between, which takes it nowhere.
    waiting: Link,
}

/// Writes a path for each lane, or that it has none. They go in step, so that their loads overlap.
pub(super) fn walk_together<T: Value>(pass: &Runner<T>, ends: &[Option<PathEnd<T>>], trail: &mut Steps) {
    let mut walkers = [Walker { step: u32::MAX, cell: 0, waiting: Link::UNUSED }; MOST_LANES];
    for (walker, end) in walkers.iter_mut().zip(ends) {
        if let Some(PathEnd { step, cell, place, .. }) = *end {
            *walker = Walker { step: step as u32, cell: cell as u32, waiting: Link::resting(cell, place) };
        }
    }
    let mut end = pass.next;
    while end > 0 {
        let signposts = Signposts::new(pass, end - 1);
        for step in (signposts.first_step..end).rev() {
            signposts.step_together::<T>(step, &mut walkers[..ends.len()], trail);
        }
        end = signposts.first_step;
    }
}
