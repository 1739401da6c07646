//! A vector of small problems at once, a lane for each.

use fearless_simd::Simd;

use super::cover::MOST_LANES;
use super::pass::{Programs, Runner};
use super::walk::walk_together;
use crate::simd::{Buffer, Value, Vector, max, min, prefetch, with_vectors};
use crate::stop::Stop;
use crate::viterbi::search::Search;
use crate::viterbi::traceback::path::Steps;

/// Problems with more cells than this, over all their steps, overfill the cache, and are solved one at a time.
const MOST_CELLS: usize = 1 << 15;

/// This many vectors of problems repay writing a program for each step on which the idle states change.
const WORTH_A_SCRIPT: usize = 32;

/// The frames held at once. Each is a vector for every cell, so few fit in the nearest cache.
const SPAN: usize = 4;

pub(crate) struct SideBySide<'a, T: Value> {
    pass: Runner<'a, T>,
    /// A vector for each reward, between two of padding.
    rewards: Buffer<T>,
}

impl<'a, T: Value> SideBySide<'a, T> {
    /// The programs, if this many problems are best solved so.
    pub(crate) fn programs(search: &Search<T>, problems: usize) -> Option<Programs<T>> {
        let cells = (search.model().states.len().saturating_mul(search.model().places)).saturating_mul(search.steps());
        let pays = 2 * problems > T::LANES && cells <= MOST_CELLS && search.settings.forced.lanes.is_none();
        pays.then(|| Programs::new(search, true)).flatten()
    }

    pub(crate) fn new(search: Search<'a, T>, programs: Programs<T>, problems: usize) -> Result<Self, Stop> {
        let (steps, span) = (search.steps(), SPAN.max(search.model().depth()));
        let rewards = Buffer::filled((steps * search.model().places + 2) * T::LANES, T::ZERO);
        let is_scripted = programs.order.idle_len > 0
            && search.model().depth() == 1
            && (problems >= WORTH_A_SCRIPT * T::LANES || search.settings.forced.as_if_large);
        let work = if is_scripted { 0 } else { steps * problems / T::LANES };
        let mut pass = Runner::new(search, programs, span, steps, work)?;
        if is_scripted {
            pass.rehearse(&rewards);
        }
        Ok(Self { pass, rewards })
    }

    /// Solves up to a vector of problems, whose rewards follow one another.
    pub(crate) fn solve(&mut self, rewards: &[T], totals: &mut [T], mut trail: Steps) -> Result<(), Stop> {
        let (search, lanes) = (self.pass.search, &mut self.rewards[T::LANES..]);
        let (steps, places) = (search.steps(), search.model().places);
        let (least, greatest) =
            with_vectors!(T, search.settings.backend.level, simd => transpose(simd, rewards, steps * places, lanes));
        if search.source.limit().is_some_and(|limit| greatest > limit || least < limit.negated()) {
            return Err(Stop::TooNarrow);
        }
        // The next problems' rewards mostly follow these, and can be on their way while these are solved.
        let mut ahead = rewards.as_ptr_range().end;
        self.pass.rewind(0, None);
        // The idle states earn nothing, so their records hold for every problem.
        self.pass.records.clear_from(self.pass.programs.order.idle_len);
        for first in (0..steps).step_by(self.pass.span) {
            for _ in 0..self.pass.span * places {
                prefetch(ahead);
                ahead = ahead.wrapping_add(T::LANES);
            }
            self.pass.advance(steps.min(first + self.pass.span), &self.rewards[first * places * T::LANES..]);
        }
        let ends = &self.pass.records.best(&search)[..totals.len()];
        totals.iter_mut().zip(ends).for_each(|(total, end)| *total = end.map_or(T::NONE, |end| end.total));
        walk_together(&self.pass, ends, &mut trail);
        Ok(())
    }
}

/// Puts each problem's rewards in a lane of its own, and returns the least and the greatest.
#[inline(always)]
fn transpose<S: Simd, T: Value>(simd: S, problems: &[T], cells: usize, lanes: &mut [T]) -> (T, T) {
    // A square of short vectors fits in the registers.
    let (side, [mut least, mut greatest]) = (T::FEW_LANES, [T::FewLanes::<S>::splat(simd, T::ZERO); 2]);
    let is_full = problems.len() == T::LANES * cells && cells >= side;
    for first_lane in (0..if is_full { T::LANES } else { 0 }).step_by(side) {
        let problems = &problems[first_lane * cells..][..side * cells];
        // The last square overlaps the one before.
        for first in (0..cells).step_by(side).map(|first| first.min(cells - side)) {
            let mut square = [least; MOST_LANES / 2];
            for (lane, row) in square[..side].iter_mut().enumerate() {
                *row = Vector::read(simd, problems, lane * cells + first);
                (least, greatest) = (least.min(*row), greatest.max(*row));
            }
            // Each round rotates the bits of a cell's index by one, until row and column have changed places.
            for _ in 0..side.ilog2() {
                let rows = square;
                for row in 0..side / 2 {
                    (square[2 * row], square[2 * row + 1]) = rows[row].interleave(rows[row + side / 2]);
                }
            }
            let vectors = lanes[first * T::LANES..][..side * T::LANES].chunks_exact_mut(T::LANES);
            for (vector, row) in vectors.zip(&square[..side]) {
                vector[first_lane..][..side].copy_from_slice(row.lanes());
            }
        }
    }
    let (mut least, mut greatest) = (least.least(), greatest.greatest());
    for (lane, problem) in problems.chunks_exact(cells).enumerate().filter(|_| !is_full) {
        for (&reward, vector) in problem.iter().zip(lanes.chunks_exact_mut(T::LANES)) {
            vector[lane % T::LANES] = reward;
            (least, greatest) = (min(least, reward), max(greatest, reward));
        }
    }
    (least, greatest)
}
