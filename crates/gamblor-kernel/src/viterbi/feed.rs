//! Fetching one problem's rewards from their source, a block of steps at a time.

use std::borrow::Cow;
use std::ops::Range;

use super::search::Search;
use crate::simd::{Backend, Value};
use crate::stop::Stop;

/// The order in which a pass reads the rows of rewards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    /// Step 0 of the pass is the last step of the problem.
    Backward,
}

/// Hands out rewards, a step or a few steps at a time.
pub(crate) struct RewardFeed<'a, T: Value> {
    search: Search<'a, T>,
    direction: Direction,
    /// The source's limit, unless checking it is left to the feed's user.
    limit: Option<T>,
    /// The rows that `block` holds.
    held: Range<usize>,
    block: Cow<'a, [T]>,
    /// Rewards that the source has written, or that have been copied to be padded.
    copy: Vec<T>,
}

impl<'a, T: Value> RewardFeed<'a, T> {
    pub(crate) fn new(search: &Search<'a, T>, direction: Direction, limit: Option<T>) -> Self {
        Self { search: *search, direction, limit, held: 0..0, block: Cow::Borrowed(&[]), copy: Vec::new() }
    }

    /// Drops what it holds, for when the source has turned to another problem.
    pub(crate) fn forget(&mut self) {
        self.held = 0..0;
    }

    /// The rewards of `step`, and any that follow them in memory. It reads ahead, but not as far as step `until`.
    #[inline]
    pub(crate) fn row(&mut self, step: usize, until: usize) -> Result<&[T], Stop> {
        let row = match self.direction {
            Direction::Forward => step,
            Direction::Backward => self.search.steps() - 1 - step,
        };
        if !self.held.contains(&row) {
            self.fetch(row, until - step)?;
        }
        Ok(&self.block[(row - self.held.start) * self.search.model().places..])
    }

    /// Like [`row`](Self::row). If `vectors` of places are given, the other places' rewards may be stale.
    #[inline]
    pub(crate) fn partial_row(&mut self, step: usize, until: usize, vectors: Option<&[u32]>) -> Result<&[T], Stop> {
        let may_be_written = self.direction == Direction::Forward && self.limit.is_none() && !self.held.contains(&step);
        if may_be_written && self.search.source.write_row(step, vectors, &mut self.copy)? {
            return Ok(&self.copy);
        }
        self.row(step, until)
    }

    /// Fetches a block of at most `most_rows` rows, which begins with `row` in the feed's direction.
    #[inline(never)]
    fn fetch(&mut self, row: usize, most_rows: usize) -> Result<(), Stop> {
        let count = self.search.source.block_steps().min(most_rows);
        let rows = match self.direction {
            Direction::Forward => row..row + count,
            Direction::Backward => row + 1 - count..row + 1,
        };
        // Freeing the old block first lets the allocator hand the same cached memory back.
        self.held = 0..0;
        self.block = Cow::default();
        self.block = self.search.source.rows(rows.clone())?;
        check_limit(self.search.settings.backend, &self.block, self.limit)?;
        self.held = rows;
        Ok(())
    }

    /// The rewards of some steps, in order, with one vector of arbitrary padding before them and one after.
    /// They are copied only if the block does not hold them so.
    pub(crate) fn padded_rows(&mut self, mut steps: Range<usize>) -> Result<&[T], Stop> {
        let places = self.search.model().places;
        let len = steps.len() * places + 2 * T::LANES;
        let offset = steps.start.saturating_sub(self.held.start) * places;
        let is_forward = self.direction == Direction::Forward;
        if is_forward && !self.held.is_empty() && offset >= T::LANES && offset - T::LANES + len <= self.block.len() {
            return Ok(&self.block[offset - T::LANES..][..len]);
        }
        let mut copy = std::mem::take(&mut self.copy);
        copy.resize(len, T::ZERO);
        let mut end = T::LANES;
        while !steps.is_empty() {
            let held = self.row(steps.start, self.search.steps())?;
            let rows = if is_forward { steps.len().min(held.len() / places) } else { 1 };
            copy[end..][..rows * places].copy_from_slice(&held[..rows * places]);
            steps.start += rows;
            end += rows * places;
        }
        self.copy = copy;
        Ok(&self.copy)
    }
}

/// Refuses rewards of which one lies beyond the limit.
pub(crate) fn check_limit<T: Value>(backend: Backend, rewards: &[T], limit: Option<T>) -> Result<(), Stop> {
    let Some(limit) = limit else { return Ok(()) };
    let all_fit = backend.run(
        #[inline(always)]
        move || rewards.iter().fold(true, |all, &reward| all & (limit.negated() <= reward) & (reward <= limit)),
    );
    if all_fit { Ok(()) } else { Err(Stop::TooNarrow) }
}
