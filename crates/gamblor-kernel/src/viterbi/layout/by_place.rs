//! Lanes are places. A frame is one padded row for each state, and a step is a list of sweeps.

use fearless_simd::Level;

use super::frame_layout::Layout;
use super::stepper::{FinalTotals, StepInput, StepResult, Stepper, Workspace};
use super::sweep_plan::{NO_MOVES, SweepPlan, plan_sweeps};
use crate::model::{ArcKind, Model, Rate, StateArc};
use crate::simd::{SharedCells, Value, max, with_vectors};
use crate::viterbi::shapes::{AnyShape, NoMoves, Numbering, ShapeChoice, Sweep};

/// What starting a sweep costs, in vector operations.
const SWEEP_OVERHEAD: usize = 40;

/// How many bytes ahead rewards are prefetched, where they are read in order.
const PREFETCH_BYTES: usize = 4096;

struct ByPlace<T> {
    places: usize,
    /// The unreachable cells on each side of a row.
    margin: usize,
    /// The places, rounded up to whole vectors.
    width: usize,
    shapes: Vec<AnyShape<T>>,
    /// For each list of arcs.
    plans: Vec<Vec<SweepPlan<T>>>,
    idle_states: usize,
    is_scaled: bool,
    /// By slot, padded to whole vectors.
    stay_weights: Option<Vec<T>>,
    numbering: Option<Numbering>,
}

/// About how many vector operations the busiest step would take.
pub(super) fn cost<T: Value>(model: &Model<T>, choices: &[ShapeChoice<T>]) -> usize {
    let sweep_cost = SWEEP_OVERHEAD + 4 * model.places.div_ceil(T::LANES);
    let list_cost = |list: &Vec<StateArc<T>>| {
        let states = list.chunk_by(|one, next| one.to == next.to);
        states
            .map(|arcs| state_cost(arcs, model.idle_states, choices, sweep_cost))
            .fold(sweep_cost, usize::saturating_add)
    };
    model.arcs.iter().map(list_cost).fold(sweep_cost, usize::max)
}

/// The cost of the arcs into one state. Arcs from idle states are left out, as those usually settle soon.
fn state_cost<T>(arcs: &[StateArc<T>], idle_states: usize, choices: &[ShapeChoice<T>], sweep_cost: usize) -> usize {
    let mut moves = 0;
    let mut stays = 0;
    let mut shapes_cost = 0;
    for arc in arcs {
        match arc.kind {
            ArcKind::Move(graph) if arc.from >= idle_states => {
                moves += 1;
                shapes_cost += choices[graph].cost;
            }
            ArcKind::Stay if arc.from >= idle_states => stays += 1,
            _ => {}
        }
    }
    shapes_cost + usize::max(moves, stays) * sweep_cost
}

pub(super) fn build<T: Value>(model: &Model<T>, choices: &[ShapeChoice<T>], cost: usize) -> Layout<T> {
    let stepper = ByPlace::new(model, choices);
    let row_len = stepper.row_len();
    Layout {
        frame_len: model.states.len() * row_len,
        idle_len: model.idle_states * row_len,
        origin: stepper.margin,
        state_stride: row_len,
        slot_stride: 1,
        slot_of: stepper.numbering.as_ref().map(|numbering| numbering.slot_of.clone()),
        vectors: (0..(stepper.width / T::LANES) as u32).collect(),
        is_local: stepper.shapes.iter().all(|shape| shape.is_local),
        cost,
        stepper: Box::new(stepper),
    }
}

impl<T: Value> ByPlace<T> {
    fn new(model: &Model<T>, choices: &[ShapeChoice<T>]) -> Self {
        // Every graph reads the same rows, so places are renumbered only if there is just one graph.
        let numbering = if let [only] = choices { only.numbering() } else { None };
        let mut shapes = vec![AnyShape::new(NoMoves)];
        let mut shapes_of_graph = Vec::new();
        for choice in choices {
            let first = shapes.len();
            choice.build(numbering.as_ref(), &mut shapes);
            shapes_of_graph.push(first..shapes.len());
        }
        Self {
            places: model.places,
            margin: shapes.iter().map(|shape| shape.margin).fold(0, usize::max).next_multiple_of(T::LANES),
            width: model.places.next_multiple_of(T::LANES),
            shapes,
            plans: (0..model.arcs.len()).map(|list| plan_sweeps(model, list, &shapes_of_graph)).collect(),
            idle_states: model.idle_states,
            is_scaled: model.is_scaled(),
            stay_weights: model.stay.as_ref().map(|weights| by_slot(weights, numbering.as_ref())),
            numbering,
        }
    }

    #[inline]
    fn row_len(&self) -> usize {
        self.width + 2 * self.margin
    }

