//! Lanes are places. A frame is one padded row for each state, and a step is a list of sweeps.

use std::ops::Range;

use fearless_simd::Level;

use super::{Idle, Job, Layout, Stepper, Summary, Workspace};
use crate::model::{ArcKind, Model, Rate, StateArc};
use crate::simd::{Value, with_vectors};
use crate::viterbi::shapes::{Numbering, Shape, Still, Sweep, SweepChoice};

/// What starting a sweep costs, in vector operations.
const SWEEP_OVERHEAD: usize = 40;

/// How far ahead rewards are asked for, in bytes, where they are read in order.
const LOOK_AHEAD: usize = 4096;

/// One sweep into a state. It moves from one state and stays from another, or the same.
struct Op<T> {
    to: usize,
    /// An index into `ByPlace::shapes`, the first of which is [`Still`].
    shape: usize,
    moves_from: Option<usize>,
    duration: usize,
    stays_from: Option<usize>,
    /// The move's and the stay's alike.
    offset: T,
    /// A state whose row on this same step is to be taken in: `to` itself, on all but the state's first sweep.
    also: Option<usize>,
    /// Only a state's last sweep adds what it earns, and counts towards [`Summary::best`].
    is_last: bool,
    rate: Option<Rate<T>>,
}

struct ByPlace<T> {
    places: usize,
    margin: usize,
    /// The places, in whole vectors.
    width: usize,
    shapes: Vec<Box<dyn Shape<T>>>,
    /// For each list of arcs.
    ops: Vec<Vec<Op<T>>>,
    idle_states: usize,
    is_scaled: bool,
    stay_weights: Option<Vec<T>>,
    numbering: Option<Numbering>,
}

pub(super) fn cost<T: Value>(model: &Model<T>, choices: &[SweepChoice<T>]) -> usize {
    let pass = SWEEP_OVERHEAD + 4 * model.places.div_ceil(T::LANES);
    let state = |ways: &[StateArc<T>]| {
        let moves = ways.iter().filter_map(|way| if let ArcKind::Move(graph) = way.kind { Some(graph) } else { None });
        let (count, stays) = (moves.clone().count(), ways.iter().filter(|way| way.kind == ArcKind::Stay).count());
        moves.map(|graph| choices[graph].cost).sum::<usize>() + count.max(stays) * pass
    };
    // Idle states soon settle, as a rule.
    let list = |list: &Vec<StateArc<T>>| {
        let ways: Vec<_> = list.iter().filter(|way| way.from >= model.idle_states).copied().collect();
        ways.chunk_by(|a, b| a.to == b.to).map(state).fold(pass, usize::saturating_add)
    };
    model.arcs.iter().map(list).max().unwrap_or(pass)
}

pub(super) fn build<T: Value>(model: &Model<T>, choices: &[SweepChoice<T>], cost: usize) -> Layout<T> {
    // Every graph reads the same rows, so places are renumbered only for a graph that is alone.
    let numbering = if let [only] = choices { only.numbering() } else { None };
    let mut shapes: Vec<Box<dyn Shape<T>>> = vec![Box::new(Still)];
    let shapes_of_graph: Vec<Range<usize>> = (choices.iter())
        .map(|choice| {
            let first = shapes.len();
            shapes.extend(choice.build(numbering.as_ref()));
            first..shapes.len()
        })
        .collect();
    let ops = (0..model.arcs.len()).map(|list| compile(model, list, &shapes_of_graph)).collect();

    let margin = shapes.iter().map(|shape| shape.margin()).max().unwrap_or(0).next_multiple_of(T::LANES);
    let (places, width) = (model.places, model.places.next_multiple_of(T::LANES));
    let place_in = |slot: usize| numbering.as_ref().map_or(slot, |numbering| numbering.place_in[slot] as usize);
    let stay_weights = (model.stay.as_ref())
        .map(|weights| (0..width).map(|slot| if slot < places { weights[place_in(slot)] } else { T::NONE }).collect());
    let (row_len, idle_states, is_scaled) = (width + 2 * margin, model.idle_states, model.is_scaled());
    Layout {
        frame_len: model.states.len() * row_len,
        idle_len: model.idle_states * row_len,
        origin: margin,
        state_stride: row_len,
        place_stride: 1,
        vectors: (0..(width / T::LANES) as u32).collect(),
        is_local: shapes.iter().all(|shape| shape.is_local()),
        cost,
        slot_of: numbering.as_ref().map(|numbering| numbering.slot_of.clone()),
        stepper: Box::new(ByPlace {
            places,
            margin,
            width,
            shapes,
            ops,
            idle_states,
            is_scaled,
            stay_weights,
            numbering,
        }),
    }
}

