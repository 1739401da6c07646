//! What one step allows, whatever state a path is in.

use gamblor_kernel::ArcKind;

use super::gates::PlaceSet;
use crate::planner::rules::{Action, Advance, Ending, Event, Portion};
use crate::problem::Demand;

/// All that sets one step apart from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::planner) struct StepKind {
    pub(in crate::planner) admission: Admission,
    /// Where the route may be.
    pub(in crate::planner) places: PlaceSet,
    /// If a path may finish on this step: on what terms, and at which places.
    pub(in crate::planner) finish: Option<(Ending, PlaceSet)>,
}

/// Which events may lead to a step. Each limit on durations is the duration of some move, or else 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::planner) struct Admission {
    /// The longest advance that stays within the step's period.
    pub(super) within_period: usize,
    /// The longest that leaves no period with a minimum. Any longer one leaves a period with this `demand`.
    pub(super) without_demand: usize,
    pub(super) demand: Demand,
    /// The longest of all. No move passes a pin, a step that must be played, or the whole of a period that must be.
    pub(super) longest: usize,
    /// The longest that may carry a window on, since it passes no barred step.
    pub(super) continuing: usize,
    pub(super) may_play: bool,
    pub(super) may_cut: bool,
    pub(super) may_wait: bool,
    /// The one kind of arc that there is, on step 0 or along a chosen route.
    pub(super) only: Option<ArcKind>,
}

impl Admission {
    /// How an arc of this kind and duration advances to the step, if it may.
    #[inline]
    pub(super) fn advance(self, kind: ArcKind, duration: usize) -> Option<Advance> {
        let is_allowed = self.only.map_or(kind != ArcKind::Begin, |only| only == kind);
        let demand = if duration > self.without_demand { self.demand } else { Demand::Nothing };
        let period_left = (duration > self.within_period).then_some(demand);
        (is_allowed && duration <= self.longest).then_some(Advance { kind, duration, period_left })
    }

    #[inline]
    pub(in crate::planner) fn admits(self, event: Event) -> bool {
        let Event { advance, action, portion } = event;
        let may_act = match action {
            Action::Wait => self.may_wait,
            Action::Open => self.may_play,
            Action::Continue => self.may_play && advance.duration <= self.continuing,
        };
        let is_cut = matches!(portion, Portion::Cut { .. });
        may_act && (self.may_cut || !is_cut) && self.advance(advance.kind, advance.duration) == Some(advance)
    }
}
