//! How much a load with `--short fill` must get, where the limits of a site may leave it less than it gets alone.

use crate::planner::answers::with_fill_settled;
use crate::planner::solve::{demanding_no_more_than, demanding_nothing};
use crate::problem::ResolvedRules;
use crate::{Plan, Problem, Result};

/// What a load with `--short fill` must get.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Filling<'a> {
    /// The most that it could get if it were alone.
    AsAlone,
    /// Nothing: the caller must reward [`filled_kwh`](super::LoadArc::filled_kwh).
    AnyAmount,
    /// In each period, what it gets in this plan.
    AsIn(&'a Plan),
}

impl Filling<'_> {
    /// The problem whose periods demand this.
    pub(crate) fn applied_to(self, problem: &Problem) -> Result<Problem> {
        let rules = &problem.resolved;
        Ok(match self {
            _ if !rules.fills => problem.clone(),
            Self::AsAlone => with_fill_settled(problem)?.into_owned(),
            Self::AnyAmount => problem.with_resolved(demanding_nothing(rules)),
            Self::AsIn(plan) => {
                problem.with_resolved(demanding_no_more_than(rules, &plan.legs, plan.windows().iter().copied()))
            }
        })
    }
}

/// What one step adds toward a least amount. The steps of a profile all count alike, as 1 kW.
pub(super) fn filled_kwh_a_step(rules: &ResolvedRules) -> f64 {
    match &rules.meter {
        Some(meter) if rules.weights.profile.is_empty() => {
            meter.kilowatt_hours(rules.weights.whole).to_f64() / rules.weights.denominator.to_f64()
        }
        Some(meter) => meter.seconds.to_f64() / 3600.0,
        None => 0.0,
    }
}

/// What a plan lacks of its least amounts, in the same measure.
pub(crate) fn lacking_kwh(plan: &Plan) -> Result<f64> {
    let Problem { rules, resolved, .. } = plan.problem();
    let short = plan.short()?.map_or(0.0, |short| short.to_f64());
    Ok(match &resolved.meter {
        Some(meter) if rules.energy.is_some() => short / meter.efficiency.to_f64(),
        _ => short * filled_kwh_a_step(resolved),
    })
}
