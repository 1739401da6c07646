//! Lanes are states. A frame is one row of states for each place.
//!
//! A step first works out what each graph's moves bring to every place in every state. Counters then advance by shifted
//! loads: each *column*, a vector of states at every place, is one sweep.

use std::cell::Cell;
use std::sync::Arc;

use fearless_simd::{Level, Simd};

use super::columns::{Column, Piece, Pieces, columns, pieces};
use super::spread::{common_weight, spread};
use super::{Job, Layout, Stepper, Summary, Workspace};
use crate::model::{ArcKind, Graph, Model};
use crate::simd::{SharedCells, Strip, Value, Vector, max, with_vectors};
use crate::viterbi::shapes::{Sink, Sweep};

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
    /// If moves bring the same to every place, a frame ends with one more row, of what they will bring from it.
    common_weight: Option<T>,
    /// Where each place's vector comes in a column, counted from the first.
    vectors: Vec<u32>,
    columns: Vec<Column<T>>,
    /// For each list of arcs, and then each column.
    pieces: Vec<Vec<Pieces<T>>>,
}

/// The layout, if a step would cost less than `to_beat`.
pub(super) fn build<T: Value>(model: &Model<T>, to_beat: usize) -> Option<Layout<T>> {
    let (places, vectors) = (model.places, model.states.len().div_ceil(T::LANES));
    let edges = |graph: &Graph<T>| 2 * graph.edge_count() + places * if graph.floor.is_some() { 5 } else { 2 };
    let spreading = vectors.saturating_mul(model.graphs.iter().map(edges).sum::<usize>() + 3 * places);
    if spreading >= to_beat {
        return None;
    }
    let columns = columns(model);
    let pieces: Vec<_> = (0..model.arcs.len()).map(|list| pieces(model, list)).collect();
    let most = pieces.iter().map(|list| list.iter().map(|column| column.pieces.len()).sum()).max().unwrap_or(0);
    let cost = STEP_OVERHEAD + spreading + (3 * places / 2 + 10) * most;
    // A vector of padding at each end lets a piece's unused lanes overhang the frame.
    let (width, common_weight) = (vectors * T::LANES, common_weight(model));
    let frame_len = (places + usize::from(common_weight.is_some())) * width + 2 * T::LANES;
    let stay_weights = (0..places).map(|place| model.stay_weight(place)).collect();
    (cost < to_beat).then(|| Layout {
        stepper: Box::new(ByLayer {
            places,
            frame_len,
            graphs: model.graphs.clone(),
            stay_weights,
            common_weight,
            vectors: (0..places).map(|place| (place * vectors) as u32).collect(),
            no_weights: vec![T::ZERO; places],
            pieces,
            columns,
        }),
        frame_len,
        idle_len: 0,
        origin: T::LANES,
        state_stride: 1,
        place_stride: width,
        vectors: Vec::new(),
        is_local: false,
        cost,
        slot_of: None,
    })
}

