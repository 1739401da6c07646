//! How files are to be read.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{DateOrder, Decimal, Gaps, LabelsAt, Missing, PlacesIn, Repeats};
use crate::wording::*;
use gamblor_table::labels::Zone;
use gamblor_table::{Resources, Span};

/// Defines each option's field together with its method. Those that are `repeated` gather their values.
macro_rules! options {
    (
        single { $($(#[$about:meta])* $name:ident($parameter:ident: $type:ty) as $held:ty;)* }
        repeated { $($(#[$meaning:meta])* $list:ident($item:ident);)* }
    ) => {
        /// How files are to be read. With no options, whatever a file leaves no doubt about is recognised.
        ///
        /// The values are checked when a file is read.
        #[derive(Clone, Debug, Default)]
        pub struct Options {
            $(pub(super) $name: Option<$held>,)*
            $(pub(super) $list: Vec<String>,)*
            pub(super) join: bool,
            pub(super) resources: Resources,
        }

        impl Options {
            $($(#[$about])*
            #[must_use]
            pub fn $name(self, $parameter: $type) -> Self {
                Self { $name: Some($parameter.into()), ..self }
            })*

            $($(#[$meaning])*
            #[must_use]
            pub fn $list(mut self, $item: impl Into<String>) -> Self {
                self.$list.push($item.into());
                self
            })*

            /// The names of all options, as [`set`](Self::set) takes them.
            pub const NAMES: &[&str] = &[$(stringify!($name),)* $(stringify!($list),)* "join"];

            /// The names of the options that gather their values when they are given again.
            pub const REPEATED: &[&str] = &[$(stringify!($list)),*];

            /// Gives an option by its name, with its value spelt as on the command line. Hyphens in the name may stand
            /// for underscores, and the value of `join` is `true` or `false`.
            ///
            /// # Errors
            /// If there is no such option, or it takes no such value.
            pub fn set(self, name: &str, value: &str) -> Result<Self> {
                Ok(match name.replace('-', "_").as_str() {
                    $(stringify!($name) => self.$name(parsed::<$held>(value).in_option(&name.replace('_', "-"))?),)*
                    $(stringify!($list) => self.$list(value),)*
                    "join" => Self { join: parsed(value).in_option(name)?, ..self },
                    _ => return Err(fault!("{} is no reading option", quoted(name))),
                })
            }

            /// The first of these options that is given, for a message.
            pub(crate) fn first_given(&self, names: &[&str]) -> Option<Message> {
                let all = [$((stringify!($name), self.$name.is_some()),)* $((stringify!($list), !self.$list.is_empty())),*];
                names.iter().find(|name| all.contains(&(&name.replace('-', "_"), true))).map(|name| option(name))
            }
        }
    };
}

fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(|cause: T::Err| Error::input(cause.to_string()))
}

options! {
    single {
        /// The column that labels the steps, or several joined by `+`, as in `Date+Hour`.
        time(column: impl Into<String>) as String;
        /// The column of a long table that names the places.
        place(column: impl Into<String>) as String;
        /// The column that holds the rewards, in a long table or in one file a place.
        value(column: impl Into<String>) as String;
        /// Which way round a wide table or a bare matrix is.
        places_in(places_in: PlacesIn) as PlacesIn;
        /// The only lines, rows of a sheet or records that hold the table, counted from 1: `2..8`, `5..` or `..100`.
        rows(lines: impl Into<String>) as String;
        /// Whether a time is when its step begins or ends. By default it begins, unless its heading says otherwise.
        labels(labels: LabelsAt) as LabelsAt;
        /// The zone in which the file's times are written, whatever their heading says.
        file_tz(zone: impl Into<String>) as String;
        /// Keeps the steps that begin at this time or label, or later. Gaps and repeats before it are not judged.
        from(time: impl Into<String>) as String;
        /// Keeps the steps that have not ended by this time, or by `now`, so that the step in progress is the first.
        at(time: impl Into<String>) as String;
        /// Keeps the steps that begin at this time or label, or earlier. A bare date means that whole day.
        to(time: impl Into<String>) as String;
        /// Keeps the steps that have ended by this time.
        until(time: impl Into<String>) as String;
        /// What an empty or absent cell is. By default it is closed, with a note.
        missing(missing: Missing) as Missing;
        /// What becomes of times absent from a regular series. By default they are closed steps, with a note.
        gaps(gaps: Gaps) as Gaps;
        /// How several values for one cell are combined. By default they are an error.
        repeats(repeats: Repeats) as Repeats;
        /// Gathers rows into steps of this duration, aligned to midnight and combined by [`repeats`](Self::repeats).
        /// A value that lasts longer is repeated.
        every(duration: impl Into<Span>) as Span;
        /// The zone in which the labels are local times, such as `Europe/Berlin`. The hour that clocks skip is then
        /// no gap, and the hour that they repeat is two steps. Labels that have a zone of their own are shown in it.
        tz(zone: impl Into<String>) as String;
        /// The encoding of text, such as `windows-1252`. By default it is UTF-8, or UTF-16 with a byte-order mark.
        encoding(label: impl Into<String>) as String;
        /// The decimal mark, where the file leaves it open.
        decimal(decimal: Decimal) as Decimal;
        /// Whether days or months come first, where the file leaves it open.
        date_order(order: DateOrder) as DateOrder;
    }

    repeated {
        /// Closes the steps that do not lie within these hours, such as `18:00..07:00` or `Mon-Fri 22:00..06:00`. The
        /// days are those on which the span begins. Call it again to open further spans.
        hours(span);
        /// Keeps this place, and drops all that no other call keeps. `*` stands for any text.
        only(name);
        /// Drops this place. `*` stands for any text. Call it again to drop more.
        exclude(name);
        /// Keeps a row or column that would be left out as a total or a code, or a place with a name such as `Max`.
        /// Call it again to keep more.
        keep(name);
        /// The sheet of a workbook, the file within a zip, or the key in JSON, that holds the rewards. Call it again
        /// for further parts of the same series.
        sheet(name);
        /// Takes this too for an empty cell. A number matches by its value. Call it again for more.
        na(text);
    }
}

impl Options {
    /// No options.
    pub fn new() -> Self {
        Self::default()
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

    /// The names that are given for columns.
    pub(crate) fn columns(&self) -> impl Iterator<Item = &String> {
        [&self.value, &self.time, &self.place].into_iter().flatten()
    }

    pub(crate) fn is_na(&self, cell: &str) -> bool {
        self.na.iter().any(|mark| mark.trim().eq_ignore_ascii_case(cell))
    }

    pub(crate) fn lines(&self) -> Result<Option<RangeInclusive<u64>>> {
        let Some(rows) = &self.rows else { return Ok(None) };
        let end = |text: &str, open| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
        let lines = rows.split_once("..").and_then(|(first, last)| Some(end(first, 1)?..=end(last, u64::MAX)?));
        let wrong = || fault!("\"{rows}\" is not a range of lines from 1, such as 2..8, 5.. or ..100");
        lines.filter(|lines| *lines.start() > 0 && !lines.is_empty()).map(Some).ok_or_else(wrong).in_option("rows")
    }

    /// The options that are given of those that could be of use for any file, whatever it holds.
    pub(crate) fn shared(&self) -> Vec<(&'static str, String)> {
        let options = [
            ("encoding", self.encoding.clone()),
            ("decimal", self.decimal.map(|decimal| decimal.to_string())),
            ("date-order", self.date_order.map(|order| order.to_string())),
            ("every", self.every.map(|every| every.to_string())),
            ("file-tz", self.file_tz.clone()),
            ("labels", self.labels.map(|labels| labels.to_string())),
        ];
        options.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// The zones that `tz` and `file_tz` name.
    pub(crate) fn zones(&self) -> Result<[Option<Zone>; 2]> {
        let zone = |option, name: &Option<String>| name.as_deref().map(Zone::named).transpose().in_option(option);
        Ok([zone("tz", &self.tz)?, zone("file-tz", &self.file_tz)?])
    }
}
