//! The part of the planner's own table that lies around the route.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::table::Cursor;
use crate::{Number, Place, Plan, Result, Step};

/// Steps shown before the first window, where not all can be.
const RUN_UP: usize = 2;

pub(super) struct Excerpt {
    pub(super) steps: Range<usize>,
    pub(super) places: Vec<Place>,
    /// A row for each of those steps, with a cell for each of those places.
    pub(super) rows: Vec<Vec<ShownCell>>,
}

pub(super) struct ShownCell {
    /// `None` if it is closed.
    pub(super) reward: Option<Number>,
    /// The best total so far among plans that are playing there.
    pub(super) total: Option<Number>,
    pub(super) on_route: bool,
    pub(super) played: bool,
}

impl Excerpt {
    /// The steps from just before the first window, for as long as the route keeps within `most_places`.
    pub(super) fn new(plan: &Plan, most_steps: usize, most_places: usize) -> Result<Self> {
        let problem = plan.problem();
        let (all_steps, all_places) = (problem.table.steps(), problem.table.places.count());
        let first = match plan.windows().first() {
            Some(window) if all_steps > most_steps || all_places > most_places => window.first.0.saturating_sub(RUN_UP),
            _ => 0,
        };
        let (mut steps, mut places) = (first..first, BTreeSet::new());
        while steps.end < all_steps && steps.len() < most_steps {
            let place = plan.place_on(Step(steps.end));
            if places.len() == most_places && place.is_some_and(|place| !places.contains(&place)) {
                break;
            }
            places.extend(place);
            steps.end += 1;
        }
        let neighbours = places.clone().into_iter().flat_map(|place| problem.network.links_from(place));
        for place in neighbours.map(|link| link.target).chain((0..all_places).map(Place)) {
            if places.len() == most_places {
                break;
            }
            places.insert(place);
        }

        let (places, mut rows) = (Vec::from_iter(places), Vec::new());
        let mut rewards = Cursor::new(&problem.table, &problem.resources);
        problem.totals(steps.clone(), |step, totals| {
            let window = plan.windows().get(plan.windows().partition_point(|window| window.last < step));
            let playing = window.is_some_and(|window| window.first <= step);
            let row = places.iter().map(|&place| {
                let on_route = plan.place_on(step) == Some(place);
                Ok(ShownCell {
                    reward: rewards.reward(step, place)?,
                    total: totals[place.0],
                    on_route,
                    played: on_route && playing,
                })
            });
            rows.push(row.collect::<Result<_>>()?);
            Ok(())
        })?;
        Ok(Self { steps, places, rows })
    }
}
