//! Columns in memory, read as a file of them would be. Their rewards are copied only if they have to be rearranged.

use std::time::Duration;

use gamblor_table::Table;
use gamblor_table::labels::Zone;
use gamblor_table::labels::calendar::since_epoch;

use crate::cell::{Need, RowBuf, Typed};
use crate::container::Container;
use crate::file_info::{FileInfo, RowKind};
use crate::infer::{self, Form, Roles};
use crate::records::Records;
use crate::steps;
use crate::wording::*;
use crate::{Options, view};

/// Columns of one length.
pub trait Frame {
    /// Their names, and then some of their first rows as text. Numbers have a decimal point and no other mark.
    fn head(&self) -> Result<Vec<Vec<String>>>;

    /// How many of the first columns are the levels of an index, which hold no rewards.
    fn levels(&self) -> usize;

    /// The whole of one column.
    fn column(&self, column: usize) -> Result<FrameColumn>;

    /// These columns as a table, unless one holds text.
    fn rewards(&self, columns: &[usize]) -> Result<Option<Table>>;
}

/// The cells of a column.
#[derive(Clone)]
pub enum FrameColumn {
    /// As text, which is empty where there is no value.
    Text(Vec<String>),
    /// As times.
    Times {
        /// Microseconds since 1970, of which the least stands for no time.
        ticks: Vec<i64>,
        /// Each one's offset from UTC, if they are instants.
        offsets: Option<Vec<i64>>,
        /// The zone that they are shown in.
        zone: Option<String>,
    },
}

/// What became of a frame.
pub struct Framed {
    /// Its rewards.
    pub table: Table,
    /// The column of each place, if the frame is wide. Only then do the other fields mean anything.
    pub places: Option<Vec<usize>>,
    /// The columns that are places, and were left out.
    pub left_out: Vec<usize>,
    /// The columns that label the steps.
    pub label: Vec<usize>,
    /// The step of each row, where it has one.
    pub steps: Vec<Option<u32>>,
}

/// The rows of the columns that have been fetched. Rewards that are borrowed are not among them, so the first such
/// column has a 0 on each row, to show that the row has values.
fn fetched(info: FileInfo, header: RowBuf, columns: Vec<Option<FrameColumn>>, count: usize) -> Container<'static> {
    Container::new(info, move |_, needs, visit| {
        let mut row = header.clone();
        let valued = needs.iter().position(|&need| need == Need::Numbers);
        let width = columns.iter().rposition(Option::is_some).max(valued).map_or(0, |last| last + 1);
        for at in 0..count {
            if !visit(row.row())? {
                return Ok(());
            }
            row.restart(at as u64 + 1);
            for (column, &need) in columns[..width].iter().zip(needs) {
                match column {
                    Some(FrameColumn::Text(cells)) => row.push_raw(&cells[at], Typed::Text),
                    Some(FrameColumn::Times { ticks, .. }) if ticks[at] == i64::MIN => row.push(""),
                    Some(FrameColumn::Times { ticks, offsets, .. }) => {
                        let offset = offsets.as_ref().map(|offsets| offsets[at]);
                        row.push_time(since_epoch(ticks[at], Duration::from_micros(1))?, offset, need);
                    }
                    None => row.push_raw(if need == Need::Numbers { "0" } else { "" }, Typed::Text),
                }
            }
        }
        visit(row.row()).map(drop)
    })
}

impl FrameColumn {
    fn len(&self) -> usize {
        match self {
            FrameColumn::Text(cells) => cells.len(),
            FrameColumn::Times { ticks, offsets, .. } => ticks.len().min(offsets.as_ref().map_or(usize::MAX, Vec::len)),
        }
    }
}

/// `levels` is how many of the first columns are an index.
fn info(levels: usize) -> FileInfo {
    FileInfo { keys: (0..levels).collect(), ..FileInfo::new("the rewards", "in memory", RowKind::Frame) }
}

