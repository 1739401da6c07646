//! How files are to be read.

use std::ops::RangeInclusive;

use super::{DateOrder, Decimal, Gaps, LabelsAt, Missing, PlacesIn, Repeats};
use gamblor_table::labels::Zone;
use gamblor_table::{Error, Resources, Result, Span};

/// How files are to be read. With no options, whatever a file leaves no doubt about is recognised.
///
/// The values are checked when a file is read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) time: Option<String>,
    pub(super) place: Option<String>,
    pub(super) value: Option<String>,
    pub(super) places_in: Option<PlacesIn>,
    pub(super) sheet: Vec<String>,
    pub(super) join: bool,
    pub(super) rows: Option<String>,
    pub(super) na: Vec<String>,
    pub(super) labels: Option<LabelsAt>,
    pub(super) file_tz: Option<String>,
    pub(super) only: Vec<String>,
    pub(super) exclude: Vec<String>,
    pub(super) keep: Vec<String>,
    pub(super) from: Option<String>,
    pub(super) at: Option<String>,
    pub(super) to: Option<String>,
    pub(super) until: Option<String>,
    pub(super) hours: Option<String>,
    pub(super) missing: Option<Missing>,
    pub(super) gaps: Option<Gaps>,
    pub(super) repeats: Option<Repeats>,
    pub(super) every: Option<Span>,
    pub(super) tz: Option<String>,
    pub(super) encoding: Option<String>,
    pub(super) decimal: Option<Decimal>,
    pub(super) date_order: Option<DateOrder>,
    pub(super) resources: Resources,
}

macro_rules! setters {
    ($($(#[$about:meta])* $name:ident($parameter:ident: $type:ty);)*) => {$(
        $(#[$about])*
        #[must_use]
        pub fn $name(mut self, $parameter: $type) -> Self {
            self.$name = Some($parameter.into());
            self
        }
    )*};
}

macro_rules! adders {
    ($($(#[$about:meta])* $name:ident($parameter:ident);)*) => {$(
        $(#[$about])*
        #[must_use]
        pub fn $name(mut self, $parameter: impl Into<String>) -> Self {
            self.$name.push($parameter.into());
            self
        }
    )*};
}

impl Options {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The column that labels the steps, or several joined by `+`, as in `Date+Hour`.
        time(column: impl Into<String>);
        /// The column of a long table that names the places.
        place(column: impl Into<String>);
        /// The column that holds the rewards, in a long table or in one file a place.
        value(column: impl Into<String>);
        /// Which way round a wide table or a bare matrix is.
        places_in(places_in: PlacesIn);
        /// The only lines, rows of a sheet or records that hold the table, counted from 1: `2..8`, `5..` or `..100`.
        rows(lines: impl Into<String>);
        /// Whether a time is when its step begins or ends. By default it begins, unless its heading says otherwise.
        labels(labels: LabelsAt);
        /// The zone in which the file's times are written, whatever their heading says.
        file_tz(zone: impl Into<String>);
        /// Keeps the steps that begin at this time or label, or later. Gaps and repeats before it are not judged.
        from(time: impl Into<String>);
        /// Keeps the steps that have not ended by this time, or by `now`, so that the step in progress is the first.
        at(time: impl Into<String>);
        /// Keeps the steps that begin at this time or label, or earlier. A bare date means that whole day.
        to(time: impl Into<String>);
        /// Keeps the steps that have ended by this time.
        until(time: impl Into<String>);
        /// Closes the steps that do not lie within these hours of the day, such as `18:00..07:00`.
        hours(hours: impl Into<String>);
        /// What an empty or absent cell is. By default it is closed, with a note.
        missing(missing: Missing);
        /// What becomes of times absent from a regular series. By default they are closed steps, with a note.
        gaps(gaps: Gaps);
        /// How several values for one cell are combined. By default they are an error.
        repeats(repeats: Repeats);
        /// Gathers rows into steps of this duration, aligned to midnight and combined by [`repeats`](Self::repeats).
        /// A value that lasts longer is repeated.
        every(duration: impl Into<Span>);
        /// The zone in which the labels are local times, such as `Europe/Berlin`. The hour that clocks skip is then
        /// no gap, and the hour that they repeat is two steps. Labels that have a zone of their own are shown in it.
        tz(zone: impl Into<String>);
        /// The encoding of text, such as `windows-1252`. By default it is UTF-8, or UTF-16 with a byte-order mark.
        encoding(label: impl Into<String>);
        /// The decimal mark, where the file leaves it open.
        decimal(decimal: Decimal);
        /// Whether days or months come first, where the file leaves it open.
        date_order(order: DateOrder);
    }

    adders! {
        /// Keeps this place, and drops all that no other call keeps. `*` stands for any text.
        only(name);
        /// Drops this place. `*` stands for any text. Call it again to drop more.
        exclude(name);
        /// Keeps a row or column that would be left out as a total or a code. Call it again to keep more.
        keep(name);
        /// The sheet of a workbook, the file within a zip, or the key in JSON, that holds the rewards. Call it again
        /// for further parts of the same series.
        sheet(name);
        /// Takes this too for an empty cell. A number matches by its value. Call it again for more.
        na(text);
    }

    /// Takes several files for parts of one series, and not for one place each.
    #[must_use]
    pub fn join(self) -> Self {
        Self { join: true, ..self }
    }

    /// The memory that reading may use, and who watches its progress.
    #[must_use]
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    pub(crate) fn is_na(&self, cell: &str) -> bool {
        self.na.iter().any(|mark| mark.trim().eq_ignore_ascii_case(cell))
    }

    pub(crate) fn lines(&self) -> Result<Option<RangeInclusive<u64>>> {
        let Some(rows) = &self.rows else { return Ok(None) };
        let end = |text: &str, open| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
        let lines = rows.split_once("..").and_then(|(first, last)| Some(end(first, 1)?..=end(last, u64::MAX)?));
        lines.filter(|lines| *lines.start() > 0 && !lines.is_empty()).map(Some).ok_or_else(|| {
            Error::input(format!("\"{rows}\" is not a range of lines from 1, such as 2..8, 5.. or ..100"))
                .within(|shell| shell.option("rows"))
        })
    }

    /// The zones that `tz` and `file_tz` name.
    pub(crate) fn zones(&self) -> Result<[Option<Zone>; 2]> {
        let zone = |option, name: &Option<String>| {
            name.as_deref().map(Zone::named).transpose().map_err(|error| error.within(|shell| shell.option(option)))
        };
        Ok([zone("tz", &self.tz)?, zone("file-tz", &self.file_tz)?])
    }
}
