//! What a plan holds.

use std::sync::OnceLock;

use gamblor_kernel::Leg;

use super::cut_step::CutStep;
use crate::{Message, Number, Place, Places, Problem, Step, Window};

/// A run of steps at one place, from arrival to departure. Steps between two stays are in transit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stay {
    /// Where the traveller is.
    pub place: Place,
    /// The first step there.
    pub first: Step,
    /// The last step there.
    pub last: Step,
}

impl Stay {
    #[inline]
    pub(super) fn of(leg: &Leg) -> Self {
        Self { place: Place(leg.place as usize), first: Step(leg.first as usize), last: Step(leg.last as usize) }
    }

    pub(crate) fn leg(&self) -> Leg {
        Leg { place: self.place.0 as u32, first: self.first.0 as u32, last: self.last.0 as u32 }
    }
}

/// One period of a plan, and what it adds to the total.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subtotal {
    /// The period's first step.
    pub first: Step,
    /// Its last step.
    pub last: Step,
    /// Whether the rules hold in it. If not, it was passed over.
    pub is_planned: bool,
    /// The rewards and charges of its steps, with the moves that end in it.
    pub total: Number,
    /// What it lacks of its least amount, as in [`Plan::short`].
    pub short: Option<Number>,
}

/// What a plan's steps add up to.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    pub(super) periods: Vec<Subtotal>,
    pub(super) total: Number,
    pub(super) rewards: Number,
    pub(super) weights: Number,
    pub(super) short: Number,
}

/// A legal route, its windows and its total. It holds stays rather than steps, and a handle on its problem.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) problem: Problem,
    pub(super) total: Number,
    /// What plans are chosen by. It is the total, unless a worth or carbon is weighed too.
    pub(crate) objective: Number,
    /// Half the size of stays, of which there may be tens of millions.
    pub(crate) legs: Vec<Leg>,
    pub(super) windows: Vec<Window>,
    /// In order, and at most one in each period.
    pub(crate) cuts: Vec<CutStep>,
    pub(crate) alternatives: Vec<Plan>,
    pub(crate) notes: Vec<Message>,
    /// Whether no plan is better. That is not known of an alternative, or of a plan that was checked.
    pub(crate) is_best: bool,
    pub(super) tally: OnceLock<Tally>,
    /// How large its terms are, which says how much of a difference may be rounding.
    pub(super) size: OnceLock<f64>,
}

impl Plan {
    /// This plan as one that it is compared with.
    pub(crate) fn rival(&self) -> Self {
        Self { alternatives: Vec::new(), notes: Vec::new(), is_best: false, ..self.clone() }
    }

    /// The same plan, with other names for the table's places. There must be as many of them.
    #[must_use]
    pub fn with_places(mut self, places: &Places) -> Self {
        assert_eq!(places.count(), self.problem.table.places.count(), "each place gets one name");
        self.problem.table.places = places.clone();
        self.alternatives = self.alternatives.into_iter().map(|plan| plan.with_places(places)).collect();
        self
    }

    /// The problem that it answers.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The rewards of the steps played, less every charge; or plus every charge, when minimising.
    pub fn total(&self) -> Number {
        self.total
    }

    /// The route, in order.
    pub fn stays(&self) -> impl DoubleEndedIterator<Item = Stay> + ExactSizeIterator + Clone + '_ {
        self.legs.iter().map(Stay::of)
    }

    /// The stays that have not ended before this step.
    pub(crate) fn stays_from(&self, step: Step) -> impl Iterator<Item = Stay> + '_ {
        self.legs[self.legs.partition_point(|leg| (leg.last as usize) < step.0)..].iter().map(Stay::of)
    }

    /// Where the route is on a step, or `None` in transit or past the last step. It takes logarithmic time.
    pub fn place_on(&self, step: Step) -> Option<Place> {
        let stay = Stay::of(self.legs.get(self.legs.partition_point(|leg| (leg.last as usize) < step.0))?);
        (stay.first <= step).then_some(stay.place)
    }

    /// The index of the window that a step is in.
    pub(crate) fn window_on(&self, step: Step) -> Option<usize> {
        let index = self.windows.partition_point(|window| window.last < step);
        (self.windows.get(index)?.first <= step).then_some(index)
    }

    /// The runs of steps that are played, in order. Two may touch, if the first ends before its last step does.
    pub fn windows(&self) -> &[Window] {
        &self.windows
    }

    /// The further plans that [`Rules::alternatives`](crate::Rules::alternatives) asked for, best first.
    pub fn alternatives(&self) -> &[Plan] {
        &self.alternatives
    }

    /// Hints for an answer that may surprise, such as a plan with no window.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }
}
