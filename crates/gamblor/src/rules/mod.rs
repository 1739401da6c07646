//! The planning options, as the user states them.

mod per;
mod profile;
mod schedule;
mod units;

#[doc(inline)]
pub use gamblor_table::{Limit, Span};
pub use per::Per;
pub use profile::Profile;
pub use units::{Energy, Power, Unit};

use crate::{Number, PlaceName, StepName};

/// The rules that a plan must obey, and what it is charged. All of them combine.
///
/// Names and values are checked when a [`Problem`](crate::Problem) is made. Where a method says that a rule multiplies
/// the work, it multiplies time and memory alike; a limit that could never bind costs nothing.
///
/// ```
/// use gamblor::Rules;
///
/// let five_shifts = Rules::new().windows(5).length(4..=8).rest(12).start("Depot").end("Depot");
/// let cheapest_job = Rules::new().minimize().length("72h".parse::<gamblor::Limit>()?).move_cost(20);
/// # Ok::<(), gamblor::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Rules {
    pub(crate) start: Vec<PlaceName>,
    pub(crate) end: Vec<PlaceName>,
    pub(crate) pins: Vec<(StepName, PlaceName)>,
    pub(crate) length: Option<Limit>,
    pub(crate) quota: Option<Limit>,
    pub(crate) windows: Option<Limit>,
    pub(crate) rest: Option<Span>,
    pub(crate) step_cost: Option<Number>,
    pub(crate) move_cost: Option<Number>,
    pub(crate) edge_cost: Option<Number>,
    pub(crate) hops: Option<usize>,
    pub(crate) min_stay: Option<Span>,
    pub(crate) max_moves: Option<usize>,
    pub(crate) minimize: bool,
    pub(crate) alternatives: usize,
    pub(crate) per: Option<Per>,
    pub(crate) skips_short: bool,
    pub(crate) profile: Option<Profile>,
    pub(crate) window_cost: Option<Number>,
    pub(crate) longest_rest: Option<Span>,
    pub(crate) prefers_late: bool,
    pub(crate) power: Option<Power>,
    pub(crate) unit: Option<Unit>,
    pub(crate) energy: Option<Energy>,
    pub(crate) running: Option<Span>,
    pub(crate) rested: Option<Span>,
}

impl Rules {
    /// At most one window, of any length, for the highest total, with free moves.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows the route to begin at this place; call it again to allow several. `"any"` allows all, which is the
    /// default except for puzzle text, where it is place 1.
    pub fn start(mut self, place: impl Into<PlaceName>) -> Self {
        self.start.push(place.into());
        self
    }

    /// Allows the route to end at this place; call it again to allow several. By default it may end anywhere.
    pub fn end(mut self, place: impl Into<PlaceName>) -> Self {
        self.end.push(place.into());
        self
    }

    /// Puts the route at this place on this step, playing or not. Repeatable.
    pub fn pin(mut self, step: impl Into<StepName>, place: impl Into<PlaceName>) -> Self {
        self.pins.push((step.into(), place.into()));
        self
    }

    /// Limits the length of each window, transit included. A minimum also demands at least one window.
    /// It multiplies the work by the largest number stated.
    pub fn length(self, length: impl Into<Limit>) -> Self {
        Self { length: Some(length.into()), ..self }
    }

    /// Limits the steps played at a place, in all windows together, and lifts the default of one window. With 0,
    /// nothing is played and no window is demanded. It multiplies the work by the largest number stated.
    pub fn quota(self, quota: impl Into<Limit>) -> Self {
        Self { quota: Some(quota.into()), ..self }
    }

    /// Limits the number of windows. One number means at most that many; exactly two is `2..=2`.
    /// It multiplies the work by the largest number stated.
    pub fn windows(self, windows: impl Into<Limit>) -> Self {
        Self { windows: Some(windows.into()), ..self }
    }

    /// Keeps at least this many steps between two windows. The default is 1; with 0, windows may touch.
    /// Each step of rest costs as much work as a step of [`length`](Self::length).
    pub fn rest(self, rest: impl Into<Span>) -> Self {
        Self { rest: Some(rest.into()), ..self }
    }

    /// Charges this for each step of a window. A negative cost is a bonus.
    pub fn step_cost(self, cost: impl Into<Number>) -> Self {
        Self { step_cost: Some(cost.into()), ..self }
    }

    /// Charges this, 0 or more, once for each move, on top of its edges' cost.
    pub fn move_cost(self, cost: impl Into<Number>) -> Self {
        Self { move_cost: Some(cost.into()), ..self }
    }

    /// Charges this, 0 or more, for each edge that states no cost of its own.
    pub fn edge_cost(self, cost: impl Into<Number>) -> Self {
        Self { edge_cost: Some(cost.into()), ..self }
    }

    /// Lets one move chain up to this many edges within a step, at the cheapest sum of their costs. No edge may then
    /// take more than a step. The work grows with the number of places within reach.
    pub fn hops(self, hops: usize) -> Self {
        Self { hops: Some(hops), ..self }
    }

    /// Keeps the route at a place for at least this long after it arrives there, unless the steps run out first.
    /// It multiplies the work by that many steps.
    pub fn min_stay(self, stay: impl Into<Span>) -> Self {
        Self { min_stay: Some(stay.into()), ..self }
    }

    /// Allows at most this many moves in all. It multiplies the work by one more than that.
    pub fn max_moves(self, moves: usize) -> Self {
        Self { max_moves: Some(moves), ..self }
    }

    /// Takes the table to hold costs: charges are added, and the best plan has the lowest total.
    pub fn minimize(self) -> Self {
        Self { minimize: true, ..self }
    }

    /// Also finds up to this many further plans, each the best that has a window and plays none of the steps of the
    /// plans before it. Each costs as much time as the first plan.
    pub fn alternatives(self, alternatives: usize) -> Self {
        Self { alternatives, ..self }
    }
}
