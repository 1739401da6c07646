//! The cells of a frame, and the edges between two frames.

use std::sync::Arc;

use super::arithmetic::{LANES, LogScale, Semiring, lift, without_floors};
use crate::model::{ArcKind, Model, Rate, Stage};
use crate::viterbi::Prepared;

/// The number of the list of arcs that step 0 has.
pub(super) const FIRST_ARCS: usize = 0;

/// The number of the list that every later step has.
pub(super) const LATER_ARCS: usize = 1;

/// A model, and how its frames lie: a padded row of places for each automaton state.
pub(super) struct Topology {
    pub(super) prepared: Prepared<f64>,
    pub(super) hidden_states: usize,
    /// Each place's hidden state, unless the places are the hidden states.
    pub(super) hidden_state_of: Option<Arc<[u32]>>,
    pub(super) is_changing: bool,
    pub(super) places: usize,
    /// The places in whole vectors.
    pub(super) width: usize,
    pub(super) frame_len: usize,
}

/// A cell that a path may come from, or finish in.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) cell: usize,
    /// Its total, plus the weight of the edge or of finishing.
    pub(super) total: f64,
    /// Of two with the same total, the lower is preferred.
    pub(super) tie: (u32, u32),
}

impl Candidate {
    pub(super) const NONE: Self = Self { cell: 0, total: f64::NEG_INFINITY, tie: (0, 0) };

    /// Becomes the other, if that is preferred.
    #[inline(always)]
    pub(super) fn improve(&mut self, other: Self) {
        if other.total > self.total || (other.total == self.total && other.tie < self.tie) {
            *self = other;
        }
    }
}

impl Topology {
    pub(super) fn new(model: Model<f64>, hidden_state_of: Option<Arc<[u32]>>, is_changing: bool) -> Self {
        assert!(model.arcs.len() == 2 && model.depth() == 1 && model.ties.go_by_place());
        assert!(model.arcs[FIRST_ARCS].iter().all(|arc| arc.kind == ArcKind::Begin));
        assert!(model.arcs.iter().flatten().all(|arc| arc.offset == 0.0));
        assert!(model.states.iter().all(|&rate| rate == Some(Rate::PLAIN)));
        let places = model.places;
        assert!(hidden_state_of.as_ref().is_none_or(|states| states.len() == places && states.is_sorted()));
        let hidden_states = hidden_state_of.as_ref().map_or(places, |states| states[places - 1] as usize + 1);
        let width = places.next_multiple_of(LANES);
        let frame_len = model.states.len() * width;
        Self { prepared: Prepared::new(model), hidden_states, hidden_state_of, is_changing, places, width, frame_len }
    }

    #[inline]
    pub(super) fn model(&self) -> &Model<f64> {
        self.prepared.model()
    }

    /// How many weights each step has of its own.
    pub(super) fn matrix_len(&self) -> usize {
        if self.is_changing { self.hidden_states.pow(2) } else { 0 }
    }

    /// Whether each cell is a hidden state, and no rule is counted.
    pub(super) fn is_plain(&self) -> bool {
        self.frame_len == self.width && self.hidden_state_of.is_none()
    }

    /// Whether each cell is a place, and the weights never change.
    pub(super) fn has_one_fixed_matrix(&self) -> bool {
        self.frame_len == self.width && !self.is_changing
    }

    #[inline]
    pub(super) fn hidden_state(&self, place: usize) -> usize {
        self.hidden_state_of.as_ref().map_or(place, |states| states[place] as usize)
    }

    /// A cell's automaton state and place.
    #[inline]
    pub(super) fn state_and_place(&self, cell: usize) -> (usize, usize) {
        if cell < self.width { (0, cell) } else { (cell / self.width, cell % self.width) }
    }

    /// A cell's hidden state, as paths report it.
    #[inline]
    pub(super) fn label(&self, cell: usize) -> i32 {
        self.hidden_state(self.state_and_place(cell).1) as i32
    }

