//! A schedule as a calendar: a row a period, and the time within it across.

use std::ops::Range;

use serde::Serialize;

use super::map::Mean;
use super::slots::Slots;
use super::words::{clipped, period_noun};
use crate::table::Cursor;
use crate::write::prose::{Clock, figure};
use crate::write::wording::when_in;
use crate::{Place, Plan, Problem, Result, Step, Subtotal};

const MOST_ROWS: usize = 2_000;
/// A year of quarter-hours fits with room to spare.
const MOST_CELLS: usize = 80_000;
const MOST_SLOTS: usize = 800;
/// Up to this many rows are all labelled.
const LABELLED_ROWS: usize = 31;

/// What is the same for a plan and its alternatives.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CalendarView {
    /// What a period is called.
    noun: &'static str,
    rows: Vec<CalendarRow>,
    left_out: usize,
    /// The rows that have room for their names.
    labelled: Vec<usize>,
    slot_names: Vec<String>,
    /// Where each hour, day or step is, in slots, and its name.
    ticks: Vec<(f64, String)>,
    /// Figures between commas, row by row: the mean over a slot's steps of the best open place's reward, if any is open.
    rewards: String,
    #[serde(skip)]
    slots: Slots,
    /// The slots that are drawn. Those at either end that are closed in every row are not.
    #[serde(skip)]
    drawn: Range<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CalendarRow {
    name: String,
    first: usize,
    last: usize,
    start: String,
    is_planned: bool,
    at_once: Option<String>,
}

/// One plan on the calendar.
#[derive(Serialize)]
pub(super) struct Marking {
    /// Each run of played slots: its row, its first slot and its end.
    played: Vec<(usize, usize, usize)>,
    /// For each row: its total, what that saves against playing at once, and when it plays.
    rows: Vec<(String, Option<String>, String)>,
}

impl CalendarView {
    /// `None` unless there are several periods.
    pub(super) fn new(plan: &Plan, at_once: Option<&Plan>, clock: Clock) -> Result<Option<Self>> {
        let (problem, all @ [_, _, ..]) = (plan.problem(), plan.periods()?) else { return Ok(None) };
        let periods = &all[..all.len().min(MOST_ROWS)];
        let rivals = at_once.map(Plan::periods).transpose()?.unwrap_or_default();
        let slots = Slots::new(problem, periods, (MOST_CELLS / periods.len()).min(MOST_SLOTS));
        let means = means(problem, periods, &slots)?;
        let is_open = |slot: &usize| means.iter().any(|row| !row[*slot].is_empty());
        let mut open = (0..slots.count()).filter(is_open);
        let drawn = open.next().map_or(0..slots.count(), |first| first..open.next_back().unwrap_or(first) + 1);

        let row = |(index, period): (usize, &Subtotal)| CalendarRow {
            name: clipped(slots.row_name(index).unwrap_or_else(|| clock.start(period.first)), 40),
            first: period.first.0,
            last: period.last.0,
            start: clipped(clock.start(period.first), 40),
            is_planned: period.is_planned,
            at_once: rivals.get(index).map(|rival| figure(rival.total)),
        };
        Ok(Some(Self {
            noun: period_noun(problem),
            rows: periods.iter().enumerate().map(row).collect(),
            left_out: all.len() - periods.len(),
            labelled: labelled(periods.len(), slots.month_starts()),
            slot_names: drawn.clone().map(|slot| slots.name(slot)).collect(),
            ticks: slots.ticks(drawn.clone()),
            rewards: Vec::from_iter(means.iter().flat_map(|row| &row[drawn.clone()]).map(Mean::rounded)).join(","),
            slots,
            drawn,
        }))
    }

    pub(super) fn mark(&self, plan: &Plan, at_once: Option<&Plan>, clock: Clock) -> Result<Marking> {
        let (problem, rivals) = (plan.problem(), at_once.map(Plan::periods).transpose()?.unwrap_or_default());
        let mut marking = Marking { played: Vec::new(), rows: Vec::new() };
        for (row, period) in plan.periods()?[..self.rows.len()].iter().enumerate() {
            let saving = rivals.get(row).map(|rival| problem.lead(period.total, rival.total)).transpose()?;
            marking.rows.push((figure(period.total), saving.map(figure), when_in(plan, period, clock)));
        }
        for window in plan.windows() {
            let row = self.rows.partition_point(|row| row.last < window.first.0);
            for step in (window.first.0..=window.last.0).take_while(|_| row < self.rows.len()) {
                let Range { start, end } = self.slots.of(row, step);
                let [first, end] = [start, end].map(|at| at.clamp(self.drawn.start, self.drawn.end) - self.drawn.start);
                match marking.played.last_mut() {
                    Some(run) if run.0 == row && (run.1..=run.2).contains(&first) => run.2 = run.2.max(end),
                    _ => marking.played.push((row, first, end)),
                }
            }
        }
        Ok(marking)
    }
}

fn means(problem: &Problem, periods: &[Subtotal], slots: &Slots) -> Result<Vec<Vec<Mean>>> {
    let table = &problem.table;
    let mut cursor = Cursor::new(table, &problem.resources);
    let mut means = vec![vec![Mean::default(); slots.count()]; periods.len()];
    for (row, period) in periods.iter().enumerate() {
        for step in period.first.0..=period.last.0 {
            if step % table.block_steps() == 0 {
                problem.resources.report("drawing", step as u64, table.steps() as u64)?;
            }
            let mut best = None;
            for place in 0..table.places.count() {
                let reward = cursor.reward(Step(step), Place(place))?;
                if best.is_none() || reward.is_some() && (reward < best) == problem.terms.minimize {
                    best = reward;
                }
            }
            means[row][slots.of(row, step)].iter_mut().for_each(|mean| mean.add(best));
        }
    }
    Ok(means)
}

/// All of a few rows; of more, those that begin a month if there are enough, or else evenly spaced ones.
fn labelled(rows: usize, month_starts: Vec<usize>) -> Vec<usize> {
    let marks = if rows > LABELLED_ROWS && month_starts.len() >= 6 { month_starts } else { (0..rows).collect() };
    let stride = if marks.len() <= LABELLED_ROWS { 1 } else { marks.len().div_ceil(16) };
    marks.into_iter().step_by(stride).collect()
}
