//! The rules for a job that comes round, draws power, or is under way.

use super::{Energy, Limit, Per, Power, Profile, Rules, Span, Unit};
use crate::{Error, Number, Result};

/// ```
/// use gamblor::{Edges, Problem, Rules, Table};
///
/// let costs = Table::from_cells(vec![1, 2, 3, 9, 8, 7], 1)?;
/// let one_step_in_three = Rules::new().minimize().per(3).quota(1);
/// assert_eq!(Problem::new(&costs, &Edges::line(), &one_step_in_three)?.plan()?.total(), 8.into());
/// # Ok::<(), gamblor::Error>(())
/// ```
impl Rules {
    /// Cuts the steps into periods. The quota, the energy, the number of windows and the most moves then hold in each
    /// one, and no window spans two. A period whose cells are all closed is passed over.
    pub fn per(self, period: impl Into<Per>) -> Self {
        Self { per: Some(period.into()), ..self }
    }

    /// Also passes over each period that has fewer open steps than the least quota or the least length.
    pub fn skip_short(self) -> Self {
        Self { skips_short: true, ..self }
    }

    /// Counts the reward of each window's k-th step as many times as the k-th weight, which is 0 or more. It takes the
    /// place of [`length`](Self::length), and costs as much work.
    pub fn profile(self, profile: impl Into<Profile>) -> Self {
        Self { profile: Some(profile.into()), ..self }
    }

    /// Charges this, 0 or more, once for each window.
    pub fn window_cost(self, cost: impl Into<Number>) -> Self {
        Self { window_cost: Some(cost.into()), ..self }
    }

    /// Leaves no more than this many steps in a row outside the windows, before the first and after the last included.
    /// Each step of it costs as much work as a step of [`length`](Self::length).
    pub fn longest_rest(self, rest: impl Into<Span>) -> Self {
        Self { longest_rest: Some(rest.into()), ..self }
    }

    /// Sets [`rest`](Self::rest) and [`longest_rest`](Self::longest_rest) from the one limit in which the command line
    /// and Python state them. A single number is the shortest.
    #[doc(hidden)]
    pub fn rests(self, rests: Limit) -> Result<Self> {
        let (rest, longest_rest) = match rests {
            Limit::Single(shortest) => (Some(shortest), None),
            Limit::Between(shortest, longest) => (shortest, longest),
            _ => {
                return Err(Error::worded(|shell| {
                    format!("{} is no rest; try 2, 2h..6h or ..6", shell.setting("rest", rests))
                }));
            }
        };
        Ok(Self { rest, longest_rest, ..self })
    }

    /// Of equally good plans along one route, takes the one that plays latest rather than earliest.
    pub fn prefer_late(self) -> Self {
        Self { prefers_late: true, ..self }
    }

    /// Counts each played step as its reward × this power × the step's hours. The steps must be evenly spaced times.
    pub fn power(self, power: Power) -> Self {
        Self { power: Some(power), ..self }
    }

    /// Says what the table's numbers are per, for a [`power`](Self::power). By default the headings say.
    pub fn unit(self, unit: Unit) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// Sets the quota to as many steps as this energy takes at the [`power`](Self::power). The last that is played in
    /// each period draws only the remainder.
    pub fn energy(self, energy: Energy) -> Self {
        Self { energy: Some(energy), ..self }
    }

    /// Says that a window has been open for this long before the first step. Playing that step continues it.
    pub fn running(self, so_far: impl Into<Span>) -> Self {
        Self { running: Some(so_far.into()), ..self }
    }

    /// Says that the last window ended this long before the first step, which counts toward the limits on a rest.
    pub fn rested(self, so_far: impl Into<Span>) -> Self {
        Self { rested: Some(so_far.into()), ..self }
    }
}
