//! Where each cell lies in a large frame.

use super::stepper::{Stepper, Workspace};
use crate::model::Model;
use crate::settings::Forced;
use crate::simd::{Buffer, Value};
use crate::viterbi::frame_source::StateRow;
use crate::viterbi::shapes::Scratch;

/// With fewer places than this, a cone or a frontier soon covers them all.
const MANY_PLACES: usize = 4_096;

/// A model compiled for vectors. A cell lies at `origin + state × state_stride + slot × slot_stride`.
pub(crate) struct Layout<T> {
    pub(crate) stepper: Box<dyn Stepper<T>>,
    pub(crate) frame_len: usize,
    /// How many cells at the head of a frame belong to idle states and may settle.
    pub(crate) idle_len: usize,
    pub(crate) origin: usize,
    pub(crate) state_stride: usize,
    pub(super) slot_stride: usize,
    /// Each place's slot, unless the two are the same.
    pub(crate) slot_of: Option<Vec<u32>>,
    /// The numbers of all vectors of places. It is empty if a step cannot be split by place.
    pub(crate) vectors: Vec<u32>,
    /// Whether a cell depends on nearby places only.
    pub(crate) is_local: bool,
    /// About how many vector operations a step takes.
    pub(crate) cost: usize,
}

impl<T: Value> Layout<T> {
    /// Whether a path is likely to take many steps to cross the places. Then frontiers and cones save work.
    pub(crate) fn has_large_diameter(&self, model: &Model<T>, forced: Forced) -> bool {
        self.is_local && (model.places >= MANY_PLACES || forced.as_if_large)
    }

    pub(crate) fn workspace(&self) -> Workspace<T> {
        Workspace { buffer: Buffer::filled(self.stepper.buffer_len(), T::NONE), scratch: Scratch::default() }
    }

    /// Whether a state's cells lie together, in order of place.
    pub(crate) fn has_plain_rows(&self) -> bool {
        self.slot_stride == 1 && self.slot_of.is_none()
    }

    /// Where a place comes in a row.
    #[inline]
    pub(crate) fn slot(&self, place: usize) -> usize {
        match &self.slot_of {
            Some(slots) => slots[place] as usize,
            None => place,
        }
    }

    /// Where a state's first slot lies in a frame.
    #[inline]
    pub(crate) fn start_of(&self, state: usize) -> usize {
        self.origin + state * self.state_stride
    }

    /// Where a cell lies in a frame.
    #[inline]
    pub(crate) fn index(&self, state: usize, place: usize) -> usize {
        self.start_of(state) + self.slot(place) * self.slot_stride
    }

    /// The row of the state whose first slot is the first of these cells.
    #[inline]
    pub(crate) fn row_from<'a>(&'a self, cells: &'a [T]) -> StateRow<'a, T> {
        StateRow::new(cells, self.slot_stride, self.slot_of.as_deref())
    }
}
