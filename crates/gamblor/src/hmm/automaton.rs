//! A chain and its limits as the kernel's model.
//!
//! The kernel's *places* are the hidden states, and the states of its automaton count moves. They count the phases of a
//! run too, if all hidden states have the same limits: the transitions then keep their structure. Otherwise each hidden
//! state becomes one place for each of its phases, and those places share its column.

use std::sync::{Arc, Mutex, PoisonError};

use gamblor_kernel::{ArcKind, ArcLabel, Graph, Model, Rate, StateArc, Trellis, least_memory};

use super::chain::Chain;
use super::columns::PlaceColumns;
use super::constraints::{Counters, RunCounter};
use super::logarithms::IMPOSSIBLE;
use crate::Resources;

/// How many automata a decoder remembers. Only sequences too short for a limit to bind have their own.
const REMEMBERED: usize = 8;

/// About what an automaton state takes, and an edge, while the model is made and laid out.
const STATE_BYTES: u64 = 400;
const EDGE_BYTES: u64 = 48;

/// A stream is planned for this many steps, which is more than any will have.
const ENDLESS: usize = usize::MAX / 4;

/// The model's graph of transitions between different hidden states.
const MOVE: ArcKind = ArcKind::Move(0);

/// Where phases are places, the graph that leads from one phase of a run to the next.
const NEXT_PHASE: ArcKind = ArcKind::Move(1);

/// A decoder's latest automata.
#[derive(Default)]
pub(super) struct AutomatonCache(Mutex<Vec<(Counters, Arc<Automaton>)>>);

impl AutomatonCache {
    /// The automaton for this many steps, or for a stream. The error is the bytes that it would need.
    pub(super) fn get(
        &self,
        chain: &Chain,
        steps: Option<usize>,
        resources: &Resources,
    ) -> Result<Arc<Automaton>, u64> {
        let counters = chain.constraints.counters(steps.unwrap_or(ENDLESS));
        let cache = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, automaton)) = cache().iter().rev().find(|(known, _)| *known == counters) {
            return Ok(automaton.clone());
        }
        afford(chain, &counters, steps.unwrap_or(1), resources)?;
        let automaton = Arc::new(Automaton::new(chain, &counters));
        let mut cache = cache();
        if cache.len() == REMEMBERED {
            cache.remove(0);
        }
        cache.push((counters, automaton.clone()));
        Ok(automaton)
    }
}

/// Refuses before anything is made, if the limits multiply the model past the memory at hand.
fn afford(chain: &Chain, counters: &Counters, steps: usize, resources: &Resources) -> Result<(), u64> {
    let mut states = counters.max_moves.unwrap_or(0) as u64 + 1;
    let mut places = chain.states as u64;
    let mut edges = 0u64;
    match &counters.runs[..] {
        [shared] => states = states.saturating_mul(shared.phases() as u64),
        runs => {
            places = runs.iter().map(|run| run.phases() as u64).fold(0, u64::saturating_add);
            edges = places;
            for target in 0..runs.len() {
                let count = |source: usize, _| edges = edges.saturating_add(runs[source].exits() as u64);
                chain.transitions.moves[0].moves_into(target, count);
            }
        }
    }
    let cells = states.saturating_mul(places);
    let frames = least_memory(steps, 1, cells.saturating_mul(size_of::<f64>() as u64));
    let bytes =
        frames.saturating_add(states.saturating_mul(STATE_BYTES)).saturating_add(edges.saturating_mul(EDGE_BYTES));
    if cells < 1 << 31 && resources.afford(bytes).is_ok() { Ok(()) } else { Err(bytes) }
}

/// A chain under some limits.
pub(super) struct Automaton {
    pub(super) trellis: Trellis,
    /// The automaton states in which a path may finish.
    pub(super) final_states: Arc<[usize]>,
    /// If phases are places: each hidden state's first place, and then the number of places.
    first_places: Option<Vec<usize>>,
    /// Each place's column, unless the places are the columns.
    pub(super) columns: Option<PlaceColumns>,
}

impl Automaton {
    fn new(chain: &Chain, counters: &Counters) -> Self {
        let shared_run = if let [run] = counters.runs[..] { Some(run) } else { None };
        let counting = Counting::new(shared_run, counters.max_moves);
        let mut model = Model {
            places: chain.states,
            graphs: chain.transitions.moves.clone(),
            stay: Some(chain.transitions.stay.clone()),
            begin: Some(chain.begin.clone()),
            end: chain.end.clone(),
            states: vec![Some(Rate::PLAIN); counting.states()],
            idle_states: 0,
            arcs: vec![vec![counting.first_arc()], counting.later_arcs()],
            ties: chain.ties,
        };
        let first_places = shared_run.is_none().then(|| first_places(&counters.runs));
        let hidden_states = first_places.as_ref().map(|firsts| {
            give_each_phase_a_place(&mut model, chain, &counters.runs, firsts);
            hidden_state_of_each_place(firsts)
        });
        simplify_stays(&mut model);
        Self {
            columns: place_columns(chain, hidden_states.as_deref()),
            trellis: Trellis::new(model, hidden_states, chain.transitions.stack().is_some()),
            final_states: counting.final_states(),
            first_places,
        }
    }

    /// The places of some hidden states, in order.
    pub(super) fn places(&self, states: &[usize]) -> Arc<[usize]> {
        match &self.first_places {
            Some(firsts) => states.iter().flat_map(|&state| firsts[state]..firsts[state + 1]).collect(),
            None => states.into(),
        }
    }
}

