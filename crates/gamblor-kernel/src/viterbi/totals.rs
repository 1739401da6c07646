//! Every cell's total: of what leads up to it, of what can follow it, and so of the best path through it.
//!
//! What can follow is a forward pass over the reversed model. That pass is the one with checkpoints, and its segments
//! are replayed from last to first, so that its steps come out in the order of time.

use std::ops::Range;

use crate::meter::Meter;
use crate::model::{Rate, reversed};
use crate::simd::{Value, max};
use crate::stop::Stop;
use crate::viterbi::feed::Feed;
use crate::viterbi::large::checkpoints::Checkpoints;
use crate::viterbi::large::forward::brief_pass;
use crate::viterbi::large::pass::Pass;
use crate::viterbi::large::schedule::Schedule;
use crate::viterbi::layouts::StateRow;
use crate::viterbi::search::{Prepared, Search};
use crate::viterbi::small::{Programs, Replay};

/// Is given a step and one number for each place.
pub type Visitor<'a, T> = &'a mut dyn FnMut(usize, &[T]) -> Result<(), Stop>;

/// A pass whose steps are looked at one by one, all in one direction.
pub(crate) trait Totals<T> {
    fn seek(&mut self, step: usize) -> Result<(), Stop>;

    /// A state's totals on the step last sought.
    fn row(&self, step: usize, state: usize) -> StateRow<'_, T>;
}

/// From first to last, leaving none out.
impl<T: Value> Totals<T> for Pass<'_, T> {
    fn seek(&mut self, step: usize) -> Result<(), Stop> {
        self.advance(step, self.search.steps(), None).map(drop)
    }

    fn row(&self, step: usize, state: usize) -> StateRow<'_, T> {
        self.layout.row(&self.frames, step, state)
    }
}

/// From last to first.
impl<T: Value> Totals<T> for (Pass<'_, T>, Checkpoints<T>) {
    fn seek(&mut self, step: usize) -> Result<(), Stop> {
        let (pass, checkpoints) = self;
        if checkpoints.recall(pass, step, |_| None) { Ok(()) } else { checkpoints.replay(pass, step, |_| None) }
    }

    fn row(&self, step: usize, state: usize) -> StateRow<'_, T> {
        self.1.row(&self.0, step, state)
    }
}

fn rising<'a, T: Value>(search: Search<'a, T>, meter: &'a Meter) -> Result<Box<dyn Totals<T> + 'a>, Stop> {
    Ok(match Programs::new(&search, false) {
        Some(programs) => Box::new(Replay::for_totals(search, programs, meter, false)?),
        None => Box::new(brief_pass(search, meter)?),
    })
}

/// For a reversed model.
fn falling<'a, T: Value>(search: Search<'a, T>, meter: &'a Meter) -> Result<Box<dyn Totals<T> + 'a>, Stop> {
    if let Some(programs) = Programs::new(&search, false) {
        return Ok(Box::new(Replay::for_totals(search, programs, meter, true)?));
    }
    let schedule = Schedule::new(&search, false)?;
    let mut pass = Pass::new(search, true, schedule.frames, meter)?;
    let mut checkpoints = Checkpoints::new(&pass, schedule)?;
    for step in 0..search.steps() {
        pass.seek(step)?;
        checkpoints.offer(&pass, step);
    }
    Ok(Box::new((pass, checkpoints)))
}

/// For one step, the best that a path in each cell can make from there to the last step, that cell's earnings included.
pub struct Backward<'a, T> {
    totals: &'a dyn Totals<T>,
    mirrored: usize,
}

impl<T> Backward<'_, T> {
    /// Those of one state.
    #[inline]
    pub fn row(&self, state: usize) -> StateRow<'_, T> {
        self.totals.row(self.mirrored, state)
    }
}

/// Is given a step, its rewards, and what can follow it.
pub type BackwardVisitor<'a, T> = &'a mut dyn FnMut(usize, &[T], Backward<T>) -> Result<(), Stop>;

pub(crate) fn onward<T: Value>(search: Search<T>, meter: &Meter, visit: BackwardVisitor<T>) -> Result<(), Stop> {
    let ((model, timetable), steps) = (reversed(search.model(), search.timetable), search.steps());
    let (prepared, mut feed) = (Prepared::new(model), Feed::new(&search, false, false));
    let mut totals = falling(Search { prepared: &prepared, timetable: &timetable, ..search }, meter)?;
    for (step, mirrored) in (0..steps).zip((0..steps).rev()) {
        totals.seek(mirrored)?;
        visit(step, &feed.row(step, steps)?[..search.model().places], Backward { totals: &*totals, mirrored })?;
    }
    Ok(())
}

pub(crate) fn through<T: Value>(search: Search<T>, visit: Visitor<T>) -> Result<(), Stop> {
    let (model, meter) = (search.model(), Meter::new(3 * search.steps()));
    let (mut so_far, mut totals) = (rising(search, &meter)?, vec![T::NONE; model.places]);
    onward(search, &meter, &mut |step, rewards, onward| {
        so_far.seek(step)?;
        totals.fill(T::NONE);
        for (state, rate) in model.states.iter().enumerate() {
            let (before, after, rate) = (so_far.row(step, state), onward.row(state), *rate);
            if let (Some(before), Some(after)) = (before.as_slice(), after.as_slice()) {
                let cells = totals.iter_mut().zip(before.iter().zip(after).zip(rewards));
                search.settings.backend.run(
                    #[inline(always)]
                    move || {
                        for (total, ((&before, &after), &reward)) in cells {
                            *total = max(*total, joined(before, after, rate, reward));
                        }
                    },
                );
                continue;
            }
            for (place, total) in totals.iter_mut().enumerate() {
                *total = max(*total, joined(before.at(place), after.at(place), rate, rewards[place]));
            }
        }
        visit(step, &totals)
    })
}

/// The best total through a cell. Both passes have added what the cell earns.
#[inline(always)]
fn joined<T: Value>(before: T, after: T, rate: Option<Rate<T>>, reward: T) -> T {
    let through = before.plus(rate.map_or(after, |rate| after.plus(rate.of(reward).negated())));
    if before.is_reachable() & after.is_reachable() { through } else { T::NONE }
}

pub(crate) fn so_far<T: Value>(search: Search<T>, steps: Range<usize>, visit: Visitor<T>) -> Result<(), Stop> {
    let (model, meter) = (search.model(), Meter::new(steps.end));
    let mut so_far = rising(search, &meter)?;
    for step in 0..steps.end {
        so_far.seek(step)?;
        if steps.contains(&step) {
            let mut totals = vec![T::NONE; model.places];
            for state in (0..model.states.len()).filter(|&state| model.states[state].is_some()) {
                let row = so_far.row(step, state);
                totals.iter_mut().enumerate().for_each(|(place, total)| *total = max(*total, row.at(place)));
            }
            visit(step, &totals)?;
        }
    }
    Ok(())
}
