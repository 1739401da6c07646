//! Lanes are layers. A frame is one row of layers for each place.
//!
//! A step first works out what each graph's moves bring to every place in every layer. Counters then advance by shifted
//! loads: the transitions into a vector of layers that all go the same distance make one *piece*.

use std::collections::BTreeMap;
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use super::{Job, Layout, Stepper, Summary, Workspace};
use crate::buffer::Buffer;
use crate::graph::Edges;
use crate::shape::TopTwo;
use crate::vector::{Cells, Vector};
use crate::{Graph, Model, Value, Way};

struct Piece<T> {
    way: Way,
    continues: bool,
    transit: T,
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
    /// The layers, in whole vectors.
    width: usize,
    frame_len: usize,
    graphs: Arc<[Graph<T>]>,
    stay_weights: Buffer<T>,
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
    let cost = spreading + (2 * places + 4) * columns.iter().map(|column| column.pieces.len()).sum::<usize>();
    // A vector of padding at each end lets a piece's unused lanes overhang the frame.
    let (width, frame_len) = (vectors * T::LANES, (places * vectors + 2) * T::LANES);
    let stay_weights = Buffer::from_slice(&(0..places).map(|place| model.stay_weight(place)).collect::<Vec<_>>());
    (cost < to_beat).then(|| Layout {
        stepper: Box::new(ByLayer { places, width, frame_len, graphs: model.graphs.clone(), stay_weights, columns }),
        frame_len,
        idle_len: 0,
        origin: T::LANES,
        layer_stride: 1,
        place_stride: width,
        vectors: Vec::new(),
        is_local: false,
        cost,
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
                let piece = || Piece { way: way.way, continues, transit: way.transit, from, lanes: unused.clone() };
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
        let (places, width, none) = (self.places, self.width, T::Vector::<S>::splat(simd, T::NONE));
        for at in (T::LANES..T::LANES + width).step_by(T::LANES) {
            let mut top = TopTwo::<S, T>::new(simd);
            if graph.floor.is_some() {
                for place in 0..places {
                    top.see(Vector::load(simd, from, at + place * width));
                }
            }
            for place in 0..places {
                let mut best = match graph.floor {
                    Some(floor) => {
                        top.best_besides(Vector::load(simd, from, at + place * width)).plus(Vector::splat(simd, floor))
                    }
                    None => none,
                };
                if !matches!(graph.edges, Edges::None) {
                    graph.edges_into(
                        place,
                        #[inline(always)]
                        |source, weight| {
                            best = best.max(
                                T::Vector::<S>::load(simd, from, at + source * width).plus(Vector::splat(simd, weight)),
                            );
                        },
                    );
                }
                best.store(moved, at + place * width);
            }
        }
    }

    #[inline(always)]
    fn step_with<S: Simd>(&self, simd: S, job: &Job<T>, buffer: &Cells<T>) -> Summary<T> {
        let (width, len, none) = (self.width, self.frame_len, T::Vector::<S>::splat(simd, T::NONE));
        let (before, out, stay_weights) =
            (job.view.cells(1, 0, len), job.view.cells(0, 0, len), &self.stay_weights[..]);
        for (graph, moved) in self.graphs.iter().zip(buffer.chunks_exact(len)) {
            if job.clearance.allows(graph.duration, false) {
                self.spread(simd, graph, job.view.cells(graph.duration, 0, len), moved);
            }
        }
        let (mut best, zero) = ([none; 2], T::Vector::<S>::splat(simd, T::ZERO));
        let arrived = &buffer[self.graphs.len() * len..][..self.places * T::LANES];
        for (index, column) in self.columns.iter().enumerate() {
            for piece in &column.pieces {
                let (from, lanes) = match piece.way {
                    Way::Stay => (&before[piece.from..], T::Vector::<S>::read(simd, &piece.lanes, 0)),
                    Way::Move(graph) if job.clearance.allows(self.graphs[graph].duration, piece.continues) => {
                        (&buffer[graph * len + piece.from..], Vector::read(simd, &piece.lanes, 0))
                    }
                    Way::Move(_) => continue,
                };
                let (stays, transit) = (piece.way == Way::Stay, piece.transit);
                for (place, (so_far, &stay)) in arrived.chunks_exact(T::LANES).zip(stay_weights).enumerate() {
                    let weight = Vector::splat(simd, if stays { stay } else { transit });
                    let totals = T::Vector::<S>::load(simd, from, place * width).plus(weight).min(lanes);
                    totals.max(Vector::load(simd, so_far, 0)).store(so_far, 0);
                }
            }
            let (rewarded, mut top) = (T::Vector::<S>::read(simd, &column.rewarded, 0), none);
            for (place, (so_far, &reward)) in arrived.chunks_exact(T::LANES).zip(job.rewards).enumerate() {
                let reward = rewarded.if_above(zero, Vector::splat(simd, reward), zero);
                let totals = T::Vector::<S>::load(simd, so_far, 0).plus(reward).max(none);
                totals.store(out, (index + 1) * T::LANES + place * width);
                none.store(so_far, 0);
                top = top.max(totals);
            }
            for (best, lanes) in best.iter_mut().zip(&column.groups) {
                *best = best.max(top.min(Vector::read(simd, lanes, 0)));
            }
        }
        Summary { best: [best[0].greatest(), best[1].greatest()], ..Summary::of_rewards(job.rewards) }
    }
}

impl<T: Value> Stepper<T> for ByLayer<T> {
    fn step(&self, level: Level, job: &Job<T>, workspace: &mut Workspace<T>) -> Summary<T> {
        let buffer = workspace.buffer.cells();
        dispatch!(level, simd => self.step_with(simd, job, buffer))
    }

    /// A frame for each graph's moves, and one column of arrivals, which is unreachable between uses.
    fn buffer_len(&self) -> usize {
        self.graphs.len() * self.frame_len + self.places * T::LANES
    }
}
