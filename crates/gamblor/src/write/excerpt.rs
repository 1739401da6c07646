//! The part of the planner's own table that lies around the route.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::Serialize;

use super::money::figure;
use crate::table::Cursor;
use crate::{Place, Plan, Result, Step, Table};

/// If the table is too large to show whole, the excerpt begins this many steps before the first window.
const RUN_UP: usize = 2;

pub(super) struct Excerpt {
    pub(super) steps: Range<usize>,
    pub(super) places: Vec<Place>,
    /// A row for each of those steps, with a cell for each of those places.
    pub(super) rows: Vec<Vec<ShownCell>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ShownCell {
    /// `None` if it is closed.
    pub(super) reward: Option<String>,
    /// The best total so far among plans that are playing there.
    pub(super) total: Option<String>,
    pub(super) on_route: bool,
    pub(super) played: bool,
}

impl Excerpt {
    /// The steps from just before the first window, for as long as the route keeps within `most_places`.
    pub(super) fn new(plan: &Plan, most_steps: usize, most_places: usize) -> Result<Self> {
        let (steps, visited) = follow_route(plan, most_steps, most_places);
        let places = with_neighbours(plan, visited, most_places);
        let rows = rows(plan, steps.clone(), &places)?;
        Ok(Self { steps, places, rows })
    }

    pub(super) fn is_all_of(&self, table: &Table) -> bool {
        self.steps.len() == table.steps() && self.places.len() == table.places.count()
    }
}

/// The steps to show, and the places that the route visits on them.
fn follow_route(plan: &Plan, most_steps: usize, most_places: usize) -> (Range<usize>, BTreeSet<Place>) {
    let table = &plan.problem().table;
    let is_too_large = table.steps() > most_steps || table.places.count() > most_places;
    let first = match plan.windows().first() {
        Some(window) if is_too_large => window.first.0.saturating_sub(RUN_UP),
        _ => 0,
    };
    let mut steps = first..first;
    let mut places = BTreeSet::new();
    while steps.end < table.steps() && steps.len() < most_steps {
        let place = plan.place_on(Step(steps.end));
        if places.len() == most_places && place.is_some_and(|place| !places.contains(&place)) {
            break;
        }
        places.extend(place);
        steps.end += 1;
    }
    (steps, places)
}

/// Fills the room that is left with the neighbours of these places, and then with any others.
fn with_neighbours(plan: &Plan, mut places: BTreeSet<Place>, most: usize) -> Vec<Place> {
    let problem = plan.problem();
    let links = places.clone().into_iter().flat_map(|place| problem.network.links_from(place));
    for place in links.map(|link| link.target).chain((0..problem.table.places.count()).map(Place)) {
        if places.len() == most {
            break;
        }
        places.insert(place);
    }
    Vec::from_iter(places)
}

fn rows(plan: &Plan, steps: Range<usize>, places: &[Place]) -> Result<Vec<Vec<ShownCell>>> {
    let problem = plan.problem();
    let mut rewards = Cursor::new(&problem.table, &problem.resources);
    let mut rows = Vec::new();
    problem.totals(steps, |step, totals| {
        let playing = plan.window_on(step).is_some();
        let row = places.iter().map(|&place| {
            let on_route = plan.place_on(step) == Some(place);
            let reward = rewards.reward(step, place)?.map(figure);
            Ok(ShownCell { reward, total: totals[place.0].map(figure), on_route, played: on_route && playing })
        });
        rows.push(row.collect::<Result<_>>()?);
        Ok(())
    })?;
    Ok(rows)
}
