//! The rules of a route: where it is, and how it moves.

use std::borrow::Cow;
use std::collections::HashMap;

use super::given::GivenPlan;
use super::moves::Moves;
use super::saved::is_nothing;
use super::verdict::{Verdict, illegal};
use crate::message::counted;
use crate::saved_format::as_text;
use crate::{Error, Number, Place, PlaceName, Places, Problem, Result, Stay, Step};

/// The given route in the table's places, if it covers every step. A place that is left and entered again with no
/// other between makes two stays.
pub(super) fn stays(problem: &Problem, given: &GivenPlan) -> Result<Vec<Stay>> {
    let finder = PlaceFinder::new(&problem.table.places, given.is_csv);
    let file = given.file.as_deref().unwrap_or("the plan");
    let mut stays: Vec<Stay> = Vec::new();
    let mut steps = 0;
    for (name, length) in &given.runs {
        let first = Step(steps);
        let last = Step(steps + length - 1);
        steps += length;
        let Some(name) = name else { continue };
        let place =
            finder.find(name).map_err(|error| error.within(|shell| format!("{file}, step {}", shell.step(first))))?;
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
    let expected = problem.table.steps();
    if steps != expected {
        return Err(illegal(|_| format!(": its route has {}, but the table has {expected}", counted(steps, "step"))));
    }
    Ok(stays)
}

/// Finds places by name. A CSV may have been through a program that writes `NA` for transit and `1.0` for `1`.
struct PlaceFinder<'a> {
    places: &'a Places,
    is_csv: bool,
    /// The names that our CSV spells in another way, so that no spreadsheet runs them as formulas.
    respelt: HashMap<String, Place>,
}

impl<'a> PlaceFinder<'a> {
    fn new(places: &'a Places, is_csv: bool) -> Self {
        let respelt = |place| match as_text(&places.name(place)) {
            Cow::Owned(spelling) => Some((spelling, place)),
            Cow::Borrowed(_) => None,
        };
        let candidates = if is_csv { places.count() } else { 0 };
        Self { places, is_csv, respelt: (0..candidates).map(Place).filter_map(respelt).collect() }
    }

    /// `None` for transit.
    fn find(&self, name: &PlaceName) -> Result<Option<Place>> {
        let count = self.places.count();
        match name {
            PlaceName::Name(name) => self.find_name(name),
            PlaceName::Index(place) if place.0 < count => Ok(Some(*place)),
            PlaceName::Index(place) => {
                Err(Error::input(format!("there is no place {}: they run from 0 to {}", place.0, count - 1)))
            }
        }
    }

    fn find_name(&self, name: &str) -> Result<Option<Place>> {
        match self.respelt.get(name).map_or_else(|| self.places.find(name), |&place| Ok(place)) {
            Ok(place) => Ok(Some(place)),
            Err(error) if !self.is_csv => Err(error),
            Err(_) if is_nothing(name.trim()) => Ok(None),
            Err(error) => name.strip_suffix(".0").and_then(|name| self.places.find(name).ok()).map(Some).ok_or(error),
        }
    }
}

/// Where the route is on a step, or `None` in transit.
pub(super) fn place_on(stays: &[Stay], step: Step) -> Option<Place> {
    stays.get(stays.partition_point(|stay| stay.last < step)).filter(|stay| stay.first <= step).map(|stay| stay.place)
}

/// Judges the route, and gives the cost of arriving at each stay, as far as its moves are legal.
pub(super) fn judge(verdict: &mut Verdict, stays: &[Stay]) -> Result<Vec<Number>> {
    let rules = &verdict.problem.resolved;
    judge_place(verdict, stays, Step(0), "start", rules.start.as_deref());
    for &(step, place) in &rules.pins {
        judge_place(verdict, stays, step, "pin", Some(&[place]));
    }
    judge_place(verdict, stays, Step(rules.steps() - 1), "end", rules.end.as_deref());
    judge_stays(verdict, stays);
    judge_number_of_moves(verdict, stays);
    judge_moves(verdict, stays)
}

/// The route must be at a place on this step, and at one of `allowed` if those are given.
fn judge_place(verdict: &mut Verdict, stays: &[Stay], step: Step, option: &str, allowed: Option<&[Place]>) {
    let (found, allowed) = match (place_on(stays, step), allowed) {
        (Some(place), Some(allowed)) if !allowed.contains(&place) => (format!("at {}", verdict.name(place)), allowed),
        (Some(_), _) => return,
        (None, Some(allowed)) => ("in transit".to_owned(), allowed),
        (None, None) => {
            return verdict.broken(step, |_| format!("it is in transit, but a route must {option} at a place"));
        }
    };
    let mut names = Vec::from_iter(allowed.iter().take(3).map(|&place| verdict.name(place)));
    names.extend((allowed.len() > 3).then(|| format!("one of {} more", allowed.len() - 3)));
    verdict.broken(step, |shell| format!("it is {found}, but {} demands {}", shell.option(option), names.join(" or ")));
}

fn judge_stays(verdict: &mut Verdict, stays: &[Stay]) {
    let Problem { resolved: rules, network, .. } = verdict.problem;
    if let Some(stay) = stays.iter().find(|stay| stay.first < stay.last && !network.may_stay(stay.place)) {
        let name = verdict.name(stay.place);
        verdict.broken(Step(stay.first.0 + 1), |_| format!("it stays at {name}, but the edges forbid staying there"));
    }
    let length = |stay: &Stay| stay.last.0 - stay.first.0 + 1;
    let is_too_short = |stay: &&Stay| length(stay) < rules.min_stay && stay.last.0 + 1 < rules.steps();
    if let Some(stay) = stays.iter().skip(1).find(is_too_short) {
        let name = verdict.name(stay.place);
        let stayed = counted(length(stay), "step");
        verdict.broken(Step(stay.last.0 + 1), |shell| {
            format!("it leaves {name} after {stayed}, but {} demands {}", shell.option("min-stay"), rules.min_stay)
        });
    }
}

/// A move counts in the period in which it ends.
fn judge_number_of_moves(verdict: &mut Verdict, stays: &[Stay]) {
    let rules = &verdict.problem.resolved;
    let most = rules.max_moves;
    let period = |arrival: usize| rules.period_of(stays[arrival].first.0);
    let mut arrivals = most.saturating_add(1)..stays.len();
    if let Some(extra) = arrivals.find(|&arrival| period(arrival) == period(arrival - most)) {
        let within = verdict.within();
        verdict.broken(Step(stays[extra - 1].last.0 + 1), |shell| {
            format!("it begins move {}{within}, but {} allows {most}", most + 1, shell.option("max-moves"))
        });
    }
}

fn judge_moves(verdict: &mut Verdict, stays: &[Stay]) -> Result<Vec<Number>> {
    let mut moves = Moves::new(verdict.problem);
    let mut costs = vec![Number::ZERO];
    for (left, reached) in stays.iter().zip(stays.iter().skip(1)) {
        let duration = reached.first.0 - left.last.0;
        let Some(cost) = moves.cost(left.place, reached.place, duration)? else {
            let source = verdict.name(left.place);
            let target = verdict.name(reached.place);
            verdict.broken(Step(left.last.0 + 1), |shell| {
                let why = moves.why_not(left.place, reached.place, shell);
                format!("it moves from {source} to {target} in {}, but {why}", counted(duration, "step"))
            });
            break;
        };
        costs.push(cost);
    }
    Ok(costs)
}
