//! What a plan adds up to, and that it plays no closed cell.

use super::verdict::Verdict;
use super::windows::past;
use crate::plan::CutStep;
use crate::problem::{InLength, ResolvedRules};
use crate::table::Cursor;
use crate::{Number, Place, Result, Stay, Step, Window};

/// Progress is reported every so many steps.
const REPORT_EVERY: usize = 1 << 16;

/// The plan's total in the table by which plans are chosen. It means nothing if a rule is broken.
///
/// `move_costs` are those of arriving at each stay.
pub(super) fn judge(
    verdict: &mut Verdict,
    stays: &[Stay],
    move_costs: Vec<Number>,
    windows: &[Window],
    cuts: &[CutStep],
) -> Result<Number> {
    let problem = verdict.problem;
    let rules = &problem.resolved;
    let add = if rules.minimize { Number::plus } else { Number::minus };
    let charge = |sum: Number, cost: Number| add(sum, rules.weights.enlarged(cost));
    let mut arrivals = stays.iter().zip(move_costs).peekable();
    let mut rewards = Cursor::new(problem.choice_table(), &problem.resources);
    let mut total = Number::ZERO;
    let mut here = None;
    for &window in windows {
        for step in (window.first.0..verdict.legal_steps().min(window.last.0 + 1)).map(Step) {
            if step.0.is_multiple_of(REPORT_EVERY) {
                problem.resources.report("checking", step.0 as u64, problem.table.steps() as u64)?;
            }
            while let Some((stay, cost)) = arrivals.next_if(|(stay, _)| stay.first <= step) {
                here = Some(stay);
                total = charge(total, cost)?;
            }
            if step == window.first && past(rules, window).is_none() {
                total = charge(total, rules.window_cost)?;
            }
            let mut earned = Number::ZERO;
            if let Some(stay) = here.filter(|stay| step <= stay.last) {
                let Some(reward) = rewards.reward(step, stay.place)? else {
                    return report_closed(verdict, step, stay.place).map(|()| total);
                };
                earned = reward.times(weight(rules, window, step, cuts));
            }
            total = total.plus(charge(earned, rules.step_cost)?)?;
        }
    }
    let total = arrivals.try_fold(total, |total, (_, cost)| charge(total, cost))?;
    Ok(rules.weights.reduced(total))
}

fn weight(rules: &ResolvedRules, window: Window, step: Step, cuts: &[CutStep]) -> Number {
    if let Some(cut) = CutStep::find(cuts, step) {
        return cut.weight;
    }
    if let Some(weight) = rules.weights.short_start.filter(|_| step == Step(0)) {
        return weight;
    }
    let skips_step_0 = window.first == Step(0) && rules.start_in_length() == InLength::Neither;
    rules.weights.at(past(rules, window).unwrap_or(0) + step.0 - window.first.0 - usize::from(skips_step_0))
}

fn report_closed(verdict: &mut Verdict, step: Step, place: Place) -> Result<()> {
    let name = verdict.name(place);
    let price = verdict.problem.table.reward(step, place)?;
    verdict.broken(step, |shell| match price {
        Some(price) => format!("it plays at {name}, whose price of {price} is above {}", shell.option("max-price")),
        None => format!("it plays at {name}, which is closed"),
    });
    Ok(())
}
