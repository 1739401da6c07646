//! Mean powers, from a series of powers, of energies, or of a meter's readings.

use std::ops::Range;

use gamblor_table::labels::Times;
use gamblor_table::labels::calendar::{DAY, HOUR, midnight};
use gamblor_table::units::{Rate, Unit};

use super::pieces::Pieces;
use crate::{Number, Result, Table};

/// What a series of demand or of generation holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    /// Mean powers, in the unit that draws this energy in an hour.
    Power(Unit),
    /// The energy of each interval, or else a meter's readings.
    Energy(Unit),
}

impl Flow {
    /// The unit in a heading such as `demand [kW]` or `solar_wh`.
    pub(crate) fn of_heading(heading: &str) -> Option<Self> {
        if Rate::of_heading(heading).is_some() {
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

/// Whether a series of energies is a meter's register: it rises, and never falls in a whole day. A register that is
/// set back every midnight counts too, if it has risen often enough between to be told from a day's use.
pub(super) fn is_register(energies: &Pieces, times: &Times) -> bool {
    /// A day's use may well be level but for a few rises.
    const RISES_FOR_EACH_RESET: usize = 4;
    let Some((first, last)) = energies.intervals.first().zip(energies.intervals.last()) else { return false };
    let day = |piece: usize| midnight(times.wall(energies.intervals[piece].start));
    let mut rises = 0;
    let mut resets = 0;
    for (piece, pair) in energies.values.windows(2).enumerate() {
        if pair[1] > pair[0] {
            rises += 1;
        } else if pair[1] < pair[0] {
            // The reading at midnight itself may still be that of the day before.
            let is_new_day = day(piece + 1) > day(piece.saturating_sub(1));
            if !is_new_day || pair[1].times(10.into()) > pair[0] {
                return false;
            }
            resets += 1;
        }
    }
    last.end - first.start >= DAY && rises > RISES_FOR_EACH_RESET * resets
}

/// The energy between each reading of a register and the next.
pub(super) fn differences(readings: &Pieces) -> Result<Pieces> {
    let intervals = readings.intervals.windows(2).map(|pair| pair[0].start..pair[1].start).collect();
    let since_last = |pair: &[Number]| if pair[1] < pair[0] { Ok(pair[1]) } else { pair[1].minus(pair[0]) };
    Ok(Pieces { intervals, values: readings.values.windows(2).map(since_last).collect::<Result<_>>()?, width: 1 })
}

/// Each energy of a series divided by the hours of its interval.
pub(super) fn mean_powers(energies: Pieces, series: &Table) -> Pieces {
    // A day that is kept by the clock on the wall may have 23 or 25 hours.
    let is_by_wall = series.labels.as_times().is_some_and(|times| times.zone().is_none());
    let zone = series.horizon.zone.as_ref().filter(|_| is_by_wall);
    let instant = |tick: i64| zone.map_or(tick, |zone| zone.instants(tick)[0]);
    let power = |(energy, interval): (&Number, &Range<i64>)| {
        energy.times(HOUR.into()).over((instant(interval.end) - instant(interval.start)).max(1).into())
    };
    Pieces { values: energies.values.iter().zip(&energies.intervals).map(power).collect(), ..energies }
}
