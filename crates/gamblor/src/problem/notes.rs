//! What may surprise about a problem's periods.

use std::iter::successors;

use gamblor_table::labels::calendar::DAY;

use super::periods::next_boundary;
use super::{Period, Terms};
use crate::{Message, Per, Rules, Shell, Step, Table};

pub(super) fn passed_over(terms: &Terms, table: &Table) -> Option<Message> {
    let mut passed_over = terms.periods.iter().filter(|period| !period.is_planned);
    let (first, count) = (passed_over.next()?, 1 + passed_over.count());
    let open = match terms.least_open {
        Some(least @ 2..) => format!("fewer than {least} open steps"),
        _ => "no open step".to_owned(),
    };
    Some(Message::new(|shell| match (count, beginning(first, table, shell)) {
        (1, first) => format!("the period from {first} has {open}, and is passed over"),
        (_, first) => format!("{count} periods have {open}, and are passed over; the first is from {first}"),
    }))
}

/// For each end of the table that takes open steps from a period that must still meet the minimums.
pub(super) fn cut_short(rules: &Rules, terms: &Terms, table: &Table) -> impl Iterator<Item = Message> {
    let [at_start, at_end] = rules.per.filter(|_| terms.must_play()).map_or([false; 2], |per| loses_steps(per, table));
    let (first, last) = (terms.periods.first(), terms.periods.last());
    let note = |period: &Period, how: &str| {
        Message::new(|shell| {
            let from = beginning(period, table, shell);
            format!("the table {how}, so what is left of it, from {from}, must meet the minimums")
        })
    };
    let ends = match terms.periods.len() {
        1 if at_start && at_end => [(first, "begins and ends within its one period"), (None, "")],
        _ => [
            (first.filter(|_| at_start), "begins within its first period"),
            (last.filter(|_| at_end), "ends within its last period"),
        ],
    };
    ends.map(|(period, how)| Some(note(period.filter(|period| period.is_planned)?, how))).into_iter().flatten()
}

/// Whether a longer table would give the first period, and the last, more steps within the hours.
fn loses_steps(per: Per, table: &Table) -> [bool; 2] {
    let times = match (per, table.labels.as_times()) {
        (Per::Every(span), _) => {
            return [false, span.steps(&table.labels).is_ok_and(|steps| !table.steps().is_multiple_of(steps))];
        }
        (_, None) => return [false; 2],
        (_, Some(times)) => times,
    };
    let (next, last) = (next_boundary(per, table), table.steps() - 1);
    let (start, end) = (times.wall(times.begin(0)), times.wall(times.end(last)));
    let boundaries = successors(Some(next(start - 32 * DAY)), |&boundary| Some(next(boundary)));
    let began = boundaries.take_while(|&boundary| boundary <= start).last().unwrap_or(start);
    let step = (times.end(0) - times.begin(0)).max(1);
    let meets_hours = |from: i64, until: i64| {
        let tick = |wall: i64| times.zone().map_or(wall, |zone| zone.instants(wall)[0]);
        table.has_open_hours(tick(from)..tick(until))
    };
    let first_lost = start - (start - began) / step * step;
    [meets_hours(first_lost, start), meets_hours(end, next(times.wall(times.begin(last))))]
}

pub(crate) fn beginning(period: &Period, table: &Table, shell: Shell) -> String {
    let step = Step(period.steps.start);
    let time = table.labels.label(step).filter(|_| table.labels.as_times().is_some());
    time.unwrap_or_else(|| format!("step {}", shell.step(step)))
}
