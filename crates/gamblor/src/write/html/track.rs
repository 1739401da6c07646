//! One plan, as the page draws and lists it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::answer::Answer;
use super::lists::Listings;
use super::mean::rounded;
use super::names::shown_name;
use super::periods::Marking;
use super::power::{Gauge, mean_reading, reading};
use super::thinning::Thinning;
use crate::write::clock::Clock;
use crate::write::comparison::against_best;
use crate::write::entries::for_each_entry;
use crate::write::money::figure;
use crate::write::stretch::Stretch;
use crate::write::wording::money;
use crate::{Entry, Number, Place, Plan, Result};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Track {
    #[serde(flatten)]
    answer: Answer,
    total: String,
    /// How its total compares with the reported plan's, in words.
    difference: String,
    when: String,
    moves: usize,
    marks: Vec<Mark>,
    /// The names of the places in `marks`, if the map's rows do not give them.
    names: BTreeMap<usize, String>,
    #[serde(flatten)]
    lists: Listings,
    marking: Option<Marking>,
}

/// A column, and what the plan does from there until the next mark.
#[derive(Serialize)]
struct Mark(usize, Activity);

/// The place, the window, the total at the column's end, and the gauge's reading. There are many, so it is a tuple.
#[derive(PartialEq, Serialize)]
struct Activity(
    Option<usize>,
    Option<usize>,
    String,
    Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")] Option<Detail>,
);

#[derive(PartialEq, Serialize)]
#[serde(untagged)]
enum Detail {
    /// In a column of several steps: which one the place and the window are of, and how many are played.
    Block { shown: usize, played: usize },
    /// On a short step: the shares of it at which the load is switched on and off, and those times.
    Short { part: [f64; 2], hours: String },
}

impl Track {
    pub(super) fn new(
        plan: &Plan,
        reported: &Plan,
        answer: Answer,
        marking: Option<Marking>,
        clock: Clock,
        thinning: Thinning,
        most_rows: usize,
    ) -> Result<Self> {
        let table = &plan.problem().table;
        let marks = marks(plan, thinning.steps_each, clock)?;
        let places = marks.iter().filter_map(|Mark(_, Activity(place, ..))| *place);
        let unnamed = places.filter(|_| thinning.places_each > 1);
        Ok(Self {
            answer,
            total: money(plan).unrounded(plan.total()),
            difference: against_best(plan, reported)?,
            when: clock.all_windows(plan),
            moves: plan.stays().len() - 1,
            names: unnamed.map(|place| (place, shown_name(table, Place(place)))).collect(),
            marks,
            lists: Listings::new(plan, clock, most_rows)?,
            marking,
        })
    }
}

fn marks(plan: &Plan, steps_each: usize, clock: Clock) -> Result<Vec<Mark>> {
    let mut marks: Vec<Mark> = Vec::new();
    let mut open: Option<Column> = None;
    for_each_entry(plan, |entry| {
        open.get_or_insert_with(|| Column::new(entry)).add(entry);
        let steps_done = entry.step.0 + 1;
        let is_last = steps_done.is_multiple_of(steps_each) || steps_done == plan.problem().table.steps();
        if let Some(column) = open.take_if(|_| is_last) {
            let activity = column.activity(plan, steps_each, clock);
            if marks.last().is_none_or(|Mark(_, last)| *last != activity) {
                marks.push(Mark(entry.step.0 / steps_each, activity));
            }
        }
        Ok(())
    })?;
    Ok(marks)
}

/// The steps of one column, as far as they have been read.
struct Column {
    /// The first step that is played at a place, if there is one, so that no window falls between two columns.
    shown: Entry,
    last: Entry,
    steps: usize,
    played: usize,
    sum_of_readings: f64,
}

impl Column {
    fn new(first: Entry) -> Self {
        Self { shown: first, last: first, steps: 0, played: 0, sum_of_readings: 0.0 }
    }

    fn add(&mut self, entry: Entry) {
        let rank = |entry: &Entry| (entry.place.is_some() && entry.window.is_some(), entry.place.is_some());
        if rank(&entry) > rank(&self.shown) {
            self.shown = entry;
        }
        self.last = entry;
        self.steps += 1;
        self.played += usize::from(entry.window.is_some());
        self.sum_of_readings += mean_reading(&entry);
    }

    fn activity(&self, plan: &Plan, steps_each: usize, clock: Clock) -> Activity {
        let gauge = Gauge::new(plan.problem());
        let place = self.shown.place.map(|place| place.0);
        let running = money(plan).unrounded(self.last.running);
        if steps_each == 1 {
            let reading = gauge.map(|_| figure(reading(&self.shown)));
            return Activity(place, self.shown.window, running, reading, short_step(plan, &self.shown, clock));
        }
        let mean = gauge.map(|_| rounded(self.sum_of_readings / self.steps as f64));
        let detail = Detail::Block { shown: self.shown.step.0 % steps_each, played: self.played };
        Activity(place, self.shown.window, running, mean, Some(detail))
    }
}

fn short_step(plan: &Plan, entry: &Entry, clock: Clock) -> Option<Detail> {
    let window = entry.window.filter(|_| entry.share < Number::ONE)?;
    let on = Stretch::of_window(plan, window).part(entry.step, entry.step);
    let positions = on.positions(plan.problem().table.labels.as_times());
    let part = [positions.start, positions.end].map(|position| position - entry.step.0 as f64);
    on.is_short().then(|| Detail::Short { part, hours: clock.hours(on).unwrap_or_else(|| clock.span(on)) })
}
