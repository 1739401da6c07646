//! The rewards and the regret, steps × places, as the page's map holds them.

use serde::Serialize;

use super::thinning::Thinning;
use super::words::{clipped, name, reward_unit};
use crate::answers::affordable;
use crate::table::Cursor;
use crate::write::prose::{Clock, figure};
use crate::{Number, Place, Problem, Result, Shell, Step};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Map {
    #[serde(flatten)]
    thinning: Thinning,
    steps: usize,
    places: usize,
    /// The number of the first step.
    first_step: usize,
    /// The first place of each row, and, where rows hold several, the last.
    names: Vec<String>,
    last_names: Vec<String>,
    /// When each column begins, if the steps have labels.
    labels: Option<Vec<String>>,
    has_times: bool,
    unit: Option<String>,
    /// Figures between commas, column by column, with none for a cell that is closed.
    rewards: String,
    /// The same, with none where no legal route passes. `None` if finding it needs too much memory, or if
    /// there is one place, which every route is at.
    regret: Option<String>,
}

impl Map {
    pub(super) fn new(problem: &Problem, shell: Shell, clock: Clock, thinning: Thinning) -> Result<Self> {
        let table = &problem.table;
        let (steps, places) = (table.steps(), table.places.count());
        let firsts = (0..places).step_by(thinning.places_each);
        let lasts = firsts.clone().map(|first| places.min(first + thinning.places_each) - 1);
        let labels = (0..steps).step_by(thinning.steps_each).map(|step| clipped(clock.start(Step(step)), 40));
        Ok(Self {
            thinning,
            steps,
            places,
            first_step: shell.step(Step(0)),
            names: firsts.map(|place| name(table, Place(place))).collect(),
            last_names: lasts.filter(|_| thinning.places_each > 1).map(|place| name(table, Place(place))).collect(),
            labels: clock.has_labels().then(|| labels.collect()),
            has_times: table.labels.as_times().is_some(),
            unit: reward_unit(problem),
            rewards: rewards(problem, thinning)?,
            regret: affordable((places > 1).then(|| regret(problem, thinning)).transpose())?,
        })
    }
}

/// A block's reward is the mean of its open cells.
fn rewards(problem: &Problem, thinning: Thinning) -> Result<String> {
    let (steps, places) = (problem.table.steps(), problem.table.places.count());
    let (mut cursor, mut figures) = (Cursor::new(&problem.table, &problem.resources), Vec::new());
    for first in (0..steps).step_by(thinning.steps_each) {
        let mut means = vec![Mean::default(); thinning.rows];
        for step in first..steps.min(first + thinning.steps_each) {
            if step % problem.table.block_steps() == 0 {
                problem.resources.report("drawing", step as u64, steps as u64)?;
            }
            for (mean, first) in means.iter_mut().zip((0..).step_by(thinning.places_each)) {
                for place in first..places.min(first + thinning.places_each) {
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

/// The mean of the open cells of a block.
#[derive(Clone, Default)]
pub(super) struct Mean {
    sum: f64,
    count: u64,
    last: Option<Number>,
}

impl Mean {
    pub(super) fn add(&mut self, reward: Option<Number>) {
        if let Some(number) = reward {
            (self.sum, self.count, self.last) = (self.sum + number.to_f64(), self.count + 1, reward);
        }
    }

    /// The figure of a block of one cell, in full.
    fn only(&self) -> String {
        self.last.map(figure).unwrap_or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn rounded(&self) -> String {
        if self.is_empty() { String::new() } else { rounded(self.sum / self.count as f64) }
    }
}

/// To five digits.
fn rounded(value: f64) -> String {
    let scientific = format!("{value:.4e}");
    let plain = scientific.parse().map(|value| Number::float(value).to_string());
    plain.ok().filter(|plain| plain.len() <= 10).unwrap_or(scientific)
}
