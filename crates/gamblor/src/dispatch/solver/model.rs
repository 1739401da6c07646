//! A site as numbers: hours, kW, kWh, and money per kWh. Import and charging are positive.

/// Everything about a site but its loads. The caller has checked each range that is stated here.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// What holds on each step. There is at least one.
    pub steps: Vec<Conditions>,
    /// The connection to the grid.
    pub grid: Grid,
    /// The battery, if the site has one.
    pub battery: Option<Battery>,
}

/// What holds on one step. Every figure is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    /// How long the step lasts; more than 0.
    pub hours: f64,
    /// What a kWh bought costs, after fees and tax.
    pub buy: f64,
    /// What a kWh sold earns.
    pub sell: f64,
    /// The mean power that the house draws, in kW.
    pub demand: f64,
    /// The mean power that the panels give, in kW. Only what is above 0 can be curtailed.
    pub solar: f64,
}

/// The connection to the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The most power that may be bought, in kW: 0 or more, and infinite if there is no limit.
    pub import_limit: f64,
    /// The most power that may be sold, in kW: 0 or more, and infinite if there is no limit.
    pub export_limit: f64,
    /// Whether solar may be turned down whenever that pays, and not only at the export limit.
    pub curtail: bool,
}

/// A battery, with every default filled in. Levels are in kWh, from 0 to the capacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Battery {
    /// The energy stored when full.
    pub capacity: f64,
    /// The most power that it draws, in kW at the meter's side.
    pub charge_power: f64,
    /// The most power that it delivers, in kW at the meter's side.
    pub discharge_power: f64,
    /// The share of the energy drawn that is stored: more than 0, and at most 1.
    pub charge_efficiency: f64,
    /// The share of the energy taken from the store that is delivered: more than 0, and at most 1.
    pub discharge_efficiency: f64,
    /// It never discharges to below this level.
    pub min_level: f64,
    /// It never charges to above this level, which is at least `min_level`.
    pub max_level: f64,
    /// The level before the first step. It may lie outside `min_level` and `max_level`.
    pub initial: f64,
    /// The least level after the last step.
    pub final_level: f64,
    /// What a stored kWh is worth after the last step.
    pub final_value: f64,
    /// The cost of each kWh delivered.
    pub wear: f64,
    /// It does not charge on a step that imports.
    pub no_grid_charging: bool,
    /// It does not discharge on a step that exports.
    pub no_export: bool,
}
