//! Mean powers, from a series of powers, of energies, or of a meter's readings.

use std::ops::Range;

use gamblor_table::labels::Times;
use gamblor_table::labels::calendar::{DAY, HOUR, midnight};
use gamblor_table::names::quoted;
use gamblor_table::units::{Metering, Rate, Unit, has_factor};

use super::clock::{instants, times_of};
use super::pieces::Pieces;
use super::register::{self, Verdict};
use super::unit::contradiction;
use crate::{Error, Number, Result, Table};

/// What a series of demand or of generation holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    /// Mean powers, in the unit that draws this energy in an hour.
    Power(Unit),
    /// The energy of each interval, or else a meter's readings. The user may have said which.
    Energy(Unit, Option<Metering>),
}

impl Flow {
    /// The unit that is stated, or else the one that a heading shows. `None` if that is no power and no energy.
    pub(crate) fn of(stated: Option<&str>, heading: &str) -> Result<Option<Self>> {
        let shown = Self::of_heading(heading);
        let Some(unit) = stated else {
            return if has_factor(heading) { Err(factor_beside_unit(heading)) } else { Ok(shown) };
        };
        match (Metering::with_unit(unit), Self::of_heading(unit), shown) {
            (_, Some(stated), Some(shown)) if stated != shown => Err(contradiction(unit, heading)),
            (Some((metering, unit)), ..) => Ok(Some(Self::Energy(unit, Some(metering)))),
            (None, stated, _) => Ok(stated),
        }
    }

    /// The unit in a heading such as `demand [kW]` or `solar_wh`.
    fn of_heading(heading: &str) -> Option<Self> {
        if Rate::of_heading(heading).is_some() || has_factor(heading) {
            return None;
        }
        // `W/m²` is sunshine, and `kWh/kWp` is for a panel of one size.
        let words = heading.split(|c: char| !c.is_alphanumeric() && c != '/');
        let energy = |word| Unit::of_energy(word).map(|unit| Self::Energy(unit, None));
        words.rev().find_map(|word| Unit::of_power(word).map(Self::Power).or(energy(word)))
    }

    /// What one of its unit is in kW, or in kWh.
    pub(super) fn in_thousands(self) -> Number {
        let (Self::Power(unit) | Self::Energy(unit, _)) = self;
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
    verdict: Verdict,
}

impl Part {
    pub(super) fn new(series: &Table, column: usize, flow: Flow) -> Result<Self> {
        let pieces = Pieces::of(series, &[(column, flow.in_thousands())])?;
        let verdict = match flow {
            Flow::Power(_) => Verdict::Intervals,
            Flow::Energy(_, stated) => register::verdict(&pieces, stated, times_of(series, "its steps")?)?,
        };
        Ok(Self { pieces, flow, verdict })
    }

    pub(super) fn is_register(&self) -> bool {
        self.verdict == Verdict::Register
    }

    /// What it is taken for, if that is a guess and worth saying.
    pub(super) fn note(&self) -> Option<&'static str> {
        self.verdict.note().filter(|_| matches!(self.flow, Flow::Energy(_, None)))
    }

    /// Where a series `has_register`, a column that never falls is one too, even if it stands still.
    pub(super) fn mean_powers(self, series: &Table, has_register: bool) -> Result<Pieces> {
        let verdict = if has_register && self.pieces.values.is_sorted() { Verdict::Register } else { self.verdict };
        let powers = match (self.flow, verdict) {
            (Flow::Power(_), _) => self.pieces,
            (_, Verdict::Register) => per_hour(register::differences(&self.pieces, series.has_ends)?, series),
            (Flow::Energy(unit, _), Verdict::Unclear(appearance)) => return Err(register::unclear(appearance, unit)),
            _ if has_unknown_intervals(series) => return Err(unknown_intervals()),
            _ => per_hour(self.pieces, series),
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

/// Each energy of a series divided by the hours of its interval.
fn per_hour(energies: Pieces, series: &Table) -> Pieces {
    let power = |(energy, interval): (&Number, &Range<i64>)| {
        let time = instants(series, interval);
        energy.times(HOUR.into()).over((time.end - time.start).max(1).into())
    };
    Pieces { values: energies.values.iter().zip(&energies.intervals).map(power).collect(), ..energies }
}
