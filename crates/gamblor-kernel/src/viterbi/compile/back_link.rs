//! What a pointer in a small frame stands for.

use crate::model::ArcLabel;
use crate::viterbi::path::Arrival;

/// What a traceback needs to know of an arc between two cells, in one word.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(crate) struct BackLink {
    /// The cell that the arc leaves, `duration` steps before.
    pub(crate) from: u16,
    /// The place that it enters, or −1 for none.
    pub(crate) place: i16,
    pub(crate) duration: u16,
    pub(crate) label: ArcLabel,
    /// As in [`Arrival`].
    pub(crate) is_new: bool,
}

impl BackLink {
    pub(crate) const UNUSED: Self = Self { from: 0, place: -1, duration: 0, is_new: false, label: ArcLabel::Outside };

    /// A link that keeps a path in its cell, for the steps after it has finished there.
    pub(crate) fn after_finish(cell: usize, place: usize) -> Self {
        Self { from: cell as u16, place: place as i16, ..Self::UNUSED }
    }

    /// A link for the steps that this move passes over, which are at no place.
    pub(crate) fn in_transit(self) -> Self {
        let label = if self.label == ArcLabel::Continues { self.label } else { ArcLabel::Outside };
        Self { from: self.from, label, ..Self::UNUSED }
    }

    /// Whether it stays in `cell` and opens no window. Taking it on consecutive steps is then one long arrival.
    pub(crate) fn is_loop(self, cell: usize) -> bool {
        !self.is_new && usize::from(self.from) == cell && self.label != ArcLabel::Opens
    }

    #[inline(always)]
    pub(crate) fn arrival(self) -> Arrival {
        Arrival { place: self.place as u32, duration: self.duration.into(), is_new: self.is_new, label: self.label }
    }
}
