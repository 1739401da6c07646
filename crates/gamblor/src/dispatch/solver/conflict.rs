//! Why a site has no legal dispatch: the first step that is blocked, the limit, and a minimal set of loads.
//!
//! Each is found by asking the solver about a smaller site, in which nothing costs anything.

use super::effort::{Effort, Halt};
use super::graph::Graph;
use super::model::{Battery, Conditions, Model};
use super::scene::Scene;
use super::strategy::{Patience, Verdict, schedule};

/// The patience for each smaller site. A question that stays open only makes the conflict less small.
const PATIENCE: Patience = Patience { to_prove: 20_000_000, to_find: 20_000_000 };

#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// No legal dispatch gets to the end of this step.
    pub step: usize,
    pub limit: Limit,
    /// The loads that take part. Unless the export limit does too, the step would be open without any one of them.
    pub loads: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Import,
    Export,
    /// The final level, with the highest one that can be reached, in kWh, if that is known.
    FinalLevel(Option<f64>),
}

/// The conflict of a site that is known to be infeasible.
pub fn explain(model: &Model, graphs: &[Graph], effort: &Effort) -> Result<Conflict, Halt> {
    let mut trial = Trial { model: free_of_charge(model), graphs, loads: (0..graphs.len()).collect(), effort };
    let steps = model.steps.len();
    if let Some(battery) = model.battery
        && battery.final_level > 0.0
    {
        trial.set_ending(0.0, 0.0);
        if matches!(trial.verdict(steps)?, Verdict::Scheduled { .. }) {
            return trial.final_level_conflict(&battery);
        }
    }
    let blocked = trial.shortest_blocked()?;
    // Solar can always be curtailed, so only a negative demand can break the export limit.
    trial.model.grid.export_limit = f64::INFINITY;
    let is_export = model.steps[blocked - 1].demand < 0.0 && !trial.is_blocked(blocked)?;
    let limit = if is_export { Limit::Export } else { Limit::Import };
    trial.drop_bystanders(blocked)?;
    Ok(Conflict { step: blocked - 1, limit, loads: trial.loads })
}

fn free_of_charge(model: &Model) -> Model {
    Model {
        steps: model.steps.iter().map(|&step| Conditions { buy: 0.0, sell: 0.0, ..step }).collect(),
        grid: model.grid,
        battery: model.battery.map(|battery| Battery { wear: 0.0, final_value: 0.0, ..battery }),
    }
}

/// A smaller site to ask about.
struct Trial<'a> {
    model: Model,
    graphs: &'a [Graph],
    loads: Vec<usize>,
    effort: &'a Effort<'a>,
}

impl Trial<'_> {
    /// The verdict on the first `steps` steps.
    fn verdict(&self, steps: usize) -> Result<Verdict, Halt> {
        let model = Model { steps: self.model.steps[..steps].to_vec(), ..self.model };
        let mut graphs = Vec::new();
        for &load in &self.loads {
            let mut layers = self.graphs[load].layers[..steps].to_vec();
            layers.iter_mut().flat_map(|layer| &mut layer.arcs).for_each(|arc| arc.cost = 0.0);
            graphs.push(Graph { layers });
        }
        schedule(&Scene::new(&model, &graphs), PATIENCE, self.effort)
    }

    fn is_blocked(&self, steps: usize) -> Result<bool, Halt> {
        Ok(matches!(self.verdict(steps)?, Verdict::Infeasible))
    }

    fn set_ending(&mut self, final_level: f64, final_value: f64) {
        self.model.battery = self.model.battery.map(|battery| Battery { final_level, final_value, ..battery });
    }

    /// The fewest steps that are blocked, by bisection.
    fn shortest_blocked(&self) -> Result<usize, Halt> {
        let mut open = 0;
        let mut blocked = self.model.steps.len();
        while blocked - open > 1 {
            let middle = open.midpoint(blocked);
            if self.is_blocked(middle)? {
                blocked = middle;
            } else {
                open = middle;
            }
        }
        Ok(blocked)
    }

    /// Drops each load without which the first `steps` steps are still blocked.
    fn drop_bystanders(&mut self, steps: usize) -> Result<(), Halt> {
        for position in (0..self.loads.len()).rev() {
            let load = self.loads.remove(position);
            if !self.is_blocked(steps)? {
                self.loads.insert(position, load);
            }
        }
        Ok(())
    }

    fn final_level_conflict(mut self, battery: &Battery) -> Result<Conflict, Halt> {
        let steps = self.model.steps.len();
        // If only a stored kWh is worth anything, the least cost is the most that the level can rise.
        self.set_ending(0.0, 1.0);
        let highest = match self.verdict(steps)? {
            Verdict::Scheduled { schedule, gap: 0.0 } => Some(battery.initial - schedule.cost),
            _ => None,
        };
        self.set_ending(battery.final_level, 0.0);
        self.model.grid.export_limit = f64::INFINITY;
        self.drop_bystanders(steps)?;
        Ok(Conflict { step: steps - 1, limit: Limit::FinalLevel(highest), loads: self.loads })
    }
}
