//! From a problem to the kernel's terms, and back.
//!
//! [`rules`] says what must be counted, and [`automaton`] turns that into layers. [`calendar`] says what each step allows.
//! [`outline`], [`moves`] and [`tariff`] complete the [`model`], [`rewards`] feeds it, and [`question`] picks the type to sum
//! in. No rule has a solver of its own, though a large count is [`priced`] where that is quicker than its layers.

mod at_once;
mod automaton;
mod best;
mod blame;
mod calendar;
mod cells;
mod gates;
mod model;
mod moves;
mod outline;
mod priced;
mod question;
mod refusal;
mod rewards;
mod rules;
mod state;
mod sum;
mod tariff;

use std::ops::Range;

pub(crate) use best::{Best, best, is_priced, may_stop_late};
pub(crate) use cells::{regret, totals};
pub(crate) use outline::Aim;
pub(crate) use question::{Compiled, PlanningQuestion, Task};
pub(crate) use sum::Sum;

use crate::message::counted;
use crate::problem::{Before, Terms};
use crate::{Message, Number, Plan, Problem, Result, Step, Window};

pub(crate) fn plan(problem: &Problem) -> Result<Plan> {
    let mut plan = best_plan(PlanningQuestion::new(problem))?.ok_or_else(|| blame::no_legal_plan(problem))?;
    plan.is_best = true;
    plan.alternatives = alternatives(&plan)?;
    plan.notes = notes(&plan);
    Ok(plan)
}

/// Which plans to find the best of.
pub(crate) enum Rivals {
    All,
    ThatNeverMove,
    ThatBeginAtOnce,
}

pub(crate) fn best_total(problem: &Problem, rivals: Rivals) -> Result<Option<Number>> {
    let question = PlanningQuestion::new(problem);
    match rivals {
        Rivals::All => best::best_total(&question),
        Rivals::ThatNeverMove => best::best_total(&PlanningQuestion {
            terms: &Terms { max_moves: 0, ..Terms::clone(&problem.terms) },
            ..question
        }),
        Rivals::ThatBeginAtOnce => best::best_total(&PlanningQuestion { aim: Aim::BeginningAtOnce, ..question }),
    }
}

fn best_plan(question: PlanningQuestion) -> Result<Option<Plan>> {
    let Some(Best { total, legs, runs }) = best(&question)? else { return Ok(None) };
    let mut windows: Vec<_> =
        runs.into_iter().map(|run| Window { first: Step(*run.start()), last: Step(*run.end()) }).collect();
    join_touching(&mut windows, question.terms);
    Ok(Some(Plan::from_legs(question.problem, total, legs, windows)))
}

/// Makes one window of two that touch, where the rules allow.
fn join_touching(windows: &mut Vec<Window>, terms: &Terms) {
    if terms.rest != Some(0) {
        return;
    }
    let past = if let Before::Running(past) = terms.before { past } else { 0 };
    let period = |window: &Window| terms.periods.partition_point(|period| period.steps.end <= window.first.0);
    let mut counts = vec![0; terms.periods.len()];
    counts[0] = usize::from(past > 0 && windows.first().is_none_or(|window| window.first.0 > 0));
    windows.iter().for_each(|window| counts[period(window)] += 1);
    windows.dedup_by(|next, kept| {
        let (joined, count) = (Window { first: kept.first, last: next.last }, &mut counts[period(kept)]);
        let length = joined.length().saturating_add(if joined.first.0 == 0 { past } else { 0 });
        let touch = kept.last.0 + 1 == next.first.0 && period(kept) == period(next);
        let joins = touch && length <= terms.length.most && *count > terms.windows.least;
        if joins {
            (*kept, *count) = (joined, *count - 1);
        }
        joins
    });
}

fn alternatives(best: &Plan) -> Result<Vec<Plan>> {
    let problem = best.problem();
    let (mut found, mut barred) = (Vec::<Plan>::new(), Vec::<Range<usize>>::new());
    while found.len() < problem.rules.alternatives {
        barred.extend(found.last().unwrap_or(best).windows().iter().map(|window| window.first.0..window.last.0 + 1));
        barred.sort_by_key(|run| run.start);
        let Some(plan) =
            best_plan(PlanningQuestion { aim: Aim::WithAWindow, barred: &barred, ..PlanningQuestion::new(problem) })?
        else {
            break;
        };
        found.push(plan);
    }
    Ok(found)
}

fn notes(plan: &Plan) -> Vec<Message> {
    let Problem { terms, rules, network, .. } = plan.problem();
    let mut notes = Vec::new();
    let could_play = terms.windows.most > 0 && terms.quota.most > 0 && !terms.must_play();
    if plan.windows().is_empty() && could_play {
        notes.push(Message::new(|shell| {
            let [length, windows, quota] = ["length", "windows", "quota"].map(|option| shell.option(option));
            format!("no window does better than not playing; a minimum in {length}, {windows} or {quota} demands one")
        }));
    }
    if terms.minimize && rules.length.is_some() && rules.quota.is_none() && network.longest_duration() > 1 {
        notes.push(Message::new(|shell| {
            let [length, quota] = ["length", "quota"].map(|option| shell.option(option));
            format!("steps in transit cost nothing but count toward {length}; {quota} counts only the steps at a place")
        }));
    }
    if plan.alternatives.len() < rules.alternatives {
        let found = counted(plan.alternatives.len(), "alternative");
        notes.push(
            format!("{found} of the {} asked for: the steps left over hold no legal window", rules.alternatives).into(),
        );
    }
    notes
}
