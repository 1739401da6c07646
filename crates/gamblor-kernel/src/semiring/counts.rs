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
    /// The same for the sequences whose sums are right, if the weights never change.
    pub(super) totals: Vec<f64>,
    /// If they change: this sequence's counts for each matrix that it uses.
    pending: HashMap<usize, Vec<f64>>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(trellis: &'a Trellis, counts: Counts<'a>) -> Self {
        let edges = vec![0.0; trellis.backward_entries().count()];
        Self { trellis, counts, totals: edges.clone(), edges, pending: HashMap::new() }
    }

    /// For weights that change: moves the counts of the edges to the matrix that leads out of this step.
    pub(super) fn end_step(&mut self, sequence: usize, step: usize) {
        let size = self.trellis.topology.matrix_len();
        let matrix = self.pending.entry((self.counts.position)(sequence, step)).or_insert_with(|| vec![0.0; size]);
        for (count, entry) in self.edges.iter_mut().zip(self.trellis.backward_entries()) {
            if let Some(entry) = entry {
                matrix[entry] += *count;
            }
            *count = 0.0;
        }
    }

    /// Keeps the counts of this sequence if its sums are right, and otherwise drops them.
    pub(super) fn end_sequence(&mut self, is_right: bool) {
        if is_right {
            self.totals.iter_mut().zip(&self.edges).for_each(|(sum, count)| *sum += count);
            for (matrix, counts) in &self.pending {
                let sums = &mut self.counts.sums[matrix * counts.len()..];
                sums.iter_mut().zip(counts).for_each(|(sum, &count)| *sum += without_floors(count));
            }
        }
        self.edges.fill(0.0);
        self.pending.clear();
    }

    pub(super) fn finish(self) {
        let states = self.trellis.topology.hidden_states;
        for (&count, entry) in self.totals.iter().zip(self.trellis.backward_entries()) {
            if let Some(entry) = entry.filter(|_| without_floors(count) > 0.0) {
                self.counts.sums[(self.counts.position)(entry / states, entry % states)] += count;
            }
        }
    }
}
