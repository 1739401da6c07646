//! A site's loads as problems for the planner, each with one place whose rewards are the prices.

use std::ops::Range;

use num_integer::gcd;

use super::load_rules::LoadRules;
use super::progress;
use crate::dispatch::{Conditions, Horizon, LoadPart};
use crate::problem::{Stepping, needed_spacing};
use crate::tariff::Tariff;
use crate::{Edges, Error, Message, Problem, Resources, Result, Rules, Table};

/// The longest step, in ticks, at which the site's deadline and all hours and durations of the loads are whole steps.
///
/// It is `None` if a load counts bare steps, which finer ones would change the meaning of.
pub(super) fn spacing(loads: &[LoadRules], prices: &Table) -> Result<Option<i64>> {
    if loads.iter().any(|load| load.rules.bare_steps().is_some()) {
        return Ok(None);
    }
    let mut spacings = Vec::from_iter(prices.whole_spacing());
    for load in loads {
        if let Some(times) = prices.labels.as_times() {
            let own = load.own_times(times, prices.horizon.at.unwrap_or(times.begin(0)))?;
            spacings.extend(prices.spacing_at([own.start, own.end]));
        }
        let table = prices.within_hours(load.hours.clone()).map_err(|error| load.blame(error))?;
        let of_carbon = Tariff::read(&load.rules, &table).and_then(|tariff| tariff.spacing(&table));
        let needed = of_carbon.and_then(|of_carbon| needed_spacing(&load.rules, &Edges::complete(), &table, of_carbon));
        spacings.extend(needed.map_err(|error| load.blame(error))?);
    }
    Ok(spacings.into_iter().reduce(gcd))
}

/// A load that counts bare steps is refused if a series needs finer ones, since the count could mean either.
pub(super) fn refuse_bare_steps(loads: &[LoadRules], prices: &Table, of_series: i64) -> Result<()> {
    for load in loads.iter().filter(|load| load.rules.bare_steps().is_some()) {
        needed_spacing(&load.rules, &Edges::complete(), prices, Some(of_series)).map_err(|error| load.blame(error))?;
    }
    Ok(())
}

/// What the loads of a site have in common.
pub(super) struct Setup<'a> {
    /// The site's prices, for what the user said of their ends and their zone.
    pub(super) prices: &'a Table,
    pub(super) horizon: &'a Horizon,
    pub(super) conditions: &'a [Conditions],
    pub(super) resources: &'a Resources,
}

impl Setup<'_> {
    /// The parts of the load that has this number. The notes on them are added to `notes`.
    pub(super) fn parts(&self, number: usize, load: &LoadRules, notes: &mut Vec<Message>) -> Result<Vec<LoadPart>> {
        let parts = match &load.history {
            None => vec![(self.own_steps(load)?, load.rules.clone())],
            Some(history) => {
                let forced = load.rules.on_ticks(self.prices).map_err(|error| load.blame(error))?;
                progress::parts(load, history, self.horizon, &forced)
            }
        };
        let mut problems = Vec::new();
        for (steps, rules) in parts {
            let first_step = steps.start;
            let problem = self.problem(load, steps, &rules).map_err(|error| load.blame(error))?;
            let named = |note: &Message| Message::new(|shell| format!("load \"{}\": {}", load.name, note.text(shell)));
            notes.extend(problem.notes().iter().map(named));
            problems.push(LoadPart { load: number, first_step, problem });
        }
        Ok(problems)
    }

    /// The steps that lie wholly within a load's own `from` and `until`.
    fn own_steps(&self, load: &LoadRules) -> Result<Range<usize>> {
        let own = load.own_times(&self.horizon.times, self.horizon.start)?;
        let is_within = |&step: &usize| {
            let ticks = self.horizon.ticks(step);
            own.start <= ticks.start && ticks.end <= own.end
        };
        let mut within = (0..self.conditions.len()).filter(is_within);
        let first = within.next().ok_or_else(|| load.blame(Error::input("no step lies within its own times")))?;
        Ok(first..within.next_back().unwrap_or(first) + 1)
    }

    fn problem(&self, load: &LoadRules, steps: Range<usize>, rules: &Rules) -> Result<Problem> {
        let prices: Vec<f64> = self.conditions[steps.clone()].iter().map(|step| step.buy).collect();
        let mut table = Table::from_cells(prices, 1)?.with_labels(self.horizon.times.part(steps.clone()).into())?;
        table.headings = vec![format!("buy [{}/kWh]", self.horizon.currency.as_deref().unwrap_or_default())];
        table.horizon = self.prices.horizon.clone();
        if steps.start > 0 {
            table.horizon.at = None;
            table.horizon.is_start_chosen = true;
        }
        if steps.end < self.conditions.len() || load.history.is_some() {
            table.horizon.deadline_beyond = None;
            table.horizon.is_end_chosen = true;
        }
        let table = table.within_hours(load.hours.clone())?;
        let problem = Problem::with_stepping(&table, &Edges::complete(), rules, Stepping::Fixed)?;
        Ok(problem.with_resources(self.resources.clone()))
    }
}
