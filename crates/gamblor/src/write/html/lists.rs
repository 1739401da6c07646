//! A plan's windows and stays, as the page lists them.

use serde::Serialize;

use super::names::{clipped, shown_name};
use crate::message::counted;
use crate::write::clock::Clock;
use crate::write::legs::{ShownLeg, for_each_leg};
use crate::write::money::Money;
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
        let mut summed = Ok(());
        for_each_leg(plan, |leg| {
            if table.places.count() > 1 {
                stay_list.push(|| ListItem::new(leg, Tour::new(leg).places(table), clock, money(plan)));
            }
            let Some(window) = leg.window else { return };
            match &mut open {
                Some(tour) if summed.is_ok() => summed = tour.extend(leg),
                _ => open = Some(Tour::new(leg)),
            }
            if let Some(tour) = open.take_if(|_| leg.last == plan.windows()[window].last) {
                window_list.push(|| ListItem::new(tour.whole, tour.places(table), clock, money(plan)));
            }
        })?;
        summed.map(|()| Self { window_list, stay_list })
    }
}

impl ListItem {
    fn new(
        ShownLeg { window, first, last, earned, cost, running, .. }: ShownLeg,
        place: String,
        clock: Clock,
        money: Money,
    ) -> Self {
        let [start, end] = [clock.start(first), clock.end(last)].map(|label| clipped(label));
        let [earned, cost, running] = [earned, cost, running].map(|total| money.unrounded(total));
        Self { place, window, first: first.0, last: last.0, start, end, earned, cost, running }
    }
}

/// Legs that follow each other, as one, which has the first of their places.
struct Tour {
    whole: ShownLeg,
    last_place: Option<Place>,
    moves: usize,
}

impl Tour {
    fn new(leg: ShownLeg) -> Self {
        Self { whole: leg, last_place: leg.place, moves: 0 }
    }

    fn extend(&mut self, leg: ShownLeg) -> Result<()> {
        self.moves += usize::from(self.last_place.is_some() && leg.place.is_some());
        self.last_place = leg.place.or(self.last_place);
        let earned = self.whole.earned.plus(leg.earned)?;
        let cost = self.whole.cost.plus(leg.cost)?;
        self.whole = ShownLeg { place: self.whole.place.or(leg.place), first: self.whole.first, earned, cost, ..leg };
        Ok(())
    }

    fn places(&self, table: &Table) -> String {
        match self.whole.place.zip(self.last_place) {
            None => "(in transit)".to_owned(),
            Some((place, _)) if self.moves == 0 => shown_name(table, place),
            Some((from, to)) => {
                format!("{} → {} ({})", shown_name(table, from), shown_name(table, to), counted(self.moves, "move"))
            }
        }
    }
}
