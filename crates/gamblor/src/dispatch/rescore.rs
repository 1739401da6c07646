//! Checks a saved dispatch step by step, and adds up its total again.
//!
//! It reads the model's figures and shares no code with the solver, so a mistake there cannot hide itself here.

use gamblor_table::Mode;

use super::solver::model::{Battery, Conditions, Grid, Model};
use super::solver::solution::{Flows, Solution};
use crate::{Error, ErrorKind, Message, Result, Shell};

/// Words a step for a message, as in `step 3 (2024-01-01 02:00)`.
type StepName<'a> = &'a dyn Fn(Shell, usize) -> String;

/// Saved figures may be rounded. They may be off by this share of their size, or of 1 kW or 1 kWh if that is more.
const SLACK: f64 = 1e-6;

/// What a saved dispatch says about one step, in kW and kWh.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Claimed {
    pub(crate) curtailed: f64,
    pub(crate) battery: f64,
    pub(crate) grid: f64,
    pub(crate) level: f64,
    /// The mean power of all loads, as it follows from their windows.
    pub(crate) loads_kw: f64,
    /// The power of all loads that are on for any part of the step.
    pub(crate) loads_full_kw: f64,
    /// The loads' window costs and step costs.
    pub(crate) charges: f64,
}

/// A rule that a step breaks: the option that states it, if one does, and what happens.
struct Breach {
    option: Option<&'static str>,
    detail: String,
}

fn require(holds: bool, option: Option<&'static str>, detail: impl FnOnce() -> String) -> Result<(), Breach> {
    if holds { Ok(()) } else { Err(Breach { option, detail: detail() }) }
}

/// The flows, the total and the bill of a dispatch. Modes and costs follow from the flows, whatever was saved.
///
/// `steps` has one claim for each step of the model.
///
/// # Errors
/// [`IllegalPlan`](ErrorKind::IllegalPlan), which names the first step that breaks a rule.
pub(crate) fn rescore(model: &Model, steps: &[Claimed], step_name: StepName) -> Result<Solution> {
    // The level follows from the powers alone, so small errors in the saved levels cannot add up.
    let mut level = model.battery.map_or(0.0, |battery| battery.initial);
    let mut bill = 0.0;
    let mut flows = Vec::new();
    for (index, (step, claimed)) in model.steps.iter().zip(steps).enumerate() {
        level = check_step(model, step, claimed, level).map_err(|breach| illegal(&breach, index, step_name))?;
        let Claimed { curtailed, battery, grid, charges, .. } = *claimed;
        let at_meter = (grid.max(0.0) * step.buy + grid.min(0.0) * step.sell) * step.hours;
        let wear = (-battery).max(0.0) * step.hours * model.battery.map_or(0.0, |battery| battery.wear);
        let mode = model.battery.map_or(Mode::Hold, |battery| mode(&battery, step, claimed));
        bill += at_meter;
        flows.push(Flows { curtailed, battery, grid, level: claimed.level, mode, cost: at_meter + wear + charges });
    }
    let mut total = flows.iter().map(|flows| flows.cost).sum();
    if let Some(battery) = &model.battery {
        check_final_level(battery, level).map_err(|breach| illegal(&breach, steps.len() - 1, step_name))?;
        total -= battery.final_value * (level - battery.initial);
    }
    Ok(Solution { steps: flows, loads: Vec::new(), total, bound: f64::NEG_INFINITY, bill, stored_value: None })
}

fn mode(battery: &Battery, step: &Conditions, claimed: &Claimed) -> Mode {
    let surplus = step.solar - step.demand - claimed.loads_kw;
    let following = surplus.clamp(-battery.discharge_power, battery.charge_power);
    let is_at_limit = match surplus > 0.0 {
        true => claimed.level >= battery.max_level - SLACK,
        false => claimed.level <= battery.min_level + SLACK,
    };
    match claimed.battery {
        power if power > surplus.max(0.0) + SLACK => Mode::Charge,
        power if power < surplus.min(0.0) - SLACK => Mode::Discharge,
        _ if surplus.abs() <= SLACK => Mode::Hold,
        power if is_at_limit || (power - following).abs() <= SLACK => Mode::Follow,
        _ => Mode::Hold,
    }
}

fn illegal(breach: &Breach, step: usize, step_name: StepName) -> Error {
    let wording = |shell: Shell| match breach.option {
        Some(option) => format!("{} breaks {}: {}", step_name(shell, step), shell.option(option), breach.detail),
        None => format!("on {}, {}", step_name(shell, step), breach.detail),
    };
    Error::new(ErrorKind::IllegalPlan, Message::new(wording))
}

