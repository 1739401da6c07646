//! How much each step of a window counts.

use std::fmt;
use std::str::FromStr;

use super::Power;
use crate::{Error, Number, Result};

/// A weight, or else a power, for each step of a window.
///
/// Made from an array or a vector of numbers, or parsed from `3,1,0.5` or `2kW,500W`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Profile {
    /// How many times each step counts its reward.
    Weights(Vec<Number>),
    /// What each step draws.
    Powers(Vec<Power>),
}

impl Profile {
    pub(crate) fn steps(&self) -> usize {
        match self {
            Self::Weights(weights) => weights.len(),
            Self::Powers(powers) => powers.len(),
        }
    }
}

impl<N: Into<Number>> From<Vec<N>> for Profile {
    fn from(weights: Vec<N>) -> Self {
        Self::Weights(weights.into_iter().map(N::into).collect())
    }
}

impl<N: Into<Number>, const STEPS: usize> From<[N; STEPS]> for Profile {
    fn from(weights: [N; STEPS]) -> Self {
        Vec::from(weights).into()
    }
}

impl FromStr for Profile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if !text.split(',').any(|item| item.trim_end().ends_with(char::is_alphabetic)) {
            return text.split(',').map(str::parse).collect::<Result<_>>().map(Self::Weights);
        }
        let power = |item: &str| match item.parse::<Number>() {
            // Nothing is the same in every unit.
            Ok(number) if number == Number::ZERO => Ok(Power::kilowatts(0)),
            Ok(number) => Err(Error::input(format!("{number} has no unit; give all powers, or all plain weights"))),
            Err(_) => item.parse(),
        };
        text.split(',').map(power).collect::<Result<_>>().map(Self::Powers)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<String> = match self {
            Self::Weights(weights) => weights.iter().map(Number::to_string).collect(),
            Self::Powers(powers) => powers.iter().map(Power::to_string).collect(),
        };
        f.write_str(&items.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_is_all_weights_or_all_powers() {
        assert_eq!("3, 1,0.5".parse::<Profile>().unwrap(), [3.0, 1.0, 0.5].into());
        assert_eq!("2kW, 0 ,500 W".parse::<Profile>().unwrap().to_string(), "2kW,0kW,500W");
        for text in ["", "1,,2", "2kW,1", "2kWh", "a,b"] {
            assert!(text.parse::<Profile>().is_err(), "{text}");
        }
    }
}
