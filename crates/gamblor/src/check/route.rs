//! The rules of a route: where it is, and how it moves.

use std::borrow::Cow;
use std::collections::HashMap;

use super::moves::Moves;
use super::saved::is_nothing;
use super::windows::period_of;
use super::{FirstBreach, GivenPlan, illegal};
use crate::message::counted;
use crate::write::csv::as_text;
use crate::{Error, Number, Place, PlaceName, Places, Problem, Result, Stay, Step};

/// The given route in the table's places, if it covers every step. A place that is left and entered again with no
/// other between makes two stays.
pub(super) fn stays(problem: &Problem, given: &GivenPlan) -> Result<Vec<Stay>> {
    let (mut stays, mut steps) = (Vec::<Stay>::new(), 0);
    let find = finder(&problem.table.places, given.is_csv);
    for (name, length) in &given.runs {
        let (first, last) = (Step(steps), Step(steps + length - 1));
        steps += length;
        let Some(name) = name else { continue };
        let file = given.file.as_deref().unwrap_or("the plan");
        let place = find(name).map_err(|error| error.within(|s| format!("{file}, step {}", s.step(first))))?;
        let Some(place) = place else { continue };
        match stays.last_mut() {
            // Two spellings of one place.
            Some(stay) if stay.place == place && stay.last.0 + 1 == first.0 => stay.last = last,
            _ => stays.push(Stay { place, first, last }),
        }
    }
    if let Some(flags) = given.flags.filter(|&flags| flags != steps) {
        return Err(Error::input(format!("the route has {}, but `playing` has {flags}", counted(steps, "step"))));
    }
    let due = problem.table.steps();
    if steps != due {
        return Err(illegal(|_| format!(": its route has {}, but the table has {due}", counted(steps, "step"))));
    }
    Ok(stays)
}

/// Finds a place by name. A CSV may have been through a program that writes `NA` for transit and `1.0` for `1`.
fn finder(places: &Places, is_csv: bool) -> impl Fn(&PlaceName) -> Result<Option<Place>> {
    let respelt = |place| match as_text(&places.name(place)) {
        Cow::Owned(spelling) => Some((spelling, place)),
        Cow::Borrowed(_) => None,
    };
    let respelt: HashMap<_, _> = (0..if is_csv { places.count() } else { 0 }).map(Place).filter_map(respelt).collect();
    move |name| match name.index() {
        Err(name) => match respelt.get(name).map_or_else(|| places.find(name), |&place| Ok(place)) {
            Err(_) if is_csv && is_nothing(name.trim()) => Ok(None),
            Err(error) if is_csv => {
                name.strip_suffix(".0").and_then(|name| places.find(name).ok()).map(Some).ok_or(error)
            }
            found => found.map(Some),
        },
        Ok(place) if place.0 < places.count() => Ok(Some(place)),
        Ok(Place(index)) => {
            Err(Error::input(format!("there is no place {index}: they run from 0 to {}", places.count() - 1)))
        }
    }
}

/// Where the route is on a step, or `None` in transit.
pub(super) fn place_on(stays: &[Stay], step: Step) -> Option<Place> {
    stays.get(stays.partition_point(|stay| stay.last < step)).filter(|stay| stay.first <= step).map(|stay| stay.place)
}

/// Judges the route, and gives the cost of arriving at each stay, as far as its moves are legal.
pub(super) fn judge(verdict: &mut FirstBreach, stays: &[Stay]) -> Result<Vec<Number>> {
    judge_whereabouts(verdict, stays);
    let Problem { terms, network, table, .. } = verdict.problem;
    if let Some(stay) = stays.iter().find(|stay| stay.first < stay.last && !network.may_stay(stay.place)) {
        let name = verdict.name(stay.place);
        verdict.broken(Step(stay.first.0 + 1), |_| format!("it stays at {name}, but the edges forbid staying there"));
    }
    let length = |stay: &Stay| stay.last.0 - stay.first.0 + 1;
    if let Some(stay) =
        stays.iter().skip(1).find(|stay| length(stay) < terms.min_stay && stay.last.0 + 1 < table.steps())
    {
        let (name, stayed) = (verdict.name(stay.place), counted(length(stay), "step"));
        verdict.broken(Step(stay.last.0 + 1), |shell| {
            format!("it leaves {name} after {stayed}, but {} demands {}", shell.option("min-stay"), terms.min_stay)
        });
    }
    // A move counts in the period in which it ends.
    let (most, period) = (terms.max_moves, |arrival: usize| period_of(terms, stays[arrival].first));
    if let Some(extra) =
        (most.saturating_add(1)..stays.len()).find(|&arrival| period(arrival) == period(arrival - most))
    {
        let within = verdict.within();
        verdict.broken(Step(stays[extra - 1].last.0 + 1), |shell| {
            format!("it begins move {}{within}, but {} allows {most}", most + 1, shell.option("max-moves"))
        });
    }

    let (mut moves, mut fares) = (Moves::new(verdict.problem), vec![Number::ZERO]);
    for (left, reached) in stays.iter().zip(stays.iter().skip(1)) {
        let duration = reached.first.0 - left.last.0;
        let Some(fare) = moves.fare(left.place, reached.place, duration)? else {
            let (source, target) = (verdict.name(left.place), verdict.name(reached.place));
            verdict.broken(Step(left.last.0 + 1), |shell| {
                let why = moves.why_not(left.place, reached.place, shell);
                format!("it moves from {source} to {target} in {}, but {why}", counted(duration, "step"))
            });
            break;
        };
        fares.push(fare);
    }
    Ok(fares)
}

/// The start, the end and the pins.
fn judge_whereabouts(verdict: &mut FirstBreach, stays: &[Stay]) {
    let Problem { terms, table, .. } = verdict.problem;
    let mut demand = |step: Step, option: &str, allowed: Option<&[Place]>| {
        let found = match (place_on(stays, step), allowed) {
            (Some(place), Some(allowed)) if !allowed.contains(&place) => format!("at {}", verdict.name(place)),
            (Some(_), _) => return,
            (None, Some(_)) => "in transit".to_owned(),
            (None, None) => {
                return verdict.broken(step, |_| format!("it is in transit, but a route must {option} at a place"));
            }
        };
        let allowed = allowed.unwrap_or_default();
        let mut names: Vec<_> = allowed.iter().take(3).map(|&place| verdict.name(place)).collect();
        names.extend((allowed.len() > 3).then(|| format!("one of {} more", allowed.len() - 3)));
        verdict.broken(step, |shell| {
            format!("it is {found}, but {} demands {}", shell.option(option), names.join(" or "))
        });
    };
    demand(Step(0), "start", terms.start.as_deref());
    for &(step, place) in &terms.pins {
        demand(step, "pin", Some(&[place]));
    }
    demand(Step(table.steps() - 1), "end", terms.end.as_deref());
}
