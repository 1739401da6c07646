//! Last, the records, in whatever order they came, as steps.

mod bounds;
mod cells;
mod gaps;
mod grid;
mod sequence;
mod series;
mod spread;
mod turn;

pub(super) use sequence::numbered_range;

use std::collections::BTreeSet;

use crate::records::{Records, Scale, distinct};
use crate::wording::*;
use crate::{Missing, Options};
use gamblor_table::{Horizon, Labels, Places, Table};
use indexmap::IndexSet;

/// The step of a record that is in none.
const DROPPED: u32 = u32::MAX;

/// Which step each record is in.
pub(super) struct Timeline {
    steps: Vec<u32>,
    labels: Labels,
    /// For each step, whether it is outside the hours that may be played. Empty if none is.
    off_hours: Vec<bool>,
    horizon: Horizon,
    /// Whether the deadline or the hours begin or end within some step.
    has_partial_steps: bool,
    notes: Vec<Message>,
}

impl Timeline {
    fn new(steps: Vec<u32>, labels: Labels, notes: impl IntoIterator<Item = Message>) -> Self {
        let notes = notes.into_iter().collect();
        Self { steps, labels, off_hours: Vec::new(), horizon: Horizon::default(), has_partial_steps: false, notes }
    }

    pub(super) fn of(records: &mut Records, options: &Options) -> Result<Self> {
        match records.scale {
            Scale::Times { .. } => series::timeline(records, options),
            _ => sequence::timeline(records, options),
        }
    }

    pub(super) fn step(&self, record: usize) -> Option<u32> {
        Some(self.steps[record]).filter(|&step| step != DROPPED)
    }

    /// Whether each record is the step of its own number, and no step is closed.
    fn is_plain(&self) -> bool {
        self.steps.iter().copied().eq(0..self.labels.count() as u32) && self.off_hours.is_empty()
    }
}

/// Gives each record's step its new `number`, and drops those that have none below `count`.
fn renumber(steps: &mut [u32], count: usize, number: impl Fn(usize) -> Option<usize>) {
    for step in steps.iter_mut().filter(|step| **step != DROPPED) {
        *step = number(*step as usize).filter(|&step| step < count).map_or(DROPPED, |step| step as u32);
    }
}

/// The distinct keys in order, and each record's index among them. A record that is not `kept` is [`DROPPED`].
fn ranked(keys: &[i64], kept: impl Fn(usize) -> bool) -> (Vec<i64>, Vec<u32>) {
    let distinct = distinct((0..keys.len()).filter(|&record| kept(record)).map(|record| keys[record]));
    let mut last = 0;
    let ranks = (0..keys.len()).map(|record| {
        if !kept(record) {
            return DROPPED;
        }
        // Most files are in order, so the search is seldom needed.
        let near = (last..distinct.len().min(last + 2)).find(|&rank| distinct[rank] == keys[record]);
        last = near.unwrap_or_else(|| distinct.partition_point(|&key| key < keys[record]));
        last as u32
    });
    let ranks = ranks.collect();
    (distinct, ranks)
}

/// The steps of the last records, which are copies of others.
fn continued_steps(steps: &[u32], copies: usize) -> Vec<u32> {
    let (originals, copies) = steps.split_at(steps.len() - copies);
    let mut continued = BTreeSet::from_iter(copies.iter().copied());
    for step in originals.iter().chain([&DROPPED]) {
        continued.remove(step);
    }
    continued.into_iter().collect()
}

pub(super) fn table(mut records: Records, mut timeline: Timeline, options: &Options) -> Result<Table> {
    let stands = timeline.is_plain() && records.copies.is_empty() && options.repeats.is_none();
    let is_whole = |(table, rows): &mut (Table, Vec<u32>)| table.steps() == rows.len();
    let mut table =
        match records.lent.take_if(|lent| stands && is_whole(lent) && options.missing != Some(Missing::Zero)) {
            Some((table, _)) => table,
            None => records.own().and_then(|()| cells::fill(&mut records, &mut timeline, stands, options))?,
        };
    let left_out: IndexSet<String> = records.left_out.into_iter().collect();
    table.places = Places::named(records.places)?.leaving_out(Places::named(left_out)?);
    let formats: IndexSet<&str> = records.files.iter().map(|(_, about)| &*about.format).collect();
    let headings: IndexSet<&String> = records.headings.iter().collect();
    let rewards = (!records.headings.is_empty()).then(|| format!("rewards from {}", listing(headings, "and")));
    table.form = [Vec::from_iter(formats).join(" and ")].into_iter().chain(records.form).chain(rewards).collect();
    table.may_be_quantities = records.are_named && options.place.is_none();
    if table.places.count() == 1 {
        table.continued_steps = continued_steps(&timeline.steps, records.copies.len());
    }
    table.horizon = timeline.horizon;
    table.shared_options = options.shared();
    (table.labels, table.notes) = (timeline.labels, [records.notes, timeline.notes].concat());
    let table = Table { headings: records.headings, doubt: records.doubt, ..table };
    Ok(if timeline.has_partial_steps { table.cut_to_horizon() } else { table })
}
