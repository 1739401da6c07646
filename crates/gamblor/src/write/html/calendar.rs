//! A calendar: a row a period, the time within it across, and a value in each slot.

use std::ops::Range;

use serde::Serialize;

use super::mean::Mean;
use super::names::clipped;
use super::slots::{Cycle, Slots};
use crate::write::clock::Clock;
use crate::{Number, Result, Step};

const MOST_ROWS: usize = 2_000;
/// A year of quarter-hours fits with room to spare.
const MOST_CELLS: usize = 80_000;
const MOST_SLOTS: usize = 800;
/// Up to this many rows are all labelled.
const LABELLED_ROWS: usize = 31;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Calendar {
    /// What a period is called.
    noun: &'static str,
    pub(super) rows: Vec<CalendarRow>,
    /// How many periods follow the last row.
    left_out: usize,
    /// The rows that have room for their names.
    labelled: Vec<usize>,
    slot_names: Vec<String>,
    /// Where each hour, day or step is, in slots, and its name.
    ticks: Vec<(f64, String)>,
    /// Figures between commas, row by row: the mean value of each slot's steps. It is empty if they have none.
    values: String,
    #[serde(skip)]
    slots: Slots,
    /// The slots that are drawn. Those at either end that are empty in every row are not.
    #[serde(skip)]
    drawn: Range<usize>,
}

#[derive(Serialize)]
pub(super) struct CalendarRow {
    name: String,
    pub(super) first: usize,
    pub(super) last: usize,
    start: String,
}

impl Calendar {
    /// `periods` are runs of steps, in order. `value` is asked for each of their steps in turn.
    pub(super) fn new(
        periods: &[Range<usize>],
        cycle: Option<Cycle>,
        noun: &'static str,
        clock: Clock,
        value: &mut dyn FnMut(Step) -> Result<Option<Number>>,
    ) -> Result<Self> {
        let shown = &periods[..periods.len().min(MOST_ROWS)];
        let slots = Slots::new(shown, cycle, (MOST_CELLS / shown.len()).min(MOST_SLOTS));
        let means = means(shown, &slots, value)?;
        let mut filled = (0..slots.count()).filter(|&slot| means.iter().any(|row| !row[slot].is_empty()));
        let drawn = filled.next().map_or(0..slots.count(), |first| first..filled.next_back().unwrap_or(first) + 1);

        let row = |(index, period): (usize, &Range<usize>)| {
            let start = clipped(clock.start(Step(period.start)));
            let name = slots.row_name(index).unwrap_or_else(|| start.clone());
            CalendarRow { name, first: period.start, last: period.end - 1, start }
        };
        Ok(Self {
            noun,
            rows: shown.iter().enumerate().map(row).collect(),
            left_out: periods.len() - shown.len(),
            labelled: labelled(shown.len(), slots.month_starts()),
            slot_names: drawn.clone().map(|slot| slots.name(slot)).collect(),
            ticks: slots.ticks(drawn.clone()),
            values: Vec::from_iter(means.iter().flat_map(|row| &row[drawn.clone()]).map(Mean::rounded)).join(","),
            slots,
            drawn,
        })
    }

    /// Where a part of a step of this row lies, in slots from the first that is drawn. `part` is within 0 and 1. A step
    /// that shares its slot with others stands for all of it.
    pub(super) fn extent_of(&self, row: usize, step: usize, part: Range<f64>) -> Range<f64> {
        let slots = self.slots.of(row, step);
        let part = if self.slots.are_shared() { 0.0..1.0 } else { part };
        let position = |share: f64| {
            let slot = slots.start as f64 + share * slots.len() as f64;
            slot.clamp(self.drawn.start as f64, self.drawn.end as f64) - self.drawn.start as f64
        };
        position(part.start)..position(part.end)
    }
}

fn means(
    periods: &[Range<usize>],
    slots: &Slots,
    value: &mut dyn FnMut(Step) -> Result<Option<Number>>,
) -> Result<Vec<Vec<Mean>>> {
    let mut means = vec![vec![Mean::default(); slots.count()]; periods.len()];
    for (row, period) in periods.iter().enumerate() {
        for step in period.clone() {
            let value = value(Step(step))?;
            means[row][slots.of(row, step)].iter_mut().for_each(|mean| mean.add(value));
        }
    }
    Ok(means)
}

/// All of a few rows. Of more, those that begin a month if there are enough, or else evenly spaced ones.
fn labelled(rows: usize, month_starts: Vec<usize>) -> Vec<usize> {
    let marks = if rows > LABELLED_ROWS && month_starts.len() >= 6 { month_starts } else { (0..rows).collect() };
    let stride = if marks.len() <= LABELLED_ROWS { 1 } else { marks.len().div_ceil(16) };
    marks.into_iter().step_by(stride).collect()
}
