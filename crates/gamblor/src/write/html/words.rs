//! The report's title and names, and the rules as they were stated.

use std::path::Path;

use super::Origin;
use crate::message::{counted, printable};
use crate::write::prose::{shared_unit, short_name};
use crate::{Per, Place, PlaceName, Problem, Shell, StepName, Table};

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
    let table = &problem.table;
    let steps = counted(table.steps(), "step");
    let size = match table.places.count() {
        1 if table.places.is_named() => format!("{steps} of {}", name(table, Place(0))),
        places => {
            format!("{steps}, {}{}", counted(places, "place"), printable(&shared_unit(table).unwrap_or_default()))
        }
    };
    match origin.files.first().and_then(|file| Path::new(file).file_name()) {
        Some(file) => format!("{}: {size}", printable(&file.to_string_lossy())),
        None => format!("A plan: {size}"),
    }
}

/// What the table's numbers are in, such as `€/MWh`, if its headings say.
pub(super) fn reward_unit(problem: &Problem) -> Option<String> {
    let metered =
        problem.terms.meter.as_ref().and_then(|meter| Some(format!("{}/{}", meter.currency.as_ref()?, meter.per)));
    let unit = metered.or_else(|| Some(shared_unit(&problem.table)?.trim_matches([' ', '[', ']']).to_owned()));
    unit.map(|unit| clipped(printable(&unit), 40))
}

pub(super) fn period_noun(problem: &Problem) -> &'static str {
    match problem.rules.per {
        Some(Per::Day(_)) => "day",
        Some(Per::Week(_)) => "week",
        Some(Per::Month(_)) => "month",
        _ => "period",
    }
}

pub(super) fn rules(problem: &Problem, shell: Shell) -> Vec<String> {
    let rules = &problem.rules;
    let place = |place: &PlaceName| place.index().map_or_else(str::to_owned, |place| name(&problem.table, place));
    let pin = |(step, at): &(StepName, PlaceName)| match step.index() {
        Err(label) => format!("{label}={}", place(at)),
        Ok(step) => format!("{}={}", shell.step(step), place(at)),
    };
    fn spelt(value: Option<impl ToString>) -> Vec<String> {
        value.iter().map(ToString::to_string).collect()
    }
    let shortest = rules.rest.map(|rest| rest.to_string());
    let rest = match rules.longest_rest {
        Some(longest) => Some(format!("{}..{longest}", shortest.unwrap_or_default())),
        None => shortest,
    };
    let stated = [
        ("start", rules.start.iter().map(place).collect()),
        ("end", rules.end.iter().map(place).collect()),
        ("pin", rules.pins.iter().map(pin).collect()),
        ("per", spelt(rules.per)),
        ("short", spelt(rules.skips_short.then_some("skip"))),
        ("length", spelt(rules.length)),
        ("quota", spelt(rules.quota)),
        ("profile", spelt(rules.profile.as_ref())),
        ("energy", spelt(rules.energy)),
        ("power", spelt(rules.power)),
        ("unit", spelt(rules.unit)),
        ("windows", spelt(rules.windows)),
        ("rest", spelt(rest)),
        ("prefer", spelt(rules.prefers_late.then_some("late"))),
        ("running", spelt(rules.running)),
        ("rested", spelt(rules.rested)),
        ("window-cost", spelt(rules.window_cost)),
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
