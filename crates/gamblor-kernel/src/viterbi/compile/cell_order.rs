//! Where each cell lies in a small frame.

use crate::model::Model;
use crate::simd::Value;

/// What the lanes of a small frame's vectors are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LaneUse {
    /// The cells of one problem.
    Cells,
    /// One cell in each of several problems.
    Problems,
}

/// A frame has the cells of the idle states and then those of the others. Each part is padded to whole vectors.
#[derive(Clone, Copy)]
pub(crate) struct CellOrder {
    /// How many cells share a vector, and how many lanes each cell has. One of the two is 1.
    pub(crate) vector_cells: usize,
    pub(crate) cell_lanes: usize,
    /// Whether the vectors are short ones, which are loaded whole and then permuted.
    pub(crate) permutes: bool,
    places: usize,
    idle_states: usize,
    other_states: usize,
    /// Whether a place's other states lie together. If not, a state's places do.
    is_by_place: bool,
    /// How many cells the idle states have, and how many the whole frame has, padding included.
    pub(crate) idle_len: usize,
    pub(crate) len: usize,
}

impl CellOrder {
    /// The order in which each state's places lie together.
    pub(crate) fn by_state<T: Value>(model: &Model<T>, lane_use: LaneUse) -> Self {
        let Model { places, idle_states, .. } = *model;
        let other_states = model.states.len() - idle_states;
        let vector_cells = match lane_use {
            LaneUse::Problems => 1,
            LaneUse::Cells if other_states * places <= T::SHORT_LANES => T::SHORT_LANES,
            LaneUse::Cells => T::LANES,
        };
        let cell_lanes = if lane_use == LaneUse::Problems { T::LANES } else { 1 };
        let permutes = vector_cells * cell_lanes < T::LANES;
        let idle_len = (idle_states * places).next_multiple_of(vector_cells);
        let len = idle_len + (other_states * places).max(1).next_multiple_of(vector_cells);
        Self {
            vector_cells,
            cell_lanes,
            permutes,
            places,
            idle_states,
            other_states,
            is_by_place: false,
            idle_len,
            len,
        }
    }

    /// The order in which each place's other states lie together, if that could need fewer loads.
    pub(crate) fn by_place(self) -> Option<Self> {
        let differs = self.cell_lanes == 1 && self.places > 1 && self.other_states > 1;
        differs.then_some(Self { is_by_place: true, ..self })
    }

    /// How many lanes a vector has.
    #[inline]
    pub(crate) fn lanes(&self) -> usize {
        self.vector_cells * self.cell_lanes
    }

    /// How many values a frame holds.
    #[inline]
    pub(crate) fn frame_len(&self) -> usize {
        self.len * self.cell_lanes
    }

    /// How many values the idle states hold, at the head of a frame.
    pub(crate) fn idle_values(&self) -> usize {
        self.idle_len * self.cell_lanes
    }

    /// How many values a step's rewards are.
    pub(crate) fn row_len(&self) -> usize {
        self.places * self.cell_lanes
    }

    /// A state's first cell, and the distance from one place to the next.
    #[inline]
    pub(crate) fn row(&self, state: usize) -> (usize, usize) {
        match state.checked_sub(self.idle_states) {
            None => (state * self.places, 1),
            Some(state) if self.is_by_place => (self.idle_len + state, self.other_states),
            Some(state) => (self.idle_len + state * self.places, 1),
        }
    }

    pub(crate) fn cell(&self, state: usize, place: usize) -> usize {
        let (first, stride) = self.row(state);
        first + place * stride
    }

    /// The inverse of [`cell`](Self::cell).
    #[inline]
    pub(crate) fn state_and_place(&self, cell: usize) -> (usize, usize) {
        match cell.checked_sub(self.idle_len) {
            None => (cell / self.places, cell % self.places),
            Some(cell) if self.is_by_place => (self.idle_states + cell % self.other_states, cell / self.other_states),
            Some(cell) => (self.idle_states + cell / self.places, cell % self.places),
        }
    }

    /// How many cells the other states have, without padding.
    pub(crate) fn other_cells(&self) -> usize {
        self.other_states * self.places
    }
}