/// Checks one step, and gives the battery's level after it.
fn check_step(model: &Model, step: &Conditions, claimed: &Claimed, level_before: f64) -> Result<f64, Breach> {
    let largest = [step.demand, step.solar, claimed.loads_full_kw, claimed.battery].map(f64::abs);
    let slack = SLACK * largest.into_iter().fold(1.0, f64::max);
    check_meter(&model.grid, step, claimed, slack)?;
    let Some(battery) = &model.battery else {
        require(claimed.battery.abs() <= slack, None, || {
            format!("the battery's power is {} kW, but the site has no battery", shown(claimed.battery))
        })?;
        return Ok(level_before);
    };
    let charged = claimed.battery.max(0.0) * step.hours;
    let delivered = (-claimed.battery).max(0.0) * step.hours;
    let level = level_before + charged * battery.charge_efficiency - delivered / battery.discharge_efficiency;
    check_power(battery, claimed, slack)?;
    check_level(battery, claimed, level, slack)?;
    Ok(level)
}

fn check_meter(limits: &Grid, step: &Conditions, claimed: &Claimed, slack: f64) -> Result<(), Breach> {
    let Claimed { curtailed, battery, grid, loads_kw, loads_full_kw, .. } = *claimed;
    let balance = step.demand + loads_kw - step.solar + curtailed + battery;
    require((grid - balance).abs() <= slack, None, || {
        format!("the grid's power is {} kW, but the other flows add up to {} kW", shown(grid), shown(balance))
    })?;
    require(curtailed >= -slack && curtailed <= step.solar.max(0.0) + slack, None, || {
        format!("{} kW are curtailed, but the solar power is {} kW", shown(curtailed), shown(step.solar))
    })?;
    let peak = grid - loads_kw + loads_full_kw;
    require(peak <= limits.import_limit + slack, Some("import-limit"), || {
        format!("the site imports {} kW, and may import {} kW", shown(peak), shown(limits.import_limit))
    })?;
    require(-grid <= limits.export_limit + slack, Some("export-limit"), || {
        format!("the site exports {} kW, and may export {} kW", shown(-grid), shown(limits.export_limit))
    })?;
    require(limits.curtail || curtailed <= slack || -grid >= limits.export_limit - slack, Some("curtail"), || {
        format!("{} kW are curtailed while the site is not exporting at its limit", shown(curtailed))
    })
}

fn check_power(battery: &Battery, claimed: &Claimed, slack: f64) -> Result<(), Breach> {
    let Claimed { battery: power, grid, .. } = *claimed;
    require(power <= battery.charge_power + slack, Some("charge-power"), || {
        format!("the battery draws {} kW, and may draw {} kW", shown(power), shown(battery.charge_power))
    })?;
    require(-power <= battery.discharge_power + slack, Some("discharge-power"), || {
        format!("the battery delivers {} kW, and may deliver {} kW", shown(-power), shown(battery.discharge_power))
    })?;
    require(!(battery.no_grid_charging && power > slack && grid > slack), Some("no-grid-charging"), || {
        format!("the battery charges while the site imports {} kW", shown(grid))
    })?;
    require(!(battery.no_export && power < -slack && grid < -slack), Some("no-export"), || {
        format!("the battery discharges while the site exports {} kW", shown(-grid))
    })
}

fn check_level(battery: &Battery, claimed: &Claimed, level: f64, power_slack: f64) -> Result<(), Breach> {
    let slack = level_slack(battery);
    require((claimed.level - level).abs() <= slack, None, || {
        format!("the level is {} kWh, but the battery's flows lead to {} kWh", shown(claimed.level), shown(level))
    })?;
    // An idle battery may stay at an initial level that is outside the limits. Many tiny flows may not take it further.
    let floor = if claimed.battery < -power_slack { battery.min_level } else { battery.min_level.min(battery.initial) };
    let ceiling =
        if claimed.battery > power_slack { battery.max_level } else { battery.max_level.max(battery.initial) };
    require(level >= floor - slack, Some("min-level"), || {
        format!("the battery discharges to {} kWh, which is below {} kWh", shown(level), shown(battery.min_level))
    })?;
    require(level <= ceiling + slack, Some("max-level"), || {
        format!("the battery charges to {} kWh, which is above {} kWh", shown(level), shown(battery.max_level))
    })
}

