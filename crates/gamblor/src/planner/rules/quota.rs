//! `--quota` and `--energy`: how many steps the period has played at a place.

use super::counter::Counter;
use super::{Act, Ending, Event, Room, Rule, Suspect};
use crate::message::counted;
use crate::problem::Bounds;

pub(super) struct Quota(Counter);

impl Quota {
    /// The quota may have stood in for the limits on windows and length, so only what is kept of them can stand in for it.
    pub(super) fn new(room: &Room, most_windows: usize, longest: usize) -> Self {
        let covered = most_windows.min(room.most_windows).saturating_mul(longest);
        Self(Counter::new(room.quota, room.steps.min(covered).max(1)))
    }
}

impl Rule for Quota {
    fn next(&self, played: usize, event: Event) -> Option<usize> {
        match event.act {
            // With no window to come, what only a window could use is forgotten, and those layers merge.
            Act::Wait if event.is_spent => Some(played.min(self.0.least)),
            Act::Wait => Some(played),
            Act::Open | Act::Continue => self.0.add(played, 1),
        }
    }

    fn is_met(&self, played: usize, ending: Ending) -> bool {
        !ending.is_planned || played >= self.0.least
    }

    fn is_for_each_period(&self) -> bool {
        true
    }

    fn factor(&self) -> (&'static str, usize) {
        ("quota", self.0.cap)
    }
}

pub(super) const SUSPECT: Suspect = Suspect {
    spelling: |problem, shell| {
        let of_energy = problem.rules.energy.map(|energy| shell.setting("energy", energy));
        problem.rules.quota.map(|limit| shell.setting("quota", limit)).or(of_energy)
    },
    // A quota of 0 waives other rules, which must not come back when it goes.
    lift: |terms| terms.quota = if terms.quota.most == 0 { terms.quota } else { Bounds::ANY },
    is_minimum: true,
    alone: Some(|terms, steps| match counted(terms.quota.least, "step") {
        least if terms.quota.least > steps => format!("needs {least}, but there are only {steps}"),
        least => format!("needs {least} of play, but no route passes that many open cells"),
    }),
};
