//! The forward pass over a large frame, which finds the best total and the step on which it is reached.

use std::ops::Range;

use crate::meter::Meter;
use crate::model::{Stage, Ties};
use crate::simd::{Backend, Value, max};
use crate::stop::Stop;
use crate::viterbi::large::frontier::Front;
use crate::viterbi::large::pass::Pass;
use crate::viterbi::large::schedule::afford;
use crate::viterbi::layouts::StateRow;
use crate::viterbi::search::Search;

/// Idle states are tested for having settled once in this many steps, as the test reads them all.
const SETTLE_EVERY: usize = 8;

/// When the best path finishes.
#[derive(Clone, Copy)]
pub(crate) struct Finish<T> {
    pub(crate) total: T,
    pub(crate) step: usize,
    is_idle: bool,
}

/// Runs every step, calling `after` once each is computed.
pub(crate) fn run<T: Value>(
    pass: &mut Pass<T>,
    mut after: impl FnMut(&Pass<T>, usize),
) -> Result<Option<Finish<T>>, Stop> {
    let (search, layout) = (pass.search, pass.layout);
    let (model, last, depth) = (search.model(), search.steps() - 1, search.model().depth());
    let calm_from = if layout.idle_len > 0 { search.timetable.calm_from(model).max(depth) } else { usize::MAX };
    let mut best = [true, false].map(|is_idle| Finish { total: T::NONE, step: 0, is_idle });
    pass.front = layout.is_spacious(model, search.settings).then(|| Front::new(&search, pass.frames.count())).flatten();
    for step in 0..=last {
        let mut totals = pass.advance(step, last + 1, None)?;
        if pass.stage.final_places.is_some() || model.end.is_some() || step == 0 || step == last {
            totals =
                best.map(|finish| best_cell(pass, step, pass.stage, finish.is_idle).map_or(T::NONE, |cell| cell.0));
        }
        for (best, total) in best.iter_mut().zip(totals) {
            if total > best.total || (total == best.total && model.ties == Ties::LatestFinish && !best.is_idle) {
                (best.total, best.step) = (total, step);
            }
        }
        if step >= calm_from && step < last && step.is_multiple_of(SETTLE_EVERY) && !pass.frames.is_settled() {
            try_to_settle(pass, step, depth);
        }
        after(pass, step);
    }
    pass.front = None;
    let [idle, other] = best;
    Ok(Some(if other.total > idle.total { other } else { idle }).filter(|finish| finish.total.is_reachable()))
}

fn try_to_settle<T: Value>(pass: &mut Pass<T>, step: usize, depth: usize) {
    let (model, Pass { layout, frames, .. }) = (pass.search.model(), pass);
    if frames.is_steady(step, layout.idle_len, depth) {
        let uniform = |row: StateRow<T>| (1..model.places).all(|place| row.at(place) == row.at(0)).then(|| row.at(0));
        let uniform = (0..model.idle_states).map(|state| uniform(layout.row(frames, step, state))).collect();
        frames.settle(step, layout.idle_len, uniform);
    }
}

impl<T: Value> Finish<T> {
    /// The state and place in which the best path finishes. The pass must hold that whole step.
    pub(crate) fn cell(&self, pass: &Pass<T>) -> (usize, usize) {
        let cell = best_cell(pass, self.step, pass.search.timetable.stage_on(self.step), self.is_idle);
        cell.map(|(_, state, place)| (state, place)).expect("recomputing a step gives the same totals")
    }
}

/// The total, state and place of the best finish on a step, in the states that are idle or those that are not.
#[inline]
fn best_cell<T: Value>(pass: &Pass<T>, step: usize, stage: &Stage, is_idle: bool) -> Option<(T, usize, usize)> {
    let (model, places) = (pass.search.model(), stage.final_places.as_deref());
    let (count, mut best) = (places.map_or(model.places, <[usize]>::len), (T::NONE, 0, 0));
    let states = if count > 0 { &stage.final_states[..] } else { &[] };
    for &state in states.iter().filter(|&&state| (state < model.idle_states) == is_idle) {
        let row = pass.layout.row(&pass.frames, step, state);
        let mut indices = 0..count;
        if let Some(totals) = row.as_slice().filter(|_| places.is_none() && model.end.is_none()) {
            indices = first_greatest(pass.search.settings.backend, &totals[..count]);
        }
        for place in indices.map(|index| places.map_or(index, |places| places[index])) {
            let total = row.at(place).plus(model.end_weight(place));
            if total > best.0 || (model.ties.go_by_place() && total == best.0 && place < best.2) {
                best = (total, state, place);
            }
        }
    }
    best.0.is_reachable().then_some(best)
}

/// A short run of a row in which its greatest total first appears.
fn first_greatest<T: Value>(backend: Backend, totals: &[T]) -> Range<usize> {
    const RUN: usize = 64;
    let (mut best, mut first) = (T::NONE, 0);
    if totals.len() > RUN {
        backend.run(
            #[inline(always)]
            || {
                for (index, run) in totals.chunks(RUN).enumerate() {
                    let top = run.iter().copied().fold(T::NONE, max);
                    (best, first) = if top > best { (top, index * RUN) } else { (best, first) };
                }
            },
        );
    }
    first..totals.len().min(first + RUN)
}

/// A pass that keeps only the frames that the next step reads.
pub(crate) fn brief_pass<'a, T: Value>(search: Search<'a, T>, meter: &'a Meter) -> Result<Pass<'a, T>, Stop> {
    let frames = search.model().depth() + 1;
    afford(search.layout(), frames, search.settings)?;
    Pass::new(search, false, frames, meter)
}
