//! Every way into every cell on one stage, in the order in which ties are decided.

use super::cells::CellOrder;
use crate::trail::Arrival;
use crate::{Mark, Model, Stage, Ties, Value, Way};

/// What the walk back needs to know of a way.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// The cell that it comes from, `arrival.duration` steps before.
    pub(super) from: u32,
    /// For a way to finish, whose duration is 0, its position in the order of preference.
    pub(super) rank: u16,
    pub(super) place: u16,
    duration: u32,
    is_new: bool,
    mark: Mark,
}

impl Link {
    pub(super) const UNUSED: Self =
        Self { from: 0, rank: 0, place: 0, duration: 0, is_new: false, mark: Mark::Outside };

    #[inline(always)]
    pub(super) fn arrival(self) -> Arrival {
        Arrival { place: self.place.into(), duration: self.duration, is_new: self.is_new, mark: self.mark }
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
pub(super) fn ways<T: Value>(
    model: &Model<T>,
    order: &CellOrder,
    stage: &Stage,
    may_have_finished: bool,
    idle: Option<&[T]>,
) -> Vec<WayIn<T>> {
    // Each comes with the place that it leaves, if that decides ties.
    let mut ways = Vec::new();
    for each in &model.transitions[stage.transitions] {
        for place in (0..model.places).filter(|&place| stage.admits(place)) {
            let (to, is_constant) = (order.cell(each.to, place), each.way == Way::Begin);
            let mut add = |source: usize, weight: T| {
                let from = if is_constant { 0 } else { order.cell(each.from, source) as u32 };
                let (duration, is_new) = (model.duration(each.way) as u32, each.way != Way::Stay);
                let link = Link { from, rank: 0, place: place as u16, duration, is_new, mark: each.mark };
                ways.push((model.ties.rank(source), WayIn { to, link, is_constant, weight, offset: each.offset }));
            };
            match each.way {
                Way::Begin => add(place, model.begin_weight(place)),
                Way::Stay => add(place, model.stay_weight(place)),
                Way::Move(graph) => model.graphs[graph].moves_into(place, add),
            }
        }
    }
    ways.extend(finishes(model, order, stage, may_have_finished).into_iter().map(|way| (0, way)));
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

/// The ways into the cells that keep the best finish: first from themselves, so that the earliest wins a tie, and then
/// from the cells in the same lane that may finish.
fn finishes<T: Value>(model: &Model<T>, order: &CellOrder, stage: &Stage, may_have_finished: bool) -> Vec<WayIn<T>> {
    let way = |to, link, weight| WayIn { to, link, is_constant: false, weight, offset: T::ZERO };
    let kept = [true, false].into_iter().filter(|&is_idle| may_have_finished && (!is_idle || order.idle_len > 0));
    let kept = kept.flat_map(|is_idle| order.finishes(is_idle)..order.finishes(is_idle) + order.group);
    let mut ways: Vec<_> =
        kept.map(|to| way(to, Link { from: to as u32, duration: 1, ..Link::UNUSED }, T::ZERO)).collect();

    let places = stage.last_places.as_deref().map_or_else(|| (0..model.places).collect(), <[usize]>::to_vec);
    let mut cells: Vec<_> =
        stage.last_layers.iter().flat_map(|&layer| places.iter().map(move |&place| (layer, place))).collect();
    if model.ties.go_by_place() {
        cells.sort_by_key(|&(_, place)| place);
    }
    for (rank, (layer, place)) in (0..).zip(cells) {
        let from = order.cell(layer, place);
        let link = Link { from: from as u32, rank, place: place as u16, ..Link::UNUSED };
        ways.push(way(order.finishes(layer < model.idle_layers) + from % order.group, link, model.end_weight(place)));
    }
    if model.ties == Ties::LatestFinish {
        ways.sort_by_key(|way| way.link.duration > 0 && way.to >= order.idle_len);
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
