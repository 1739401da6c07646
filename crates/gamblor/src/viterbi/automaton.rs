//! A decoder's limits as the kernel's layers and places.
//!
//! Moves are counted by layers. So are the phases of a run, if all states have the same: the transitions then keep their
//! structure. Otherwise each state becomes a place for each of its phases, and those share its column.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use gamblor_kernel::{ArcKind, ArcLabel, Graph, Model, Rate, StateArc, Stop, Trellis, Value, least_memory};

use super::Decoder;
use super::columns::PlaceColumns;
use super::stays::{Limits, StayLimits};

/// How many automata a decoder remembers. Only sequences too short for a limit to bind have their own.
const REMEMBERED: usize = 8;

/// About what a layer takes, and an edge, while the model is made and laid out.
const LAYER_BYTES: u64 = 400;
const EDGE_BYTES: u64 = 48;

/// A model under some limits.
pub(super) struct DecoderAutomaton {
    pub(super) trellis: Trellis,
    pub(super) final_states: Arc<[usize]>,
    /// If states have several places: each state's first, and one more.
    first_places: Option<Vec<usize>>,
    /// Each place's column, unless the places are the columns.
    pub(super) columns: Option<PlaceColumns>,
}

/// A decoder's latest automata.
#[derive(Default)]
pub(super) struct Known(Mutex<Vec<(Limits, Arc<DecoderAutomaton>)>>);

impl fmt::Debug for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl DecoderAutomaton {
    /// For a sequence of this many steps.
    pub(super) fn of(decoder: &Decoder, limits: Limits, steps: usize) -> Result<Arc<Self>, Stop> {
        let known = || decoder.known.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, automaton)) = known().iter().rev().find(|(its, _)| *its == limits) {
            return Ok(automaton.clone());
        }
        afford(decoder, &limits, steps)?;
        let (automaton, mut known) = (Arc::new(Self::new(decoder, &limits)), known());
        if known.len() == REMEMBERED {
            known.remove(0);
        }
        known.push((limits, automaton.clone()));
        Ok(automaton)
    }

    fn new(decoder: &Decoder, limits: &Limits) -> Self {
        let shared = if let [stay] = limits.stays[..] { Some(stay) } else { None };
        let (layers, transitions, final_states) = layers(shared, limits.max_moves);
        let mut model = Model {
            places: decoder.states(),
            graphs: decoder.moves.clone(),
            stay: Some(decoder.stay.clone()),
            begin: Some(decoder.begin.clone()),
            end: decoder.end.clone(),
            states: vec![Some(Rate::PLAIN); layers],
            idle_states: 0,
            arcs: transitions,
            ties: decoder.ties,
        };
        let (first_places, state_of) = shared.is_none().then(|| expand(&mut model, &limits.stays)).unzip();
        let columns: Option<Arc<[u32]>> = match (&decoder.emission, &state_of) {
            (Some((columns, _)), Some(states)) => Some(states.iter().map(|&state| columns[state as usize]).collect()),
            (Some((columns, _)), None) => Some(columns.clone()),
            (None, states) => states.clone(),
        };
        let final_states = final_states.into();
        let columns = columns.map(|columns| PlaceColumns::new(&columns));
        // Stays that are all free need no weights, and those that are all impossible need no work.
        let are_all = |weight: f64| model.stay.as_ref().is_some_and(|stays| stays.iter().all(|&stay| stay == weight));
        if are_all(f64::NONE) {
            model.arcs[1].retain(|each| each.kind != ArcKind::Stay);
        } else if are_all(0.0) {
            model.stay = None;
        }
        Self { trellis: Trellis::new(model, state_of, decoder.stack.is_some()), final_states, first_places, columns }
    }

    /// The places of some states, in order.
    pub(super) fn places(&self, states: &[usize]) -> Arc<[usize]> {
        match &self.first_places {
            Some(firsts) => states.iter().flat_map(|&state| firsts[state]..firsts[state + 1]).collect(),
            None => states.into(),
        }
    }
}

