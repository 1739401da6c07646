//! `--windows`: how many windows the period has had, a running one included.

use super::counter::Counter;
use super::{Act, Ending, PathEvent, PeriodRoom, Rule, Suspect};
use crate::message::counted;
use crate::problem::{Bounds, Terms};

pub(super) struct Windows {
    counter: Counter,
    running: usize,
}

impl Windows {
    pub(super) fn new(terms: &Terms, room: &PeriodRoom) -> Self {
        // A limit of one window is kept even if it cannot bind, as it spares counting the rest after that window.
        let most = if room.most_windows <= 1 { room.windows.most.min(1) } else { room.windows.most };
        let running = usize::from(room.past > 0 && terms.periods[0].is_planned);
        let ceiling = room.most_windows.min(room.quota.most.saturating_add(running)).max(2);
        Self { counter: Counter::new(Bounds { most, ..room.windows }, ceiling).at_least_to_one(), running }
    }

    pub(super) fn limit(&self) -> usize {
        self.counter.limit()
    }
}

impl Rule for Windows {
    fn first(&self) -> Option<usize> {
        self.counter.add(0, self.running)
    }

    fn next(&self, windows: usize, event: PathEvent) -> Option<usize> {
        self.counter.add(windows, usize::from(event.act == Act::Open))
    }

    fn is_met(&self, windows: usize, ending: Ending) -> bool {
        !ending.is_planned || windows >= self.counter.least
    }

    fn is_for_each_period(&self) -> bool {
        true
    }

    fn factor(&self) -> (&'static str, usize) {
        ("windows", self.counter.cap)
    }
}

pub(super) const SUSPECT: Suspect = Suspect {
    spelling: |problem, shell| match problem.rules.windows {
        Some(limit) => Some(shell.setting("windows", limit)),
        // The default of one window can block only what a schedule demands.
        None => (problem.terms.windows.most == 1 && problem.terms.longest_rest < usize::MAX)
            .then(|| format!("the default {}", shell.setting("windows", 1))),
    },
    lift: |terms| terms.windows = Bounds::ANY,
    withdraw: None,
    is_minimum: true,
    alone: Some(|_, steps| {
        format!("needs more windows than the open cells of {} leave room for", counted(steps, "step"))
    }),
};
