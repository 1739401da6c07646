//! The real automaton, explored only as far as paths reach. Each of its states has a relaxed state that bounds it.

use std::ops::Range;

use foldhash::HashMap;

use super::measure::Measure;
use crate::planner::compile::{Automaton, Compiled, Sum};
use crate::planner::rules::{Advance, Ending, Event, RuleSet, State};
use crate::problem::Demand;

/// What a state takes, with its arcs and its entry in the index.
const STATE_BYTES: usize = 500;

/// The number of the state before step 0.
pub(super) const START: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct ArcOut<T> {
    /// Its index in [`LazyAutomaton::events`].
    pub(super) event: u32,
    pub(super) to: u32,
    /// The relaxed state that bounds `to`, and what the measure has come to there.
    pub(super) relaxed: u32,
    pub(super) so_far: T,
}

pub(super) struct Explored {
    pub(super) state: State,
    /// Whatever may follow this state may follow that one. If paths bring several, the first serves.
    relaxed: Option<u32>,
    /// Its part of [`LazyAutomaton::arcs`], once a path has left it.
    arcs: Option<Range<u32>>,
    /// The last step on which it had cells, and which of that step's rows holds them.
    pub(super) row: Option<(u32, u32)>,
    /// The ending that was last asked about, and whether a path may finish with it.
    pub(super) finish: Option<(Ending, bool)>,
}

pub(super) struct LazyAutomaton<'a, T: Sum> {
    rule_set: &'a RuleSet,
    measure: &'a Measure<'a, T>,
    pub(super) events: Vec<Event>,
    /// The relaxed automaton's transitions. The state before step 0 is `None`.
    relaxed_next: HashMap<(Option<u32>, Event), u32>,
    pub(super) states: Vec<Explored>,
    pub(super) arcs: Vec<ArcOut<T>>,
    numbers: HashMap<State, u32>,
}

/// The relaxed problem may demand less of a period than the real one. That changes whether a path may leave the period,
/// but not the state that it then reaches.
fn without_demand(event: Event) -> Event {
    let period_left = event.advance.period_left.map(|_| Demand::Nothing);
    Event { advance: Advance { period_left, ..event.advance }, ..event }
}

impl Explored {
    fn new(state: State, relaxed: Option<u32>) -> Self {
        Self { state, relaxed, arcs: None, row: None, finish: None }
    }
}

impl<'a, T: Sum> LazyAutomaton<'a, T> {
    /// `None` if the state before step 0 already breaks a rule.
    pub(super) fn new(real: &'a Compiled<T>, relaxed: &Automaton, measure: &'a Measure<T>) -> Option<Self> {
        let mut relaxed_next = HashMap::default();
        for arc in &relaxed.arcs {
            let event = relaxed.events[arc.event];
            let from = (!event.advance.begins()).then_some(arc.from as u32);
            relaxed_next.insert((from, without_demand(event)), arc.to as u32);
        }
        let mut advances = real.calendar().advances(real.query.durations());
        advances.push(Advance::BEGIN);
        Some(Self {
            rule_set: real.rule_set,
            measure,
            events: real.rule_set.events(&advances),
            relaxed_next,
            states: vec![Explored::new(real.rule_set.start()?, None)],
            arcs: Vec::new(),
            numbers: HashMap::default(),
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.states.len() * STATE_BYTES
    }

    /// Where in `arcs` those that leave a state are.
    #[inline]
    pub(super) fn leaving(&mut self, state: u32) -> Range<usize> {
        let arcs = self.states[state as usize].arcs.clone().unwrap_or_else(|| self.explore(state));
        arcs.start as usize..arcs.end as usize
    }

    fn explore(&mut self, number: u32) -> Range<u32> {
        let Explored { state, relaxed, .. } = self.states[number as usize];
        let first = self.arcs.len() as u32;
        for (index, &event) in self.events.iter().enumerate() {
            if event.advance.begins() != (number == START) {
                continue;
            }
            let Some(next) = self.rule_set.next(&state, event) else { continue };
            let Some(&bound_by) = self.relaxed_next.get(&(relaxed, without_demand(event))) else { continue };
            let to = *self.numbers.entry(next).or_insert_with(|| {
                self.states.push(Explored::new(next, Some(bound_by)));
                self.states.len() as u32 - 1
            });
            // All the arcs into a state must meet the same bound, or a cell could lose its best one.
            let relaxed = self.states[to as usize].relaxed.unwrap_or(bound_by);
            self.arcs.push(ArcOut { event: index as u32, to, relaxed, so_far: self.measure.so_far(&next) });
        }
        let arcs = first..self.arcs.len() as u32;
        self.states[number as usize].arcs = Some(arcs.clone());
        arcs
    }
}
