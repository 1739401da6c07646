//! From a site as it is stated to the question that the solver answers.

use super::amounts::kilowatts;
use super::battery;
use super::load_parts::{self, Setup};
use super::load_rules::LoadRules;
use super::series::{SiteSeries, tariff_rules};
use super::setting::Section;
use super::stated::Site;
use crate::Result;
use crate::dispatch::{Grid, Model, Question};

/// Checks the keys, reads the series, and settles the steps.
pub(super) fn question(site: &Site) -> Result<Question> {
    site.check_keys()?;
    let grid = grid(&site.top)?;
    let exact = site.top.flag("exact")?;
    let loads = LoadRules::all(&site.loads)?;

    let fees = tariff_rules(&site.top, &site.resources)?;
    let mut series = SiteSeries::read(&site.top, &fees, &site.resources)?;
    // With `every`, a step within which a series changes takes its mean.
    if let Some(spacing) = series.spacing()?.filter(|_| site.top.get("every").is_none()) {
        load_parts::refuse_bare_steps(&loads, &series.prices, spacing)?;
        series.refine(spacing)?;
    }
    if let Some(spacing) = load_parts::spacing(&loads, &series.prices)? {
        series.refine(spacing)?;
    }
    let horizon = series.horizon()?;
    let steps = series.conditions(&horizon)?;

    let has_at = site.top.get("at").is_some();
    let battery = site.battery.as_ref().map(|section| battery::resolve(section, &series.rate, has_at)).transpose()?;
    let mut notes = series.notes();
    let setup = Setup { prices: &series.prices, horizon: &horizon, conditions: &steps, resources: &site.resources };
    let mut parts = Vec::new();
    for (number, load) in loads.iter().enumerate() {
        parts.extend(setup.parts(number, load, &mut notes)?);
    }
    Ok(Question {
        horizon,
        model: Model { steps, grid, battery },
        names: loads.into_iter().map(|load| load.name).collect(),
        parts,
        assumes_efficiency: site.battery.as_ref().is_some_and(battery::assumes_efficiency),
        exact,
        resources: site.resources.clone(),
        notes,
    })
}

fn grid(top: &Section) -> Result<Grid> {
    Ok(Grid {
        import_limit: top.read("import-limit", kilowatts)?.unwrap_or(f64::INFINITY),
        export_limit: top.read("export-limit", kilowatts)?.unwrap_or(f64::INFINITY),
        curtail: top.flag("curtail")?,
    })
}
