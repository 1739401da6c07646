//! Where the values of one series come from, and how they are read.

use std::path::PathBuf;

use gamblor_table::labels::Hours;

use super::in_memory;
use super::keys::{Key, names};
use super::setting::{Section, Setting, Value, needs_home_assistant};
use crate::read::Options;
use crate::rules::SeriesValues;
use crate::{Error, ErrorKind, Fee, Resources, Result, Series, Table};

/// A series with the options for reading it.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) setting: Setting,
    series: Series,
    options: Section,
    /// The hours in which a fee is charged.
    hours: Option<Hours>,
}

impl Source {
    /// The series that is the value of a setting, or an item of it. `top` holds the site's own keys, among which are
    /// the options for reading its prices.
    ///
    /// # Errors
    /// If the value is no series.
    pub fn new(top: &Section, setting: &Setting, value: &Value) -> Result<Self> {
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
        let mut source = Self { setting: setting.clone(), series, options: Section::default(), hours: fee.hours };
        source.add_options(&options, &of_a_series())?;
        if setting.key == "prices" {
            source.add_options(top, &names(Key::for_reading()))?;
        }
        Ok(source)
    }

    /// Adds the settings of a section that have these keys, in place of any that it has.
    fn add_options(&mut self, section: &Section, keys: &[&str]) -> Result<()> {
        for setting in keys.iter().filter_map(|key| section.get(key)) {
            if setting.key == "unit" {
                self.series.unit = Some(self.unit_with(setting)?.to_owned());
            } else {
                self.options.remove(&setting.key);
                self.options.settings.push(setting.clone());
            }
        }
        Ok(())
    }

    /// Its unit, given the key `unit`. A series such as `0.30/kWh` has one of its own. A flag then overrules the site
    /// file, and otherwise the key may only add a currency.
    fn unit_with<'a>(&'a self, key: &'a Setting) -> Result<&'a str> {
        let stated = key.text()?;
        match (self.unit(), &self.setting.line, &key.line) {
            (None, ..) | (_, Some(_), None) => Ok(stated),
            (Some(own), None, Some(_)) => Ok(own),
            (Some(own), ..) if stated == own || (own.starts_with('/') && stated.ends_with(own)) => Ok(stated),
            (Some(own), ..) => Err(key.blame(Error::input(format!("the series is in {own} already; state one unit")))),
        }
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
    pub(super) fn blame(&self, error: Error) -> Error {
        self.setting.blame(error)
    }

    /// Says in an error that already names the key on which line that is.
    pub(super) fn locate(&self, error: Error) -> Error {
        self.setting.locate(error)
    }

    /// The values as a table of one place, or `None` for a constant. `timing` holds the site's `tz`, `from` and the like.
    /// An error is at the line of the setting that causes it.
    pub(super) fn table(&self, timing: &[Setting], resources: &Resources) -> Result<Option<Table>> {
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
        let settings = Section { settings: [&self.options.settings, timing].concat(), line: None };
        let options = settings.reading_options()?.resources(resources.clone());
        match &self.series.values {
            SeriesValues::Table(table, _) => {
                let unchanged = in_memory::as_it_is(table, timing).filter(|_| self.options.settings.is_empty());
                unchanged.map_or_else(|| in_memory::arranged(table, options), Ok).map(Some)
            }
            _ => self.series.table(&options),
        }
    }

    /// The series for the `tariff` module. One that has reading options is read here, so that an error names their line.
    pub(super) fn series(&self, tz: &[Setting], resources: &Resources) -> Result<Series> {
        let table = if self.options.settings.is_empty() { None } else { self.table(tz, resources)? };
        Ok(table.map_or_else(|| self.series.clone(), |table| self.series.read_as(table)))
    }

    pub(super) fn fee(&self, tz: &[Setting], resources: &Resources) -> Result<Fee> {
        Ok(Fee { series: self.series(tz, resources)?, hours: self.hours })
    }
}

/// The keys that say how one series is read. It may cut and resample its own file, as the reader's refusals advise.
fn of_a_series() -> Vec<&'static str> {
    [&names(Key::for_reading())[..], &["from", "to", "until", "every"]].concat()
}

/// The series that a table such as `{ file = "forecast.json", value = "watts" }` names.
fn file_of(setting: &Setting, table: &Section) -> Result<Fee> {
    table.check_series_keys(&["file", "entity", "action", "history"])?;
    let no_file = || setting.blame(Error::input("a series needs a `file`, as in { file = \"prices.csv\" }"));
    table.read("file", str::parse)?.ok_or_else(no_file)
}

impl Section {
    /// Refuses the first key that is neither among these nor an option for reading a series.
    ///
    /// # Errors
    /// If there is such a key.
    pub fn check_series_keys(&self, others: &[&str]) -> Result<()> {
        self.check_keys(&[&of_a_series(), others].concat())
    }

    /// The reading options among its settings.
    ///
    /// # Errors
    /// If one has a value of the wrong kind.
    pub fn reading_options(&self) -> Result<Options> {
        let mut options = Options::new();
        for setting in &self.settings {
            if Options::NAMES.contains(&setting.key.replace('-', "_").as_str()) {
                for text in setting.texts()? {
                    options = options.set(&setting.key, text).map_err(|error| setting.locate(error))?;
                }
            }
        }
        Ok(options)
    }
}
