//! Lanes are states. A frame is one row of states for each place.
//!
//! A step first computes what each graph's moves bring to every place in every state. Then each column, which is one
//! vector of states at every place, is one sweep. Counters advance by shifted loads.

use std::cell::Cell;
use std::sync::Arc;

use fearless_simd::{Level, Simd};

use super::columns::{ArcGroup, Column, ColumnArcs};
use super::frame_layout::Layout;
use super::spread::{common_weight, spread};
use super::stepper::{FinalTotals, StepInput, StepResult, Stepper, Workspace};
use crate::model::{ArcKind, Graph, Model};
use crate::simd::{RowView, RowViewMut, SharedCells, Value, Vector, is_fallback, max, with_vectors};
use crate::viterbi::shapes::{Epilogue, Sweep};

/// What a step costs however small it is, in vector operations, as each of its phases waits for the stores of the last.
const STEP_OVERHEAD: usize = 100;

struct ByState<T> {
    places: usize,
    frame_len: usize,
    graphs: Arc<[Graph<T>]>,
    stay_weights: Vec<T>,
    /// A zero for each place. It stands in for `stay_weights` in a move, whose weight has been added already.
    zero_weights: Vec<T>,
    /// If moves bring the same to every place, their weight. A frame then ends with one more row, of what they bring.
    common_weight: Option<T>,
    /// For each place, the index of its vector, counted from the first vector of the column.
    vectors: Vec<u32>,
    columns: Vec<Column<T>>,
    /// For each list of arcs, and then each column.
    arcs: Vec<Vec<ColumnArcs<T>>>,
}

/// The layout, if a step would cost less than `cost_to_beat`.
pub(super) fn build<T: Value>(model: &Model<T>, cost_to_beat: usize) -> Option<Layout<T>> {
    let places = model.places;
    let columns = model.states.len().div_ceil(T::LANES);
    let mut column_cost = 3 * places;
    for graph in &*model.graphs {
        column_cost += 2 * graph.edge_count() + places * if graph.floor.is_some() { 5 } else { 2 };
    }
    let spreading_cost = columns.saturating_mul(column_cost);
    if spreading_cost >= cost_to_beat {
        return None;
    }
    let stepper = ByState::new(model, columns);
    let cost = STEP_OVERHEAD + spreading_cost + (3 * places / 2 + 10) * stepper.most_groups();
    if cost >= cost_to_beat {
        return None;
    }
    Some(Layout {
        frame_len: stepper.frame_len,
        idle_len: 0,
        origin: T::LANES,
        state_stride: 1,
        slot_stride: columns * T::LANES,
        slot_of: None,
        vectors: Vec::new(),
        is_local: false,
        cost,
        stepper: Box::new(stepper),
    })
}

/// The cells that the sweeps of one step read.
#[derive(Clone, Copy)]
struct Sources<'a, T> {
    step: usize,
    /// The frame of the step before.
    before: &'a SharedCells<T>,
    /// What moves bring: a frame for each graph, or one row if they have a common weight.
    moved: &'a SharedCells<T>,
}

/// An [`ArcGroup`], ready to be read on one step.
struct GroupReader<'a, S: Simd, T: Value> {
    from: RowView<'a, T>,
    /// The vectors from one place to the next.
    stride: usize,
    weights: &'a [T],
    offset: T::Vector<S>,
    mask: T::Vector<S>,
}

impl<S: Simd, T: Value> GroupReader<'_, S, T> {
    /// What the group brings to one place.
    #[inline(always)]
    fn arrivals(&self, simd: S, place: usize) -> T::Vector<S> {
        let totals = self.from.get(simd, place * self.stride);
        (totals + self.weights[place].splat(simd) + self.offset).min(self.mask)
    }
}

impl<T: Value> ByState<T> {
    fn new(model: &Model<T>, column_count: usize) -> Self {
        let places = model.places;
        let arcs_by_column = |list| (0..column_count).map(|column| ColumnArcs::new(model, list, column)).collect();
        let common_weight = common_weight(model);
        let rows = places + usize::from(common_weight.is_some());
        let zero_weights = vec![T::ZERO; places];
        Self {
            places,
            // A vector of padding at each end lets the unused lanes of a load overhang the frame.
            frame_len: (rows * column_count + 2) * T::LANES,
            graphs: model.graphs.clone(),
            stay_weights: model.stay.as_deref().unwrap_or(&zero_weights).to_vec(),
            zero_weights,
            common_weight,
            vectors: (0..places).map(|place| (place * column_count) as u32).collect(),
            columns: (0..column_count).map(|column| Column::new(model, column)).collect(),
            arcs: (0..model.arcs.len()).map(arcs_by_column).collect(),
        }
    }

