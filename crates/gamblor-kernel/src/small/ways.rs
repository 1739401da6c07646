//! Every way into every cell on one stage, in the order in which ties are decided.

use super::cells::CellOrder;
use crate::trail::Arrival;
use crate::{Mark, Model, Stage, Value, Way};

/// What the walk back needs to know of a way.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// The cell that it comes from, `arrival.duration` steps before.
    pub(super) from: u32,
    place: u32,
    duration: u32,
    /// Whether it stays in its own cell, so that taking it on many steps running is one long arrival.
    pub(super) repeats: bool,
    is_new: bool,
    mark: Mark,
}

impl Link {
    pub(super) const UNUSED: Self =
        Self { from: 0, place: 0, duration: 0, repeats: false, is_new: false, mark: Mark::Outside };

    #[inline(always)]
    pub(super) fn arrival(self) -> Arrival {
        Arrival { place: self.place, duration: self.duration, is_new: self.is_new, mark: self.mark }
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
    for each in &model.transitions[stage.transitions] {
        for place in (0..model.places).filter(|&place| stage.admits(place)) {
            let (to, is_constant) = (order.cell(each.to, place), each.way == Way::Begin);
            let mut add = |source: usize, weight: T| {
                let from = if is_constant { 0 } else { order.cell(each.from, source) as u32 };
                let (duration, is_new) = (model.duration(each.way) as u32, each.way != Way::Stay);
                let repeats = !is_new && each.from == each.to && each.mark != Mark::Opens;
                let link = Link { from, place: place as u32, duration, repeats, is_new, mark: each.mark };
                ways.push((model.ties.rank(source), WayIn { to, link, is_constant, weight, offset: each.offset }));
            };
            match each.way {
                Way::Begin => add(place, model.begin_weight(place)),
                Way::Stay => add(place, model.stay_weight(place)),
                Way::Move(graph) => model.graphs[graph].moves_into(place, add),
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
        let mut best = cell.iter().filter(|way| way.is_constant).map(|way| way.weight).reduce(T::or_better);
        for way in cell.iter_mut().filter(|way| way.is_constant) {
            way.weight = best.take_if(|best| *best == way.weight).unwrap_or(T::NONE);
        }
    }
    ways.retain(|way| way.weight.is_reachable());
}
