//! When one load of a site runs.

use std::ops::Range;

use crate::dispatch::Question;
use crate::{Number, Plan, Result, Step, Window};

/// A load, and when it runs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlannedLoad {
    /// As the site names it.
    pub name: String,
    /// The steps of each window.
    pub windows: Vec<Window>,
    /// When each window begins and ends, in microseconds since 1970.
    pub runs: Vec<Range<i64>>,
    /// Its mean power on each step, in kW.
    pub powers: Vec<f64>,
    /// What it draws, in kWh.
    pub energy: f64,
    /// With `short = "fill"`, how much it lacks: kWh of its `energy`, or else steps of its `quota`.
    pub short: f64,
    counts_energy: bool,
}

impl PlannedLoad {
    /// The site's loads, given a plan and the mean powers for each of the question's parts.
    pub(super) fn all(question: &Question, plans: &[Plan], powers: &[Vec<f64>]) -> Result<Vec<Self>> {
        let idle = Self { powers: vec![0.0; question.model.steps.len()], ..Self::default() };
        let mut loads: Vec<_> = question.names.iter().map(|name| Self { name: name.clone(), ..idle.clone() }).collect();
        for ((part, plan), powers) in question.parts.iter().zip(plans).zip(powers) {
            loads[part.load].add(plan, part.first_step, powers)?;
        }
        Ok(loads)
    }

    fn add(&mut self, plan: &Plan, first_step: usize, powers: &[f64]) -> Result<()> {
        for (index, window) in plan.windows().iter().enumerate() {
            let [first, last] = [window.first, window.last].map(|step| Step(first_step + step.0));
            self.windows.push(Window { first, last });
            self.runs.extend(plan.switching_ticks(index));
        }
        for (sum, power) in self.powers.iter_mut().zip(powers) {
            *sum += power;
        }
        self.energy += plan.energy()?.map_or(0.0, Number::to_f64);
        self.short += plan.short()?.map_or(0.0, Number::to_f64);
        self.counts_energy = plan.problem().rules.energy.is_some();
        Ok(())
    }

    /// [`short`](Self::short) with its unit, such as `1.5 kWh`, unless it is nothing.
    pub fn shortfall(&self) -> Option<String> {
        let rounded = (self.short * 100.0).round() / 100.0;
        (rounded > 0.0).then(|| format!("{rounded} {}", if self.counts_energy { "kWh" } else { "steps" }))
    }

    /// What it draws at the moment when the first step begins. A window may begin later within that step.
    pub(crate) fn power_at_start(&self, first_step: Range<i64>) -> f64 {
        let Some(run) = self.runs.first().filter(|run| run.start <= first_step.start) else { return 0.0 };
        let ticks_on = run.end.min(first_step.end) - first_step.start;
        self.powers[0] * (first_step.end - first_step.start) as f64 / ticks_on.max(1) as f64
    }
}
