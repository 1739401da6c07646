//! The forward pass over a large frame, which finds the best total and the step on which it is reached.

use std::ops::Range;

use super::checkpoints::ReplayablePass;
use super::frontier::Frontier;
use super::pass::Pass;
use crate::model::{Stage, Ties};
use crate::simd::{Backend, Value, max};
use crate::stop::Stop;
use crate::viterbi::frame_source::FrameSource;
use crate::viterbi::layout::FinalTotals;

/// The idle states are tested for having settled once in this many steps, as the test reads all their cells.
const SETTLE_EVERY: usize = 8;

/// When the best path finishes.
#[derive(Clone, Copy)]
pub(crate) struct Finish<T> {
    pub(crate) total: T,
    pub(crate) step: usize,
    /// Whether it finishes in an idle state.
    is_idle: bool,
}

/// A cell in which a path may finish, and that path's total.
#[derive(Clone, Copy)]
pub(crate) struct FinalCell<T> {
    total: T,
    pub(crate) state: usize,
    pub(crate) place: usize,
}

/// Computes every step, and saves the checkpoints. Returns `None` if no path is legal.
pub(crate) fn run_forward<T: Value>(replayable: &mut ReplayablePass<T>) -> Result<Option<Finish<T>>, Stop> {
    let pass = &mut replayable.pass;
    let search = pass.search;
    let model = search.model();
    let last = search.steps() - 1;
    let can_settle = pass.layout.idle_len > 0;
    let settles_from = if can_settle { search.timetable.idle_uniform_from(model).max(model.depth()) } else { last };
    if pass.layout.has_large_diameter(model, search.settings.forced) {
        pass.frontier = Frontier::new(&search, pass.frames.count());
    }

    let mut idle = Finish { total: T::NONE, step: 0, is_idle: true };
    let mut other = Finish { is_idle: false, ..idle };
    for step in 0..last + 1 {
        let pass = &mut replayable.pass;
        let mut totals = pass.advance(step, last + 1, None)?;
        if pass.stage.final_places.is_some() || model.end.is_some() || step == 0 || step == last {
            totals = FinalTotals {
                idle: best_final_cell(pass, step, pass.stage, true).total,
                other: best_final_cell(pass, step, pass.stage, false).total,
            };
        }
        if totals.idle > idle.total {
            idle = Finish { total: totals.idle, step, ..idle };
        }
        if totals.other > other.total || (totals.other == other.total && model.ties == Ties::LatestFinish) {
            other = Finish { total: totals.other, step, ..other };
        }
        if (settles_from..last).contains(&step) && step.is_multiple_of(SETTLE_EVERY) && !pass.frames.is_settled() {
            try_to_settle(pass, step);
        }
        replayable.save_if_due(step);
    }
    replayable.pass.frontier = None;
    let best = if other.total > idle.total { other } else { idle };
    Ok(best.total.is_reachable().then_some(best))
}

/// Sets the idle states aside, if they have stopped changing.
#[inline(never)]
fn try_to_settle<T: Value>(pass: &mut Pass<T>, step: usize) {
    let model = pass.search.model();
    if !pass.frames.is_steady(step, pass.layout.idle_len, model.depth()) {
        return;
    }
    let total_if_uniform = |state| {
        let row = pass.row(step, state);
        (1..model.places).all(|place| row.at(place) == row.at(0)).then_some(row.at(0))
    };
    let uniform = (0..model.idle_states).map(total_if_uniform).collect();
    pass.frames.settle(step, pass.layout.idle_len, uniform);
}

impl<T: Value> Finish<T> {
    /// The cell in which the best path finishes. The pass must hold that whole step.
    pub(crate) fn cell(&self, pass: &Pass<T>) -> FinalCell<T> {
        let cell = best_final_cell(pass, self.step, pass.search.timetable.stage_on(self.step), self.is_idle);
        assert!(cell.total.is_reachable(), "computing a step again gives the same totals");
        cell
    }
}

/// The best finish on a step, among the idle states or among the others. Its total is unreachable if there is none.
fn best_final_cell<T: Value>(pass: &Pass<T>, step: usize, stage: &Stage, is_idle: bool) -> FinalCell<T> {
    let model = pass.search.model();
    let places = stage.final_places.as_deref();
    let count = places.map_or(model.places, <[usize]>::len);
    let mut best = FinalCell { total: T::NONE, state: 0, place: 0 };
    for &state in &*stage.final_states {
        if (state < model.idle_states) != is_idle {
            continue;
        }
        let row = pass.row(step, state);
        let indices = match (row.as_slice(), places, &model.end) {
            (Some(totals), None, None) => run_with_maximum(pass.search.settings.backend, &totals[..count]),
            _ => 0..count,
        };
        for index in indices {
            let place = places.map_or(index, |places| places[index]);
            let total = row.at(place).plus(model.end_weight(place));
            if total > best.total || (model.ties.go_by_place() && total == best.total && place < best.place) {
                best = FinalCell { total, state, place };
            }
        }
    }
    best
}

/// A short run of a row, in which its greatest total first appears.
fn run_with_maximum<T: Value>(backend: Backend, totals: &[T]) -> Range<usize> {
    const RUN: usize = 64;
    if totals.len() <= RUN {
        return 0..totals.len();
    }
    let start = backend.run(
        #[inline(always)]
        || {
            let mut best = T::NONE;
            let mut best_start = 0;
            for (index, run) in totals.chunks(RUN).enumerate() {
                let greatest = run.iter().copied().fold(T::NONE, max);
                if greatest > best {
                    best = greatest;
                    best_start = index * RUN;
                }
            }
            best_start
        },
    );
    start..totals.len().min(start + RUN)
}
