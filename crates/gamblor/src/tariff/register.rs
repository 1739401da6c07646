//! A meter's register, whose readings are the energy so far: how to recognise one, and its differences.

use std::ops::Range;

use gamblor_table::labels::Times;
use gamblor_table::labels::calendar::{DAY, HOUR};
use gamblor_table::units::{Metering, Unit};

use super::pieces::Pieces;
use crate::{Error, Number, Result, Shell};

/// A day's use may well be level but for a few rises, and then fall to nothing.
const RISES_FOR_EACH_RESET: usize = 4;

/// No use of energy rises this often for each time that it falls.
const RISES_FOR_EACH_FAULT: usize = 20;

/// In less than a day, a register is this many times greater than all that it gains.
const READING_OVER_GAIN: i32 = 20;

/// In less than a day, any use may rise this many times and never fall.
const RISES_BY_CHANCE: usize = 4;

/// Solar energy rises through a morning, for at most this long, and until this time of day at the latest.
const LONGEST_MORNING: i64 = 8 * HOUR;
const END_OF_MORNING: i64 = 14 * HOUR;

/// A register that stands still, if it were taken for the energy of each interval, would mean at least this many kW.
const STILL_REGISTER_KILOWATTS: f64 = 100.0;

/// A constant that someone chose seldom has more significant digits than this, but a meter's reading does.
const DIGITS_OF_A_ROUND_NUMBER: usize = 3;

/// What a series of energies is taken for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Intervals,
    /// Intervals that keep rising, as solar energy does in a morning.
    Morning,
    Register,
    /// It may be either. This says what it looks like.
    Unclear(&'static str),
}

impl Verdict {
    /// What to tell a user who did not state it.
    pub(super) fn note(self) -> Option<&'static str> {
        match self {
            Self::Register => {
                Some("it only rises, so it is taken for a meter's register, and its differences are used")
            }
            Self::Morning => Some(
                "it rises as solar energy does in a morning, so each number is taken for its own interval; \
                 if each is the total so far, state a unit such as \"cumulative kWh\"",
            ),
            Self::Intervals | Self::Unclear(_) => None,
        }
    }
}

/// Whether energies in kWh are a register: they rise and never fall, except that they may be reset once a day.
/// The user may have `stated` what they are.
///
/// # Errors
/// If they are a register but for a few readings. Neither those nor their differences would be right.
pub(super) fn verdict(energies: &Pieces, stated: Option<Metering>, times: &Times) -> Result<Verdict> {
    if energies.values.is_empty() || stated == Some(Metering::Interval) {
        return Ok(Verdict::Intervals);
    }
    let trend = Trend::of(energies);
    if trend.only_falls_at_resets() {
        return if stated.is_some() { Ok(Verdict::Register) } else { trend.verdict_without_faults(times) };
    }
    if stated.is_none() && !trend.is_faulty_register(times) {
        return Ok(Verdict::Intervals);
    }
    Err(Error::input(format!(
        "it rises as a meter's register does, but falls at {}; mend that reading, or remove its row",
        times.spell(trend.intervals[trend.likeliest_fault()].start)
    )))
}

/// The refusal of a series whose verdict is unclear.
pub(super) fn unclear(appearance: &str, unit: Unit) -> Error {
    Error::worded(|shell| {
        let example = match shell {
            Shell::Python => format!("(series, \"cumulative {unit}\")"),
            _ => format!("\"FILE[cumulative {unit}]\""),
        };
        format!(
            "{appearance}, so it may be a meter's register. If each number is the total so far, state the unit \
             \"cumulative {unit}\", as in {example}. If not, state \"interval {unit}\""
        )
    })
}

/// The energy between each reading of a register and the next. They were taken at the starts of their intervals,
/// unless the series `has_ends`.
pub(super) fn differences(energies: &Pieces, has_ends: bool) -> Result<Pieces> {
    let (readings, _) = without_outages(energies);
    let taken = |interval: &Range<i64>| if has_ends { interval.end } else { interval.start };
    let intervals = readings.intervals.windows(2).map(|pair| taken(&pair[0])..taken(&pair[1])).collect();
    let since_last = |pair: &[Number]| if pair[1] < pair[0] { Ok(pair[1]) } else { pair[1].minus(pair[0]) };
    let values = readings.values.windows(2).map(since_last).collect::<Result<_>>()?;
    Ok(Pieces { intervals, values, width: 1 })
}

/// The readings without the runs of 0 during which the meter was not read, and how many of those interrupt it.
fn without_outages(energies: &Pieces) -> (Pieces, usize) {
    let mut readings = Pieces { intervals: Vec::new(), values: Vec::new(), width: 1 };
    let mut outages = 0;
    let mut start = 0;
    for run in energies.values.chunk_by(|&one, &other| (one == Number::ZERO) == (other == Number::ZERO)) {
        let end = start + run.len();
        if run[0] == Number::ZERO && is_outage(&energies.values[..start], &energies.values[end..]) {
            outages += usize::from(start > 0);
        } else {
            readings.intervals.extend_from_slice(&energies.intervals[start..end]);
            readings.values.extend_from_slice(run);
        }
        start = end;
    }
    (readings, outages)
}

