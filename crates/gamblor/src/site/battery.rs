//! The keys of a battery, checked and turned into the solver's numbers.

use super::amounts::{kilowatt_hours, kilowatts, price};
use super::setting::{Section, Setting};
use crate::dispatch::Battery;
use crate::{Error, Percent, Result};
use gamblor_table::units::Rate;

const DEFAULT_ROUND_TRIP: f64 = 0.9;

/// `rate` is the unit of the site's prices, and `has_at` whether the plan begins at a stated present.
pub(super) fn resolve(section: &Section, rate: &Rate, has_at: bool) -> Result<Battery> {
    let capacity = section.read("capacity", capacity)?.ok_or_else(|| missing(section, "capacity", "10kWh"))?;
    let level = |key| section.read(key, |text| level(text, capacity));
    let min_level = level("min-level")?.unwrap_or(0.0);
    let max_level = level("max-level")?.unwrap_or(capacity);
    if let Some(setting) = section.get("min-level").filter(|_| min_level > max_level) {
        return Err(setting.blame(Error::worded(|shell| format!("it is above {}", shell.option("max-level")))));
    }
    if has_at && section.get("initial").is_none() {
        return Err(section.blame(Error::worded(|shell| {
            format!(
                "with {}, the battery needs its level then, as in {}",
                shell.option("at"),
                shell.setting("initial", "50%")
            )
        })));
    }
    let initial = level("initial")?.unwrap_or(min_level);
    let final_value = section.read("final-value", |text| price(text, rate))?;
    let usual_final = if final_value.is_some() { 0.0 } else { initial.min(max_level) };
    Ok(Battery {
        capacity,
        charge_power: power(section, "charge-power")?,
        discharge_power: power(section, "discharge-power")?,
        charge_efficiency: efficiency(section, "charge-efficiency")?,
        discharge_efficiency: efficiency(section, "discharge-efficiency")?,
        min_level,
        max_level,
        initial,
        final_level: level("final")?.unwrap_or(usual_final),
        final_value: final_value.unwrap_or(0.0),
        wear: section.read("wear", |text| wear(text, rate))?.unwrap_or(0.0),
        no_grid_charging: section.flag("no-grid-charging")?,
        no_export: section.flag("no-export")?,
    })
}

/// Whether either way has the default efficiency.
pub(super) fn assumes_efficiency(section: &Section) -> bool {
    ["charge-efficiency", "discharge-efficiency"].iter().any(|key| one_way(section, key, "efficiency").is_none())
}

/// The key for one way holds before the key for both, unless only the latter is a flag, which overrules the file.
fn one_way<'a>(section: &'a Section, own_key: &str, shared_key: &str) -> Option<&'a Setting> {
    match (section.get(own_key), section.get(shared_key)) {
        (Some(own), Some(shared)) if own.line.is_some() && shared.line.is_none() => Some(shared),
        (own, shared) => own.or(shared),
    }
}

fn power(section: &Section, key: &str) -> Result<f64> {
    let is_any_stated = section.get("charge-power").or(section.get("discharge-power")).is_some();
    let wanted = if is_any_stated { key } else { "power" };
    one_way(section, key, "power").ok_or_else(|| missing(section, wanted, "5kW"))?.read(kilowatts)
}

/// A round trip is split evenly between the two ways.
fn efficiency(section: &Section, key: &str) -> Result<f64> {
    let Some(setting) = one_way(section, key, "efficiency") else { return Ok(DEFAULT_ROUND_TRIP.sqrt()) };
    let share = setting.read(|text| match text.parse::<Percent>()?.share().to_f64() {
        share @ 0.01..=1.0 => Ok(share),
        _ => Err(Error::input(format!("{text} is not between 1% and 100%"))),
    })?;
    Ok(if setting.key == key { share } else { share.sqrt() })
}

fn capacity(text: &str) -> Result<f64> {
    Some(kilowatt_hours(text)?).filter(|&capacity| capacity > 0.0).ok_or_else(|| Error::input("it must be above 0"))
}

/// A percentage of the capacity, or an energy, in kWh.
fn level(text: &str, capacity: f64) -> Result<f64> {
    let level = if text.contains('%') {
        text.parse::<Percent>()?.share().to_f64() * capacity
    } else {
        let neither = |_| Error::input(format!("\"{text}\" is not a level such as 50% or 5kWh"));
        kilowatt_hours(text).map_err(neither)?
    };
    if !(0.0..=capacity).contains(&level) {
        return Err(Error::input(format!("{text} is not between empty and the capacity of {capacity}kWh")));
    }
    Ok(level)
}

fn wear(text: &str, rate: &Rate) -> Result<f64> {
    Some(price(text, rate)?).filter(|&wear| wear >= 0.0).ok_or_else(|| Error::input("it must be 0 or more"))
}

fn missing(section: &Section, key: &str, example: &str) -> Error {
    section.blame(Error::worded(|shell| format!("a battery needs a {key}, as in {}", shell.setting(key, example))))
}
