//! Cutting the steps into periods, and finding those that are passed over.

use std::ops::Range;
use std::sync::Arc;

use gamblor_table::labels::calendar::{DAY, civil, midnight, tick};

use super::open::OpenSteps;
use super::settle::at_least_one;
use crate::{Error, ErrorKind, Per, Resources, Result, Table};

/// What a period takes here, in the planner and in a plan's subtotals.
const PERIOD_BYTES: u64 = 200;

/// A run of steps in which the counting rules hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub(crate) steps: Range<usize>,
    /// If not, it is passed over: no minimum holds in it, and nothing is played.
    pub(crate) is_planned: bool,
}

/// The periods of a table, all of them planned.
pub(super) struct Cut {
    pub(super) periods: Arc<[Period]>,
    /// Whether the step before the first would lie in an earlier period of the calendar.
    pub(super) begins_afresh: bool,
}

impl Cut {
    pub(super) fn new(per: Option<Per>, table: &Table) -> Result<Self> {
        let steps = table.steps();
        let (firsts, begins_afresh) = match per {
            None => (vec![0], false),
            Some(Per::Every(span)) => {
                let firsts = (0..steps).step_by(at_least_one(span.steps(&table.labels)?)?);
                if Resources::new().afford(firsts.len() as u64 * PERIOD_BYTES).is_err() {
                    let why = format!("{} periods need more memory than is at hand", firsts.len());
                    return Err(Error::new(ErrorKind::TooLarge, why));
                }
                (firsts.collect(), false)
            }
            Some(per) => {
                let times = table.labels.as_times();
                let times = times.ok_or_else(|| Error::input("the steps are not times, so give a number of steps"))?;
                if times.is_dateless() && !matches!(per, Per::Day(_)) {
                    return Err(Error::input("the steps' times have no dates, so give day or a number of steps"));
                }
                let (first, next) = (times.begin(0), next_boundary(per, table));
                let before = first - (times.end(0) - first).max(1);
                (times.crossings(&next), next(times.wall(before)) <= times.wall(first))
            }
        };
        let end = |index: usize| firsts.get(index + 1).copied().unwrap_or(steps);
        let periods = (0..firsts.len()).map(|index| Period { steps: firsts[index]..end(index), is_planned: true });
        Ok(Self { periods: periods.collect(), begins_afresh })
    }
}

/// From a wall tick to the first one after it at which a period of the calendar begins.
pub(crate) fn next_boundary(per: Per, table: &Table) -> impl Fn(i64) -> i64 {
    let stated = match per {
        Per::Day(time) | Per::Week(time) | Per::Month(time) => time,
        Per::Every(_) => None,
    };
    let time = stated.map(|time| (time.as_micros() % DAY as u128) as i64);
    let time = time.or(table.horizon.hours.first().map(|hours| hours.begins())).unwrap_or(0);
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

/// The periods, each planned if it has as many open steps as `needed` asks of its index. `None` if that changes none.
pub(super) fn replanned(
    periods: &[Period],
    mut open: OpenSteps,
    needed: impl Fn(usize) -> usize,
) -> Result<Option<Arc<[Period]>>> {
    let mut changed: Option<Vec<Period>> = None;
    for (index, period) in periods.iter().enumerate() {
        let is_planned = open.number_at_least(period.steps.clone(), needed(index))?;
        if is_planned != period.is_planned {
            changed.get_or_insert_with(|| periods.to_vec())[index].is_planned = is_planned;
        }
    }
    Ok(changed.map(Arc::from))
}
