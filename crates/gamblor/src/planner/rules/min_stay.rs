//! `--min-stay`: the steps so far at the present place. The stay that begins on step 0 counts as long enough.

use super::{PathEvent, PeriodRoom, Rule, Suspect};
use crate::problem::Terms;

pub(super) struct MinStay(usize);

impl MinStay {
    pub(super) fn new(terms: &Terms, room: &PeriodRoom) -> Self {
        Self(if terms.max_moves == 0 { 1 } else { terms.min_stay.min(room.all_steps) })
    }
}

impl Rule for MinStay {
    fn first(&self) -> Option<usize> {
        Some(self.0)
    }

    fn next(&self, stayed: usize, event: PathEvent) -> Option<usize> {
        if event.moves { (stayed == self.0).then_some(1) } else { Some(self.0.min(stayed + 1)) }
    }

    fn prefers_more(&self) -> bool {
        true
    }

    fn factor(&self) -> (&'static str, usize) {
        ("min-stay", self.0)
    }
}

pub(super) const SUSPECT: Suspect = Suspect {
    spelling: |problem, shell| {
        problem.rules.min_stay.filter(|_| problem.terms.min_stay > 1).map(|span| shell.setting("min-stay", span))
    },
    lift: |terms| terms.min_stay = 1,
    withdraw: None,
    is_minimum: false,
    alone: None,
};
