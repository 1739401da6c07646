//! `--rest` and `--rested`: the steps since the last window, transit included, or 0 inside one.

use super::{Act, Ending, PathEvent, PeriodRoom, Rule, Suspect};
use crate::message::counted;
use crate::problem::{Before, Terms};

pub(super) struct Rest {
    /// As in [`Terms::rest`].
    shortest: Option<usize>,
    /// `usize::MAX` if it could never bind.
    longest: usize,
    /// The count that stands for every higher one too.
    cap: usize,
    before: Before,
    /// Whether no window can follow one that spends its period.
    is_one_period: bool,
    /// How many values the count can reach.
    width: usize,
}

impl Rest {
    pub(super) fn new(terms: &Terms, room: &PeriodRoom, most_windows: usize) -> Self {
        let rested = if let Before::Rested(steps) = terms.before { Some(steps) } else { None };
        let ceiling = room.all_steps.saturating_add(rested.unwrap_or(0));
        let (shortest, is_one_period) = (terms.rest.map(|rest| rest.min(ceiling)), room.periods == 1);
        let longest = if terms.longest_rest < ceiling { terms.longest_rest } else { usize::MAX };
        let cap = match shortest {
            _ if longest < usize::MAX => longest,
            Some(shortest) if most_windows > 1 || !is_one_period || rested.is_some() => shortest.max(1),
            _ => 1,
        };
        Self { shortest, longest, cap, before: terms.before, is_one_period, width: cap.min(2 * room.all_steps) }
    }

    pub(super) fn longest(&self) -> usize {
        self.longest
    }

    /// Whether the count varies among layers that have had no window in their period.
    pub(super) fn counts_before_a_window(&self) -> bool {
        self.longest < usize::MAX || self.before != Before::Nothing || !self.is_one_period
    }
}

impl Rule for Rest {
    fn first(&self) -> Option<usize> {
        Some(match self.before {
            Before::Nothing if self.longest == usize::MAX => self.cap,
            Before::Nothing | Before::Running(_) => 0,
            Before::Rested(steps) => steps.min(self.cap),
        })
    }

    /// A window that ends does so on the step of departure, so the steps in transit are rest.
    fn next(&self, rest: usize, event: PathEvent) -> Option<usize> {
        let rest = rest.saturating_add(event.duration - usize::from(event.act != Act::Wait));
        let shortest = match self.before {
            Before::Nothing if event.was_fresh => 0,
            Before::Rested(_) if event.was_fresh => self.shortest.unwrap_or(0),
            _ => self.shortest.unwrap_or(usize::from(!event.crosses)),
        };
        match event.act {
            Act::Continue => Some(0),
            Act::Open => (shortest..=self.longest).contains(&rest).then_some(0),
            Act::Wait if event.is_spent && self.is_one_period && self.longest == usize::MAX => Some(self.cap),
            Act::Wait => (rest <= self.longest).then(|| rest.min(self.cap)),
        }
    }

    fn is_met(&self, rest: usize, ending: Ending) -> bool {
        rest.saturating_add(ending.steps_left) <= self.longest
    }

    fn prefers_more(&self) -> bool {
        true
    }

    fn factor(&self) -> (&'static str, usize) {
        ("rest", self.width)
    }
}

pub(super) const SUSPECT: Suspect = Suspect {
    spelling: |problem, shell| {
        let binds =
            problem.terms.rest > Some(0) || matches!(problem.rules.rest, Some(crate::Limit::Between(_, Some(_))));
        problem.rules.rest.filter(|_| binds).map(|limit| shell.setting("rest", limit))
    },
    lift: |terms| (terms.rest, terms.longest_rest) = (terms.rest.filter(|&rest| rest == 0), usize::MAX),
    withdraw: None,
    is_minimum: false,
    alone: Some(|terms, _| {
        let others =
            if terms.periods.iter().all(|period| period.is_planned) { "" } else { " or periods that are passed over" };
        format!(
            "allows no pause of over {}, but on every route closed cells{others} force one",
            counted(terms.longest_rest, "step")
        )
    }),
};

/// What came before step 0.
pub(super) const BEFORE: Suspect = Suspect {
    spelling: |problem, shell| {
        let rested = problem.rules.rested.map(|span| shell.setting("rested", span));
        problem.rules.running.map(|span| shell.setting("running", span)).or(rested)
    },
    // A running window also helps to meet a minimum, so dropping it is no proof that the others block.
    lift: |terms| terms.before = if let Before::Running(_) = terms.before { terms.before } else { Before::Nothing },
    withdraw: Some(|terms| terms.before = Before::Nothing),
    is_minimum: false,
    alone: None,
};