/// Refuses before anything is made, if the limits multiply the model past the memory at hand.
fn afford(decoder: &Decoder, limits: &Limits, steps: usize) -> Result<(), Stop> {
    let (mut layers, mut places, mut edges) = (limits.max_moves.unwrap_or(0) as u64 + 1, decoder.states() as u64, 0u64);
    match &limits.stays[..] {
        [shared] => layers = layers.saturating_mul(shared.phases() as u64),
        stays => {
            places = stays.iter().map(|stay| stay.phases() as u64).sum();
            for target in 0..stays.len() {
                decoder.moves[0]
                    .moves_into(target, |source, _| edges = edges.saturating_add(stays[source].exits() as u64));
            }
            edges = edges.saturating_add(places);
        }
    }
    let frames = least_memory(steps, 1, layers.saturating_mul(places).saturating_mul(size_of::<f64>() as u64));
    let bytes = [layers.saturating_mul(LAYER_BYTES), edges.saturating_mul(EDGE_BYTES)];
    let bytes = bytes.into_iter().fold(frames, u64::saturating_add);
    if places < 1 << 31 && decoder.resources.afford(bytes).is_ok() { Ok(()) } else { Err(Stop::Memory(bytes)) }
}

/// The lists of transitions that stages choose from.
type TransitionLists = Vec<Vec<StateArc<f64>>>;

/// How many layers there are, their transitions, and those in which a path may finish. Fewer moves are preferred, and
/// then a longer run. Without a `shared` limit on runs, graph 1 leads from phase to phase, and is no move.
fn layers(shared: Option<StayLimits>, max_moves: Option<usize>) -> (usize, TransitionLists, Vec<usize>) {
    let stay = shared.unwrap_or(StayLimits::ANY);
    let (counts, phases) = (max_moves.unwrap_or(0) + 1, stay.phases());
    // With the wider count innermost, most transitions go the same short distance, and vectorise.
    let layer = |moves, phase| if counts > phases { phase * counts + moves } else { moves * phases + phase };
    let arrow = |from, to, kind| StateArc { from, to, kind, offset: 0.0, label: ArcLabel::Outside };
    let (mut going_on, mut final_states) = (Vec::new(), Vec::new());
    for (moves, phase) in (0..counts).flat_map(|moves| (0..phases).map(move |phase| (moves, phase))) {
        let (from, moved) = (layer(moves, phase), moves + usize::from(max_moves.is_some()));
        going_on.extend(stay.next(phase).map(|next| arrow(from, layer(moves, next), ArcKind::Stay)));
        going_on.extend(shared.is_none().then(|| arrow(from, from, ArcKind::Move(1))));
        if stay.may_leave(phase) && moved < counts {
            going_on.push(arrow(from, layer(moved, stay.entered()), ArcKind::Move(0)));
        }
        final_states.extend(stay.may_finish(phase).then_some(from));
    }
    going_on.sort_by_key(|each| (each.to, each.kind != ArcKind::Stay));
    let first = layer(0, stay.first());
    (counts * phases, vec![vec![arrow(first, first, ArcKind::Begin)], going_on], final_states)
}

/// Gives each state a place for each of its phases. Returns each state's first place, and each place's state.
fn expand(model: &mut Model<f64>, stays: &[StayLimits]) -> (Vec<usize>, Arc<[u32]>) {
    let mut firsts = vec![0];
    stays.iter().for_each(|stay| firsts.push(firsts[firsts.len() - 1] + stay.phases()));
    let (places, place) = (firsts[stays.len()], |state: usize, phase| (firsts[state] + phase) as u32);
    let (mut moves, mut onward, mut state_of) = (Vec::new(), Vec::new(), Vec::new());
    let [mut loops, mut begin, mut end] = [(); 3].map(|()| Vec::with_capacity(places));
    for (state, stay) in stays.iter().enumerate() {
        let weight = |weights: &Option<Arc<[f64]>>, is_allowed| match is_allowed {
            true => weights.as_ref().map_or(0.0, |weights| weights[state]),
            false => f64::NONE,
        };
        for phase in 0..stay.phases() {
            let next = stay.next(phase);
            onward.extend(next.map(|next| (place(state, phase), place(state, next), weight(&model.stay, true))));
            loops.push(weight(&model.stay, next == Some(phase)));
            begin.push(weight(&model.begin, phase == stay.first()));
            end.push(weight(&model.end, stay.may_finish(phase)));
            state_of.push(state as u32);
        }
        model.graphs[0].moves_into(state, |source, weight| {
            let exits = (0..stays[source].phases()).filter(|&phase| stays[source].may_leave(phase));
            moves.extend(exits.map(|phase| (place(source, phase), place(state, stay.entered()), weight)));
        });
    }
    (model.places, model.graphs) = (places, [moves, onward].map(|edges| Graph::listed(places, 1, edges)).into());
    (model.stay, model.begin, model.end) = (Some(loops.into()), Some(begin.into()), Some(end.into()));
    (firsts, state_of.into())
}
