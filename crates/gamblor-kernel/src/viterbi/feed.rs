//! Fetching rewards from their source, a block at a time.

use std::borrow::Cow;
use std::ops::Range;

use crate::simd::Value;
use crate::stop::Stop;
use crate::viterbi::search::Search;

/// Refuses rewards beyond the source's limit.
fn check_limit<T: Value>(search: &Search<T>, rewards: &[T]) -> Result<(), Stop> {
    let Some(limit) = search.source.limit() else { return Ok(()) };
    let fit = search.settings.backend.run(
        #[inline(always)]
        || rewards.iter().fold(true, |all, &reward| all & (limit.negated() <= reward) & (reward <= limit)),
    );
    if fit { Ok(()) } else { Err(Stop::TooNarrow) }
}

/// Hands out one problem's rewards, a step or a few at a time.
pub(crate) struct Feed<'a, T: Value> {
    search: Search<'a, T>,
    /// Whether step 0 means the problem's last.
    backwards: bool,
    /// Whether it checks the source's limit, rather than leave that to its user.
    checks: bool,
    held: Range<usize>,
    block: Cow<'a, [T]>,
    written: Vec<T>,
}

impl<'a, T: Value> Feed<'a, T> {
    pub(crate) fn new(search: &Search<'a, T>, backwards: bool, checks: bool) -> Self {
        Self { search: *search, backwards, checks, held: 0..0, block: Cow::Borrowed(&[]), written: Vec::new() }
    }

    /// For when the source has turned to another problem.
    pub(crate) fn forget(&mut self) {
        self.held = 0..0;
    }

    /// The rewards of `step`, and any that follow them in memory. It reads ahead, but not as far as step `until`.
    #[inline]
    pub(crate) fn row(&mut self, step: usize, until: usize) -> Result<&[T], Stop> {
        let row = if self.backwards { self.search.steps() - 1 - step } else { step };
        if !self.held.contains(&row) {
            self.fetch(row, self.search.source.block_steps().min(until - step))?;
        }
        Ok(&self.block[(row - self.held.start) * self.search.model().places..])
    }

    /// The same, where only these vectors of places are wanted, if any are given.
    #[inline]
    pub(crate) fn part(&mut self, step: usize, until: usize, vectors: Option<&[u32]>) -> Result<&[T], Stop> {
        let is_fresh = !self.backwards && !self.checks && !self.held.contains(&step);
        if is_fresh && self.search.source.write_row(step, vectors, &mut self.written)? {
            return Ok(&self.written);
        }
        self.row(step, until)
    }

    fn fetch(&mut self, row: usize, ahead: usize) -> Result<(), Stop> {
        let rows = if self.backwards { row + 1 - ahead..row + 1 } else { row..row + ahead };
        // Freeing the old block first lets the allocator hand the same warm memory back.
        (self.held, self.block) = (0..0, Cow::default());
        self.block = self.search.source.rows(rows.clone())?;
        if self.checks {
            check_limit(&self.search, &self.block)?;
        }
        self.held = rows;
        Ok(())
    }

    /// The rewards of some steps, in order, between two vectors that mean nothing. Mostly they are lent where they lie.
    pub(crate) fn padded(&mut self, mut steps: Range<usize>) -> Result<&[T], Stop> {
        let (places, backwards) = (self.search.model().places, self.backwards);
        let (len, mut at) = (steps.len() * places + 2 * T::LANES, T::LANES);
        let first = (steps.start.saturating_sub(self.held.start) * places).checked_sub(T::LANES);
        if let Some(first) =
            first.filter(|first| !backwards && !self.held.is_empty() && first + len <= self.block.len())
        {
            return Ok(&self.block[first..][..len]);
        }
        let mut rows = std::mem::take(&mut self.written);
        rows.resize(len, T::ZERO);
        while !steps.is_empty() {
            let held = self.row(steps.start, self.search.steps())?;
            let count = if backwards { 1 } else { steps.len().min(held.len() / places) };
            rows[at..][..count * places].copy_from_slice(&held[..count * places]);
            (steps.start, at) = (steps.start + count, at + count * places);
        }
        self.written = rows;
        Ok(&self.written)
    }
}
