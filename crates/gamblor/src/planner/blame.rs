//! Why no plan is legal: a set of rules that blocks every plan, from which none can be dropped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::BestTotal;
use super::question::Question;
use crate::message::{counted, listed};
use crate::problem::{Bounds, Links, Terms};
use crate::{Error, ErrorKind, Message, Place, Problem, Result, Shell, Step};

/// A stated rule that can only take plans away.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    Start,
    Pin(Step, Place),
    End,
    Length,
    Quota,
    Windows,
    Rest,
    MinStay,
    MaxMoves,
}

pub(super) fn no_legal_plan(problem: &Problem) -> Error {
    let Problem { terms, rules, .. } = problem;
    let pins = terms.pins.iter().map(|&(step, place)| (Rule::Pin(step, place), true));
    let others = [
        (Rule::End, terms.end.is_some()),
        (Rule::Length, rules.length.is_some()),
        (Rule::Quota, rules.quota.is_some()),
        (Rule::Windows, rules.windows.is_some()),
        (Rule::Rest, terms.rest > Some(1)),
        (Rule::MinStay, terms.min_stay > 1),
        (Rule::MaxMoves, rules.max_moves.is_some()),
    ];
    let stated = [(Rule::Start, terms.start.is_some())].into_iter().chain(pins).chain(others);
    let mut blocking: Vec<Rule> = stated.filter_map(|(rule, is_stated)| is_stated.then_some(rule)).collect();
    let candidates = blocking.clone();
    match shrink(problem, &mut blocking, &candidates) {
        Ok(()) => Error::new(ErrorKind::NoLegalPlan, reason(problem, &blocking)),
        Err(error) => error,
    }
}

/// Drops from `blocking` those of `candidates` that it can do without, by halves, so that a thousand pins do not take a
/// thousand passes. The last are tried first, since they are the ones that make a pass dear.
fn shrink(problem: &Problem, blocking: &mut Vec<Rule>, candidates: &[Rule]) -> Result<()> {
    let without: Vec<Rule> = blocking.iter().copied().filter(|rule| !candidates.contains(rule)).collect();
    let blocks = match (Question { terms: &only(&problem.terms, &without), ..Question::new(problem) }).ask(BestTotal) {
        Ok(total) => total.is_none(),
        // Work that is too large shows nothing, so those rules stay among the suspects.
        Err(error) if error.kind() == ErrorKind::TooLarge => false,
        Err(error) => return Err(error),
    };
    if blocks {
        *blocking = without;
    } else if candidates.len() > 1 {
        let (first, second) = candidates.split_at(candidates.len() / 2);
        shrink(problem, blocking, second)?;
        shrink(problem, blocking, first)?;
    }
    Ok(())
}

/// The terms with every rule but these lifted.
fn only(terms: &Terms, rules: &[Rule]) -> Terms {
    let has = |rule| rules.contains(&rule);
    Terms {
        start: terms.start.clone().filter(|_| has(Rule::Start)),
        end: terms.end.clone().filter(|_| has(Rule::End)),
        pins: rules
            .iter()
            .filter_map(|rule| if let &Rule::Pin(step, place) = rule { Some((step, place)) } else { None })
            .collect(),
        length: if has(Rule::Length) { terms.length } else { Bounds::ANY },
        quota: if has(Rule::Quota) { terms.quota } else { Bounds::ANY },
        windows: if has(Rule::Windows) { terms.windows } else { Bounds::ANY },
        rest: if has(Rule::Rest) { terms.rest } else { terms.rest.min(Some(1)) },
        min_stay: if has(Rule::MinStay) { terms.min_stay } else { 1 },
        max_moves: if has(Rule::MaxMoves) { terms.max_moves } else { usize::MAX },
        ..terms.clone()
    }
}

