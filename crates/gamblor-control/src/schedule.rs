//! A plan as the controller sees it: what to do at which time.

use std::ops::Range;

use gamblor_table::Mode;
use jiff::Timestamp;
use serde_json::{Map, Value};

/// The attributes of an entity.
pub type Attributes = Map<String, Value>;

/// What the devices are to do from now on.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// When each step ends, in order. With the last one the schedule runs out.
    pub step_ends: Vec<Timestamp>,
    /// One for each of the devices' loads.
    pub loads: Vec<LoadSchedule>,
    /// In order of time. Outside these, the battery follows the house.
    pub battery: Vec<BatteryRun>,
    /// For the battery's sensor.
    pub battery_attributes: Attributes,
    /// For the status sensor.
    pub attributes: Attributes,
    /// What had to be estimated, or is not as it was asked for. A sentence each.
    pub warnings: Vec<String>,
}

/// When one load is on.
#[derive(Clone, Debug, Default)]
pub struct LoadSchedule {
    /// In order of time.
    pub runs: Vec<Range<Timestamp>>,
    /// For the load's sensor.
    pub attributes: Attributes,
}

/// A time in which the battery has one mode and one power.
#[derive(Clone, Debug, PartialEq)]
pub struct BatteryRun {
    /// From when, and until when.
    pub time: Range<Timestamp>,
    /// What the inverter is told.
    pub mode: Mode,
    /// In kW. Charging is positive.
    pub power: f64,
}

impl Schedule {
    /// Whether a load is on at a time.
    pub fn is_on(&self, load: usize, time: Timestamp) -> bool {
        self.loads.get(load).is_some_and(|load| load.runs.iter().any(|run| run.contains(&time)))
    }

    /// The battery's mode and power at a time.
    pub fn battery_at(&self, time: Timestamp) -> (Mode, f64) {
        let run = self.battery.iter().find(|run| run.time.contains(&time));
        run.map_or((Mode::Follow, 0.0), |run| (run.mode, run.power))
    }

    /// Whether its last step has ended.
    pub fn has_run_out(&self, now: Timestamp) -> bool {
        self.step_ends.last().is_none_or(|&end| end <= now)
    }

    /// The first time after `now` at which a step begins, a load switches, or the battery changes.
    pub fn next_event(&self, now: Timestamp) -> Option<Timestamp> {
        let load_runs = self.loads.iter().flat_map(|load| &load.runs);
        let runs = load_runs.chain(self.battery.iter().map(|run| &run.time));
        let switchings = runs.flat_map(|run| [run.start, run.end]);
        switchings.chain(self.step_ends.iter().copied()).filter(|&time| time > now).min()
    }
}
