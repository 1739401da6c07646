//! From profiles, powers and energies to how many times a played cell counts.

use gamblor_table::labels::Spacing;
use gamblor_table::units::Rate;

use super::settle::naming;
use crate::{Error, Number, Profile, Result, Rules, Table, Unit};

/// How many times a played cell counts. Exact numbers have no trailing zeros.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Weights {
    Even(Number),
    /// For each step of a window.
    ByPosition(Vec<Number>),
    /// `last` is for the played step that completes a period's quota.
    LastDiffers {
        usual: Number,
        last: Number,
    },
}

/// What the weights stand for, where there is a power: each is an energy in `per`.
#[derive(Clone, Debug)]
pub(crate) struct EnergyMeter {
    pub(crate) per: Unit,
    /// What the total is in, such as `€`, if the headings agree on it.
    pub(crate) currency: Option<String>,
}

/// What the rules on weights come to.
pub(super) struct SettledLoad {
    pub(super) weights: Weights,
    pub(super) meter: Option<EnergyMeter>,
    /// How many steps the energy takes.
    pub(super) quota: Option<usize>,
}

impl SettledLoad {
    pub(super) fn new(rules: &Rules, table: &Table) -> Result<Self> {
        let shape = rules.profile.as_ref().map(|profile| naming("profile", numbers(profile))).transpose()?;
        let (option, watts) = match (rules.power, &rules.profile) {
            (Some(power), _) => ("power", naming("power", above_zero(power.watts(), power))?),
            (None, Some(Profile::Powers(_))) => ("profile", Number::ONE),
            (None, _) => {
                let weights = shape.map_or(Weights::Even(Number::ONE), Weights::ByPosition);
                return Ok(Self { weights, meter: None, quota: None });
            }
        };
        let joules_a_step = watts.times(naming(option, seconds_a_step(table))?);
        let meter = EnergyMeter::new(rules, table, option)?;
        // Dividing last keeps 3 kW for a third of an hour exact.
        let weight = |joules: Number| joules.over(meter.per.watt_hours().times(3600.into()));
        let (weights, quota) = match (shape, rules.energy.and_then(|range| range.most())) {
            (Some(shape), _) => {
                (Weights::ByPosition(shape.iter().map(|share| weight(share.times(joules_a_step))).collect()), None)
            }
            (None, Some(energy)) => {
                let joules = naming("energy", not_negative(energy.watt_hours(), energy))?.times(3600.into());
                let (steps, remainder) = divide(joules, joules_a_step)?;
                let (usual, last) = (weight(joules_a_step), weight(remainder));
                (if last == usual { Weights::Even(usual) } else { Weights::LastDiffers { usual, last } }, Some(steps))
            }
            (None, None) => (Weights::Even(weight(joules_a_step)), None),
        };
        Ok(Self { weights, meter: Some(meter), quota })
    }
}

impl EnergyMeter {
    fn new(rules: &Rules, table: &Table, option: &str) -> Result<Self> {
        let headings = table.headings();
        let shown: Vec<_> = headings.iter().map(|heading| Rate::of_heading(heading)).collect();
        let first = shown.first().cloned().flatten();
        let odd =
            shown.iter().position(|each| each.as_ref().map(|rate| rate.per) != first.as_ref().map(|rate| rate.per));
        let per = rules.unit.or(first.as_ref().filter(|_| odd.is_none()).map(|rate| rate.per)).ok_or_else(|| {
            let why = match odd {
                Some(odd) => format!("the headings \"{}\" and \"{}\" differ on it", headings[0], headings[odd]),
                None => "no heading shows it".to_owned(),
            };
            Error::worded(|shell| {
                let (option, unit) = (shell.option(option), shell.setting("unit", "kWh"));
                format!("{option} needs to know what the table's numbers are per, and {why}; give {unit}, MWh or Wh")
            })
        })?;
        Ok(Self { per, currency: first.and_then(|rate| rate.what).map(|what| what.to_string()) })
    }
}

/// The weights, or the powers in watts.
fn numbers(profile: &Profile) -> Result<Vec<Number>> {
    match profile {
        _ if profile.steps() == 0 => Err(Error::input("it must have at least one weight")),
        Profile::Weights(weights) => weights.iter().map(|&each| not_negative(Number::ONE.times(each), each)).collect(),
        Profile::Timed(_) => Err(Error::input("it takes no durations")),
        Profile::Powers(powers) => powers.iter().map(|power| not_negative(power.watts(), power)).collect(),
    }
}

fn not_negative(number: Number, stated: impl std::fmt::Display) -> Result<Number> {
    match number.to_f64() {
        ..0.0 => Err(Error::input(format!("{stated} is negative, but must be 0 or more"))),
        ..=1e30 => Ok(number),
        _ => Err(Error::input(format!("{stated} is out of range"))),
    }
}

fn above_zero(number: Number, stated: impl std::fmt::Display) -> Result<Number> {
    if number <= Number::ZERO {
        return Err(Error::input(format!("it is {stated}, but must be above 0")));
    }
    not_negative(number, stated)
}

fn seconds_a_step(table: &Table) -> Result<Number> {
    match table.labels.as_times().map(|times| times.spacing()) {
        Some(Some(Spacing::Fixed(microseconds))) => Ok(Number::exact(microseconds.into(), 6)),
        Some(_) => Err(Error::input("a power needs evenly spaced times, and these steps differ in length")),
        None => Err(Error::input("a power needs evenly spaced times, and the steps are not times")),
    }
}

/// How many steps it takes to draw `whole` at `each` a step, and what the last of them draws.
fn divide(whole: Number, each: Number) -> Result<(usize, Number)> {
    let ratio = whole.over(each);
    // An energy that a script worked out in doubles may be a hair above a whole number of steps.
    let slack = if whole.as_exact().is_some() && each.as_exact().is_some() { 0.0 } else { 1e-12 };
    let steps = (ratio.to_f64() * (1.0 - slack)).ceil() as u64;
    let remainder = whole.minus(each.times(steps.saturating_sub(1).into()))?;
    Ok((steps.try_into().unwrap_or(usize::MAX), if steps > 0 && remainder < each { remainder } else { each }))
}
