//! The sentences that head the page: what a plan costs, when it runs, and what it saves.

use gamblor_table::labels::calendar::DAY;
use serde::Serialize;

use super::words::{name, period_noun};
use crate::answers::Comparisons;
use crate::message::{counted, listed};
use crate::write::prose::Clock;
use crate::write::wording::{amount, compared, energy, gives};
use crate::{Plan, Result, Shell, Window};

/// The most windows whose hours the headline lists.
const MOST_WINDOWS: usize = 4;

#[derive(Clone, Serialize)]
pub(super) struct Answer {
    pub(super) answer: String,
    pub(super) gain: String,
}

impl Answer {
    pub(super) fn of(plan: &Plan, comparisons: &Comparisons, shell: Shell, clock: Clock) -> Result<Self> {
        let mut rivals = compared(plan, comparisons, shell)?;
        // The saving, which the text ends with, matters most.
        rivals.rotate_right(usize::from(comparisons.at_once.is_some()));
        Self::new(if plan.is_best { "The best plan" } else { "This plan" }, plan, rivals, clock)
    }

    pub(super) fn of_alternative(number: usize, plan: &Plan, best: &Plan, clock: Clock) -> Result<Self> {
        Self::new(&format!("Alternative {number}"), plan, vec![gives(plan, "The best plan", best.total())?], clock)
    }

    fn new(who: &str, plan: &Plan, rivals: Vec<String>, clock: Clock) -> Result<Self> {
        let terms = &plan.problem().terms;
        let verb = if terms.minimize { "costs" } else { "earns" };
        let answer = format!("{who} {verb} {}: it {}{}.", amount(plan, plan.total()), plays(plan, clock), goes(plan));
        let energy = energy(plan)?.map(|energy| format!("That is for {energy}."));
        Ok(Self { answer, gain: Vec::from_iter(energy.into_iter().chain(rivals)).join(" ") })
    }
}

fn plays(plan: &Plan, clock: Clock) -> String {
    let (problem, windows) = (plan.problem(), plan.windows());
    let is_load = problem.terms.meter.is_some();
    let (verb, several) = if is_load { ("runs", "runs in") } else { ("plays", "plays") };
    let planned = problem.terms.periods.iter().filter(|period| period.is_planned).count();
    match windows {
        [] => if is_load { "does not run" } else { "plays nothing" }.to_owned(),
        [window] if clock.has_labels() && clock.start(window.first) != clock.end(window.last) => {
            format!("{verb} from {}", clock.span(*window))
        }
        [window] => format!("{verb} {}", clock.span(*window)),
        _ if planned > 1 => {
            format!("{several} {} over {}", counted(windows.len(), "window"), counted(planned, period_noun(problem)))
        }
        _ => match hours_of_one_day(plan, clock) {
            Some(hours) => format!("{verb} {}, beginning at {}", listed(hours), clock.start(windows[0].first)),
            None => format!("{several} {}", clock.windows(windows)),
        },
    }
}

/// The hours of a few windows, if they lie within 24 hours and so need no dates.
fn hours_of_one_day(plan: &Plan, clock: Clock) -> Option<Vec<String>> {
    let (times, windows) = (plan.problem().table.labels.as_times()?, plan.windows());
    let (Window { first, .. }, Window { last, .. }) = (windows.first()?, windows.last()?);
    let are_few = windows.len() <= MOST_WINDOWS && times.end(last.0) - times.begin(first.0) <= DAY;
    are_few.then(|| windows.iter().map(|&window| clock.hours(window)).collect())?
}

fn goes(plan: &Plan) -> String {
    let table = &plan.problem().table;
    match (plan.stays().len(), plan.stays().next()) {
        _ if table.places.count() == 1 => String::new(),
        (1, Some(stay)) => match name(table, stay.place) {
            name if name.parse::<usize>().is_ok() => format!(", and stays at place {name}"),
            name => format!(", and stays at {name}"),
        },
        (stays, _) => format!(", and makes {}", counted(stays - 1, "move")),
    }
}
