//! The sentences that head a plan's page: what it costs, when it runs, and what it saves.

use gamblor_table::labels::calendar::DAY;
use serde::Serialize;

use super::names::{period_noun, shown_name};
use crate::answers::Comparisons;
use crate::message::{counted, listed};
use crate::write::clock::Clock;
use crate::write::comparison::{behind_best, with_at_once, with_rivals};
use crate::write::stretch::Stretch;
use crate::write::wording::{energy, is_load, money, shortcomings};
use crate::{Plan, Result};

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
    pub(super) fn of(plan: &Plan, comparisons: &Comparisons, clock: Clock) -> Result<Self> {
        let sentences =
            [with_at_once(plan, comparisons.at_once.as_ref())?, with_rivals(plan, comparisons, clock.shell)?].concat();
        Self::new(if plan.is_best { "The best plan" } else { "This plan" }, plan, sentences, clock)
    }

    pub(super) fn of_alternative(number: usize, plan: &Plan, best: &Plan, clock: Clock) -> Result<Self> {
        let mut sentences = vec![behind_best(plan, best.total(), plan.lag_in_objective(best.objective)?)?];
        sentences.extend(with_at_once(plan, None)?);
        Self::new(&format!("Alternative {number}"), plan, sentences, clock)
    }

    fn new(who: &str, plan: &Plan, comparisons: Vec<String>, clock: Clock) -> Result<Self> {
        let verb = if plan.problem().resolved.minimize { "costs" } else { "earns" };
        let total = money(plan).amount(plan.total());
        let mut headline = vec![format!("{who} {verb} {total}: it {}{}.", plays(plan, clock)?, goes(plan))];
        headline.extend(passed_over(plan)?);
        headline.extend(shortcomings(plan)?);
        let energy = energy(plan)?.map(|energy| format!("That is for {energy}."));
        Ok(Self { answer: headline.join(" "), gain: Vec::from_iter(energy.into_iter().chain(comparisons)).join(" ") })
    }
}

fn plays(plan: &Plan, clock: Clock) -> Result<String> {
    let windows = plan.windows();
    let verb = if is_load(plan) { "runs" } else { "plays" };
    let verb_for_several = if is_load(plan) { "runs in" } else { "plays" };
    let planned = plan.periods()?.iter().filter(|period| period.is_planned).count();
    Ok(match windows {
        [] => if is_load(plan) { "does not run" } else { "plays nothing" }.to_owned(),
        [_] => {
            let window = Stretch::of_window(plan, 0);
            let has_two_ends = clock.has_labels() && clock.start_of(window) != clock.end_of(window);
            format!("{verb} {}{}", if has_two_ends { "from " } else { "" }, clock.span(window))
        }
        _ if planned > 1 => {
            let periods = counted(planned, period_noun(plan.problem()));
            format!("{verb_for_several} {} over {periods}", counted(windows.len(), "window"))
        }
        _ => match hours_of_one_day(plan, clock) {
            Some(hours) => {
                format!("{verb} {}, beginning at {}", listed(hours), clock.start_of(Stretch::of_window(plan, 0)))
            }
            None => format!("{verb_for_several} {}", clock.all_windows(plan)),
        },
    })
}

/// The hours of a few windows, if they lie within 24 hours and so need no dates.
fn hours_of_one_day(plan: &Plan, clock: Clock) -> Option<Vec<String>> {
    let times = plan.problem().table.labels.as_times()?;
    let windows = plan.windows();
    let length = times.end(windows.last()?.last.0) - times.begin(windows.first()?.first.0);
    let are_few = windows.len() <= MOST_WINDOWS && length <= DAY;
    are_few.then(|| (0..windows.len()).map(|index| clock.hours(Stretch::of_window(plan, index))).collect())?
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

fn passed_over(plan: &Plan) -> Result<Option<String>> {
    let noun = period_noun(plan.problem());
    Ok(match plan.periods()?.iter().filter(|period| !period.is_planned).count() {
        0 => None,
        1 => Some(format!("1 {noun} was passed over.")),
        count => Some(format!("{count} {noun}s were passed over.")),
    })
}
