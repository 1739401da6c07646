//! A model, checked once.

use std::sync::Arc;

use gamblor_kernel::{Graph, Ties, Value};

use super::automaton::Known;
use super::stays::Limits;
use crate::table::LONGEST_SIDE;
use crate::{Error, Resources, Result, Table};

/// Larger logarithms than this could add up to infinity.
pub(super) const LARGEST: f64 = f64::BOUND / LONGEST_SIDE as f64;

/// A model's transitions and first probabilities, as logarithms, ready to decode any number of sequences, from any
/// number of threads.
///
/// It finds the structure of the transitions for itself: a band or other diagonals, one weight for most pairs, few
/// edges, or none of those.
#[derive(Clone, Debug)]
pub struct Decoder {
    pub(super) moves: Arc<[Graph<f64>]>,
    pub(super) stay: Arc<[f64]>,
    /// If the transitions change, a matrix on each row. Then every move and stay above weighs 0.
    pub(super) stack: Option<Table>,
    pub(super) begin: Arc<[f64]>,
    pub(super) end: Option<Arc<[f64]>>,
    /// Each state's column, and how many columns that takes.
    pub(super) emission: Option<(Arc<[u32]>, usize)>,
    /// Each has one number, or one for each state.
    pub(super) min_stay: Vec<usize>,
    pub(super) max_stay: Vec<usize>,
    pub(super) is_strict: bool,
    pub(super) ties: Ties,
    pub(super) resources: Resources,
    pub(super) known: Arc<Known>,
}

impl Decoder {
    /// From `log_transition[from * states + to]`, where `states` is `log_init.len()`. −∞ is impossible.
    ///
    /// # Errors
    /// If there are no states, the sizes disagree, or a logarithm is NaN or +∞.
    pub fn dense(log_transition: &[f64], log_init: &[f64]) -> Result<Self> {
        let states = count_states(log_init)?;
        check_square(states, log_transition.len())?;
        check_logarithms(log_transition, |index| {
            format!("the transition from {} to {}", index / states, index % states)
        })?;
        let stay = log_transition.iter().step_by(states + 1).copied().collect();
        Ok(Self::new(Graph::matrix(states, log_transition), stay, log_init))
    }

    /// From the possible transitions as `(from, to, logarithm)`, those from a state to itself included.
    /// Of two for one pair, the likelier counts.
    ///
    /// # Errors
    /// If there are no states, a transition names one that `log_init` lacks, or a logarithm is NaN or +∞.
    pub fn sparse(log_transition: impl IntoIterator<Item = (usize, usize, f64)>, log_init: &[f64]) -> Result<Self> {
        let states = count_states(log_init)?;
        let (mut stay, mut edges) = (vec![f64::NONE; states], Vec::new());
        for (from, to, logarithm) in log_transition {
            if from.max(to) >= states {
                return Err(Error::input(format!(
                    "a transition leads from {from} to {to}, but there are only {states} states"
                )));
            }
            check_logarithms(&[logarithm], |_| format!("the transition from {from} to {to}"))?;
            if from == to {
                stay[from] = stay[from].max(logarithm);
            }
            edges.push((from as u32, to as u32, logarithm));
        }
        Ok(Self::new(Graph::listed(states, 1, edges), stay.into(), log_init))
    }

    /// For transitions that change. Each row of `stack` is a matrix, as for [`dense`](Self::dense), and
    /// [`Sequences::transition_index`](super::Sequences::transition_index) says which each step has. A matrix is read,
    /// and checked, when a step needs it.
    ///
    /// # Errors
    /// If there are no states, the sizes disagree, or a logarithm in `log_init` is NaN or +∞.
    pub fn changing(stack: &Table, log_init: &[f64]) -> Result<Self> {
        let states = count_states(log_init)?;
        check_square(states, stack.places.count())?;
        let free = Self::new(Graph::complete(states, 0.0), vec![0.0; states].into(), log_init);
        Ok(Self { stack: Some(stack.clone()), ..free })
    }

    fn new(moves: Graph<f64>, stay: Arc<[f64]>, log_init: &[f64]) -> Self {
        Self {
            moves: Arc::new([moves]),
            stay,
            stack: None,
            begin: log_init.into(),
            end: None,
            emission: None,
            min_stay: vec![1],
            max_stay: vec![usize::MAX],
            is_strict: false,
            ties: Ties::LowestPlace,
            resources: Resources::new(),
            known: Arc::default(),
        }
    }

