//! Lanes are layers. A frame is one row of layers for each place.
//!
//! A step first works out what each graph's moves bring to every place in every layer. Counters then advance by shifted
//! loads.

use std::sync::Arc;

use fearless_simd::{Level, Simd};

use super::columns::{Column, Piece, Pieces, columns, pieces};
use super::{Job, Layout, Stepper, Summary, Workspace};
use crate::dispatch::with_vectors;
use crate::graph::GraphEdges;
use crate::shape::TopTwo;
use crate::strip::{Output, Strip};
use crate::vector::{SharedCells, Vector};
use crate::{Graph, Model, Transition, Value, Way};

/// What a step costs however small it is, in vector operations, as each stage waits for the stores of the last.
const STEP_OVERHEAD: usize = 100;

/// A piece on one step.
struct Open<'a, S: Simd, T: Value> {
    from: Strip<'a, T>,
    /// The vectors between one place and the next.
    stride: usize,
    weights: &'a [T],
    offset: T::Vector<S>,
    lanes: T::Vector<S>,
}

impl<S: Simd, T: Value> Open<'_, S, T> {
    #[inline(always)]
    fn brings(&self, simd: S, place: usize) -> T::Vector<S> {
        self.from
            .get(simd, place * self.stride)
            .plus(Vector::splat(simd, self.weights[place]))
            .plus(self.offset)
            .min(self.lanes)
    }
}

