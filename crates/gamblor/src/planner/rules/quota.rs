//! `--quota` and `--energy`: how many steps the period has played at a place.

use super::counter::Counter;
use super::{Act, Ending, PathEvent, PeriodRoom, Rule, Suspect};
use crate::message::counted;
use crate::problem::{Bounds, Terms, Weights};

pub(super) struct Quota {
    counter: Counter,
    /// An energy whose quota is [priced](crate::planner::priced) still has a last step, which draws less. The count is
    /// then 1 from that step on, and it is the automaton that lets any played step be the one.
    pub(super) marks_last_step: bool,
}

impl Quota {
    /// The quota may have stood in for the limits on windows and length, so only what is kept of them can stand in for it.
    pub(super) fn new(terms: &Terms, room: &PeriodRoom, most_windows: usize, longest: usize) -> Self {
        let covered = most_windows.min(room.most_windows).saturating_mul(longest);
        let marks_last_step = terms.quota == Bounds::ANY && matches!(terms.weights, Weights::LastDiffers { .. });
        let bounds = if marks_last_step { Bounds::exactly(1) } else { room.quota };
        Self { counter: Counter::new(bounds, room.steps.min(covered).max(1)), marks_last_step }
    }
}

impl Rule for Quota {
    fn next(&self, played: usize, event: PathEvent) -> Option<usize> {
        match event.act {
            // With no window to come, what only a window could use is forgotten, and those layers merge.
            Act::Wait if event.is_spent => Some(played.min(self.counter.least)),
            Act::Wait => Some(played),
            Act::Open | Act::Continue if self.marks_last_step => (played == 0).then_some(0),
            Act::Open | Act::Continue => self.counter.add(played, 1),
        }
    }

    fn is_met(&self, played: usize, ending: Ending) -> bool {
        !ending.is_planned || played >= self.counter.least
    }

    fn is_for_each_period(&self) -> bool {
        true
    }

    fn factor(&self) -> (&'static str, usize) {
        ("quota", self.counter.cap + usize::from(self.marks_last_step))
    }
}

pub(super) const SUSPECT: Suspect = Suspect {
    spelling: |problem, shell| {
        let of_energy = problem.rules.energy.map(|energy| shell.setting("energy", energy));
        problem.rules.quota.map(|limit| shell.setting("quota", limit)).or(of_energy)
    },
    // A quota of 0 waives other rules, which must not come back when it goes.
    lift: |terms| terms.quota = if terms.quota.most == 0 { terms.quota } else { Bounds::ANY },
    withdraw: Some(|terms| terms.quota = Bounds::ANY),
    is_minimum: true,
    alone: Some(|terms, steps| match counted(terms.quota.least, "step") {
        least if terms.quota.least > steps => format!("needs {least}, but there are only {steps}"),
        least => format!("needs {least} of play, but no route passes that many open cells"),
    }),
};
