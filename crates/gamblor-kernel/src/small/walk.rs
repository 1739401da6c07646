//! Following a small frame's pointers back from the last step.

use super::pass::Runner;
use super::program::Program;
use super::ways::Link;
use crate::trail::Trail;
use crate::{Stop, Value};

/// Has the pointers of any step, and is quickest if they are asked for from last to first.
pub(super) trait Pointers<'a, T: Value> {
    /// The pass, once it holds this step's.
    fn back_to(&mut self, step: usize) -> Result<&Runner<'a, T>, Stop>;
}

/// Where one path has got back to.
#[derive(Clone, Copy)]
pub(super) struct Walker {
    /// Which path it is, and so which of each cell's lanes.
    pub(super) path: usize,
    pub(super) step: usize,
    pub(super) cell: usize,
    /// How it finished.
    pub(super) finish: Link,
}

/// One stretch's pointers, and what they mean.
struct PointerReader<'a, T> {
    first: usize,
    program: &'a Program<T>,
    pointers: &'a [u8],
}

impl<'a, T: Value> PointerReader<'a, T> {
    #[inline(always)]
    fn new(pass: &'a Runner<T>, step: usize) -> Self {
        let stretch = pass.stretch_on(step);
        let program = &pass.programs.all[stretch.program as usize];
        Self { first: stretch.first as usize, program, pointers: &pass.pointers[stretch.pointers..] }
    }
}

/// The best total of one path, and a walker in each of the finishes that have it. Those that are idle win a tie.
pub(super) fn best_finishes<T: Value>(pass: &Runner<T>, path: usize, walkers: &mut Vec<Walker>) -> T {
    let (order, step, before) = (&pass.programs.order, pass.next - 1, walkers.len());
    let (frame, mut best) = (pass.frame(step), T::NONE);
    for is_idle in
        [true, false].into_iter().filter(|&is_idle| pass.programs.ever_finish() && (!is_idle || order.idle_len > 0))
    {
        let cells = order.finishes(is_idle)..order.finishes(is_idle) + order.group;
        let total = |cell: usize| frame[cell * order.copies + path];
        let top = cells.clone().map(total).fold(T::NONE, T::or_better);
        if top.is_reachable() && top > best {
            best = top;
            walkers.truncate(before);
            walkers.extend(cells.filter(|&cell| total(cell) == top).map(|cell| Walker {
                path,
                step,
                cell,
                finish: Link::UNUSED,
            }));
        }
    }
    best
}

/// Takes each walker from its finish to the step and cell in which its path finished.
pub(super) fn leave_finishes<'a, T: Value>(
    source: &mut impl Pointers<'a, T>,
    walkers: &mut [Walker],
) -> Result<(), Stop> {
    let mut waiting = walkers.len();
    while let Some(last) = walkers[..waiting].first().map(|walker| walker.step) {
        let PointerReader { first, program, pointers } = PointerReader::new(source.back_to(last)?, last);
        let (order, mut index) = (&program.order, 0);
        while index < waiting {
            let walker = &mut walkers[index];
            let at = match walker.cell.checked_sub(order.finishes(false)) {
                Some(lane) => Some(program.finish_pointers + lane * order.copies),
                None => walker.cell.checked_sub(program.first).map(|cell| cell * order.copies),
            };
            let links = &program.links[program.first_link[walker.cell] as usize..];
            let link = |step: usize| {
                links[at.map_or(0, |at| pointers[(step - first) * program.pointers + at + walker.path].into())]
            };
            match (first..=last).rev().map(|step| (step, link(step))).find(|(_, link)| link.arrival().duration == 0) {
                Some((step, finish)) => {
                    *walker = Walker { step, cell: finish.from as usize, finish, ..*walker };
                    waiting -= 1;
                    walkers.swap(index, waiting);
                }
                None => (walker.step, index) = (first - 1, index + 1),
            }
        }
    }
    Ok(())
}

/// Takes walkers that have left their finishes back to step 0. They go in step, so that their loads overlap.
#[inline(always)]
pub(super) fn walk<'a, T: Value>(
    source: &mut impl Pointers<'a, T>,
    mut walkers: impl AsMut<[Walker]>,
    copies: usize,
    trail: &mut impl Trail,
) -> Result<(), Stop> {
    let walkers = walkers.as_mut();
    walkers.iter().for_each(|walker| trail.finish(walker.path, walker.step, walker.finish.place.into()));
    let mut end = walkers.iter().map(|walker| walker.step + 1).max().unwrap_or(0);
    while end > 0 {
        let PointerReader { first, program, pointers } = PointerReader::new(source.back_to(end - 1)?, end - 1);
        let (first_cell, first_link, links) = (program.first, &program.first_link[..], &program.links[..]);
        for (step, pointers) in (first..end).zip(pointers.chunks_exact(program.pointers.max(1))).rev() {
            for walker in walkers.iter_mut().filter(|walker| walker.step == step) {
                let pointer =
                    pointers.get(walker.cell.wrapping_sub(first_cell).wrapping_mul(copies).wrapping_add(walker.path));
                let link = links[first_link[walker.cell] as usize + pointer.map_or(0, |&pointer| pointer.into())];
                trail.arrive(walker.path, step, link.arrival());
                (walker.step, walker.cell) = (step - link.arrival().duration as usize, link.from as usize);
            }
        }
        end = first;
    }
    Ok(())
}
