//! The first half of a step of the joint search: choosing the moves that are worth making.
//!
//! A *move* takes every load along one arc. Each has a lower bound on the plans that use it, which costs far less to
//! find than the move's function. Moves whose bound reaches the cutoff are dropped, and so are all but the best few.

use foldhash::HashMap;

use super::effort::{Effort, Halt};
use super::frontier::Frontier;
use super::graph::Layer;
use super::guide::Outlook;
use super::meter::{Draw, Meter};
use super::piecewise::{Segment, least_sum, lesser};
use super::scene::Scene;
use super::store::Stepper;

/// The work of trying one arc of one load, and of finding one move's bound.
const ARC_WORK: usize = 3;
const MOVE_WORK: usize = 15;

#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// An index into the frontier's states.
    pub from: u32,
    /// An index into the step's `combinations`.
    pub combination: u32,
    /// The loads' new states, as the digits of one number. The first load's digit is the lowest.
    pub to: u64,
    /// The loads' arcs, in the same way.
    pub arcs: u64,
    /// The cost of those arcs.
    pub cost: f64,
    /// A lower bound on what the loads pay after the step.
    pub loads_to_go: f64,
    /// No plan with this move costs less.
    pub bound: f64,
}

/// One way for the loads to draw power together.
pub struct Combination {
    /// The step's cost for each change of level.
    pub cost: Vec<Segment>,
    /// A lower bound on what the meter and the battery pay from before the step, if it is taken in this way.
    to_go: Vec<Segment>,
}

/// A move of which only the first loads' arcs are chosen.
#[derive(Clone, Copy)]
struct Partial {
    so_far: Move,
    draw: Draw,
    /// The loads' draws, as the digits of one number.
    draws: u64,
    /// The digits of the old joint state that are not used yet.
    later_states: u64,
}

/// What a unit of one load's digit is worth, in the numbers that hold a digit for each load.
#[derive(Clone, Copy)]
struct Digit {
    state: u64,
    arc: u64,
    draw: u64,
}

pub struct Successors<'a> {
    scene: &'a Scene<'a>,
    meter: Meter,
    stepper: Stepper<()>,
    width: usize,
    /// In order of preference.
    pub moves: Vec<Move>,
    pub combinations: Vec<Combination>,
    by_draws: HashMap<u64, u32>,
    /// Moves with this bound or more are dropped on this step.
    pub cutoff: f64,
}

/// What stays the same during one step.
struct Context<'a> {
    step: usize,
    frontier: &'a Frontier,
    layers: Vec<&'a Layer>,
    digits: Vec<Digit>,
    outlook: Option<&'a Outlook<'a>>,
    effort: &'a Effort<'a>,
}

impl<'a> Successors<'a> {
    pub fn new(scene: &'a Scene<'a>, width: usize) -> Self {
        Self {
            scene,
            meter: Meter::new(scene.model.grid, &scene.store),
            stepper: Stepper::new(&scene.store),
            width,
            moves: Vec::new(),
            combinations: Vec::new(),
            by_draws: HashMap::default(),
            cutoff: f64::INFINITY,
        }
    }

    /// Finds the moves of a step. It lowers `cutoff` if they are more than the width.
    pub fn find(
        &mut self,
        step: usize,
        frontier: &Frontier,
        outlook: Option<&Outlook>,
        cutoff: f64,
        effort: &Effort,
    ) -> Result<(), Halt> {
        self.moves.clear();
        self.combinations.clear();
        self.by_draws.clear();
        self.cutoff = cutoff;
        let layers: Vec<&Layer> = self.scene.layers(step).collect();
        let context = Context { step, frontier, digits: digits(&layers), layers, outlook, effort };
        for (from, state) in frontier.states.iter().enumerate() {
            let so_far = Move {
                from: from as u32,
                combination: 0,
                to: 0,
                arcs: 0,
                cost: 0.0,
                loads_to_go: 0.0,
                bound: state.bound,
            };
            let partial = Partial { so_far, draw: self.scene.fixed[step], draws: 0, later_states: state.states };
            self.choose_arcs(&context, 0, &partial)?;
        }
        self.narrow();
        Ok(())
    }

