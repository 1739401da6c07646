//! Compiling a query in the narrowest type that is safe, and handing it to a task.

use std::cell::OnceCell;

use gamblor_kernel::{Settings, Stop};
use gamblor_table::number::MOST_PRODUCT_DECIMALS;

use super::compiled::{Compiled, Task};
use super::costs::{Costs, weight_decimals};
use super::graphs::Moves;
use super::rewards::{Conversion, Rewards};
use super::size::{afford, explain};
use super::sum::Sum;
use crate::Result;
use crate::planner::query::Query;
use crate::planner::rules::RuleSet;
use crate::problem::Links;
use crate::table::{CellType, Reader};

/// The task's answer, or `None` if no plan is legal.
pub(crate) fn run<K: Task>(query: &Query, task: K) -> Result<Option<K::Answer>> {
    query.rule_set().map_or(Ok(None), |rule_set| run_with(query, &rule_set, task))
}

/// The same, given the query's rule set.
pub(in crate::planner) fn run_with<K: Task>(
    query: &Query,
    rule_set: &RuleSet,
    mut task: K,
) -> Result<Option<K::Answer>> {
    let explained = |stop: Stop| explain(query, rule_set, stop);
    let Some(decimals) = decimals(query) else {
        return attempt::<f64, K>(query, rule_set, 0, &mut task).map_err(explained);
    };
    let format = query.problem.choice_table().format;
    // An array of 64-bit integers is summed where it lies, which beats narrowing it first.
    let is_wide = format.cell_type == CellType::I64 && !format.marks_closed;
    let mut outcome = Err(Stop::TooNarrow);
    if !is_wide {
        outcome = attempt::<i32, K>(query, rule_set, decimals, &mut task);
    }
    if matches!(outcome, Err(Stop::TooNarrow)) {
        outcome = attempt::<i64, K>(query, rule_set, decimals, &mut task);
    }
    if matches!(outcome, Err(Stop::TooNarrow)) {
        outcome = attempt::<i128, K>(query, rule_set, decimals, &mut task);
    }
    outcome.map_err(explained)
}

/// Does some work in `f64`, whatever the numbers are.
pub(in crate::planner) fn run_in_doubles<R>(
    query: &Query,
    rule_set: &RuleSet,
    work: impl FnOnce(&Compiled<f64>) -> Result<R, Stop>,
) -> Result<R> {
    let outcome = afford::<f64>(query, rule_set).and_then(|()| with_compiled(query, rule_set, 0, work));
    outcome.map_err(|stop| explain(query, rule_set, stop))
}

/// The decimals that make every reward and cost a whole number, or `None` if some are doubles.
fn decimals(query: &Query) -> Option<u8> {
    let rules = query.rules;
    let format = query.problem.choice_table().format;
    let links = if let Links::Listed(links) = &query.problem.network.links { &links[..] } else { &[] };
    let stated_costs = [rules.step_cost, rules.window_cost, rules.move_cost, rules.edge_cost];
    let mut decimals = format.decimals + weight_decimals(rules)?;
    for cost in stated_costs.into_iter().chain(links.iter().filter_map(|link| link.cost)) {
        decimals = decimals.max(cost.as_exact()?.1);
    }
    (format.cell_type != CellType::F64 && decimals <= MOST_PRODUCT_DECIMALS).then_some(decimals)
}

fn attempt<T: Sum, K: Task>(
    query: &Query,
    rule_set: &RuleSet,
    decimals: u8,
    task: &mut K,
) -> Result<Option<K::Answer>, Stop> {
    if K::BUILDS_AUTOMATON {
        afford::<T>(query, rule_set)?;
    }
    with_compiled(query, rule_set, decimals, |compiled: &Compiled<T>| task.run(compiled))
}

fn with_compiled<T: Sum, R>(
    query: &Query,
    rule_set: &RuleSet,
    decimals: u8,
    work: impl FnOnce(&Compiled<T>) -> Result<R, Stop>,
) -> Result<R, Stop> {
    let table = query.problem.choice_table();
    let resources = &query.problem.resources;
    let moves = Moves::new(query, decimals)?;
    let costs = Costs::new(query.rules, decimals)?;
    let conversion = Conversion {
        // Doubles take no notice of decimals, and must only know whether the cells have any.
        decimals: if T::ROUNDS { table.format.decimals } else { decimals - costs.weight_decimals },
        minimize: query.rules.minimize,
        step_cost: costs.off_each_reward(),
        limit: costs.cell_limit(&rule_set.room, moves.dearest)?,
    };
    let reader = Reader::new(table, table.steps() * query.problems.end, resources);
    let rewards = &Rewards::new(reader, resources, conversion).starting_at(table.steps() * query.problems.start);
    let afford = |bytes| resources.afford(bytes).is_ok();
    let settings = Settings::new(resources.thread_limit(), &afford);
    work(&Compiled { query, rule_set, calendar: OnceCell::new(), moves, costs, rewards, settings, decimals })
}
