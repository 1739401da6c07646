//! A saved dispatch, read back and scored again.
//!
//! The loads' windows go to the checker of plans, and the flows to that of dispatches. Neither shares code with a solver.

use std::collections::BTreeMap;

use gamblor_table::labels::TypedTime;
use gamblor_table::labels::calendar::{HOUR, SECOND};
use serde::Deserialize;

use super::dispatch::{Dispatch, SAME_POWER};
use super::planned_load::PlannedLoad;
use crate::dispatch::{Claimed, LoadPart, Question, Solution, rescore};
use crate::planner::{Filling, lacking_kwh};
use crate::{Error, ErrorKind, GivenPlan, Message, Number, Place, Plan, Result, Step, Window};

/// The newest form of saved dispatches.
pub(crate) const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Saved {
    #[serde(default)]
    version: u64,
    #[serde(default)]
    loads: Vec<SavedLoad>,
    steps: Vec<SavedStep>,
}

#[derive(Deserialize)]
struct SavedLoad {
    name: String,
    windows: Vec<SavedWindow>,
}

/// Its steps count from 1.
#[derive(Deserialize)]
struct SavedWindow {
    first: usize,
    last: usize,
    from: Option<String>,
    until: Option<String>,
}

#[derive(Deserialize)]
struct SavedStep {
    time: Option<String>,
    #[serde(default)]
    curtailed: f64,
    battery: f64,
    grid: f64,
    level: f64,
    #[serde(default)]
    loads: BTreeMap<String, f64>,
}

/// What a load draws, in kW, and is charged on one step.
#[derive(Clone, Copy, Default)]
struct Drawn {
    mean: f64,
    full: f64,
    charges: f64,
}

/// No load of the question has a history, so each has one part.
pub(super) fn check(question: Question, text: &str) -> Result<Dispatch> {
    let saved = parse(text)?;
    require_same_steps(&question, &saved)?;
    if let Some(stranger) = saved.loads.iter().find(|load| !question.names.contains(&load.name)) {
        return Err(illegal(format!("the site has no load \"{}\"", stranger.name)));
    }
    let mut plans = Vec::new();
    let mut loads = Vec::new();
    for part in &question.parts {
        let plan = check_load(&question, part, &saved).map_err(|error| question.blame(part, error))?;
        loads.push(drawn(&question, part, &plan)?);
        plans.push(plan);
    }
    require_powers_of_windows(&question, &saved, &loads)?;

    let claim = |(step, saved): (usize, &SavedStep)| Claimed {
        curtailed: saved.curtailed,
        battery: saved.battery,
        grid: saved.grid,
        level: saved.level,
        loads_kw: loads.iter().map(|load| load[step].mean).sum(),
        loads_full_kw: loads.iter().map(|load| load[step].full).sum(),
        charges: loads.iter().map(|load| load[step].charges).sum(),
    };
    let claims: Vec<Claimed> = saved.steps.iter().enumerate().map(claim).collect();
    let scored = rescore(&question.model, &claims, &|shell, step| question.horizon.step_name(shell, step))?;

    let best = question.optimize()?;
    require_fullest(&plans, &best.plans)?;
    let solution = Solution {
        loads: loads.iter().map(|load| load.iter().map(|drawn| drawn.mean).collect()).collect(),
        bound: best.solution.bound.min(scored.total),
        stored_value: best.solution.stored_value,
        ..scored
    };
    let loads = PlannedLoad::all(&question, &plans, &solution.loads)?;
    Ok(Dispatch { question, solution, loads, is_checked: true })
}

fn parse(text: &str) -> Result<Saved> {
    let saved: Saved = serde_json::from_str(text).map_err(|cause| {
        Error::input(format!("the saved dispatch is not the whole JSON that `dispatch` writes: {cause}"))
    })?;
    if saved.version > VERSION {
        return Err(Error::input(format!("the dispatch was saved in version {}, by a newer gamblor", saved.version)));
    }
    Ok(saved)
}

fn illegal(why: String) -> Error {
    Error::new(ErrorKind::IllegalPlan, why)
}

fn require_same_steps(question: &Question, saved: &Saved) -> Result<()> {
    let horizon = &question.horizon;
    let steps = question.model.steps.len();
    if saved.steps.len() != steps {
        return Err(illegal(format!("the dispatch has {} steps, but the site has {steps}", saved.steps.len())));
    }
    match &saved.steps[0].time {
        Some(time) if horizon.labels.find(time).ok() != Some(Step(0)) => {
            let own = horizon.times.spell(horizon.times.begin(0));
            Err(illegal(format!("the dispatch begins at {time}, but the site's steps begin at {own}")))
        }
        _ => Ok(()),
    }
}

