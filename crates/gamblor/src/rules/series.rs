//! Numbers that change over time, as options state them. The `tariff` module reads and aligns them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use gamblor_table::labels::Hours;
use gamblor_table::units::{Metering, Rate, Unit};

use super::price::Price;
use super::units::{Energy, Power};
use crate::read::Options;
use crate::{Error, Number, Result, Table};

/// A value for each time: a constant, a file, a column of a file, or a [`Table`].
///
/// Parsed from `0.17/kWh`, `300W`, `fees.csv` or `fees.csv:COLUMN`. Square brackets after a file hold its unit, where
/// the heading shows none, or an option for reading it, as in `fees.csv[ct/kWh][file-tz=UTC]`. A file is read when the
/// problem is made.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub(crate) values: SeriesValues,
    /// The unit, if it is stated apart from any heading.
    pub(crate) unit: Option<String>,
}

/// Where the values of a series come from.
#[derive(Clone, Debug)]
pub(crate) enum SeriesValues {
    Constant(Number),
    File(SeriesFile),
    /// With how the series was spelt, if it has been read from a file.
    Table(Box<Table>, Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SeriesFile {
    /// `FILE` or `FILE:COLUMN`.
    text: String,
    /// What the path is relative to.
    folder: PathBuf,
    /// The reading options for this file alone, with their values.
    pub(crate) options: Vec<(String, String)>,
}

impl PartialEq for SeriesValues {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Constant(ours), Self::Constant(theirs)) => ours == theirs,
            (Self::File(ours), Self::File(theirs)) => ours == theirs,
            (Self::Table(ours, _), Self::Table(theirs, _)) => Arc::ptr_eq(&ours.source, &theirs.source),
            _ => false,
        }
    }
}

impl Series {
    /// States the unit, such as `ct/kWh` or `W`, for values whose heading shows none.
    #[must_use]
    pub fn unit(self, unit: impl Into<String>) -> Self {
        Self { unit: Some(unit.into()), ..self }
    }

    /// Looks for the file in this folder, rather than in the current one.
    #[must_use]
    pub fn relative_to(mut self, base: impl AsRef<Path>) -> Self {
        if let SeriesValues::File(file) = &mut self.values {
            file.folder = base.as_ref().to_owned();
        }
        self
    }

    /// The file that it is read from, if there is one.
    pub fn path(&self) -> Option<PathBuf> {
        self.file_and_column().map(|(path, _)| path)
    }

    /// The same series, once it has been read as this table. Messages still call it as the user did.
    pub(crate) fn read_as(&self, table: Table) -> Self {
        let spelling = Self { values: self.values.clone(), unit: None }.without_folders().to_string();
        Self { values: SeriesValues::Table(Box::new(table), Some(spelling)), unit: self.unit.clone() }
    }

    /// A path and a heading may both hold colons, so the path is the longest beginning that names a file.
    pub(crate) fn file_and_column(&self) -> Option<(PathBuf, Option<&str>)> {
        let SeriesValues::File(SeriesFile { text, folder, .. }) = &self.values else { return None };
        let splits = text.rmatch_indices(':').map(|(at, _)| (&text[..at], Some(&text[at + 1..])));
        let mut readings = [(text.as_str(), None)].into_iter().chain(splits);
        readings.find_map(|(file, column)| Some((folder.join(file), column)).filter(|(path, _)| is_file(path)))
    }

    /// How it is spelt in a report, which shows no folders.
    pub(crate) fn without_folders(&self) -> Self {
        let SeriesValues::File(file) = &self.values else { return self.clone() };
        let (path, column) = self.file_and_column().unwrap_or_else(|| (file.text.clone().into(), None));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let text = column.map_or_else(|| name.to_string(), |column| format!("{name}:{column}"));
        let file = SeriesFile { text, folder: PathBuf::new(), options: file.options.clone() };
        Self { values: SeriesValues::File(file), unit: self.unit.clone() }
    }
}

/// A pipe counts as a file.
fn is_file(path: &Path) -> bool {
    path.exists() && !path.is_dir()
}

impl From<Table> for Series {
    fn from(table: Table) -> Self {
        Self { values: SeriesValues::Table(Box::new(table), None), unit: None }
    }
}

impl From<Price> for Series {
    fn from(price: Price) -> Self {
        Self { values: SeriesValues::Constant(price.amount), unit: Some(price.rate.to_string()) }
    }
}

impl FromStr for Series {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.is_empty() {
            return Err(Error::input("a series is an amount such as 0.17/kWh, a file, or FILE:COLUMN"));
        }
        Ok(constant(text).unwrap_or_else(|| file(text)))
    }
}

