//! Where rewards come from, and why work may stop.

use std::borrow::Cow;
use std::error::Error;
use std::ops::Range;

use crate::Value;

/// Why the kernel gave up.
#[derive(Debug)]
pub enum Stop {
    /// A reward lies beyond [`Source::limit`], so the sums need a wider type.
    TooNarrow,
    /// The work needs at least this many bytes, which cannot be had.
    Memory(u64),
    /// The source or a visitor failed, or asked to stop.
    Caller(Box<dyn Error + Send + Sync>),
}

/// Rewards, ready to be added: larger is better, and a closed cell is [`Value::NONE`].
pub trait Source<T: Value>: Sync {
    /// The rewards of these steps, step by step. Any range may be asked for, repeatedly and in any order.
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [T]>, Stop>;

    /// How many steps to ask for at a time.
    fn block_steps(&self) -> usize;

    /// The largest magnitude that is safe, if the source lends its rewards unseen. The kernel checks each reward
    /// against it while adding it, which spares a pass over memory.
    fn limit(&self) -> Option<T> {
        None
    }

    /// Is told on the calling thread, about every millisecond, how much of the work is done.
    fn poll(&self, _done: u64, _total: u64) -> Result<(), Stop> {
        Ok(())
    }
}

/// Hands out a source's rewards a step at a time.
pub(crate) struct Feed<'a, T: Value> {
    pub(crate) source: &'a dyn Source<T>,
    steps: usize,
    places: usize,
    /// Whether step 0 means the source's last.
    backwards: bool,
    held: Range<usize>,
    block: Cow<'a, [T]>,
}

impl<'a, T: Value> Feed<'a, T> {
    pub(crate) fn new(source: &'a dyn Source<T>, steps: usize, places: usize, backwards: bool) -> Self {
        Self { source, steps, places, backwards, held: 0..0, block: Cow::Borrowed(&[]) }
    }

    /// The rewards of `step`, and any that follow them in memory. It reads ahead, but not as far as step `until`.
    #[inline]
    pub(crate) fn row(&mut self, step: usize, until: usize) -> Result<&[T], Stop> {
        let row = if self.backwards { self.steps - 1 - step } else { step };
        if !self.held.contains(&row) {
            let ahead = self.source.block_steps().min(until - step);
            self.held = if self.backwards { row + 1 - ahead..row + 1 } else { row..row + ahead };
            // Freeing the old block first lets the allocator hand the same warm memory back.
            self.block = Cow::Borrowed(&[]);
            self.block = self.source.rows(self.held.clone())?;
        }
        Ok(&self.block[(row - self.held.start) * self.places..])
    }
}
