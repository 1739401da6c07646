//! Where and when the best path through a small frame finishes.
//!
//! As the steps go by, every cell in which a path may finish keeps its best total so far, and the step that had it.
//! Cells are compared with each other only once, at the end.

use fearless_simd::Simd;

use crate::model::Ties;
use crate::simd::{Buffer, MOST_LANES, Value, Vector, with_vectors};
use crate::viterbi::compile::CellOrder;
use crate::viterbi::search::Search;
use crate::viterbi::traceback::Position;

/// The end of a path.
#[derive(Clone, Copy)]
pub(super) struct PathEnd<T> {
    pub(super) total: T,
    pub(super) position: Position,
    pub(super) state: usize,
    pub(super) place: usize,
}

impl<T: Value> PathEnd<T> {
    /// Whether it is preferred to another of the same total.
    fn wins_tie(&self, other: &Self, search: &Search<T>) -> bool {
        let by_time = self.time_rank(search).cmp(&other.time_rank(search));
        by_time.then_with(|| self.cell_rank(search).cmp(&other.cell_rank(search))).is_lt()
    }

    /// Idle states come first. Then the earlier step does, or the later if the ties say so.
    fn time_rank(&self, search: &Search<T>) -> (bool, usize) {
        let model = search.model();
        let is_idle = self.state < model.idle_states;
        let prefers_late = !is_idle && model.ties == Ties::LatestFinish;
        (!is_idle, if prefers_late { !self.position.step } else { self.position.step })
    }

    /// The order among the cells of one step.
    fn cell_rank(&self, search: &Search<T>) -> (usize, Option<usize>, usize) {
        let final_states = &search.timetable.stage_on(self.position.step).final_states;
        let listed = final_states.iter().position(|&state| state == self.state);
        (if search.model().ties.go_by_place() { self.place } else { 0 }, listed, self.place)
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
        let len = order.frame_len().next_multiple_of(T::LANES);
        Self { totals: Buffer::filled(len, T::NONE), steps: Buffer::filled(len, T::ZERO), order }
    }

    /// Forgets the finishes of the cells from `first_cell` on.
    pub(super) fn clear_from(&mut self, first_cell: usize) {
        self.totals[first_cell * self.order.cell_lanes..].fill(T::NONE);
    }

    /// The best finish of each problem that has one.
    pub(super) fn best(&self, search: &Search<T>) -> [Option<PathEnd<T>>; MOST_LANES] {
        let mut best = [None; MOST_LANES];
        with_vectors!(T, search.settings.backend.level, simd => self.offer_greatest(simd, search, &mut best));
        best
    }

    /// Offers each finish that has the greatest total of its problem.
    #[inline(always)]
    fn offer_greatest<S: Simd>(&self, simd: S, search: &Search<T>, best: &mut [Option<PathEnd<T>>; MOST_LANES]) {
        let vectors = self.totals.chunks_exact(T::LANES);
        let mut greatest = T::NONE.splat(simd);
        for totals in vectors.clone() {
            greatest = greatest.max(T::read(simd, totals, 0));
        }
        if self.order.cell_lanes == 1 {
            greatest = greatest.greatest().splat(simd);
        }
        for (vector, totals) in vectors.enumerate() {
            let mut lanes = T::read(simd, totals, 0).at_least(greatest);
            while lanes != 0 {
                self.offer(vector * T::LANES + lanes.trailing_zeros() as usize, search, best);
                lanes &= lanes - 1;
            }
        }
    }

    /// Makes the finish at this index the best of its problem, unless the best so far wins their tie.
    #[inline(never)]
    fn offer(&self, index: usize, search: &Search<T>, best: &mut [Option<PathEnd<T>>; MOST_LANES]) {
        let total = self.totals[index];
        if !total.is_reachable() {
            return;
        }
        let is_one_problem = self.order.cell_lanes == 1;
        let cell = if is_one_problem { index } else { index / T::LANES };
        let best = &mut best[if is_one_problem { 0 } else { index % T::LANES }];
        let (state, place) = self.order.state_and_place(cell);
        let end = PathEnd { total, position: Position { step: self.steps[index].to_count(), cell }, state, place };
        if best.is_none_or(|best| end.wins_tie(&best, search)) {
            *best = Some(end);
        }
    }
}
