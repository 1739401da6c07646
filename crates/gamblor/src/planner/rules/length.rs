//! `--length` and `--profile`: the steps so far of the present window, transit included, or 0 outside one.

use super::counter::Counter;
use super::{Act, Ending, PathEvent, PeriodRoom, Rule, Suspect};
use crate::message::counted;
use crate::problem::Bounds;

pub(super) struct Length {
    counter: Counter,
    past: usize,
    is_whole: bool,
}

impl Length {
    pub(super) fn new(room: &PeriodRoom) -> Self {
        let longest = if room.has_transit { room.steps } else { room.steps.min(room.quota.most) };
        let bounds = if room.is_whole { Bounds::ANY } else { room.length };
        let counter = Counter::new(bounds, longest.saturating_add(room.past)).at_least_to_one();
        Self { counter, past: room.past, is_whole: room.is_whole }
    }

    pub(super) fn limit(&self) -> usize {
        self.counter.limit()
    }

    fn may_end(&self, length: usize) -> bool {
        length == 0 || length >= self.counter.least
    }
}

impl Rule for Length {
    fn first(&self) -> Option<usize> {
        self.counter.add(0, self.past)
    }

    fn next(&self, length: usize, event: PathEvent) -> Option<usize> {
        match event.act {
            Act::Continue => self.counter.add(length, event.duration),
            Act::Open if self.may_end(length) && !(self.is_whole && event.was_inside) => self.counter.add(0, 1),
            Act::Wait if self.may_end(length) && !self.is_whole => Some(0),
            Act::Open | Act::Wait => None,
        }
    }

    fn is_met(&self, length: usize, _: Ending) -> bool {
        self.may_end(length)
    }

    fn factor(&self) -> (&'static str, usize) {
        ("length", self.counter.cap)
    }
}

pub(super) const SUSPECT: Suspect = Suspect {
    spelling: |problem, shell| {
        let of_profile = problem.rules.profile.as_ref().map(|profile| shell.setting("profile", profile));
        problem.rules.length.map(|limit| shell.setting("length", limit)).or(of_profile)
    },
    lift: |terms| terms.length = Bounds::ANY,
    withdraw: None,
    is_minimum: true,
    alone: Some(|terms, steps| match counted(terms.length.least, "step") {
        least if terms.length.least > steps => format!("needs {least}, but there are only {steps}"),
        least => format!("needs a window of {least}, but on every route a closed cell cuts it short"),
    }),
};
