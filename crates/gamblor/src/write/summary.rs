//! A plan in brief, for scripts.

use std::io::Write;

use super::json::{OrNull, Quoted, write_periods, write_windows};
use crate::{Plan, Result, Step};

/// Writes one small JSON object: `total`, `unit`, `energy`, `average`, `emissions`, `short`, `incomplete`, `windows`,
/// `periods`, `at_once`, `at_once_energy`, `at_once_emissions` and `now`. Every key is always there, and null where it
/// does not apply. Steps count from 1.
///
/// `at_once` is what [`Plan::at_once`] gave, whose figures are written beside the plan's. `now` has `playing` and
/// `place` at present, and `until`: the time at which either changes, or else the number of that step.
///
/// # Errors
/// Those of `out`, the table's source and the watcher.
pub fn summary(plan: &Plan, at_once: Option<&Plan>, mut out: impl Write) -> Result<()> {
    write!(out, "{{\"total\": {}, \"unit\": {}, ", plan.total(), OrNull(plan.unit().map(Quoted)))?;
    write!(out, "\"energy\": {}, \"average\": {},\n ", OrNull(plan.energy()?), OrNull(plan.average()?))?;
    write!(out, "\"emissions\": {}, \"short\": {}, ", OrNull(plan.emissions()?), OrNull(plan.short()?))?;
    write!(out, "\"incomplete\": {},\n ", plan.problem().is_incomplete())?;
    write_windows(plan, &mut out)?;
    write_periods(plan, Some(at_once.map(Plan::periods).transpose()?.unwrap_or_default()), &mut out)?;
    write_at_once(at_once, &mut out)?;
    write_now(plan, &mut out)?;
    Ok(writeln!(out, "}}")?)
}

fn write_at_once(at_once: Option<&Plan>, out: &mut impl Write) -> Result<()> {
    let total = OrNull(at_once.map(Plan::total));
    let energy = OrNull(at_once.map(Plan::energy).transpose()?.flatten());
    let emissions = OrNull(at_once.map(Plan::emissions).transpose()?.flatten());
    Ok(write!(out, "\"at_once\": {total}, \"at_once_energy\": {energy}, \"at_once_emissions\": {emissions},\n ")?)
}

fn write_now(plan: &Plan, out: &mut impl Write) -> Result<()> {
    let now = plan.now();
    let place = OrNull(plan.place_on(Step(0)).map(|place| Quoted(plan.problem().table.places.name(place))));
    let step_number = now.next_step.map(|step| (step.0 + 1).to_string());
    let until = OrNull(now.until.map(|time| Quoted(time).to_string()).or(step_number));
    Ok(write!(out, "\"now\": {{\"playing\": {}, \"place\": {place}, \"until\": {until}}}", now.is_playing)?)
}