    /// The most groups of arcs that one step has.
    fn most_groups(&self) -> usize {
        self.arcs.iter().map(|list| list.iter().map(|column| column.groups.len()).sum()).fold(0, usize::max)
    }

    /// A reader for a group. If there is no group, or it would leave before step 0, the reader enters no lane.
    #[inline(always)]
    fn reader<'a, S: Simd>(
        &'a self,
        simd: S,
        group: Option<&'a ArcGroup<T>>,
        sources: Sources<'a, T>,
    ) -> GroupReader<'a, S, T> {
        let mut cells = sources.before;
        let mut stride = 0;
        let mut weights = &self.stay_weights;
        let mut mask = T::NONE.splat(simd);
        match group {
            Some(group @ ArcGroup { kind: ArcKind::Stay, .. }) => {
                cells = &sources.before[group.from..];
                stride = self.columns.len();
                mask = T::read(simd, &group.mask, 0);
            }
            Some(group @ &ArcGroup { kind: ArcKind::Move(graph), .. })
                if self.graphs[graph].duration <= sources.step =>
            {
                cells = &sources.moved[graph * self.frame_len + group.from..];
                stride = if self.common_weight.is_some() { 0 } else { self.columns.len() };
                weights = &self.zero_weights;
                mask = T::read(simd, &group.mask, 0);
            }
            _ => {}
        }
        GroupReader {
            from: RowView::new(cells, 0, (self.places - 1) * stride + 1),
            stride,
            weights: &weights[..self.places],
            offset: group.map_or(T::ZERO, |group| group.offset).splat(simd),
            mask,
        }
    }

    /// Writes what a column earns at each place, at the stride of a frame. `None` stands for any plain column.
    #[inline(always)]
    fn write_earnings<S: Simd>(&self, simd: S, column: Option<&Column<T>>, rewards: &[T], earned: &mut [T]) {
        let zero = T::ZERO.splat(simd);
        let stride = self.columns.len() * T::LANES;
        for (place, &reward) in rewards.iter().enumerate() {
            let mut lanes = reward.splat(simd);
            if let Some(Column { rates: Some(rates), .. }) = column
                && reward > T::NONE
            {
                lanes = lanes * T::read(simd, &rates.scale, 0) + T::read(simd, &rates.bonus, 0);
            }
            if let Some(Column { earns: Some(earns), .. }) = column {
                lanes = T::read(simd, earns, 0).if_above(zero, lanes, zero);
            }
            lanes.write(earned, place * stride);
        }
    }

    /// How many vectors lie from the first of a column to its last.
    #[inline(always)]
    fn column_span(&self) -> usize {
        (self.places - 1) * self.columns.len() + 1
    }

    /// Sweeps a column into `out`, and returns the best total in each lane.
    #[inline(always)]
    fn sweep_column<S: Simd>(
        &self,
        simd: S,
        arcs: &ColumnArcs<T>,
        sources: Sources<T>,
        earned: &[T],
        out: &SharedCells<T>,
    ) -> T::Vector<S> {
        let sweep =
            Sweep { rewards: Some(earned), ..Sweep::of_moves_only(&self.vectors, self.column_span() * T::LANES, out) };
        if const { !is_fallback::<S>() }
            && arcs.is_plain
            && let [stay, ArcGroup { kind: ArcKind::Move(graph), from, .. }] = &arcs.groups[..]
        {
            let sweep = Sweep { stay: Some(&sources.before[stay.from..]), ..sweep };
            return self.sweep_plain(simd, &sweep, &sources.moved[graph * self.frame_len + from..]);
        }
        self.sweep_in_pairs(simd, &sweep, &arcs.groups, sources)
    }

    /// Sweeps a column whose arcs are plain. `moved` begins with what its moves bring to the first place.
    #[inline(always)]
    fn sweep_plain<S: Simd>(&self, simd: S, sweep: &Sweep<T>, moved: &SharedCells<T>) -> T::Vector<S> {
        if self.common_weight.is_some() {
            let moved = RowView::new(moved, 0, 1).get(simd, 0);
            return Epilogue::run_by_lane(
                simd,
                sweep,
                #[inline(always)]
                |_| moved,
            );
        }
        let moved = RowView::new(moved, 0, sweep.places / T::LANES);
        Epilogue::run_by_lane(
            simd,
            sweep,
            #[inline(always)]
            |vector| moved.get(simd, vector),
        )
    }

    /// Sweeps any column. Groups go two at a time, as most columns have just two: one that stays and one that moves.
    #[inline(always)]
    fn sweep_in_pairs<S: Simd>(
        &self,
        simd: S,
        whole: &Sweep<T>,
        groups: &[ArcGroup<T>],
        sources: Sources<T>,
    ) -> T::Vector<S> {
        let pairs = groups.len().div_ceil(2).max(1);
        let mut best = T::NONE.splat(simd);
        for pair in 0..pairs {
            let first = self.reader(simd, groups.get(2 * pair), sources);
            let second = self.reader(simd, groups.get(2 * pair + 1), sources);
            let carried = (pair > 0).then_some(whole.out);
            let rewards = if pair + 1 == pairs { whole.rewards } else { None };
            let mut place = 0;
            best = Epilogue::run_by_lane(
                simd,
                &Sweep { carried, rewards, ..*whole },
                #[inline(always)]
                |_| {
                    let arrivals = first.arrivals(simd, place).max(second.arrivals(simd, place));
                    place += 1;
                    arrivals
                },
            );
        }
        best
    }

    /// Where the row of common moves begins in a frame, less the frame's padding.
    #[inline(always)]
    fn common_row(&self) -> usize {
        self.places * self.columns.len() * T::LANES
    }

    /// Computes what moves bring on this step. It uses `buffer` unless they have a common weight.
    #[inline(always)]
    fn sources<'a, S: Simd>(&self, simd: S, input: &StepInput<'a, T>, buffer: &'a mut [T]) -> Sources<'a, T> {
        let step = input.view.step;
        let before = input.view.cells(1, 0, self.frame_len);
        if self.common_weight.is_some() {
            return Sources { step, before, moved: &before[self.common_row()..] };
        }
        let moved = Cell::from_mut(buffer).as_slice_of_cells();
        for (index, graph) in self.graphs.iter().enumerate() {
            if graph.duration <= step {
                let from = input.view.cells(graph.duration, 0, self.frame_len);
                spread(simd, graph, self.columns.len(), from, &moved[index * self.frame_len..]);
            }
        }
        Sources { step, before, moved }
    }

    #[inline(always)]
    fn step_with<S: Simd>(&self, simd: S, input: &StepInput<T>, buffer: &mut [T]) -> FinalTotals<T> {
        let (plain_earnings, buffer) = buffer.split_at_mut(self.frame_len);
        let (own_earnings, buffer) = buffer.split_at_mut(self.frame_len);
        let sources = self.sources(simd, input, buffer);
        let frame = input.view.cells(0, 0, self.frame_len);
        let rewards = &input.rewards[..self.places];
        self.write_earnings(simd, None, rewards, plain_earnings);

        let mut best_idle = T::NONE.splat(simd);
        let mut best_other = best_idle;
        let arcs = &self.arcs[input.arcs][..self.columns.len()];
        for (index, column) in self.columns.iter().enumerate() {
            let earned = if column.is_plain() {
                &*plain_earnings
            } else {
                self.write_earnings(simd, Some(column), rewards, own_earnings);
                &*own_earnings
            };
            let first = (index + 1) * T::LANES;
            let best = self.sweep_column(simd, &arcs[index], sources, earned, &frame[first..]);
            if let Some(weight) = self.common_weight {
                RowViewMut::new(frame, self.common_row() + first, 1).set(0, best + weight.splat(simd));
            }
            let best_final = best.min(T::read(simd, input.final_mask, index * T::LANES));
            best_idle = best_idle.max(best_final.min(T::read(simd, &column.idle_mask, 0)));
            best_other = best_other.max(best_final.min(T::read(simd, &column.other_mask, 0)));
        }
        FinalTotals { idle: best_idle.greatest(), other: best_other.greatest() }
    }
}

impl<T: Value> Stepper<T> for ByState<T> {
    fn step(&self, level: Level, input: &StepInput<T>, workspace: &mut Workspace<T>) -> StepResult<T> {
        let buffer = &mut *workspace.buffer;
        Ok(with_vectors!(T, level, simd => self.step_with(simd, input, buffer)))
    }

    /// Two frames for earnings, of which one column each is used; and one frame for each graph's moves.
    fn buffer_len(&self) -> usize {
        (2 + self.graphs.len()) * self.frame_len
    }

    fn refresh(&self, frame: &mut [T]) {
        let Some(weight) = self.common_weight else { return };
        let width = self.columns.len() * T::LANES;
        let (cells, common_row) = frame[T::LANES..].split_at_mut(self.common_row());
        for state in 0..width {
            common_row[state] = cells[state..].iter().step_by(width).copied().fold(T::NONE, max).plus(weight);
        }
    }
}
