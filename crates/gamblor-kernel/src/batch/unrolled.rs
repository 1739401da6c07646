//! A small model written out as one graph of cells, to be solved for a vector of problems at once.
//!
//! Whatever does not depend on rewards is worked out here, once: gates, unreachable cells, and the idle layers. Each
//! cell keeps its ways in, in the order in which [`recover`](crate::recover) prefers them, so the first best way is the
//! same one that it takes.

use fearless_simd::Simd;

use super::Chunk;
use crate::buffer::Buffer;
use crate::dispatch::with_vectors;
use crate::finish::Finishes;
use crate::strip::{Output, Strip};
use crate::vector::{Cells, Vector, prefetch};
use crate::{Backend, Model, Stop, Ties, Value, Way};

/// Models with more cells or ways than these overfill the cache, and are solved one problem at a time.
const MOST_CELLS: usize = 1 << 14;
const MOST_WAYS: usize = 1 << 18;

const MOST_LANES: usize = i32::LANES;

#[derive(Clone, Copy)]
struct Node<T> {
    step: u32,
    place: i32,
    rewarded: bool,
    /// Its total and the node that it comes from, if those are the same in every problem.
    fixed: Option<(T, u32)>,
}

/// A node whose total depends on the rewards.
struct Sum {
    node: u32,
    /// How many of the ways, taken in turn, are its own.
    ways: u32,
    /// Which of a problem's rewards it earns. The one past the last is 0.
    reward: u32,
}

pub(super) struct Unrolled<T> {
    steps: usize,
    cells: usize,
    /// The first is where every path begins, and the last where every path finishes.
    nodes: Vec<Node<T>>,
    sums: Vec<Sum>,
    ways: Vec<WayIn<T>>,
}

struct WayIn<T> {
    from: u32,
    /// The same as a value, ready to be spread across lanes.
    pointer: T,
    weight: T,
}

impl<T: Value> Unrolled<T> {
    /// `None` if the model is not small, or has what this does not handle.
    pub(super) fn new(model: &Model<T>) -> Option<Self> {
        let (places, states, cells) = (model.places, model.layers.len() * model.places, model.steps * model.places);
        let is_plain = model.depth() == 1 && model.barred.is_empty() && model.ties == Ties::FirstListed;
        if !is_plain || states.saturating_mul(model.steps) > MOST_CELLS {
            return None;
        }
        let origin = Node { step: 0, place: -1, rewarded: false, fixed: Some((T::ZERO, 0)) };
        let mut unrolled = Self { steps: model.steps, cells, nodes: vec![origin], sums: Vec::new(), ways: Vec::new() };
        let (ways_in, finishes, mut last_ways) = (model.ways_in(), Finishes::new(model), [Vec::new(), Vec::new()]);
        let mut before: Vec<Option<u32>> = Vec::new();
        for step in 0..model.steps {
            let mut now = vec![None; states];
            for (layer, place) in (0..states).map(|state| (state / places, state % places)) {
                if model.gate_on(step).is_some_and(|gate| !gate.places.contains(&place)) {
                    continue;
                }
                let mut ways =
                    Vec::from_iter((step == 0 && model.layers[layer].first).then(|| (0, model.begin_weight(place))));
                for way in ways_in[layer].iter().filter(|_| step > 0) {
                    let mut offer = |source: usize, weight| {
                        ways.extend(before[way.from * places + source].map(|node| (node, weight)))
                    };
                    match way.way {
                        Way::Stay => offer(place, model.stay_weight(place)),
                        Way::Move(graph) => model.graphs[graph].moves_into(place, offer),
                    }
                }
                let node = Node {
                    step: step as u32,
                    place: place as i32,
                    rewarded: model.layers[layer].rewarded,
                    fixed: None,
                };
                now[layer * places + place] = unrolled.add(node, ways, step * places + place);
            }
            for &layer in &model.last_layers {
                let may_finish =
                    (0..places).filter(|place| finishes.on(step).is_none_or(|places| places.contains(place)));
                let nodes = may_finish.filter_map(|place| Some((now[layer * places + place]?, T::ZERO)));
                last_ways[usize::from(layer >= model.idle_layers)].extend(nodes);
            }
            before = now;
            if unrolled.ways.len() > MOST_WAYS {
                return None;
            }
        }
        unrolled.add(origin, last_ways.concat(), cells)?;
        Some(unrolled)
    }

    /// Adds a node, unless it has no way in. Of its ways from fixed nodes, only the first best can ever be taken.
    fn add(&mut self, node: Node<T>, mut ways: Vec<(u32, T)>, cell: usize) -> Option<u32> {
        ways.retain(|&(_, weight)| weight.is_reachable());
        let total_by = |&(from, weight): &(u32, T)| Some((self.nodes[from as usize].fixed?.0.plus(weight), from));
        let fixed = ways.iter().filter_map(total_by).reduce(|best, next| if next.0 > best.0 { next } else { best });
        ways.retain(|way| total_by(way).is_none_or(|own| Some(own) == fixed));
        let (index, is_fixed) =
            (self.nodes.len() as u32, !node.rewarded && ways.iter().all(|way| total_by(way).is_some()));
        ways.first()?;
        self.nodes.push(Node { fixed: fixed.filter(|_| is_fixed), ..node });
        if !is_fixed {
            let reward = if node.rewarded { cell } else { self.cells };
            self.sums.push(Sum { node: index, ways: ways.len() as u32, reward: reward as u32 });
            self.ways.extend(ways.iter().map(|&(from, weight)| WayIn {
                from,
                pointer: T::from_count(from as usize),
                weight,
            }));
        }
        Some(index)
    }

