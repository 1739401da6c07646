//! `--min-stay`: the steps so far at the present place. The stay that begins on step 0 counts as long enough.

use super::constraint::Constraint;
use super::event::Event;
use super::room::Room;
use super::rule::{Rule, require};
use super::state::State;
use crate::problem::ResolvedRules;

pub(super) struct MinStay {
    least: usize,
}

impl MinStay {
    pub(super) fn new(rules: &ResolvedRules, room: &Room) -> Self {
        Self { least: if rules.max_moves == 0 { 1 } else { rules.min_stay.min(room.all_steps) } }
    }
}

impl Rule for MinStay {
    fn start(&self, state: &mut State) -> Option<()> {
        state.stayed = self.least;
        Some(())
    }

    fn apply(&self, before: &State, event: Event, after: &mut State) -> Option<()> {
        if event.advance.moves() {
            require(before.stayed == self.least)?;
            after.stayed = 1;
        } else {
            after.stayed = self.least.min(before.stayed + 1);
        }
        Some(())
    }

    fn count(&self, state: &State) -> usize {
        state.stayed
    }

    /// The path that has stayed longer is taken.
    fn rank(&self, state: &State) -> u64 {
        u64::MAX - state.stayed as u64
    }

    fn width(&self) -> usize {
        self.least
    }

    fn option(&self) -> &'static str {
        "min-stay"
    }
}

pub(super) const CONSTRAINT: Constraint = Constraint::new(
    |problem, shell| problem.rules.spelling("min-stay", shell).filter(|_| problem.resolved.min_stay > 1),
    |rules| rules.min_stay = 1,
);
