//! A route as people read it: stays, cut where a window begins or ends, with what each part earned.

use super::entries::for_each_entry;
use crate::{Number, Place, Plan, Result, Step};

/// A run of steps at one place, or in transit, that lies in one window or in none.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShownLeg {
    pub(super) place: Option<Place>,
    pub(super) window: Option<usize>,
    pub(super) first: Step,
    pub(super) last: Step,
    pub(super) earned: Number,
    pub(super) cost: Number,
    /// The total after its last step.
    pub(super) running: Number,
}

/// Gives `each` the plan's legs, in order.
pub(super) fn for_each_leg(plan: &Plan, mut each: impl FnMut(ShownLeg)) -> Result<()> {
    let mut open: Option<ShownLeg> = None;
    for_each_entry(plan, |entry| {
        match &mut open {
            Some(leg) if (leg.place, leg.window) == (entry.place, entry.window) => {
                (leg.earned, leg.cost) = (leg.earned.plus(entry.reward)?, leg.cost.plus(entry.cost)?);
                (leg.last, leg.running) = (entry.step, entry.running);
            }
            _ => {
                let crate::Entry { place, window, step, reward, cost, running, .. } = entry;
                let next = ShownLeg { place, window, first: step, last: step, earned: reward, cost, running };
                open.replace(next).map(&mut each);
            }
        }
        Ok(())
    })?;
    open.map(each);
    Ok(())
}
