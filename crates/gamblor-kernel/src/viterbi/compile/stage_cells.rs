//! One stage, cell by cell: the arcs into each cell, what it earns, and whether a path may finish there.

use super::back_link::BackLink;
use super::cell_order::CellOrder;
use super::constant::{Constant, ConstantPool};
use crate::model::{ArcKind, Model, Rate, Stage, Ties};
use crate::simd::{Value, max};
use crate::sorting::sorted_indices;

/// An arc between two cells. It brings `(the total of the cell that it leaves + weight) + offset`.
#[derive(Clone, Copy)]
pub(super) struct CellArc<N> {
    pub(super) to: usize,
    pub(super) link: BackLink,
    /// Whether it reads no cell, and brings just its weight.
    pub(super) is_constant: bool,
    pub(super) weight: N,
    pub(super) offset: N,
}

/// What a cell earns.
#[derive(Clone, Copy)]
pub(super) struct Earning {
    pub(super) place: usize,
    pub(super) rate: Rate<Constant>,
}

pub(super) struct StageCells {
    pub(super) order: CellOrder,
    /// The first cell to compute. The cells before it have settled.
    pub(super) first_cell: usize,
    /// Sorted by the cell that they enter, and then from most to least preferred.
    pub(super) arcs: Vec<CellArc<Constant>>,
    /// For each cell.
    pub(super) earnings: Vec<Option<Earning>>,
    /// For each cell, what finishing there adds.
    pub(super) end_weights: Vec<Constant>,
    pub(super) is_integer: bool,
    pub(super) prefers_late_finish: bool,
}

impl StageCells {
    /// `idle` is the head of the frame, if that has stopped changing.
    pub(super) fn new<T: Value>(
        model: &Model<T>,
        order: &CellOrder,
        stage: &Stage,
        idle: Option<&[T]>,
        pool: &mut ConstantPool<T>,
    ) -> Self {
        let mut cells = Self {
            order: *order,
            first_cell: if idle.is_some() { order.idle_len } else { 0 },
            arcs: Vec::new(),
            earnings: vec![None; order.len],
            end_weights: vec![Constant::Unreachable; order.len],
            is_integer: !T::ROUNDS,
            prefers_late_finish: model.ties == Ties::LatestFinish,
        };
        let mut arcs = cell_arcs(model, order, stage);
        if let Some(idle) = idle {
            fold_idle_totals(&mut arcs, order, idle);
        }
        for &arc in &arcs {
            if arc.weight.is_reachable() {
                cells.arcs.push(pooled(arc, pool));
            }
        }
        for (state, rate) in model.states.iter().enumerate() {
            if let Some(rate) = rate {
                cells.set_rate(state, model.places, Rate { scale: pool.add(rate.scale), bonus: pool.add(rate.bonus) });
            }
        }
        for place in 0..model.places {
            if stage.may_finish_at(place) {
                cells.set_end_weight(&stage.final_states, place, pool.add(model.end_weight(place)));
            }
        }
        cells
    }

    fn set_rate(&mut self, state: usize, places: usize, rate: Rate<Constant>) {
        for place in 0..places {
            self.earnings[self.order.cell(state, place)] = Some(Earning { place, rate });
        }
    }

    fn set_end_weight(&mut self, states: &[usize], place: usize, weight: Constant) {
        for &state in states {
            self.end_weights[self.order.cell(state, place)] = weight;
        }
    }
}

/// Every arc between cells, sorted by the cell that it enters and then in the order in which ties are decided.
fn cell_arcs<T: Value>(model: &Model<T>, order: &CellOrder, stage: &Stage) -> Vec<CellArc<T>> {
    let mut arcs = Vec::new();
    let mut keys = Vec::new();
    for arc in &model.arcs[stage.arcs] {
        let is_constant = arc.kind == ArcKind::Begin;
        let duration = model.duration(arc.kind) as u16;
        for place in 0..model.places {
            if !stage.admits(place) {
                continue;
            }
            let to = order.cell(arc.to, place);
            let add: &mut dyn FnMut(usize, T) = &mut |source, weight| {
                if weight.is_reachable() {
                    let from = if is_constant { 0 } else { order.cell(arc.from, source) as u16 };
                    let is_new = arc.kind != ArcKind::Stay;
                    let link = BackLink { from, place: place as i16, duration, is_new, label: arc.label };
                    arcs.push(CellArc { to, link, is_constant, weight, offset: arc.offset });
                    keys.push((to as u64) << 32 | u64::from(model.ties.rank(source) as u32));
                }
            };
            match arc.kind {
                ArcKind::Begin => add(place, model.begin_weight(place)),
                ArcKind::Stay => add(place, model.stay_weight(place)),
                ArcKind::Move(graph) => model.graphs[graph].moves_into(place, add),
            }
        }
    }
    let mut sorted = Vec::with_capacity(arcs.len());
    for index in sorted_indices(&keys) {
        sorted.push(arcs[index]);
    }
    sorted
}

/// Makes constants of the arcs from idle cells. Of those into one cell, only the first of the best can ever be taken,
/// so the others are forbidden.
fn fold_idle_totals<T: Value>(arcs: &mut [CellArc<T>], order: &CellOrder, idle: &[T]) {
    for arcs_of_cell in arcs.chunk_by_mut(|one, next| one.to == next.to) {
        let mut best = T::NONE;
        for arc in &mut *arcs_of_cell {
            let from = usize::from(arc.link.from);
            if from < order.idle_len {
                let weight = idle[from * order.cell_lanes].plus(arc.weight).plus(arc.offset);
                *arc = CellArc { is_constant: true, weight, offset: T::ZERO, ..*arc };
                best = max(best, weight);
            }
        }
        let mut has_kept_one = false;
        for arc in arcs_of_cell {
            if arc.is_constant && arc.weight == best && !has_kept_one {
                has_kept_one = true;
            } else if arc.is_constant {
                arc.weight = T::NONE;
            }
        }
    }
}

/// The arc with its numbers in the pool. Its offset is added to its weight, unless that could round differently.
fn pooled<T: Value>(mut arc: CellArc<T>, pool: &mut ConstantPool<T>) -> CellArc<Constant> {
    if !T::ROUNDS || arc.is_constant || arc.weight == T::ZERO {
        arc.weight = arc.weight.plus(arc.offset);
        arc.offset = T::ZERO;
    }
    let CellArc { to, link, is_constant, weight, offset } = arc;
    CellArc { to, link, is_constant, weight: pool.add(weight), offset: pool.add(offset) }
}