    /// Sets the threads, memory and watcher.
    #[must_use]
    pub fn with_resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// Adds `log_final[state]` to the score of a path that ends in that state.
    ///
    /// # Errors
    /// If there is not one for each state, or one is NaN or +∞.
    pub fn with_final(self, log_final: &[f64]) -> Result<Self> {
        self.check_count("log_final", log_final.len())?;
        check_logarithms(log_final, |state| format!("the last probability of state {state}"))?;
        Ok(Self { end: Some(log_final.into()), known: Arc::default(), ..self })
    }

    /// Has each state score the column `columns[state]` of the observations, which several may share.
    ///
    /// # Errors
    /// If there is not one for each state, or one is past any table's last.
    pub fn with_emission(self, columns: &[usize]) -> Result<Self> {
        self.check_count("emission", columns.len())?;
        if let Some(state) = columns.iter().position(|&column| column >= LONGEST_SIDE) {
            return Err(Error::input(format!("`emission[{state}]` is {}, which is no column", columns[state])));
        }
        let needed = columns.iter().max().map_or(0, |last| last + 1);
        let emission = Some((columns.iter().map(|&column| column as u32).collect(), needed));
        Ok(Self { emission, known: Arc::default(), ..self })
    }

    /// Sets the shortest run of a state: one number, or one for each state. It spares a sequence's first and last runs,
    /// unless the decoder is [`strict`](Self::strict). It multiplies the work by about that number.
    ///
    /// # Errors
    /// If there are neither one nor one for each state, or one is 0 or above the longest run.
    pub fn with_min_stay(self, steps: &[usize]) -> Result<Self> {
        Self { min_stay: self.checked_stays("min_stay", steps)?, ..self }.with_stays_in_order()
    }

    /// Sets the longest run of a state, likewise. It binds every run.
    ///
    /// # Errors
    /// If there are neither one nor one for each state, or one is below the shortest run.
    pub fn with_max_stay(self, steps: &[usize]) -> Result<Self> {
        Self { max_stay: self.checked_stays("max_stay", steps)?, ..self }.with_stays_in_order()
    }

    /// Makes the shortest run bind a sequence's first and last runs too.
    #[must_use]
    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Decides ties as hmmlearn and torchaudio do: for the lowest last state, and then for the highest before each.
    #[must_use]
    pub fn preferring_high_states(self) -> Self {
        Self { ties: Ties::HighestSource, known: Arc::default(), ..self }
    }

    pub(super) fn states(&self) -> usize {
        self.begin.len()
    }

    fn check_count(&self, name: &str, found: usize) -> Result<()> {
        match self.states() {
            states if states == found => Ok(()),
            states => Err(Error::input(format!("`{name}` has {found} numbers, but there are {states} states"))),
        }
    }

    fn checked_stays(&self, name: &str, steps: &[usize]) -> Result<Vec<usize>> {
        if steps.len() != 1 {
            self.check_count(name, steps.len())?;
        }
        match steps.iter().position(|&steps| steps == 0) {
            Some(_) if steps.len() == 1 => Err(Error::input(format!("`{name}` must be at least 1"))),
            Some(state) => Err(Error::input(format!("`{name}[{state}]` must be at least 1"))),
            None if steps.iter().all(|&each| each == steps[0]) => Ok(vec![steps[0]]),
            None => Ok(steps.to_vec()),
        }
    }

    fn with_stays_in_order(self) -> Result<Self> {
        Limits::new(&self, 1, usize::MAX, LONGEST_SIDE).map(|_| self)
    }
}

fn count_states(log_init: &[f64]) -> Result<usize> {
    if !(1..=LONGEST_SIDE).contains(&log_init.len()) {
        return Err(Error::input(format!("a model has from 1 to {LONGEST_SIDE} states, not {}", log_init.len())));
    }
    check_logarithms(log_init, |state| format!("the first probability of state {state}"))?;
    Ok(log_init.len())
}

fn check_square(states: usize, found: usize) -> Result<()> {
    if Some(found) == states.checked_mul(states) {
        return Ok(());
    }
    Err(Error::input(format!("{states} states need {states} × {states} transitions, not {found}")))
}

fn check_logarithms(logarithms: &[f64], name: impl Fn(usize) -> String) -> Result<()> {
    // A logarithm far below the others can only lose, so only the large ones are a danger.
    if logarithms.iter().fold(true, |all, &logarithm| all & (logarithm <= LARGEST)) {
        return Ok(());
    }
    let index = logarithms.iter().take_while(|&&logarithm| logarithm <= LARGEST).count();
    Err(Error::input(format!("{}: {:e} is no logarithm of a probability", name(index), logarithms[index])))
}
