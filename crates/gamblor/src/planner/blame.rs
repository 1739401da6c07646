//! Why no plan is legal: a set of rules that blocks every plan, from which none can be dropped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::best::best_total;
use super::question::PlanningQuestion;
use super::rules::SUSPECTS;
use crate::message::{counted, listed};
use crate::problem::{Links, Terms, Weights, beginning};
use crate::{Error, ErrorKind, Message, Number, Place, Problem, Result, Shell, Step};

/// A stated rule that can only take plans away.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stated {
    Start,
    Pin(Step, Place),
    End,
    /// One of the [`SUSPECTS`].
    Counted(usize),
}

pub(super) fn no_legal_plan(problem: &Problem) -> Error {
    explain(problem).map_or_else(|error| error, |why| Error::new(ErrorKind::NoLegalPlan, why))
}

fn explain(problem: &Problem) -> Result<Message> {
    // The first periods block as soon as one of them does, so that one is found by halves.
    let (mut fewest, mut most) = (1, problem.terms.periods.len());
    while fewest < most {
        let middle = fewest.midpoint(most);
        if blocks(problem, &first_periods(&problem.terms, middle))? { most = middle } else { fewest = middle + 1 }
    }
    let terms = &first_periods(&problem.terms, most);
    let stops = (terms.start.iter().map(|_| Stated::Start))
        .chain(terms.pins.iter().map(|&(step, place)| Stated::Pin(step, place)))
        .chain(terms.end.iter().map(|_| Stated::End));
    let counted = (0..SUSPECTS.len()).filter(|&index| (SUSPECTS[index].spelling)(problem, Shell::Rust).is_some());
    let candidates: Vec<_> = stops.chain(counted.map(Stated::Counted)).collect();
    let mut blocking = candidates.clone();
    shrink(problem, terms, &mut blocking, &candidates)?;
    let lifted = only(terms, &blocking);
    for (index, suspect) in SUSPECTS.iter().enumerate() {
        let (rule, mut without) = (Stated::Counted(index), lifted.clone());
        let Some(withdraw) = suspect.withdraw.filter(|_| candidates.contains(&rule) && !blocking.contains(&rule))
        else {
            continue;
        };
        withdraw(&mut without);
        if !blocks(problem, &without)? {
            blocking.push(rule);
        }
    }
    Ok(reason(problem, terms, &blocking))
}

/// The terms for so many periods alone. Weights make no plan legal or illegal, so they are left out.
fn first_periods(terms: &Terms, count: usize) -> Terms {
    let steps = terms.periods[count - 1].steps.end;
    Terms {
        periods: terms.periods[..count].into(),
        pins: terms.pins.iter().copied().filter(|pin| pin.0.0 < steps).collect(),
        end: terms.end.clone().filter(|_| count == terms.periods.len()),
        weights: Weights::Even(Number::ONE),
        ..terms.clone()
    }
}

fn blocks(problem: &Problem, terms: &Terms) -> Result<bool> {
    match best_total(&PlanningQuestion { terms, ..PlanningQuestion::new(problem) }) {
        Ok(total) => Ok(total.is_none()),
        // Work that is too large shows nothing, so those rules stay among the suspects.
        Err(error) if error.kind() == ErrorKind::TooLarge => Ok(false),
        Err(error) => Err(error),
    }
}

/// Drops from `blocking` those of `candidates` that it can do without, by halves, so that a thousand pins do not take a
/// thousand passes. The last are tried first, since they are the ones that make a pass dear.
fn shrink(problem: &Problem, terms: &Terms, blocking: &mut Vec<Stated>, candidates: &[Stated]) -> Result<()> {
    let without: Vec<_> = blocking.iter().copied().filter(|rule| !candidates.contains(rule)).collect();
    if blocks(problem, &only(terms, &without))? {
        *blocking = without;
    } else if candidates.len() > 1 {
        let (first, second) = candidates.split_at(candidates.len() / 2);
        shrink(problem, terms, blocking, second)?;
        shrink(problem, terms, blocking, first)?;
    }
    Ok(())
}

