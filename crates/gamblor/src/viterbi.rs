//! The most likely states of a hidden Markov model, under rules that decoders usually lack.

use crate::{Resources, Result, Rules, Table};

/// A model's transitions and first probabilities, as logarithms, ready to decode any number of sequences.
#[derive(Clone, Debug)]
pub struct Decoder {}

/// The most likely path.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// The logarithm of its probability.
    pub log_probability: f64,
    /// Its state on each step.
    pub states: Vec<u32>,
}

impl Decoder {
    /// `log_transition[from * states + to]`, where `states` is `log_init.len()`. −∞ is impossible.
    pub fn dense(_log_transition: &[f64], _log_init: &[f64]) -> Result<Self> {
        Ok(Self {})
    }

    /// The possible transitions as `(from, to, logarithm)`, those from a state to itself included.
    pub fn sparse(_log_transition: impl IntoIterator<Item = (usize, usize, f64)>, _log_init: &[f64]) -> Result<Self> {
        Ok(Self {})
    }

    /// Sets the threads, memory and watcher.
    #[must_use]
    pub fn with_resources(self, _resources: Resources) -> Self {
        self
    }

    /// Decodes a table of doubles, steps × states. Of the rules, only `start`, `end`, `pin`, `min_stay` and
    /// `max_moves` may be set. Ties go to the lowest state. NaN and +∞ in the table are errors.
    pub fn decode(&self, _log_probabilities: &Table, _rules: &Rules) -> Result<Decoded> {
        crate::planner::unfinished()
    }
}
