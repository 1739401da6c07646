//! Mean powers, from a series of powers, of energies, or of a meter's readings.

use std::ops::Range;

use gamblor_table::labels::Times;
use gamblor_table::labels::calendar::{DAY, HOUR, midnight};
use gamblor_table::names::quoted;
use gamblor_table::units::{Rate, Unit, has_factor};

use super::clock::{instants, times_of};
use super::pieces::Pieces;
use super::unit::contradiction;
use crate::{Error, Number, Result, Table};

/// What a series of demand or of generation holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    /// Mean powers, in the unit that draws this energy in an hour.
    Power(Unit),
    /// The energy of each interval, or else a meter's readings.
    Energy(Unit),
}

impl Flow {
    /// The unit that is stated, or else the one that a heading shows. `None` if that is no power and no energy.
    pub(crate) fn of(stated: Option<&str>, heading: &str) -> Result<Option<Self>> {
        let shown = Self::of_heading(heading);
        let Some(unit) = stated else {
            return if has_factor(heading) { Err(factor_beside_unit(heading)) } else { Ok(shown) };
        };
        match (Self::of_heading(unit), shown) {
            (Some(stated), Some(shown)) if stated != shown => Err(contradiction(unit, heading)),
            (stated, _) => Ok(stated),
        }
    }

    /// The unit in a heading such as `demand [kW]` or `solar_wh`.
    fn of_heading(heading: &str) -> Option<Self> {
        if Rate::of_heading(heading).is_some() || has_factor(heading) {
            return None;
        }
        // `W/m²` is sunshine, and `kWh/kWp` is for a panel of one size.
        let words = heading.split(|c: char| !c.is_alphanumeric() && c != '/');
        words.rev().find_map(|word| Unit::of_power(word).map(Self::Power).or(Unit::of_energy(word).map(Self::Energy)))
    }

    /// What one of its unit is in kW, or in kWh.
    pub(super) fn in_thousands(self) -> Number {
        let (Self::Power(unit) | Self::Energy(unit)) = self;
        unit.watt_hours().over(Unit::KilowattHour.watt_hours())
    }
}

fn factor_beside_unit(heading: &str) -> Error {
    let heading = quoted(heading);
    Error::input(format!(
        "{heading} has a factor beside its unit; state the plain unit that its numbers are in, such as kW"
    ))
}

/// One column of a series of demand or of generation, in kW or in kWh.
pub(super) struct Part {
    pieces: Pieces,
    flow: Flow,
    pub(super) is_register: bool,
}

impl Part {
    pub(super) fn new(series: &Table, column: usize, flow: Flow) -> Result<Self> {
        let pieces = Pieces::of(series, &[(column, flow.in_thousands())])?;
        let is_register = matches!(flow, Flow::Energy(_)) && is_register(&pieces, times_of(series, "its steps")?)?;
        Ok(Self { pieces, flow, is_register })
    }

    /// Where a series `has_register`, a column that never falls is one too, even if it stands still.
    pub(super) fn mean_powers(self, series: &Table, has_register: bool) -> Result<Pieces> {
        let is_register = self.is_register || (has_register && self.pieces.values.is_sorted());
        let powers = match self.flow {
            Flow::Power(_) => self.pieces,
            Flow::Energy(_) if is_register => per_hour(differences(&self.pieces, series.has_ends)?, series),
            Flow::Energy(_) if has_unknown_intervals(series) => return Err(unknown_intervals()),
            Flow::Energy(_) => per_hour(self.pieces, series),
        };
        Ok(if series.missing_is_zero { zero_in_gaps(powers, times_of(series, "its steps")?) } else { powers })
    }
}

/// Energies at uneven times, such as the dates of bills, are as often those since the last time as those until the next.
fn has_unknown_intervals(series: &Table) -> bool {
    series.may_have_ends && series.labels.as_times().is_some_and(|times| times.spacing().is_none())
}

fn unknown_intervals() -> Error {
    Error::worded(|shell| {
        let [end, start] = ["end", "start"].map(|labels| shell.setting("labels", labels));
        format!(
            "its times are not evenly spaced, and each energy may be used before its time or after it; \
             give {end} if before, or else {start}"
        )
    })
}

