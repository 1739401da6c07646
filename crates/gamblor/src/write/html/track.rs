//! One plan, as the page draws and lists it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::answer::Answer;
use super::calendar::Marking;
use super::lists::Listings;
use super::power::Gauge;
use super::thinning::Thinning;
use super::words::name;
use crate::write::for_each_entry;
use crate::write::prose::{Clock, difference, figure};
use crate::{Entry, Plan, Result};

/// The rows of each list: of the plan, and of each alternative.
const MOST_ROWS: usize = 2_000;
const MOST_ALTERNATIVE_ROWS: usize = 200;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Track {
    #[serde(flatten)]
    answer: Answer,
    total: String,
    /// How its total stands to the reported plan's, and when it plays, in words.
    difference: String,
    when: String,
    moves: usize,
    marks: Vec<TrackPoint>,
    /// The names of the places in `marks`, where the map's rows don't give them.
    names: BTreeMap<usize, String>,
    #[serde(flatten)]
    lists: Listings,
    marking: Option<Marking>,
}

/// From this column on: the place, the window, the total at the column's end, and the gauge's reading.
///
/// A column of several steps shows the first that is played at a place, so that no window falls between two columns.
#[derive(Serialize)]
struct TrackPoint(usize, Option<usize>, Option<usize>, String, Option<String>);

impl Track {
    pub(super) fn new(
        plan: &Plan,
        reported: &Plan,
        answer: Answer,
        marking: Option<Marking>,
        clock: Clock,
        thinning: Thinning,
    ) -> Result<Self> {
        let table = &plan.problem().table;
        let most = if std::ptr::eq(plan, reported) { MOST_ROWS } else { MOST_ALTERNATIVE_ROWS };
        let marks = marks(plan, thinning)?;
        let places = marks.iter().filter_map(|mark| mark.1).filter(|_| thinning.places_each > 1);
        Ok(Self {
            answer,
            total: figure(plan.total()),
            difference: difference(reported, plan.total())?,
            when: clock.windows(plan.windows()),
            moves: plan.stays().len() - 1,
            names: places.map(|place| (place, name(table, crate::Place(place)))).collect(),
            marks,
            lists: Listings::new(plan, clock, most)?,
            marking,
        })
    }
}

fn marks(plan: &Plan, thinning: Thinning) -> Result<Vec<TrackPoint>> {
    let (mut marks, mut shown) = (Vec::<TrackPoint>::new(), None::<Entry>);
    let gauge = Gauge::new(plan.problem());
    let rank = |entry: &Entry| (entry.place.is_some() && entry.window.is_some(), entry.place.is_some());
    for_each_entry(plan, |entry| {
        let best = shown.filter(|shown| rank(shown) >= rank(&entry)).unwrap_or(entry);
        let passed = entry.step.0 + 1;
        shown = Some(best);
        if passed.is_multiple_of(thinning.steps_each) || passed == plan.problem().table.steps() {
            let place = best.place.map(|place| place.0);
            let reading = gauge.map(|gauge| figure(gauge.read(&best)));
            let mark =
                TrackPoint(entry.step.0 / thinning.steps_each, place, best.window, figure(entry.running), reading);
            if marks.last().is_none_or(|last| (last.1, last.2, &last.3, &last.4) != (mark.1, mark.2, &mark.3, &mark.4))
            {
                marks.push(mark);
            }
            shown = None;
        }
        Ok(())
    })?;
    Ok(marks)
}
