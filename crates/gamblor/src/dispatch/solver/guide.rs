//! Lower bounds on what is still to pay, from any step of the joint search.

use super::cost_to_go::{CostToGo, Remaining};
use super::effort::{Effort, Halt};
use super::relaxation::{Hulls, LoadToGo, Relaxation};
use super::scene::Scene;

/// The relaxation's costs to go, at one set of multipliers. It serves one search, from the first step to the last.
pub struct Guide<'a> {
    relaxation: &'a Relaxation<'a>,
    multipliers: &'a [f64],
    loads: Vec<LoadToGo>,
    hulls: Hulls,
    meter: CostToGo,
}

/// The bounds for one step.
pub struct Outlook<'a> {
    /// What the meter and the battery pay after the step, from each level.
    pub meter: Remaining<'a>,
    pub loads: Vec<LoadOutlook<'a>>,
}

/// One load's bounds for one step.
pub struct LoadOutlook<'a> {
    /// The multiplier of each draw.
    pub payments: &'a [f64],
    /// The cost to go from each state before the step.
    pub before: &'a [f64],
    /// The cost to go from each state after the step.
    pub after: &'a [f64],
}

impl<'a> Guide<'a> {
    pub fn new(
        scene: &Scene,
        relaxation: &'a Relaxation<'a>,
        multipliers: &'a [f64],
        effort: &Effort,
    ) -> Result<Self, Halt> {
        let loads = (0..scene.loads.len()).map(|load| relaxation.load_to_go(load, multipliers, effort));
        let loads = loads.collect::<Result<_, _>>()?;
        let mut hulls = relaxation.hulls(multipliers, effort)?;
        let meter = CostToGo::new(&scene.store, scene.steps(), &mut hulls, effort)?;
        Ok(Self { relaxation, multipliers, loads, hulls, meter })
    }

    pub fn outlook(&mut self, step: usize, effort: &Effort) -> Result<Outlook<'_>, Halt> {
        let loads = self.loads.iter().enumerate().map(|(load, to_go)| LoadOutlook {
            payments: self.relaxation.of(self.multipliers, load, step),
            before: to_go.before(step),
            after: to_go.before(step + 1),
        });
        Ok(Outlook { loads: loads.collect(), meter: self.meter.before(step + 1, &mut self.hulls, effort)? })
    }
}
