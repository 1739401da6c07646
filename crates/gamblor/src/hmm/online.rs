//! The kernel's online Viterbi decoder, with a chain's columns, pins and rules for ending.

use std::borrow::Cow;
use std::sync::Arc;

use gamblor_kernel::{Backend, OnlineViterbi};

use super::automaton::Automaton;
use super::decoder::Decoder;
use super::error::Result;
use super::gates::Gates;
use super::logarithms::{IMPOSSIBLE, check_not_swamped};

pub(super) struct OnlineDecoder {
    automaton: Arc<Automaton>,
    pub(super) viterbi: OnlineViterbi,
}

impl OnlineDecoder {
    /// For at most this many `steps`, if that is known.
    pub(super) fn new(decoder: &Decoder, steps: Option<usize>, max_lag: Option<usize>) -> Result<Self> {
        let automaton = decoder.automaton(steps)?;
        let viterbi = OnlineViterbi::new(&automaton.trellis, max_lag, Backend::chosen());
        Ok(Self { automaton, viterbi })
    }

    /// Refuses to go on once the best path so far has taken a huge score.
    pub(super) fn check_not_swamped(&self) -> Result<()> {
        check_not_swamped(self.viterbi.best_total(&self.automaton.trellis))
    }

    /// Takes rows of so many `columns`, and appends the states that they decide. If the transitions change, `matrices`
    /// lead to each row but a path's first. Returns how many of the rows some path gets past.
    pub(super) fn push(
        &mut self,
        rows: Cow<[f64]>,
        columns: usize,
        pins: impl Iterator<Item = (usize, usize)>,
        matrices: &[f64],
        decided: &mut Vec<i32>,
    ) -> usize {
        let (mut scores, places) = match &self.automaton.columns {
            Some(spreader) => (spreader.spread_rows(&rows, columns).into(), spreader.places),
            None => (rows, columns),
        };
        for (row, state) in pins {
            let admitted = self.automaton.places(&[state]);
            for (place, score) in scores.to_mut()[row * places..][..places].iter_mut().enumerate() {
                if admitted.binary_search(&place).is_err() {
                    *score = IMPOSSIBLE;
                }
            }
        }
        self.viterbi.push(&self.automaton.trellis, &scores, matrices, decided)
    }

    /// Appends the rest of the best path that may end here, and returns its score.
    pub(super) fn finish(&mut self, gates: &Gates, decided: &mut Vec<i32>) -> Option<f64> {
        self.viterbi.finish(&self.automaton.trellis, &gates.last_stage(&self.automaton), decided)
    }

    /// Appends the rest of the best path so far, if it has begun, and returns its score. The next row begins a new path.
    pub(super) fn break_off(&mut self, decided: &mut Vec<i32>) -> Option<f64> {
        self.viterbi.break_off(&self.automaton.trellis, decided)
    }
}
