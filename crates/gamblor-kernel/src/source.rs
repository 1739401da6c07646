//! Where rewards come from.

use std::borrow::Cow;
use std::ops::Range;

use crate::simd::Value;
use crate::stop::Stop;

/// Rewards, ready to be added: larger is better, and a closed cell is [`Value::NONE`].
pub trait RewardRows<T: Value>: Sync {
    /// The rewards of these steps, step by step. Any range may be asked for, repeatedly and in any order.
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [T]>, Stop>;

    /// A source that has to compute each reward may write one step's rewards to `row`, and return `true`.
    ///
    /// `row` is as the last call left it. If `vectors` of places are given, only their rewards need to be written.
    fn write_row(&self, _step: usize, _vectors: Option<&[u32]>, _row: &mut Vec<T>) -> Result<bool, Stop> {
        Ok(false)
    }

    /// How many steps to ask for at a time.
    fn block_steps(&self) -> usize;

    /// The largest safe magnitude of a reward, if the source has not checked its rewards itself. On a large frame the
    /// kernel checks each reward while it adds it, which saves a pass over memory.
    fn limit(&self) -> Option<T> {
        None
    }

    /// Is told on the calling thread, about every millisecond, how much of the work is done.
    fn poll(&self, _done: u64, _total: u64) -> Result<(), Stop> {
        Ok(())
    }
}
