//! A decoder's model.

use gamblor::viterbi;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use super::scores::ScoreSource;

/// Python's `Model`.
#[derive(FromPyObject)]
pub(super) struct Model<'py> {
    states: usize,
    #[pyo3(attribute("native_transition"))]
    transition: Transition<'py>,
    has_transition_probabilities: bool,
    init: Option<PyReadonlyArray1<'py, f64>>,
    has_initial_probabilities: bool,
    log_final: Option<PyReadonlyArray1<'py, f64>>,
    emission: Option<Vec<usize>>,
    min_stay: Vec<usize>,
    max_stay: Vec<Option<usize>>,
    is_strict: bool,
    max_moves: Option<usize>,
    is_as_given: bool,
    prefers_high_states: bool,
}

#[derive(FromPyObject)]
enum Transition<'py> {
    Dense(PyReadonlyArray1<'py, f64>),
    /// Sources, targets and scores.
    Sparse(PyReadonlyArray1<'py, usize>, PyReadonlyArray1<'py, usize>, PyReadonlyArray1<'py, f64>),
    /// `None` is a stack of no matrices.
    Stack(Option<Bound<'py, ScoreSource>>),
}

impl Model<'_> {
    pub(super) fn described(&self) -> PyResult<viterbi::Model<'_>> {
        let mut model = self.with_transitions()?;
        if self.has_transition_probabilities {
            model = model.transitions_are_probabilities();
        }
        if let Some(init) = &self.init {
            let init = init.as_slice()?;
            model = if self.has_initial_probabilities { model.init(init) } else { model.log_init(init) };
        }
        if let Some(scores) = &self.log_final {
            model = model.log_final(scores.as_slice()?);
        }
        if let Some(columns) = &self.emission {
            model = model.emission(columns);
        }
        if self.is_as_given {
            model = model.as_given();
        }
        if self.prefers_high_states {
            model = model.prefer_high_states();
        }
        Ok(self.with_limits(model))
    }

    fn with_transitions(&self) -> PyResult<viterbi::Model<'_>> {
        Ok(match &self.transition {
            Transition::Dense(matrix) => viterbi::Model::dense(self.states, matrix.as_slice()?),
            Transition::Sparse(sources, targets, scores) => {
                let entries = sources.as_slice()?.iter().zip(targets.as_slice()?).zip(scores.as_slice()?);
                viterbi::Model::sparse(self.states, entries.map(|((&from, &to), &score)| (from, to, score)))
            }
            Transition::Stack(Some(stack)) => {
                viterbi::Model::changing_from_source(self.states, stack.get().source.clone(), stack.get().rows)
            }
            Transition::Stack(None) => viterbi::Model::changing::<f64>(self.states, &[]),
        })
    }

    fn with_limits<'a>(&self, model: viterbi::Model<'a>) -> viterbi::Model<'a> {
        let max_stay: Vec<usize> = self.max_stay.iter().map(|steps| steps.unwrap_or(usize::MAX)).collect();
        let model = model.min_stay(&self.min_stay).max_stay(&max_stay).max_moves(self.max_moves.unwrap_or(usize::MAX));
        if self.is_strict { model.strict() } else { model }
    }
}
