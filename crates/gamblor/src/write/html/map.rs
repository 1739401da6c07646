//! The rewards and the regret, steps × places, as the page's map holds them.

use serde::Serialize;

use super::mean::{Mean, rounded};
use super::names::{reward_unit, shown_name};
use super::thinning::Thinning;
use crate::answers::affordable;
use crate::table::Cursor;
use crate::write::entries::report_progress;
use crate::write::money::figure;
use crate::{Number, Place, Problem, Result, Step};

/// It has the timeline's columns, and a row for each run of `places_each` places.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Map {
    places: usize,
    places_each: usize,
    rows: usize,
    /// The first place of each row, and, where rows hold several, the last.
    names: Vec<String>,
    last_names: Vec<String>,
    unit: Option<String>,
    /// Figures between commas, column by column. That of a closed cell is empty.
    rewards: String,
    /// The same, and empty where no legal route passes. It is `None` with one place, or if finding it needs too much
    /// memory.
    regret: Option<String>,
}

impl Map {
    pub(super) fn new(problem: &Problem, thinning: Thinning) -> Result<Self> {
        let Thinning { places_each, rows, .. } = thinning;
        let places = problem.table.places.count();
        let name = |place| shown_name(&problem.table, Place(place));
        let firsts = (0..places).step_by(places_each);
        let lasts = firsts.clone().map(|first| places.min(first + places_each) - 1);
        Ok(Self {
            places,
            places_each,
            rows,
            names: firsts.map(name).collect(),
            last_names: if places_each > 1 { lasts.map(name).collect() } else { Vec::new() },
            unit: reward_unit(problem),
            rewards: rewards(problem, thinning)?,
            regret: affordable((places > 1).then(|| regret(problem, thinning)).transpose())?,
        })
    }
}

/// A block's reward is the mean of its open cells.
fn rewards(problem: &Problem, thinning: Thinning) -> Result<String> {
    let steps = problem.table.steps();
    let places = problem.table.places.count();
    let mut cursor = Cursor::new(&problem.table, &problem.resources);
    let mut figures = Vec::new();
    for first_step in (0..steps).step_by(thinning.steps_each) {
        let mut means = vec![Mean::default(); thinning.rows];
        for step in first_step..steps.min(first_step + thinning.steps_each) {
            if step % problem.table.block_steps() == 0 {
                report_progress(problem, "drawing", step)?;
            }
            for (mean, first_place) in means.iter_mut().zip((0..).step_by(thinning.places_each)) {
                for place in first_place..places.min(first_place + thinning.places_each) {
                    mean.add(cursor.reward(Step(step), Place(place))?);
                }
            }
        }
        figures.extend(means.iter().map(|mean| if thinning.is_whole() { mean.only() } else { mean.rounded() }));
    }
    Ok(figures.join(","))
}

/// A block's regret is the least of its cells', which is the regret of passing through it anywhere.
fn regret(problem: &Problem, thinning: Thinning) -> Result<String> {
    // Each regret is kept as a double too, which is quicker to compare.
    let mut least: Vec<Option<(f64, Number)>> = vec![None; thinning.columns * thinning.rows];
    problem.regret(|step, regrets| {
        let column = &mut least[step.0 / thinning.steps_each * thinning.rows..];
        for (least, block) in column.iter_mut().zip(regrets.chunks(thinning.places_each)) {
            for &regret in block.iter().flatten() {
                let size = regret.to_f64();
                if least.is_none_or(|(least, _)| size < least) {
                    *least = Some((size, regret));
                }
            }
        }
        Ok(())
    })?;
    let spelling = |(size, regret)| if thinning.is_whole() { figure(regret) } else { rounded(size) };
    Ok(least.into_iter().map(|least| least.map(spelling).unwrap_or_default()).collect::<Vec<_>>().join(","))
}
