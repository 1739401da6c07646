//! The plans that the best one is compared with.
//!
//! A schedule's saving is measured against *playing at once*. Which steps that plays is worked out here. All the others
//! are then barred, so the minimums leave the search no choice but the route.

use std::ops::Range;

use super::query::{Query, Wanted};
use super::rules::may_cut_a_step;
use super::solve::{best_plan, best_total};
use crate::problem::{Bounds, Demand, InLength, OpenSteps, Period, Played, ResolvedRules};
use crate::{Number, Plan, Problem, Result};

/// The best total among the plans that never move, or `None` if none of them is legal.
pub(crate) fn total_without_moving(problem: &Problem) -> Result<Option<Number>> {
    let rules = ResolvedRules { max_moves: 0, ..ResolvedRules::clone(&problem.resolved) };
    best_total(&Query::new(problem).with_rules(&rules))
}

/// The best total among the plans that play the first step, or `None` if none of them is legal.
pub(crate) fn total_beginning_at_once(problem: &Problem) -> Result<Option<Number>> {
    best_total(&Query { wanted: Wanted::BeginningAtOnce, ..Query::new(problem) })
}

impl Plan {
    /// The plan that plays at once: from each period's first open step on, without a break, until the minimums are
    /// met, along the best route for that. It waits only through closed steps. So it takes no notice of the rests, the
    /// greatest length, the most windows, a price cap or the steps that must be played.
    ///
    /// `None` if the rules state no minimum, or no route can play those steps. It takes at most the time of
    /// [`Problem::plan`].
    ///
    /// # Errors
    /// Those of [`Problem::plan`], but for there being no legal plan.
    pub fn at_once(&self) -> Result<Option<Plan>> {
        if !self.problem().resolved.must_play() {
            return Ok(None);
        }
        let problem = &self.problem().by_money_alone();
        let mut rules = without_forced_breaks(&problem.resolved);
        let played = play_first_steps(problem, &mut rules)?;
        let own = self.windows().iter().map(|window| window.first.0..window.last.0 + 1);
        let is_plain = self.cuts.is_empty() && !self.problem().weighs_more_than_money;
        if self.is_best && is_plain && own.eq(played.iter().cloned()) {
            return Ok(Some(self.rival()));
        }
        let ends = [0].into_iter().chain(played.iter().map(|run| run.end));
        let starts = played.iter().map(|run| run.start).chain([problem.table.steps()]);
        let barred = &Vec::from_iter(ends.zip(starts).map(|(end, start)| end..start).filter(|gap| !gap.is_empty()));
        best_plan(&Query { barred, ..Query::new(problem).with_rules(&rules) })
    }
}

/// The rules without the limits that would force a break.
fn without_forced_breaks(rules: &ResolvedRules) -> ResolvedRules {
    let mut lenient = ResolvedRules {
        windows: Bounds::at_least(rules.windows.least),
        rest: Some(0),
        longest_rest: usize::MAX,
        on: Vec::new(),
        prefers_late: false,
        ..rules.clone()
    };
    let least = rules.amount.least;
    let least_in_windows = rules.fewest_windows().saturating_mul(rules.length.least.max(1));
    let amount_decides = rules.quota.least >= least_in_windows.clamp(1, rules.quota.most);
    if !rules.weights.profile.is_empty() {
        lenient.set_amount(least, None);
    } else if amount_decides {
        lenient.length = Bounds::ANY;
        lenient.set_amount(least, Some(least));
    } else {
        lenient.length = Bounds::at_least(rules.length.least);
        lenient.set_amount(least, None);
    }
    lenient
}

/// The earliest runs of open steps that meet the minimums of each period.
///
/// It also changes the rules to fit them: only a period's last step may be cut short, and with `--short fill`, a period
/// demands no more than it has.
fn play_first_steps(problem: &Problem, rules: &mut ResolvedRules) -> Result<Vec<Range<usize>>> {
    let mut open = OpenSteps::new(&problem.table, &problem.resources);
    let may_cut = may_cut_a_step(&rules.amount) && rules.amount.most.is_some();
    let mut periods = rules.periods.to_vec();
    let mut played = Vec::new();
    for period in periods.iter_mut().filter(|period| period.is_planned()) {
        let runs = first_runs(period, rules, &mut open)?;
        let has_short_start = rules.amount.short_start.is_some() && runs.first().is_some_and(|run| run.start == 0);
        let own = Played { steps: runs.iter().map(Range::len).sum(), has_short_start };
        let is_short = rules.fills && own.steps < rules.amount.uncut_steps(has_short_start).least;
        period.demand = if is_short { Demand::Reduced(own) } else { Demand::Full };
        if let Some((last, earlier)) = runs.split_last().filter(|_| may_cut) {
            rules.on.extend(earlier.iter().cloned().chain((last.len() > 1).then(|| last.start..last.end - 1)));
        }
        played.extend(runs);
    }
    rules.periods = periods.into();
    Ok(played)
}

fn first_runs(period: &Period, rules: &ResolvedRules, open: &mut OpenSteps) -> Result<Vec<Range<usize>>> {
    let shortest = rules.length.least.max(1);
    // A window with a profile cannot be drawn out: it takes a whole further one to play more.
    let stride = if rules.length.most == shortest && !rules.weights.profile.is_empty() { shortest } else { 1 };
    let mut first = period.steps.start;
    let mut past = rules.running().filter(|_| first == 0).map_or(0, |past| past.min(shortest));
    let starts_short = first == 0 && rules.short_start.is_some() && open.is_open(0)?;
    // A short step 0 that does not count toward the least length makes its window a step longer.
    let mut extra = usize::from(starts_short && rules.length.least > 0 && rules.start_in_length() != InLength::Both);
    if extra > 0 && !rules.weights.profile.is_empty() && rules.start_in_length() == InLength::Greatest {
        first += 1;
        extra = 0;
    }
    let mut steps = rules.amount.steps_to_reach(rules.amount.least, starts_short && rules.amount.short_start.is_some());
    let mut windows = rules.fewest_windows();
    let mut runs = Vec::new();
    while (steps > 0 || windows > 0) && first < period.steps.end {
        let wanted = windows.max(1).saturating_mul(shortest).max(steps.saturating_add(past).saturating_sub(extra));
        let wanted = (wanted.div_ceil(stride).saturating_mul(stride) - past).saturating_add(extra);
        let room = open.leading(first..period.steps.end.min(first.saturating_add(wanted)))?;
        let length = (past + room).saturating_sub(extra) / stride * stride;
        if length >= shortest {
            let run = first..first + length + extra - past;
            steps = steps.saturating_sub(run.len());
            windows = windows.saturating_sub(length / shortest);
            runs.extend((!run.is_empty()).then_some(run));
        }
        first += room + 1;
        past = 0;
        extra = 0;
    }
    Ok(runs)
}