    /// Tries every arc of `load` and of the loads after it.
    fn choose_arcs(&mut self, context: &Context, load: usize, partial: &Partial) -> Result<(), Halt> {
        if partial.so_far.bound >= self.cutoff {
            return Ok(());
        }
        let Some(layer) = context.layers.get(load) else { return self.complete(context, partial) };
        let digit = context.digits[load];
        let state = (partial.later_states % layer.states_before() as u64) as usize;
        let later_states = partial.later_states / layer.states_before() as u64;
        for index in layer.leaving(state) {
            let arc = &layer.arcs[index];
            let mut longer = Partial { later_states, ..*partial };
            longer.draw = partial.draw + layer.draws[arc.draw as usize];
            longer.draws += digit.draw * u64::from(arc.draw);
            longer.so_far.to += digit.state * u64::from(arc.to);
            longer.so_far.arcs += digit.arc * index as u64;
            longer.so_far.cost += arc.cost;
            if let Some(outlook) = context.outlook {
                let prospect = &outlook.loads[load];
                let after = prospect.after[arc.to as usize];
                let reduced_cost = arc.cost + prospect.payments[arc.draw as usize] + after - prospect.before[state];
                longer.so_far.bound += reduced_cost;
                longer.so_far.loads_to_go += after;
            }
            context.effort.spend(ARC_WORK)?;
            self.choose_arcs(context, load + 1, &longer)?;
        }
        Ok(())
    }

    /// Gives a move its full bound, and keeps it if that is below the cutoff.
    fn complete(&mut self, context: &Context, partial: &Partial) -> Result<(), Halt> {
        let mut whole = Move { combination: self.combination(context, partial)?, ..partial.so_far };
        let combination = &self.combinations[whole.combination as usize];
        if combination.cost.is_empty() {
            return Ok(());
        }
        if let Some(outlook) = context.outlook {
            let function = context.frontier.function(whole.from as usize);
            let slack = self.scene.store.slack();
            let sums = function.iter().map(|segment| least_sum(segment, &combination.to_go, slack));
            let offsets = context.frontier.offset + outlook.meter.offset;
            whole.bound = sums.fold(f64::INFINITY, lesser) + offsets + whole.cost + whole.loads_to_go;
            context.effort.spend(MOVE_WORK + 4 * function.len())?;
        }
        if whole.bound < self.cutoff {
            self.moves.push(whole);
            context.effort.hold(size_of_val(&self.moves[..]))?;
        }
        if self.moves.len() / 2 >= self.width {
            self.narrow();
        }
        Ok(())
    }

    /// The index of a move's combination, which is made when it is first needed.
    fn combination(&mut self, context: &Context, partial: &Partial) -> Result<u32, Halt> {
        if let Some(&index) = self.by_draws.get(&partial.draws) {
            return Ok(index);
        }
        let mut combination = Combination { cost: Vec::new(), to_go: Vec::new() };
        self.meter.step_cost(&self.scene.model.steps[context.step], partial.draw, &mut combination.cost);
        if let Some(outlook) = context.outlook {
            self.stepper.backward(outlook.meter.segments, &combination.cost, 0.0, &mut combination.to_go);
        }
        context.effort.spend(80 + combination.to_go.len())?;
        let index = self.combinations.len() as u32;
        self.combinations.push(combination);
        self.by_draws.insert(partial.draws, index);
        Ok(index)
    }

    /// Keeps the `width` moves with the lowest bounds, and of equal ones the preferred.
    fn narrow(&mut self) {
        if self.moves.len() <= self.width {
            return;
        }
        let mut bounds: Vec<f64> = self.moves.iter().map(|candidate| candidate.bound).collect();
        let (kept, &mut cutoff, _) = bounds.select_nth_unstable_by(self.width, f64::total_cmp);
        let mut ties = kept.iter().filter(|&&bound| bound == cutoff).count();
        self.moves.retain(|candidate| {
            let is_kept_tie = candidate.bound == cutoff && ties > 0;
            ties -= usize::from(is_kept_tie);
            candidate.bound < cutoff || is_kept_tie
        });
        self.cutoff = cutoff;
    }
}

fn digits(layers: &[&Layer]) -> Vec<Digit> {
    let mut digits = vec![Digit { state: 1, arc: 1, draw: 1 }];
    for (load, layer) in layers.iter().enumerate() {
        let Digit { state, arc, draw } = digits[load];
        digits.push(Digit {
            state: state * layer.states as u64,
            arc: arc * layer.arcs.len() as u64,
            draw: draw * layer.draws.len() as u64,
        });
    }
    digits
}
