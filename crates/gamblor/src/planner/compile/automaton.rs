//! The automaton of the rules, written out: every state that a legal path can be in, and the arcs between them.

use foldhash::fast::RandomState;
use gamblor_kernel::ArcKind;
use indexmap::IndexSet;

use super::calendar::Calendar;
use crate::planner::rules::{Action, Advance, Event, RuleSet, State};

#[derive(Clone, Copy, Debug)]
pub(in crate::planner) struct AutomatonArc {
    /// It means nothing on an arc that begins a path.
    pub(in crate::planner) from: usize,
    pub(in crate::planner) to: usize,
    /// Its index in [`Automaton::events`].
    pub(in crate::planner) event: usize,
}

/// Its lists are in the orders that the kernel's model asks for.
pub(in crate::planner) struct Automaton {
    pub(in crate::planner) states: Vec<State>,
    pub(in crate::planner) events: Vec<Event>,
    /// Sorted by the state that they enter, and then from most to least preferred.
    pub(in crate::planner) arcs: Vec<AutomatonArc>,
    /// The states, from most to least preferred.
    pub(in crate::planner) preferred: Vec<usize>,
}

/// Of two arcs into a state that do equally well, the one with the lower preference is taken. Staying comes first.
pub(in crate::planner) fn arc_preference<R: Ord>(source_preference: R, event: Event) -> impl Ord {
    let kind = event.advance.kind;
    (kind != ArcKind::Stay, source_preference, kind, event.action != Action::Continue)
}

impl Automaton {
    /// `None` if no path obeys the rules, whatever the table holds.
    pub(in crate::planner) fn new(rule_set: &RuleSet, calendar: &Calendar, durations: &[usize]) -> Option<Self> {
        let mut advances = calendar.advances(durations);
        advances.push(Advance::BEGIN);
        let mut automaton = Self::explore(rule_set, rule_set.events(&advances))?;

        let endings = Vec::from_iter(calendar.easiest_endings());
        let is_final = |state: &State| endings.iter().any(|&ending| calendar.may_finish(rule_set, state, ending));
        let mut kept = automaton.leading_to(automaton.states.iter().map(is_final).collect());
        if kept.is_empty() {
            return None;
        }
        kept.sort_by_cached_key(|&state| rule_set.position(&automaton.states[state]));
        automaton.keep_only(&kept);
        automaton.sort_by_preference(rule_set, calendar.prefers_late);
        Some(automaton)
    }

    /// Finds every state that a path can reach, breadth first.
    fn explore(rule_set: &RuleSet, events: Vec<Event>) -> Option<Self> {
        let start = rule_set.start()?;
        let mut states = IndexSet::<State, RandomState>::default();
        let mut arcs = Vec::new();
        for (index, &event) in events.iter().enumerate().filter(|(_, event)| event.advance.begins()) {
            if let Some(first) = rule_set.next(&start, event) {
                let to = states.insert_full(first).0;
                arcs.push(AutomatonArc { from: to, to, event: index });
            }
        }
        let mut from = 0;
        while let Some(&state) = states.get_index(from) {
            for (index, &event) in events.iter().enumerate().filter(|(_, event)| !event.advance.begins()) {
                if let Some(next) = rule_set.next(&state, event) {
                    arcs.push(AutomatonArc { from, to: states.insert_full(next).0, event: index });
                }
            }
            from += 1;
        }
        Some(Self { states: states.into_iter().collect(), events, arcs, preferred: Vec::new() })
    }

    /// The states that are marked, and those from which arcs lead to one that is.
    fn leading_to(&self, mut is_marked: Vec<bool>) -> Vec<usize> {
        let mut reversed = Vec::from_iter(self.arcs.iter().map(|arc| (arc.to, arc.from)));
        reversed.sort_unstable();
        let mut found = Vec::from_iter((0..is_marked.len()).filter(|&state| is_marked[state]));
        let mut visited = 0;
        while let Some(&state) = found.get(visited) {
            let first = reversed.partition_point(|&(to, _)| to < state);
            for &(_, from) in reversed[first..].iter().take_while(|&&(to, _)| to == state) {
                if !is_marked[from] {
                    is_marked[from] = true;
                    found.push(from);
                }
            }
            visited += 1;
        }
        found
    }

    /// Drops all other states with their arcs, and numbers these in this order.
    fn keep_only(&mut self, kept: &[usize]) {
        let mut new_number = vec![None; self.states.len()];
        for (number, &state) in kept.iter().enumerate() {
            new_number[state] = Some(number);
        }
        let renumbered =
            |arc: &AutomatonArc| Some(AutomatonArc { from: new_number[arc.from]?, to: new_number[arc.to]?, ..*arc });
        self.arcs = self.arcs.iter().filter_map(renumbered).collect();
        self.states = kept.iter().map(|&state| self.states[state]).collect();
    }

    fn sort_by_preference(&mut self, rule_set: &RuleSet, prefers_late: bool) {
        self.preferred = (0..self.states.len()).collect();
        self.preferred.sort_by_cached_key(|&state| rule_set.preference(&self.states[state], prefers_late));
        let mut ranks = vec![0; self.states.len()];
        for (rank, &state) in self.preferred.iter().enumerate() {
            ranks[state] = rank;
        }
        self.arcs
            .sort_unstable_by_key(|arc| (arc.to, arc_preference::<usize>(ranks[arc.from], self.events[arc.event])));
    }
}
