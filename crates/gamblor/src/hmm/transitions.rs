//! A model's transitions in each of their three forms, and the checks on them.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use gamblor_kernel::Graph;

use super::error::{DecodeError, Result};
use super::logarithms::{IMPOSSIBLE, LogReader, check_logarithms, logarithm_of};
use super::storage::{ScoreSource, ScoreTable, Storage};

/// Rows of probabilities that people have typed sum to 1 within this.
const TYPED_SUM_ERROR: f64 = 0.011;

const WHAT_SETTLES_IT: &str =
    "Pass probabilities to `Decoder.from_probabilities`, or set `as_given=True` if these logarithms are meant";

/// A source, a target and a score.
pub(super) type Entry = (usize, usize, f64);

#[derive(Clone)]
pub(super) enum StackStorage {
    Owned(Vec<f64>),
    Source { source: Arc<dyn ScoreSource>, matrices: usize },
}

/// Transitions as they were given.
#[derive(Clone)]
pub(super) enum GivenTransitions<'a> {
    Dense(Cow<'a, [f64]>),
    Sparse(Vec<Entry>),
    Stack(StackStorage),
}

/// The matrices of transitions that change. A matrix is checked when it is read.
pub(super) struct Stack {
    storage: StackStorage,
    states: usize,
    holds_probabilities: bool,
}

impl Stack {
    /// A matrix on each row.
    fn table(&self) -> ScoreTable<'_> {
        let columns = self.states * self.states;
        match &self.storage {
            StackStorage::Owned(scores) => ScoreTable::of_slice(scores, columns),
            StackStorage::Source { source, matrices } => {
                ScoreTable { storage: Storage::Source(&**source), rows: *matrices, columns }
            }
        }
    }

    pub(super) fn matrices(&self) -> usize {
        self.table().rows
    }

    pub(super) fn reader(&self) -> LogReader<'_> {
        let name = name(self.holds_probabilities);
        let position =
            move |matrix, entry| format!("`{name}[{matrix}, {}, {}]`", entry / self.states, entry % self.states);
        LogReader::new(self.table(), None, Box::new(position)).holding_probabilities(self.holds_probabilities)
    }

    /// Whether `test` holds for some matrix. It reads no further than the first such one.
    pub(super) fn any_matrix(&self, mut test: impl FnMut(&[f64]) -> bool) -> Result<bool> {
        let reader = self.reader();
        for block in reader.table.blocks(0..self.matrices()) {
            if reader.read(block)?.chunks(reader.table.columns).any(&mut test) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The form in which transitions were given, which their expected counts have too.
pub(super) enum Form {
    Dense,
    Sparse(Vec<Entry>),
    Stack(Stack),
}

/// Checked logarithms, as the kernel takes them. With a stack, every move and stay weighs 0.
pub(super) struct Transitions {
    /// One graph: the transitions between different states.
    pub(super) moves: Arc<[Graph<f64>]>,
    /// The transition from each state to itself.
    pub(super) stay: Arc<[f64]>,
    pub(super) form: Form,
}

impl fmt::Debug for GivenTransitions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dense(_) => "Dense",
            Self::Sparse(_) => "Sparse",
            Self::Stack(_) => "Stack",
        })
    }
}

/// How the numbers of [`GivenTransitions`] are to be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Probabilities,
    /// Logarithms, unless they look like a mistake.
    Logarithms,
    LogarithmsAsGiven,
}

impl Transitions {
    pub(super) fn new(given: GivenTransitions, states: usize, reading: Reading) -> Result<Self> {
        match given {
            GivenTransitions::Dense(matrix) => Self::dense(matrix, states, reading),
            GivenTransitions::Sparse(entries) => Self::sparse(entries, states, reading),
            GivenTransitions::Stack(storage) => Self::changing(storage, states, reading),
        }
    }

    fn dense(mut matrix: Cow<[f64]>, states: usize, reading: Reading) -> Result<Self> {
        let name = name(reading == Reading::Probabilities);
        if Some(matrix.len()) != states.checked_mul(states) {
            let found = matrix.len();
            return Err(DecodeError::Shape(format!("`{name}` has {found} numbers, but needs {states} × {states}")));
        }
        let position = |entry| format!("`{name}[{}, {}]`", entry / states, entry % states);
        if reading == Reading::Probabilities {
            let logarithm = |(entry, &probability)| logarithm_of(probability, || position(entry));
            matrix = matrix.iter().enumerate().map(logarithm).collect::<Result<_>>()?;
        }
        check_logarithms(&matrix, position)?;
        if reading == Reading::Logarithms && is_stochastic(&matrix, states) {
            return Err(these_are_probabilities());
        }
        let stay = matrix.iter().step_by(states + 1).copied().collect();
        Ok(Self { moves: Arc::new([Graph::matrix(states, &matrix)]), stay, form: Form::Dense })
    }

