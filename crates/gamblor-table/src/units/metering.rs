//! The word before a unit of energy that says what each number covers, as in `cumulative kWh`.

use super::Unit;

/// What each number in a series of energies covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metering {
    /// Its own interval.
    Interval,
    /// All of the time so far, as the reading of a meter's register does.
    Cumulative,
}

impl Metering {
    /// The two parts of `interval kWh` or `cumulative kWh`, or `None` if the text is no such unit.
    pub fn with_unit(text: &str) -> Option<(Self, Unit)> {
        let (word, unit) = text.trim().split_once(' ')?;
        let metering = match word.to_lowercase().as_str() {
            "interval" => Self::Interval,
            "cumulative" => Self::Cumulative,
            _ => return None,
        };
        Some((metering, Unit::of_energy(unit.trim())?))
    }
}
