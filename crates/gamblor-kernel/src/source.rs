//! Where rewards come from.

use std::borrow::Cow;
use std::ops::Range;

use crate::simd::Value;
use crate::stop::Stop;

/// Rewards, ready to be added: larger is better, and a closed cell is [`Value::NONE`].
pub trait RewardRows<T: Value>: Sync {
    /// The rewards of these steps, step by step. Any range may be asked for, repeatedly and in any order.
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [T]>, Stop>;

    /// For a source that has to work each reward out. It may write one step's to `row`, which it finds as it last left it,
    /// and say that it did. If `vectors` of places are given, only their rewards need be this step's.
    fn write_row(&self, _step: usize, _vectors: Option<&[u32]>, _row: &mut Vec<T>) -> Result<bool, Stop> {
        Ok(false)
    }

    /// How many steps to ask for at a time.
    fn block_steps(&self) -> usize;

    /// The largest magnitude that is safe, if the source lends its rewards unseen. The kernel checks each reward
    /// against it, on a large frame while adding it, which spares a pass over memory.
    fn limit(&self) -> Option<T> {
        None
    }

    /// Is told on the calling thread, about every millisecond, how much of the work is done.
    fn poll(&self, _done: u64, _total: u64) -> Result<(), Stop> {
        Ok(())
    }
}
