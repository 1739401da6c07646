//! The expected number of uses of each transition.
//!
//! A sequence's counts are *pending* until its sums are known to be right, since it may have to be done again in
//! logarithms.

use std::collections::HashMap;

use super::arithmetic::without_floors;
use super::trellis::Trellis;

/// Where expected counts are added.
pub struct Counts<'a> {
    /// The sums so far.
    pub sums: &'a mut [f64],
    /// If the weights never change, it is given a transition's two hidden states, and says which sum is its. If they
    /// change, it is given a sequence and a step, and says which matrix of `sums` leads out of that step.
    pub position: &'a (dyn Fn(usize, usize) -> usize + Sync),
}

/// Collects the counts of some sequences.
pub(super) struct Tally<'a> {
    trellis: &'a Trellis,
    counts: Counts<'a>,
    /// A count for each backward weight: of this sequence, or of this step if the weights change.
    pub(super) edges: Vec<f64>,
    /// The same for the earlier sequences, if the weights never change.
    accepted_edges: Vec<f64>,
    /// If they change: this sequence's counts for each matrix that it uses, and where each matrix begins among them.
    pending: Vec<f64>,
    pending_starts: HashMap<usize, usize>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(trellis: &'a Trellis, counts: Counts<'a>) -> Self {
        let edges = vec![0.0; trellis.backward_entries().count()];
        Self {
            trellis,
            counts,
            accepted_edges: edges.clone(),
            edges,
            pending: Vec::new(),
            pending_starts: HashMap::new(),
        }
    }

    fn matrix_size(&self) -> usize {
        self.trellis.topology.hidden_states.pow(2)
    }

    /// For weights that change: moves the counts of the edges to the matrix that leads out of this step.
    pub(super) fn end_step(&mut self, sequence: usize, step: usize) {
        let size = self.matrix_size();
        let matrix = (self.counts.position)(sequence, step);
        let start = *self.pending_starts.entry(matrix).or_insert(self.pending.len());
        self.pending.resize(self.pending.len().max(start + size), 0.0);
        for (count, entry) in self.edges.iter_mut().zip(self.trellis.backward_entries()) {
            if let Some(entry) = entry {
                self.pending[start + entry] += *count;
            }
            *count = 0.0;
        }
    }

    /// Keeps the counts of this sequence if its sums are right, and otherwise drops them.
    pub(super) fn end_sequence(&mut self, is_right: bool) {
        let size = self.matrix_size();
        if is_right {
            self.accepted_edges.iter_mut().zip(&self.edges).for_each(|(sum, count)| *sum += count);
            for (&matrix, &start) in &self.pending_starts {
                let sums = &mut self.counts.sums[matrix * size..][..size];
                sums.iter_mut().zip(&self.pending[start..]).for_each(|(sum, &count)| *sum += without_floors(count));
            }
        }
        self.edges.fill(0.0);
        self.pending.clear();
        self.pending_starts.clear();
    }

    pub(super) fn finish(self) {
        let states = self.trellis.topology.hidden_states;
        for (&count, entry) in self.accepted_edges.iter().zip(self.trellis.backward_entries()) {
            if let Some(entry) = entry.filter(|_| without_floors(count) > 0.0) {
                self.counts.sums[(self.counts.position)(entry / states, entry % states)] += count;
            }
        }
    }
}
