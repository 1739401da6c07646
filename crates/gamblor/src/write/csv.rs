//! A plan as CSV, and users' text as CSV cells that a spreadsheet will not run.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use super::entries::for_each_entry;
use super::wording::is_load;
use crate::saved_format::as_text;
use crate::{Entry, Plan, Result};

const COLUMNS: [&str; 9] = ["step", "time", "place", "playing", "window", "reward", "cost", "running", "share"];

/// Writes a row for each step: `step,time,place,playing,window,reward,cost,running,share`. Steps and windows count from
/// 1, and `place` is empty in transit. Alternatives are left out.
///
/// With a power, `kw` and `kwh` follow. If the steps are times, `from` and `until` come last, and hold the switching
/// times on each window's first step and on its last.
///
/// A name that a spreadsheet would take for a formula is written with an apostrophe before it, and control characters
/// are spelt out. [`Problem::check`](crate::Problem::check) knows both spellings. It streams, in constant memory.
///
/// # Errors
/// Those of `out`, the table's source and the watcher.
pub fn csv(plan: &Plan, out: impl Write) -> Result<()> {
    let table = &plan.problem().table;
    let mut sheet = Sheet::new(out);
    let has_times = table.labels.as_times().is_some();
    let of_power: &[&str] = if is_load(plan) { &["kw", "kwh"] } else { &[] };
    let of_times: &[&str] = if has_times { &["from", "until"] } else { &[] };
    for header in [&COLUMNS, of_power, of_times].concat() {
        sheet.text(header)?;
    }
    sheet.end_row()?;
    for_each_entry(plan, |entry| {
        sheet.value(Some(entry.step.0 + 1))?;
        sheet.text(&table.labels.label(entry.step).unwrap_or_default())?;
        sheet.text(&entry.place.map(|place| table.places.name(place)).unwrap_or_default())?;
        sheet.value(Some(entry.window.is_some()))?;
        sheet.value(entry.window.map(|index| index + 1))?;
        let of_power = [entry.kilowatts, entry.kilowatt_hours].into_iter().flatten();
        for number in [entry.reward, entry.cost, entry.running, entry.share].into_iter().chain(of_power) {
            sheet.value(Some(number))?;
        }
        if has_times {
            switchings(plan, &entry).into_iter().try_for_each(|time| sheet.value(time))?;
        }
        sheet.end_row()
    })?;
    sheet.finish()
}

/// When the load is switched on, and when off, if that is on this step.
fn switchings(plan: &Plan, entry: &Entry) -> [Option<String>; 2] {
    let Some(index) = entry.window else { return [None, None] };
    let window = plan.windows()[index];
    let is_first = entry.step == window.first;
    let is_last = entry.step == window.last;
    let Some((from, until)) = (is_first || is_last).then(|| plan.switching_times(index)).flatten() else {
        return [None, None];
    };
    [is_first.then_some(from), is_last.then_some(until)]
}

/// CSV, written cell by cell.
pub(super) struct Sheet<W: Write> {
    writer: csv::Writer<W>,
    spelling: String,
}

impl<W: Write> Sheet<W> {
    pub(super) fn new(out: W) -> Self {
        Self { writer: csv::Writer::from_writer(out), spelling: String::new() }
    }

    pub(super) fn text(&mut self, text: &str) -> Result<()> {
        written(self.writer.write_field(as_text(text).as_bytes()))
    }

    /// A number or a truth value, or an empty cell.
    pub(super) fn value(&mut self, value: Option<impl Display>) -> Result<()> {
        self.spelling.clear();
        if let Some(value) = value {
            write!(self.spelling, "{value}").map_err(io::Error::other)?;
        }
        written(self.writer.write_field(&self.spelling))
    }

    pub(super) fn end_row(&mut self) -> Result<()> {
        written(self.writer.write_record(None::<&[u8]>))
    }

    pub(super) fn finish(mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }
}

/// Keeps the kind of an I/O error, by which callers know a closed pipe. The crate's own conversion loses it.
fn written(result: csv::Result<()>) -> Result<()> {
    result.map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause.into(),
        other => io::Error::other(format!("{other:?}")).into(),
    })
}
