//! All the rules together: the automaton's first state, its transitions, and the order of its states.

use std::cmp::Reverse;

use super::constraint::Constraint;
use super::event::{Action, Advance, Ending, Event};
use super::length::Length;
use super::max_moves::MaxMoves;
use super::min_stay::MinStay;
use super::quota::Quota;
use super::rest::Rest;
use super::room::Room;
use super::rule::Rule;
use super::state::{Portion, State};
use super::windows::Windows;
use super::{length, max_moves, min_stay, on, quota, rest, windows};
use crate::problem::ResolvedRules;

/// The rules that may be named when no plan is legal, in the order in which a message lists them.
pub(in crate::planner) const CONSTRAINTS: &[Constraint] = &[
    length::CONSTRAINT,
    quota::CONSTRAINT,
    windows::CONSTRAINT,
    rest::CONSTRAINT,
    rest::BEFORE,
    on::CONSTRAINT,
    min_stay::CONSTRAINT,
    max_moves::CONSTRAINT,
];

/// How many rules [`RuleSet::all`] lists.
const RULES: usize = 6;

pub(in crate::planner) struct RuleSet {
    pub(in crate::planner) room: Room,
    is_running: bool,
    has_short_start: bool,
    windows: Windows,
    pub(in crate::planner) quota: Quota,
    length: Length,
    rest: Rest,
    max_moves: MaxMoves,
    min_stay: MinStay,
}

impl RuleSet {
    /// `None` if the minimums cannot be met in so few steps.
    pub(in crate::planner) fn new(rules: &ResolvedRules, has_transit: bool) -> Option<Self> {
        let room = Room::new(rules, has_transit)?;
        let windows = Windows::new(rules, &room);
        let length = Length::new(rules, &room);
        Some(Self {
            is_running: rules.running().is_some(),
            has_short_start: rules.short_start.is_some(),
            quota: Quota::new(rules, &room, windows.limit(), length.limit()),
            rest: Rest::new(rules, &room, windows.limit()),
            max_moves: MaxMoves::new(rules, &room),
            min_stay: MinStay::new(rules, &room),
            windows,
            length,
            room,
        })
    }

    /// In the order in which they decide ties: a path has played less, stopped sooner, moved less, and stayed longer.
    /// A new rule goes last.
    #[inline]
    pub(in crate::planner) fn all(&self) -> [&dyn Rule; RULES] {
        [&self.windows, &self.quota, &self.length, &self.rest, &self.max_moves, &self.min_stay]
    }

    /// The state before step 0, unless it already breaks a rule.
    pub(in crate::planner) fn start(&self) -> Option<State> {
        let mut state = State { is_playing: self.is_running, ..State::default() };
        for rule in self.all() {
            rule.start(&mut state)?;
        }
        Some(state)
    }

    /// Every event that advances in one of these ways.
    pub(in crate::planner) fn events(&self, advances: &[Advance]) -> Vec<Event> {
        let mut events = Vec::new();
        for &advance in advances {
            for action in [Action::Continue, Action::Open, Action::Wait] {
                let portions = self.quota.portions(advance, action, self.has_short_start);
                events.extend(portions.into_iter().map(|portion| Event { advance, action, portion }));
            }
        }
        events
    }

    /// The transition function: the state after an event, or `None` if the event breaks a rule.
    pub(in crate::planner) fn next(&self, state: &State, event: Event) -> Option<State> {
        if !is_possible(state, event) {
            return None;
        }
        let mut before = *state;
        if let Some(demand) = event.advance.period_left {
            if !self.is_met(state, Ending { demand, steps_left: 0 }) {
                return None;
            }
            self.all().iter().for_each(|rule| rule.begin_period(&mut before));
        }
        let is_playing = event.plays();
        let mut after =
            State { has_played: before.has_played || is_playing, is_playing, portion: event.portion, ..before };
        for rule in self.all() {
            rule.apply(&before, event, &mut after)?;
        }
        Some(after)
    }

    pub(in crate::planner) fn is_met(&self, state: &State, ending: Ending) -> bool {
        self.all().iter().all(|rule| rule.is_met(state, ending))
    }

    /// Of two states that do equally well, the one with the lower preference is taken. No two states have the same.
    pub(in crate::planner) fn preference(&self, state: &State, prefers_late: bool) -> impl Ord + use<> {
        // The latest path is still playing, and has been for longest; or else it has only just stopped.
        let lateness = prefers_late.then_some((state.rested, Reverse(state.length), Reverse(state.portion)));
        let ranks = self.all().map(|rule| rule.rank(state));
        (lateness, state.has_played, ranks, *state)
    }

    /// Where a state comes in the kernel's list.
    ///
    /// The states that have not played come first. The widest count varies fastest, so that most arcs lead the same
    /// short distance along the list, and become one shifted load of a vector.
    pub(in crate::planner) fn position(&self, state: &State) -> impl Ord + use<> {
        let mut axes = self.all().map(|rule| match rule.option() {
            "length" => self.cycle_axis(state),
            "rest" => (0, 0),
            _ => (rule.width(), rule.count(state)),
        });
        axes.sort_by_key(|&(width, _)| width);
        let is_short = state.portion != Portion::Whole;
        let short_steps = (state.progress, is_short.then_some(state.portion), state.short_steps);
        (state.has_played, short_steps, axes.map(|(_, count)| count), state.is_playing)
    }

    /// A path counts either its window's length or its rest, so the two make one axis: its width, and a state's offset.
    fn cycle_axis(&self, state: &State) -> (usize, usize) {
        let lengths = self.length.width();
        let offset = if state.is_playing { state.length } else { lengths.saturating_add(state.rested) };
        (lengths.saturating_add(self.rest.width()), offset)
    }

    /// The most steps that may follow the last window.
    pub(in crate::planner) fn longest_rest(&self) -> usize {
        self.rest.longest()
    }

    /// About how many states the automaton will have, at most.
    pub(in crate::planner) fn state_count(&self) -> u64 {
        let [windows, played, length, rest, others @ ..] = self.all().map(|rule| rule.width().max(1) as u64);
        let cycle = length.saturating_add(if self.room.covers_all { 0 } else { rest });
        let before_playing = if self.rest.counts_before_a_window() { 2 * rest } else { 1 };
        let short_steps = 1 + u64::from(self.has_short_start) + 2 * self.quota.cuts.len() as u64;
        let playing = [windows, played, cycle, short_steps].into_iter().fold(1, u64::saturating_mul);
        others.into_iter().fold(playing.saturating_add(before_playing), u64::saturating_mul)
    }

    /// About how many values the count of this option takes.
    pub(in crate::planner) fn width_of(&self, option: &str) -> usize {
        self.all().into_iter().find(|rule| rule.option() == option).map_or(1, Rule::width)
    }

    /// The options that multiply the states, each with its factor, the largest first.
    pub(in crate::planner) fn factors(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let mut factors = self.all().map(|rule| (rule.option(), rule.width()));
        factors.sort_by_key(|&(_, factor)| Reverse(factor));
        factors.into_iter().filter(|&(_, factor)| factor > 1)
    }
}

/// Whether an event makes sense in a state, whatever the rules are.
fn is_possible(state: &State, event: Event) -> bool {
    match event.action {
        Action::Continue => state.is_playing && event.advance.period_left.is_none(),
        // Playing step 0 carries a running window on.
        Action::Open => !(state.is_playing && event.advance.begins()),
        Action::Wait => true,
    }
}
