//! The flags that say which files to read, how to read them, and which places adjoin.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gamblor::read::{DateOrder, Decimal, Gaps, LabelsAt, Missing, Options, PlacesIn, Repeats};
use gamblor::{Edges, Error, Resources, Span, Table, UnknownPlaces};

/// The rewards and the edges.
#[derive(Args, Debug)]
pub(crate) struct InputFlags {
    /// The rewards: CSV, TSV, gzip, zip, xlsx, JSON, Parquet, .npy or puzzle text; - is standard input. Several files
    /// are one place each, or with --join parts of one series
    #[arg(value_name = "FILE", required = true)]
    pub(crate) files: Vec<PathBuf>,
    #[command(flatten)]
    edges: EdgeFlags,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Edges")]
struct EdgeFlags {
    /// A table of source,target with optional cost and duration, or a square 0/1 matrix
    #[arg(long, value_name = "FILE", group = "pattern")]
    edges: Option<PathBuf>,
    /// Make the edges of --edges one-way
    #[arg(long)]
    directed: bool,
    /// If an edge names a place that the rewards lack: refuse, drop the edge, or add the place, closed [default: error]
    #[arg(long, value_name = "HOW", value_parser = ["error", "drop", "pass"], ignore_case = true)]
    unknown_places: Option<String>,
    /// The places in table order, row by row, each joined to four neighbours
    #[arg(long, value_name = "RxC", group = "pattern", value_parser = grid)]
    grid: Option<(usize, usize)>,
    /// Join each place of a grid to eight neighbours
    #[arg(long)]
    diagonals: bool,
    /// Join each place to the next in table order
    #[arg(long, group = "pattern")]
    line: bool,
    /// Join every place to every other, which also says that the columns are places
    #[arg(long, group = "pattern")]
    complete: bool,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Choosing places and steps")]
struct Selection {
    /// Keep only this place; repeatable; * is a wildcard
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Drop this place; repeatable; * is a wildcard
    #[arg(long, value_name = "NAME")]
    exclude: Vec<String>,
    /// Keep a row or column that would be left out as a total or a code, or a place named like Max; repeatable
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    /// Keep the steps from this one on
    #[arg(long, value_name = "TIME", allow_negative_numbers = true)]
    from: Option<String>,
    /// Keep the steps that have not ended by this time, so that the step in progress is step 1
    #[arg(long, value_name = "TIME|now")]
    at: Option<String>,
    /// Keep the steps up to and including this one; a bare date means that whole day
    #[arg(long, value_name = "TIME", allow_negative_numbers = true)]
    to: Option<String>,
    /// Keep the steps that have ended by this deadline
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
    /// Close the steps outside these hours, such as 18:00..07:00 or "Mon-Fri 22:00..06:00"; repeatable
    #[arg(long, value_name = "[DAYS ]FROM..UNTIL")]
    hours: Vec<String>,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Reading")]
struct Reading {
    /// The column that labels the steps; Date+Hour joins two
    #[arg(long, value_name = "COL")]
    time: Option<String>,
    /// The column of a long table that names the places
    #[arg(long, value_name = "COL")]
    place: Option<String>,
    /// The column that holds the rewards; the other columns of numbers are passed over
    #[arg(long, value_name = "COL")]
    value: Option<String>,
    /// Which way round a wide table or a bare matrix is; none if rows and columns are both steps, such as days and hours
    #[arg(long, value_name = "WAY", value_parser = one_of::<PlacesIn>(&["rows", "columns", "none"]), ignore_case = true)]
    places_in: Option<PlacesIn>,
    /// The sheet of a workbook, the file within a zip, or the key in JSON; repeatable, for parts of one series
    #[arg(long, value_name = "NAME")]
    sheet: Vec<String>,
    /// Take several files for parts of one series
    #[arg(long)]
    join: bool,
    /// Only these lines hold the table, such as 2..8, 5.. or ..100
    #[arg(long, value_name = "FIRST..LAST")]
    rows: Option<String>,
    /// This too is an empty cell; repeatable
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    na: Vec<String>,
    /// Whether a time is when its step begins or ends [default: start, unless its heading says end]
    #[arg(long, value_name = "AT", value_parser = one_of::<LabelsAt>(&["start", "end"]), ignore_case = true)]
    labels: Option<LabelsAt>,
    /// What an empty or absent cell is [default: closed]
    #[arg(long, value_name = "HOW", value_parser = one_of::<Missing>(&["closed", "zero"]), ignore_case = true)]
    missing: Option<Missing>,
    /// Whether times absent from a regular series become closed steps, are skipped, or hold the last value [default: closed]
    #[arg(long, value_name = "HOW", value_parser = one_of::<Gaps>(&["closed", "join", "hold"]), ignore_case = true)]
    gaps: Option<Gaps>,
    /// How to combine several values for one cell
    #[arg(long, value_name = "HOW", ignore_case = true)]
    #[arg(value_parser = one_of::<Repeats>(&["sum", "mean", "min", "max", "count"]))]
    repeats: Option<Repeats>,
    /// Gather rows into steps of this length, such as 1h or 1d, combined by --repeats; longer values are repeated
    #[arg(long, value_name = "DURATION")]
    every: Option<Span>,
    /// Your zone, such as Europe/Berlin: that of options and output, and of labels that have none
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    tz: Option<String>,
    /// The zone in which the file's times are written, such as UTC, if it is not that of --tz
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    file_tz: Option<String>,
    /// The encoding of text that is not UTF-8 or UTF-16, such as windows-1252
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// The decimal mark, where the file leaves it open
    #[arg(long, value_name = "MARK", value_parser = one_of::<Decimal>(&["point", "comma"]), ignore_case = true)]
    decimal: Option<Decimal>,
    /// Whether the day or the month comes first, where the file leaves it open
    #[arg(long, value_name = "ORDER", value_parser = one_of::<DateOrder>(&["dmy", "mdy"]), ignore_case = true)]
    date_order: Option<DateOrder>,
}

fn one_of<T>(words: &[&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words).try_map(|word| word.parse::<T>())
}

fn grid(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(rows, columns)| rows.trim().parse().ok().zip(columns.trim().parse().ok()));
    sides.ok_or("give rows and columns, as in 3x4")
}

impl InputFlags {
    /// Reads the files.
    pub(crate) fn load(&self, resources: &Resources) -> gamblor::Result<(Table, Edges)> {
        if self.paths().filter(|path| *path == Path::new("-")).count() > 1 {
            return Err(Error::input("standard input can stand for only one file"));
        }
        let options = self.options().resources(resources.clone());
        Ok((options.tables(&self.files)?, self.edges.load(&options)?))
    }