/// Reads a frame as [`Options::table`] reads a file.
pub fn read(frame: &dyn Frame, options: &Options) -> Result<Framed> {
    let head: Vec<RowBuf> = frame.head()?.iter().zip(0..).map(|(cells, line)| RowBuf::of(line, cells)).collect();
    let info = info(frame.levels());
    let mut layout = infer::layout(&head, &info, options, false)?;
    let Roles { form, label, values, .. } = &layout.roles;
    let borrowed = if values.is_empty() || !options.na.is_empty() { None } else { frame.rewards(values)? };
    let is_fetched = |need| need != Need::Nothing && (need != Need::Numbers || borrowed.is_none());
    let fetch = |(at, need)| is_fetched(need).then(|| frame.column(at)).transpose();
    let columns = layout.needs().into_iter().enumerate().map(fetch).collect::<Result<Vec<_>>>()?;
    let lengths = columns.iter().flatten().map(FrameColumn::len).chain(borrowed.as_ref().map(Table::steps));
    let count = lengths.min().unwrap_or(0);

    let places = (*form == Form::Wide).then(|| values.clone());
    let label = label.clone();
    let left_out = layout.places.left_out.iter().map(|(column, _)| *column).collect();
    let options = &with_zone_of(label.first().and_then(|&label| columns[label].as_ref()), options);
    layout.options = options;
    let rows = fetched(info.clone(), head[0].clone(), columns, count);
    let records = Records::read(&rows, &layout, options.value.as_deref().unwrap_or("1"), borrowed.as_ref())?;
    let (table, steps) = arrange(records, count, options)?;
    Ok(Framed { table, places, left_out, label, steps })
}

/// Labels a table's rows by an index with this name, and arranges them as a frame's. All columns are places.
pub fn indexed(table: &Table, name: &str, index: FrameColumn, options: &Options) -> Result<Framed> {
    let selection = Options { only: options.only.clone(), exclude: options.exclude.clone(), ..Options::new() };
    let table = view::apply(table.clone(), &selection)?;
    let count = index.len();
    if count != table.steps() {
        return Err(fault!("{count} times were given for {} steps", table.steps()));
    }
    let about_labels =
        Options { labels: options.labels, tz: options.tz.clone(), file_tz: options.file_tz.clone(), ..Options::new() };
    let options = &with_zone_of(Some(&index), options);
    let rows = fetched(info(1), RowBuf::of(0, [name, "rewards"]), vec![Some(index), None], count);
    let mut head = Vec::new();
    rows.body(0, &[Need::Text, Need::Numbers], |row| {
        head.push(row.into());
        Ok(head.len() <= 100)
    })?;
    let mut layout = infer::layout(&head, &rows.info, &about_labels, false)?;
    layout.options = options;

    let mut records = Records::read(&rows, &layout, "", Some(&table))?;
    records.places = table.places.names().map(String::from).collect();
    records.headings = table.headings.clone();
    records.has_ends |= table.has_ends;
    records.are_named = table.may_be_quantities;
    records.notes.splice(0..0, table.notes.clone());
    let (arranged, steps) = arrange(records, count, options)?;
    let table = Table { places: table.places, implied_edges: table.implied_edges, doubt: table.doubt, ..arranged };
    let places = Some((1..=table.places.count()).collect());
    Ok(Framed { table, places, left_out: vec![], label: vec![0], steps })
}

/// The options, with the labels' own zone as the one to show them in, unless a zone is given.
fn with_zone_of(labels: Option<&FrameColumn>, options: &Options) -> Options {
    match labels {
        Some(FrameColumn::Times { zone, .. }) if options.tz.is_none() && options.file_tz.is_none() => {
            // Labels in UTC say nothing of the user's own clock.
            let is_local = |name: &String| !Zone::named(name).is_ok_and(|zone| zone.is_utc());
            Options { tz: zone.clone().filter(is_local), ..options.clone() }
        }
        _ => options.clone(),
    }
}

/// The table, and the step of each of the frame's `count` rows.
fn arrange(mut records: Records, count: usize, options: &Options) -> Result<(Table, Vec<Option<u32>>)> {
    records.choose_places(options)?;
    let timeline = steps::timeline(&mut records, options)?;
    let mut rows = vec![None; count];
    for (record, &line) in records.lines.iter().enumerate().filter(|(_, line)| **line > 0) {
        rows[line as usize - 1] = timeline.step(record);
    }
    let table = steps::table(records, timeline, options)?;
    // The step in which the deadline falls has been dropped.
    let rows = rows.into_iter().map(|step| step.filter(|&step| (step as usize) < table.steps())).collect();
    Ok((table, rows))
}
