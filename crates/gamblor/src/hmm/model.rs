//! A model as its user describes it.

use std::borrow::Cow;
use std::sync::Arc;

use gamblor_kernel::Ties;

use super::chain::{Chain, Emission};
use super::constraints::Constraints;
use super::decoder::Decoder;
use super::error::{DecodeError, Result};
use super::logarithms::{check_logarithms, logarithm_of};
use super::storage::{Float, MOST_ROWS, ScoreSource, widened};
use super::transitions::{GivenTransitions, Reading, StackStorage, Transitions};
use crate::Resources;

/// A hidden Markov model or a linear-chain CRF, and its rules. Nothing is checked until [`build`](Self::build).
#[derive(Clone, Debug)]
#[must_use]
pub struct Model<'a> {
    states: usize,
    transitions: GivenTransitions<'a>,
    has_transition_probabilities: bool,
    init: Option<Cow<'a, [f64]>>,
    has_initial_probabilities: bool,
    log_final: Option<Cow<'a, [f64]>>,
    emission: Option<&'a [usize]>,
    constraints: Constraints,
    is_as_given: bool,
    ties: Ties,
    resources: Resources,
}

impl<'a> Model<'a> {
    /// From `log_transition[from * states + to]`.
    pub fn dense<T: Float>(states: usize, log_transition: &'a [T]) -> Self {
        Self::new(states, GivenTransitions::Dense(widened(log_transition)))
    }

    /// From the possible transitions as `(from, to, score)`, including those from a state to itself. If a pair is
    /// listed twice, the higher score counts.
    pub fn sparse<T: Float>(states: usize, log_transition: impl IntoIterator<Item = (usize, usize, T)>) -> Self {
        let entries = log_transition.into_iter().map(|(from, to, score)| (from, to, score.into())).collect();
        Self::new(states, GivenTransitions::Sparse(entries))
    }

    /// For transitions that change: a stack of matrices, each as for [`dense`](Self::dense).
    /// [`Sequences::transition_index`](super::Sequences::transition_index) says which one each step has.
    pub fn changing<T: Float>(states: usize, stack: &[T]) -> Self {
        Self::new(states, GivenTransitions::Stack(StackStorage::Owned(widened(stack).into_owned())))
    }

    /// The same without a copy. Each row of the source is a matrix.
    pub fn changing_from_source(states: usize, source: Arc<dyn ScoreSource>, matrices: usize) -> Self {
        Self::new(states, GivenTransitions::Stack(StackStorage::Source { source, matrices }))
    }

    fn new(states: usize, transitions: GivenTransitions<'a>) -> Self {
        Self {
            states,
            transitions,
            has_transition_probabilities: false,
            init: None,
            has_initial_probabilities: false,
            log_final: None,
            emission: None,
            constraints: Constraints::default(),
            is_as_given: false,
            ties: Ties::LowestPlace,
            resources: Resources::new(),
        }
    }

    /// Says that the transitions were given as probabilities, not as logarithms. 0 is impossible.
    pub fn transitions_are_probabilities(self) -> Self {
        Self { has_transition_probabilities: true, ..self }
    }

    /// Sets the score of beginning in each state. By default all are 0.
    pub fn log_init<T: Float>(self, scores: &'a [T]) -> Self {
        Self { init: Some(widened(scores)), has_initial_probabilities: false, ..self }
    }

    /// The same from probabilities.
    pub fn init<T: Float>(self, probabilities: &'a [T]) -> Self {
        Self { init: Some(widened(probabilities)), has_initial_probabilities: true, ..self }
    }

    /// Sets the score of ending in each state. By default all are 0.
    pub fn log_final<T: Float>(self, scores: &'a [T]) -> Self {
        Self { log_final: Some(widened(scores)), ..self }
    }

    /// Has each state score the column `columns[state]` of the observations. Several states may share a column.
    pub fn emission(self, columns: &'a [usize]) -> Self {
        Self { emission: Some(columns), ..self }
    }

    /// Sets the shortest run of a state: one number, or one for each state. It multiplies the work by about that
    /// number. A sequence's first and last runs may be shorter, unless the model is [`strict`](Self::strict).
    pub fn min_stay(mut self, steps: &[usize]) -> Self {
        self.constraints.min_stay = steps.to_vec();
        self
    }

    /// Sets the longest run of a state in the same way. It binds every run. `usize::MAX` is no limit.
    pub fn max_stay(mut self, steps: &[usize]) -> Self {
        self.constraints.max_stay = steps.to_vec();
        self
    }

