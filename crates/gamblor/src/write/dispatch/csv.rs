//! The steps of a dispatch as CSV.

use std::io::Write;

use super::figure::tidy;
use crate::site::Dispatch;
use crate::write::csv::Sheet;
use crate::{Result, Step};

/// Writes a row for each step: `step,time,buy,sell,demand,solar,curtailed,battery,grid,level,mode,cost`, and then a
/// column for each load, under its name. Steps count from 1.
///
/// # Errors
/// Those of `out`.
pub fn dispatch_csv(dispatch: &Dispatch, out: impl Write) -> Result<()> {
    let mut sheet = Sheet::new(out);
    for heading in Dispatch::COLUMNS.into_iter().chain(dispatch.loads().iter().map(|load| load.name.as_str())) {
        sheet.text(heading)?;
    }
    sheet.end_row()?;
    for (step, (conditions, flows)) in dispatch.conditions().iter().zip(dispatch.flows()).enumerate() {
        sheet.value(Some(step + 1))?;
        sheet.text(&dispatch.labels().label(Step(step)).unwrap_or_default())?;
        let given = [conditions.buy, conditions.sell, conditions.demand, conditions.solar];
        for value in given.into_iter().chain([flows.curtailed, flows.battery, flows.grid, flows.level]) {
            sheet.value(Some(tidy(value)))?;
        }
        sheet.text(flows.mode.name())?;
        sheet.value(Some(tidy(flows.cost)))?;
        for load in dispatch.loads() {
            sheet.value(Some(tidy(load.powers[step])))?;
        }
        sheet.end_row()?;
    }
    sheet.finish()
}
