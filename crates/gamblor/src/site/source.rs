//! Where the values of one series come from, and how they are read.

use std::path::PathBuf;

use gamblor_table::labels::Hours;

use super::in_memory;
use super::known_keys::reading_keys;
use super::setting::{Section, Setting, Value, needs_home_assistant};
use crate::read::Options;
use crate::rules::SeriesValues;
use crate::{Error, ErrorKind, Fee, Resources, Result, Series, Table};

/// A series with the options for reading it.
#[derive(Clone, Debug)]
pub struct Source {
    setting: Setting,
    series: Series,
    options: Section,
    /// The hours in which a fee is charged.
    hours: Option<Hours>,
}

impl Source {
    /// The series that is the value of a setting, or an item of it.
    ///
    /// # Errors
    /// If the value is no series.
    pub fn new(setting: &Setting, value: &Value) -> Result<Self> {
        let blame = |error| setting.blame(error);
        let (fee, options) = match value {
            Value::Series(series) => (Fee::from(series.clone()), Section::default()),
            Value::Text(text) | Value::Literal(text) => (text.parse().map_err(blame)?, Section::default()),
            Value::Table(table) if table.is_from_home_assistant() => return Err(blame(needs_home_assistant())),
            Value::Table(table) => (file_of(setting, table)?, table.clone()),
            Value::List(_) => return Err(blame(Error::input("it takes one series, not a list"))),
        };
        if fee.hours.is_some() && setting.key != "fee" {
            return Err(blame(Error::input("only a fee can be limited to some hours")));
        }
        let series = fee.series.relative_to(setting.folder());
        Self { setting: setting.clone(), series, options: Section::default(), hours: fee.hours }.with_options(&options)
    }

    /// Adds the reading options of a section, in place of any that it has.
    ///
    /// # Errors
    /// If the unit is no text.
    pub fn with_options(mut self, section: &Section) -> Result<Self> {
        let keys = reading_keys();
        for setting in section.settings.iter().filter(|setting| keys.contains(&setting.key)) {
            if setting.key == "unit" {
                self.series = self.series.unit(setting.read(|unit| Ok(unit.to_owned()))?);
            } else {
                self.options.remove(&setting.key);
                self.options.settings.push(setting.clone());
            }
        }
        Ok(self)
    }

    /// The file that it reads, if any.
    pub fn path(&self) -> Option<PathBuf> {
        self.series.path()
    }

    /// The unit that is stated apart from any heading.
    pub fn unit(&self) -> Option<&str> {
        self.series.unit.as_deref()
    }

    /// Whether it is a fee that is charged only in some hours.
    pub fn has_hours(&self) -> bool {
        self.hours.is_some()
    }

    /// Its value, if that is the same at all times.
    pub fn constant(&self) -> Option<crate::Number> {
        match self.series.values {
            SeriesValues::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// Says in an error that it is about this series.
    pub fn blame(&self, error: Error) -> Error {
        self.setting.blame(error)
    }

    /// Says in an error that already names the key on which line that is.
    pub(super) fn locate(&self, error: Error) -> Error {
        self.setting.locate(error)
    }

    /// The values as a table of one place, or `None` for a constant. `timing` holds the site's `tz`, `from` and the like.
    ///
    /// # Errors
    /// Those of the reader, at the line of the setting that causes them.
    pub fn table(&self, timing: &[Setting], resources: &Resources) -> Result<Option<Table>> {
        self.read(timing, resources).map_err(|error| {
            // The reader cannot say which of its options is at fault. It is the first with which the file fails.
            let fails = |count: usize| self.read(&timing[..count], resources).is_err();
            let is_in_file = error.kind() == ErrorKind::Input && timing.iter().any(|setting| setting.line.is_some());
            match (0..=timing.len()).find(|&count| !is_in_file || fails(count)) {
                Some(count @ 1..) => timing[count - 1].locate(error),
                _ => self.blame(error),
            }
        })
    }

    fn read(&self, timing: &[Setting], resources: &Resources) -> Result<Option<Table>> {
        let options = reading_options(timing.iter().chain(&self.options.settings))?.resources(resources.clone());
        match &self.series.values {
            SeriesValues::Table(table) => {
                let unchanged = in_memory::as_it_is(table, timing).filter(|_| self.options.settings.is_empty());
                unchanged.map_or_else(|| in_memory::arranged(table, options), Ok).map(Some)
            }
            _ => self.series.table(&options),
        }
    }

    /// The series for the `tariff` module, which knows no reading options. So a file that has some is read here.
    pub(super) fn series(&self, tz: &[Setting], resources: &Resources) -> Result<Series> {
        let table = if self.options.settings.is_empty() { None } else { self.table(tz, resources)? };
        Ok(table.map_or_else(|| self.series.clone(), |table| Series { unit: self.series.unit.clone(), ..table.into() }))
    }

    pub(super) fn fee(&self, tz: &[Setting], resources: &Resources) -> Result<Fee> {
        Ok(Fee { series: self.series(tz, resources)?, hours: self.hours })
    }
}

/// The series that a table such as `{ file = "forecast.json", value = "watts" }` names.
fn file_of(setting: &Setting, table: &Section) -> Result<Fee> {
    let mut known = reading_keys();
    known.extend(["file", "entity", "action", "history"].map(str::to_owned));
    table.check_keys(&known)?;
    let no_file = || setting.blame(Error::input("a series needs a `file`, as in { file = \"prices.csv\" }"));
    table.read("file", str::parse)?.ok_or_else(no_file)
}

/// The reading options among some settings.
///
/// # Errors
/// If one has a value of the wrong kind.
pub fn reading_options<'a>(settings: impl IntoIterator<Item = &'a Setting>) -> Result<Options> {
    let mut options = Options::new();
    for setting in settings {
        if Options::NAMES.contains(&setting.key.replace('-', "_").as_str()) {
            for text in setting.texts()? {
                options = options.set(&setting.key, text).map_err(|error| setting.locate(error))?;
            }
        }
    }
    Ok(options)
}
