//! How much each step of a window counts.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::units::Power;
use crate::{Error, Number, Result, Span};

/// What a load draws as a window goes on, or a plain weight for each of the window's steps.
///
/// Made from an array or a vector of weights, or parsed from `3,1,0.5`, `2kW,500W` or `2kW:20m,200W:1h`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Profile {
    /// How many times each step counts its reward.
    Weights(Vec<Number>),
    /// What each step draws. The steps must be hours.
    Powers(Vec<Power>),
    /// Each power, and how long it is drawn.
    Timed(Vec<(Power, Duration)>),
}

impl Profile {
    /// How many weights or powers it lists.
    pub(crate) fn steps(&self) -> usize {
        match self {
            Self::Weights(weights) => weights.len(),
            Self::Powers(powers) => powers.len(),
            Self::Timed(phases) => phases.len(),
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
        let items = text.split(',');
        if text.contains(':') {
            items.map(phase).collect::<Result<_>>().map(Self::Timed)
        } else if items.clone().any(|item| item.trim_end().ends_with(char::is_alphabetic)) {
            items.map(power).collect::<Result<_>>().map(Self::Powers)
        } else {
            items.map(str::parse).collect::<Result<_>>().map(Self::Weights)
        }
    }
}

fn power(item: &str) -> Result<Power> {
    match item.parse::<Number>() {
        // Nothing is the same in every unit.
        Ok(number) if number == Number::ZERO => Ok(Power::kilowatts(0)),
        Ok(number) => Err(Error::input(format!("{number} has no unit; give all powers, or all plain weights"))),
        Err(_) => item.parse(),
    }
}

fn phase(item: &str) -> Result<(Power, Duration)> {
    let wrong = || Error::input(format!("\"{}\" is not a power with its duration, such as 2kW:20m", item.trim()));
    let (drawn, duration) = item.split_once(':').ok_or_else(wrong)?;
    match duration.parse() {
        Ok(Span::Time(duration)) if !duration.is_zero() => Ok((power(drawn)?, duration)),
        _ => Err(wrong()),
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<String> = match self {
            Self::Weights(weights) => weights.iter().map(Number::to_string).collect(),
            Self::Powers(powers) => powers.iter().map(Power::to_string).collect(),
            Self::Timed(phases) => {
                phases.iter().map(|&(power, time)| format!("{power}:{}", Span::Time(time))).collect()
            }
        };
        f.write_str(&items.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_is_all_weights_or_all_powers_or_all_timed() {
        assert_eq!("3, 1,0.5".parse::<Profile>().unwrap(), [3.0, 1.0, 0.5].into());
        assert_eq!("2kW, 0 ,500 W".parse::<Profile>().unwrap().to_string(), "2kW,0kW,500W");
        assert_eq!("2kW:20m, 0:1.5h".parse::<Profile>().unwrap().to_string(), "2kW:20m,0kW:90m");
        for text in ["", "1,,2", "2kW,1", "2kWh", "a,b", "2kW:20m,1kW", "2kW:3", "2:20m", "2kW:0m"] {
            assert!(text.parse::<Profile>().is_err(), "{text}");
        }
    }
}
