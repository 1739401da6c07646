//! Where each cell lies in a small frame.

use crate::{Model, Value};

/// A frame is the idle layers and then the others, each in whole vectors.
#[derive(Clone, Copy)]
pub(super) struct CellOrder {
    /// How many cells share a vector, and how many lanes each has. One of the two is 1.
    pub(super) group: usize,
    pub(super) copies: usize,
    places: usize,
    idle_layers: usize,
    other_layers: usize,
    /// Whether a place's other layers lie together, and not a layer's places.
    is_by_place: bool,
    /// The cells of the idle layers, and all the cells, padding included.
    pub(super) idle_len: usize,
    pub(super) len: usize,
}

impl CellOrder {
    /// The orders that are worth comparing.
    pub(super) fn candidates<T: Value>(model: &Model<T>, side_by_side: bool) -> Vec<Self> {
        let Model { places, idle_layers, .. } = *model;
        let other_layers = model.layers.len() - idle_layers;
        let (group, copies) = match other_layers * places {
            _ if side_by_side => (1, T::LANES),
            cells if cells <= T::FEW_LANES => (T::FEW_LANES, 1),
            _ => (T::LANES, 1),
        };
        let idle_len = (idle_layers * places).next_multiple_of(group);
        let len = idle_len + (other_layers * places).max(1).next_multiple_of(group);
        let order = |is_by_place| Self { group, copies, places, idle_layers, other_layers, is_by_place, idle_len, len };
        let differ = !side_by_side && places > 1 && other_layers > 1;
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

    /// A layer's first cell, and the distance from one place to the next.
    #[inline]
    pub(super) fn row(&self, layer: usize) -> (usize, usize) {
        match layer.checked_sub(self.idle_layers) {
            None => (layer * self.places, 1),
            Some(layer) if self.is_by_place => (self.idle_len + layer, self.other_layers),
            Some(layer) => (self.idle_len + layer * self.places, 1),
        }
    }

    pub(super) fn cell(&self, layer: usize, place: usize) -> usize {
        let (first, stride) = self.row(layer);
        first + place * stride
    }

    /// The inverse of [`cell`](Self::cell).
    #[inline]
    pub(super) fn layer_and_place(&self, cell: usize) -> (usize, usize) {
        match cell.checked_sub(self.idle_len) {
            None => (cell / self.places, cell % self.places),
            Some(cell) if self.is_by_place => (self.idle_layers + cell % self.other_layers, cell / self.other_layers),
            Some(cell) => (self.idle_layers + cell / self.places, cell % self.places),
        }
    }

    /// How many cells of the other layers are real ones, and not padding.
    pub(super) fn other_cells(&self) -> usize {
        self.other_layers * self.places
    }
}
