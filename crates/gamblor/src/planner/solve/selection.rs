//! The commonest request needs no automaton: a load at one place, with nothing but an exact amount for each period.
//!
//! Its steps are independent, so the best plan takes each period's best steps. Selection finds those in linear time,
//! whatever the amount is. Ties go to the earlier step, as they do in the automaton.

use std::borrow::Cow;
use std::ops::Range;

use gamblor_kernel::{Leg, Path, Stop, max, min};

use crate::planner::best::Best;
use crate::planner::compile::{Compiled, Sum, Task, run};
use crate::planner::query::{Query, Relaxing, Wanted};
use crate::planner::rules::{Portion, State, may_cut_a_step};
use crate::problem::{Before, Bounds, Cutting, Demand, Period, ResolvedRules};
use crate::{Number, Result};

/// Up to this many best values are kept in order as they come, which needs no branch.
const FEW: usize = 8;

/// A period's rewards are all held at once. A longer one is left to the automaton, which needs less memory.
const LONGEST_PERIOD: usize = 1 << 20;

/// Whether no rule links one step to another, apart from an exact amount.
fn steps_are_independent(query: &Query) -> bool {
    // Every field is named, so that whoever adds a rule must decide about it here.
    let ResolvedRules {
        start: _,
        end: _,
        pins: _,
        on,
        periods,
        length,
        amount,
        quota: _,
        fills: _,
        windows,
        rest,
        longest_rest,
        before,
        short_start,
        cutting,
        cut_in_length: _,
        weights: _,
        meter: _,
        prefers_late: _,
        window_cost,
        step_cost: _,
        move_cost: _,
        edge_cost: _,
        hops: _,
        min_stay: _,
        max_moves: _,
        minimize: _,
    } = query.rules;
    let network = &query.problem.network;
    let has_one_route = network.places == 1 && network.no_stay.is_empty();
    let is_any_plan_wanted = query.wanted == Wanted::AnyPlan && query.barred.is_empty();
    let has_exact_amount = amount.least > Number::ZERO && amount.most == Some(amount.least);
    let has_free_windows = *length == Bounds::ANY && *windows == Bounds::ANY && *window_cost == Number::ZERO;
    let has_free_rests = rest.is_none() && *longest_rest == usize::MAX && *before == Before::Nothing;
    let are_steps_alike = on.is_empty() && short_start.is_none();
    let has_free_cuts = || *cutting == Cutting::Anywhere || !may_cut_a_step(amount);
    let are_demands_full = || periods.iter().all(|period| !matches!(period.demand, Demand::Reduced(_)));
    has_one_route
        && is_any_plan_wanted
        && has_exact_amount
        && has_free_windows
        && has_free_rests
        && are_steps_alike
        && has_free_cuts()
        && are_demands_full()
}

/// Whether a query is solved by selection.
pub(crate) fn is_selected(query: &Query) -> bool {
    let is_short = |period: &Period| period.steps.len() <= LONGEST_PERIOD;
    query.relaxing == Relaxing::WhereItPays && steps_are_independent(query) && query.rules.periods.iter().all(is_short)
}

/// The best path of each problem of a query that [`is_selected`], or `None` for one with no legal path.
pub(crate) fn select_each(query: &Query) -> Result<Vec<Option<Best>>> {
    let none_legal = || query.problems.clone().map(|_| None).collect();
    Ok(run(query, Selection)?.unwrap_or_else(none_legal))
}

struct Selection;

impl Task for Selection {
    type Answer = Vec<Option<Best>>;

    const BUILDS_AUTOMATON: bool = false;

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<Self::Answer>, Stop> {
        let mut selector = Selector::new(compiled);
        let mut rewards = Blocks { compiled, held: 0..0, rewards: Cow::Borrowed(&[]) };
        let mut all = Vec::new();
        for problem in 0..compiled.query.problems.len() {
            let path = selector.path(&mut rewards, problem)?;
            all.push(path.and_then(|path| Best::new(compiled, path)));
        }
        Ok(Some(all))
    }
}

/// The rewards of all the problems, read a block at a time.
struct Blocks<'a, T: Sum> {
    compiled: &'a Compiled<'a, T>,
    held: Range<usize>,
    rewards: Cow<'a, [T]>,
}

impl<T: Sum> Blocks<'_, T> {
    /// The rows come in order.
    fn read(&mut self, rows: Range<usize>) -> Result<&[T], Stop> {
        if rows.end > self.held.end {
            let query = self.compiled.query;
            let all_rows = query.rules.steps() * query.problems.len();
            self.compiled.rewards.poll(rows.start as u64, all_rows as u64)?;
            self.held = rows.start..(rows.start + self.compiled.rewards.block_steps()).clamp(rows.end, all_rows);
            self.rewards = self.compiled.checked_rewards(self.held.clone())?;
        }
        Ok(&self.rewards[rows.start - self.held.start..rows.end - self.held.start])
    }
}

struct Selector<T> {
    /// How many steps each period plays.
    count: usize,
    /// How many times a whole step's reward counts, and that of the step that is cut short, if one is.
    whole_weight: T,
    cut_weight: Option<T>,
    /// What each played step adds beside its reward.
    bonus: T,
    scratch: Vec<T>,
}

impl<T: Sum> Selector<T> {
    fn new(compiled: &Compiled<T>) -> Self {
        let rules = compiled.query.rules;
        let weight = |portion: Portion| compiled.costs.weight(&State { portion, ..State::default() });
        let has_cut = may_cut_a_step(&rules.amount);
        Self {
            count: rules.quota.least,
            whole_weight: weight(Portion::Whole),
            cut_weight: has_cut.then(|| weight(Portion::Cut { index: 0, ends_window: false })),
            bonus: compiled.costs.rate(&State { is_playing: true, ..State::default() }).map_or(T::ZERO, |it| it.bonus),
            scratch: Vec::new(),
        }
    }

