//! Turning a list of arcs into a list of sweeps, where lanes are places.

use std::ops::Range;

use crate::model::{ArcKind, Model, Rate, StateArc};
use crate::simd::Value;

/// The index of the shape that has no moves.
pub(super) const NO_MOVES: usize = 0;

/// One sweep into a state. It takes at most one arc that moves and one that stays.
#[derive(Clone, Copy)]
pub(super) struct SweepPlan<T> {
    pub(super) to: usize,
    /// An index into the layout's shapes.
    pub(super) shape: usize,
    pub(super) moves_from: Option<usize>,
    pub(super) duration: usize,
    pub(super) stays_from: Option<usize>,
    /// The offset of both arcs.
    pub(super) offset: T,
    /// A state whose row on this same step is taken in. On all but a state's first sweep, that is `to` itself.
    pub(super) carried: Option<usize>,
    /// Whether it is the state's last sweep, and so gives its totals.
    pub(super) is_last: bool,
    /// What it earns. Only the last sweep earns anything.
    pub(super) rate: Option<Rate<T>>,
}

/// The sweeps of one list of arcs, in order of state. `shapes_of_graph` has the indices of each graph's shapes.
pub(super) fn plan_sweeps<T: Value>(
    model: &Model<T>,
    list: usize,
    shapes_of_graph: &[Range<usize>],
) -> Vec<SweepPlan<T>> {
    if model.list_begins(list) == Some(true) {
        return Vec::new();
    }
    (0..model.states.len()).flat_map(|state| plan_state(model, list, state, shapes_of_graph)).collect()
}

/// The sweeps into one state: at least one.
fn plan_state<T: Value>(
    model: &Model<T>,
    list: usize,
    to: usize,
    shapes_of_graph: &[Range<usize>],
) -> Vec<SweepPlan<T>> {
    let carried_state = idle_state_to_carry(model, list, to);
    let carried_arcs = carried_state.map_or(&[][..], |idle| model.arcs_into(list, idle));
    let arcs = model.arcs_into(list, to).iter().filter(|arc| !has_equivalent(carried_arcs, arc));
    let mut stays: Vec<_> = arcs.clone().filter(|arc| arc.kind == ArcKind::Stay).collect();

    let mut plans = Vec::new();
    let empty = SweepPlan {
        to,
        shape: NO_MOVES,
        moves_from: None,
        duration: 1,
        stays_from: None,
        offset: T::ZERO,
        carried: Some(to),
        is_last: false,
        rate: None,
    };
    for arc in arcs {
        let ArcKind::Move(graph) = arc.kind else { continue };
        let moves =
            SweepPlan { moves_from: Some(arc.from), duration: model.duration(arc.kind), offset: arc.offset, ..empty };
        for shape in shapes_of_graph[graph].clone() {
            let partner = stays.iter().position(|stay| moves.duration == 1 && stay.offset == arc.offset);
            plans.push(SweepPlan { shape, stays_from: partner.map(|index| stays.remove(index).from), ..moves });
        }
    }
    for stay in &stays {
        plans.push(SweepPlan { stays_from: Some(stay.from), offset: stay.offset, ..empty });
    }
    if plans.is_empty() {
        plans.push(empty);
    }

    let last = plans.len() - 1;
    plans[0].carried = carried_state;
    plans[last].is_last = true;
    plans[last].rate = model.states[to];
    plans
}

/// An earlier idle state whose arcs all have equivalents into `to`. Its new row then stands for all of those.
fn idle_state_to_carry<T: Value>(model: &Model<T>, list: usize, to: usize) -> Option<usize> {
    let arcs = model.arcs_into(list, to);
    let mut earlier_idle = arcs.iter().map(|arc| arc.from).filter(|&from| from < model.idle_states.min(to));
    earlier_idle.find(|&idle| model.arcs_into(list, idle).iter().all(|arc| has_equivalent(arcs, arc)))
}

/// Whether one of `arcs` brings the same totals as `arc` does.
fn has_equivalent<T: Value>(arcs: &[StateArc<T>], arc: &StateArc<T>) -> bool {
    arcs.iter().any(|other| other.from == arc.from && other.kind == arc.kind && other.offset == arc.offset)
}
