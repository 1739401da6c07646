//! A minimal conflict set: stated rules that block every plan together, and from which none can be dropped.

use crate::planner::query::Query;
use crate::planner::rules::CONSTRAINTS;
use crate::planner::solve::best_total;
use crate::problem::ResolvedRules;
use crate::{ErrorKind, Place, Problem, Result, Shell, Step};

/// A stated rule that can only take plans away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stated {
    Start,
    Pin(Step, Place),
    End,
    /// The one of the [`CONSTRAINTS`] with this index.
    Counted(usize),
    /// The cells that `--max-price` closes.
    MaxPrice,
}

pub(super) struct Conflict {
    /// The rules for the fewest first periods that have no legal plan. So the last of them is the one that blocks.
    pub(super) rules: ResolvedRules,
    pub(super) stated: Vec<Stated>,
}

impl Conflict {
    /// For a problem that has no legal plan.
    pub(super) fn find(problem: &Problem) -> Result<Self> {
        let rules = first_periods(&problem.resolved, fewest_blocking_periods(problem)?);
        let candidates = stated_rules(problem, &rules);
        let mut conflict = Self { rules, stated: candidates.clone() };
        conflict.shrink(problem, &candidates)?;
        conflict.add_enabling_rules(problem, &candidates)?;
        Ok(conflict)
    }

    /// Drops those of `candidates` that the conflict can do without.
    ///
    /// It drops them by halves, so that a thousand pins do not take a thousand searches. The last are tried first,
    /// since they are the ones that make a search dear.
    fn shrink(&mut self, problem: &Problem, candidates: &[Stated]) -> Result<()> {
        let without = Vec::from_iter(self.stated.iter().copied().filter(|rule| !candidates.contains(rule)));
        if blocks(problem, &only(&self.rules, &without), &without)? {
            self.stated = without;
        } else if candidates.len() > 1 {
            let (first, second) = candidates.split_at(candidates.len() / 2);
            self.shrink(problem, second)?;
            self.shrink(problem, first)?;
        }
        Ok(())
    }

    /// Adds each rule that could not be lifted, if the conflict would go away had it never been stated.
    fn add_enabling_rules(&mut self, problem: &Problem, candidates: &[Stated]) -> Result<()> {
        let lifted = only(&self.rules, &self.stated);
        for (index, constraint) in CONSTRAINTS.iter().enumerate() {
            let rule = Stated::Counted(index);
            let is_left_out = candidates.contains(&rule) && !self.stated.contains(&rule);
            let Some(withdraw) = constraint.withdraw.filter(|_| is_left_out) else { continue };
            let mut without = lifted.clone();
            withdraw(&mut without);
            if !blocks(problem, &without, &self.stated)? {
                self.stated.push(rule);
            }
        }
        Ok(())
    }
}

/// Once some first periods have no legal plan, more of them have none either. So this is a binary search.
fn fewest_blocking_periods(problem: &Problem) -> Result<usize> {
    let mut fewest = 1;
    let mut most = problem.resolved.periods.len();
    while fewest < most {
        let middle = fewest.midpoint(most);
        if blocks(problem, &first_periods(&problem.resolved, middle), &[Stated::MaxPrice])? {
            most = middle;
        } else {
            fewest = middle + 1;
        }
    }
    Ok(most)
}

/// The rules for so many periods alone.
fn first_periods(rules: &ResolvedRules, count: usize) -> ResolvedRules {
    let steps = rules.periods[count - 1].steps.end;
    ResolvedRules {
        periods: rules.periods[..count].into(),
        pins: rules.pins.iter().copied().filter(|(step, _)| step.0 < steps).collect(),
        on: rules.on.iter().filter(|run| run.start < steps).map(|run| run.start..run.end.min(steps)).collect(),
        end: rules.end.clone().filter(|_| count == rules.periods.len()),
        ..rules.clone()
    }
}

fn stated_rules(problem: &Problem, rules: &ResolvedRules) -> Vec<Stated> {
    let mut stated = Vec::from_iter(rules.start.is_some().then_some(Stated::Start));
    stated.extend(rules.pins.iter().map(|&(step, place)| Stated::Pin(step, place)));
    stated.extend(rules.end.is_some().then_some(Stated::End));
    let is_stated = |&index: &usize| (CONSTRAINTS[index].spelling)(problem, Shell::Rust).is_some();
    stated.extend((0..CONSTRAINTS.len()).filter(is_stated).map(Stated::Counted));
    stated.extend(problem.rules.max_price.is_some().then_some(Stated::MaxPrice));
    stated
}

/// Whether no plan is legal under these rules. The price cap holds if it is among `stated`.
fn blocks(problem: &Problem, rules: &ResolvedRules, stated: &[Stated]) -> Result<bool> {
    let uncapped = (!stated.contains(&Stated::MaxPrice)).then(|| problem.by_money_alone());
    match best_total(&Query::new(uncapped.as_ref().unwrap_or(problem)).with_rules(rules)) {
        Ok(total) => Ok(total.is_none()),
        // A search that is too large shows nothing, so those rules stay in the conflict.
        Err(error) if error.kind() == ErrorKind::TooLarge => Ok(false),
        Err(error) => Err(error),
    }
}

/// The rules with all but `kept` lifted.
fn only(rules: &ResolvedRules, kept: &[Stated]) -> ResolvedRules {
    let pin = |rule: &Stated| if let &Stated::Pin(step, place) = rule { Some((step, place)) } else { None };
    let mut lifted = ResolvedRules {
        start: rules.start.clone().filter(|_| kept.contains(&Stated::Start)),
        end: rules.end.clone().filter(|_| kept.contains(&Stated::End)),
        pins: kept.iter().filter_map(pin).collect(),
        ..rules.clone()
    };
    for (index, constraint) in CONSTRAINTS.iter().enumerate() {
        if !kept.contains(&Stated::Counted(index)) {
            (constraint.lift)(&mut lifted);
        }
    }
    lifted
}
