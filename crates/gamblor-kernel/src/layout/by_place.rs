//! Lanes are places. A frame is one padded row for each layer, and a step is a list of sweeps.

use std::ops::Range;

use fearless_simd::Level;

use super::{Idle, Job, Layout, Stepper, Summary, Workspace};
use crate::shape::{Choice, Numbering, Shape, Still, Sweep};
use crate::{Model, Transition, Value, Way};

/// What starting a sweep costs, in vector operations.
const SWEEP_OVERHEAD: usize = 40;

/// One sweep into a layer. It moves from one layer and stays from another, or the same.
struct Op<T> {
    to: usize,
    /// An index into `ByPlace::shapes`, the first of which is [`Still`].
    shape: usize,
    moves: Option<Transition<T>>,
    duration: usize,
    stays_from: Option<usize>,
    /// A layer whose row on this same step is to be taken in: `to` itself, on all but the layer's first sweep.
    also: Option<usize>,
    /// Only a layer's last sweep adds rewards, and counts towards a group of [`Summary::best`].
    rewarded: bool,
    group: Option<usize>,
}

struct ByPlace<T> {
    places: usize,
    margin: usize,
    /// The places, in whole vectors.
    width: usize,
    shapes: Vec<Box<dyn Shape<T>>>,
    ops: Vec<Op<T>>,
    /// How many of `ops` are into idle layers.
    idle_ops: usize,
    stay_weights: Option<Vec<T>>,
    numbering: Option<Numbering>,
}

pub(super) fn cost<T: Value>(model: &Model<T>, choices: &[Choice<T>]) -> usize {
    let pass = SWEEP_OVERHEAD + 4 * model.places.div_ceil(T::LANES);
    let layer = |ways: &[Transition<T>]| {
        let moves = ways.iter().filter_map(|way| if let Way::Move(graph) = way.way { Some(graph) } else { None });
        let (count, stays) = (moves.clone().count(), ways.iter().filter(|way| way.way == Way::Stay).count());
        moves.map(|graph| choices[graph].cost).sum::<usize>() + count.max(stays) * pass
    };
    // Idle layers soon settle, unless a gate keeps disturbing them.
    let settled = if model.gate_before(model.steps - 1) == 0 { model.idle_layers } else { 0 };
    let ways = model.transitions.iter().filter(|way| way.from >= settled).copied().collect::<Vec<_>>();
    ways.chunk_by(|a, b| a.to == b.to).map(layer).fold(pass, usize::saturating_add)
}

pub(super) fn build<T: Value>(model: &Model<T>, choices: &[Choice<T>], cost: usize) -> Layout<T> {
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
    let ops = compile(model, &shapes_of_graph);

    let margin = shapes.iter().map(|shape| shape.margin()).max().unwrap_or(0).next_multiple_of(T::LANES);
    let (places, width) = (model.places, model.places.next_multiple_of(T::LANES));
    let place_in = |slot: usize| numbering.as_ref().map_or(slot, |numbering| numbering.place_in[slot] as usize);
    let stay_weights = (model.stay.as_ref())
        .map(|weights| (0..width).map(|slot| if slot < places { weights[place_in(slot)] } else { T::NONE }).collect());
    let (row_len, idle_ops) = (width + 2 * margin, ops.partition_point(|op| op.to < model.idle_layers));
    Layout {
        frame_len: model.layers.len() * row_len,
        idle_len: model.idle_layers * row_len,
        origin: margin,
        layer_stride: row_len,
        place_stride: 1,
        vectors: (0..(width / T::LANES) as u32).collect(),
        is_local: shapes.iter().all(|shape| shape.is_local()),
        cost,
        slot_of: numbering.as_ref().map(|numbering| numbering.slot_of.clone()),
        stepper: Box::new(ByPlace { places, margin, width, shapes, ops, idle_ops, stay_weights, numbering }),
    }
}