fn check_final_level(battery: &Battery, level: f64) -> Result<(), Breach> {
    require(level >= battery.final_level - level_slack(battery), Some("final"), || {
        format!("the battery ends at {} kWh, which is below {} kWh", shown(level), shown(battery.final_level))
    })
}

fn level_slack(battery: &Battery) -> f64 {
    SLACK * battery.capacity.max(1.0)
}

/// With enough decimals to show any breach, and none of the noise of binary fractions.
fn shown(value: f64) -> f64 {
    (value / SLACK).round() / (1.0 / SLACK).round() + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two half hours: store the surplus at 80%, and then cover a shortfall of 2 kW in part.
    fn legal() -> (Model, Vec<Claimed>) {
        let sunny = Conditions { hours: 0.5, buy: 0.3, sell: 0.1, demand: 1.0, solar: 6.0 };
        let battery = Battery {
            capacity: 4.0,
            charge_power: 2.5,
            discharge_power: 2.0,
            charge_efficiency: 0.8,
            discharge_efficiency: 0.5,
            min_level: 1.0,
            max_level: 3.0,
            initial: 1.5,
            final_level: 1.5,
            final_value: 0.2,
            wear: 0.04,
            no_grid_charging: true,
            no_export: true,
        };
        let model = Model {
            steps: vec![sunny, Conditions { solar: 0.0, ..sunny }],
            grid: Grid { import_limit: 3.0, export_limit: 2.0, curtail: false },
            battery: Some(battery),
        };
        let steps = vec![
            Claimed { curtailed: 0.5, battery: 2.5, grid: -2.0, level: 2.5, ..Claimed::default() },
            Claimed {
                curtailed: 0.0,
                battery: -0.5,
                grid: 1.5,
                level: 2.0,
                loads_kw: 1.0,
                loads_full_kw: 2.0,
                charges: 1.0,
            },
        ];
        (model, steps)
    }

    fn check(model: &Model, steps: &[Claimed]) -> Result<Solution> {
        rescore(model, steps, &|_, step| format!("step {step}"))
    }

    #[test]
    fn a_legal_dispatch_gets_its_bill_and_its_total() {
        let (model, steps) = legal();
        let Solution { total, bill, .. } = check(&model, &steps).unwrap();
        assert!((bill - 0.125).abs() < 1e-12, "{bill}");
        assert!((total - (0.125 + 0.01 + 1.0 - 0.1)).abs() < 1e-12, "{total}");
    }

    #[test]
    fn each_rule_is_named_when_it_is_broken() {
        fn battery(model: &mut Model) -> &mut Battery {
            model.battery.as_mut().unwrap()
        }
        type Change = fn(&mut Model, &mut Vec<Claimed>);
        let changes: [(Change, &str); 15] = [
            (|_, steps| steps[1].grid = 1.4, "on step 1, the grid's power is 1.4 kW"),
            (|_, steps| steps[1].grid = f64::NAN, "on step 1, the grid's power is NaN"),
            (|_, steps| steps[1] = Claimed { curtailed: 0.1, grid: 1.6, ..steps[1] }, "0.1 kW are curtailed, but"),
            (|_, steps| steps[0].level = 2.6, "on step 0, the level is 2.6 kWh"),
            (|model, _| model.grid.import_limit = 2.0, "step 1 breaks `import_limit`: the site imports 2.5 kW"),
            (|model, _| model.grid.export_limit = 1.9, "step 0 breaks `export_limit`"),
            (|model, _| model.grid.export_limit = 2.1, "step 0 breaks `curtail`"),
            (|model, _| model.battery = None, "the site has no battery"),
            (|model, _| battery(model).charge_power = 2.4, "step 0 breaks `charge_power`"),
            (|model, _| battery(model).discharge_power = 0.4, "step 1 breaks `discharge_power`"),
            (|model, _| battery(model).min_level = 2.1, "step 1 breaks `min_level`"),
            (|model, _| battery(model).max_level = 2.4, "step 0 breaks `max_level`"),
            (|model, _| battery(model).final_level = 2.1, "step 1 breaks `final`"),
            (|_, steps| steps[1] = Claimed { battery: 0.5, grid: 2.5, loads_full_kw: 1.0, ..steps[1] }, "`no_grid_"),
            (|_, steps| steps[1] = Claimed { battery: -2.0, grid: -1.0, ..Claimed::default() }, "`no_export`"),
        ];
        for (change, expected) in changes {
            let (mut model, mut steps) = legal();
            change(&mut model, &mut steps);
            let error = check(&model, &steps).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::IllegalPlan);
            assert!(error.to_string().contains(expected), "{error}");
        }
    }
}
