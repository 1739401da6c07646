//! How far apart the steps of a series are.

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use jiff::civil::DateTime;

use super::calendar::{DAY, civil, tick};
use crate::{Error, Result, Span};

/// The time from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// This many ticks.
    Fixed(i64),
    /// This many calendar months, to the same day of the month or, `at_end`, to its last day.
    Months { count: i64, at_end: bool },
}

impl Spacing {
    /// The spacing of rising ticks that are regular but for gaps.
    pub fn of(ticks: &[i64]) -> Option<Self> {
        Self::of_months(ticks).or_else(|| stride(ticks).map(Self::Fixed))
    }

    fn of_months(ticks: &[i64]) -> Option<Self> {
        if ticks.windows(2).any(|pair| pair[1] - pair[0] < 28 * DAY || (pair[1] - pair[0]) % DAY != 0) {
            return None;
        }
        let times: Vec<_> = ticks.iter().map(|&tick| civil(tick)).collect();
        let at_end = times.iter().all(|time| time.day() == time.days_in_month());
        if !at_end && times.iter().any(|time| time.day() != times[0].day()) {
            return None;
        }
        Some(Self::Months { count: stride(&times.into_iter().map(month).collect::<Vec<_>>())?, at_end })
    }

    /// The tick that is this many steps after another.
    pub fn after(self, start: i64, steps: usize) -> i64 {
        self.shift(start, steps as i64)
    }

    /// The same, and before it if the steps are negative.
    pub fn shift(self, start: i64, steps: i64) -> i64 {
        match self {
            Self::Fixed(length) => start + length * steps,
            Self::Months { count, at_end } => {
                let months = jiff::Span::new().try_months(count * steps);
                let time = months.map_or(DateTime::MAX, |months| civil(start).saturating_add(months));
                tick(if at_end { time.last_of_month() } else { time })
            }
        }
    }

    /// How many steps lead from one tick of the series to a later one.
    pub fn steps_between(self, start: i64, end: i64) -> u64 {
        match self {
            Self::Fixed(length) => end.abs_diff(start) / length as u64,
            Self::Months { count, .. } => month(civil(end)).abs_diff(month(civil(start))) / count as u64,
        }
    }

    pub(super) fn steps_in(self, duration: Duration) -> Result<usize> {
        let Self::Fixed(length) = self else {
            return Err(Error::input("the steps are calendar months, which differ in length; give a number of steps"));
        };
        let length = Duration::from_micros(length as u64);
        let steps = duration.as_nanos() / length.as_nanos();
        if duration.as_nanos().is_multiple_of(length.as_nanos()) {
            return Ok(steps.try_into().unwrap_or(usize::MAX));
        }
        let below = u32::try_from(steps.max(1)).unwrap_or(u32::MAX);
        let [below, above] = [below, below.saturating_add(1)].map(|steps| Span::Time(length.saturating_mul(steps)));
        let asked = Span::Time(duration);
        Err(Error::input(format!("{asked} is not a whole number of steps of {self}; try {below} or {above}")))
    }
}

fn month(time: DateTime) -> i64 {
    i64::from(time.year()) * 12 + i64::from(time.month())
}

/// The least difference between rising numbers, if it divides all the others and is no mere stray among them.
fn stride(numbers: &[i64]) -> Option<i64> {
    let differences = || numbers.windows(2).map(|pair| pair[1].saturating_sub(pair[0]));
    let least = differences().min().filter(|&least| least > 0)?;
    let mut others = HashMap::<i64, usize>::new();
    for difference in differences().filter(|&difference| difference != least) {
        if difference % least != 0 {
            return None;
        }
        *others.entry(difference).or_default() += 1;
    }
    let times = numbers.len() - 1 - others.values().sum::<usize>();
    // Times that merely share a clock's resolution have no difference that stands out.
    let stands_out = times * 10 >= numbers.len() - 1 || others.len() < 8;
    (stands_out && others.values().all(|&other| other < 5 * times || times >= 5)).then_some(least)
}

impl fmt::Display for Spacing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fixed(length) => Span::Time(Duration::from_micros(length as u64)).fmt(f),
            Self::Months { count: 1, .. } => f.write_str("1 month"),
            Self::Months { count: 12, .. } => f.write_str("1 year"),
            Self::Months { count, .. } => write!(f, "{count} months"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_is_regular_despite_gaps_but_not_despite_a_stray() {
        assert_eq!(Spacing::of(&[0, 60, 180, 240]), Some(Spacing::Fixed(60)));
        assert_eq!(Spacing::of(&[0, 60, 120, 180, 240, 300, 301, 360]), None);
        assert_eq!(Spacing::of(&[0, 60, 150]), None);
        assert_eq!(Spacing::of(&[0]), None);
    }
}
