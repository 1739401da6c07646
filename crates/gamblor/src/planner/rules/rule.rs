//! What a counting rule tells the automaton.

use super::event::{Ending, Event};
use super::state::State;

/// A rule that keeps a count in each [`State`].
pub(in crate::planner) trait Rule {
    /// Sets its count for the step before step 0. `None` means that the rule is already broken.
    fn start(&self, _state: &mut State) -> Option<()> {
        Some(())
    }

    /// Sets its count in `after`, from the state `before` an event. `None` means that the event breaks the rule.
    fn apply(&self, before: &State, event: Event, after: &mut State) -> Option<()>;

    /// Whether a period, or the path, may end in this state.
    fn is_met(&self, _state: &State, _ending: Ending) -> bool {
        true
    }

    /// Sets its count back, if each period counts anew.
    fn begin_period(&self, _state: &mut State) {}

    /// Its count in this state.
    fn count(&self, state: &State) -> usize;

    /// Of two states that do equally well, the one with the lower rank is taken.
    fn rank(&self, state: &State) -> u64 {
        self.count(state) as u64
    }

    /// The factor by which its count multiplies the states. It is an estimate, which guides the choice of method.
    fn width(&self) -> usize;

    /// The option that states it, for messages.
    fn option(&self) -> &'static str;
}

/// `Some` if the condition holds, for use with `?`.
pub(super) fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
