//! `--length` and `--profile`: the steps so far of the present window, transit included.

use super::constraint::Constraint;
use super::counter::Counter;
use super::event::{Action, Ending, Event};
use super::room::Room;
use super::rule::{Rule, require};
use super::state::{Portion, State};
use crate::message::counted;
use crate::problem::{Bounds, InLength, ResolvedRules};
use crate::{Problem, Shell};

pub(super) struct Length {
    counter: Counter,
    /// The steps that a running window has had.
    past: usize,
    start_in_length: InLength,
    cut_in_length: InLength,
    /// Whether one window covers every step. It then needs no counting: it may only never close.
    covers_all: bool,
}

impl Length {
    pub(super) fn new(rules: &ResolvedRules, room: &Room) -> Self {
        let past = rules.running().unwrap_or(0);
        let longest = if room.has_transit { room.steps } else { room.steps.min(room.quota.most) };
        let bounds = if room.covers_all { Bounds::ANY } else { room.length };
        Self {
            counter: Counter::new(bounds, longest.saturating_add(past)).distinguishing_zero(),
            past,
            start_in_length: rules.start_in_length(),
            cut_in_length: rules.cut_in_length,
            covers_all: room.covers_all,
        }
    }

    pub(super) fn limit(&self) -> usize {
        self.counter.limit()
    }

    fn may_end(&self, state: &State) -> bool {
        !state.is_playing || state.length >= self.counter.least
    }

    fn in_length(&self, portion: Portion) -> InLength {
        let stated = match portion {
            Portion::Whole => InLength::Both,
            Portion::ShortStart => self.start_in_length,
            Portion::Cut { .. } => self.cut_in_length,
        };
        // With no least length, the two counts need not be kept apart.
        if stated == InLength::Greatest && self.counter.least == 0 { InLength::Both } else { stated }
    }

    /// Adds the steps in transit, and then the step that is reached.
    fn extend(&self, state: &mut State, transit: usize, portion: Portion) -> Option<()> {
        let in_length = self.in_length(portion);
        state.length = self.counter.add(state.length, transit + usize::from(in_length == InLength::Both))?;
        if in_length == InLength::Greatest && self.limit() < usize::MAX {
            state.short_steps += 1;
        }
        require(state.length + state.short_steps <= self.limit())
    }
}

impl Rule for Length {
    fn start(&self, state: &mut State) -> Option<()> {
        state.length = self.counter.add(0, self.past)?;
        Some(())
    }

    fn apply(&self, before: &State, event: Event, after: &mut State) -> Option<()> {
        if event.action == Action::Continue {
            return self.extend(after, event.advance.duration - 1, event.portion);
        }
        require(self.may_end(before))?;
        require(!self.covers_all || (event.advance.begins() && event.plays()))?;
        after.length = 0;
        after.short_steps = 0;
        if event.plays() { self.extend(after, 0, event.portion) } else { Some(()) }
    }

    fn is_met(&self, state: &State, _: Ending) -> bool {
        self.may_end(state)
    }

    fn count(&self, state: &State) -> usize {
        state.length
    }

    fn width(&self) -> usize {
        self.counter.cap
    }

    fn option(&self) -> &'static str {
        "length"
    }
}

pub(super) const CONSTRAINT: Constraint = Constraint {
    is_minimum: true,
    why_it_blocks_alone: Some(why_it_blocks),
    ..Constraint::new(spelling, |rules| rules.length = Bounds::ANY)
};

fn spelling(problem: &Problem, shell: Shell) -> Option<String> {
    problem.rules.spelling("length", shell).or_else(|| problem.rules.spelling("profile", shell))
}

fn why_it_blocks(rules: &ResolvedRules, steps: usize) -> String {
    let least = counted(rules.length.least, "step");
    let loses_start = rules.start_in_length() != InLength::Both && steps == rules.steps();
    if rules.length.least > steps {
        format!("needs {least}, but there are only {steps}")
    } else if loses_start && rules.length.least == steps {
        format!("needs {least}, but there are only {} after the step in progress", steps - 1)
    } else {
        format!("needs a window of {least}, but on every route a closed cell cuts it short")
    }
}
