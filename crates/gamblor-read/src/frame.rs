//! Columns in memory, read as a file of them would be. Their rewards are copied only if they have to be rearranged.

use std::time::Duration;

use gamblor_table::Table;
use gamblor_table::labels::Zone;
use gamblor_table::labels::calendar::since_epoch;

use crate::about::{About, RowKind};
use crate::cell::{Need, RowBuf, Typed};
use crate::container::Container;
use crate::layout::{self, Form, Roles};
use crate::records::Records;
use crate::steps::{self, Timeline};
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
    /// The rest is known only if each row is of one step and each column of rewards is one place: these.
    pub places: Option<Vec<usize>>,
    /// The columns that are places, and were left out.
    pub left_out: Vec<usize>,
    /// The columns that label the steps.
    pub label: Vec<usize>,
    /// The step of each row, where it has one.
    pub steps: Vec<Option<u32>>,
}

/// The rows of the columns that have been fetched. Of the others, the first has a 0 on each row, to show a value.
fn fetched(about: About, header: RowBuf, columns: Vec<Option<FrameColumn>>, count: usize) -> Container<'static> {
    Container::new(about, move |_, needs, visit| {
        let (mut row, valued) = (header.clone(), needs.iter().position(|&need| need == Need::Numbers));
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

/// Of a frame whose first columns are this many levels of an index.
fn about(levels: usize) -> About {
    About { keys: (0..levels).collect(), ..About::new("the rewards", "in memory", RowKind::Frame) }
}

impl Options {
    /// Reads a frame as [`table`](Self::table) reads a file.
    #[doc(hidden)]
    pub fn frame(&self, frame: &dyn Frame) -> Result<Framed> {
        let head: Vec<RowBuf> = frame.head()?.iter().zip(0..).map(|(cells, line)| RowBuf::of(line, cells)).collect();
        let about = about(frame.levels());
        let mut layout = layout::decide(&head, &about, self, false)?;
        let Roles { form, label, values, .. } = &layout.roles;
        let lent = if values.is_empty() || !self.na.is_empty() { None } else { frame.rewards(values)? };
        let is_fetched = |need| need != Need::Nothing && (need != Need::Numbers || lent.is_none());
        let fetch = |(at, need)| is_fetched(need).then(|| frame.column(at)).transpose();
        let columns = layout.needs().into_iter().enumerate().map(fetch).collect::<Result<Vec<_>>>()?;
        let lengths = columns.iter().flatten().map(FrameColumn::len).chain(lent.as_ref().map(Table::steps));
        let count = lengths.min().unwrap_or(0);
        let options = &self.showing(label.first().and_then(|&label| columns[label].as_ref()));
        let (places, label) = ((*form == Form::Wide).then(|| values.clone()), label.clone());
        let left_out = layout.places.left_out.iter().map(|(column, _)| *column).collect();
        let (rows, name) = (fetched(about.clone(), head[0].clone(), columns, count), self.value.as_deref());
        layout.options = options;
        let records = Records::read(&rows, &layout, name.unwrap_or("1"), lent.as_ref())?;
        let (table, steps) = options.arranged_rows(records, count)?;
        Ok(Framed { table, places, left_out, label, steps })
    }

    /// Labels a table's rows by an index with this name, and arranges them as a frame's. All columns are places.
    #[doc(hidden)]
    pub fn indexed(&self, table: &Table, name: &str, index: FrameColumn) -> Result<Framed> {
        let selection = Self { only: self.only.clone(), exclude: self.exclude.clone(), ..Self::new() };
        let (table, count) = (view::apply(table.clone(), &selection)?, index.len());
        if count != table.steps() {
            return Err(fault!("{count} times were given for {} steps", table.steps()));
        }
        let (options, mut head) = (self.showing(Some(&index)), Vec::new());
        let rows = fetched(about(1), RowBuf::of(0, [name, "rewards"]), vec![Some(index), None], count);
        rows.body(0, &[Need::Text, Need::Numbers], |row| {
            head.push(row.into());
            Ok(head.len() <= 100)
        })?;
        let bare = Self { labels: self.labels, tz: self.tz.clone(), file_tz: self.file_tz.clone(), ..Self::new() };
        let mut layout = layout::decide(&head, &rows.about, &bare, false)?;
        layout.options = &options;
        let mut records = Records::read(&rows, &layout, "", Some(&table))?;
        records.places = table.places.names().map(String::from).collect();
        records.headings = table.headings.clone();
        records.are_named = table.may_be_quantities;
        records.notes.splice(0..0, table.notes.clone());
        let (arranged, steps) = options.arranged_rows(records, count)?;
        let table = Table { places: table.places, implied_edges: table.implied_edges, doubt: table.doubt, ..arranged };
        let places = Some((1..=table.places.count()).collect());
        Ok(Framed { table, places, left_out: vec![], label: vec![0], steps })
    }

    /// These options, for labels that may have a zone of their own to be shown in.
    fn showing(&self, labels: Option<&FrameColumn>) -> Self {
        match labels {
            Some(FrameColumn::Times { zone, .. }) if self.tz.is_none() && self.file_tz.is_none() => {
                // Labels in UTC say nothing of the user's own clock.
                let is_local = |name: &String| !Zone::named(name).is_ok_and(|zone| zone.is_utc());
                Self { tz: zone.clone().filter(is_local), ..self.clone() }
            }
            _ => self.clone(),
        }
    }

    /// The table, and the step of each of this many rows.
    fn arranged_rows(&self, mut records: Records, count: usize) -> Result<(Table, Vec<Option<u32>>)> {
        records.choose_places(self)?;
        let (timeline, mut rows) = (Timeline::of(&mut records, self)?, vec![None; count]);
        for (record, &line) in records.lines.iter().enumerate().filter(|(_, line)| **line > 0) {
            rows[line as usize - 1] = timeline.step(record);
        }
        let table = steps::table(records, timeline, self)?;
        // The step in which the deadline falls has been dropped.
        let rows = rows.into_iter().map(|step| step.filter(|&step| (step as usize) < table.steps())).collect();
        Ok((table, rows))
    }
}
