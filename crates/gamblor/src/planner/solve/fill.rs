//! `--short fill`: how much each period can play, where not all of them can have their least amount.
//!
//! One search demands nothing, and instead pays a bonus for each part of a least amount that is met. The bonus outweighs
//! all rewards and costs, so the search meets as much as the other rules allow. What each period got there then becomes
//! its demand, and every later search is an ordinary one.

use std::borrow::Cow;
use std::sync::Arc;

use gamblor_kernel::{Kernel, Leg, Path, Stop};

use super::path::best_total;
use crate::planner::best::{played_in_each_period, windows_of};
use crate::planner::compile::{AutomatonArc, Compiled, run_in_doubles};
use crate::planner::query::Query;
use crate::problem::{Demand, Period, Played, ResolvedRules};
use crate::{Result, Window};

/// The query's rules, with the demand of each period lowered to what it can meet. They are unchanged without
/// `--short fill`, and if other rules leave no plan legal.
pub(in crate::planner) fn filled<'a>(query: &Query<'a>) -> Result<Cow<'a, ResolvedRules>> {
    let rules = query.rules;
    if !rules.fills || best_total(query)?.is_some() {
        return Ok(Cow::Borrowed(rules));
    }
    let lenient = demanding_nothing(rules);
    let lenient_query = query.with_rules(&lenient);
    let Some(rule_set) = lenient_query.rule_set() else { return Ok(Cow::Owned(lenient)) };
    let Some(path) = run_in_doubles(&lenient_query, &rule_set, fullest_path)? else { return Ok(Cow::Owned(lenient)) };
    Ok(Cow::Owned(demanding_no_more_than(rules, &path.legs, windows_of(&path))))
}

/// The rules, with the demand of each period lowered to what these windows play in it, where that is less.
pub(in crate::planner) fn demanding_no_more_than(
    rules: &ResolvedRules,
    legs: &[Leg],
    windows: impl Iterator<Item = Window>,
) -> ResolvedRules {
    let played = played_in_each_period(rules, legs, windows);
    let periods = rules.periods.iter().zip(played).map(|(period, played)| match period.demand {
        Demand::Full if rules.amount.uncut_steps(played.has_short_start).least > played.steps => {
            Period { demand: Demand::Reduced(played), ..period.clone() }
        }
        _ => period.clone(),
    });
    ResolvedRules { periods: periods.collect(), ..rules.clone() }
}

/// The rules, with no period bound to play any amount.
pub(in crate::planner) fn demanding_nothing(rules: &ResolvedRules) -> ResolvedRules {
    let lenient = |period: &Period| {
        let demand = if period.is_planned() { Demand::Reduced(Played::NOTHING) } else { Demand::Nothing };
        Period { demand, ..period.clone() }
    };
    let periods: Arc<[Period]> = rules.periods.iter().map(lenient).collect();
    ResolvedRules { periods, ..rules.clone() }
}

/// The path that meets the most of the least amounts. Rewards decide only among paths that meet equally much.
fn fullest_path(compiled: &Compiled<f64>) -> Result<Option<Path<f64>>, Stop> {
    let Some(automaton) = compiled.automaton() else { return Ok(None) };
    // A power of two keeps the sum of the bonuses exact.
    let bonus = (4.0 * compiled.extremes()?.path).max(f64::MIN_POSITIVE).log2().ceil().exp2();
    let quota = &compiled.rule_set.quota;
    let (model, timetable) = compiled.model(&automaton, &|arc: AutomatonArc| {
        let advance = automaton.events[arc.event].advance;
        let is_new_period = advance.begins() || advance.period_left.is_some();
        let before = if is_new_period { 0 } else { quota.filled_parts(&automaton.states[arc.from]) };
        bonus * (quota.filled_parts(&automaton.states[arc.to]) - before) as f64
    });
    compiled.search_in(model, &timetable, f64::best_path)
}
