//! A plan's periods: their calendar, the played steps on it, and each one's figures.

use serde::Serialize;

use super::calendar::Calendar;
use super::names::period_noun;
use super::slots::{Cycle, CycleKind};
use crate::problem::next_boundary;
use crate::table::Cursor;
use crate::write::clock::Clock;
use crate::write::comparison::comparable;
use crate::write::entries::report_progress;
use crate::write::stretch::Stretch;
use crate::write::wording::{amount_short, money, when_in};
use crate::{Number, Per, Place, Plan, Problem, Result, Step};

/// The list of periods holds the times of this many windows for each row that the plan's other lists may hold.
const WINDOWS_A_ROW: usize = 30;

/// One plan on the calendar.
#[derive(Serialize)]
pub(super) struct Marking {
    played: Vec<PlayedSlots>,
    rows: Vec<PeriodFigures>,
}

/// A row, and where a run of played time begins and ends in it, in slots.
type PlayedSlots = (usize, f64, f64);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PeriodFigures {
    is_planned: bool,
    when: String,
    total: String,
    at_once: Option<String>,
    /// How much better the total is than that of playing at once.
    saving: Option<String>,
    /// What it lacks of its amount, with the unit.
    short: Option<String>,
}

/// A calendar of the best reward of any place, if the plan has several periods.
pub(super) fn calendar_of(plan: &Plan, clock: Clock) -> Result<Option<Calendar>> {
    let problem = plan.problem();
    let periods = Vec::from_iter(plan.periods()?.iter().map(|period| period.first.0..period.last.0 + 1));
    if periods.len() < 2 {
        return Ok(None);
    }
    let mut cursor = Cursor::new(&problem.table, &problem.resources);
    let mut value = |step| best_reward(problem, &mut cursor, step);
    Calendar::new(&periods, cycle(problem), period_noun(problem), clock, &mut value).map(Some)
}

fn cycle(problem: &Problem) -> Option<Cycle<'_>> {
    let per = problem.rules.per?;
    let kind = match per {
        Per::Day(_) => CycleKind::Day,
        Per::Week(_) => CycleKind::Week,
        Per::Month(_) => CycleKind::Month,
        _ => return None,
    };
    let times = problem.table.labels.as_times()?;
    Some(Cycle { times, kind, next_boundary: Box::new(next_boundary(per, &problem.table)) })
}

fn best_reward(problem: &Problem, cursor: &mut Cursor, step: Step) -> Result<Option<Number>> {
    let table = &problem.table;
    if step.0.is_multiple_of(table.block_steps()) {
        report_progress(problem, "drawing", step.0)?;
    }
    let mut best = None;
    for place in 0..table.places.count() {
        let Some(reward) = cursor.reward(step, Place(place))? else { continue };
        if best.is_none_or(|best| if problem.resolved.minimize { reward < best } else { reward > best }) {
            best = Some(reward);
        }
    }
    Ok(best)
}

pub(super) fn mark(
    calendar: &Calendar,
    plan: &Plan,
    at_once: Option<&Plan>,
    clock: Clock,
    most_rows: usize,
) -> Result<Marking> {
    let money = money(plan);
    let baselines = comparable(plan, at_once)?.map(Plan::periods).transpose()?.unwrap_or_default();
    let most_windows = match most_rows * WINDOWS_A_ROW {
        all if plan.windows().len() <= all => all,
        all => (all / calendar.rows.len()).max(1),
    };
    let mut rows = Vec::new();
    for (row, period) in plan.periods()?[..calendar.rows.len()].iter().enumerate() {
        let baseline = baselines.get(row).map(|baseline| baseline.total);
        let saving = baseline.map(|baseline| plan.problem().lead(period.total, baseline)).transpose()?;
        rows.push(PeriodFigures {
            is_planned: period.is_planned,
            when: when_in(plan, period, clock, most_windows),
            total: money.unrounded(period.total),
            at_once: baseline.map(|total| money.unrounded(total)),
            saving: saving.map(|saving| money.unrounded(saving)),
            short: amount_short(plan, period.short),
        });
    }
    Ok(Marking { played: played_slots(calendar, plan), rows })
}

fn played_slots(calendar: &Calendar, plan: &Plan) -> Vec<PlayedSlots> {
    let times = plan.problem().table.labels.as_times();
    let mut runs: Vec<PlayedSlots> = Vec::new();
    for (index, window) in plan.windows().iter().enumerate() {
        let row = calendar.rows.partition_point(|row| row.last < window.first.0);
        if row == calendar.rows.len() {
            break;
        }
        let played = Stretch::of_window(plan, index).positions(times);
        for step in window.first.0..=window.last.0 {
            let part = (played.start - step as f64).max(0.0)..(played.end - step as f64).min(1.0);
            let slots = calendar.extent_of(row, step, part);
            match runs.last_mut() {
                Some((run_row, from, until)) if *run_row == row && (*from..=*until).contains(&slots.start) => {
                    *until = slots.end.max(*until);
                }
                _ => runs.push((row, slots.start, slots.end)),
            }
        }
    }
    runs
}
