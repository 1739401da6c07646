//! One state's totals, wherever they lie in a frame.

use crate::simd::Value;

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
