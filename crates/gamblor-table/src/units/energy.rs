//! Wh, kWh and MWh.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Number, Result};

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

impl Unit {
    const ALL: [Self; 3] = [Self::WattHour, Self::KilowattHour, Self::MegawattHour];

    /// How many watt hours it is.
    pub fn watt_hours(self) -> Number {
        1000i32.pow(self as u32).into()
    }

    /// Nothing, `k` or `M`.
    pub fn prefix(self) -> &'static str {
        ["", "k", "M"][self as usize]
    }

    /// What one `W`, `kW` or `MW` draws in an hour, or `None` if the text is none of those.
    pub fn of_power(text: &str) -> Option<Self> {
        Self::before(text, "W")
    }

    /// The unit of `Wh`, `kWh` or `MWh`, which some publishers write as `MWHr`.
    pub fn of_energy(text: &str) -> Option<Self> {
        Self::before(text, "Wh").or_else(|| Self::before(text, "Whr"))
    }

    /// Either of the two, where it does not matter whether the text is a power or an energy.
    pub fn of_power_or_energy(text: &str) -> Option<Self> {
        Self::of_power(text).or(Self::of_energy(text))
    }

    /// The unit whose prefix comes before `base`. Case is ignored, except that `mW` can only be a thousandth.
    fn before(text: &str, base: &str) -> Option<Self> {
        let is_it = |unit: &Self| text.eq_ignore_ascii_case(&format!("{}{base}", unit.prefix()));
        Self::ALL.into_iter().find(is_it).filter(|_| !text.starts_with("mW"))
    }
}

impl FromStr for Unit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::of_energy(text.trim()).ok_or_else(|| Error::input(format!("\"{text}\" is not Wh, kWh or MWh")))
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}Wh", self.prefix())
    }
}
