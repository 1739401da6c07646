//! Where each cell lies in a small frame.

use crate::model::Model;
use crate::simd::Value;

/// A frame is the idle states and then the others, each in whole vectors.
#[derive(Clone, Copy)]
pub(super) struct CellOrder {
    /// How many cells share a vector, and how many lanes each has. One of the two is 1.
    pub(super) group: usize,
    pub(super) copies: usize,
    places: usize,
    idle_states: usize,
    other_states: usize,
    /// Whether a place's other states lie together, and not a state's places.
    is_by_place: bool,
    /// The cells of the idle states, and all the cells, padding included.
    pub(super) idle_len: usize,
    pub(super) len: usize,
}

impl CellOrder {
    /// The orders that are worth comparing.
    pub(super) fn candidates<T: Value>(model: &Model<T>, side_by_side: bool) -> Vec<Self> {
        let Model { places, idle_states, .. } = *model;
        let other_states = model.states.len() - idle_states;
        let (group, copies) = match other_states * places {
            _ if side_by_side => (1, T::LANES),
            cells if cells <= T::FEW_LANES => (T::FEW_LANES, 1),
            _ => (T::LANES, 1),
        };
        let idle_len = (idle_states * places).next_multiple_of(group);
        let len = idle_len + (other_states * places).max(1).next_multiple_of(group);
        let order = |is_by_place| Self { group, copies, places, idle_states, other_states, is_by_place, idle_len, len };
        let differ = !side_by_side && places > 1 && other_states > 1;
        [false].into_iter().chain(differ.then_some(true)).map(order).collect()
    }

    /// Whether its vectors are short ones, which are loaded whole and then permuted.
    pub(super) fn permutes<T: Value>(&self) -> bool {
        self.lanes() < T::LANES
    }

    #[inline]
    pub(super) fn lanes(&self) -> usize {
        self.group * self.copies
    }

    /// How many values a frame holds.
    #[inline]
    pub(super) fn frame_len(&self) -> usize {
        self.len * self.copies
    }

    /// How many values a step's rewards are.
    pub(super) fn row_len(&self) -> usize {
        self.places * self.copies
    }

    /// A state's first cell, and the distance from one place to the next.
    #[inline]
    pub(super) fn row(&self, state: usize) -> (usize, usize) {
        match state.checked_sub(self.idle_states) {
            None => (state * self.places, 1),
            Some(state) if self.is_by_place => (self.idle_len + state, self.other_states),
            Some(state) => (self.idle_len + state * self.places, 1),
        }
    }

    pub(super) fn cell(&self, state: usize, place: usize) -> usize {
        let (first, stride) = self.row(state);
        first + place * stride
    }

    /// The inverse of [`cell`](Self::cell).
    #[inline]
    pub(super) fn state_and_place(&self, cell: usize) -> (usize, usize) {
        match cell.checked_sub(self.idle_len) {
            None => (cell / self.places, cell % self.places),
            Some(cell) if self.is_by_place => (self.idle_states + cell % self.other_states, cell / self.other_states),
            Some(cell) => (self.idle_states + cell / self.places, cell % self.places),
        }
    }

    /// How many cells of the other states are real ones, and not padding.
    pub(super) fn other_cells(&self) -> usize {
        self.other_states * self.places
    }
}
