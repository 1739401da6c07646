//! A plan in brief, for scripts.

use std::io::Write;

use super::json::{OrNull, Quoted, write_periods, write_windows};
use super::money::figure;
use crate::{Plan, Result, Step};

/// Writes one small JSON object: `total`, `unit`, `energy`, `average`, `windows`, `periods`, `at_once` and `now`. Every
/// key is always there, and null where it does not apply. Steps count from 1.
///
/// `at_once` is what [`Plan::at_once`] gave, whose totals are written beside the plan's. `now` has `playing` and `place`
/// on the first step, and `until`: the time, or else the number, of the step on which either changes.
///
/// # Errors
/// Those of `out`, the table's source and the watcher.
pub fn summary(plan: &Plan, at_once: Option<&Plan>, mut out: impl Write) -> Result<()> {
    let table = &plan.problem().table;
    let [energy, average] = [plan.energy()?, plan.average()?].map(|number| OrNull(number.map(figure)));
    let total = plan.total();
    let unit = OrNull(plan.unit().map(Quoted));
    write!(out, "{{\"total\": {total}, \"unit\": {unit}, \"energy\": {energy}, \"average\": {average},\n ")?;
    write_windows(plan, &mut out)?;
    write_periods(plan, Some(at_once.map(Plan::periods).transpose()?.unwrap_or_default()), &mut out)?;

    let now = plan.now();
    let playing = now.is_playing;
    let place = OrNull(plan.place_on(Step(0)).map(|place| Quoted(table.places.name(place))));
    let step_number = now.next_step.map(|step| (step.0 + 1).to_string());
    let until = OrNull(now.until.map(|time| Quoted(time).to_string()).or(step_number));
    write!(out, "\"short\": {}, \"incomplete\": {},\n ", OrNull(plan.short()?), plan.problem().is_incomplete())?;
    write!(out, "\"at_once\": {},\n ", OrNull(at_once.map(Plan::total)))?;
    Ok(writeln!(out, "\"now\": {{\"playing\": {playing}, \"place\": {place}, \"until\": {until}}}}}")?)
}
