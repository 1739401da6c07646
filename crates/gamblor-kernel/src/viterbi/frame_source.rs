//! Reading the totals of a pass, whether its frames are small or large.

use crate::simd::Value;
use crate::stop::Stop;

/// A pass whose steps are looked at one by one, all in one direction.
pub(crate) trait FrameSource<T> {
    /// Makes a step's totals ready to be read.
    fn seek(&mut self, step: usize) -> Result<(), Stop>;

    /// A state's totals on the step that was last sought.
    fn row(&self, step: usize, state: usize) -> StateRow<'_, T>;
}

/// One state's totals on one step, by place.
#[derive(Clone, Copy)]
pub struct StateRow<'a, T> {
    cells: &'a [T],
    /// The distance from one slot to the next.
    stride: usize,
    /// Each place's slot, unless the two are the same.
    slot_of: Option<&'a [u32]>,
}

impl<'a, T: Value> StateRow<'a, T> {
    #[inline(always)]
    pub(crate) fn new(cells: &'a [T], stride: usize, slot_of: Option<&'a [u32]>) -> Self {
        Self { cells, stride, slot_of }
    }

    /// The total at one place.
    #[inline(always)]
    pub fn at(self, place: usize) -> T {
        let slot = match self.slot_of {
            Some(slots) => slots[place] as usize,
            None => place,
        };
        self.cells[slot * self.stride]
    }

    /// The totals in order of place, if that is how they lie. The slice may go on after the last place.
    #[inline(always)]
    pub(crate) fn as_slice(self) -> Option<&'a [T]> {
        (self.stride == 1 && self.slot_of.is_none()).then_some(self.cells)
    }
}