    /// A state's row as it was `back` steps ago, without its margins.
    #[inline(always)]
    fn row<'a>(&self, input: &StepInput<'a, T>, back: usize, state: usize) -> &'a SharedCells<T> {
        input.view.cells(back, state * self.row_len() + self.margin, self.width)
    }

    /// The sweep that a plan makes on one step. It earns nothing.
    #[inline(always)]
    fn sweep<'a>(&'a self, plan: &SweepPlan<T>, input: &StepInput<'a, T>) -> Sweep<'a, T> {
        let row_len = self.row_len();
        let from = match plan.moves_from {
            Some(state) if plan.duration <= input.view.step => {
                input.view.cells(plan.duration, state * row_len, row_len)
            }
            _ => &[],
        };
        // An idle row that has one total at every place need not be read.
        let constant = plan.carried.and_then(|state| *input.known_idle?.get(state)?);
        let ahead = if self.numbering.is_some() { self.places } else { PREFETCH_BYTES / size_of::<T>() };
        Sweep {
            step: input.view.step,
            from,
            margin: self.margin,
            offset: (plan.offset != T::ZERO).then_some(plan.offset),
            stay: plan.stays_from.map(|state| self.row(input, 1, state)),
            stay_weights: self.stay_weights.as_deref(),
            carried: if constant.is_none() { plan.carried.map(|state| self.row(input, 0, state)) } else { None },
            constant: constant.unwrap_or(T::NONE),
            upcoming: input.rewards.as_ptr().wrapping_add(ahead),
            ..Sweep::of_moves_only(input.vectors, self.places, self.row(input, 0, plan.to))
        }
    }
}

/// One weight for each place, in order of slot and padded to whole vectors.
fn by_slot<T: Value>(weights: &[T], numbering: Option<&Numbering>) -> Vec<T> {
    let mut arranged = vec![T::NONE; weights.len().next_multiple_of(T::LANES)];
    for (place, &weight) in weights.iter().enumerate() {
        arranged[numbering.map_or(place, |numbering| numbering.slot_of[place] as usize)] = weight;
    }
    arranged
}

/// Writes what these vectors of a row earn at some rate.
fn scale<T: Value>(level: Level, rate: Rate<T>, vectors: &[u32], rewards: &[T], earned: &mut [T]) {
    with_vectors!(T, level, _ => for &vector in vectors {
        let first = vector as usize * T::LANES;
        for (earned, &reward) in earned[first..][..T::LANES].iter_mut().zip(&rewards[first..]) {
            *earned = rate.of(reward);
        }
    })
}

impl<T: Value> Stepper<T> for ByPlace<T> {
    fn step(&self, level: Level, input: &StepInput<T>, workspace: &mut Workspace<T>) -> StepResult<T> {
        let (scaled, renumbered) = workspace.buffer.split_at_mut(if self.is_scaled { self.width } else { 0 });
        let mut rewards = input.rewards;
        if let Some(numbering) = &self.numbering {
            numbering.arrange(level, rewards, input.vectors, renumbered);
            rewards = renumbered;
        }
        let known_states = if input.known_idle.is_some() { self.idle_states } else { 0 };
        let mut rate_of_scaled = Rate::PLAIN;
        let mut unchecked_limit = input.limit;
        let mut totals = FinalTotals::NONE;
        for plan in &self.plans[input.arcs] {
            if plan.to < known_states {
                continue;
            }
            let mut sweep = self.sweep(plan, input);
            if plan.rate == Some(Rate::PLAIN) {
                sweep.rewards = Some(rewards);
                sweep.limit = unchecked_limit.take();
            } else if let Some(rate) = plan.rate {
                if rate != rate_of_scaled {
                    scale(level, rate, input.vectors, rewards, scaled);
                    rate_of_scaled = rate;
                }
                sweep.rewards = Some(scaled);
            }
            sweep.wants_best = plan.is_last && input.final_mask[plan.to] == T::TOP;

            let shape = if sweep.from.is_empty() { NO_MOVES } else { plan.shape };
            let best_total = (self.shapes[shape].sweep)(level, &sweep, &mut workspace.scratch)?;
            let best = if plan.to < self.idle_states { &mut totals.idle } else { &mut totals.other };
            *best = max(*best, best_total);
        }
        Ok(totals)
    }

    /// A row of scaled rewards and a row of renumbered ones, if they are needed.
    fn buffer_len(&self) -> usize {
        (usize::from(self.is_scaled) + usize::from(self.numbering.is_some())) * self.width
    }

    fn initialise(&self, frame: &mut [T]) {
        for row in frame.chunks_mut(self.row_len()) {
            row[..self.margin].fill(T::NONE);
            row[self.margin + self.places..].fill(T::NONE);
        }
    }
}
