//! `--windows`: how many windows the period has had, a running one included.

use super::constraint::Constraint;
use super::counter::Counter;
use super::event::{Action, Ending, Event};
use super::room::Room;
use super::rule::Rule;
use super::state::State;
use crate::message::counted;
use crate::problem::{Bounds, Demand, ResolvedRules};
use crate::{Problem, Shell};

pub(super) struct Windows {
    counter: Counter,
    /// 1 if a running window is one of the first period's, and else 0.
    running: usize,
}

impl Windows {
    pub(super) fn new(rules: &ResolvedRules, room: &Room) -> Self {
        // A limit of one window is kept even if it cannot bind, because the rest after that window then needs no count.
        let most = if room.window_ceiling <= 1 { room.windows.most.min(1) } else { room.windows.most };
        let running = usize::from(rules.running().is_some() && rules.periods[0].is_planned());
        let ceiling = room.window_ceiling.min(room.quota.most.saturating_add(running)).max(2);
        Self { counter: Counter::new(Bounds { most, ..room.windows }, ceiling).distinguishing_zero(), running }
    }

    pub(super) fn limit(&self) -> usize {
        self.counter.limit()
    }
}

impl Rule for Windows {
    fn start(&self, state: &mut State) -> Option<()> {
        state.windows = self.counter.add(0, self.running)?;
        Some(())
    }

    fn apply(&self, before: &State, event: Event, after: &mut State) -> Option<()> {
        after.windows = self.counter.add(before.windows, usize::from(event.action == Action::Open))?;
        Some(())
    }

    fn is_met(&self, state: &State, ending: Ending) -> bool {
        ending.demand == Demand::Nothing || state.windows >= self.counter.least
    }

    fn begin_period(&self, state: &mut State) {
        state.windows = 0;
    }

    fn count(&self, state: &State) -> usize {
        state.windows
    }

    fn width(&self) -> usize {
        self.counter.cap
    }

    fn option(&self) -> &'static str {
        "windows"
    }
}

pub(super) const CONSTRAINT: Constraint = Constraint {
    is_minimum: true,
    why_it_blocks_alone: Some(|_, steps| {
        format!("needs more windows than the open cells of {} leave room for", counted(steps, "step"))
    }),
    ..Constraint::new(spelling, |rules| rules.windows = Bounds::ANY)
};

/// A limit of one window that nobody stated is named too, where other rules may call for a second.
fn spelling(problem: &Problem, shell: Shell) -> Option<String> {
    let rules = &problem.resolved;
    let may_need_more = rules.longest_rest < usize::MAX || !rules.on.is_empty() || problem.rules.energy.is_some();
    let default = || format!("the default {}", shell.setting("windows", 1));
    problem.rules.spelling("windows", shell).or_else(|| (rules.windows.most == 1 && may_need_more).then(default))
}
