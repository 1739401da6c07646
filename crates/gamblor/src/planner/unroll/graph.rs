//! A load's graph, and the plan that a path through it stands for.

use gamblor_kernel::Leg;

use super::arc::LoadArc;
use super::filling::Filling;
use super::layers::{Layers, Unrolling};
use crate::plan::CutStep;
use crate::planner::compile::{Automaton, Calendar, afford};
use crate::planner::infeasible::no_legal_plan;
use crate::planner::query::Query;
use crate::planner::rules::{Action, Portion};
use crate::planner::solve::part_at_gaps;
use crate::problem::difference;
use crate::table::Cursor;
use crate::{Error, ErrorKind, Number, Place, Plan, Problem, Result, Step, Window};

pub(crate) struct LoadGraph {
    problem: Problem,
    layers: Layers,
    /// For each step, or for none if all are 0.
    surcharges: Vec<f64>,
    cut_weights: Vec<Number>,
}

impl LoadGraph {
    /// For a problem with one place and a power.
    pub(crate) fn new(problem: &Problem, filling: Filling) -> Result<Self> {
        let problem = filling.applied_to(problem)?;
        let query = &Query { runs_to_end: true, ..Query::new(&problem) };
        let rule_set = &query.rule_set().ok_or_else(|| no_legal_plan(&problem))?;
        if afford::<f64>(query, rule_set).is_err() {
            return Err(Error::new(ErrorKind::TooLarge, "its rules need more memory than is at hand"));
        }
        let calendar = &Calendar::new(query, rule_set);
        let automaton = &Automaton::new(rule_set, calendar, &[]).ok_or_else(|| no_legal_plan(&problem))?;
        let (is_open, surcharges) = read_steps(&problem)?;
        let kinds = calendar.runs.iter().flat_map(|run| std::iter::repeat_n(run.kind, run.steps));
        let steps = Vec::from_iter(kinds.zip(is_open));

        let unrolling = Unrolling::new(&problem, rule_set, calendar, automaton);
        let layers = unrolling.run(&steps)?.ok_or_else(|| no_legal_plan(&problem))?;
        let cut_weights = rule_set.quota.cuts.iter().map(|cut| cut.weight).collect();
        Ok(Self { problem, layers, surcharges, cut_weights })
    }

    /// Sorted by the state that they leave, and then from most to least preferred.
    ///
    /// There is one state before step 0, and all those after the last step are final.
    pub(crate) fn arcs(&self, step: usize) -> &[LoadArc] {
        self.layers.of(step)
    }

    /// What each kWh that is drawn weighs in the choice, beside its price: carbon, less the load's worth.
    pub(crate) fn surcharge(&self, step: usize) -> f64 {
        self.surcharges.get(step).copied().unwrap_or(0.0)
    }

    /// The plan that takes, on each step, the arc with this index.
    pub(crate) fn plan(&self, chosen: &[usize]) -> Result<Plan> {
        let mut windows: Vec<Window> = Vec::new();
        let mut cuts = Vec::new();
        for (step, &index) in (0..).map(Step).zip(chosen) {
            let event = self.arcs(step.0)[index].event;
            match (event.action, windows.last_mut()) {
                (Action::Wait, _) => {}
                (Action::Continue, Some(window)) => window.last = step,
                _ => windows.push(Window { first: step, last: step }),
            }
            if let Portion::Cut { index, .. } = event.portion {
                cuts.push(CutStep { step, weight: self.cut_weights[usize::from(index)] });
            }
        }
        part_at_gaps(&mut windows, &cuts, &self.problem.resolved);
        let legs = vec![Leg { place: 0, first: 0, last: chosen.len() as u32 - 1 }];
        Plan::scored(&self.problem, legs, windows, cuts)
    }
}

/// For each step: whether the load may run, and its surcharge if any step has one.
fn read_steps(problem: &Problem) -> Result<(Vec<bool>, Vec<f64>)> {
    let mut choice = Cursor::new(problem.choice_table(), &problem.resources);
    let mut paid = Cursor::new(&problem.table, &problem.resources);
    let kilowatt_hours_a_unit =
        problem.resolved.meter.as_ref().map_or(1.0, |meter| meter.kilowatt_hours(Number::ONE).to_f64());
    let mut is_open = Vec::new();
    let mut surcharges = Vec::new();
    for step in (0..problem.table.steps()).map(Step) {
        let weighed = choice.reward(step, Place(0))?;
        is_open.push(weighed.is_some());
        if problem.weighs_more_than_money {
            let both = weighed.zip(paid.reward(step, Place(0))?);
            let for_a_unit = both.map_or(0.0, |(weighed, paid)| difference(weighed, paid).to_f64());
            surcharges.push(for_a_unit / kilowatt_hours_a_unit);
        }
    }
    Ok((is_open, surcharges))
}
