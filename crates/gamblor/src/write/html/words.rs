//! The rules as they were stated, for the report to list.

use super::names::name;
use crate::message::printable;
use crate::{PlaceName, Problem, Shell, StepName};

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
