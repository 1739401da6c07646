//! A route and its windows.

mod entries;
mod margin;
mod tally;

use std::sync::OnceLock;

pub use entries::Entry;
pub use tally::Subtotal;

use gamblor_kernel::Leg;

use crate::{Message, Number, Place, Problem, Result, Step, Window};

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
    fn of(leg: &Leg) -> Self {
        Self { place: Place(leg.place as usize), first: Step(leg.first as usize), last: Step(leg.last as usize) }
    }
}

/// A legal route, its windows and its total. It holds stays rather than steps, and a handle on its problem.
#[derive(Clone, Debug)]
pub struct Plan {
    problem: Problem,
    total: Number,
    /// Half the size of stays, of which there may be tens of millions.
    legs: Vec<Leg>,
    windows: Vec<Window>,
    pub(crate) alternatives: Vec<Plan>,
    pub(crate) notes: Vec<Message>,
    /// Whether no plan is better, which is not known of an alternative or of a plan that was checked.
    pub(crate) is_best: bool,
    tally: OnceLock<tally::Tally>,
}

impl Plan {
    /// `stays` and `windows` are in order, and make a legal plan for `problem`.
    pub(crate) fn new(problem: &Problem, total: Number, stays: Vec<Stay>, windows: Vec<Window>) -> Self {
        let leg = |stay: Stay| Leg { place: stay.place.0 as u32, first: stay.first.0 as u32, last: stay.last.0 as u32 };
        Self::from_legs(problem, total, stays.into_iter().map(leg).collect(), windows)
    }

    pub(crate) fn from_legs(problem: &Problem, total: Number, legs: Vec<Leg>, windows: Vec<Window>) -> Self {
        Self {
            problem: problem.clone(),
            total,
            legs,
            windows,
            alternatives: Vec::new(),
            notes: Vec::new(),
            is_best: false,
            tally: OnceLock::new(),
        }
    }

    /// This plan as one that it is compared with.
    pub(crate) fn rival(&self) -> Self {
        Self::from_legs(&self.problem, self.total, self.legs.clone(), self.windows.clone())
    }

    /// The same plan with other names for as many places.
    #[doc(hidden)]
    #[must_use]
    pub fn with_places(mut self, places: &crate::Places) -> Self {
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

    /// Where the route is on a step, or `None` in transit or past the last step. It takes logarithmic time.
    pub fn place_on(&self, step: Step) -> Option<Place> {
        let stay = Stay::of(self.legs.get(self.legs.partition_point(|leg| (leg.last as usize) < step.0))?);
        (stay.first <= step).then_some(stay.place)
    }

    /// The runs of steps that are played, in order.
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

    /// One entry for each step, made as they are asked for by reading the table once more.
    ///
    /// # Errors
    /// An item is an error if the table's source fails.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry>> + '_ {
        entries::Entries::new(self)
    }
}
