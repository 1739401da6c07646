//! Telling the source how much of the work is done.

use std::cell::Cell;

use crate::simd::Value;
use crate::source::RewardRows;
use crate::stop::Stop;

/// The vector operations between two polls of the source.
const WORK_PER_POLL: u64 = 1 << 20;

/// Counts the steps of one or more passes, and polls the source about once a millisecond.
pub(crate) struct Meter {
    done: Cell<u64>,
    total: u64,
    next_poll: Cell<u64>,
}

impl Meter {
    pub(crate) fn new(total: usize) -> Self {
        Self { done: Cell::new(0), total: total as u64, next_poll: Cell::new(0) }
    }

    /// Counts steps that each cost about this many vector operations.
    #[inline]
    pub(crate) fn tick<T: Value>(&self, steps: usize, cost: usize, source: &dyn RewardRows<T>) -> Result<(), Stop> {
        let done = self.done.replace(self.done.get() + steps as u64);
        if done < self.next_poll.get() {
            return Ok(());
        }
        self.next_poll.set(done + WORK_PER_POLL / (cost as u64 + 10));
        source.poll(done.min(self.total), self.total)
    }
}