/// These powers, with 0 for the rest of the days that the times lie in. An inverter may have rows only while the sun is up.
pub(super) fn zero_in_gaps(powers: Pieces, times: &Times) -> Pieces {
    let Range { start, end } = times.extent();
    let tick = |wall: i64| times.zone().map_or(wall, |zone| zone.instants(wall)[0]);
    let days = tick(midnight(times.wall(start)))..tick(midnight(times.wall(end - 1)) + DAY);
    powers.zero_elsewhere_in(if times.is_dateless() { start..start + DAY } else { days })
}

/// A day's use may well be level but for a few rises, and then fall to nothing.
const RISES_FOR_EACH_RESET: usize = 4;

/// No use of energy rises this often for each time that it falls.
const RISES_FOR_EACH_FAULT: usize = 20;

/// In less than a day, a register is this many times greater than all that it gains.
const READING_OVER_GAIN: i32 = 20;

/// Whether a series of energies is a meter's register: it rises and never falls, except that it may be reset once a day.
///
/// # Errors
/// If it is a register but for a few readings. Neither those nor their differences would be right.
fn is_register(energies: &Pieces, times: &Times) -> Result<bool> {
    let Pieces { values, intervals, .. } = energies;
    let Some(last) = values.len().checked_sub(1) else { return Ok(false) };
    let rises = values.windows(2).filter(|pair| pair[1] > pair[0]).count();
    let falls: Vec<usize> = (1..=last).filter(|&at| values[at] < values[at - 1]).collect();
    if intervals[last].end - intervals[0].start < DAY {
        let gain = values[last].minus(values[0])?;
        return Ok(rises > 0 && falls.is_empty() && gain.times(READING_OVER_GAIN.into()) < values[0]);
    }
    let is_reset = |&at: &usize| values[at].times(10.into()) <= values[at - 1];
    let is_dropout = |&at: &usize| values.get(at + 1).is_some_and(|&next| next >= values[at - 1]);
    let are_daily = falls.windows(2).all(|pair| intervals[pair[1]].start - intervals[pair[0]].start > 18 * HOUR);
    if falls.is_empty() || (are_daily && falls.iter().all(is_reset) && !falls.iter().all(is_dropout)) {
        return Ok(rises > RISES_FOR_EACH_RESET * falls.len());
    }
    // Use that grows through each day and begins lower on the next is no register.
    let is_within_day = |at: usize| times.wall(intervals[at].start) % DAY != 0;
    match falls.iter().find(|&&at| is_within_day(at) || is_dropout(&at)) {
        Some(&at) if rises > RISES_FOR_EACH_FAULT * falls.len() => Err(Error::input(format!(
            "it rises as a meter's register does, but falls at {}; mend that reading, or remove its row",
            times.spell(intervals[at].start)
        ))),
        _ => Ok(false),
    }
}

/// The energy between each reading of a register and the next. They were taken at the starts of their intervals,
/// unless the series `has_ends`.
fn differences(readings: &Pieces, has_ends: bool) -> Result<Pieces> {
    let taken = |interval: &Range<i64>| if has_ends { interval.end } else { interval.start };
    // A log may begin with a 0, from before the meter was first read.
    let first = match readings.values[..] {
        [zero, next, .., last]
            if zero == Number::ZERO && next <= last && next.times(2.into()) > last && readings.values.is_sorted() =>
        {
            1
        }
        _ => 0,
    };
    let intervals = readings.intervals[first..].windows(2).map(|pair| taken(&pair[0])..taken(&pair[1])).collect();
    let since_last = |pair: &[Number]| if pair[1] < pair[0] { Ok(pair[1]) } else { pair[1].minus(pair[0]) };
    let values = readings.values[first..].windows(2).map(since_last).collect::<Result<_>>()?;
    Ok(Pieces { intervals, values, width: 1 })
}

/// Each energy of a series divided by the hours of its interval.
fn per_hour(energies: Pieces, series: &Table) -> Pieces {
    let power = |(energy, interval): (&Number, &Range<i64>)| {
        let time = instants(series, interval);
        energy.times(HOUR.into()).over((time.end - time.start).max(1).into())
    };
    Pieces { values: energies.values.iter().zip(&energies.intervals).map(power).collect(), ..energies }
}
