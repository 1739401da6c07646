//! Power and energy. Nothing past the problem's terms knows a unit: there they are plain weights.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Number, Result};

/// What a load draws. Made from kilowatts, or parsed from `500W`, `7kW` or `1.5MW`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Power {
    pub(crate) amount: Number,
    /// What one of the amount draws in an hour.
    pub(crate) unit: Unit,
}

/// What a job needs. Made from kilowatt hours, or parsed from `500Wh`, `30kWh` or `1.5MWh`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Energy {
    pub(crate) amount: Number,
    pub(crate) unit: Unit,
}

/// The energy that a table's numbers are per. Parsed from `Wh`, `kWh` or `MWh`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// `Wh`.
    WattHour,
    /// `kWh`.
    KilowattHour,
    /// `MWh`.
    MegawattHour,
}

impl Power {
    /// This many kW.
    pub fn kilowatts(amount: impl Into<Number>) -> Self {
        Self { amount: amount.into(), unit: Unit::KilowattHour }
    }

    pub(crate) fn watts(self) -> Number {
        self.amount.times(self.unit.watt_hours())
    }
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

impl Unit {
    const ALL: [Self; 3] = [Self::WattHour, Self::KilowattHour, Self::MegawattHour];

    pub(crate) fn watt_hours(self) -> Number {
        1000i32.pow(self as u32).into()
    }

    fn prefix(self) -> &'static str {
        ["", "k", "M"][self as usize]
    }

    /// The unit whose prefix comes before `base`, in either case, except that `mW` can only be a thousandth.
    fn spelt(text: &str, base: &str) -> Option<Self> {
        let is_it = |unit: &Self| text.eq_ignore_ascii_case(&format!("{}{base}", unit.prefix()));
        Self::ALL.into_iter().find(is_it).filter(|_| !text.starts_with("mW"))
    }

    /// What a heading such as `Belgium [€/MWh]` says that its numbers are, and are per.
    pub(crate) fn of_heading(heading: &str) -> Option<(&str, Self)> {
        let slashes = ["/", " per ", "_per_"].into_iter().flat_map(|slash| heading.match_indices(slash));
        slashes.into_iter().find_map(|(at, slash)| {
            let per = heading[at + slash.len()..].trim_start().split(|c: char| !c.is_alphanumeric()).next()?;
            let before = heading[..at].trim_end();
            let what = match before.rfind(['[', '(']).filter(|&open| !before[open..].contains([']', ')'])) {
                Some(open) => before[open + 1..].rsplit(", ").next(),
                None => before.rsplit([' ', '_', ',']).next(),
            };
            Some((what?.trim(), Self::spelt(per, "Wh")?))
        })
    }
}

fn measure(text: &str, base: &str, what: &str, example: &str) -> Result<(Number, Unit)> {
    let text = text.trim();
    let (amount, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    amount.parse().ok().zip(Unit::spelt(unit, base)).ok_or_else(|| {
        Error::input(format!("\"{text}\" is not {what} in {base}, k{base} or M{base}, such as {example}"))
    })
}

impl FromStr for Power {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        measure(text, "W", "a power", "7.4kW").map(|(amount, unit)| Self { amount, unit })
    }
}

impl FromStr for Energy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        measure(text, "Wh", "an energy", "30kWh").map(|(amount, unit)| Self { amount, unit })
    }
}

impl FromStr for Unit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::spelt(text.trim(), "Wh").ok_or_else(|| Error::input(format!("\"{text}\" is not Wh, kWh or MWh")))
    }
}

impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}W", self.amount, self.unit.prefix())
    }
}

impl fmt::Display for Energy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.amount, self.unit)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}Wh", self.prefix())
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
    fn a_heading_says_what_its_numbers_are_per() {
        let (kilo, mega) = (Unit::KilowattHour, Unit::MegawattHour);
        for (heading, expected) in [
            ("Deutschland/Luxemburg [€/MWh] Berechnete Auflösungen", Some(("€", mega))),
            ("Price (EUR/kWh)", Some(("EUR", kilo))),
            ("Price (net) ct / kWh", Some(("ct", kilo))),
            ("Intensity (g CO2/kWh)", Some(("g CO2", kilo))),
            ("gCO2/kWh", Some(("gCO2", kilo))),
            ("price_eur_per_mwh", Some(("eur", mega))),
            ("Load [MWh]", None),
            ("Capacity [€/MW]", None),
        ] {
            assert_eq!(Unit::of_heading(heading), expected, "{heading}");
        }
    }
}
