//! Cutting the steps into periods, and choosing which of them are planned.

use std::iter::successors;
use std::sync::Arc;

use gamblor_table::labels::calendar::{DAY, civil, midnight, tick};
use gamblor_table::labels::{Hours, Times};

use super::finer::Stepping;
use super::open_steps::OpenSteps;
use super::period::{Demand, Period};
use super::resolved::{InLength, ResolvedRules};
use super::values::at_least_one;
use crate::{Error, ErrorKind, Per, Resources, Result, Rules, Short, Span, Table};

/// What a period takes here, in the planner and in a plan's subtotals.
const PERIOD_BYTES: u64 = 200;

/// The periods of a table, and all that decides which are passed over, apart from its closed cells.
#[derive(Debug, Default)]
pub(crate) struct PeriodChoice {
    /// The first step of each period, and then the number of steps.
    boundaries: Vec<usize>,
    /// Whether periods were asked for. If not, the one period is always planned.
    pub(crate) is_stated: bool,
    /// Whether a period with too few open steps for its minimums is passed over.
    pub(super) skips_short: bool,
    /// Whether the step before step 0 would lie in an earlier day, week or month.
    pub(super) begins_afresh: bool,
    /// Whether the data begins too late for the first period, and whether it ends too early for the last. It does not
    /// if the user chose where the table begins or ends.
    pub(super) is_first_cut_off: bool,
    pub(super) is_last_cut_off: bool,
    /// Whether a period that is so cut off is passed over.
    pub(super) skips_cut_off: bool,
}

impl PeriodChoice {
    pub(super) fn new(rules: &Rules, table: &Table, stepping: Stepping) -> Result<Self> {
        let mut choice = match rules.per {
            None => Self { boundaries: vec![0], ..Self::default() },
            Some(Per::Every(span)) => Self::of_steps(span, table)?,
            Some(per) => Self { skips_cut_off: stepping != Stepping::BeforeShares, ..Self::of_calendar(per, table)? },
        };
        choice.boundaries.push(table.steps());
        choice.is_stated = rules.per.is_some();
        choice.skips_short = rules.short == Some(Short::Skip);
        choice.is_first_cut_off &= !table.horizon.is_start_chosen;
        choice.is_last_cut_off &= !table.horizon.is_end_chosen;
        Ok(choice)
    }

    fn of_steps(span: Span, table: &Table) -> Result<Self> {
        let length = at_least_one(span.steps(&table.labels)?)?;
        let firsts = (0..table.steps()).step_by(length);
        if Resources::new().afford(firsts.len() as u64 * PERIOD_BYTES).is_err() {
            let why = format!("{} periods need more memory than is at hand", firsts.len());
            return Err(Error::new(ErrorKind::TooLarge, why));
        }
        Ok(Self {
            boundaries: firsts.collect(),
            is_last_cut_off: !table.steps().is_multiple_of(length),
            ..Self::default()
        })
    }

    fn of_calendar(per: Per, table: &Table) -> Result<Self> {
        let times = table.labels.as_times();
        let times = times.ok_or_else(|| Error::input("the steps are not times, so give a number of steps"))?;
        if times.is_dateless() && !matches!(per, Per::Day(_)) {
            return Err(Error::input("the steps' times have no dates, so give day or a number of steps"));
        }
        let next = next_boundary(per, table);
        let first = times.begin(0);
        let step_before = first - (times.end(0) - first).max(1);
        let begins_afresh = next(times.wall(step_before)) <= times.wall(first);
        Ok(Self {
            boundaries: times.crossings(&next),
            begins_afresh,
            is_first_cut_off: !begins_afresh && loses_early_hours(table, times, &next),
            is_last_cut_off: loses_late_hours(table, times, &next),
            ..Self::default()
        })
    }

    pub(super) fn all_planned(&self) -> Arc<[Period]> {
        self.boundaries.windows(2).map(|pair| Period { steps: pair[0]..pair[1], demand: Demand::Full }).collect()
    }

    /// Whether this period is passed over because the data covers only a part of it. A running window's period never is.
    pub(super) fn is_cut_off(&self, index: usize, rules: &ResolvedRules) -> bool {
        let is_first = index == 0;
        let is_last = index == self.boundaries.len() - 2;
        let is_partial = (is_first && self.is_first_cut_off) || (is_last && self.is_last_cut_off);
        self.skips_cut_off && is_partial && !(is_first && rules.running().is_some())
    }

