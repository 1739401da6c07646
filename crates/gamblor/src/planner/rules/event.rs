//! What the automaton reads: one event for each step on which the path is at a place.

use gamblor_kernel::{ArcKind, ArcLabel};

use super::state::Portion;
use crate::problem::Demand;

/// How a path gets to a step, and what it does there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::planner) struct Event {
    pub(in crate::planner) advance: Advance,
    pub(in crate::planner) action: Action,
    pub(in crate::planner) portion: Portion,
}

/// How a path gets from one step to a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::planner) struct Advance {
    pub(in crate::planner) kind: ArcKind,
    /// The steps that it takes: 1, unless it is a slow move.
    pub(in crate::planner) duration: usize,
    /// If it leaves a period, what that period demands.
    pub(in crate::planner) period_left: Option<Demand>,
}

/// What a path does about windows on the step that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::planner) enum Action {
    /// It carries its window on.
    Continue,
    /// It begins a window.
    Open,
    /// It does not play.
    Wait,
}

/// The end of a period, or of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::planner) struct Ending {
    pub(in crate::planner) demand: Demand,
    /// How many steps follow, none of them played. It is 0 unless there is a longest rest.
    pub(in crate::planner) steps_left: usize,
}

impl Advance {
    /// From the step before step 0.
    pub(in crate::planner) const BEGIN: Self = Self { kind: ArcKind::Begin, duration: 1, period_left: None };

    pub(in crate::planner) fn begins(self) -> bool {
        self.kind == ArcKind::Begin
    }

    pub(in crate::planner) fn moves(self) -> bool {
        matches!(self.kind, ArcKind::Move(_))
    }
}

impl Event {
    pub(in crate::planner) fn plays(self) -> bool {
        self.action != Action::Wait
    }

    /// What a path reports of this event. A running window is reported as if it opened on step 0.
    pub(in crate::planner) fn label(self) -> ArcLabel {
        match self.action {
            Action::Wait => ArcLabel::Outside,
            Action::Continue if !self.advance.begins() => ArcLabel::Continues,
            Action::Continue | Action::Open => ArcLabel::Opens,
        }
    }
}