/// The automaton that counts moves, and the phases of a run if all hidden states share them.
struct Counting {
    run: RunCounter,
    has_phases_as_places: bool,
    max_moves: Option<usize>,
}

impl Counting {
    fn new(shared_run: Option<RunCounter>, max_moves: Option<usize>) -> Self {
        Self { run: shared_run.unwrap_or(RunCounter::ANY), has_phases_as_places: shared_run.is_none(), max_moves }
    }

    fn move_counts(&self) -> usize {
        self.max_moves.unwrap_or(0) + 1
    }

    fn states(&self) -> usize {
        self.move_counts() * self.run.phases()
    }

    /// With the wider count innermost, most arcs go the same short distance, and so they vectorise.
    fn state(&self, moves: usize, phase: usize) -> usize {
        if self.move_counts() > self.run.phases() {
            phase * self.move_counts() + moves
        } else {
            moves * self.run.phases() + phase
        }
    }

    /// Each count of moves with each phase, most preferred first: fewer moves, and then a longer run.
    fn counts(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.move_counts()).flat_map(|moves| (0..self.run.phases()).map(move |phase| (moves, phase)))
    }

    fn first_arc(&self) -> StateArc<f64> {
        let first = self.state(0, self.run.first());
        arc(first, first, ArcKind::Begin)
    }

    fn later_arcs(&self) -> Vec<StateArc<f64>> {
        let mut arcs = Vec::new();
        for (moves, phase) in self.counts() {
            let from = self.state(moves, phase);
            if let Some(next) = self.run.next(phase) {
                arcs.push(arc(from, self.state(moves, next), ArcKind::Stay));
            }
            if self.has_phases_as_places {
                arcs.push(arc(from, from, NEXT_PHASE));
            }
            let moves_after = moves + usize::from(self.max_moves.is_some());
            if self.run.may_leave(phase) && moves_after < self.move_counts() {
                arcs.push(arc(from, self.state(moves_after, self.run.entered()), MOVE));
            }
        }
        arcs.sort_by_key(|arc| (arc.to, arc.kind != ArcKind::Stay));
        arcs
    }

    fn final_states(&self) -> Arc<[usize]> {
        let finishing = self.counts().filter(|&(_, phase)| self.run.may_finish(phase));
        finishing.map(|(moves, phase)| self.state(moves, phase)).collect()
    }
}

fn arc(from: usize, to: usize, kind: ArcKind) -> StateArc<f64> {
    StateArc { from, to, kind, offset: 0.0, label: ArcLabel::Outside }
}

fn first_places(runs: &[RunCounter]) -> Vec<usize> {
    let mut firsts = vec![0];
    for (state, run) in runs.iter().enumerate() {
        firsts.push(firsts[state] + run.phases());
    }
    firsts
}

fn hidden_state_of_each_place(first_places: &[usize]) -> Arc<[u32]> {
    let counts = first_places.windows(2).map(|pair| pair[1] - pair[0]);
    (0..).zip(counts).flat_map(|(state, count)| std::iter::repeat_n(state, count)).collect()
}

fn give_each_phase_a_place(model: &mut Model<f64>, chain: &Chain, runs: &[RunCounter], first_places: &[usize]) {
    let place = |state: usize, phase| (first_places[state] + phase) as u32;
    let only_if = |is_allowed, score| if is_allowed { score } else { IMPOSSIBLE };
    let mut moves = Vec::new();
    let mut next_phases = Vec::new();
    let mut stay = Vec::new();
    let mut begin = Vec::new();
    let mut end = Vec::new();
    for (state, run) in runs.iter().enumerate() {
        let stay_score = chain.transitions.stay[state];
        for phase in 0..run.phases() {
            let next = run.next(phase);
            next_phases.extend(next.map(|next| (place(state, phase), place(state, next), stay_score)));
            stay.push(only_if(next == Some(phase), stay_score));
            begin.push(only_if(phase == run.first(), chain.begin[state]));
            end.push(only_if(run.may_finish(phase), chain.end_score(state)));
        }
        chain.transitions.moves[0].moves_into(state, |source, score| {
            let exits = (0..runs[source].phases()).filter(|&phase| runs[source].may_leave(phase));
            moves.extend(exits.map(|phase| (place(source, phase), place(state, run.entered()), score)));
        });
    }
    let places = first_places[runs.len()];
    model.places = places;
    model.graphs = [moves, next_phases].map(|edges| Graph::listed(places, 1, edges)).into();
    model.stay = Some(stay.into());
    model.begin = Some(begin.into());
    model.end = Some(end.into());
}

/// Stays that are all impossible need no work, and those that are all free need no weights.
fn simplify_stays(model: &mut Model<f64>) {
    let are_all = |score: f64| model.stay.as_ref().is_some_and(|stays| stays.iter().all(|&stay| stay == score));
    if are_all(IMPOSSIBLE) {
        model.arcs[1].retain(|arc| arc.kind != ArcKind::Stay);
    } else if are_all(0.0) {
        model.stay = None;
    }
}

fn place_columns(chain: &Chain, hidden_states: Option<&[u32]>) -> Option<PlaceColumns> {
    let Some(states) = hidden_states else {
        return chain.emission.as_ref().map(|emission| PlaceColumns::new(&emission.columns));
    };
    let columns: Vec<u32> = states.iter().map(|&state| chain.column(state as usize) as u32).collect();
    Some(PlaceColumns::new(&columns))
}
