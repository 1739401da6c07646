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

    let (playing, change) = now(plan);
    let place = OrNull(plan.place_on(Step(0)).map(|place| Quoted(table.places.name(place))));
    let until =
        OrNull(change.map(|step| match table.labels.label(step).or_else(|| table.labels.until(Step(step.0 - 1))) {
            Some(time) if table.labels.as_times().is_some() => Quoted(time).to_string(),
            _ => (step.0 + 1).to_string(),
        }));
    write!(out, "\"at_once\": {},\n ", OrNull(at_once.map(Plan::total)))?;
    Ok(writeln!(out, "\"now\": {{\"playing\": {playing}, \"place\": {place}, \"until\": {until}}}}}")?)
}

/// Whether the first step is played, and the first step on which that or the place differs. Play stops with the table.
fn now(plan: &Plan) -> (bool, Option<Step>) {
    let played =
        plan.windows().iter().fold(0, |end, window| if window.first.0 == end { window.last.0 + 1 } else { end });
    let switch = if played > 0 { Some(Step(played)) } else { plan.windows().first().map(|window| window.first) };
    let departure = plan.stays().next().filter(|_| plan.stays().len() > 1).map(|stay| Step(stay.last.0 + 1));
    (played > 0, switch.into_iter().chain(departure).min())
}
