//! What a graph's moves bring to each place, where lanes are states.

use fearless_simd::Simd;

use crate::model::{ArcKind, Graph, GraphEdges, Model, StateArc};
use crate::simd::{Output, SharedCells, Strip, Value, Vector};
use crate::viterbi::shapes::TopTwo;

/// The weight of every move, if the graph is complete and a stay that is no worse goes wherever a move goes. Then it does
/// no harm to count a move from a place to itself, and the best of all places serves for each.
pub(super) fn common_weight<T: Value>(model: &Model<T>) -> Option<T> {
    let [Graph { edges: GraphEdges::None, floor: Some(floor), duration: 1, .. }] = model.graphs[..] else {
        return None;
    };
    let has_stay = |list, moves: &StateArc<T>| {
        let is_as_good =
            |its: &StateArc<T>| its.kind == ArcKind::Stay && its.from == moves.from && its.offset >= moves.offset;
        model.arcs_into(list, moves.to).iter().any(is_as_good)
    };
    let all_have_stays = |(list, ways): (usize, &Vec<StateArc<T>>)| {
        ways.iter().all(|way| way.kind != ArcKind::Move(0) || has_stay(list, way))
    };
    let stays_are_no_worse = (0..model.places).all(|place| model.stay_weight(place) >= floor);
    (stays_are_no_worse && model.arcs.iter().enumerate().all(all_have_stays)).then_some(floor)
}

/// Writes to `moved` what the graph's moves bring from `from`, state for state. Each place has `columns` vectors.
#[inline(always)]
pub(super) fn spread<S: Simd, T: Value>(
    simd: S,
    graph: &Graph<T>,
    columns: usize,
    from: &SharedCells<T>,
    moved: &SharedCells<T>,
) {
    let (places, none) = (graph.places, T::Vector::<S>::splat(simd, T::NONE));
    let (from, moved) = (Strip::new(from, T::LANES, places * columns), Output::new(moved, T::LANES, places * columns));
    for column in 0..columns {
        if let Some(floor) = graph.floor {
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