fn reason(problem: &Problem, blocking: &[Rule]) -> Message {
    let (terms, steps) = (&problem.terms, problem.table.steps());
    let all_steps = counted(steps, "step");
    let stops: Vec<_> = blocking.iter().filter_map(|&rule| stop(problem, rule)).collect();
    let journey = if let [from, to] = &stops[..] { Some((from, to, distance(problem, &from.1, &to.1))) } else { None };
    Message::new(|shell| {
        let rules = listed(blocking.iter().map(|&rule| spelling(problem, rule, shell)));
        let least = if blocking == [Rule::Length] { terms.length.least } else { terms.quota.least };
        let why = match (blocking, journey) {
            ([], _) => {
                format!("no route lasts {all_steps}, as staying is forbidden wherever the edges lead")
            }
            ([_, _], Some((from, to, _))) if from.0 == to.0 => {
                format!("{rules} put the route in two places on step {}", shell.step(to.0))
            }
            ([first, _], Some((from, to, distance))) if distance.is_none_or(|needed| needed > to.0.0 - from.0.0) => {
                let (target, step) = (names(problem, &to.1), shell.step(to.0));
                let origin = match first {
                    Rule::Start if from.1.len() > 1 => "the nearest start".to_owned(),
                    Rule::Start => format!("the start, {},", names(problem, &from.1)),
                    _ => format!("{}, where it is on step {},", names(problem, &from.1), shell.step(from.0)),
                };
                let unit = if problem.network.longest_duration() > 1 { "step" } else { "move" };
                let how_far = distance
                    .map_or("has no way there".to_owned(), |needed| format!("is {} away", counted(needed, unit)));
                format!("no route reaches {target} by step {step}: {origin} {how_far} ({rules})")
            }
            ([Rule::Length | Rule::Quota], _) if least > steps => {
                format!("{rules} needs {}, but there are only {steps}", counted(least, "step"))
            }
            ([Rule::Length], _) => format!(
                "{rules} needs a window of {}, but on every route a closed cell cuts it short",
                counted(least, "step")
            ),
            ([Rule::Quota], _) => {
                format!("{rules} needs {} of play, but no route passes that many open cells", counted(least, "step"))
            }
            ([Rule::Windows], _) => {
                format!("{rules} needs more windows than the open cells of {all_steps} leave room for")
            }
            ([_], _) => format!("no route of {all_steps} obeys {rules}"),
            ([_, _], _) => format!("{rules} cannot hold together in {all_steps}, though either can alone"),
            _ => format!("{rules} cannot hold together in {all_steps}, though any {} of them can", blocking.len() - 1),
        };
        format!("no plan is legal: {why}")
    })
}

/// When and where a rule puts the route, if it is of that kind.
fn stop(problem: &Problem, rule: Rule) -> Option<(Step, Vec<Place>)> {
    match rule {
        Rule::Start => Some((Step(0), problem.terms.start.clone()?)),
        Rule::Pin(step, place) => Some((step, vec![place])),
        Rule::End => Some((Step(problem.table.steps() - 1), problem.terms.end.clone()?)),
        _ => None,
    }
}

fn names(problem: &Problem, places: &[Place]) -> String {
    places.iter().map(|&place| problem.table.places.name(place)).collect::<Vec<_>>().join(" or ")
}

/// The rule as the user stated it.
fn spelling(problem: &Problem, rule: Rule, shell: Shell) -> String {
    let Problem { rules, table, .. } = problem;
    let places = |option| {
        let places = stop(problem, rule).map(|stop| stop.1).unwrap_or_default();
        places.iter().map(|&place| shell.setting(option, table.places.name(place))).collect::<Vec<_>>().join(" ")
    };
    let stated = |option, value: Option<String>| shell.setting(option, value.unwrap_or_default());
    match rule {
        Rule::Start if rules.start.is_empty() => format!("the puzzle's default {}", places("start")),
        Rule::Start => places("start"),
        Rule::End => places("end"),
        Rule::Pin(step, place) => shell.setting("pin", format!("{}={}", shell.step(step), table.places.name(place))),
        Rule::Length => stated("length", rules.length.map(|limit| limit.to_string())),
        Rule::Quota => stated("quota", rules.quota.map(|limit| limit.to_string())),
        Rule::Windows => stated("windows", rules.windows.map(|limit| limit.to_string())),
        Rule::Rest => stated("rest", rules.rest.map(|span| span.to_string())),
        Rule::MinStay => stated("min-stay", rules.min_stay.map(|span| span.to_string())),
        Rule::MaxMoves => shell.setting("max-moves", problem.terms.max_moves),
    }
}

/// The fewest steps from one of `sources` to one of `targets`, by Dijkstra's search.
fn distance(problem: &Problem, sources: &[Place], targets: &[Place]) -> Option<usize> {
    if matches!(problem.network.links, Links::Complete) {
        return Some(usize::from(!sources.iter().any(|source| targets.contains(source))));
    }
    let mut queue: BinaryHeap<_> = sources.iter().map(|&place| Reverse((0usize, place))).collect();
    let mut reached = vec![false; problem.network.places];
    while let Some(Reverse((steps, place))) = queue.pop() {
        if targets.binary_search(&place).is_ok() {
            return Some(steps.div_ceil(problem.terms.hops));
        }
        if !std::mem::replace(&mut reached[place.0], true) {
            queue.extend(
                problem
                    .network
                    .links_from(place)
                    .map(|link| Reverse((steps.saturating_add(link.duration), link.target))),
            );
        }
    }
    None
}
