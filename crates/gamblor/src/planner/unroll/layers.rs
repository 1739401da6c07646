//! The arcs of each step: a forward pass finds the states that are reached, and a backward pass those that can finish.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::arc::LoadArc;
use crate::planner::compile::{Automaton, AutomatonArc, Calendar};
use crate::planner::rules::{Action, RuleSet};
use crate::{Error, ErrorKind, Problem, Result};

/// What decides which arcs a step has: its kind, and whether its cell is open.
type StepKey = (usize, bool);

/// The number of a set of states.
type SetNumber = usize;

/// The arcs of every step. Steps that are alike share a layer.
pub(super) struct Layers {
    distinct: Vec<Vec<LoadArc>>,
    of_step: Vec<u32>,
}

impl Layers {
    pub(super) fn of(&self, step: usize) -> &[LoadArc] {
        &self.distinct[self.of_step[step] as usize]
    }
}

pub(super) struct Unrolling<'a> {
    problem: &'a Problem,
    rule_set: &'a RuleSet,
    calendar: &'a Calendar,
    automaton: &'a Automaton,
    /// Sorted sets of states. The same sets come round in every period, so each pass remembers what it made of them.
    sets: IndexSet<Vec<usize>, RandomState>,
}

impl<'a> Unrolling<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        rule_set: &'a RuleSet,
        calendar: &'a Calendar,
        automaton: &'a Automaton,
    ) -> Self {
        Self { problem, rule_set, calendar, automaton, sets: IndexSet::default() }
    }

    /// `None` if no path is legal.
    pub(super) fn run(mut self, steps: &[StepKey]) -> Result<Option<Layers>> {
        let reached = self.forward(steps)?;
        self.backward(steps, &reached).map(|live| self.layers(steps, &live)).transpose()
    }

    /// The arcs that a step admits from these states, or that begin a path if there are none before it.
    fn arcs_from(&self, set: Option<SetNumber>, (kind, is_open): StepKey) -> impl Iterator<Item = &AutomatonArc> {
        let admission = self.calendar.kinds[kind].admission;
        self.automaton.arcs.iter().filter(move |arc| {
            let event = self.automaton.events[arc.event];
            let is_admitted = (is_open || !event.plays()) && admission.admits(event);
            is_admitted && set.is_none_or(|set| self.position(set, arc.from).is_some())
        })
    }

    fn position(&self, set: SetNumber, state: usize) -> Option<usize> {
        self.sets[set].binary_search(&state).ok()
    }

    fn number(&mut self, mut states: Vec<usize>) -> SetNumber {
        states.sort_unstable();
        states.dedup();
        self.sets.insert_full(states).0
    }

    /// For each step, the states that some path reaches.
    fn forward(&mut self, steps: &[StepKey]) -> Result<Vec<SetNumber>> {
        let mut known = HashMap::default();
        let mut reached: Vec<SetNumber> = Vec::with_capacity(steps.len());
        for (step, &key) in steps.iter().enumerate() {
            let before = reached.last().copied();
            let after = match known.entry((before, key)) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    self.check_room(step, self.sets.len() * self.automaton.states.len() * size_of::<usize>())?;
                    let states = self.arcs_from(before, key).map(|arc| arc.to).collect();
                    *entry.insert(self.number(states))
                }
            };
            reached.push(after);
        }
        Ok(reached)
    }

    /// For each step, the reached states from which a path can finish. `None` if no path can.
    fn backward(&mut self, steps: &[StepKey], reached: &[SetNumber]) -> Option<Vec<SetNumber>> {
        let last = steps.len() - 1;
        let (ending, _) = self.calendar.kinds[steps[last].0].finish?;
        let may_finish =
            |&state: &usize| self.calendar.may_finish(self.rule_set, &self.automaton.states[state], ending);
        let final_states = Vec::from_iter(self.sets[reached[last]].iter().copied().filter(may_finish));
        if final_states.is_empty() {
            return None;
        }
        let mut known = HashMap::default();
        let mut live = vec![self.number(final_states); steps.len()];
        for step in (0..last).rev() {
            let next_key = steps[step + 1];
            let next_live = live[step + 1];
            live[step] = *known.entry((reached[step], next_key, next_live)).or_insert_with(|| {
                let arcs = self.arcs_from(Some(reached[step]), next_key);
                let states =
                    arcs.filter(|arc| self.position(next_live, arc.to).is_some()).map(|arc| arc.from).collect();
                self.number(states)
            });
        }
        Some(live)
    }

    fn layers(&self, steps: &[StepKey], live: &[SetNumber]) -> Result<Layers> {
        let mut known = HashMap::default();
        let mut layers = Layers { distinct: Vec::new(), of_step: Vec::with_capacity(steps.len()) };
        let mut bytes = 0;
        for (step, &key) in steps.iter().enumerate() {
            let before = step.checked_sub(1).map(|before| live[before]);
            let index = *known.entry((before, key, live[step])).or_insert(layers.distinct.len());
            if index == layers.distinct.len() {
                let layer = self.layer(before, key, live[step]);
                bytes += size_of_val(&layer[..]);
                self.check_room(step, bytes)?;
                layers.distinct.push(layer);
            }
            layers.of_step.push(index as u32);
        }
        Ok(layers)
    }

    fn check_room(&self, step: usize, bytes: usize) -> Result<()> {
        let resources = &self.problem.resources;
        resources.report("unrolling a load", step as u64, self.problem.table.steps() as u64)?;
        let too_large = |_| {
            Error::new(
                ErrorKind::TooLarge,
                "its rules need more memory than is at hand; count them over shorter periods",
            )
        };
        resources.afford(bytes as u64).map_err(too_large)
    }

    fn layer(&self, before: Option<SetNumber>, key: StepKey, after: SetNumber) -> Vec<LoadArc> {
        let Automaton { states, events, .. } = self.automaton;
        let rules = &self.problem.resolved;
        let mut arcs = Vec::new();
        for arc in self.arcs_from(before, key) {
            let Some(to) = self.position(after, arc.to) else { continue };
            let from = before.and_then(|set| self.position(set, arc.from)).unwrap_or(0);
            let priced = LoadArc::new(rules, self.rule_set, &states[arc.from], events[arc.event], &states[arc.to]);
            arcs.push(LoadArc { from: from as u32, to: to as u32, ..priced });
        }
        // Early is to draw the most now, and late the least. Carrying a window on comes before opening one.
        let sign = if rules.prefers_late { 1.0 } else { -1.0 };
        let opens = |arc: &LoadArc| arc.event.action == Action::Open;
        arcs.sort_by(|one, other| {
            let by_power = (sign * one.mean_kw).total_cmp(&(sign * other.mean_kw));
            one.from.cmp(&other.from).then(by_power).then(opens(one).cmp(&opens(other)))
        });
        arcs
    }
}
