//! An arc of a load's automaton, in kW, kWh and money.

use super::filling::filled_kwh_a_step;
use crate::Number;
use crate::planner::rules::{Action, Event, Portion, RuleSet, State};
use crate::problem::{ResolvedRules, difference};

/// What a load does on one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoadArc {
    /// Its state after the step before, and after this one.
    pub(crate) from: u32,
    pub(crate) to: u32,
    /// The mean power over the step, or over what is left of step 0.
    pub(crate) mean_kw: f64,
    /// The power while the load is on.
    pub(crate) full_kw: f64,
    /// Its step cost and any window cost.
    pub(crate) charge: f64,
    /// What it adds toward its period's least amount.
    pub(crate) filled_kwh: f64,
    pub(super) event: Event,
}

impl LoadArc {
    /// The arc between two states, which are not numbered yet.
    pub(super) fn new(rules: &ResolvedRules, rule_set: &RuleSet, from: &State, event: Event, to: &State) -> Self {
        let idle = Self { from: 0, to: 0, mean_kw: 0.0, full_kw: 0.0, charge: 0.0, filled_kwh: 0.0, event };
        let Some(meter) = rules.meter.as_ref().filter(|_| event.plays()) else { return idle };
        let quota = &rule_set.quota;
        let kilowatt_hours =
            |weight: Number| meter.kilowatt_hours(weight).to_f64() / rules.weights.denominator.to_f64();
        let hours = meter.seconds.to_f64() / 3600.0;
        let start = rules.short_start.filter(|_| event.advance.begins());

        let whole = rules.weights.at(to.length.saturating_sub(1));
        let full_kw = kilowatt_hours(whole) / hours;
        let mean_kw = match event.portion {
            Portion::Cut { index, .. } => {
                let hours_left = hours * start.map_or(1.0, |start| start.share.to_f64());
                kilowatt_hours(quota.cuts[usize::from(index)].weight) / hours_left
            }
            Portion::Whole | Portion::ShortStart => full_kw,
        };
        let window_cost = if event.action == Action::Open { rules.window_cost.to_f64() } else { 0.0 };
        let is_new_period = event.advance.begins() || event.advance.period_left.is_some();
        let filled_before = if is_new_period { Number::ZERO } else { quota.filled(from) };
        let filled_steps = difference(quota.filled(to), filled_before).to_f64() / rules.amount.step.to_f64();
        let filled_kwh = if rules.fills { filled_steps * filled_kwh_a_step(rules) } else { 0.0 };
        Self { mean_kw, full_kw, charge: rules.step_cost.to_f64() + window_cost, filled_kwh, ..idle }
    }
}