    /// `None` if a period has too few open steps.
    fn path(&mut self, blocks: &mut Blocks<T>, problem: usize) -> Result<Option<Path<T>>, Stop> {
        let rules = blocks.compiled.query.rules;
        let first_row = problem * rules.steps();
        let legs = vec![Leg { place: 0, first: 0, last: rules.steps() as u32 - 1 }];
        let mut path = Path { total: T::ZERO, legs, windows: Vec::new() };
        for period in rules.periods.iter() {
            let rewards = blocks.read(first_row + period.steps.start..first_row + period.steps.end)?;
            if period.is_planned() && self.select(rewards, period.steps.clone(), &mut path).is_none() {
                return Ok(None);
            }
        }
        Ok(Some(path))
    }

    /// Plays the best steps of one period. `None` if too few of them are open.
    fn select(&mut self, rewards: &[T], steps: Range<usize>, path: &mut Path<T>) -> Option<()> {
        let threshold = self.worst_of_the_best(rewards).filter(|&reward| reward > T::NONE)?;
        let mut ties_wanted = self.count - rewards.iter().filter(|&&reward| reward > threshold).count();
        let earlier_windows = path.windows.len();
        for (step, &reward) in steps.zip(rewards) {
            let is_tied = reward == threshold;
            if reward < threshold || (is_tied && ties_wanted == 0) {
                continue;
            }
            ties_wanted -= usize::from(is_tied);
            let cut_weight = self.cut_weight.filter(|_| is_tied && ties_wanted == 0);
            path.total = path.total.plus((reward * cut_weight.unwrap_or(self.whole_weight)).plus(self.bonus));
            match path.windows[earlier_windows..].last_mut() {
                Some(window) if window.end() + 1 == step => *window = *window.start()..=step,
                _ => path.windows.push(step..=step),
            }
        }
        Some(())
    }

    /// The lowest of the `count` highest rewards.
    fn worst_of_the_best(&mut self, rewards: &[T]) -> Option<T> {
        if self.count > rewards.len() {
            return None;
        }
        if self.count <= FEW {
            return Some(highest_few(rewards)[self.count - 1]);
        }
        self.scratch.clear();
        self.scratch.extend_from_slice(rewards);
        // No reward is NaN, so any two compare.
        let descending = |one: &T, other: &T| other.partial_cmp(one).unwrap_or(std::cmp::Ordering::Equal);
        Some(*self.scratch.select_nth_unstable_by(self.count - 1, descending).1)
    }
}

/// The highest rewards, in descending order.
fn highest_few<T: Sum>(rewards: &[T]) -> [T; FEW] {
    let mut highest = [T::NONE; FEW];
    for &reward in rewards.iter().filter(|&&reward| reward > T::NONE) {
        // Each entry is the old one, the one before it, or the reward, whichever lies in the middle.
        let old = highest;
        highest[0] = max(old[0], reward);
        for index in 1..FEW {
            highest[index] = max(old[index], min(old[index - 1], reward));
        }
    }
    highest
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::planner::solve::first_best;
    use crate::{Edges, Labels, Problem, Rules, Table};

    /// Prices are in quarters, so that sums in `f64` are exact too.
    fn problem(rng: &mut ChaCha8Rng) -> Problem {
        let steps = rng.random_range(2..70);
        let spread = *[1, 3, 400].choose(rng).unwrap();
        let price =
            |_| if rng.random_bool(0.1) { f64::NAN } else { f64::from(rng.random_range(-spread..=spread)) / 4.0 };
        let prices = Vec::from_iter(std::iter::once(1.0).chain((1..steps).map(price)));
        let table = if rng.random() {
            Table::from_cells(prices, 1)
        } else {
            Table::from_rows(prices.chunks(1).map(<[f64]>::to_vec))
        };
        let hours = Labels::times(0..steps, Duration::from_hours(1), None).unwrap();

        let count = rng.random_range(1..12);
        let mut options = vec![(*["minimize", "maximize"].choose(rng).unwrap(), "true".to_owned())];
        if rng.random() {
            options.push(("quota", count.to_string()));
        } else {
            let energy = f64::from(count) * 2.0 - f64::from(rng.random_range(0..4)) / 2.0;
            options.extend([("energy", format!("{energy}kWh")), ("power", "2kW".into()), ("unit", "kWh".into())]);
        }
        if rng.random() {
            options.extend([("per", rng.random_range(count..30).to_string()), ("short", "skip".into())]);
        }
        options.extend(rng.random_bool(0.3).then(|| ("step-cost", "0.25".into())));
        let rules = options.iter().fold(Rules::new(), |rules, (name, value)| rules.set(name, value).unwrap());
        Problem::new(&table.unwrap().with_labels(hours).unwrap(), &Edges::line(), &rules).unwrap()
    }

    #[test]
    fn it_finds_the_path_that_the_automaton_finds() {
        let mut legal = 0;
        for seed in 0..400 {
            let problem = problem(&mut ChaCha8Rng::seed_from_u64(seed));
            let query = &Query::new(&problem);
            assert!(steps_are_independent(query), "seed {seed}");
            let parts = |best: Option<Best>| best.map(|best| (best.total, best.legs, best.windows));
            let selected = parts(select_each(query).unwrap().remove(0));
            legal += usize::from(selected.is_some());
            let full = Query { relaxing: Relaxing::Forced(None), ..query.clone() };
            assert_eq!(selected, parts(first_best(&full, None).unwrap()), "seed {seed}");
        }
        assert!(legal > 300, "only {legal} problems have a legal plan");
    }
}
