//! The unit of a series, and its values by interval for a site that is being run.

use std::ops::Range;

use gamblor_table::labels::Zone;
use gamblor_table::labels::calendar::HOUR;
use gamblor_table::names::listing;
use gamblor_table::units::{Rate, Unit};
use jiff::tz::TimeZone;

use crate::tariff::{Flow, table_unit};
use crate::{Error, Result, Table};

/// What a series holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Money for an energy.
    Price,
    /// A mean power, or the energy of each interval.
    Power,
}

/// The values of a series, each with the time over which it holds, in microseconds since 1970.
#[derive(Clone, Debug)]
pub struct Intervals {
    /// In order of time.
    pub values: Vec<(Range<i64>, f64)>,
    /// Such as `€/MWh`. Powers are in `kW`.
    pub unit: String,
}

impl Intervals {
    /// The open cells of a table of one place.
    ///
    /// `stated` is the unit that the user gives. `of_entity` is that of the entity whose attribute the series is. It
    /// counts for prices only: a forecast in kW is often an attribute of a sensor in kWh.
    ///
    /// # Errors
    /// If the table has several places, no times with a zone, or no unit.
    pub fn of(table: &Table, measure: Measure, stated: Option<&str>, of_entity: Option<&str>) -> Result<Self> {
        let (unit, flow) = match measure {
            Measure::Price => (price_unit(table, stated, of_entity)?.to_string(), None),
            Measure::Power => ("kW".to_owned(), Some(flow(table, stated)?)),
        };
        let times = table.labels.as_times().filter(|times| !times.is_dateless());
        let times = times.ok_or_else(|| Error::input("its values need dates and times"))?;
        // Whole days are kept by the clock on the wall.
        let by_wall = table.horizon.zone.as_ref().filter(|_| times.zone().is_none());
        let instant = |tick: i64| by_wall.map_or(tick, |zone| zone.instants(tick)[0]);
        let cells = table.read(0..table.steps())?;
        let mut values: Vec<(Range<i64>, f64)> = Vec::new();
        for step in 0..table.steps() {
            let Some(value) = cells.reward(step, table.format) else { continue };
            let time = instant(times.begin(step))..instant(times.end(step));
            // A long value may have been repeated over finer steps.
            let continues = table.continued_steps.binary_search(&(step as u32)).is_ok();
            match values.last_mut().filter(|(last, _)| continues && last.end == time.start) {
                Some((last, _)) => last.end = time.end,
                None => values.push((time, value.to_f64())),
            }
        }
        for (time, value) in &mut values {
            let hours = (time.end - time.start) as f64 / HOUR as f64;
            *value = match flow {
                Some(Flow::Energy(unit)) => *value * unit.watt_hours().to_f64() / 1000.0 / hours,
                Some(Flow::Power(unit)) => *value * unit.watt_hours().to_f64() / 1000.0,
                None => *value,
            };
        }
        Ok(Self { values, unit })
    }
}

/// The unit of a table of prices: as it is stated, or as its heading shows it, or else that of its entity.
pub(super) fn price_unit(table: &Table, stated: Option<&str>, of_entity: Option<&str>) -> Result<Rate> {
    require_one_place(table)?;
    let stated = stated.map(|unit| {
        let bare = || Unit::of_energy(unit.trim()).map(|per| Rate { what: None, per });
        let wrong = || Error::input(format!("\"{unit}\" is not the unit of a price, such as €/MWh or kWh"));
        Rate::of_heading(unit).or_else(bare).ok_or_else(wrong)
    });
    let stated = stated.transpose()?;
    let of_entity = of_entity.and_then(Rate::of_heading);
    let heading = table.headings().into_iter().next().unwrap_or_default();
    let Some(per) = stated.as_ref().or(Rate::of_heading(&heading).as_ref()).or(of_entity.as_ref()).map(|rate| rate.per)
    else {
        return Err(Error::worded(|shell| {
            format!("nothing shows the unit of \"{heading}\"; state it, as in {}", shell.setting("unit", "EUR/MWh"))
        }));
    };
    let shown = table_unit(table, Some(per), "prices")?.what;
    match (stated.and_then(|rate| rate.what), shown) {
        (Some(stated), Some(shown)) if stated != shown => {
            Err(Error::input(format!("the unit is in {stated}, but the heading \"{heading}\" is in {shown}")))
        }
        (stated, shown) => Ok(Rate { what: stated.or(shown).or(of_entity.and_then(|rate| rate.what)), per }),
    }
}

fn flow(table: &Table, stated: Option<&str>) -> Result<Flow> {
    require_one_place(table)?;
    let heading = table.headings().into_iter().next().unwrap_or_default();
    match (stated.map(Flow::of_heading), Flow::of_heading(&heading)) {
        (Some(Some(stated)), Some(shown)) if stated != shown => {
            Err(Error::input(format!("the unit contradicts the heading \"{heading}\"")))
        }
        (Some(Some(flow)), _) | (None, Some(flow)) => Ok(flow),
        _ => Err(Error::worded(|shell| {
            format!("\"{heading}\" needs the unit of a power or an energy, as in {}", shell.setting("unit", "kW"))
        })),
    }
}

fn require_one_place(table: &Table) -> Result<()> {
    if table.places.count() == 1 {
        return Ok(());
    }
    let columns = listing(table.places.names(), "and");
    Err(Error::worded(|shell| {
        format!("it has the columns {columns}; name one, as FILE:COLUMN or with {}", shell.option("only"))
    }))
}

/// The zone that `tz` names.
///
/// # Errors
/// If there is no such zone.
pub fn time_zone(name: &str) -> Result<TimeZone> {
    match Zone::named(name)? {
        Zone::Named(zone) => Ok(zone),
        Zone::Stated(_) => Err(Error::input(format!("\"{name}\" is not a time zone"))),
    }
}