impl<T: Value> ByLayer<T> {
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
            Some(piece @ Piece { kind: ArcKind::Stay, .. }) => {
                (&before[piece.from..], columns, &self.stay_weights, Vector::read(simd, &piece.lanes, 0))
            }
            Some(piece @ &Piece { kind: ArcKind::Move(graph), .. }) if self.graphs[graph].duration <= job.view.step => {
                (
                    &moved[graph * self.frame_len + piece.from..],
                    if self.common_weight.is_some() { 0 } else { columns },
                    &self.no_weights,
                    Vector::read(simd, &piece.lanes, 0),
                )
            }
            _ => (before, 0, &self.stay_weights, Vector::splat(simd, T::NONE)),
        };
        Open {
            from: Strip::new(cells, 0, (self.places - 1) * stride + 1),
            stride,
            weights: &weights[..self.places],
            offset: Vector::splat(simd, piece.map_or(T::ZERO, |piece| piece.offset)),
            lanes,
        }
    }

    /// Writes what a column earns at each place, at the stride of a frame.
    #[inline(always)]
    fn earnings<S: Simd>(&self, simd: S, column: Option<&Column<T>>, rewards: &[T], earned: &mut [T]) {
        let zero = T::Vector::<S>::splat(simd, T::ZERO);
        for (&reward, row) in rewards.iter().zip(earned.chunks_mut(self.columns.len() * T::LANES)) {
            let mut lanes = T::Vector::<S>::splat(simd, reward);
            if let Some([scales, bonuses]) =
                column.and_then(|column| column.rates.as_ref()).filter(|_| reward > T::NONE)
            {
                lanes = lanes.times(Vector::read(simd, scales, 0)).plus(Vector::read(simd, bonuses, 0));
            }
            if let Some(earns) = column.and_then(|column| column.earns.as_ref()) {
                lanes = T::Vector::<S>::read(simd, earns, 0).if_above(zero, lanes, zero);
            }
            row[..T::LANES].copy_from_slice(lanes.lanes());
        }
    }

    /// Sweeps a column, and returns the best total in each lane.
    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        Pieces { pieces, is_plain }: &Pieces<T>,
        job: &Job<T>,
        [before, moved, out]: [&SharedCells<T>; 3],
        earned: &[T],
    ) -> T::Vector<S> {
        let count = (self.places - 1) * self.columns.len() + 1;
        let (bare, rewards) = (Sweep::bare(&self.vectors, count * T::LANES, out), Some((earned, &[][..])));
        if let (true, [stay, Piece { kind: ArcKind::Move(graph), from, .. }]) = (is_plain, &pieces[..]) {
            let sweep = Sweep { stay: Some(&before[stay.from..]), rewards, ..bare };
            let moves = &moved[graph * self.frame_len + from..];
            if self.common_weight.is_some() {
                let moves = T::Vector::<S>::load(simd, moves, 0);
                return Sink::drain_lanes(
                    simd,
                    &sweep,
                    #[inline(always)]
                    |_| moves,
                );
            }
            let moves = Strip::new(moves, 0, count);
            return Sink::drain_lanes(
                simd,
                &sweep,
                #[inline(always)]
                |at| moves.get(simd, at),
            );
        }
        // Pieces go two at a time, as most columns have just two: one that stays and one that moves.
        let (pairs, mut top) = (pieces.len().div_ceil(2).max(1), Vector::splat(simd, T::NONE));
        for pair in 0..pairs {
            let one = self.open(simd, pieces.get(2 * pair), job, [before, moved]);
            let (other, mut place) = (self.open(simd, pieces.get(2 * pair + 1), job, [before, moved]), 0);
            let sweep =
                Sweep { also: (pair > 0).then_some(out), rewards: rewards.filter(|_| pair + 1 == pairs), ..bare };
            top = Sink::drain_lanes(
                simd,
                &sweep,
                #[inline(always)]
                |_| {
                    place += 1;
                    one.brings(simd, place - 1).max(other.brings(simd, place - 1))
                },
            );
        }
        top
    }

    #[inline(always)]
    fn step_with<S: Simd>(&self, simd: S, job: &Job<T>, buffer: &mut [T]) -> Summary<T> {
        let (columns, len, rewards) = (self.columns.len(), self.frame_len, &job.rewards[..self.places]);
        let (before, now, last_row) =
            (job.view.cells(1, 0, len), job.view.cells(0, 0, len), self.places * columns * T::LANES);
        let (earned, moved) = buffer.split_at_mut(2 * len);
        let ((plainly, specially), mut moved) = (earned.split_at_mut(len), Cell::from_mut(moved).as_slice_of_cells());
        if self.common_weight.is_some() {
            moved = &before[last_row..];
        } else {
            for (index, graph) in self.graphs.iter().enumerate().filter(|(_, graph)| graph.duration <= job.view.step) {
                spread(simd, graph, columns, job.view.cells(graph.duration, 0, len), &moved[index * len..]);
            }
        }
        self.earnings(simd, None, rewards, plainly);
        let mut best = [T::Vector::<S>::splat(simd, T::NONE); 2];
        for (index, (column, pieces)) in self.columns.iter().zip(&self.pieces[job.arcs]).enumerate() {
            let (first, is_special) = ((index + 1) * T::LANES, column.earns.is_some() || column.rates.is_some());
            if is_special {
                self.earnings(simd, Some(column), rewards, specially);
            }
            let top = self.sweep(
                simd,
                pieces,
                job,
                [before, moved, &now[first..]],
                if is_special { specially } else { plainly },
            );
            if let Some(weight) = self.common_weight {
                top.plus(Vector::splat(simd, weight)).store(now, last_row + first);
            }
            let top = top.min(Vector::read(simd, job.final_states, index * T::LANES));
            for (best, lanes) in best.iter_mut().zip(&column.groups) {
                *best = best.max(top.min(Vector::read(simd, lanes, 0)));
            }
        }
        Summary { best: [best[0].greatest(), best[1].greatest()], ..Summary::of_rewards(rewards) }
    }
}

impl<T: Value> Stepper<T> for ByLayer<T> {
    fn step(&self, level: Level, job: &Job<T>, workspace: &mut Workspace<T>) -> Summary<T> {
        let buffer = &mut *workspace.buffer;
        with_vectors!(T, level, simd => self.step_with(simd, job, buffer))
    }

    /// Two frames for earnings, of which a column is used, and one for each graph's moves.
    fn buffer_len(&self) -> usize {
        (2 + self.graphs.len()) * self.frame_len
    }

    fn amend(&self, frame: &mut [T]) {
        let (Some(weight), width) = (self.common_weight, self.columns.len() * T::LANES) else { return };
        let (cells, last_row) = frame[T::LANES..].split_at_mut(self.places * width);
        for (state, brought) in last_row[..width].iter_mut().enumerate() {
            *brought = cells[state..].iter().step_by(width).copied().fold(T::NONE, max).plus(weight);
        }
    }
}