fn constant(text: &str) -> Option<Series> {
    let of = |amount, unit| Series { values: SeriesValues::Constant(amount), unit };
    let price = || text.parse::<Price>().map(Series::from);
    let power = || text.parse().map(|power: Power| of(power.amount, Some(format!("{}W", power.unit.prefix()))));
    let energy = || text.parse().map(|energy: Energy| of(energy.amount, Some(energy.unit.to_string())));
    let bare = text.parse().map(|number| of(number, None));
    bare.or_else(|_| price()).or_else(|_| power()).or_else(|_| energy()).ok()
}

/// Brackets that hold neither a unit nor a reading option are a part of the name.
fn file(mut text: &str) -> Series {
    let mut unit = None;
    let mut options = Vec::new();
    while let Some((before, within)) = text.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')) {
        match reading_option(within) {
            Some(option) => options.insert(0, option),
            None if unit.is_none() && is_unit(within) => unit = Some(within.to_owned()),
            None => break,
        }
        text = before.trim_end();
    }
    let file = SeriesFile { text: text.to_owned(), folder: PathBuf::new(), options };
    Series { values: SeriesValues::File(file), unit }
}

fn is_unit(text: &str) -> bool {
    Unit::of_power_or_energy(text).is_some() || Rate::of_heading(text).is_some() || Metering::with_unit(text).is_some()
}

/// The name and the value in `file-tz=UTC`, or in `file_tz = "UTC"`.
fn reading_option(text: &str) -> Option<(String, String)> {
    let (name, value) = text.split_once('=')?;
    let name = name.trim().replace('-', "_");
    let value = value.trim_matches([' ', '"']);
    Options::NAMES.contains(&name.as_str()).then(|| (name.replace('_', "-"), value.to_owned()))
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.values {
            SeriesValues::Constant(amount) => return write!(f, "{amount}{}", self.unit.as_deref().unwrap_or_default()),
            SeriesValues::File(file) => {
                f.write_str(&file.text)?;
                file.options.iter().try_for_each(|(name, value)| write!(f, "[{name}={value}]"))?;
            }
            SeriesValues::Table(_, Some(spelling)) => f.write_str(spelling)?,
            SeriesValues::Table(table, None) => {
                f.write_str(table.headings().first().map_or("a series", String::as_str))?
            }
        }
        self.unit.iter().try_for_each(|unit| write!(f, "[{unit}]"))
    }
}

/// An amount that is added to the price, always or in some hours.
///
/// Made from a [`Series`], a [`Price`] or a [`Table`], or parsed from `0.17/kWh` or `6ct/kWh@Mon-Fri 05:00..23:00`.
#[derive(Clone, Debug, PartialEq)]
pub struct Fee {
    pub(crate) series: Series,
    pub(crate) hours: Option<Hours>,
}

impl Fee {
    /// Looks for the file of its series in this folder, rather than in the current one.
    #[must_use]
    pub fn relative_to(self, base: impl AsRef<Path>) -> Self {
        Self { series: self.series.relative_to(base), ..self }
    }
}

impl<S: Into<Series>> From<S> for Fee {
    fn from(series: S) -> Self {
        Self { series: series.into(), hours: None }
    }
}

impl FromStr for Fee {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((series, hours)) = text.rsplit_once('@') else { return text.parse::<Series>().map(Self::from) };
        match hours.parse() {
            Ok(hours) => Ok(Self { series: series.parse()?, hours: Some(hours) }),
            Err(error) if hours.contains("..") || constant(series).is_some() => Err(error),
            // The sign is a part of the file's name.
            Err(_) => text.parse::<Series>().map(Self::from),
        }
    }
}

impl fmt::Display for Fee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.series.fmt(f)?;
        self.hours.iter().try_for_each(|hours| write!(f, "@{hours}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fees_read_back_as_they_are_spelt() {
        let file = "a@b/fees.csv:DE[x=y][file-tz=UTC][€/MWh]";
        for text in ["17ct/kWh", "300W", "0", file, "-0.06/kWh@Mon-Fri 05:00..23:00"] {
            assert_eq!(text.parse::<Fee>().unwrap().to_string(), text);
        }
        for text in ["", "0.06/kWh@night", "fees.csv@5..25", "@1..2"] {
            assert!(text.parse::<Fee>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_colon_may_be_a_part_of_the_column() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("fees.csv"), "").unwrap();
        let series = "fees.csv:zone: north".parse::<Series>().unwrap().relative_to(folder.path());
        assert_eq!(series.file_and_column(), Some((folder.path().join("fees.csv"), Some("zone: north"))));
    }
}
