//! `--rest` and `--rested`: the whole steps since the last window, transit included.

use super::constraint::Constraint;
use super::event::{Action, Ending, Event};
use super::room::Room;
use super::rule::{Rule, require};
use super::state::State;
use crate::message::counted;
use crate::problem::{Before, ResolvedRules};
use crate::{Problem, Shell};

pub(super) struct Rest {
    /// As in [`ResolvedRules::rest`].
    shortest: Option<usize>,
    /// `usize::MAX` if it could never bind.
    longest: usize,
    /// The count that stands for every higher one too.
    cap: usize,
    /// How many values the count can reach.
    width: usize,
    before: Before,
    /// Whether step 0 adds to the count if it is not played.
    counts_start: bool,
    /// After this many windows the count no longer matters, as no window follows and no rest is too long.
    last_window: usize,
    is_one_period: bool,
}

impl Rest {
    pub(super) fn new(rules: &ResolvedRules, room: &Room, most_windows: usize) -> Self {
        let rested = if let Before::Rested(steps) = rules.before { Some(steps) } else { None };
        let ceiling = room.all_steps.saturating_add(rested.unwrap_or(0));
        let is_one_period = room.periods == 1;
        let shortest = rules.rest.map(|rest| rest.min(ceiling));
        let longest = if rules.longest_rest < ceiling { rules.longest_rest } else { usize::MAX };
        let may_follow_a_window = most_windows > 1 || !is_one_period || rested.is_some();
        let cap = match shortest {
            _ if longest < usize::MAX => longest,
            Some(shortest) if may_follow_a_window => shortest.max(1),
            _ => 1,
        };
        let is_limited = shortest.is_some() || longest < usize::MAX;
        Self {
            shortest,
            longest,
            cap,
            width: cap.min(2 * room.all_steps),
            before: rules.before,
            counts_start: !is_limited || rules.short_start.is_none_or(|start| start.counts_as_rest),
            last_window: if is_one_period && longest == usize::MAX { most_windows } else { usize::MAX },
            is_one_period,
        }
    }

    pub(super) fn longest(&self) -> usize {
        self.longest
    }

    /// Whether the count varies among the states that have had no window in their period.
    pub(super) fn counts_before_a_window(&self) -> bool {
        self.longest < usize::MAX || self.before != Before::Nothing || !self.is_one_period
    }

    /// The fewest steps of rest after which this event may open a window.
    fn shortest_before(&self, before: &State, event: Event) -> usize {
        if !before.has_played && self.before == Before::Nothing {
            return 0;
        }
        let follows_in_one_period = before.is_playing && event.advance.period_left.is_none();
        self.shortest.unwrap_or(follows_in_one_period.into())
    }
}

impl Rule for Rest {
    fn start(&self, state: &mut State) -> Option<()> {
        state.rested = match self.before {
            Before::Nothing if self.longest == usize::MAX => self.cap,
            Before::Nothing | Before::Running(_) => 0,
            Before::Rested(steps) => steps.min(self.cap),
        };
        Some(())
    }

    /// A window that ends does so on the step of departure, so the steps in transit are rest.
    fn apply(&self, before: &State, event: Event, after: &mut State) -> Option<()> {
        let on_arrival = before.rested.saturating_add(event.advance.duration - 1);
        after.rested = match event.action {
            Action::Continue => 0,
            Action::Open => {
                require((self.shortest_before(before, event)..=self.longest).contains(&on_arrival))?;
                0
            }
            Action::Wait if before.windows >= self.last_window => self.cap,
            Action::Wait => {
                let rested = on_arrival.saturating_add(usize::from(self.counts_start || !event.advance.begins()));
                require(rested <= self.longest)?;
                rested.min(self.cap)
            }
        };
        Some(())
    }

    fn is_met(&self, state: &State, ending: Ending) -> bool {
        state.rested.saturating_add(ending.steps_left) <= self.longest
    }

    fn count(&self, state: &State) -> usize {
        state.rested
    }

    /// The path that stopped sooner is taken.
    fn rank(&self, state: &State) -> u64 {
        u64::MAX - state.rested as u64
    }

    fn width(&self) -> usize {
        self.width
    }

    fn option(&self) -> &'static str {
        "rest"
    }
}

pub(super) const CONSTRAINT: Constraint =
    Constraint { why_it_blocks_alone: Some(why_it_blocks), ..Constraint::new(spelling, lift) };

/// A rest of 0 only allows more, so it is never named.
fn spelling(problem: &Problem, shell: Shell) -> Option<String> {
    let rules = &problem.resolved;
    problem.rules.spelling("rest", shell).filter(|_| rules.rest > Some(0) || rules.longest_rest < usize::MAX)
}

fn lift(rules: &mut ResolvedRules) {
    rules.rest = rules.rest.filter(|&rest| rest == 0);
    rules.longest_rest = usize::MAX;
}

fn why_it_blocks(rules: &ResolvedRules, _: usize) -> String {
    let longest = counted(rules.longest_rest, "step");
    let passes_over = rules.periods.iter().any(|period| !period.is_planned());
    let causes = if passes_over { "closed cells or periods that are passed over" } else { "closed cells" };
    format!("allows no pause of over {longest}, but on every route {causes} force one")
}

/// What came before step 0.
pub(super) const BEFORE: Constraint = Constraint {
    withdraw: Some(|rules| rules.before = Before::Nothing),
    ..Constraint::new(
        |problem, shell| problem.rules.spelling("running", shell).or_else(|| problem.rules.spelling("rested", shell)),
        |rules| {
            // A running window also helps to meet a minimum, so it cannot be lifted.
            if rules.running().is_none() {
                rules.before = Before::Nothing;
            }
        },
    )
};