    /// Where an edge's weight lies in a step's matrix.
    #[inline]
    pub(super) fn entry(&self, source: usize, target: usize) -> usize {
        self.hidden_state(source) * self.hidden_states + self.hidden_state(target)
    }

    /// Visits each cell of the frame `before` that has an edge into a cell. `matrix` has the weights, if they change.
    #[inline]
    pub(super) fn predecessors(
        &self,
        cell: usize,
        before: &[f64],
        matrix: Option<&[f64]>,
        mut visit: impl FnMut(Candidate),
    ) {
        let model = self.model();
        let (state, target) = self.state_and_place(cell);
        for (listed, arc) in (0..).zip(model.arcs_into(LATER_ARCS, state)) {
            model.edges_into(arc.kind, target, |source, weight| {
                let weight = matrix.map_or(weight, |matrix| matrix[self.entry(source, target)]);
                let cell = arc.from * self.width + source;
                visit(Candidate { cell, total: before[cell] + weight, tie: (model.ties.rank(source) as u32, listed) });
            });
        }
    }

    /// Visits each cell of the `last` frame in which its stage lets a path finish.
    pub(super) fn finishes(&self, stage: &Stage, last: &[f64], mut visit: impl FnMut(Candidate)) {
        for (listed, state) in (0..).zip(stage.final_states.iter()) {
            for place in (0..self.places).filter(|&place| stage.may_finish_at(place)) {
                let cell = state * self.width + place;
                visit(Candidate {
                    cell,
                    total: last[cell] + self.model().end_weight(place),
                    tie: (place as u32, listed),
                });
            }
        }
    }

    /// The cell of the `last` frame in which the best path finishes.
    pub(super) fn best_finish(&self, stage: &Stage, last: &[f64]) -> Candidate {
        let mut best = Candidate::NONE;
        self.finishes(stage, last, |finish| best.improve(finish));
        best
    }

    /// What finishing adds to each cell. What is divided out goes to `scale`.
    pub(super) fn finishing_frame<S: Semiring>(&self, stage: &Stage, scale: &mut LogScale) -> Vec<f64> {
        let mut frame = vec![f64::NEG_INFINITY; self.frame_len];
        self.finishes(stage, &vec![0.0; self.frame_len], |finish| frame[finish.cell] = finish.total);
        scale.add(lift::<S>(&mut frame));
        frame
    }

    /// Writes what arrives in each cell on step 0, and returns the logarithm of what was divided out.
    #[inline(never)]
    pub(super) fn begin<S: Semiring>(&self, frame: &mut [f64]) -> f64 {
        let model = self.model();
        frame.fill(f64::NEG_INFINITY);
        for arc in &model.arcs[FIRST_ARCS] {
            (0..self.places).for_each(|place| frame[arc.to * self.width + place] = model.begin_weight(place));
        }
        lift::<S>(frame)
    }

    /// Writes each hidden state's share of some `products`, which have this `sum`, to a step's row of `shares`.
    /// It overwrites the products.
    #[inline(always)]
    pub(super) fn write_shares(&self, products: &mut [f64], sum: f64, step: usize, shares: &mut [f64]) {
        let shares = &mut shares[step * self.hidden_states..][..self.hidden_states];
        let (by_place, other_rows) = products.split_at_mut(self.width);
        for row in other_rows.chunks_exact(self.width) {
            by_place.iter_mut().zip(row).for_each(|(sum, product)| *sum += product);
        }
        let factor = 1.0 / sum;
        by_place.iter_mut().for_each(|share| *share = without_floors(*share * factor));
        match &self.hidden_state_of {
            Some(states) => {
                shares.fill(0.0);
                states.iter().zip(by_place).for_each(|(&state, share)| shares[state as usize] += *share);
            }
            None => shares.copy_from_slice(&by_place[..self.places]),
        }
    }
}
