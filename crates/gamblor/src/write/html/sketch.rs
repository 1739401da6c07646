//! The report's power and calendar, for the Python package to draw with matplotlib.

use std::io::{self, Write};

use serde::Serialize;

use super::calendar::{CalendarView, Marking};
use super::power::Gauge;
use super::words::reward_unit;
use crate::answers::affordable;
use crate::write::for_each_entry;
use crate::write::prose::Clock;
use crate::write::wording::amount;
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
    calendar: Option<CalendarView>,
    marking: Option<Marking>,
}

/// Writes them as JSON, whose form is private to the two packages.
#[doc(hidden)]
pub fn sketch(plan: &Plan, with_calendar: bool, out: impl Write) -> Result<()> {
    let problem = plan.problem();
    let (clock, gauge) = (Clock::new(&problem.table, Shell::Python), Gauge::new(problem));
    let has_calendar = with_calendar && plan.periods()?.len() > 1;
    let at_once = if has_calendar { affordable(plan.at_once())? } else { None };
    let calendar = if has_calendar { CalendarView::new(plan, at_once.as_ref(), clock)? } else { None };
    let marking = calendar.as_ref().map(|calendar| calendar.mark(plan, at_once.as_ref(), clock)).transpose()?;
    let mut readings: Vec<(usize, f64)> = Vec::new();
    if let Some(gauge) = gauge {
        for_each_entry(plan, |entry| {
            let reading = gauge.read(&entry).to_f64();
            if readings.last().is_none_or(|last| last.1 != reading) {
                readings.push((entry.step.0, reading));
            }
            Ok(())
        })?;
    }
    let (minimize, total, unit) = (problem.terms.minimize, amount(plan, plan.total()), plan.unit());
    let sketch =
        Sketch { minimize, total, unit, reward_unit: reward_unit(problem), gauge, readings, calendar, marking };
    Ok(serde_json::to_writer(out, &sketch).map_err(io::Error::from)?)
}
