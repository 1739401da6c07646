//! What the solver answers, in the units of the model.

use gamblor_table::Mode;

/// The cheapest way that was found to run a site.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// What flows on each step.
    pub steps: Vec<Flows>,
    /// For each load, its mean power on each step, in kW.
    pub loads: Vec<Vec<f64>>,
    /// The sum of the steps' costs, less the final value of the energy that the battery gained.
    pub total: f64,
    /// No legal dispatch has a lower total. It equals `total` if that is proven to be the least.
    pub bound: f64,
    /// The money at the meter alone.
    pub bill: f64,
    /// What one more kWh in the battery before the first step would save. `None` without a battery.
    pub stored_value: Option<f64>,
}

impl Solution {
    pub(crate) fn is_proven(&self) -> bool {
        self.bound >= self.total
    }
}

/// What flows on one step. Powers are the step's means, in kW.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flows {
    /// The solar power that is turned down.
    pub curtailed: f64,
    /// The battery's power at the meter's side. Charging is positive.
    pub battery: f64,
    /// The power at the meter. Import is positive.
    pub grid: f64,
    /// The battery's level at the step's end, in kWh.
    pub level: f64,
    /// What to tell an inverter.
    pub mode: Mode,
    /// The money at the meter, the wear, and the costs of the windows that open on this step.
    pub cost: f64,
}

/// The bills that a dispatch is compared with. Each is `None` if the site has no battery, or would break a limit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baselines {
    /// The bill with no battery, and the loads planned again for that.
    pub no_battery: Option<f64>,
    /// The bill with a battery that only follows the house, and the loads as they are in the dispatch.
    pub following: Option<f64>,
    /// Each step's part of `no_battery`, or nothing if that is `None`.
    pub(crate) no_battery_by_step: Vec<f64>,
}