/// A step's `loads` must say what the windows do, since a script may read either.
fn require_powers_of_windows(question: &Question, saved: &Saved, loads: &[Vec<Drawn>]) -> Result<()> {
    /// A window's times are rounded to the second, and a step may last only a minute.
    const ROUNDING: f64 = 1.0 / 60.0;
    for (step, saved) in saved.steps.iter().enumerate() {
        for (name, &claimed) in &saved.loads {
            let load = question.names.iter().position(|known| known == name);
            let Drawn { mean, full, .. } = load.map(|load| loads[load][step]).unwrap_or_default();
            if (claimed - mean).abs() > SAME_POWER + ROUNDING * full {
                let message = Message::new(|shell| {
                    let step = question.horizon.step_name(shell, step);
                    format!(
                        "on {step}, load \"{name}\" is said to draw {claimed} kW, but its windows give {mean:.3} kW"
                    )
                });
                return Err(Error::new(ErrorKind::IllegalPlan, message));
            }
        }
    }
    Ok(())
}

/// The plan of a load, if its windows are legal.
fn check_load(question: &Question, part: &LoadPart, saved: &Saved) -> Result<Plan> {
    let name = question.name_of(part);
    let saved_windows = saved.loads.iter().filter(|load| load.name == name).flat_map(|load| &load.windows);
    let steps = part.problem.table().steps();
    let mut shares = vec![1.0; steps];
    let mut windows = Vec::new();
    for window in saved_windows {
        let own_step = |number: usize| number.checked_sub(part.first_step + 1).filter(|&step| step < steps);
        let ends = own_step(window.first).zip(own_step(window.last)).filter(|(first, last)| first <= last);
        let outside = || illegal(format!("it cannot run from step {} to step {}", window.first, window.last));
        let (first, last) = ends.ok_or_else(outside)?;
        for step in [first, last] {
            let by_times = share(question, window, part.first_step + step)?;
            shares[step] = more_exactly(by_times, question, part, &saved.steps, part.first_step + step);
        }
        windows.push(Window { first: Step(first), last: Step(last) });
    }
    let given = GivenPlan::new(std::iter::repeat_n(Some(Place(0)), steps), windows).with_shares(shares)?;
    // How much a load that may fall short must get depends on the whole site.
    Filling::AnyAmount.applied_to(&part.problem)?.check(&given)
}

/// The loads that may fall short must lack no more, together, than they do in the best dispatch.
fn require_fullest(plans: &[Plan], best: &[Plan]) -> Result<()> {
    let lacking = plans.iter().map(lacking_kwh).sum::<Result<f64>>()?;
    let least = best.iter().map(lacking_kwh).sum::<Result<f64>>()?;
    if lacking > least + 1e-6 * least.max(1.0) {
        return Err(illegal(format!(
            "the loads lack {lacking:.3} kWh, but can be run so that they lack {least:.3} kWh"
        )));
    }
    Ok(())
}

/// For how much of a whole step a window is on.
fn share(question: &Question, window: &SavedWindow, step: usize) -> Result<f64> {
    let times = &question.horizon.times;
    let ticks = question.horizon.ticks(step);
    let tick = |text: &Option<String>, near: i64| -> Result<Option<i64>> {
        let Some(text) = text else { return Ok(None) };
        Ok(Some(TypedTime::parse(text, None)?.not_before(near, times.zone()).first_tick(times.zone())))
    };
    let first_begins = times.begin(window.first - 1);
    let from = tick(&window.from, first_begins)?.map_or(ticks.start, |from| from.max(ticks.start));
    let until = tick(&window.until, from)?.map_or(ticks.end, |until| until.min(ticks.end));
    // A share of 0 would be read as a whole step.
    Ok((until - from).max(1) as f64 / (times.end(step) - times.begin(step)) as f64)
}

/// A window's times are rounded to the second. If the saved power agrees with them, it gives the share more exactly.
fn more_exactly(share: f64, question: &Question, part: &LoadPart, saved: &[SavedStep], step: usize) -> f64 {
    let times = &question.horizon.times;
    let whole_step = (times.end(step) - times.begin(step)) as f64;
    let mean = saved[step].loads.get(question.name_of(part));
    let Some((mean, power)) = mean.zip(part.problem.rules.power) else { return share };
    let hours_on = mean * 1000.0 / power.watts().to_f64() * question.model.steps[step].hours;
    let by_power = hours_on * HOUR as f64 / whole_step;
    if by_power > 0.0 && (by_power - share).abs() * whole_step <= SECOND as f64 { by_power.min(1.0) } else { share }
}

/// What a load's plan draws on each of the site's steps.
fn drawn(question: &Question, part: &LoadPart, plan: &Plan) -> Result<Vec<Drawn>> {
    let mut drawn = vec![Drawn::default(); question.model.steps.len()];
    for entry in plan.entries() {
        let entry = entry?;
        let step = part.first_step + entry.step.0;
        drawn[step] = Drawn {
            mean: entry.kilowatt_hours.map_or(0.0, Number::to_f64) / question.model.steps[step].hours,
            full: entry.kilowatts.map_or(0.0, Number::to_f64),
            charges: entry.cost.to_f64(),
        };
    }
    Ok(drawn)
}