    /// Makes [`min_stay`](Self::min_stay) bind a sequence's first and last runs too.
    pub fn strict(mut self) -> Self {
        self.constraints.is_strict = true;
        self
    }

    /// Allows at most this many changes of state in a sequence. It multiplies the work by that number.
    pub fn max_moves(mut self, moves: usize) -> Self {
        self.constraints.max_moves = moves;
        self
    }

    /// Accepts a model that looks like a mistake: see [`build`](Self::build).
    pub fn as_given(self) -> Self {
        Self { is_as_given: true, ..self }
    }

    /// Decides ties as hmmlearn does: for the lowest last state, and then for the highest state before each.
    pub fn prefer_high_states(self) -> Self {
        Self { ties: Ties::HighestSource, ..self }
    }

    /// Sets the threads, the memory and the watcher.
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// Checks the model, and prepares it. The matrices of a stack are checked later, when a step needs them.
    ///
    /// # Errors
    /// [`Shape`](DecodeError::Shape) if there are no states, or an argument has the wrong size.
    ///
    /// [`Value`](DecodeError::Value) if a score is NaN or +∞, a probability is not from 0 to 1, or a limit is out of
    /// range. Unless the model is [`as_given`](Self::as_given), also if it is probably a mistake:
    /// - the logarithms have no negative entry, and each row sums to 1;
    /// - sparse logarithms list −∞, or have a state with no way out;
    /// - a state has a least stay above 1, and can never follow itself.
    pub fn build(self) -> Result<Decoder> {
        let states = self.states;
        if !(1..=MOST_ROWS).contains(&states) {
            return Err(DecodeError::Shape(format!("a model has from 1 to {MOST_ROWS} states, not {states}")));
        }
        self.constraints.check(states)?;
        let begin = self.checked_init()?;
        let end = self.log_final.as_ref().map(|scores| self.checked_scores("log_final", scores)).transpose()?;
        let emission = self.emission.map(|columns| self.checked_emission(columns)).transpose()?;
        let reading = self.reading();
        let transitions = Transitions::new(self.transitions, states, reading)?;
        if !self.is_as_given {
            refuse_stays_without_loops(&self.constraints, &transitions, states)?;
        }
        let chain = Chain { states, transitions, begin, end, emission, constraints: self.constraints, ties: self.ties };
        Ok(Decoder::new(chain, self.resources))
    }

    fn reading(&self) -> Reading {
        if self.has_transition_probabilities {
            Reading::Probabilities
        } else if self.is_as_given {
            Reading::LogarithmsAsGiven
        } else {
            Reading::Logarithms
        }
    }

    fn check_one_for_each_state(&self, name: &str, found: usize) -> Result<()> {
        if found == self.states {
            return Ok(());
        }
        Err(DecodeError::Shape(format!("`{name}` has shape ({found},), but there are {} states", self.states)))
    }

    fn checked_init(&self) -> Result<Arc<[f64]>> {
        let Some(init) = &self.init else { return Ok(vec![0.0; self.states].into()) };
        if !self.has_initial_probabilities {
            return self.checked_scores("log_init", init);
        }
        self.check_one_for_each_state("init", init.len())?;
        let logarithm = |(state, &probability)| logarithm_of(probability, || format!("`init[{state}]`"));
        init.iter().enumerate().map(logarithm).collect()
    }

    fn checked_scores(&self, name: &str, scores: &[f64]) -> Result<Arc<[f64]>> {
        self.check_one_for_each_state(name, scores.len())?;
        check_logarithms(scores, |state| format!("`{name}[{state}]`"))?;
        Ok(scores.into())
    }

    fn checked_emission(&self, columns: &[usize]) -> Result<Emission> {
        self.check_one_for_each_state("emission", columns.len())?;
        if let Some(state) = columns.iter().position(|&column| column >= MOST_ROWS) {
            return Err(DecodeError::Value(format!("`emission[{state}]` is {}, which is no column", columns[state])));
        }
        Ok(Emission::new(columns.iter().map(|&column| column as u32).collect()))
    }
}

/// Such a state could only ever be the first or the last, so paths would avoid it without a word.
fn refuse_stays_without_loops(constraints: &Constraints, transitions: &Transitions, states: usize) -> Result<()> {
    let must_stay = (0..states).filter(|&state| constraints.least(state) > 1).collect();
    let Some(state) = transitions.first_without_loop(must_stay)? else { return Ok(()) };
    Err(DecodeError::Value(format!(
        "`min_stay` is {}, but state {state} can never follow itself, so no path could pass through it. \
         Give that state a `min_stay` of 1, or set `as_given=True` if this is meant",
        constraints.least(state)
    )))
}
