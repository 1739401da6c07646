//! Power, energy and percentages, as options state them.

use std::fmt;
use std::ops::{RangeFrom, RangeInclusive, RangeToInclusive};
use std::str::FromStr;

use gamblor_table::units::Unit;

use crate::{Error, Number, Result};

/// What a load draws. Made from kilowatts, or parsed from `500W`, `7kW` or `1.5MW`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Power {
    pub(crate) amount: Number,
    /// What one of the amount draws in an hour.
    pub(crate) unit: Unit,
}

impl Power {
    /// This many kW.
    pub fn kilowatts(amount: impl Into<Number>) -> Self {
        Self { amount: amount.into(), unit: Unit::KilowattHour }
    }

    /// The power in W.
    pub(crate) fn watts(self) -> Number {
        self.amount.times(self.unit.watt_hours())
    }

    /// The power in kW.
    pub fn in_kilowatts(self) -> f64 {
        self.watts().to_f64() / 1000.0
    }
}

impl FromStr for Power {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = || Error::input(format!("\"{}\" is not a power in W, kW or MW, such as 7.4kW", text.trim()));
        let (amount, unit) = measure(text, Unit::of_power).ok_or_else(wrong)?;
        Ok(Self { amount, unit })
    }
}

impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}W", self.amount, self.unit.prefix())
    }
}

/// An amount of energy. Made from kilowatt hours, or parsed from `500Wh`, `30kWh` or `1.5MWh`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Energy {
    pub(crate) amount: Number,
    pub(crate) unit: Unit,
}

impl Energy {
    /// This many kWh.
    pub fn kilowatt_hours(amount: impl Into<Number>) -> Self {
        Self { amount: amount.into(), unit: Unit::KilowattHour }
    }

    pub(crate) fn watt_hours(self) -> Number {
        self.amount.times(self.unit.watt_hours())
    }
}

impl FromStr for Energy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = || Error::input(format!("\"{}\" is not an energy in Wh, kWh or MWh, such as 30kWh", text.trim()));
        let (amount, unit) = measure(text, Unit::of_energy).ok_or_else(wrong)?;
        Ok(Self { amount, unit })
    }
}

impl fmt::Display for Energy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.amount, self.unit)
    }
}

/// Reads a number and the unit that follows it.
fn measure(text: &str, read_unit: fn(&str) -> Option<Unit>) -> Option<(Number, Unit)> {
    let text = text.trim();
    let (amount, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    amount.parse().ok().zip(read_unit(unit))
}

/// What a job needs: one energy, or any from a least to a most.
///
/// Made from an [`Energy`] or a range of them, or parsed from `30kWh`, `10kWh..30kWh`, `10kWh..` or `..30kWh`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EnergyRange {
    least: Option<Energy>,
    most: Option<Energy>,
}

impl EnergyRange {
    /// The least, if one is stated.
    pub fn least(self) -> Option<Energy> {
        self.least
    }

    /// The most, if one is stated.
    pub fn most(self) -> Option<Energy> {
        self.most
    }
}

impl From<Energy> for EnergyRange {
    fn from(energy: Energy) -> Self {
        (energy..=energy).into()
    }
}

impl From<RangeInclusive<Energy>> for EnergyRange {
    fn from(range: RangeInclusive<Energy>) -> Self {
        Self { least: Some(*range.start()), most: Some(*range.end()) }
    }
}

impl From<RangeFrom<Energy>> for EnergyRange {
    fn from(range: RangeFrom<Energy>) -> Self {
        Self { least: Some(range.start), most: None }
    }
}

impl From<RangeToInclusive<Energy>> for EnergyRange {
    fn from(range: RangeToInclusive<Energy>) -> Self {
        Self { least: None, most: Some(range.end) }
    }
}

impl FromStr for EnergyRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((least, most)) = text.split_once("..") else { return text.parse::<Energy>().map(Self::from) };
        let end = |text: &str| match text.trim() {
            "" => Ok(None),
            // Nothing is the same in every unit.
            "0" => Ok(Some(Energy::kilowatt_hours(0))),
            text => text.parse().map(Some),
        };
        Ok(Self { least: end(least)?, most: end(most.strip_prefix('=').unwrap_or(most))? })
    }
}

impl fmt::Display for EnergyRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |energy: Option<Energy>| energy.map(|energy| energy.to_string()).unwrap_or_default();
        match self.least {
            Some(only) if self.least == self.most => only.fmt(f),
            _ => write!(f, "{}..{}", end(self.least), end(self.most)),
        }
    }
}

/// A percentage. Made from a number of percent, or parsed from `19%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Percent(Number);

impl Percent {
    /// This many percent.
    pub fn new(percent: impl Into<Number>) -> Self {
        Self(percent.into())
    }

    /// The share of the whole: 0.19 for 19%.
    pub fn share(self) -> Number {
        self.0.over(100.into())
    }
}

impl FromStr for Percent {
    type Err = Error;

    /// The sign is required, since `0.9` could mean 90% or 0.9%.
    fn from_str(text: &str) -> Result<Self> {
        let percent = text.trim().strip_suffix('%').and_then(|number| number.parse().ok());
        percent.map(Self).ok_or_else(|| Error::input(format!("\"{text}\" is not a percentage such as 19% or 92.5%")))
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measures_are_read_as_people_type_them() {
        for (text, watts) in [("7kW", 7000), (" 7.4 KW", 7400), ("500w", 500), ("1.5MW", 1_500_000), ("2e3W", 2000)] {
            assert_eq!(text.parse::<Power>().unwrap().watts(), watts.into(), "{text}");
        }
        assert_eq!("0.5mwh".parse::<Energy>().unwrap().to_string(), "0.5MWh");
        for text in ["7", "kW", "7kWh", "7mW", "7GW", "7,4kW", "7hp", "infW", ""] {
            assert!(text.parse::<Power>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_range_of_energy_may_leave_out_either_end() {
        for text in ["30kWh", "500Wh..2kWh", "2kWh..", "..8kWh"] {
            assert_eq!(text.parse::<EnergyRange>().unwrap().to_string(), text);
        }
        assert_eq!("0..8kWh".parse::<EnergyRange>().unwrap().least(), Some(Energy::kilowatt_hours(0)));
        assert!("2..8kWh".parse::<EnergyRange>().is_err());
    }

    #[test]
    fn a_percentage_needs_its_sign() {
        assert_eq!("8.1 %".parse::<Percent>().unwrap().share().as_exact(), Some((81, 3)));
        assert!("0.19".parse::<Percent>().is_err());
    }
}