fn compile<T: Value>(model: &Model<T>, shapes_of_graph: &[Range<usize>]) -> Vec<Op<T>> {
    let (ways_in, mut ops) = (model.ways_in(), Vec::new());
    let mut is_last = vec![false; model.layers.len()];
    model.last_layers.iter().for_each(|&layer| is_last[layer] = model.finish_early);
    for (to, &ways) in ways_in.iter().enumerate() {
        // If this layer has every way in that an idle one has, that one's new row stands for them all.
        let same = |a: &Transition<T>, b: &Transition<T>| {
            (a.from, a.way, a.transit, a.continues) == (b.from, b.way, b.transit, b.continues)
        };
        let covered = |idle: &usize| ways_in[*idle].iter().all(|its| ways.iter().any(|own| same(own, its)));
        let mut also = ways.iter().map(|way| way.from).filter(|&from| from < model.idle_layers.min(to)).find(covered);
        let shared = also.map_or(&[][..], |idle| ways_in[idle]);
        let own = ways.iter().filter(|own| !shared.iter().any(|its| same(own, its)));

        let mut stays = own.clone().filter(|way| way.way == Way::Stay).map(|way| way.from);
        let first = ops.len();
        let mut push = |shape, moves: Option<Transition<T>>, stays_from| {
            let duration = moves.map_or(1, |moves| model.duration(moves.way));
            ops.push(Op {
                to,
                shape,
                moves,
                duration,
                stays_from,
                also: also.replace(to),
                rewarded: false,
                group: None,
            });
        };
        let mut pushed = false;
        for &moves in own {
            let Way::Move(graph) = moves.way else { continue };
            for shape in shapes_of_graph[graph].clone() {
                push(shape, Some(moves), if model.duration(moves.way) == 1 { stays.next() } else { None });
                pushed = true;
            }
        }
        if !pushed {
            push(0, None, stays.next());
        }
        stays.for_each(|from| push(0, None, Some(from)));
        if let Some(last) = ops[first..].last_mut() {
            last.rewarded = model.layers[to].rewarded;
            last.group = is_last[to].then_some(usize::from(to >= model.idle_layers));
        }
    }
    ops
}

impl<T: Value> Stepper<T> for ByPlace<T> {
    fn step(&self, level: Level, job: &Job<T>, workspace: &mut Workspace<T>) -> Summary<T> {
        let (Job { view, vectors, .. }, Workspace { buffer, scratch }) = (job, workspace);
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
        let row_len = self.width + 2 * self.margin;
        let row = |back: usize, layer: usize| view.cells(back, layer * row_len + self.margin, self.width);
        let mut summary = Summary::EMPTY;
        let is_idle_known = view.is_settled() || job.idle != Idle::Changing;
        for op in &self.ops[if is_idle_known { self.idle_ops } else { 0 }..] {
            let moves = op.moves.as_ref().filter(|moves| job.clearance.allows(op.duration, moves.continues));
            // An idle row with one total at every place need not be read.
            let floor = match (op.also, job.idle) {
                (Some(0), Idle::Uniform(total)) => Some(total),
                (also, _) => also.and_then(|layer| view.settled_total(layer)),
            };
            let sweep = Sweep {
                vectors,
                places: self.places,
                step: view.step,
                from: moves.map_or(&[], |moves| view.cells(op.duration, moves.from * row_len, row_len)),
                margin: self.margin,
                transit: moves.map(|moves| moves.transit).filter(|&transit| transit != T::ZERO),
                stay: op.stays_from.map(|layer| row(1, layer)),
                stay_weights: self.stay_weights.as_deref(),
                also: op.also.filter(|_| floor.is_none()).map(|layer| row(0, layer)),
                floor: floor.unwrap_or(T::NONE),
                rewards: op.rewarded.then_some(rewards),
                out: row(0, op.to),
            };
            let seen = self.shapes[if moves.is_some() { op.shape } else { 0 }].sweep(level, &sweep, scratch);
            summary = summary.merged(Summary::of_sweep(seen, op.group));
        }
        summary
    }

    fn buffer_len(&self) -> usize {
        if self.numbering.is_some() { self.width } else { T::LANES }
    }

    fn prepare(&self, frame: &mut [T]) {
        for row in frame.chunks_mut(self.width + 2 * self.margin) {
            row[..self.margin].fill(T::NONE);
            row[self.margin + self.places..].fill(T::NONE);
        }
    }
}
