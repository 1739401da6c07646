//! Which step each record is in.

use gamblor_table::{Horizon, Labels};

use crate::records::distinct;
use crate::wording::*;

/// The step of a record that is in none.
pub(super) const DROPPED: u32 = u32::MAX;

pub(crate) struct Timeline {
    pub(super) steps: Vec<u32>,
    pub(super) labels: Labels,
    /// For each step, whether it is outside the hours that may be played. Empty if none is.
    pub(super) off_hours: Vec<bool>,
    pub(super) horizon: Horizon,
    /// Whether the deadline or the hours begin or end within some step.
    pub(super) has_partial_steps: bool,
    pub(super) notes: Vec<Message>,
}

impl Timeline {
    pub(super) fn new(steps: Vec<u32>, labels: Labels, notes: impl IntoIterator<Item = Message>) -> Self {
        let notes = notes.into_iter().collect();
        Self { steps, labels, off_hours: Vec::new(), horizon: Horizon::default(), has_partial_steps: false, notes }
    }

    pub(crate) fn step(&self, record: usize) -> Option<u32> {
        Some(self.steps[record]).filter(|&step| step != DROPPED)
    }

    /// Whether each record is the step of its own number, and no step is closed.
    pub(super) fn is_plain(&self) -> bool {
        self.steps.iter().copied().eq(0..self.labels.count() as u32) && self.off_hours.is_empty()
    }
}

/// Gives each record's step its new `number`, and drops those that have none below `count`.
pub(super) fn renumber(steps: &mut [u32], count: usize, number: impl Fn(usize) -> Option<usize>) {
    for step in steps.iter_mut().filter(|step| **step != DROPPED) {
        *step = number(*step as usize).filter(|&step| step < count).map_or(DROPPED, |step| step as u32);
    }
}

/// The distinct keys in order, and each record's index among them. A record that is not `kept` is [`DROPPED`].
pub(super) fn ranked(keys: &[i64], kept: impl Fn(usize) -> bool) -> (Vec<i64>, Vec<u32>) {
    let distinct = distinct((0..keys.len()).filter(|&record| kept(record)).map(|record| keys[record]));
    let mut last = 0;
    let ranks = (0..keys.len()).map(|record| {
        if !kept(record) {
            return DROPPED;
        }
        // Most files are in order, so the search is seldom needed.
        let near = (last..distinct.len().min(last + 2)).find(|&rank| distinct[rank] == keys[record]);
        last = near.unwrap_or_else(|| distinct.partition_point(|&key| key < keys[record]));
        last as u32
    });
    let ranks = ranks.collect();
    (distinct, ranks)
}
