//! The unit of a series, and its values by interval for a site that is being run.

use std::ops::Range;

use gamblor_table::names::listing;
use gamblor_table::units::{Rate, Unit};

use super::keys::Key;
use super::setting::Section;
use super::source::Source;
use crate::tariff::{Flow, intervals, table_unit};
use crate::{Error, Resources, Result, Table};

/// The values of a series, each with the time over which it holds, in microseconds since 1970.
#[derive(Clone, Debug)]
pub struct Intervals {
    /// In order of time.
    pub values: Vec<(Range<i64>, f64)>,
    /// Such as `€/MWh`. Powers are in `kW`.
    pub unit: String,
}

impl Intervals {
    /// The values of a table of one place, as the series of the site's key of this name, such as `solar`.
    ///
    /// `stated` is the unit that the user gives. `of_entity` is that of the entity whose attribute the series is. It
    /// counts for prices only: a forecast in kW is often an attribute of a sensor in kWh.
    ///
    /// # Errors
    /// If the table has several places, no times with a zone, or no unit.
    pub fn of(table: &Table, key: &str, stated: Option<&str>, of_entity: Option<&str>) -> Result<Self> {
        require_one_place(table)?;
        if table.labels.as_times().is_none_or(|times| times.is_dateless()) {
            return Err(Error::input("its values need dates and times"));
        }
        if Key::takes_powers(key) {
            return Ok(Self { values: intervals(table, Some(flow(table, stated)?))?, unit: "kW".to_owned() });
        }
        Ok(Self { unit: price_unit(table, stated, of_entity)?.to_string(), values: intervals(table, None)? })
    }
}

impl Source {
    /// Reads its values, with `tz` as the user's zone.
    ///
    /// # Errors
    /// If it is a constant; and those of the reader and of [`Intervals::of`], with the line of the site file.
    pub fn intervals(&self, tz: &str) -> Result<Intervals> {
        let mut timing = Section::default();
        timing.set("tz", tz);
        let table = self.table(&timing.settings, &Resources::new())?;
        let table = table.ok_or_else(|| self.blame(Error::input("a constant has no times")))?;
        Intervals::of(&table, &self.setting.key, self.unit(), None).map_err(|error| self.blame(error))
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
    let heading = table.headings().into_iter().next().unwrap_or_default();
    Flow::of(stated, &heading)?.ok_or_else(|| {
        Error::worded(|shell| {
            format!("\"{heading}\" needs the unit of a power or an energy, as in {}", shell.setting("unit", "kW"))
        })
    })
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
