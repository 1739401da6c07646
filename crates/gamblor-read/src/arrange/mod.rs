//! The last stage: records, in whatever order they came, as steps.

mod bounds;
mod cells;
mod instants;
mod sequence;
mod series;
mod turn;

pub(super) use sequence::numbered_range;

use super::Options;
use super::gather::{Records, Scale};
use gamblor_table::table::Stored;
use gamblor_table::{Labels, Message, Places, Result, Table};

/// The step of a record that is in none.
const DROPPED: u32 = u32::MAX;

/// Which step each record is in.
pub(super) struct Timeline {
    steps: Vec<u32>,
    pub(super) labels: Labels,
    /// For each step, whether it is outside the hours that may be played. Empty if none is.
    off_hours: Vec<bool>,
    pub(super) notes: Vec<Message>,
}

impl Timeline {
    pub(super) fn of(records: &mut Records, options: &Options) -> Result<Self> {
        match records.keys.scale {
            Scale::Times { .. } => series::timeline(records, options),
            _ => sequence::timeline(records, options),
        }
    }

    /// Whether each record is the step of its own number, and no step is closed.
    pub(super) fn is_plain(&self) -> bool {
        self.steps.iter().copied().eq(0..self.labels.count() as u32) && self.off_hours.is_empty()
    }
}

/// The distinct keys in order, and each record's index among them. A record that is not `kept` is [`DROPPED`].
fn ranked(keys: &[i64], kept: impl Fn(usize) -> bool) -> (Vec<i64>, Vec<u32>) {
    let mut distinct: Vec<i64> = (0..keys.len()).filter(|&record| kept(record)).map(|record| keys[record]).collect();
    distinct.dedup();
    distinct.sort_unstable();
    distinct.dedup();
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

/// When the hours begin and end, once a timeline has shown them to be well formed.
pub(super) fn hours(options: &Options) -> Option<(i64, i64)> {
    bounds::hours(options.hours.as_ref()?).ok()
}

pub(super) fn table(mut records: Records, mut timeline: Timeline, options: &Options) -> Result<Table> {
    let (values, infinities) = cells::fill(&mut records, &mut timeline, options)?;
    let (cells, format) = values.into_cells();
    let count = records.places.len();
    let left_out: indexmap::IndexSet<String> = records.left_out.into_iter().collect();
    let places = Places::named(records.places)?.leaving_out(Places::named(left_out)?);
    let table = Table::from_source(Stored { cells, format, places: count }, timeline.labels.count(), count)?;
    let formats: indexmap::IndexSet<&str> = records.files.iter().map(|(_, about)| &*about.format).collect();
    let form = format!("{}; {}", Vec::from_iter(formats).join(" and "), records.form);
    let notes = [records.notes, timeline.notes].concat();
    let (hours, headings) = (hours(options), records.headings.into_iter().collect());
    Ok(Table { hours, headings, places, labels: timeline.labels, notes, infinities, form: Some(form), ..table })
}