/// The terms with every rule but these lifted.
fn only(terms: &Terms, rules: &[Stated]) -> Terms {
    let mut lifted = Terms {
        start: terms.start.clone().filter(|_| rules.contains(&Stated::Start)),
        end: terms.end.clone().filter(|_| rules.contains(&Stated::End)),
        pins: rules
            .iter()
            .filter_map(|rule| if let &Stated::Pin(step, place) = rule { Some((step, place)) } else { None })
            .collect(),
        ..terms.clone()
    };
    let dropped = (0..).zip(&SUSPECTS).filter(|&(index, _)| !rules.contains(&Stated::Counted(index)));
    dropped.for_each(|(_, suspect)| (suspect.lift)(&mut lifted));
    lifted
}

/// The last of the terms' periods is the one that blocks.
fn reason(problem: &Problem, terms: &Terms, blocking: &[Stated]) -> Message {
    let is_minimum = |rule: &Stated| matches!(*rule, Stated::Counted(index) if SUSPECTS[index].is_minimum);
    let last = &terms.periods[terms.periods.len() - 1];
    let period = (problem.rules.per.is_some() && terms.must_play() && blocking.iter().any(is_minimum)).then_some(last);
    let steps = period.map_or(last.steps.end, |period| period.steps.len());
    let all_steps = counted(steps, "step");
    let alone = if let &[Stated::Counted(index)] = blocking { SUSPECTS[index].alone } else { None };
    let stops: Vec<_> = blocking.iter().filter_map(|&rule| stop(problem, rule)).collect();
    let journey = if let [from, to] = &stops[..] { Some((from, to, distance(problem, &from.1, &to.1))) } else { None };
    Message::new(|shell| {
        let rules = listed(blocking.iter().map(|&rule| spelling(problem, rule, shell)));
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
                    Stated::Start if from.1.len() > 1 => "the nearest start".to_owned(),
                    Stated::Start => format!("the start, {},", names(problem, &from.1)),
                    _ => format!("{}, where it is on step {},", names(problem, &from.1), shell.step(from.0)),
                };
                let unit = if problem.network.longest_duration() > 1 { "step" } else { "move" };
                let how_far = distance
                    .map_or("has no way there".to_owned(), |needed| format!("is {} away", counted(needed, unit)));
                format!("no route reaches {target} by step {step}: {origin} {how_far} ({rules})")
            }
            ([_], _) => alone.map_or_else(
                || format!("no route of {all_steps} obeys {rules}"),
                |alone| format!("{rules} {}", alone(terms, steps)),
            ),
            ([_, _], _) => format!("{rules} cannot hold together in {all_steps}, though either can alone"),
            _ => format!("{rules} cannot hold together in {all_steps}, though any {} of them can", blocking.len() - 1),
        };
        let Some(period) = period else { return format!("no plan is legal: {why}") };
        let way_out = match problem.rules.short == Some(crate::Short::Skip) {
            true => format!("{} passes over only the periods with too few open steps", shell.setting("short", "skip")),
            false => format!("{} passes over a period with too few open steps", shell.setting("short", "skip")),
        };
        format!("no plan is legal: in the period from {}, {why}; {way_out}", beginning(period, &problem.table, shell))
    })
}

/// When and where a rule puts the route, if it is of that kind.
fn stop(problem: &Problem, rule: Stated) -> Option<(Step, Vec<Place>)> {
    match rule {
        Stated::Start => Some((Step(0), problem.terms.start.clone()?)),
        Stated::Pin(step, place) => Some((step, vec![place])),
        Stated::End => Some((Step(problem.table.steps() - 1), problem.terms.end.clone()?)),
        _ => None,
    }
}

fn names(problem: &Problem, places: &[Place]) -> String {
    places.iter().map(|&place| problem.table.places.name(place)).collect::<Vec<_>>().join(" or ")
}

/// The rule as the user stated it.
fn spelling(problem: &Problem, rule: Stated, shell: Shell) -> String {
    let Problem { rules, table, .. } = problem;
    let places = |option| {
        let places = stop(problem, rule).map(|stop| stop.1).unwrap_or_default();
        places.iter().map(|&place| shell.setting(option, table.places.name(place))).collect::<Vec<_>>().join(" ")
    };
    match rule {
        Stated::Start if rules.start.is_empty() => format!("the puzzle's default {}", places("start")),
        Stated::Start => places("start"),
        Stated::End => places("end"),
        Stated::Pin(step, place) => shell.setting("pin", format!("{}={}", shell.step(step), table.places.name(place))),
        Stated::Counted(index) => (SUSPECTS[index].spelling)(problem, shell).unwrap_or_default(),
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