fn compile<T: Value>(model: &Model<T>, list: usize, shapes_of_graph: &[Range<usize>]) -> Vec<Op<T>> {
    let mut ops = Vec::new();
    if model.arcs[list].first().is_some_and(|first| first.kind == ArcKind::Begin) {
        return ops;
    }
    for to in 0..model.states.len() {
        // If this state has every way in that an idle one has, that one's new row stands for them all.
        let (ways, same) = (model.arcs_into(list, to), |a: &StateArc<T>, b: &StateArc<T>| {
            (a.from, a.kind, a.offset) == (b.from, b.kind, b.offset)
        });
        let covered =
            |&idle: &usize| model.arcs_into(list, idle).iter().all(|its| ways.iter().any(|own| same(own, its)));
        let mut also = ways.iter().map(|way| way.from).filter(|&from| from < model.idle_states.min(to)).find(covered);
        let shared = also.map_or(&[][..], |idle| model.arcs_into(list, idle));
        let own = ways.iter().filter(|own| !shared.iter().any(|its| same(own, its)));

        let (mut stays, first): (Vec<_>, _) =
            (own.clone().filter(|way| way.kind == ArcKind::Stay).collect(), ops.len());
        let mut op = |shape, moves_from, duration, stays_from, offset| Op {
            to,
            shape,
            moves_from,
            duration,
            stays_from,
            offset,
            also: also.replace(to),
            is_last: false,
            rate: None,
        };
        for moves in own {
            let ArcKind::Move(graph) = moves.kind else { continue };
            let duration = model.duration(moves.kind);
            for shape in shapes_of_graph[graph].clone() {
                let partner = stays.iter().position(|stay| duration == 1 && stay.offset == moves.offset);
                ops.push(op(
                    shape,
                    Some(moves.from),
                    duration,
                    partner.map(|index| stays.remove(index).from),
                    moves.offset,
                ));
            }
        }
        ops.extend(stays.iter().map(|stay| op(0, None, 1, Some(stay.from), stay.offset)));
        if ops.len() == first {
            ops.push(op(0, None, 1, None, T::ZERO));
        }
        let last = ops.last_mut().expect("the state has a sweep");
        (last.is_last, last.rate) = (true, model.states[to]);
    }
    ops
}

/// Writes what these vectors of a row earn at some rate.
fn scale<T: Value>(level: Level, rate: Rate<T>, vectors: &[u32], rewards: &[T], earned: &mut [T]) {
    with_vectors!(T, level, _ => for first in vectors.iter().map(|&vector| vector as usize * T::LANES) {
        for (earned, &reward) in earned[first..][..T::LANES].iter_mut().zip(&rewards[first..]) {
            *earned = rate.of(reward);
        }
    })
}

impl<T: Value> Stepper<T> for ByPlace<T> {
    fn step(&self, level: Level, job: &Job<T>, workspace: &mut Workspace<T>) -> Summary<T> {
        let (Job { view, vectors, .. }, Workspace { buffer, scratch }) = (job, workspace);
        let (scaled, buffer) = buffer.split_at_mut(if self.is_scaled { self.width } else { 0 });
        let whole = self.places - self.places % T::LANES;
        let rewards = match &self.numbering {
            Some(numbering) => {
                numbering.arrange(level, job.rewards, vectors, buffer);
                (&buffer[..], &buffer[whole..])
            }
            None if job.rewards.len() >= self.width => (job.rewards, &job.rewards[whole..]),
            None => {
                buffer[..self.places - whole].copy_from_slice(&job.rewards[whole..self.places]);
                (job.rewards, &buffer[..])
            }
        };
        let ahead = if self.numbering.is_some() { self.places } else { LOOK_AHEAD / size_of::<T>() };
        let row_len = self.width + 2 * self.margin;
        let row = |back: usize, state: usize| view.cells(back, state * row_len + self.margin, self.width);
        let (mut summary, mut scaled_at, ops) = (Summary::EMPTY, Rate::PLAIN, &self.ops[job.arcs]);
        let known = if view.is_settled() || job.idle != Idle::Changing { self.idle_states } else { 0 };
        let mut wants_range = true;
        for op in &ops[ops.iter().take_while(|op| op.to < known).count()..] {
            let (moves_from, rate) = (op.moves_from.filter(|_| op.duration <= view.step), op.rate);
            if let Some(rate) = rate.filter(|&rate| rate != Rate::PLAIN && rate != scaled_at) {
                scale(level, rate, vectors, rewards.0, scaled);
                scaled_at = rate;
            }
            // An idle row with one total at every place need not be read.
            let floor = match (op.also, job.idle) {
                (Some(0), Idle::Uniform(total)) => Some(total),
                (also, _) => also.and_then(|state| view.settled_total(state)),
            };
            let counts = op.is_last && job.final_states[op.to] == T::TOP;
            let sweep = Sweep {
                vectors,
                places: self.places,
                step: view.step,
                from: moves_from.map_or(&[], |state| view.cells(op.duration, state * row_len, row_len)),
                margin: self.margin,
                offset: Some(op.offset).filter(|&offset| offset != T::ZERO),
                stay: op.stays_from.map(|state| row(1, state)),
                stay_weights: self.stay_weights.as_deref(),
                also: op.also.filter(|_| floor.is_none()).map(|state| row(0, state)),
                floor: floor.unwrap_or(T::NONE),
                rewards: rate.map(|rate| if rate == Rate::PLAIN { rewards } else { (&scaled[..], &scaled[whole..]) }),
                upcoming: job.rewards.as_ptr().wrapping_add(ahead),
                out: row(0, op.to),
                wants_best: counts,
                wants_range: rate.is_some() && std::mem::take(&mut wants_range),
            };
            let seen = self.shapes[if moves_from.is_some() { op.shape } else { 0 }].sweep(level, &sweep, scratch);
            if counts || sweep.wants_range {
                let group = counts.then_some(usize::from(op.to >= self.idle_states));
                summary = summary.merged(Summary::of_sweep(seen, group));
            }
        }
        summary
    }

    fn buffer_len(&self) -> usize {
        usize::from(self.is_scaled) * self.width + if self.numbering.is_some() { self.width } else { T::LANES }
    }

    fn prepare(&self, frame: &mut [T]) {
        for row in frame.chunks_mut(self.width + 2 * self.margin) {
            row[..self.margin].fill(T::NONE);
            row[self.margin + self.places..].fill(T::NONE);
        }
    }
}