    fn sparse(mut entries: Vec<Entry>, states: usize, reading: Reading) -> Result<Self> {
        let name = name(reading == Reading::Probabilities);
        let mut stay = vec![IMPOSSIBLE; states];
        for (from, to, score) in &mut entries {
            let position = || format!("`{name}[{from}, {to}]`");
            if (*from).max(*to) >= states {
                return Err(DecodeError::Value(format!("{} is given, but there are only {states} states", position())));
            }
            if reading == Reading::Probabilities {
                *score = logarithm_of(*score, position)?;
            }
            check_logarithms(&[*score], |_| position())?;
            if from == to {
                stay[*from] = stay[*from].max(*score);
            }
        }
        if reading == Reading::Logarithms {
            refuse_doubtful_entries(&entries, states)?;
        }
        let edges = entries.iter().map(|&(from, to, score)| (from as u32, to as u32, score)).collect();
        Ok(Self { moves: Arc::new([Graph::listed(states, 1, edges)]), stay: stay.into(), form: Form::Sparse(entries) })
    }

    fn changing(storage: StackStorage, states: usize, reading: Reading) -> Result<Self> {
        let stack = Stack { storage, states, holds_probabilities: reading == Reading::Probabilities };
        stack.table().check_shape(name(stack.holds_probabilities))?;
        let may_be_mistaken = reading == Reading::Logarithms && stack.matrices() > 0;
        if may_be_mistaken && !stack.any_matrix(|matrix| !is_stochastic(matrix, states))? {
            return Err(these_are_probabilities());
        }
        let moves = Arc::new([Graph::complete(states, 0.0)]);
        Ok(Self { moves, stay: vec![0.0; states].into(), form: Form::Stack(stack) })
    }

    pub(super) fn stack(&self) -> Option<&Stack> {
        match &self.form {
            Form::Stack(stack) => Some(stack),
            _ => None,
        }
    }

    /// How many scores one step has.
    pub(super) fn per_step(&self) -> usize {
        match &self.form {
            Form::Sparse(entries) => entries.len(),
            Form::Dense | Form::Stack(_) => self.stay.len().saturating_pow(2),
        }
    }

    /// The score of one transition, in time that grows with the transitions into `to`.
    pub(super) fn score(&self, from: usize, to: usize) -> f64 {
        if from == to {
            return self.stay[to];
        }
        let mut found = IMPOSSIBLE;
        self.moves[0].moves_into(to, |source, score| {
            if source == from {
                found = score;
            }
        });
        found
    }

    /// The first of some states that can never follow itself.
    pub(super) fn first_without_loop(&self, mut states: Vec<usize>) -> Result<Option<usize>> {
        states.retain(|&state| self.stack().is_some() || self.stay[state] == IMPOSSIBLE);
        match self.stack() {
            // With no matrices, no sequence has a second step for a rule to bind.
            Some(stack) if stack.matrices() == 0 => states.clear(),
            Some(stack) if !states.is_empty() => {
                stack.any_matrix(|matrix| {
                    states.retain(|&state| matrix[state * (stack.states + 1)] == IMPOSSIBLE);
                    states.is_empty()
                })?;
            }
            _ => {}
        }
        Ok(states.first().copied())
    }
}

fn name(holds_probabilities: bool) -> &'static str {
    if holds_probabilities { "transition" } else { "log_transition" }
}

fn is_about_one(sum: f64) -> bool {
    (sum - 1.0).abs() <= TYPED_SUM_ERROR
}

/// Whether no entry is negative, and each row sums to 1.
fn is_stochastic(matrix: &[f64], states: usize) -> bool {
    matrix.chunks(states).all(|row| row.iter().all(|&entry| entry >= 0.0) && is_about_one(row.iter().sum()))
}

fn these_are_probabilities() -> DecodeError {
    DecodeError::Value(format!(
        "`log_transition` has no negative entry and its rows sum to 1, so it holds probabilities, not logarithms. \
         {WHAT_SETTLES_IT}"
    ))
}

/// A sparse matrix that is made from dense logarithms drops each log 1 = 0, and keeps each log 0 = −∞.
fn refuse_doubtful_entries(entries: &[Entry], states: usize) -> Result<()> {
    let dropped = |evidence: String| {
        Err(DecodeError::Value(format!(
            "`log_transition` is sparse and {evidence}, so it has probably dropped each log 1 = 0, which makes \
             the transitions of probability 1 impossible. {WHAT_SETTLES_IT}"
        )))
    };
    let mut row_sums = vec![None; states];
    for &(from, to, score) in entries {
        if score == IMPOSSIBLE {
            return dropped(format!("stores -inf at [{from}, {to}]"));
        }
        *row_sums[from].get_or_insert(0.0) += score;
    }
    if let Some(state) = row_sums.iter().position(Option::is_none) {
        return dropped(format!("has no way out of state {state}"));
    }
    if entries.iter().all(|&(_, _, score)| score >= 0.0) && row_sums.into_iter().flatten().all(is_about_one) {
        return Err(these_are_probabilities());
    }
    Ok(())
}
