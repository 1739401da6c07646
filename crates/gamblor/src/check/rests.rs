//! The rules of the steps outside the windows: how few may part two, and how many may pass in a row.

use super::verdict::Verdict;
use crate::message::counted;
use crate::plan::CutStep;
use crate::problem::{Before, Cutting, ResolvedRules};
use crate::{Step, Window};

pub(super) fn judge(verdict: &mut Verdict, windows: &[Window], cuts: &[CutStep]) {
    let rules = &verdict.problem.resolved;
    for index in 0..=windows.len() {
        let last_played = index.checked_sub(1).map(|before| windows[before].last);
        let next = windows.get(index).map(|window| window.first);
        let end = next.map_or(rules.steps(), |next| next.0);
        let rest = match last_played {
            Some(last) => end - last.0 - 1,
            None => first_rest(rules, end),
        };
        if rest > rules.longest_rest {
            let most = rules.longest_rest;
            verdict.broken(Step(end - (rest - most)), |shell| {
                format!("it has rested for {}, but {} allows {most}", counted(most + 1, "step"), shell.option("rest"))
            });
        }
        let Some(next) = next else { break };
        let shortest = shortest_rest(rules, last_played, next, cuts);
        if rest < shortest {
            verdict.broken(next, |shell| {
                format!(
                    "a window begins after {} of rest, but {} demands {shortest}",
                    counted(rest, "step"),
                    shell.option("rest")
                )
            });
        }
    }
}

/// The whole steps of rest before step `end`, if none of those steps is played.
fn first_rest(rules: &ResolvedRules, end: usize) -> usize {
    let earlier = if let Before::Rested(steps) = rules.before { steps } else { 0 };
    let began_within_step_0 = rules.short_start.is_some_and(|start| !start.counts_as_rest);
    earlier + end.saturating_sub(began_within_step_0.into())
}

fn shortest_rest(rules: &ResolvedRules, last_played: Option<Step>, next: Step, cuts: &[CutStep]) -> usize {
    let Some(last) = last_played else {
        let carries_on = rules.running().is_some() && next == Step(0);
        return if rules.before == Before::Nothing || carries_on { 0 } else { rules.rest.unwrap_or(0) };
    };
    // By default two windows need only be apart, as a new period or the gap after a cut keeps them.
    let has_gap = rules.cutting == Cutting::Anywhere && CutStep::find(cuts, last).is_some();
    let are_apart = has_gap || rules.period_of(last.0) != rules.period_of(next.0);
    rules.rest.unwrap_or(usize::from(!are_apart))
}
