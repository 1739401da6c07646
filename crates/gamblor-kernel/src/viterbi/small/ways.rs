//! Every way into every cell on one stage, in the order in which ties are decided.

use super::cells::CellOrder;
use crate::model::{ArcKind, ArcLabel, Model, Stage};
use crate::simd::{Value, max};
use crate::viterbi::traceback::path::Arrival;

/// What the walk back needs to know of a way, in one word.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Link {
    /// The cell that it comes from, `duration` steps before.
    pub(super) from: u16,
    /// −1 for none.
    pub(super) place: i16,
    pub(super) duration: u16,
    pub(super) label: ArcLabel,
    is_new: bool,
}

impl Link {
    pub(super) const UNUSED: Self = Self { from: 0, place: -1, duration: 0, is_new: false, label: ArcLabel::Outside };

    /// One that keeps a path in its cell, for the steps after it has finished there.
    pub(super) fn resting(cell: usize, place: usize) -> Self {
        Self { from: cell as u16, place: place as i16, ..Self::UNUSED }
    }

    /// The same for the steps that this move passes over, which are at no place.
    pub(super) fn in_transit(self) -> Self {
        let label = if self.label == ArcLabel::Continues { self.label } else { ArcLabel::Outside };
        Self { from: self.from, label, ..Self::UNUSED }
    }

    /// Whether it stays in the cell that it enters, so that taking it on many steps running is one long arrival.
    pub(super) fn repeats(self, cell: usize) -> bool {
        !self.is_new && usize::from(self.from) == cell && self.label != ArcLabel::Opens
    }

    #[inline(always)]
    pub(super) fn arrival(self) -> Arrival {
        Arrival { place: self.place as u32, duration: self.duration.into(), is_new: self.is_new, label: self.label }
    }
}

/// It brings `(the cell that it comes from + weight) + offset`.
#[derive(Clone, Copy)]
pub(super) struct WayIn<T> {
    pub(super) to: usize,
    pub(super) link: Link,
    /// Whether it reads no cell, and brings just its weights.
    pub(super) is_constant: bool,
    pub(super) weight: T,
    pub(super) offset: T,
}

/// The ways, sorted by the cell that they enter. `idle` is the head of the frame, if that has stopped changing.
pub(super) fn ways<T: Value>(model: &Model<T>, order: &CellOrder, stage: &Stage, idle: Option<&[T]>) -> Vec<WayIn<T>> {
    // Each comes with the place that it leaves, if that decides ties.
    let mut ways = Vec::new();
    for each in &model.arcs[stage.arcs] {
        for place in (0..model.places).filter(|&place| stage.admits(place)) {
            let (to, is_constant) = (order.cell(each.to, place), each.kind == ArcKind::Begin);
            let mut add = |source: usize, weight: T| {
                let from = if is_constant { 0 } else { order.cell(each.from, source) as u16 };
                let (duration, is_new) = (model.duration(each.kind) as u16, each.kind != ArcKind::Stay);
                let link = Link { from, place: place as i16, duration, is_new, label: each.label };
                ways.push((model.ties.rank(source), WayIn { to, link, is_constant, weight, offset: each.offset }));
            };
            match each.kind {
                ArcKind::Begin => add(place, model.begin_weight(place)),
                ArcKind::Stay => add(place, model.stay_weight(place)),
                ArcKind::Move(graph) => model.graphs[graph].moves_into(place, add),
            }
        }
    }
    ways.retain(|(_, way)| way.weight.is_reachable());
    ways.sort_by_key(|&(tie, way)| (way.to, tie));
    let mut ways: Vec<_> = ways.into_iter().map(|(_, way)| way).collect();
    if let Some(idle) = idle {
        fold(&mut ways, order, idle);
    }
    for way in ways.iter_mut().filter(|way| !T::ROUNDS || way.is_constant || way.weight == T::ZERO) {
        (way.weight, way.offset) = (way.weight.plus(way.offset), T::ZERO);
    }
    ways
}

/// Makes constants of the ways from idle cells. Of those into one cell, only the first best can ever be taken.
fn fold<T: Value>(ways: &mut Vec<WayIn<T>>, order: &CellOrder, idle: &[T]) {
    for way in ways.iter_mut().filter(|way| (way.link.from as usize) < order.idle_len) {
        let total = idle[way.link.from as usize * order.copies].plus(way.weight).plus(way.offset);
        *way = WayIn { is_constant: true, weight: total, offset: T::ZERO, ..*way };
    }
    for cell in ways.chunk_by_mut(|a, b| a.to == b.to) {
        let mut best = cell.iter().filter(|way| way.is_constant).map(|way| way.weight).reduce(max);
        for way in cell.iter_mut().filter(|way| way.is_constant) {
            way.weight = best.take_if(|best| *best == way.weight).unwrap_or(T::NONE);
        }
    }
    ways.retain(|way| way.weight.is_reachable());
}
