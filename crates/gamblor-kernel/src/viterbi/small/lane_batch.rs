//! A vector of small problems at once, with a lane for each.

use super::finish::PathEnd;
use super::pass::{PassSize, SmallPass};
use super::programs::Programs;
use super::transpose::transpose;
use crate::simd::{Buffer, MOST_LANES, Value, prefetch};
use crate::stop::Stop;
use crate::viterbi::compile::LaneUse;
use crate::viterbi::search::Search;
use crate::viterbi::traceback::{StepwisePaths, Tracer};

/// Problems with more cells than this, over all their steps, overfill the cache. They are solved one at a time.
const MOST_CELLS: usize = 1 << 15;

/// This many vectors of problems repay compiling a program for each step on which the idle states change.
const VECTORS_WORTH_STEP_PROGRAMS: usize = 32;

/// How many frames are held at once. Each has a vector for every cell, so few fit in the nearest cache.
const SPAN: usize = 4;

pub(crate) struct LaneBatch<'a, T: Value> {
    pass: SmallPass<'a, T>,
    /// A vector for each reward, with one vector of padding at each end.
    rewards: Buffer<T>,
}

impl<'a, T: Value> LaneBatch<'a, T> {
    /// The programs, if this many problems are best solved in lanes.
    pub(crate) fn programs(search: &Search<T>, problems: usize) -> Option<Programs<T>> {
        let model = search.model();
        let cells = model.states.len().saturating_mul(model.places).saturating_mul(search.steps());
        let pays = 2 * problems > T::LANES && cells <= MOST_CELLS && search.settings.forced.lanes.is_none();
        if pays { Programs::new(search, LaneUse::Problems) } else { None }
    }

    pub(crate) fn new(search: Search<'a, T>, programs: Programs<T>, problems: usize) -> Result<Self, Stop> {
        let model = search.model();
        let steps = search.steps();
        let rewards = Buffer::filled((steps * model.places + 2) * T::LANES, T::ZERO);
        let has_many = problems >= VECTORS_WORTH_STEP_PROGRAMS * T::LANES || search.settings.forced.as_if_large;
        let compiles_each_step = has_many && programs.order.idle_len > 0 && model.depth() == 1;
        let work = if compiles_each_step { 0 } else { steps * problems / T::LANES };
        let size = PassSize { frames: SPAN.max(model.depth()), pointers: steps, work };
        let mut pass = SmallPass::new(search, programs, size)?;
        if compiles_each_step {
            pass.compile_each_step(&rewards);
        }
        Ok(Self { pass, rewards })
    }

    /// Solves up to a vector of problems, whose rewards follow one another.
    pub(crate) fn solve(&mut self, rewards: &[T], totals: &mut [T], mut paths: StepwisePaths) -> Result<(), Stop> {
        let search = self.pass.search;
        let problem_len = search.steps() * search.model().places;
        let range = transpose(search.settings.backend, rewards, problem_len, &mut self.rewards[T::LANES..]);
        if search.source.limit().is_some_and(|limit| range.greatest > limit || range.least < limit.negated()) {
            return Err(Stop::TooNarrow);
        }
        self.run_forward(rewards.as_ptr_range().end);
        let ends = &self.pass.finishes.best(&search)[..totals.len()];
        for (total, end) in totals.iter_mut().zip(ends) {
            *total = end.map_or(T::NONE, |end| end.total);
        }
        self.trace_back(ends, &mut paths);
        Ok(())
    }

    /// Computes every step. Meanwhile it prefetches from `upcoming`, where the next problems' rewards mostly lie.
    fn run_forward(&mut self, mut upcoming: *const T) {
        let steps = self.pass.search.steps();
        let places = self.pass.search.model().places;
        let span = self.pass.frames.span;
        self.pass.rewind(0, None);
        // The idle states earn nothing, so their finishes hold for every problem.
        self.pass.finishes.clear_from(self.pass.programs.order.idle_len);
        for first in (0..steps).step_by(span) {
            for _ in 0..span * places {
                prefetch(upcoming);
                upcoming = upcoming.wrapping_add(T::LANES);
            }
            self.pass.advance(steps.min(first + span), &self.rewards[first * places * T::LANES..]);
        }
    }

    /// Writes a path for each lane, or that it has none.
    #[allow(unsafe_code)]
    fn trace_back(&self, ends: &[Option<PathEnd<T>>], paths: &mut StepwisePaths) {
        let mut tracers = [Tracer::NO_PATH; MOST_LANES];
        for (tracer, end) in tracers.iter_mut().zip(ends) {
            if let Some(end) = end {
                *tracer = Tracer::new(end.position, end.place);
            }
        }
        let mut end = self.pass.next_step;
        while end > 0 {
            let table = self.pass.pointer_table(end - 1);
            // SAFETY: the pass has just written this table's pointers, up to `end`, with a lane for each problem.
            // Each tracer starts in cell 0 or in the cell of a finish, and all the programs have the same frame.
            unsafe { table.follow_in_lanes(end, T::LANES, &mut tracers[..ends.len()], paths) };
            end = table.first_step;
        }
    }
}
