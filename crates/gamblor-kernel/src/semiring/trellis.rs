//! A model that is ready for sums. Each question that it answers has a file of its own.

use std::sync::{Arc, OnceLock};

use super::arithmetic::Semiring;
use super::incoming::IncomingEdges;
use super::observed::Observed;
use super::topology::Topology;
use super::weights::{Direction, StepWeights};
use crate::model::Model;
use crate::viterbi::{Prepared, Search};

/// A model of logarithms, whose places stand for hidden states. Several places may stand for one.
pub struct Trellis {
    pub(super) topology: Topology,
    /// For each semiring and direction, once they are needed.
    weights: [[OnceLock<StepWeights>; 2]; 3],
    backward_entries: OnceLock<StepWeights>,
    incoming: OnceLock<Option<IncomingEdges>>,
    resumed: OnceLock<Prepared<f64>>,
}

impl Trellis {
    /// `hidden_state_of` gives each place's hidden state, in rising order and leaving none out, unless the places are
    /// the hidden states. If it `is_changing`, the model says only which edges there are, and each weighs what the
    /// step's matrix has for its two hidden states.
    ///
    /// # Panics
    /// Unless the model has one list of arcs that begins and one that goes on, with no offsets and no longer moves; every
    /// state earns its rewards as they stand; and ties go by place.
    pub fn new(model: Model<f64>, hidden_state_of: Option<Arc<[u32]>>, is_changing: bool) -> Self {
        let topology = Topology::new(model, hidden_state_of, is_changing);
        Self {
            topology,
            weights: Default::default(),
            backward_entries: OnceLock::new(),
            incoming: OnceLock::new(),
            resumed: OnceLock::new(),
        }
    }

    /// Panics unless the sequences fit the model.
    pub(super) fn search<'a>(&'a self, observed: Observed<'a>) -> Search<'a, f64> {
        let Observed { timetable, rewards, matrices, settings } = observed;
        assert_eq!(matrices.is_some(), self.topology.is_changing, "weights that change need their matrices");
        Search { prepared: &self.topology.prepared, timetable, source: rewards, settings }.checked()
    }

    pub(super) fn weights<S: Semiring>(&self, direction: Direction) -> &StepWeights {
        self.weights[S::NUMBER][direction as usize].get_or_init(|| StepWeights::new::<S>(&self.topology, direction))
    }

    pub(super) fn incoming(&self) -> Option<&IncomingEdges> {
        self.incoming.get_or_init(|| IncomingEdges::new(&self.topology)).as_ref()
    }

    /// The model with no cost of beginning. Given an earlier frame as its first rewards, it goes on from there.
    pub(super) fn resumed(&self) -> &Prepared<f64> {
        self.resumed.get_or_init(|| Prepared::new(Model { begin: None, ..self.topology.model().clone() }))
    }

    /// For each backward weight, its position in a matrix of hidden states.
    pub(super) fn backward_entries(&self) -> impl Iterator<Item = Option<usize>> {
        let weights =
            self.backward_entries.get_or_init(|| StepWeights::of_entries(&self.topology, Direction::Backward));
        weights.values.iter().map(|&entry| (entry >= 0.0).then_some(entry as usize))
    }
}
