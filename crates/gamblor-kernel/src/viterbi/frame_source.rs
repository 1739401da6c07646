//! Reading the totals of a pass, whether its frames are small or large.

use super::state_row::StateRow;
use crate::stop::Stop;

/// A pass whose steps are looked at one by one, all in one direction.
pub(crate) trait FrameSource<T> {
    /// Makes a step's totals ready to be read.
    fn seek(&mut self, step: usize) -> Result<(), Stop>;

    /// A state's totals on the step that was last sought.
    fn row(&self, step: usize, state: usize) -> StateRow<'_, T>;
}
