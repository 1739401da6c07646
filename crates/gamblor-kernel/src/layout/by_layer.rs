//! Lanes are layers. A frame is one row of layers for each place.
//!
//! A step first works out what each graph's moves bring to every place in every layer. Counters then advance by shifted
//! loads: the transitions into a vector of layers that all go the same distance make one *piece*.

use std::collections::BTreeMap;
use std::sync::Arc;

use fearless_simd::{Level, Simd};

use super::{Job, Layout, Stepper, Summary, Workspace};
use crate::dispatch::with_vectors;
use crate::graph::Edges;
use crate::shape::TopTwo;
use crate::strip::{Output, Strip};
use crate::vector::{Cells, Vector};
use crate::{Graph, Model, Value, Way};

/// What a step costs however small it is, in vector operations, as each stage waits for the stores of the last.
const STEP_OVERHEAD: usize = 100;

struct Piece<T> {
    way: Way,
    continues: bool,
    /// The same for each place.
    transit: Vec<T>,
    /// Where its lanes come from, for the first place.
    from: usize,
    /// Above every total in the lanes that it enters, and unreachable in the rest.
    lanes: Vec<T>,
}

/// One vector of layers.
struct Column<T> {
    pieces: Vec<Piece<T>>,
    /// 1 in rewarded lanes.
    rewarded: Vec<T>,
    /// For each group of [`Summary::best`], masks of the lanes that count in it.
    groups: [Vec<T>; 2],
}

struct ByLayer<T> {
    places: usize,
    frame_len: usize,
    graphs: Arc<[Graph<T>]>,
    stay_weights: Vec<T>,
    columns: Vec<Column<T>>,
}

/// The layout, if a step would cost less than `to_beat`.
pub(super) fn build<T: Value>(model: &Model<T>, to_beat: usize) -> Option<Layout<T>> {
    let (places, vectors) = (model.places, model.layers.len().div_ceil(T::LANES));
    let edges = |graph: &Graph<T>| 2 * graph.edge_count() + places * if graph.floor.is_some() { 5 } else { 2 };
    let spreading = vectors.saturating_mul(model.graphs.iter().map(edges).sum::<usize>() + 3 * places);
    if spreading >= to_beat {
        return None;
    }
    let columns = columns(model);
    let cost = STEP_OVERHEAD
        + spreading
        + (3 * places / 2 + 10) * columns.iter().map(|column| column.pieces.len()).sum::<usize>();
    // A vector of padding at each end lets a piece's unused lanes overhang the frame.
    let (width, frame_len) = (vectors * T::LANES, (places * vectors + 2) * T::LANES);
    let stay_weights = (0..places).map(|place| model.stay_weight(place)).collect();
    (cost < to_beat).then(|| Layout {
        stepper: Box::new(ByLayer { places, frame_len, graphs: model.graphs.clone(), stay_weights, columns }),
        frame_len,
        idle_len: 0,
        origin: T::LANES,
        layer_stride: 1,
        place_stride: width,
        vectors: Vec::new(),
        is_local: false,
        cost,
        slot_of: None,
    })
}

fn columns<T: Value>(model: &Model<T>) -> Vec<Column<T>> {
    let (ways_in, unused) = (model.ways_in(), vec![T::NONE; T::LANES]);
    let mut columns = Vec::new();
    for first in (0..model.layers.len()).step_by(T::LANES) {
        let (mut pieces, mut rewarded) = (BTreeMap::new(), vec![T::ZERO; T::LANES]);
        for (lane, layer) in (first..model.layers.len().min(first + T::LANES)).enumerate() {
            rewarded[lane] = T::from_count(model.layers[layer].rewarded.into());
            for way in ways_in[layer] {
                // Whether a transition continues a run matters only in transit.
                let (from, continues) = (T::LANES + way.from - lane, way.continues && model.duration(way.way) > 1);
                let piece = || Piece {
                    way: way.way,
                    continues,
                    transit: vec![way.transit; model.places],
                    from,
                    lanes: unused.clone(),
                };
                pieces.entry((way.way, continues, from)).or_insert_with(piece).lanes[lane] = T::TOP;
            }
        }
        let groups = [unused.clone(), unused.clone()];
        columns.push(Column { pieces: pieces.into_values().collect(), rewarded, groups });
    }
    for &layer in &model.last_layers {
        columns[layer / T::LANES].groups[usize::from(layer >= model.idle_layers)][layer % T::LANES] = T::TOP;
    }
    columns
}

