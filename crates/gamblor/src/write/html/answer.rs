//! The sentences that head a plan's page: what it costs, when it runs, and what it saves.

use gamblor_table::labels::calendar::DAY;
use serde::Serialize;

use super::names::{period_noun, shown_name};
use crate::answers::Comparisons;
use crate::message::{counted, listed};
use crate::write::clock::Clock;
use crate::write::wording::{compared, energy, gives, is_load, money};
use crate::{Plan, Result, Shell};

/// The most windows whose hours the headline lists.
const MOST_WINDOWS: usize = 4;

#[derive(Clone, Serialize)]
pub(super) struct Answer {
    /// The headline.
    pub(super) answer: String,
    /// The sentences under it, which compare the plan with others.
    pub(super) gain: String,
}

impl Answer {
    pub(super) fn of(plan: &Plan, comparisons: &Comparisons, shell: Shell, clock: Clock) -> Result<Self> {
        let mut sentences = compared(plan, comparisons, shell)?;
        // The saving matters most, so it moves from the end to the front.
        sentences.rotate_right(usize::from(comparisons.at_once.is_some()));
        Self::new(if plan.is_best { "The best plan" } else { "This plan" }, plan, sentences, clock)
    }

    pub(super) fn of_alternative(number: usize, plan: &Plan, best: &Plan, clock: Clock) -> Result<Self> {
        Self::new(&format!("Alternative {number}"), plan, vec![gives(plan, "The best plan", best.total())?], clock)
    }

    fn new(who: &str, plan: &Plan, comparisons: Vec<String>, clock: Clock) -> Result<Self> {
        let verb = if plan.problem().resolved.minimize { "costs" } else { "earns" };
        let total = money(plan).amount(plan.total());
        let answer = format!("{who} {verb} {total}: it {}{}.{}", plays(plan, clock)?, goes(plan), passed_over(plan)?);
        let energy = energy(plan)?.map(|energy| format!("That is for {energy}."));
        Ok(Self { answer, gain: Vec::from_iter(energy.into_iter().chain(comparisons)).join(" ") })
    }
}

fn plays(plan: &Plan, clock: Clock) -> Result<String> {
    let windows = plan.windows();
    let verb = if is_load(plan) { "runs" } else { "plays" };
    let verb_for_several = if is_load(plan) { "runs in" } else { "plays" };
    let planned = plan.periods()?.iter().filter(|period| period.is_planned).count();
    Ok(match windows {
        [] => if is_load(plan) { "does not run" } else { "plays nothing" }.to_owned(),
        [window] if clock.has_labels() && clock.start(window.first) != clock.end(window.last) => {
            format!("{verb} from {}", clock.span(*window))
        }
        [window] => format!("{verb} {}", clock.span(*window)),
        _ if planned > 1 => {
            let periods = counted(planned, period_noun(plan.problem()));
            format!("{verb_for_several} {} over {periods}", counted(windows.len(), "window"))
        }
        _ => match hours_of_one_day(plan, clock) {
            Some(hours) => format!("{verb} {}, beginning at {}", listed(hours), clock.start(windows[0].first)),
            None => format!("{verb_for_several} {}", clock.windows(windows)),
        },
    })
}

/// The hours of a few windows, if they lie within 24 hours and so need no dates.
fn hours_of_one_day(plan: &Plan, clock: Clock) -> Option<Vec<String>> {
    let times = plan.problem().table.labels.as_times()?;
    let windows = plan.windows();
    let length = times.end(windows.last()?.last.0) - times.begin(windows.first()?.first.0);
    let are_few = windows.len() <= MOST_WINDOWS && length <= DAY;
    are_few.then(|| windows.iter().map(|&window| clock.hours(window)).collect())?
}

fn goes(plan: &Plan) -> String {
    let table = &plan.problem().table;
    match (plan.stays().len(), plan.stays().next()) {
        _ if table.places.count() == 1 => String::new(),
        (1, Some(stay)) => match shown_name(table, stay.place) {
            name if name.parse::<usize>().is_ok() => format!(", and stays at place {name}"),
            name => format!(", and stays at {name}"),
        },
        (stays, _) => format!(", and makes {}", counted(stays - 1, "move")),
    }
}

fn passed_over(plan: &Plan) -> Result<String> {
    let noun = period_noun(plan.problem());
    Ok(match plan.periods()?.iter().filter(|period| !period.is_planned).count() {
        0 => String::new(),
        1 => format!(" 1 {noun} was passed over."),
        count => format!(" {count} {noun}s were passed over."),
    })
}
