//! `--max-moves`: how many moves have ended in the period.

use super::constraint::Constraint;
use super::counter::Counter;
use super::event::Event;
use super::room::Room;
use super::rule::Rule;
use super::state::State;
use crate::problem::{Bounds, ResolvedRules};

pub(super) struct MaxMoves(Counter);

impl MaxMoves {
    pub(super) fn new(rules: &ResolvedRules, room: &Room) -> Self {
        // No move ends on step 0.
        let ceiling = (room.steps - usize::from(room.periods == 1)).div_ceil(rules.min_stay);
        Self(Counter::new(Bounds { least: 0, most: rules.max_moves }, ceiling))
    }
}

impl Rule for MaxMoves {
    fn apply(&self, before: &State, event: Event, after: &mut State) -> Option<()> {
        after.moves = self.0.add(before.moves, event.advance.moves().into())?;
        Some(())
    }

    fn begin_period(&self, state: &mut State) {
        state.moves = 0;
    }

    fn count(&self, state: &State) -> usize {
        state.moves
    }

    fn width(&self) -> usize {
        self.0.cap + 1
    }

    fn option(&self) -> &'static str {
        "max-moves"
    }
}

pub(super) const CONSTRAINT: Constraint =
    Constraint::new(|problem, shell| problem.rules.spelling("max-moves", shell), |rules| rules.max_moves = usize::MAX);