/// Whether a register kept its total while it showed 0, given its readings before and after that.
fn is_outage(before: &[Number], after: &[Number]) -> bool {
    let is_near = |earlier: Number, later: Number| earlier <= later && later < earlier.times(2.into());
    match (before.last(), after.first()) {
        (_, None) => false,
        (Some(&last), Some(&next)) => is_near(last, next),
        // A log may begin before the meter was first read. Then its first reading is most of its greatest.
        (None, Some(&first)) => {
            after.len() > 1 && after.iter().all(|&later| later == Number::ZERO || is_near(first, later))
        }
    }
}

/// Where a series rises and falls, if it is read as a register. Each index is that of the later value.
struct Trend {
    values: Vec<Number>,
    intervals: Vec<Range<i64>>,
    rises: Vec<usize>,
    falls: Vec<usize>,
    outages: usize,
    /// Whether the series lasts a day or more, with its outages.
    covers_a_day: bool,
}

impl Trend {
    fn of(energies: &Pieces) -> Self {
        let (Pieces { values, intervals, .. }, outages) = without_outages(energies);
        let rises = (1..values.len()).filter(|&at| values[at] > values[at - 1]).collect();
        let falls = (1..values.len()).filter(|&at| values[at] < values[at - 1]).collect();
        let covers_a_day = intervals[intervals.len() - 1].end - energies.intervals[0].start >= DAY;
        Self { values, intervals, rises, falls, outages, covers_a_day }
    }

    /// The time from the start of one value to the end of the series.
    fn time_from(&self, at: usize) -> i64 {
        self.intervals[self.intervals.len() - 1].end - self.intervals[at].start
    }

    fn is_reset(&self, fall: usize) -> bool {
        self.values[fall].times(10.into()) <= self.values[fall - 1]
    }

    /// Whether the next reading after a fall, other than 0, goes on from where the series was.
    fn is_dropout(&self, fall: usize) -> bool {
        let next = self.values[fall + 1..].iter().find(|&&next| next != Number::ZERO);
        next.is_some_and(|&next| next >= self.values[fall - 1])
    }

    fn only_falls_at_resets(&self) -> bool {
        let start = |at: usize| self.intervals[at].start;
        let are_daily = self.falls.windows(2).all(|pair| start(pair[1]) - start(pair[0]) > 18 * HOUR);
        let are_resets = self.falls.iter().all(|&fall| self.is_reset(fall));
        let are_dropouts = self.falls.iter().all(|&fall| self.is_dropout(fall));
        self.falls.is_empty() || (are_daily && are_resets && !are_dropouts)
    }

    fn verdict_without_faults(&self, times: &Times) -> Result<Verdict> {
        let Some(&first_rise) = self.rises.first() else { return Ok(self.verdict_without_rises()) };
        let rises_mostly = self.rises.len() > RISES_FOR_EACH_RESET * (self.falls.len() + self.outages);
        let gains_little = self.gains_little()?;
        let keeps_rising = self.rises.len() > RISES_BY_CHANCE;
        Ok(match rises_mostly {
            true if self.covers_a_day || gains_little => Verdict::Register,
            true if keeps_rising && self.is_a_morning(first_rise, times) => Verdict::Morning,
            true if keeps_rising => Verdict::Unclear("it keeps rising, but covers less than a day"),
            false if gains_little => Verdict::Unclear("it rises slowly wherever it is not 0"),
            _ => Verdict::Intervals,
        })
    }

    /// Whether it rises on every step from its first rise to its end, at the hours when the sun does.
    fn is_a_morning(&self, first_rise: usize, times: &Times) -> bool {
        let rises_throughout = self.rises.len() == self.values.len() - first_rise;
        let duration = self.time_from(first_rise);
        let start = times.wall(self.intervals[first_rise].start).rem_euclid(DAY);
        rises_throughout && duration <= LONGEST_MORNING && start + duration <= END_OF_MORNING
    }

    /// Whether it never falls, and its first value is far greater than all that it gains.
    fn gains_little(&self) -> Result<bool> {
        let first = self.values[0];
        let gain = self.values[self.values.len() - 1].minus(first)?;
        Ok(self.falls.is_empty() && gain.times(READING_OVER_GAIN.into()) < first)
    }

    /// A solar meter's register stands still at night.
    fn verdict_without_rises(&self) -> Verdict {
        let energy = self.values[0];
        let hours = self.time_from(0) as f64 / HOUR as f64 / self.values.len() as f64;
        let is_large = energy.to_f64() / hours >= STILL_REGISTER_KILOWATTS;
        let digits = energy.to_string().replace('.', "").trim_matches('0').len();
        if self.falls.is_empty() && is_large && digits > DIGITS_OF_A_ROUND_NUMBER {
            Verdict::Unclear("it is one large number throughout")
        } else {
            Verdict::Intervals
        }
    }

    /// Whether it rises too often to be anything but a register, in spite of its falls.
    fn is_faulty_register(&self, times: &Times) -> bool {
        // Use that grows through each day and begins lower on the next is no register.
        let is_within_day = |fall: usize| times.wall(self.intervals[fall].start) % DAY != 0;
        let has_fault = self.falls.iter().any(|&fall| is_within_day(fall) || self.is_dropout(fall));
        has_fault && self.rises.len() > RISES_FOR_EACH_FAULT * self.falls.len()
    }

    /// The first fall that is no plain reset, or else the last of too many resets.
    fn likeliest_fault(&self) -> usize {
        let fault = self.falls.iter().copied().find(|&fall| !self.is_reset(fall) || self.is_dropout(fall));
        fault.unwrap_or(self.falls[self.falls.len() - 1])
    }
}
