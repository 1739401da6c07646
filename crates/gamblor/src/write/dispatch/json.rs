//! A dispatch as JSON. It is spelt out here rather than derived, so that it streams.

use std::io::Write;

use gamblor_table::labels::Times;

use super::figure::tidy;
use crate::site::{Dispatch, PlannedLoad, VERSION};
use crate::write::json::{OrNull, Quoted, When, comma};
use crate::{Result, Step};

/// Writes one JSON object: all that [`dispatch_summary`] has, and `steps`. Steps count from 1.
///
/// [`Site::check`](crate::site::Site::check) reads it back.
///
/// # Errors
/// Those of `out` and the watcher.
pub fn dispatch_json(dispatch: &Dispatch, mut out: impl Write) -> Result<()> {
    const STEPS_A_REPORT: usize = 4096;
    write_summary(dispatch, &mut out)?;
    write!(out, ",\n \"steps\": [")?;
    let steps = dispatch.flows().len();
    for step in 0..steps {
        if step % STEPS_A_REPORT == 0 {
            dispatch.question.resources.report("writing", step as u64, steps as u64)?;
        }
        write!(out, "{}\n  ", comma(step))?;
        write_step(dispatch, step, &mut out)?;
    }
    Ok(writeln!(out, "]}}")?)
}

/// Writes one small JSON object: `total`, `bound`, `bill`, `unit`, `loads`, and `now`, which says what to do at once.
///
/// # Errors
/// Those of `out`.
pub fn dispatch_summary(dispatch: &Dispatch, mut out: impl Write) -> Result<()> {
    write_summary(dispatch, &mut out)?;
    Ok(writeln!(out, "}}")?)
}

/// The object up to its last member but `steps`, and not closed.
fn write_summary(dispatch: &Dispatch, out: &mut impl Write) -> Result<()> {
    let [total, bound, bill] = [dispatch.total(), dispatch.bound(), dispatch.bill()].map(tidy);
    let unit = OrNull(dispatch.unit().map(Quoted));
    write!(
        out,
        "{{\"version\": {VERSION},\n \"total\": {total}, \"bound\": {bound}, \"bill\": {bill}, \"unit\": {unit},"
    )?;
    write!(out, "\n \"loads\": [")?;
    for (index, load) in dispatch.loads().iter().enumerate() {
        write!(out, "{}\n  ", comma(index))?;
        write_load(load, dispatch.times(), out)?;
    }
    write!(out, "],\n \"now\": ")?;
    write_now(dispatch, out)
}

fn write_load(load: &PlannedLoad, times: &Times, out: &mut impl Write) -> Result<()> {
    let [energy, short] = [load.energy, load.short].map(tidy);
    write!(out, "{{\"name\": {}, \"energy\": {energy}, \"short\": {short}, \"windows\": [", Quoted(&load.name))?;
    for (index, (window, run)) in load.windows.iter().zip(&load.runs).enumerate() {
        let when = When(window.first, window.last, Some((times.spell(run.start), times.spell(run.end))));
        write!(out, "{}\n   {{{when}}}", comma(index))?;
    }
    Ok(write!(out, "]}}")?)
}

fn write_now(dispatch: &Dispatch, out: &mut impl Write) -> Result<()> {
    let first = dispatch.flows()[0];
    write!(out, "{{\"mode\": \"{}\", \"power\": {}, \"loads\": ", first.mode.name(), tidy(first.battery))?;
    write_by_name(dispatch, |load| load.power_at_start(dispatch.time(Step(0))), out)?;
    let until = OrNull(dispatch.first_change().map(|tick| Quoted(dispatch.times().spell(tick))));
    Ok(write!(out, ", \"until\": {until}, \"stored_value\": {}}}", OrNull(dispatch.stored_value().map(tidy)))?)
}

fn write_step(dispatch: &Dispatch, step: usize, out: &mut impl Write) -> Result<()> {
    let conditions = dispatch.conditions()[step];
    let flows = dispatch.flows()[step];
    write!(out, "{{\"step\": {}, \"time\": {}", step + 1, OrNull(dispatch.labels().label(Step(step)).map(Quoted)))?;
    let figures = [
        ("buy", conditions.buy),
        ("sell", conditions.sell),
        ("demand", conditions.demand),
        ("solar", conditions.solar),
        ("curtailed", flows.curtailed),
        ("battery", flows.battery),
        ("grid", flows.grid),
    ];
    for (name, value) in figures {
        write!(out, ", \"{name}\": {}", tidy(value))?;
    }
    write!(out, ", \"loads\": ")?;
    write_by_name(dispatch, |load| load.powers[step], out)?;
    let mode = flows.mode.name();
    Ok(write!(out, ", \"level\": {}, \"mode\": \"{mode}\", \"cost\": {}}}", tidy(flows.level), tidy(flows.cost))?)
}

/// An object with a power for each load.
fn write_by_name(dispatch: &Dispatch, power: impl Fn(&PlannedLoad) -> f64, out: &mut impl Write) -> Result<()> {
    write!(out, "{{")?;
    for (index, load) in dispatch.loads().iter().enumerate() {
        let separator = if index == 0 { "" } else { ", " };
        write!(out, "{separator}{}: {}", Quoted(&load.name), tidy(power(load)))?;
    }
    Ok(write!(out, "}}")?)
}
