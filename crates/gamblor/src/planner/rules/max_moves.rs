//! `--max-moves`: how many moves have ended in the period.

use super::counter::Counter;
use super::{PathEvent, PeriodRoom, Rule, Suspect};
use crate::problem::{Bounds, Terms};

pub(super) struct MaxMoves(Counter);

impl MaxMoves {
    pub(super) fn new(terms: &Terms, room: &PeriodRoom) -> Self {
        // No move ends on step 0.
        let ceiling = (room.steps - usize::from(room.periods == 1)).div_ceil(terms.min_stay);
        Self(Counter::new(Bounds { least: 0, most: terms.max_moves }, ceiling))
    }
}

impl Rule for MaxMoves {
    fn next(&self, moves: usize, event: PathEvent) -> Option<usize> {
        self.0.add(moves, event.moves.into())
    }

    fn is_for_each_period(&self) -> bool {
        true
    }

    fn factor(&self) -> (&'static str, usize) {
        ("max-moves", self.0.cap + 1)
    }
}

pub(super) const SUSPECT: Suspect = Suspect {
    spelling: |problem, shell| problem.rules.max_moves.map(|moves| shell.setting("max-moves", moves)),
    lift: |terms| terms.max_moves = usize::MAX,
    withdraw: None,
    is_minimum: false,
    alone: None,
};