    /// One thread's space for solving.
    pub(super) fn lanes(&self) -> Lanes<'_, T> {
        let of_nodes = |value: fn((T, u32)) -> T| {
            let lanes =
                self.nodes.iter().flat_map(|node| std::iter::repeat_n(node.fixed.map_or(T::NONE, value), T::LANES));
            Buffer::from_slice(&lanes.collect::<Vec<_>>())
        };
        let (totals, pointers) = (of_nodes(|fixed| fixed.0), of_nodes(|fixed| T::from_count(fixed.1 as usize)));
        Lanes { model: self, totals, pointers, rewards: Buffer::filled((self.cells + 1) * T::LANES, T::ZERO) }
    }
}

/// A vector for each node and each reward, with a lane for each problem.
pub(super) struct Lanes<'a, T> {
    model: &'a Unrolled<T>,
    totals: Buffer<T>,
    pointers: Buffer<T>,
    rewards: Buffer<T>,
}

impl<T: Value> Lanes<'_, T> {
    pub(super) fn solve(
        &mut self,
        backend: Backend,
        rewards: &[T],
        limit: Option<T>,
        chunk: &mut Chunk<T>,
    ) -> Result<(), Stop> {
        let Unrolled { steps, cells, .. } = *self.model;
        let routes = chunk.places.chunks_mut(T::LANES * steps).zip(chunk.rewarded.chunks_mut(T::LANES * steps));
        for ((rewards, totals), (places, rewarded)) in
            rewards.chunks(T::LANES * cells).zip(chunk.totals.chunks_mut(T::LANES)).zip(routes)
        {
            let (least, greatest) = with_vectors!(T, backend.level, simd => self.forward(simd, rewards));
            if limit.is_some_and(|limit| greatest > limit || least < limit.negated()) {
                return Err(Stop::TooNarrow);
            }
            self.walk_back(totals, places, rewarded);
        }
        Ok(())
    }

    /// Computes every node, and returns the least and the greatest reward.
    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, problems: &[T]) -> (T, T) {
        let (model, totals, pointers, rewards) =
            (self.model, self.totals.cells(), self.pointers.cells(), self.rewards.cells());
        transpose(simd, problems, model.cells, rewards);
        let (nodes, rewards) = (model.nodes.len(), Strip::new(rewards, 0, model.cells + 1));
        let (totals, pointers) = (Output::new(totals, 0, nodes), Output::new(pointers, 0, nodes));
        let (none, zero) = (T::Vector::<S>::splat(simd, T::NONE), T::Vector::<S>::splat(simd, T::ZERO));
        let (mut ways, mut least, mut greatest) = (&model.ways[..], zero, zero);
        for sum in &model.sums {
            let (mut best, mut pointer) = (none, zero);
            for way in ways.split_off(..sum.ways as usize).unwrap_or_default() {
                let total = totals.get(simd, way.from as usize).plus(Vector::splat(simd, way.weight));
                pointer = total.if_above(best, Vector::splat(simd, way.pointer), pointer);
                best = best.max(total);
            }
            prefetch(problems.as_ptr_range().end.wrapping_add(sum.reward as usize * T::LANES));
            let reward = rewards.get(simd, sum.reward as usize);
            (least, greatest) = (least.min(reward), greatest.max(reward));
            totals.set(sum.node as usize, best.plus(reward).max(none));
            pointers.set(sum.node as usize, pointer);
        }
        (least.least(), greatest.greatest())
    }

    fn walk_back(&self, totals: &mut [T], places: &mut [i32], rewarded: &mut [bool]) {
        let (Unrolled { steps, nodes, .. }, pointers) = (self.model, &self.pointers[..]);
        let finish = (nodes.len() - 1) * T::LANES;
        totals.copy_from_slice(&self.totals[finish..][..totals.len()]);
        let mut at = [0; MOST_LANES];
        for (lane, total) in totals.iter().enumerate() {
            at[lane] = if total.is_reachable() { pointers[finish + lane].to_count() } else { 0 };
        }
        // Each step is taken in every lane before the next, so that their loads overlap.
        for step in (0..*steps).rev() {
            for (lane, at) in at[..totals.len()].iter_mut().enumerate() {
                let node = &nodes[*at];
                let has_begun = node.step as usize == step;
                (places[lane * steps + step], rewarded[lane * steps + step]) = (node.place, node.rewarded & has_begun);
                *at = std::hint::select_unpredictable(has_begun, pointers[*at * T::LANES + lane].to_count(), *at);
            }
        }
    }
}

/// Puts each problem's rewards in a lane of its own.
#[inline(always)]
fn transpose<S: Simd, T: Value>(simd: S, problems: &[T], cells: usize, lanes: &Cells<T>) {
    let in_squares = if problems.len() == T::LANES * cells { cells - cells % T::LANES } else { 0 };
    for first in (0..in_squares).step_by(T::LANES) {
        let mut square = [T::Vector::<S>::splat(simd, T::ZERO); MOST_LANES];
        for (lane, row) in square[..T::LANES].iter_mut().enumerate() {
            *row = Vector::read(simd, problems, lane * cells + first);
        }
        // Each round rotates the bits of a cell's index by one, until row and column have changed places.
        for _ in 0..T::LANES.ilog2() {
            let rows = square;
            for row in 0..T::LANES / 2 {
                (square[2 * row], square[2 * row + 1]) = rows[row].interleave(rows[row + T::LANES / 2]);
            }
        }
        for (cell, row) in (first..).zip(&square[..T::LANES]) {
            row.store(lanes, cell * T::LANES);
        }
    }
    for (lane, problem) in problems.chunks_exact(cells).enumerate() {
        for (&reward, vector) in problem.iter().zip(lanes.chunks_exact(T::LANES)).skip(in_squares) {
            vector[lane % T::LANES].set(reward);
        }
    }
}
