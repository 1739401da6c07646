//! Numbers that change over time, as options state them. The `tariff` module reads and aligns them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use gamblor_table::labels::Hours;
use gamblor_table::units::{Rate, Unit};

use super::price::Price;
use super::units::{Energy, Power};
use crate::{Error, Number, Result, Table};

/// A value for each time: a constant, a file, a column of a file, or a [`Table`].
///
/// Parsed from `0.17/kWh`, `300W`, `fees.csv` or `fees.csv:COLUMN`. Where the heading shows no unit, it may follow in
/// square brackets, as in `fees.csv[ct/kWh]`. A file is read when the problem is made.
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
    /// `FILE` or `FILE:COLUMN`, and the folder that it is relative to.
    File {
        text: String,
        folder: PathBuf,
    },
    Table(Box<Table>),
}

impl PartialEq for SeriesValues {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Constant(ours), Self::Constant(theirs)) => ours == theirs,
            (Self::File { text, folder }, Self::File { text: their_text, folder: their_folder }) => {
                text == their_text && folder == their_folder
            }
            (Self::Table(ours), Self::Table(theirs)) => Arc::ptr_eq(&ours.source, &theirs.source),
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
        if let SeriesValues::File { folder, .. } = &mut self.values {
            *folder = base.as_ref().to_owned();
        }
        self
    }

    /// The file that it is read from, if there is one.
    pub fn path(&self) -> Option<PathBuf> {
        self.file_and_column().map(|(path, _)| path)
    }

    /// A path and a heading may both hold colons, so the path is the longest beginning that names a file.
    pub(crate) fn file_and_column(&self) -> Option<(PathBuf, Option<&str>)> {
        let SeriesValues::File { text, folder } = &self.values else { return None };
        let splits = text.rmatch_indices(':').map(|(at, _)| (&text[..at], Some(&text[at + 1..])));
        let mut readings = [(text.as_str(), None)].into_iter().chain(splits);
        readings.find_map(|(file, column)| Some((folder.join(file), column)).filter(|(path, _)| is_file(path)))
    }

    /// How it is spelt in a report, which shows no folders.
    pub(crate) fn without_folders(&self) -> Self {
        let SeriesValues::File { text, .. } = &self.values else { return self.clone() };
        let (path, column) = self.file_and_column().unwrap_or_else(|| (text.into(), None));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let text = column.map_or_else(|| name.to_string(), |column| format!("{name}:{column}"));
        Self { values: SeriesValues::File { text, folder: PathBuf::new() }, unit: self.unit.clone() }
    }
}

/// A pipe counts as a file.
fn is_file(path: &Path) -> bool {
    path.exists() && !path.is_dir()
}

impl From<Table> for Series {
    fn from(table: Table) -> Self {
        Self { values: SeriesValues::Table(Box::new(table)), unit: None }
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

fn file(text: &str) -> Series {
    let is_unit =
        |unit: &str| Rate::of_heading(unit).is_some() || Unit::of_power(unit).or(Unit::of_energy(unit)).is_some();
    let bracketed = text.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')).filter(|(_, unit)| is_unit(unit));
    let text = bracketed.map_or(text, |(before, _)| before.trim_end());
    let values = SeriesValues::File { text: text.to_owned(), folder: PathBuf::new() };
    Series { values, unit: bracketed.map(|(_, unit)| unit.to_owned()) }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.values {
            SeriesValues::Constant(amount) => return write!(f, "{amount}{}", self.unit.as_deref().unwrap_or_default()),
            SeriesValues::File { text, .. } => f.write_str(text)?,
            SeriesValues::Table(table) => f.write_str(table.headings().first().map_or("a series", String::as_str))?,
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
        for text in ["17ct/kWh", "300W", "0", "a@b/fees.csv:DE[€/MWh]", "-0.06/kWh@Mon-Fri 05:00..23:00"] {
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
