//! A vector of small problems at once, a lane for each.

use fearless_simd::Simd;

use super::cover::MOST_LANES;
use super::pass::{Programs, Runner};
use super::walk::{Pointers, Walker, best_finishes, leave_finishes, walk};
use crate::buffer::Buffer;
use crate::dispatch::with_vectors;
use crate::source::check_limit;
use crate::trail::Steps;
use crate::vector::{Vector, prefetch};
use crate::{Search, Stop, Value};

/// Problems with more cells than this, over all their steps, overfill the cache, and are solved one at a time.
const MOST_CELLS: usize = 1 << 15;

/// But a frame of a cell or two takes so long alone, waiting for each step's result, that this many still gain.
const MOST_IN_PAIRS: usize = 1 << 17;

/// The frames held at once. Each is a vector for every cell, so few fit in the nearest cache.
const SPAN: usize = 4;

pub(crate) struct SideBySide<'a, T: Value> {
    pass: Runner<'a, T>,
    /// A vector for each reward, between two of padding.
    rewards: Buffer<T>,
    walkers: Vec<Walker>,
}

impl<'a, T: Value> SideBySide<'a, T> {
    /// The programs, if this many problems are best solved so.
    pub(crate) fn programs(search: &Search<T>, problems: usize) -> Option<Programs<T>> {
        let cells = (search.model().layers.len().saturating_mul(search.model().places)).saturating_mul(search.steps());
        let are_pairs = cells <= MOST_IN_PAIRS.min(2 * search.steps());
        let fit = cells <= MOST_CELLS || (are_pairs && (search.settings.afford)((8 * 64 * cells) as u64));
        let pays = 2 * problems > T::LANES && fit && search.settings.forced.lanes.is_none();
        pays.then(|| Programs::new(search, true)).flatten()
    }

    pub(crate) fn new(search: Search<'a, T>, programs: Programs<T>, problems: usize) -> Result<Self, Stop> {
        let (steps, span) = (search.steps(), SPAN.max(search.model().depth()));
        let rewards = Buffer::filled((steps * search.model().places + 2) * T::LANES, T::ZERO);
        Ok(Self {
            pass: Runner::new(search, programs, span, steps, steps * problems / T::LANES)?,
            rewards,
            walkers: Vec::new(),
        })
    }

    /// Solves up to a vector of problems, whose rewards follow one another.
    pub(crate) fn solve(&mut self, rewards: &[T], totals: &mut [T], mut trail: Steps) -> Result<(), Stop> {
        let (search, lanes) = (self.pass.search, &mut self.rewards[T::LANES..]);
        let (steps, places) = (search.steps(), search.model().places);
        check_limit(&search, rewards)?;
        with_vectors!(T, search.settings.backend.level, simd => transpose(simd, rewards, steps * places, lanes));
        // The next problems' rewards mostly follow these, and can be on their way while these are solved.
        let mut ahead = rewards.as_ptr_range().end;
        self.pass.rewind(0, None);
        for first in (0..steps).step_by(self.pass.span) {
            for _ in 0..self.pass.span * places {
                prefetch(ahead);
                ahead = ahead.wrapping_add(T::LANES);
            }
            self.pass.advance(steps.min(first + self.pass.span), &self.rewards[first * places * T::LANES..]);
        }
        self.walkers.clear();
        for (path, total) in totals.iter_mut().enumerate() {
            *total = best_finishes(&self.pass, path, &mut self.walkers);
            if !total.is_reachable() {
                trail.leave_out(path);
            }
        }
        leave_finishes(&mut self.pass, &mut self.walkers)?;
        walk(&mut self.pass, &mut self.walkers[..], T::LANES, &mut trail)
    }
}

impl<'a, T: Value> Pointers<'a, T> for Runner<'a, T> {
    fn back_to(&mut self, _: usize) -> Result<&Self, Stop> {
        Ok(self)
    }
}

/// Puts each problem's rewards in a lane of its own.
#[inline(always)]
fn transpose<S: Simd, T: Value>(simd: S, problems: &[T], cells: usize, lanes: &mut [T]) {
    let is_full = problems.len() == T::LANES * cells && cells >= T::LANES;
    // The last square overlaps the one before.
    for first in (0..if is_full { cells } else { 0 }).step_by(T::LANES).map(|first| first.min(cells - T::LANES)) {
        let mut square = [T::Vector::<S>::splat(simd, T::ZERO); MOST_LANES];
        for (lane, row) in square[..T::LANES].iter_mut().enumerate() {
            *row = Vector::read(simd, problems, lane * cells + first);
        }
        // Each round rotates the bits of a cell's index by one, until row and column have changed places.
        for _ in 0..T::LANES.ilog2() {
            let rows = square;
            for row in 0..T::LANES / 2 {
                (square[2 * row], square[2 * row + 1]) = rows[row].interleave(rows[row + T::LANES / 2]);
            }
        }
        for (vector, row) in lanes[first * T::LANES..].chunks_exact_mut(T::LANES).zip(&square[..T::LANES]) {
            vector.copy_from_slice(row.lanes());
        }
    }
    for (lane, problem) in problems.chunks_exact(cells).enumerate().filter(|_| !is_full) {
        for (&reward, vector) in problem.iter().zip(lanes.chunks_exact_mut(T::LANES)) {
            vector[lane % T::LANES] = reward;
        }
    }
}
