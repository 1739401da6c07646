//! The report's power and calendar, for the Python package to draw with matplotlib.

use std::io::{self, Write};

use serde::Serialize;

use super::calendar::Calendar;
use super::names::reward_unit;
use super::periods::{Marking, calendar_of, mark};
use super::power::Gauge;
use crate::answers::affordable;
use crate::write::clock::Clock;
use crate::write::entries::for_each_entry;
use crate::write::wording::money;
use crate::{Plan, Result, Shell};

#[derive(Serialize)]
struct Sketch<'a> {
    minimize: bool,
    total: String,
    unit: Option<&'a str>,
    reward_unit: Option<String>,
    gauge: Option<Gauge>,
    /// The steps on which the gauge's reading changes, and what it then reads.
    readings: Vec<(usize, f64)>,
    calendar: Option<Calendar>,
    marking: Option<Marking>,
}

/// Writes them as JSON, whose form is private to the two packages.
#[doc(hidden)]
pub fn sketch(plan: &Plan, with_calendar: bool, out: impl Write) -> Result<()> {
    let problem = plan.problem();
    let clock = Clock::new(&problem.table.labels, Shell::Python);
    let gauge = Gauge::new(problem);
    let calendar = if with_calendar { calendar_of(plan, clock)? } else { None };
    let at_once = if calendar.is_some() { affordable(plan.at_once())? } else { None };
    let marking = calendar.as_ref().map(|calendar| mark(calendar, plan, at_once.as_ref(), clock, 0));
    let sketch = Sketch {
        minimize: problem.resolved.minimize,
        total: money(plan).amount(plan.total()),
        unit: plan.unit(),
        reward_unit: reward_unit(problem),
        gauge,
        readings: gauge.map(|gauge| readings(plan, gauge)).transpose()?.unwrap_or_default(),
        marking: marking.transpose()?,
        calendar,
    };
    Ok(serde_json::to_writer(out, &sketch).map_err(io::Error::from)?)
}

fn readings(plan: &Plan, gauge: Gauge) -> Result<Vec<(usize, f64)>> {
    let mut readings: Vec<(usize, f64)> = Vec::new();
    for_each_entry(plan, |entry| {
        let reading = gauge.read(&entry).to_f64();
        if readings.last().is_none_or(|&(_, last)| last != reading) {
            readings.push((entry.step.0, reading));
        }
        Ok(())
    })?;
    Ok(readings)
}
