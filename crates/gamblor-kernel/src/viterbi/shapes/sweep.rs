//! The inputs of one pass over a row.

use crate::simd::{RowView, SharedCells, Value};

/// One pass over a row: `out = max(max(moves, stay + stay_weights) + offset, carried, constant) + rewards`.
#[derive(Clone, Copy)]
pub(crate) struct Sweep<'a, T> {
    /// Which vectors of the row to compute.
    pub(crate) vectors: &'a [u32],
    pub(crate) places: usize,
    pub(crate) step: usize,
    /// The row that moves leave, with `margin` unreachable cells on each side.
    pub(crate) from: &'a SharedCells<T>,
    pub(crate) margin: usize,
    pub(crate) offset: Option<T>,
    /// The row that stays leave.
    pub(crate) stay: Option<&'a SharedCells<T>>,
    /// Padded to whole vectors.
    pub(crate) stay_weights: Option<&'a [T]>,
    /// Totals that have already arrived on this step. It may be `out` itself.
    pub(crate) carried: Option<&'a SharedCells<T>>,
    /// A total that has already arrived at every place, or [`Value::NONE`].
    pub(crate) constant: T,
    /// What each place earns. The slice may go on after the last place.
    pub(crate) rewards: Option<&'a [T]>,
    /// Where rewards begin that will be wanted soon. One vector is prefetched from here for each vector swept.
    pub(crate) upcoming: *const T,
    pub(crate) out: &'a SharedCells<T>,
    /// Whether its best total is wanted.
    pub(crate) wants_best: bool,
    /// The limit that it must check its rewards against.
    pub(crate) limit: Option<T>,
}

impl<'a, T: Value> Sweep<'a, T> {
    /// A sweep to which nothing arrives but its moves, and which earns nothing.
    #[inline(always)]
    pub(crate) fn of_moves_only(vectors: &'a [u32], places: usize, out: &'a SharedCells<T>) -> Self {
        Self {
            vectors,
            places,
            step: 0,
            from: &[],
            margin: 0,
            offset: None,
            stay: None,
            stay_weights: None,
            carried: None,
            constant: T::NONE,
            rewards: None,
            upcoming: out.as_ptr().cast(),
            out,
            wants_best: false,
            limit: None,
        }
    }

    /// How many vectors a row has.
    #[inline(always)]
    pub(super) fn row_vectors(&self) -> usize {
        self.places.div_ceil(T::LANES)
    }

    /// The same sweep, if it only moves, stays for free and adds rewards.
    ///
    /// The compiler can see which fields of the result are `None`. So a loop over it has no branches.
    #[inline(always)]
    pub(super) fn if_plain(&self) -> Option<Self> {
        let is_plain = self.offset.is_none() && self.stay_weights.is_none() && self.carried.is_none();
        is_plain.then_some(Self {
            offset: None,
            stay_weights: None,
            carried: None,
            stay: Some(self.stay?),
            rewards: Some(self.rewards?),
            ..*self
        })
    }

    /// The totals that moves leave, from `shift` places further on.
    #[inline(always)]
    pub(super) fn shifted(&self, shift: isize) -> RowView<'a, T> {
        RowView::new(self.from, self.margin.wrapping_add_signed(shift), self.row_vectors())
    }
}
