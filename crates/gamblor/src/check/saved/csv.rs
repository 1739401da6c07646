//! A saved plan as CSV.

use super::rows::{Rows, SavedRow};
use crate::check::given::GivenPlan;
use crate::{Error, Result};

pub(super) fn parse(text: &str) -> Result<GivenPlan> {
    // The separator is whichever sets `place` apart in the header, which may follow a title or a `sep=;` line.
    let header_by = |separator| {
        let builder = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut records = builder.into_records();
        let header = records.by_ref().take(10).flatten().find(|record| column(record, "place").is_some())?;
        Some((header, records))
    };
    let Some((header, records)) = [b',', b';', b'\t'].into_iter().find_map(header_by) else {
        return Err(Error::input("it is no saved plan: it is not JSON, and has no column called `place`"));
    };
    let [step, place, playing, window, share] =
        ["step", "place", "playing", "window", "share"].map(|name| column(&header, name));
    let has_running = column(&header, "running").is_some();

    let mut rows = Rows::default();
    for record in records {
        let record = record.map_err(|error| Error::input(error.to_string()))?;
        if record.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        let cell = |column: Option<usize>| column.map(|column| record.get(column).unwrap_or_default());
        let pushed = if record.iter().skip(header.len()).any(|cell| !cell.trim().is_empty()) {
            Err(format!("the row has {} cells, but the header has {}", record.len(), header.len()))
        } else {
            let place = cell(place).unwrap_or_default();
            rows.push(SavedRow {
                step: cell(step),
                place,
                playing: cell(playing),
                window: cell(window),
                share: cell(share),
                has_running,
            })
        };
        pushed.map_err(|cause| Error::input(cause).at(format_args!("line {}", line(text, &record))))?;
    }
    Ok(GivenPlan { is_csv: true, ..rows.into_plan()? })
}

fn column(header: &csv::StringRecord, name: &str) -> Option<usize> {
    header.iter().position(|cell| cell.trim().eq_ignore_ascii_case(name))
}

/// A record's position is where the last one ended, which may be before blank lines or half of a CRLF.
fn line(text: &str, record: &csv::StringRecord) -> usize {
    let after = text.get(record.position().map_or(0, |position| position.byte() as usize)..).unwrap_or_default();
    let before = &text[..text.len() - after.trim_start_matches(['\r', '\n']).len()];
    before.matches('\n').count().max(before.matches('\r').count()) + 1
}
