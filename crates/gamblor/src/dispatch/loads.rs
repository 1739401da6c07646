//! The loads as the solver's graphs, and its paths as plans again.

use std::ops::Range;

use super::question::{LoadPart, Question};
use super::solver::graph::{Arc, Graph, Layer, Path};
use super::solver::meter::Draw;
use super::solver::model::{Conditions, Model};
use super::solver::solution::Solution;
use crate::planner::{Filling, LoadArc, LoadGraph};
use crate::{Error, ErrorKind, Plan, Result};

/// Amounts are told apart down to this share of what the smallest load draws in a step, whatever they cost.
const FILL_RESOLUTION: f64 = 0.1;

/// Every load's automaton, unrolled over the site's steps.
pub(super) struct Unrolled {
    automata: Vec<PlacedAutomaton>,
    pub(super) graphs: Vec<Graph>,
}

/// One load's automaton, and the steps of the site that it covers.
struct PlacedAutomaton {
    unrolled: LoadGraph,
    steps: Range<usize>,
}

impl Unrolled {
    /// Each load must get what it would get if it were alone.
    pub(super) fn in_full(question: &Question) -> Result<Self> {
        let automata = unroll(question, |_| Filling::AsAlone)?;
        Ok(Self::new(&question.model, automata, 0.0))
    }

    /// The loads with `short = "fill"` may get any amount. Each kWh earns a bonus that outweighs all costs.
    pub(super) fn as_full_as_possible(question: &Question) -> Result<Self> {
        let automata = unroll(question, |_| Filling::AnyAmount)?;
        let bonus = fill_bonus(&question.model, &automata);
        Ok(Self::new(&question.model, automata, bonus))
    }

    /// The loads with `short = "fill"` must get what they get in these plans.
    pub(super) fn as_full_as(question: &Question, plans: &[Plan]) -> Result<Self> {
        let automata = unroll(question, |load| Filling::AsIn(&plans[load]))?;
        Ok(Self::new(&question.model, automata, 0.0))
    }

    fn new(model: &Model, automata: Vec<PlacedAutomaton>, fill_bonus: f64) -> Self {
        let graphs = automata.iter().map(|automaton| automaton.graph(model, fill_bonus)).collect();
        Self { automata, graphs }
    }

    /// Adds the window costs and step costs of these paths to a solution. A worth, carbon and the bonus are no money.
    pub(super) fn charge(&self, paths: &[Path], solution: &mut Solution) {
        let mut sum = 0.0;
        for (automaton, path) in self.automata.iter().zip(paths) {
            for step in automaton.steps.clone() {
                let charge = automaton.arcs(step)[path[step]].charge;
                solution.steps[step].cost += charge;
                sum += charge;
            }
        }
        solution.total += sum;
        solution.bound += sum;
    }

    pub(super) fn plans(&self, paths: &[Path]) -> Result<Vec<Plan>> {
        let plan =
            |(automaton, path): (&PlacedAutomaton, &Path)| automaton.unrolled.plan(&path[automaton.steps.clone()]);
        self.automata.iter().zip(paths).map(plan).collect()
    }
}

/// The automata, if there is memory for their graphs.
fn unroll<'a>(question: &Question, filling_of_load: impl Fn(usize) -> Filling<'a>) -> Result<Vec<PlacedAutomaton>> {
    let mut automata = Vec::new();
    let mut bytes = 0;
    for (index, part) in question.parts.iter().enumerate() {
        let blame = |error| question.blame(part, error);
        let automaton = PlacedAutomaton::new(part, filling_of_load(index)).map_err(blame)?;
        let arcs: usize = automaton.steps.clone().map(|step| automaton.arcs(step).len()).sum();
        bytes += arcs * size_of::<Arc>() + question.model.steps.len() * size_of::<Layer>();
        if question.resources.afford(bytes as u64).is_err() {
            let text =
                "its rules need more memory than is at hand. Count them over shorter periods, or plan fewer steps";
            return Err(blame(Error::new(ErrorKind::TooLarge, text)));
        }
        automata.push(automaton);
    }
    Ok(automata)
}

impl PlacedAutomaton {
    fn new(part: &LoadPart, filling: Filling) -> Result<Self> {
        let steps = part.first_step..part.first_step + part.problem.table().steps();
        Ok(Self { unrolled: LoadGraph::new(&part.problem, filling)?, steps })
    }

    /// The arcs on a step of the site. There are none outside its own steps.
    fn arcs(&self, step: usize) -> &[LoadArc] {
        if self.steps.contains(&step) { self.unrolled.arcs(step - self.steps.start) } else { &[] }
    }

    /// What an arc weighs in the choice, apart from its energy at the meter.
    fn cost(&self, step: usize, conditions: &Conditions, arc: &LoadArc) -> f64 {
        arc.charge + self.unrolled.surcharge(step - self.steps.start) * arc.mean_kw * conditions.hours
    }

    fn graph(&self, model: &Model, fill_bonus: f64) -> Graph {
        let mut layers: Vec<Layer> = Vec::with_capacity(model.steps.len());
        for (step, conditions) in model.steps.iter().enumerate() {
            let mut layer = Layer::with_capacity(self.arcs(step).len());
            for arc in self.arcs(step) {
                let draw = Draw { mean: arc.mean_kw, full: arc.full_kw };
                layer.add(arc.from, arc.to, draw, self.cost(step, conditions, arc) - fill_bonus * arc.filled_kwh);
            }
            if !self.steps.contains(&step) {
                for from in 0..layers.last().map_or(1, |before| before.states) {
                    layer.add(from as u32, 0, Draw::default(), 0.0);
                }
            }
            layers.push(layer);
        }
        Graph { layers }
    }
}

/// A bonus for each kWh, so high that no saving makes up for a smaller amount.
fn fill_bonus(model: &Model, automata: &[PlacedAutomaton]) -> f64 {
    let battery_power = model.battery.map_or(0.0, |battery| battery.charge_power + battery.discharge_power);
    let battery_price =
        model.battery.map_or(0.0, |battery| battery.wear + battery.final_value.abs() / battery.discharge_efficiency);
    // No two dispatches differ in cost by more than this.
    let mut cost_range = 0.0;
    let mut smallest_step = f64::INFINITY;
    for (step, conditions) in model.steps.iter().enumerate() {
        let mut free_power = battery_power + conditions.solar.abs();
        for automaton in automata {
            let arcs = automaton.arcs(step);
            free_power += arcs.iter().map(|arc| arc.full_kw).fold(0.0, f64::max);
            cost_range += arcs.iter().map(|arc| automaton.cost(step, conditions, arc).abs()).fold(0.0, f64::max);
            let filling = arcs.iter().filter(|arc| arc.filled_kwh > 0.0 && arc.full_kw > 0.0);
            smallest_step = filling.map(|arc| arc.full_kw * conditions.hours).fold(smallest_step, f64::min);
        }
        let price = conditions.buy.abs().max(conditions.sell.abs());
        cost_range += conditions.hours * (free_power * price + battery_power * battery_price);
    }
    if cost_range > 0.0 && smallest_step.is_finite() { cost_range / (FILL_RESOLUTION * smallest_step) } else { 1.0 }
}
