//! The report's sentences, and the rules as they were stated.

use std::path::Path;

use serde::Serialize;

use super::Origin;
use crate::message::{counted, printable};
use crate::write::prose::{Clock, affordable, figure, gap, shared_unit, short_name};
use crate::{Number, Place, PlaceName, Plan, Problem, Result, Shell, StepName, Table};

/// Cuts text that is longer than any screen would show, so that the page's size has a bound.
pub(super) fn clipped(text: String, most: usize) -> String {
    text.char_indices().nth(most).map(|(end, _)| format!("{}…", &text[..end])).unwrap_or(text)
}

/// A name that is too long for the page's size loses its middle, and takes its place's number so that it stays distinct.
pub(super) fn name(table: &Table, place: Place) -> String {
    let most = if table.places.count() <= 1_000 { 200 } else { 80 };
    let letters: Vec<char> = short_name(table, place).chars().collect();
    if letters.len() <= most {
        return String::from_iter(letters);
    }
    let [head, tail] = [&letters[..most / 2], &letters[letters.len() - most / 3..]].map(String::from_iter);
    format!("{head}…{tail} #{}", place.0 + 1)
}

pub(super) fn title(origin: &Origin, problem: &Problem) -> String {
    let size =
        format!("{}, {}", counted(problem.table.steps(), "step"), counted(problem.table.places.count(), "place"));
    let size = size + &printable(&shared_unit(&problem.table).unwrap_or_default());
    match origin.files.first().and_then(|file| Path::new(file).file_name()) {
        Some(file) => format!("{}: {size}", printable(&file.to_string_lossy())),
        None => format!("A plan: {size}"),
    }
}

/// The two sentences that head the page while it shows a plan.
#[derive(Clone, Serialize)]
pub(super) struct Answer {
    pub(super) answer: String,
    pub(super) gain: String,
}

impl Answer {
    pub(super) fn of(plan: &Plan, without_moving: Option<Number>, clock: Clock) -> Result<Self> {
        let who = if plan.is_best { "The best plan" } else { "This plan" };
        Ok(Self { answer: answer(who, plan, clock), gain: gain(plan, without_moving)? })
    }

    pub(super) fn of_alternative(number: usize, plan: &Plan, best: &Plan, clock: Clock) -> Result<Self> {
        let answer = answer(&format!("Alternative {number}"), plan, clock);
        Ok(Self { answer, gain: against(plan, "the best plan", best.total())? })
    }
}

fn answer(who: &str, plan: &Plan, clock: Clock) -> String {
    let verb = if plan.problem().terms.minimize { "costs" } else { "earns" };
    let total = figure(plan.total());
    let plays = match plan.windows() {
        [] => "plays nothing".to_owned(),
        [window] if clock.has_labels() && window.length() > 1 => format!("plays from {}", clock.span(*window)),
        windows => format!("plays {}", clock.windows(windows)),
    };
    let goes = match (plan.stays().len(), plan.stays().next()) {
        _ if plan.problem().table.places.count() == 1 => return format!("{who} {verb} {total}: it {plays}."),
        (1, Some(stay)) => match name(&plan.problem().table, stay.place) {
            name if name.parse::<usize>().is_ok() => format!("stays at place {name}"),
            name => format!("stays at {name}"),
        },
        (stays, _) => format!("makes {}", counted(stays - 1, "move")),
    };
    format!("{who} {verb} {total}: it {plays}, and {goes}.")
}

fn against(plan: &Plan, rival: &str, total: Number) -> Result<String> {
    Ok(match gap(plan.problem(), plan.total(), total)? {
        Some(gap) => format!("That is {gap} than {rival}, which gives {}.", figure(total)),
        None => format!("That is the same as {rival}."),
    })
}

/// What the plan gains over the best that never moves, and how far it is from the best if it may not be that.
fn gain(plan: &Plan, without_moving: Option<Number>) -> Result<String> {
    let gain = match without_moving {
        _ if plan.problem().table.places.count() == 1 => String::new(),
        Some(_) if plan.is_best && plan.stays().len() == 1 => "Moving would gain nothing.".to_owned(),
        Some(total) => against(plan, "the best plan that never moves", total)?,
        None if plan.is_best => "No plan that never moves is legal.".to_owned(),
        // For a plan that was only checked, the search may have been too large.
        None => String::new(),
    };
    match if plan.is_best { None } else { affordable(plan.problem().best_total())? } {
        Some(best) => Ok(format!("{} {gain}", against(plan, "the best plan", best)?)),
        None => Ok(gain),
    }
}

pub(super) fn rules(problem: &Problem, shell: Shell) -> Vec<String> {
    let rules = &problem.rules;
    let place = |place: &PlaceName| match place {
        PlaceName::Name(name) => name.clone(),
        PlaceName::Index(place) => name(&problem.table, *place),
    };
    let pin = |(step, at): &(StepName, PlaceName)| match step {
        StepName::Label(label) => format!("{label}={}", place(at)),
        StepName::Index(step) => format!("{}={}", shell.step(*step), place(at)),
    };
    fn spelt(value: Option<impl ToString>) -> Vec<String> {
        value.iter().map(ToString::to_string).collect()
    }
    let stated = [
        ("start", rules.start.iter().map(place).collect()),
        ("end", rules.end.iter().map(place).collect()),
        ("pin", rules.pins.iter().map(pin).collect()),
        ("length", spelt(rules.length)),
        ("quota", spelt(rules.quota)),
        ("windows", spelt(rules.windows)),
        ("rest", spelt(rules.rest)),
        ("step-cost", spelt(rules.step_cost)),
        ("move-cost", spelt(rules.move_cost)),
        ("edge-cost", spelt(rules.edge_cost)),
        ("hops", spelt(rules.hops)),
        ("min-stay", spelt(rules.min_stay)),
        ("max-moves", spelt(rules.max_moves)),
        ("alternatives", spelt(Some(rules.alternatives).filter(|&count| count > 0))),
    ];
    let settings = stated
        .into_iter()
        .flat_map(|(option, values)| values.into_iter().map(move |value| shell.setting(option, value)));
    let all = rules.minimize.then(|| shell.option("minimize")).into_iter().chain(settings);
    all.map(|setting| printable(setting.trim_matches('`'))).collect()
}