impl<T: Value> ByLayer<T> {
    /// Writes to `moved` what the graph's moves bring from `from`, layer for layer.
    #[inline(always)]
    fn spread<S: Simd>(&self, simd: S, graph: &Graph<T>, from: &Cells<T>, moved: &Cells<T>) {
        let (places, columns) = (self.places, self.columns.len());
        let (from, moved) =
            (Strip::new(from, T::LANES, places * columns), Output::new(moved, T::LANES, places * columns));
        let none = T::Vector::<S>::splat(simd, T::NONE);
        for column in 0..columns {
            if let Some(floor) = graph.floor {
                let (mut top, floor) = (TopTwo::<S, T>::new(simd), T::Vector::<S>::splat(simd, floor));
                for place in 0..places {
                    top.see(from.get(simd, place * columns + column));
                }
                for at in (0..places).map(|place| place * columns + column) {
                    moved.set(at, top.best_besides(from.get(simd, at)).plus(floor));
                }
            }
            for place in 0..if matches!(graph.edges, Edges::None) && graph.floor.is_some() { 0 } else { places } {
                let mut best = if graph.floor.is_some() { moved.get(simd, place * columns + column) } else { none };
                graph.edges_into(
                    place,
                    #[inline(always)]
                    |source, weight| {
                        best = best.max(from.get(simd, source * columns + column).plus(Vector::splat(simd, weight)));
                    },
                );
                moved.set(place * columns + column, best);
            }
        }
    }

    /// A piece's source, its weight at each place, and its lanes. A piece that is missing or held up enters no lane.
    #[inline(always)]
    fn open<'a, S: Simd>(
        &'a self,
        simd: S,
        piece: Option<&'a Piece<T>>,
        job: &Job<'a, T>,
        moved: &'a Cells<T>,
    ) -> (Strip<'a, T>, &'a [T], T::Vector<S>) {
        let (count, before) = ((self.places - 1) * self.columns.len() + 1, job.view.cells(1, 0, self.frame_len));
        let (cells, weights, lanes) = match piece {
            Some(piece @ Piece { way: Way::Stay, .. }) => (&before[piece.from..], &self.stay_weights, &piece.lanes),
            Some(piece @ &Piece { way: Way::Move(graph), .. })
                if job.clearance.allows(self.graphs[graph].duration, piece.continues) =>
            {
                (&moved[graph * self.frame_len + piece.from..], &piece.transit, &piece.lanes)
            }
            _ => return (Strip::new(before, 0, count), &self.stay_weights, Vector::splat(simd, T::NONE)),
        };
        (Strip::new(cells, 0, count), &weights[..self.places], Vector::read(simd, lanes, 0))
    }

    #[inline(always)]
    fn step_with<S: Simd>(&self, simd: S, job: &Job<T>, moved: &Cells<T>) -> Summary<T> {
        let (places, columns, len) = (self.places, self.columns.len(), self.frame_len);
        for (index, graph) in self.graphs.iter().enumerate() {
            if job.clearance.allows(graph.duration, false) {
                self.spread(simd, graph, job.view.cells(graph.duration, 0, len), &moved[index * len..]);
            }
        }
        let (none, zero) = (T::Vector::<S>::splat(simd, T::NONE), T::Vector::<S>::splat(simd, T::ZERO));
        let (mut best, rewards) = ([none; 2], &job.rewards[..places]);
        for (index, column) in self.columns.iter().enumerate() {
            let out = Output::new(job.view.cells(0, 0, len), (index + 1) * T::LANES, (places - 1) * columns + 1);
            let (rewarded, mut top) = (T::Vector::<S>::read(simd, &column.rewarded, 0), none);
            // Pieces go two at a time, as most columns have just two: one that stays and one that moves.
            let pairs = column.pieces.len().div_ceil(2).max(1);
            for pair in 0..pairs {
                let (one, one_weights, one_lanes) = self.open(simd, column.pieces.get(2 * pair), job, moved);
                let (other, other_weights, other_lanes) = self.open(simd, column.pieces.get(2 * pair + 1), job, moved);
                for (place, ((&one_weight, &other_weight), &reward)) in
                    one_weights.iter().zip(other_weights).zip(rewards).enumerate()
                {
                    let at = place * columns;
                    let mut totals = one.get(simd, at).plus(Vector::splat(simd, one_weight)).min(one_lanes);
                    totals = totals.max(other.get(simd, at).plus(Vector::splat(simd, other_weight)).min(other_lanes));
                    if pair > 0 {
                        totals = totals.max(out.get(simd, at));
                    }
                    if pair + 1 == pairs {
                        totals = rewarded.if_above(zero, totals.plus(Vector::splat(simd, reward)), totals).max(none);
                        top = top.max(totals);
                    }
                    out.set(at, totals);
                }
            }
            for (best, lanes) in best.iter_mut().zip(&column.groups) {
                *best = best.max(top.min(Vector::read(simd, lanes, 0)));
            }
        }
        Summary { best: [best[0].greatest(), best[1].greatest()], ..Summary::of_rewards(rewards) }
    }
}

impl<T: Value> Stepper<T> for ByLayer<T> {
    fn step(&self, level: Level, job: &Job<T>, workspace: &mut Workspace<T>) -> Summary<T> {
        let buffer = workspace.buffer.cells();
        with_vectors!(T, level, simd => self.step_with(simd, job, buffer))
    }

    /// A frame for each graph's moves.
    fn buffer_len(&self) -> usize {
        self.graphs.len() * self.frame_len
    }
}
