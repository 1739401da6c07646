//! A dispatch as the controller's schedule, with the plan in the sensors' attributes.

use gamblor::Step;
use gamblor::site::{Dispatch, PlannedLoad};
use gamblor_control::{Attributes, BatteryRun, LoadSchedule, Schedule};
use serde_json::{Value, json};

use super::grid::{Zone, timestamps};

/// The whole dispatch. Each series is a list with a value for each of `times`, which keeps the attributes small.
pub(super) fn of(dispatch: &Dispatch, zone: &Zone) -> Schedule {
    let conditions = dispatch.conditions();
    let flows = dispatch.flows();
    let steps: Vec<_> = (0..flows.len()).map(|step| timestamps(dispatch.time(Step(step)))).collect();
    let times: Value = steps.iter().map(|step| zone.spell(step.start)).collect();
    let battery = steps.iter().zip(flows).map(|(time, flows)| BatteryRun {
        time: time.clone(),
        mode: flows.mode,
        power: flows.battery,
    });
    Schedule {
        step_ends: steps.iter().map(|step| step.end).collect(),
        loads: dispatch.loads().iter().map(|load| load_schedule(load, zone)).collect(),
        battery: battery.collect(),
        battery_attributes: attributes([
            ("stored_value", json!(dispatch.stored_value().map(rounded))),
            ("times", times.clone()),
            ("modes", flows.iter().map(|flows| flows.mode.name()).collect()),
            ("powers", list(flows.iter().map(|flows| flows.battery))),
            ("levels", list(flows.iter().map(|flows| flows.level))),
        ]),
        attributes: attributes([
            ("bill", json!(rounded(dispatch.bill()))),
            ("currency", json!(dispatch.unit())),
            ("times", times),
            ("buy", list(conditions.iter().map(|step| step.buy))),
            ("sell", list(conditions.iter().map(|step| step.sell))),
            ("demand", list(conditions.iter().map(|step| step.demand))),
            ("solar", list(conditions.iter().map(|step| step.solar))),
            ("grid", list(flows.iter().map(|flows| flows.grid))),
        ]),
        warnings: Vec::new(),
    }
}

/// Only when the loads run, for a dispatch whose prices mean nothing. `numbers` says which loads of the site it has.
pub(super) fn of_loads_alone(dispatch: &Dispatch, numbers: &[usize], zone: &Zone) -> Schedule {
    let mut loads = Vec::new();
    for (load, &number) in dispatch.loads().iter().zip(numbers) {
        loads.resize_with(number, LoadSchedule::default);
        loads.push(load_schedule(load, zone));
    }
    let step_ends = (0..dispatch.flows().len()).map(|step| timestamps(dispatch.time(Step(step))).end).collect();
    Schedule { step_ends, loads, ..Schedule::default() }
}

fn load_schedule(load: &PlannedLoad, zone: &Zone) -> LoadSchedule {
    let runs: Vec<_> = load.runs.iter().cloned().map(timestamps).collect();
    let windows = runs.iter().map(|run| json!({"from": zone.spell(run.start), "until": zone.spell(run.end)})).collect();
    let planned =
        [("windows", windows), ("energy", json!(rounded(load.energy))), ("short", json!(rounded(load.short)))];
    LoadSchedule { runs, attributes: attributes(planned) }
}

fn attributes<const COUNT: usize>(named: [(&str, Value); COUNT]) -> Attributes {
    named.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn list(values: impl Iterator<Item = f64>) -> Value {
    values.map(rounded).collect()
}

/// To four decimals. Adding 0 turns −0 into 0.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}
