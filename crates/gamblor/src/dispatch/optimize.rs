//! From a question to its outcome: unroll the loads, solve, and word what went wrong.

use super::blocked;
use super::loads::Unrolled;
use super::question::Question;
use super::solver::battery;
use super::solver::conflict::explain;
use super::solver::effort::{Effort, Halt};
use super::solver::meter::{Draw, bill};
use super::solver::model::Model;
use super::solver::solution::{Baselines, Solution};
use super::solver::solve::{Answer, solve};
use super::solver::store::Store;
use super::solver::strategy::Patience;
use crate::{Error, ErrorKind, Message, Plan, Result};

const TASK: &str = "dispatching";

pub(crate) struct Outcome {
    pub(crate) solution: Solution,
    /// For each part of a load, its plan, in the steps of its own problem.
    pub(crate) plans: Vec<Plan>,
    pub(crate) notes: Vec<Message>,
}

impl Question {
    /// The cheapest dispatch.
    ///
    /// # Errors
    /// [`NoLegalPlan`](ErrorKind::NoLegalPlan), which names what blocks, and [`TooLarge`](ErrorKind::TooLarge).
    pub(crate) fn optimize(&self) -> Result<Outcome> {
        let loads = Unrolled::in_full(self)?;
        let answer = self.solve(&loads)?;
        let may_fall_short = self.parts.iter().any(|part| part.problem.resolved.fills);
        if may_fall_short && !matches!(answer, Answer::Solved(..)) {
            return self.optimize_short();
        }
        self.outcome(&loads, answer)
    }

    /// The bills that `solution` is compared with. If the site has loads, this plans them again.
    pub(crate) fn baselines(&self, solution: &Solution) -> Result<Baselines> {
        if self.model.battery.is_none() {
            return Ok(Baselines::default());
        }
        // The loads get their full amounts, as a bill for less energy would be no fair comparison.
        let model = Model { battery: None, ..self.model.clone() };
        let loads = Unrolled::in_full(self)?;
        let answer = self.with_effort(|effort| solve(&model, &loads.graphs, Patience::USUAL, effort))?;
        let mut baselines = Baselines::default();
        if let Answer::Solved(without, _) = answer {
            let steps = self.model.steps.iter().zip(&without.steps);
            baselines.no_battery_by_step = steps.map(|(step, flows)| bill(step, flows.grid)).collect();
            baselines.no_battery = Some(without.bill);
        }

        let load_power = |step: usize| solution.loads.iter().map(|powers| powers[step]).sum();
        let powers = (0..self.model.steps.len()).map(load_power);
        let draws: Vec<Draw> = powers.map(|power| Draw { mean: power, full: power }).collect();
        let peak = draws.iter().fold(0.0, |peak, draw| draw.full.max(peak));
        baselines.following = battery::following_bill(&self.model, &Store::new(&self.model, peak), &draws);
        Ok(baselines)
    }

    /// The cheapest of the dispatches that give the loads the most, on a site whose limits leave some of them short.
    fn optimize_short(&self) -> Result<Outcome> {
        let loads = Unrolled::as_full_as_possible(self)?;
        let mut fullest = self.outcome(&loads, self.solve(&loads)?)?;
        if fullest.solution.is_proven() {
            return Ok(fullest);
        }
        // The bonus for each kWh dwarfs the prices, so a search that is cut off has seen little of them. One more
        // search takes the amounts as given.
        let loads = Unrolled::as_full_as(self, &fullest.plans)?;
        if let answer @ Answer::Solved(..) = self.solve(&loads)? {
            fullest = self.outcome(&loads, answer)?;
        }
        fullest.notes.push(blocked::may_not_be_fullest());
        Ok(fullest)
    }

