//! Where and when the best path through a small frame finishes.
//!
//! As the steps go by, every cell that may finish keeps a record of its best total so far, and of the step that had it.
//! Cells are compared with each other only once, at the end.

use super::cells::CellOrder;
use super::cover::MOST_LANES;
use crate::model::Ties;
use crate::simd::{Buffer, Value, Vector, with_vectors};
use crate::viterbi::search::Search;

/// The end of a path.
#[derive(Clone, Copy)]
pub(super) struct PathEnd<T> {
    pub(super) total: T,
    pub(super) step: usize,
    pub(super) cell: usize,
    pub(super) state: usize,
    pub(super) place: usize,
}

impl<T: Value> PathEnd<T> {
    /// Whether it is preferred to another of the same total.
    fn beats(&self, other: &Self, search: &Search<T>) -> bool {
        let model = search.model();
        let when = |last: &Self| {
            let is_idle = last.state < model.idle_states;
            (!is_idle, if !is_idle && model.ties == Ties::LatestFinish { !last.step } else { last.step })
        };
        let rank = |last: &Self| {
            let listed =
                search.timetable.stage_on(last.step).final_states.iter().position(|&state| state == last.state);
            (if model.ties.go_by_place() { last.place } else { 0 }, listed, last.place)
        };
        when(self).cmp(&when(other)).then_with(|| rank(self).cmp(&rank(other))).is_lt()
    }
}

/// Two frames, in whole vectors: each cell's best finish so far, and its step.
pub(super) struct BestFinishes<T> {
    pub(super) totals: Buffer<T>,
    pub(super) steps: Buffer<T>,
    order: CellOrder,
}

impl<T: Value> BestFinishes<T> {
    pub(super) fn new(order: CellOrder) -> Self {
        let frame = |value| Buffer::filled(order.frame_len().next_multiple_of(T::LANES), value);
        Self { totals: frame(T::NONE), steps: frame(T::ZERO), order }
    }

    /// Forgets those of the cells from `first` on.
    pub(super) fn clear_from(&mut self, first: usize) {
        self.totals[first * self.order.copies..].fill(T::NONE);
    }

    /// The best finish of each problem that has one.
    pub(super) fn best(&self, search: &Search<T>) -> [Option<PathEnd<T>>; MOST_LANES] {
        let (totals, is_one, mut best) = (&self.totals[..], self.order.copies == 1, [None; MOST_LANES]);
        let mut offer = |at: usize| {
            let (cell, path) = if is_one { (at, 0) } else { (at / T::LANES, at % T::LANES) };
            if totals[at].is_reachable() {
                let (state, place) = self.order.state_and_place(cell);
                let last = PathEnd { total: totals[at], step: self.steps[at].to_count(), cell, state, place };
                best[path] = best[path].filter(|best| !last.beats(best, search)).or(Some(last));
            }
        };
        let offer: &mut dyn FnMut(usize) = &mut offer;
        with_vectors!(T, search.settings.backend.level, simd => {
            let (firsts, mut tops) = ((0..totals.len()).step_by(T::LANES), T::Vector::splat(simd, T::NONE));
            for first in firsts.clone() {
                tops = tops.max(Vector::read(simd, totals, first));
            }
            let tops = if is_one { Vector::splat(simd, tops.greatest()) } else { tops };
            for first in firsts {
                let mut lanes = T::Vector::read(simd, totals, first).at_least(tops);
                while lanes != 0 {
                    offer(first + lanes.trailing_zeros() as usize);
                    lanes &= lanes - 1;
                }
            }
        });
        best
    }
}
