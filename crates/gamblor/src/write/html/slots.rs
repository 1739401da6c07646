//! Where a step lies across its row of the calendar.
//!
//! Days, weeks and months are laid out by the clock on the wall, so that 03:00 is under 03:00 when the clocks change and
//! when the table begins late in a period. The hour that clocks skip stays empty, and the one that they repeat is shared.

use std::ops::Range;

use gamblor_table::labels::Times;
use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, civil, midnight};

use crate::problem::next_boundary;
use crate::{Per, Problem, Subtotal};

/// Lengths are in wall ticks if there are `times`, and else in steps.
pub(super) struct Slots {
    times: Option<(Times, Per)>,
    /// Where each row would begin if the table had all of it.
    origins: Vec<i64>,
    row_length: i64,
    slot_length: i64,
}

impl Slots {
    /// A slot is one step, or as many as it takes to have no more than `most` slots.
    pub(super) fn new(problem: &Problem, periods: &[Subtotal], most: usize) -> Self {
        let per = problem.rules.per.filter(|per| !matches!(per, Per::Every(_)));
        let times = problem.table.labels.as_times().cloned().zip(per);
        let (origins, row_length, step_length) = match &times {
            Some((times, per)) => {
                let length = DAY
                    * if let Per::Month(_) = per {
                        31
                    } else if let Per::Week(_) = per {
                        7
                    } else {
                        1
                    };
                let next = next_boundary(*per, &problem.table);
                let wall = |step: usize| times.wall(times.begin(step));
                let boundary = |step: usize| next(next(wall(step)) - length - 1);
                let steps = 0..=periods[periods.len() - 1].last.0;
                let shortest = steps.map(|step| times.end(step) - times.begin(step)).fold(length, i64::min).max(1);
                // A boundary may fall within a step, but a slot begins with one.
                let delay = (wall(0) - boundary(0)).rem_euclid(shortest);
                (periods.iter().map(|period| boundary(period.first.0) + delay).collect(), length, shortest)
            }
            None => (periods.iter().map(|period| period.first.0 as i64).collect(), periods[0].last.0 as i64 + 1, 1),
        };
        let slot_length = step_length * covering(covering(row_length, step_length), most as i64);
        Self { times, origins, row_length, slot_length }
    }

    pub(super) fn count(&self) -> usize {
        covering(self.row_length, self.slot_length) as usize
    }

    /// The slots of one of a row's steps: at least one.
    pub(super) fn of(&self, row: usize, step: usize) -> Range<usize> {
        let (begin, length) = match &self.times {
            Some((times, _)) => (times.wall(times.begin(step)), times.end(step) - times.begin(step)),
            None => (step as i64, 1),
        };
        let offset = (begin - self.origins[row]).clamp(0, self.row_length - 1);
        let (first, end) = (offset / self.slot_length, (offset + length) / self.slot_length);
        first as usize..(end.max(first + 1) as usize).min(self.count())
    }

    /// The date on which a row begins, if it follows a calendar that has dates.
    pub(super) fn row_name(&self, row: usize) -> Option<String> {
        let (times, per) = self.times.as_ref()?;
        let origin = civil(self.origins[row]);
        Some(match per {
            _ if times.is_dateless() => format!("day {}", row + 1),
            Per::Month(_) => origin.strftime("%b %Y").to_string(),
            _ => origin.date().to_string(),
        })
    }

    /// The rows that are the first to begin in their month.
    pub(super) fn month_starts(&self) -> Vec<usize> {
        let is_first = |origin: i64| self.times.is_some() && i64::from(civil(origin).day()) * DAY <= self.row_length;
        (0..self.origins.len()).filter(|&row| is_first(self.origins[row])).collect()
    }

    /// When a slot begins.
    pub(super) fn name(&self, slot: usize) -> String {
        let offset = slot as i64 * self.slot_length;
        let hour = || civil(self.origins[0] + offset).strftime(if self.slot_length < MINUTE { "%T" } else { "%R" });
        match self.times {
            None => format!("step {}", offset + 1),
            Some((_, Per::Day(_))) => hour().to_string(),
            Some((_, Per::Month(_))) => format!("day {}, {}", self.tick_name(offset), hour()),
            Some(_) => format!("{} {}", self.tick_name(offset), hour()),
        }
    }

    /// The hours of a day, the days of a week or a month, or else the slots, measured from the first that is drawn.
    pub(super) fn ticks(&self, drawn: Range<usize>) -> Vec<(f64, String)> {
        // A time is where its slot begins, and a number is in the middle of its own.
        let inset = if self.times.is_some() { 0.0 } else { 0.5 };
        let (unit, phase) = match self.times {
            None => (self.slot_length, 0),
            Some((_, Per::Day(_))) => (HOUR, (-self.origins[0]).rem_euclid(HOUR)),
            Some(_) => (DAY, (-self.origins[0]).rem_euclid(DAY)),
        };
        let [from, to] = [drawn.start, drawn.end].map(|slot| slot as i64 * self.slot_length);
        let offsets = (phase..to).step_by(unit as usize).filter(|&offset| offset >= from);
        offsets
            .map(|offset| ((offset - from) as f64 / self.slot_length as f64 + inset, self.tick_name(offset)))
            .collect()
    }

    fn tick_name(&self, offset: i64) -> String {
        let wall = self.origins[0] + offset;
        match self.times {
            None => (offset + 1).to_string(),
            Some((_, Per::Day(_))) => civil(wall).strftime("%R").to_string(),
            Some((_, Per::Month(_))) => {
                let days = (midnight(wall) - midnight(self.origins[0])) / DAY;
                ((i64::from(civil(self.origins[0]).day()) - 1 + days) % 31 + 1).to_string()
            }
            Some(_) => civil(wall).strftime("%a").to_string(),
        }
    }
}

/// How many parts of this length it takes to cover the whole.
fn covering(whole: i64, part: i64) -> i64 {
    (whole + part - 1) / part
}