    /// Every file that is read, so that no output replaces one.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().chain(&self.edges.edges).map(PathBuf::as_path)
    }

    fn options(&self) -> Options {
        let mut options = Options::new();
        macro_rules! pass_on {
            ($flags:ident: $($name:ident),*) => {
                $(options = self.$flags.$name.iter().cloned().fold(options, Options::$name);)*
            };
        }
        pass_on!(selection: only, exclude, keep, from, at, to, until, hours);
        pass_on!(reading: time, place, value, places_in, sheet, missing, gaps, repeats, every, tz);
        pass_on!(reading: encoding, decimal, date_order, rows, na, labels, file_tz);
        if self.reading.join { options.join() } else { options }
    }
}

impl EdgeFlags {
    fn load(&self, options: &Options) -> gamblor::Result<Edges> {
        let edges = match (&self.edges, self.grid) {
            (Some(path), _) => options.edges(path)?,
            (_, Some((rows, columns))) => Edges::grid(rows, columns),
            _ if self.line => Edges::line(),
            _ if self.complete => Edges::complete(),
            _ => Edges::implied(),
        };
        let edges = if self.directed { edges.directed() } else { edges };
        let edges = if self.diagonals { edges.diagonals() } else { edges };
        Ok(edges.unknown_places(match self.unknown_places.as_deref().map(str::to_lowercase).as_deref() {
            Some("drop") => UnknownPlaces::Drop,
            Some("pass") => UnknownPlaces::Pass,
            _ => UnknownPlaces::Error,
        }))
    }
}