    fn outcome(&self, loads: &Unrolled, answer: Answer) -> Result<Outcome> {
        match answer {
            Answer::Solved(solution, _) if self.exact && !solution.is_proven() => Err(blocked::too_many(self)),
            Answer::Solved(mut solution, paths) => {
                loads.charge(&paths, &mut solution);
                Ok(Outcome { solution, plans: loads.plans(&paths)?, notes: Vec::new() })
            }
            Answer::Infeasible => {
                let conflict = self.with_effort(|effort| explain(&self.model, &loads.graphs, effort))?;
                Err(blocked::infeasible(self, &conflict))
            }
            Answer::Undecided if self.exact => Err(blocked::too_many(self)),
            Answer::Undecided => Err(blocked::undecided()),
        }
    }

    fn solve(&self, loads: &Unrolled) -> Result<Answer> {
        let patience = if self.exact { Patience::ENDLESS } else { Patience::USUAL };
        self.with_effort(|effort| solve(&self.model, &loads.graphs, patience, effort))
    }

    /// Runs a search under this question's watcher and limit of memory.
    fn with_effort<T>(&self, search: impl FnOnce(&Effort) -> Result<T, Halt>) -> Result<T> {
        // How long a search takes is not known beforehand, so the progress only nears its end.
        let may_go_on = |done: u64| self.resources.report(TASK, done, done + Patience::USUAL.to_prove).is_ok();
        let may_use = |bytes: u64| self.resources.afford(bytes).is_ok();
        search(&Effort::new(&may_go_on, &may_use)).map_err(|halt| match halt {
            Halt::Cancelled => Error::new(ErrorKind::Cancelled, format!("stopped while {TASK}")),
            Halt::Memory(bytes) => blocked::out_of_memory(self, bytes),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::solver::model::{Conditions, Grid};
    use super::super::{Horizon, LoadPart};
    use super::*;
    use crate::{Edges, Labels, Problem, Resources, Rules, Table};

    /// A load that wants to run for half of the hours.
    fn filling_load(prices: &[f64], kilowatts: f64) -> Result<Problem> {
        let hours = Labels::times(0..prices.len() as i64, Duration::from_hours(1), None)?;
        let mut table = Table::from_cells(prices.to_vec(), 1)?.with_labels(hours)?;
        table.headings = vec!["price [€/kWh]".to_owned()];
        let rules = Rules::default().minimize().set("power", &format!("{kilowatts}kW"))?;
        let rules = rules.set("quota", &(prices.len() / 2).to_string())?.set("short", "fill")?;
        Problem::new(&table, &Edges::complete(), &rules)
    }

    #[test]
    fn loads_that_fall_short_get_a_bound_in_money_when_the_search_is_cut_off() {
        let prices: Vec<f64> = (0..24).map(|hour| f64::from(10 + hour * 7 % 24) / 100.0).collect();
        let conditions = |&buy: &f64| Conditions { hours: 1.0, buy, sell: 0.0, demand: 0.0, solar: 0.0 };
        let grid = Grid { import_limit: 4.0, export_limit: 0.0, curtail: false };
        let model = Model { steps: prices.iter().map(conditions).collect(), grid, battery: None };
        let problems = [11.0, 3.0, 2.5, 2.2, 1.7, 1.1].map(|kilowatts| filling_load(&prices, kilowatts).unwrap());
        let labels = problems[0].table().labels().clone();
        let question = Question {
            horizon: Horizon { times: labels.as_times().unwrap().clone(), labels, start: 0, currency: None },
            model,
            names: vec!["load".to_owned()],
            parts: problems.map(|problem| LoadPart { load: 0, first_step: 0, problem }).into(),
            assumes_efficiency: false,
            exact: false,
            resources: Resources::default(),
            notes: Vec::new(),
        };

        let Outcome { solution, plans, notes } = question.optimize().unwrap();
        assert_eq!(notes.len(), 1);
        assert!(plans[0].windows().is_empty());
        assert!(solution.steps.iter().all(|flows| (2.0..=4.0).contains(&flows.grid)));
        assert!(solution.bound > 0.9 * solution.total, "{} and {}", solution.bound, solution.total);
    }
}
