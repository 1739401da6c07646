//! A plan's windows and stays, as the page lists them.

use serde::Serialize;

use super::names::{clipped, shown_name};
use crate::message::counted;
use crate::write::clock::Clock;
use crate::write::legs::{Leg, ScoredLeg, for_each_scored};
use crate::write::wording::money;
use crate::{Place, Plan, Result, Table};

/// The first rows of a list of any length.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct List<T> {
    rows: Vec<T>,
    left_out: usize,
    #[serde(skip)]
    most: usize,
}

impl<T> List<T> {
    pub(super) fn new(most: usize) -> Self {
        Self { rows: Vec::new(), left_out: 0, most }
    }

    pub(super) fn push(&mut self, row: impl FnOnce() -> T) {
        if self.rows.len() < self.most { self.rows.push(row()) } else { self.left_out += 1 }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Listings {
    window_list: List<ListItem>,
    /// Empty where there is one place, since it would only repeat the windows.
    stay_list: List<ListItem>,
}

/// A window or a stay.
#[derive(Serialize)]
struct ListItem {
    place: String,
    window: Option<usize>,
    first: usize,
    last: usize,
    start: String,
    end: String,
    earned: String,
    cost: String,
    running: String,
}

impl Listings {
    pub(super) fn new(plan: &Plan, clock: Clock, most: usize) -> Result<Self> {
        let table = &plan.problem().table;
        let mut window_list = List::new(most);
        let mut stay_list = List::new(most);
        let mut open = None::<Tour>;
        for_each_scored(plan, 0..table.steps(), |scored| {
            if table.places.count() > 1 {
                stay_list.push(|| ListItem::new(&Tour::new(scored), plan, clock));
            }
            let Some(window) = scored.leg.window else { return Ok(()) };
            match &mut open {
                Some(tour) => tour.extend(scored)?,
                None => open = Some(Tour::new(scored)),
            }
            if let Some(tour) = open.take_if(|_| scored.leg.last == plan.windows()[window].last) {
                window_list.push(|| ListItem::new(&tour, plan, clock));
            }
            Ok(())
        })?;
        Ok(Self { window_list, stay_list })
    }
}

impl ListItem {
    fn new(tour: &Tour, plan: &Plan, clock: Clock) -> Self {
        let ScoredLeg { leg, earned, cost, running } = tour.whole;
        let stretch = leg.stretch(plan);
        let money = money(plan);
        Self {
            place: tour.places(&plan.problem().table),
            window: leg.window,
            first: leg.first.0,
            last: leg.last.0,
            start: clipped(clock.start_of(stretch)),
            end: clipped(clock.end_of(stretch)),
            earned: money.unrounded(earned),
            cost: money.unrounded(cost),
            running: money.unrounded(running),
        }
    }
}

/// Legs that follow each other, as one, which has the first of their places.
struct Tour {
    whole: ScoredLeg,
    last_place: Option<Place>,
    moves: usize,
}

impl Tour {
    fn new(first: ScoredLeg) -> Self {
        Self { whole: first, last_place: first.leg.place, moves: 0 }
    }

    fn extend(&mut self, next: ScoredLeg) -> Result<()> {
        let so_far = self.whole;
        self.moves += usize::from(self.last_place.is_some() && next.leg.place.is_some());
        self.last_place = next.leg.place.or(self.last_place);
        self.whole = ScoredLeg {
            leg: Leg { place: so_far.leg.place.or(next.leg.place), last: next.leg.last, ..so_far.leg },
            earned: so_far.earned.plus(next.earned)?,
            cost: so_far.cost.plus(next.cost)?,
            running: next.running,
        };
        Ok(())
    }

    fn places(&self, table: &Table) -> String {
        match self.whole.leg.place.zip(self.last_place) {
            None => "(in transit)".to_owned(),
            Some((place, _)) if self.moves == 0 => shown_name(table, place),
            Some((from, to)) => {
                format!("{} → {} ({})", shown_name(table, from), shown_name(table, to), counted(self.moves, "move"))
            }
        }
    }
}
