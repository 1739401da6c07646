//! Where a step lies across its row of the calendar.
//!
//! Days, weeks and months are laid out by the clock on the wall, so that 03:00 is under 03:00 when the clocks change and
//! when the table begins late in a period. The hour that clocks skip stays empty, and the one that they repeat is shared.

use std::ops::Range;

use gamblor_table::labels::Times;
use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, civil, midnight};

/// Periods that follow the calendar.
pub(super) struct Cycle<'a> {
    pub(super) times: &'a Times,
    pub(super) kind: CycleKind,
    /// The first boundary between periods after a time, both by the clock on the wall.
    pub(super) next_boundary: Box<dyn Fn(i64) -> i64 + 'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CycleKind {
    Day,
    Week,
    Month,
}

/// Lengths are in ticks of the clock on the wall if there are `times`, and else in steps.
pub(super) struct Slots {
    times: Option<(Times, CycleKind)>,
    /// Where each row would begin if the table had all of it.
    origins: Vec<i64>,
    row_length: i64,
    slot_length: i64,
    steps_each: usize,
}

impl Slots {
    /// A slot is one step, or as many as it takes to have no more than `most` slots in a row.
    pub(super) fn new(periods: &[Range<usize>], cycle: Option<Cycle>, most: usize) -> Self {
        let mut slots = cycle.map_or_else(|| Self::by_number(periods), |cycle| Self::by_clock(periods, &cycle));
        slots.steps_each = slots.count().div_ceil(most);
        slots.slot_length *= slots.steps_each as i64;
        slots
    }

    /// Whether a slot holds several steps.
    pub(super) fn are_shared(&self) -> bool {
        self.steps_each > 1
    }

    fn by_number(periods: &[Range<usize>]) -> Self {
        let origins = periods.iter().map(|period| period.start as i64).collect();
        Self { times: None, origins, row_length: periods[0].len() as i64, slot_length: 1, steps_each: 1 }
    }

    fn by_clock(periods: &[Range<usize>], Cycle { times, kind, next_boundary }: &Cycle) -> Self {
        let row_length = match kind {
            CycleKind::Day => DAY,
            CycleKind::Week => 7 * DAY,
            CycleKind::Month => 31 * DAY,
        };
        let wall = |step: usize| times.wall(times.begin(step));
        let boundary_before = |step: usize| next_boundary(next_boundary(wall(step)) - row_length - 1);
        let step_lengths = (0..periods[periods.len() - 1].end).map(|step| times.end(step) - times.begin(step));
        let slot_length = step_lengths.fold(row_length, i64::min).max(1);
        // A boundary may fall within a step, but a slot begins when a step does.
        let delay = (wall(0) - boundary_before(0)).rem_euclid(slot_length);
        let origins = periods.iter().map(|period| boundary_before(period.start) + delay).collect();
        Self { times: Some(((*times).clone(), *kind)), origins, row_length, slot_length, steps_each: 1 }
    }

    pub(super) fn count(&self) -> usize {
        (self.row_length as u64).div_ceil(self.slot_length as u64) as usize
    }

    /// The slots of one of a row's steps: at least one.
    pub(super) fn of(&self, row: usize, step: usize) -> Range<usize> {
        let begin = self.times.as_ref().map_or(step as i64, |(times, _)| times.wall(times.begin(step)));
        let length = self.times.as_ref().map_or(1, |(times, _)| times.end(step) - times.begin(step));
        let offset = (begin - self.origins[row]).clamp(0, self.row_length - 1);
        let first = (offset / self.slot_length) as usize;
        let end = ((offset + length) / self.slot_length) as usize;
        first..end.max(first + 1).min(self.count())
    }

    /// The date on which a row begins, if the rows follow the calendar.
    pub(super) fn row_name(&self, row: usize) -> Option<String> {
        let (times, kind) = self.times.as_ref()?;
        let origin = civil(self.origins[row]);
        Some(match kind {
            _ if times.is_dateless() => format!("day {}", row + 1),
            CycleKind::Month => origin.strftime("%b %Y").to_string(),
            _ => origin.date().to_string(),
        })
    }

    /// The rows that are the first to begin in their month.
    pub(super) fn month_starts(&self) -> Vec<usize> {
        let is_first = |origin: i64| self.times.is_some() && i64::from(civil(origin).day()) * DAY <= self.row_length;
        (0..self.origins.len()).filter(|&row| is_first(self.origins[row])).collect()
    }

    fn kind(&self) -> Option<CycleKind> {
        self.times.as_ref().map(|(_, kind)| *kind)
    }

    /// When a slot begins.
    pub(super) fn name(&self, slot: usize) -> String {
        let offset = slot as i64 * self.slot_length;
        let hour = || civil(self.origins[0] + offset).strftime(if self.slot_length < MINUTE { "%T" } else { "%R" });
        match self.kind() {
            None => format!("step {}", offset + 1),
            Some(CycleKind::Day) => hour().to_string(),
            Some(CycleKind::Week) => format!("{} {}", self.tick_name(offset), hour()),
            Some(CycleKind::Month) => format!("day {}, {}", self.tick_name(offset), hour()),
        }
    }

    /// The hours of a day, the days of a week or a month, or else the slots, measured from the first that is drawn.
    pub(super) fn ticks(&self, drawn: Range<usize>) -> Vec<(f64, String)> {
        let spacing = match self.kind() {
            None => self.slot_length,
            Some(CycleKind::Day) => HOUR,
            Some(_) => DAY,
        };
        let first_tick = if self.times.is_some() { (-self.origins[0]).rem_euclid(spacing) } else { 0 };
        // A time stands where its slot begins, and a number in the middle of its slot.
        let inset = if self.times.is_some() { 0.0 } else { 0.5 };
        let from = drawn.start as i64 * self.slot_length;
        let until = drawn.end as i64 * self.slot_length;
        let offsets = (first_tick..until).step_by(spacing as usize).filter(|&offset| offset >= from);
        let tick = |offset| ((offset - from) as f64 / self.slot_length as f64 + inset, self.tick_name(offset));
        offsets.map(tick).collect()
    }

    fn tick_name(&self, offset: i64) -> String {
        let wall = self.origins[0] + offset;
        match self.kind() {
            None => (offset + 1).to_string(),
            Some(CycleKind::Day) => civil(wall).strftime("%R").to_string(),
            Some(CycleKind::Week) => civil(wall).strftime("%a").to_string(),
            Some(CycleKind::Month) => {
                let days = (midnight(wall) - midnight(self.origins[0])) / DAY;
                ((i64::from(civil(self.origins[0]).day()) - 1 + days) % 31 + 1).to_string()
            }
        }
    }
}
