//! What a plan adds up to, and that it plays no closed cell.

use super::FirstBreach;
use super::windows::{past, period_of};
use crate::problem::Weights;
use crate::table::Cursor;
use crate::{Number, Problem, Result, Stay, Step, Window};

/// `fares` are the costs of arriving at each stay. The total means nothing if a rule is broken.
pub(super) fn judge(
    verdict: &mut FirstBreach,
    stays: &[Stay],
    fares: Vec<Number>,
    windows: &[Window],
) -> Result<Number> {
    let Problem { terms, table, resources, .. } = verdict.problem;
    let charge = if terms.minimize { Number::plus } else { Number::minus };
    let (mut arrivals, mut rewards) = (stays.iter().zip(fares).peekable(), Cursor::new(table, resources));
    let (mut total, mut here, mut period, mut played) = (Number::ZERO, None, 0, 0);
    let first_broken = verdict.earliest.as_ref().map_or(usize::MAX, |(step, _)| step.0);
    for &window in windows {
        if period_of(terms, window.first) != period {
            (period, played) = (period_of(terms, window.first), 0);
        }
        for step in (window.first.0..first_broken.min(window.last.0 + 1)).map(Step) {
            if step.0.is_multiple_of(1 << 16) {
                resources.report("checking", step.0 as u64, table.steps() as u64)?;
            }
            while let Some((stay, fare)) = arrivals.next_if(|(stay, _)| stay.first <= step) {
                (here, total) = (Some(stay), charge(total, fare)?);
            }
            let position = past(terms, window) + step.0 - window.first.0;
            if position == 0 {
                total = charge(total, terms.window_cost)?;
            }
            let mut reward = Number::ZERO;
            if let Some(stay) = here.filter(|stay| step <= stay.last) {
                let Some(open) = rewards.reward(step, stay.place)? else {
                    let name = verdict.name(stay.place);
                    verdict.broken(step, |_| format!("it plays at {name}, which is closed"));
                    return Ok(total);
                };
                played += 1;
                reward = open.times(match &terms.weights {
                    Weights::ByPosition(weights) => weights[position],
                    Weights::LastDiffers { last, .. } if played == terms.quota.most => *last,
                    Weights::Even(usual) | Weights::LastDiffers { usual, .. } => *usual,
                });
            }
            total = total.plus(charge(reward, terms.step_cost)?)?;
        }
    }
    arrivals.try_fold(total, |total, (_, fare)| charge(total, fare))
}