    /// The periods, with those passed over that this table does not suit.
    pub(crate) fn choose(&self, rules: &ResolvedRules, table: &Table, resources: &Resources) -> Result<Arc<[Period]>> {
        if !self.is_stated {
            return Ok(rules.periods.clone());
        }
        let mut open = OpenSteps::new(table, resources);
        let mut periods = rules.periods.to_vec();
        let mut first_cut_off = None;
        for (index, period) in periods.iter_mut().enumerate() {
            let has_short_start = index == 0 && rules.short_start.is_some() && open.is_open(0)?;
            let has_room =
                open.are_at_least(period.steps.clone(), self.open_steps_needed(index, has_short_start, rules))?;
            let is_cut_off = self.is_cut_off(index, rules);
            period.demand = if has_room && !is_cut_off { Demand::Full } else { Demand::Nothing };
            if has_room && is_cut_off {
                first_cut_off.get_or_insert(index);
            }
        }
        // Half a night is better than none.
        if let Some(index) = first_cut_off.filter(|_| !periods.iter().any(Period::is_planned)) {
            periods[index].demand = Demand::Full;
        }
        Ok(periods.into())
    }

    pub(super) fn open_steps_needed(&self, index: usize, has_short_start: bool, rules: &ResolvedRules) -> usize {
        if !self.skips_short || (index == 0 && rules.running().is_some()) {
            return 1;
        }
        if !has_short_start {
            return rules.quota.least.max(rules.length.least).max(1);
        }
        let for_amount = rules.amount.steps_to_reach(rules.amount.least, rules.amount.short_start.is_some());
        let for_length = rules.length.least.saturating_add(usize::from(rules.start_in_length() != InLength::Both));
        for_amount.max(for_length)
    }
}

/// A function from a wall tick to the first one after it at which a period of the calendar begins.
pub(crate) fn next_boundary(per: Per, table: &Table) -> impl Fn(i64) -> i64 + use<> {
    let stated = match per {
        Per::Day(time) | Per::Week(time) | Per::Month(time) => time,
        Per::Every(_) => None,
    };
    let stated = stated.map(|time| (time.as_micros() % DAY as u128) as i64);
    let time = stated.or(table.horizon.hours.first().map(|hours| hours.begins())).unwrap_or(0);
    move |wall| {
        let today = midnight(wall - time);
        time + match per {
            // 1970 began on a Thursday.
            Per::Week(_) => today + (7 - (today / DAY + 3).rem_euclid(7)) * DAY,
            Per::Month(_) => tick(civil(today).last_of_month()) + DAY,
            _ => today + DAY,
        }
    }
}

/// Whether the first period has open hours before the table begins, and after the present.
fn loses_early_hours(table: &Table, times: &Times, next: impl Fn(i64) -> i64) -> bool {
    let start = times.wall(times.begin(0));
    // No period is longer than a month.
    let boundaries = successors(Some(next(start - 32 * DAY)), |&boundary| Some(next(boundary)));
    let began = instant(times, boundaries.take_while(|&boundary| boundary <= start).last().unwrap_or(start));
    table.has_open_hours(began.max(table.horizon.at.unwrap_or(began))..times.begin(0))
}

/// Whether the last period has open hours after the table ends, and before the deadline.
fn loses_late_hours(table: &Table, times: &Times, next: impl Fn(i64) -> i64) -> bool {
    let last = table.steps() - 1;
    let ends = instant(times, next(times.wall(times.begin(last))));
    table.has_open_hours(times.end(last)..ends.min(table.horizon.deadline_beyond.unwrap_or(ends)))
}

/// Whether the last step within the hours is closed, though a deadline or a period of the calendar reaches that far.
///
/// Some publishers list tomorrow's times before they have its prices.
pub(super) fn ends_blank(rules: &Rules, table: &Table) -> Result<bool> {
    let has_an_end = table.horizon.is_end_chosen || rules.per.is_some_and(|per| !matches!(per, Per::Every(_)));
    let Some(times) = table.labels.as_times().filter(|_| has_an_end) else { return Ok(false) };
    let hours = &table.horizon.hours;
    let is_within_hours = |&step: &usize| {
        let interval = times.begin(step)..times.end(step);
        hours.is_empty() || Hours::ranges(hours, times.zone(), interval.clone()).contains(&interval)
    };
    let Some(last) = (0..table.steps()).rfind(is_within_hours) else { return Ok(false) };
    Ok(!OpenSteps::new(table, &Resources::new()).is_open(last)?)
}

/// The first tick at which the clock on the wall shows this time.
fn instant(times: &Times, wall: i64) -> i64 {
    times.zone().map_or(wall, |zone| zone.instants(wall)[0])
}
