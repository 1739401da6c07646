//! Every cell's totals: forward (what leads up to it), backward (what can follow it), and the best path through it.
//!
//! The backward totals are a forward pass over the reversed model. That pass keeps checkpoints, and its segments are
//! replayed from last to first. So its steps come out in the order of time, beside those of the forward pass.

use std::ops::Range;

use super::compile::LaneUse;
use super::feed::{Direction, RewardFeed};
use super::frame_source::{FrameSource, StateRow};
use super::large::{Pass, ReplayablePass, Schedule};
use super::search::{Prepared, Search};
use super::small::{CheckpointedPass, Programs};
use crate::meter::Meter;
use crate::model::{Rate, reversed};
use crate::simd::{Backend, Value, max};
use crate::stop::Stop;

/// Is given a step and one number for each place.
pub type Visitor<'a, T> = &'a mut dyn FnMut(usize, &[T]) -> Result<(), Stop>;

/// Is given a step, its rewards, and what can follow it.
pub type BackwardVisitor<'a, T> = &'a mut dyn FnMut(usize, &[T], Backward<T>) -> Result<(), Stop>;

/// For one step, the best that a path in each cell can earn from there to the last step, that cell included.
pub struct Backward<'a, T> {
    frames: &'a dyn FrameSource<T>,
    /// The step, counted from the last.
    reversed_step: usize,
}

impl<T> Backward<'_, T> {
    /// The totals of one state.
    #[inline]
    pub fn row(&self, state: usize) -> StateRow<'_, T> {
        self.frames.row(self.reversed_step, state)
    }
}

/// A pass that is read from first step to last or, if the model is a reversed one, from last to first.
fn frame_source<'a, T: Value>(
    search: Search<'a, T>,
    meter: &'a Meter,
    direction: Direction,
) -> Result<Box<dyn FrameSource<T> + 'a>, Stop> {
    if let Some(programs) = Programs::new(&search, LaneUse::Cells) {
        return Ok(Box::new(CheckpointedPass::for_totals(search, programs, meter, direction)?));
    }
    match direction {
        Direction::Forward => {
            Ok(Box::new(Pass::new(search, direction, Schedule::forward_only(&search)?.frames, meter)?))
        }
        Direction::Backward => Ok(Box::new(ReplayablePass::rewound(search, meter)?)),
    }
}

pub(super) fn forward<T: Value>(search: Search<T>, steps: Range<usize>, visit: Visitor<T>) -> Result<(), Stop> {
    let model = search.model();
    let meter = Meter::new(steps.end);
    let mut frames = frame_source(search, &meter, Direction::Forward)?;
    let mut totals = vec![T::NONE; model.places];
    for step in 0..steps.end {
        frames.seek(step)?;
        if step < steps.start {
            continue;
        }
        totals.fill(T::NONE);
        for (state, rate) in model.states.iter().enumerate() {
            if rate.is_some() {
                let row = frames.row(step, state);
                for (place, total) in totals.iter_mut().enumerate() {
                    *total = max(*total, row.at(place));
                }
            }
        }
        visit(step, &totals)?;
    }
    Ok(())
}

pub(super) fn backward<T: Value>(search: Search<T>, meter: &Meter, visit: BackwardVisitor<T>) -> Result<(), Stop> {
    let (model, timetable) = reversed(search.model(), search.timetable);
    let prepared = Prepared::new(model);
    let reversed_search = Search { prepared: &prepared, timetable: &timetable, ..search };
    let mut frames = frame_source(reversed_search, meter, Direction::Backward)?;
    let mut feed = RewardFeed::new(&search, Direction::Forward, None);
    let steps = search.steps();
    for step in 0..steps {
        let reversed_step = steps - 1 - step;
        frames.seek(reversed_step)?;
        let rewards = &feed.row(step, steps)?[..search.model().places];
        visit(step, rewards, Backward { frames: &*frames, reversed_step })?;
    }
    Ok(())
}

pub(super) fn through<T: Value>(search: Search<T>, visit: Visitor<T>) -> Result<(), Stop> {
    let model = search.model();
    let meter = Meter::new(3 * search.steps());
    let mut frames = frame_source(search, &meter, Direction::Forward)?;
    let mut totals = vec![T::NONE; model.places];
    backward(search, &meter, &mut |step, rewards, following| {
        frames.seek(step)?;
        totals.fill(T::NONE);
        for (state, &rate) in model.states.iter().enumerate() {
            raise(search.settings.backend, frames.row(step, state), following.row(state), rate, rewards, &mut totals);
        }
        visit(step, &totals)
    })
}

/// Raises each place's total to that of the best path through it in one state, given both passes' totals there.
fn raise<T: Value>(
    backend: Backend,
    forward: StateRow<T>,
    backward: StateRow<T>,
    rate: Option<Rate<T>>,
    rewards: &[T],
    totals: &mut [T],
) {
    let Some((forward, backward)) = forward.as_slice().zip(backward.as_slice()) else {
        for (place, total) in totals.iter_mut().enumerate() {
            *total = max(*total, joined(forward.at(place), backward.at(place), rate, rewards[place]));
        }
        return;
    };
    backend.run(
        #[inline(always)]
        move || {
            for (((total, &forward), &backward), &reward) in totals.iter_mut().zip(forward).zip(backward).zip(rewards) {
                *total = max(*total, joined(forward, backward, rate, reward));
            }
        },
    );
}

/// The best total through a cell. Both passes have added what the cell earns, so that is taken off once.
#[inline(always)]
fn joined<T: Value>(forward: T, backward: T, rate: Option<Rate<T>>, reward: T) -> T {
    let after = match rate {
        Some(rate) => backward.plus(rate.of(reward).negated()),
        None => backward,
    };
    let through = forward.plus(after);
    if forward.is_reachable() & backward.is_reachable() { through } else { T::NONE }
}
