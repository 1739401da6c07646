//! A dispatch day by day: its calendar, and what each day adds up to.

use std::ops::Range;

use gamblor_table::labels::calendar::{DAY, midnight};
use serde::Serialize;

use super::calendar::Calendar;
use super::flows::without_noise;
use super::slots::{Cycle, CycleKind};
use crate::site::{Baselines, Dispatch};
use crate::write::clock::Clock;
use crate::{Number, Result, Step};

/// Fewer days are clearer in the chart alone.
const FEWEST_DAYS: usize = 7;

#[derive(Default, Serialize)]
pub(super) struct Days {
    /// Of the battery's power, or with no battery of the grid's.
    calendar: Option<Calendar>,
    /// One for each row of the calendar.
    days: Vec<Day>,
}

/// Money, and energies in kWh.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Day {
    bill: f64,
    no_battery: Option<f64>,
    bought: f64,
    sold: f64,
    discharged: f64,
}

impl Days {
    pub(super) fn new(dispatch: &Dispatch, baselines: &Baselines, clock: Clock) -> Result<Self> {
        let times = dispatch.times();
        let next_midnight = |wall: i64| midnight(wall) + DAY;
        let days = dispatch.periods(next_midnight);
        let has_days_of_several_steps = days.len() < times.count();
        if days.len() < FEWEST_DAYS || !has_days_of_several_steps {
            return Ok(Self::default());
        }
        let has_battery = dispatch.battery().is_some();
        let mut power = |step: Step| {
            let flows = dispatch.flows()[step.0];
            Ok(Some(Number::float(without_noise(if has_battery { flows.battery } else { flows.grid }))))
        };
        let cycle = Cycle { times, kind: CycleKind::Day, next_boundary: Box::new(next_midnight) };
        let calendar = Calendar::new(&days, Some(cycle), "day", clock, &mut power)?;
        let days = days.into_iter().take(calendar.rows.len()).map(|steps| Day::new(dispatch, baselines, steps));
        Ok(Self { days: days.collect(), calendar: Some(calendar) })
    }
}

impl Day {
    fn new(dispatch: &Dispatch, baselines: &Baselines, steps: Range<usize>) -> Self {
        let sums = dispatch.sums(steps.clone());
        Self {
            bill: sums.bill,
            no_battery: baselines.no_battery_by_step.get(steps).map(|bills| bills.iter().sum()),
            bought: sums.bought,
            sold: sums.sold,
            discharged: sums.discharged,
        }
    }
}
