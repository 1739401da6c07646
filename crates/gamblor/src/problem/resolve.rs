//! Turning the stated rules into resolved ones.

use std::ops::Range;

use gamblor_table::Located;
use gamblor_table::labels::merged;

use super::before::{Limits, Present};
use super::bounds::Bounds;
use super::finer::Stepping;
use super::load::{Load, profile_factors};
use super::periods::PeriodChoice;
use super::resolved::{Before, Cutting, InLength, ResolvedRules};
use super::values::{at_least_one, checked, cost, finite, length_bounds, pins, places, rests, window_bounds};
use crate::{Number, Place, Prefer, Resources, Result, Rules, Short, Table};

/// With periods, it reads as much of the table as shows which of them are passed over.
pub(crate) fn resolve(rules: &Rules, table: &Table, stepping: Stepping) -> Result<(ResolvedRules, PeriodChoice)> {
    let periods = PeriodChoice::new(rules, table, stepping).in_option("per")?;
    let factors = profile_factors(rules, table)?;
    let of_profile = if factors.is_empty() { Bounds::ANY } else { Bounds::exactly(factors.len()) };
    let length = checked("length", rules.length, of_profile, |limit| length_bounds(limit, table))?;
    let (rest, longest_rest) = rests(rules.rest, table)?;
    let limits = Limits { length, longest_rest, begins_a_period: periods.begins_afresh };
    let present = Present::new(rules, table, &limits, stepping)?;
    let load = Load::new(rules, table, &factors, present.remainder)?;

    let has_amount = rules.quota.is_some() || rules.energy.is_some();
    let default_windows = Bounds { least: 0, most: if has_amount { usize::MAX } else { 1 } };
    let default_start = table.is_puzzle.then(|| vec![Place(0)]);
    let mut resolved = ResolvedRules {
        start: if rules.start.is_empty() { default_start } else { places(&rules.start, table).in_option("start")? },
        end: if rules.end.is_empty() { None } else { places(&rules.end, table).in_option("end")? },
        pins: pins(rules, table).in_option("pin")?,
        on: on_steps(rules, table)?,
        periods: periods.all_planned(),
        length,
        quota: load.amount.steps(),
        fills: rules.short == Some(Short::Fill) && load.amount.least > Number::ZERO,
        amount: load.amount,
        windows: checked("windows", rules.windows, default_windows, window_bounds)?,
        rest,
        longest_rest,
        before: present.before,
        short_start: present.short_start,
        cutting: cutting(rules),
        cut_in_length: if stepping == Stepping::BeforeShares { InLength::Both } else { InLength::Greatest },
        weights: load.weights,
        meter: load.meter,
        prefers_late: rules.prefer == Some(Prefer::Late),
        window_cost: checked("window-cost", rules.window_cost, Number::ZERO, cost)?,
        step_cost: checked("step-cost", rules.step_cost, Number::ZERO, finite)?,
        move_cost: checked("move-cost", rules.move_cost, Number::ZERO, cost)?,
        edge_cost: checked("edge-cost", rules.edge_cost, Number::ZERO, cost)?,
        hops: checked("hops", rules.hops, 1, at_least_one)?,
        min_stay: checked("min-stay", rules.min_stay, 1, |span| at_least_one(span.steps(&table.labels)?))?,
        max_moves: rules.max_moves.unwrap_or(usize::MAX),
        minimize: rules.minimize,
    };
    waive_needless_rules(&mut resolved, rules, stepping);
    resolved.periods = periods.choose(&resolved, table, &Resources::new())?;
    Ok((resolved, periods))
}

/// A rule about windows would be undone by a gap within one.
fn cutting(rules: &Rules) -> Cutting {
    let limits_windows = rules.length.is_some() || rules.windows.is_some() || rules.rest.is_some();
    if limits_windows || rules.window_cost.is_some() { Cutting::AtWindowEnds } else { Cutting::Anywhere }
}

fn waive_needless_rules(resolved: &mut ResolvedRules, rules: &Rules, stepping: Stepping) {
    if resolved.quota.most == 0 {
        // With nothing left to do, the empty plan is legal.
        resolved.longest_rest = usize::MAX;
        resolved.before = Before::Nothing;
        resolved.on.clear();
    } else if rules.energy.is_some() && stepping != Stepping::BeforeShares {
        waive_for_a_small_energy(resolved);
    }
}

/// An energy that takes less time than the least length runs in one window of any length.
fn waive_for_a_small_energy(resolved: &mut ResolvedRules) {
    let least_window = resolved.amount.step.times((resolved.length.least as u64).into());
    if resolved.amount.most.is_some_and(|most| most < least_window) {
        let most = resolved.windows.most.min(1);
        resolved.windows = Bounds { least: resolved.fewest_windows().min(1), most };
        resolved.length = Bounds::ANY;
    }
}

/// The steps that overlap a time of `--on` which has not yet passed.
fn on_steps(rules: &Rules, table: &Table) -> Result<Vec<Range<usize>>> {
    let ticks = rules.on_ticks(table)?;
    let Some(times) = table.labels.as_times() else { return Ok(Vec::new()) };
    let to_come = ticks.into_iter().filter(|interval| table.horizon.at.is_none_or(|now| now < interval.end));
    let runs = to_come.map(|interval| {
        let next = times.first_from(interval.start);
        let first = if next > 0 && times.end(next - 1) > interval.start { next - 1 } else { next };
        first..times.first_from(interval.end)
    });
    Ok(merged(runs.filter(|run| !run.is_empty())))
}
