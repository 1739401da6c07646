//! The report's power and calendar, for the Python package to draw with matplotlib.

use std::io::{self, Write};

use serde::Serialize;

use super::calendar::Calendar;
use super::names::reward_unit;
use super::periods::{Marking, calendar_of, mark};
use super::power::{Gauge, reading};
use crate::answers::affordable;
use crate::write::clock::Clock;
use crate::write::entries::for_each_entry;
use crate::write::stretch::Stretch;
use crate::write::wording::{money, with_surcharges};
use crate::{Plan, Result, Shell};

#[derive(Serialize)]
struct Sketch<'a> {
    minimize: bool,
    total: String,
    unit: Option<&'a str>,
    reward_unit: Option<String>,
    surcharges: &'static str,
    gauge: Option<Gauge>,
    /// Where the gauge's reading changes, and what it then reads. Step n runs from n to n + 1.
    readings: Vec<(f64, f64)>,
    /// Where each window begins and ends, on the same axis.
    windows: Vec<[f64; 2]>,
    calendar: Option<Calendar>,
    marking: Option<Marking>,
}

/// Writes the figures of the report's charts as JSON, for a program that draws them itself, as Python's `Plan.plot`
/// does. Its keys may change in any release.
///
/// # Errors
/// Those of `out`, the table's source and the watcher.
pub fn sketch(plan: &Plan, with_calendar: bool, out: impl Write) -> Result<()> {
    let problem = plan.problem();
    let clock = Clock::new(&problem.table.labels, Shell::Python);
    let gauge = Gauge::new(problem);
    let calendar = if with_calendar { calendar_of(plan, clock)? } else { None };
    let at_once = if calendar.is_some() { affordable(plan.at_once())? } else { None };
    let marking = calendar.as_ref().map(|calendar| mark(calendar, plan, at_once.as_ref(), clock, 0));
    let windows = windows(plan);
    let sketch = Sketch {
        minimize: problem.resolved.minimize,
        total: money(plan).amount(plan.total()),
        unit: plan.unit(),
        reward_unit: reward_unit(problem),
        surcharges: with_surcharges(problem),
        gauge,
        readings: if gauge.is_some() { readings(plan, &windows)? } else { Vec::new() },
        windows,
        marking: marking.transpose()?,
        calendar,
    };
    Ok(serde_json::to_writer(out, &sketch).map_err(io::Error::from)?)
}

fn windows(plan: &Plan) -> Vec<[f64; 2]> {
    let times = plan.problem().table.labels.as_times();
    let windows = (0..plan.windows().len()).map(|index| Stretch::of_window(plan, index).positions(times));
    windows.map(|window| [window.start, window.end]).collect()
}

fn readings(plan: &Plan, windows: &[[f64; 2]]) -> Result<Vec<(f64, f64)>> {
    let mut readings: Vec<(f64, f64)> = Vec::new();
    let mut change = |position: f64, reading: f64| {
        if readings.last().is_none_or(|&(_, last)| last != reading) {
            readings.push((position, reading));
        }
    };
    for_each_entry(plan, |entry| {
        let start = entry.step.0 as f64;
        let [on, off] = entry.window.map_or([start, start + 1.0], |index| windows[index]);
        if on > start {
            change(start, 0.0);
        }
        change(on.max(start), reading(&entry).to_f64());
        if off < start + 1.0 {
            change(off, 0.0);
        }
        Ok(())
    })?;
    Ok(readings)
}
