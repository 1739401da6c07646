//! The arcs of one stage, cell by cell.

use super::back_link::BackLink;
use super::cell_order::CellOrder;
use crate::model::{ArcKind, Model, Stage};
use crate::simd::{Value, max};

/// An arc between two cells. It brings `(the total of the cell that it leaves + weight) + offset`.
#[derive(Clone, Copy)]
pub(super) struct CellArc<T> {
    pub(super) to: usize,
    /// Of two arcs that tie, the one with the lower rank is taken, and then the one that the model lists first.
    rank: usize,
    pub(super) link: BackLink,
    /// Whether it reads no cell, and brings just its weight.
    pub(super) is_constant: bool,
    pub(super) weight: T,
    pub(super) offset: T,
}

/// The arcs that a path can take, sorted by the cell that they enter and then from most to least preferred.
/// `idle` is the head of the frame, if that has stopped changing.
pub(super) fn cell_arcs<T: Value>(
    model: &Model<T>,
    order: &CellOrder,
    stage: &Stage,
    idle: Option<&[T]>,
) -> Vec<CellArc<T>> {
    let mut arcs = unsorted_arcs(model, order, stage);
    arcs.sort_by_key(|arc| (arc.to, arc.rank));
    if let Some(idle) = idle {
        fold_idle_totals(&mut arcs, order, idle);
    }
    for arc in &mut arcs {
        // An offset is added to its weight, unless that could round differently.
        if !T::ROUNDS || arc.is_constant || arc.weight == T::ZERO {
            arc.weight = arc.weight.plus(arc.offset);
            arc.offset = T::ZERO;
        }
    }
    arcs.retain(|arc| arc.weight.is_reachable());
    arcs
}

fn unsorted_arcs<T: Value>(model: &Model<T>, order: &CellOrder, stage: &Stage) -> Vec<CellArc<T>> {
    let mut arcs = Vec::new();
    for arc in &model.arcs[stage.arcs] {
        let is_constant = arc.kind == ArcKind::Begin;
        let is_new = arc.kind != ArcKind::Stay;
        let duration = model.duration(arc.kind) as u16;
        for place in (0..model.places).filter(|&place| stage.admits(place)) {
            let to = order.cell(arc.to, place);
            model.edges_into(arc.kind, place, |source, weight| {
                let from = if is_constant { 0 } else { order.cell(arc.from, source) as u16 };
                let link = BackLink { from, place: place as i16, duration, is_new, label: arc.label };
                arcs.push(CellArc { to, rank: model.ties.rank(source), link, is_constant, weight, offset: arc.offset });
            });
        }
    }
    arcs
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