struct ByLayer<T> {
    places: usize,
    frame_len: usize,
    graphs: Arc<[Graph<T>]>,
    stay_weights: Vec<T>,
    /// A zero for each place, as moves have been weighed already.
    no_weights: Vec<T>,
    /// Whether the one graph's moves may be taken to bring the same to every place: see [`moves_are_alike`].
    moves_are_alike: bool,
    columns: Vec<Column<T>>,
    /// For each list of transitions, and then each column.
    pieces: Vec<Vec<Pieces<T>>>,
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
    let pieces: Vec<_> = (0..model.transitions.len()).map(|list| pieces(model, list, &columns)).collect();
    let most = pieces.iter().map(|list| list.iter().map(|column| column.pieces.len()).sum()).max().unwrap_or(0);
    let cost = STEP_OVERHEAD + spreading + (3 * places / 2 + 10) * most;
    // A vector of padding at each end lets a piece's unused lanes overhang the frame.
    let (width, frame_len) = (vectors * T::LANES, (places * vectors + 2) * T::LANES);
    let stay_weights = (0..places).map(|place| model.stay_weight(place)).collect();
    (cost < to_beat).then(|| Layout {
        stepper: Box::new(ByLayer {
            places,
            frame_len,
            graphs: model.graphs.clone(),
            stay_weights,
            moves_are_alike: moves_are_alike(model),
            no_weights: vec![T::ZERO; places],
            pieces,
            columns,
        }),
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

/// Whether the graph is complete, and a stay that is no worse goes wherever a move goes. Then it does no harm to count a
/// move from a place to itself, and the best of all places serves for each.
fn moves_are_alike<T: Value>(model: &Model<T>) -> bool {
    let [Graph { edges: GraphEdges::None, floor: Some(floor), duration: 1, .. }] = model.graphs[..] else {
        return false;
    };
    let has_stay = |list, moves: &Transition<T>| {
        model
            .ways_in(list, moves.to)
            .iter()
            .any(|its| its.way == Way::Stay && its.from == moves.from && its.offset >= moves.offset)
    };
    (0..model.places).all(|place| model.stay_weight(place) >= floor)
        && (0..)
            .zip(&model.transitions)
            .all(|(list, ways)| ways.iter().all(|way| way.way != Way::Move(0) || has_stay(list, way)))
}

impl<T: Value> ByLayer<T> {
    /// Writes to `moved` what the graph's moves bring from `from`, layer for layer.
    #[inline(always)]
    fn spread<S: Simd>(&self, simd: S, graph: &Graph<T>, from: &SharedCells<T>, moved: &SharedCells<T>) {
        let (places, columns) = (self.places, self.columns.len());
        let (from, moved) =
            (Strip::new(from, T::LANES, places * columns), Output::new(moved, T::LANES, places * columns));
        let none = T::Vector::<S>::splat(simd, T::NONE);
        for column in 0..columns {
            if let Some(floor) = graph.floor.filter(|_| self.moves_are_alike) {
                let mut top = none;
                for place in 0..places {
                    top = top.max(from.get(simd, place * columns + column));
                }
                moved.set(column, top.plus(Vector::splat(simd, floor)));
            } else if let Some(floor) = graph.floor {
                let (mut top, floor) = (TopTwo::<S, T>::new(simd), T::Vector::<S>::splat(simd, floor));
                for place in 0..places {
                    top.see(from.get(simd, place * columns + column));
                }
                for at in (0..places).map(|place| place * columns + column) {
                    moved.set(at, top.best_besides(from.get(simd, at)).plus(floor));
                }
            }
            for place in 0..if matches!(graph.edges, GraphEdges::None) && graph.floor.is_some() { 0 } else { places } {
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

    /// What a step needs of a piece. One that is missing, or would leave before step 0, enters no lane.
    #[inline(always)]
    fn open<'a, S: Simd>(
        &'a self,
        simd: S,
        piece: Option<&'a Piece<T>>,
        job: &Job<T>,
        [before, moved]: [&'a SharedCells<T>; 2],
    ) -> Open<'a, S, T> {
        let columns = self.columns.len();
        let (cells, stride, weights, lanes) = match piece {
            Some(piece @ Piece { way: Way::Stay, .. }) => {
                (&before[piece.from..], columns, &self.stay_weights, Vector::read(simd, &piece.lanes, 0))
            }
            Some(piece @ &Piece { way: Way::Move(graph), .. }) if self.graphs[graph].duration <= job.view.step => {
                let stride = if self.moves_are_alike { 0 } else { columns };
                (
                    &moved[graph * self.frame_len + piece.from..],
                    stride,
                    &self.no_weights,
                    Vector::read(simd, &piece.lanes, 0),
                )
            }
            _ => (before, 0, &self.stay_weights, Vector::splat(simd, T::NONE)),
        };
        Open {
            from: Strip::new(cells, 0, (self.places - 1) * columns + 1),
            stride,
            weights: &weights[..self.places],
            offset: Vector::splat(simd, piece.map_or(T::ZERO, |piece| piece.offset)),
            lanes,
        }
    }

    /// Computes one column at every place, and returns the best total in each lane.
    #[inline(always)]
    fn any_column<S: Simd>(
        &self,
        simd: S,
        (column, pieces): (&Column<T>, &[Piece<T>]),
        job: &Job<T>,
        cells: [&SharedCells<T>; 2],
        out: Output<T>,
    ) -> T::Vector<S> {
        let (none, zero) = (T::Vector::<S>::splat(simd, T::NONE), T::Vector::<S>::splat(simd, T::ZERO));
        let (earns, mut top) = (T::Vector::<S>::read(simd, &column.earns, 0), none);
        // Pieces go two at a time, as most columns have just two: one that stays and one that moves.
        let pairs = pieces.len().div_ceil(2).max(1);
        for pair in 0..pairs {
            let one = self.open(simd, pieces.get(2 * pair), job, cells);
            let other = self.open(simd, pieces.get(2 * pair + 1), job, cells);
            for (place, &reward) in job.rewards[..self.places].iter().enumerate() {
                let (at, mut totals) =
                    (place * self.columns.len(), one.brings(simd, place).max(other.brings(simd, place)));
                if pair > 0 {
                    totals = totals.max(out.get(simd, at));
                }
                if pair + 1 == pairs {
                    let mut earned = T::Vector::<S>::splat(simd, reward);
                    if let Some([scales, bonuses]) = column.rates.as_ref().filter(|_| reward > T::NONE) {
                        earned = earned.times(Vector::read(simd, scales, 0)).plus(Vector::read(simd, bonuses, 0));
                    }
                    totals = earns.if_above(zero, totals.plus(earned), totals).max(none);
                    top = top.max(totals);
                }
                out.set(at, totals);
            }
        }
        top
    }

    /// The same for a plain column, which needs no masks or weights.
    #[inline(always)]
    fn plain_column<S: Simd>(
        &self,
        simd: S,
        pieces: &[Piece<T>],
        rewards: &[T],
        [before, moved]: [&SharedCells<T>; 2],
        out: Output<T>,
    ) -> T::Vector<S> {
        let (columns, none) = (self.columns.len(), T::Vector::<S>::splat(simd, T::NONE));
        let [ref stay, Piece { way: Way::Move(graph), from, .. }] = pieces[..] else { return none };
        let count = (self.places - 1) * columns + 1;
        let (stays, moves) =
            (Strip::new(before, stay.from, count), Strip::new(moved, graph * self.frame_len + from, count));
        let (alike, mut top) = (moves.get(simd, 0), none);
        for (place, &reward) in rewards.iter().enumerate() {
            let moved = if self.moves_are_alike { alike } else { moves.get(simd, place * columns) };
            let totals = stays.get(simd, place * columns).max(moved).plus(Vector::splat(simd, reward)).max(none);
            top = top.max(totals);
            out.set(place * columns, totals);
        }
        top
    }

    #[inline(always)]
    fn step_with<S: Simd>(&self, simd: S, job: &Job<T>, moved: &SharedCells<T>) -> Summary<T> {
        let (places, columns, len) = (self.places, self.columns.len(), self.frame_len);
        for (index, graph) in self.graphs.iter().enumerate() {
            if graph.duration <= job.view.step {
                self.spread(simd, graph, job.view.cells(graph.duration, 0, len), &moved[index * len..]);
            }
        }
        let (mut best, rewards) = ([T::Vector::<S>::splat(simd, T::NONE); 2], &job.rewards[..places]);
        let (before, now) = (job.view.cells(1, 0, len), job.view.cells(0, 0, len));
        for (index, (column, Pieces { pieces, is_plain })) in
            self.columns.iter().zip(&self.pieces[job.transitions]).enumerate()
        {
            let out = Output::new(now, (index + 1) * T::LANES, (places - 1) * columns + 1);
            let top = if *is_plain {
                self.plain_column(simd, pieces, rewards, [before, moved], out)
            } else {
                self.any_column(simd, (column, pieces), job, [before, moved], out)
            };
            let top = top.min(Vector::read(simd, job.last_layers, index * T::LANES));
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
