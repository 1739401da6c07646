//! The most likely states of a hidden Markov model, under rules that decoders usually lack.
//!
//! ```
//! use gamblor::{Rules, Table, viterbi::Decoder};
//!
//! let decoder = Decoder::dense(&[0.6, 0.4, 0.4, 0.6].map(f64::ln), &[0.5, 0.5].map(f64::ln))?;
//! let seen = Table::from_cells([0.9, 0.1, 0.2, 0.8, 0.9, 0.1, 0.9, 0.1].map(f64::ln).to_vec(), 2)?;
//! assert_eq!(decoder.decode(&seen, &Rules::new())?.states, [0, 1, 0, 0]);
//! assert_eq!(decoder.decode(&seen, &Rules::new().min_stay(2))?.states, [0, 0, 0, 0]);
//! # Ok::<(), gamblor::Error>(())
//! ```

use std::sync::Arc;

use gamblor_kernel::{Graph, Kernel, Model, Prepared, Search, Stop, Ties, Value};

use crate::message::listed;
use crate::planner::{Aim, Conversion, Outline, Rewards, Tariff};
use crate::problem::Terms;
use crate::table::{LONGEST_SIDE, Reader};
use crate::{Error, ErrorKind, Limit, Message, Resources, Result, Rules, Table};

/// Larger logarithms than this could add up to infinity.
const LARGEST: f64 = f64::BOUND / LONGEST_SIDE as f64;

/// A model's transitions and first probabilities, as logarithms, ready to decode any number of sequences.
///
/// It finds the structure of the transitions for itself: a band or other diagonals, one weight for most pairs, few
/// edges, or none of those.
#[derive(Clone, Debug)]
pub struct Decoder {
    moves: Arc<[Graph<f64>]>,
    stay: Arc<[f64]>,
    begin: Arc<[f64]>,
    resources: Resources,
}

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
    /// From `log_transition[from * states + to]`, where `states` is `log_init.len()`. −∞ is impossible.
    ///
    /// # Errors
    /// If there are no states, the sizes disagree, or a logarithm is NaN or +∞.
    pub fn dense(log_transition: &[f64], log_init: &[f64]) -> Result<Self> {
        let states = count_states(log_init)?;
        if Some(log_transition.len()) != states.checked_mul(states) {
            return Err(Error::input(format!(
                "{states} states need {states} × {states} transitions, not {}",
                log_transition.len()
            )));
        }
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

    fn new(moves: Graph<f64>, stay: Arc<[f64]>, log_init: &[f64]) -> Self {
        Self { moves: Arc::new([moves]), stay, begin: log_init.into(), resources: Resources::new() }
    }

    /// Sets the threads, memory and watcher.
    #[must_use]
    pub fn with_resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// The most likely states, given the logarithm of each observation's probability in each state, steps × states.
    /// Ties go to the lowest state, from the last step backwards. Time is at most in proportion to steps × transitions.
    ///
    /// Of the rules, `start`, `end`, `pin`, `min_stay` and `max_moves` apply.
    ///
    /// # Errors
    /// [`Input`](ErrorKind::Input) if another rule is set, the table has the wrong number of places, or it holds NaN or
    /// +∞; [`NoLegalPlan`](ErrorKind::NoLegalPlan) if no path is possible; and the others of
    /// [`Problem::plan`](crate::Problem::plan).
    pub fn decode(&self, log_probabilities: &Table, rules: &Rules) -> Result<Decoded> {
        let (states, found) = (self.begin.len(), log_probabilities.places.count());
        if found != states {
            return Err(Error::input(format!("the model has {states} states, but the probabilities are for {found}")));
        }
        let (applied, stated) = applicable(rules)?;
        let terms = Terms::new(&applied, log_probabilities)?;
        let impossible = || {
            let wording = |shell: crate::Shell| match listed(stated.iter().map(|option| shell.option(option))) {
                options if options.is_empty() => "no sequence of states is possible".to_owned(),
                options => format!("no possible sequence of states obeys {options}"),
            };
            Error::new(ErrorKind::NoLegalPlan, Message::new(wording))
        };
        let outline = Outline::new(log_probabilities, &terms, &self.resources, vec![1]).ok_or_else(impossible)?;
        let decoded = self.solve(&outline, log_probabilities).map_err(|stop| outline.explain(stop))?;
        decoded.map(|(log_probability, states)| Decoded { log_probability, states }).ok_or_else(impossible)
    }

    fn solve(&self, outline: &Outline, table: &Table) -> Result<Option<(f64, Vec<u32>)>, Stop> {
        outline.afford::<f64>()?;
        let course = outline.course(Aim::Best, &[], None);
        let Some((model, timetable)) =
            outline.model(&course, self.moves.clone(), Some(self.stay.clone()), &Tariff::FREE)
        else {
            return Ok(None);
        };
        let prepared = &Prepared::new(Model { begin: Some(self.begin.clone()), ties: Ties::LowestPlace, ..model });
        let (decimals, reader) = (table.format.decimals, Reader::new(table, table.steps(), &self.resources));
        let conversion = Conversion {
            decimals,
            minimize: false,
            step_cost: 0.0,
            limit: LARGEST,
            can_widen: false,
            nan_is_closed: false,
        };
        let source = Rewards::new(reader, &self.resources, conversion);
        let paths = outline.with_settings(|settings| {
            f64::best_paths(Search { prepared, timetable: &timetable, source: &source, settings }, 1)
        })?;
        Ok(paths.totals[0]
            .is_reachable()
            .then(|| (paths.totals[0], paths.places.into_iter().map(i32::cast_unsigned).collect())))
    }
}

/// The rules with one window over all the steps, and the names of those that are stated.
fn applicable(rules: &Rules) -> Result<(Rules, Vec<&'static str>)> {
    let Rules { start, end, pins, min_stay, max_moves, .. } = rules.clone();
    let applied = Rules { start, end, pins, min_stay, max_moves, ..Rules::new() };
    if applied != *rules {
        return Err(Error::worded(|shell| {
            let options = ["start", "end", "pin", "min-stay", "max-moves"].map(|option| shell.option(option));
            format!("a decoder takes no rules but {}", listed(options))
        }));
    }
    let stated = [
        ("start", !rules.start.is_empty()),
        ("end", !rules.end.is_empty()),
        ("pin", !rules.pins.is_empty()),
        ("min-stay", min_stay.is_some()),
        ("max-moves", max_moves.is_some()),
    ];
    Ok((
        applied.length(Limit::All),
        stated.into_iter().filter_map(|(option, is_stated)| is_stated.then_some(option)).collect(),
    ))
}

fn count_states(log_init: &[f64]) -> Result<usize> {
    if !(1..=LONGEST_SIDE).contains(&log_init.len()) {
        return Err(Error::input(format!("a model has from 1 to {LONGEST_SIDE} states, not {}", log_init.len())));
    }
    check_logarithms(log_init, |state| format!("the first probability of state {state}"))?;
    Ok(log_init.len())
}

fn check_logarithms(logarithms: &[f64], name: impl Fn(usize) -> String) -> Result<()> {
    // A logarithm far below the others can only lose, so only the large ones are a danger.
    if logarithms.iter().fold(true, |all, &logarithm| all & (logarithm <= LARGEST)) {
        return Ok(());
    }
    let index = logarithms.iter().take_while(|&&logarithm| logarithm <= LARGEST).count();
    Err(Error::input(format!("{}: {:e} is no logarithm of a probability", name(index), logarithms[index])))
}
