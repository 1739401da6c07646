//! What a graph's moves bring to each place, where lanes are states.

use fearless_simd::Simd;

use crate::model::{ArcKind, Graph, GraphEdges, Model};
use crate::simd::{RowView, RowViewMut, SharedCells, Value, Vector};
use crate::viterbi::shapes::TopTwo;

/// The weight of every move, if the best of all places can serve as every place's source.
///
/// That needs a complete graph, in which each move has a stay beside it that is no worse. Then it does no harm to count
/// a move from a place to itself.
pub(super) fn common_weight<T: Value>(model: &Model<T>) -> Option<T> {
    let [Graph { edges: GraphEdges::None, floor: Some(floor), duration: 1, .. }] = model.graphs[..] else {
        return None;
    };
    if (0..model.places).any(|place| model.stay_weight(place) < floor) {
        return None;
    }
    for (list, arcs) in model.arcs.iter().enumerate() {
        for arc in arcs {
            if arc.kind != ArcKind::Move(0) {
                continue;
            }
            let mut beside = model.arcs_into(list, arc.to).iter();
            if !beside.any(|stay| stay.kind == ArcKind::Stay && stay.from == arc.from && stay.offset >= arc.offset) {
                return None;
            }
        }
    }
    Some(floor)
}

/// Writes to `moved` what the graph's moves bring from `from`, in each state. Each place has `columns` vectors.
#[inline(always)]
pub(super) fn spread<S: Simd, T: Value>(
    simd: S,
    graph: &Graph<T>,
    columns: usize,
    from: &SharedCells<T>,
    moved: &SharedCells<T>,
) {
    let places = graph.places;
    let from = RowView::new(from, T::LANES, places * columns);
    let moved = RowViewMut::new(moved, T::LANES, places * columns);
    let none = T::NONE.splat(simd);
    for column in 0..columns {
        if let Some(floor) = graph.floor {
            let floor = floor.splat(simd);
            let mut top = TopTwo::<S, T>::new(simd);
            for place in 0..places {
                top.see(from.get(simd, place * columns + column));
            }
            for place in 0..places {
                let vector = place * columns + column;
                moved.set(vector, top.best_besides(from.get(simd, vector)) + floor);
            }
            if matches!(graph.edges, GraphEdges::None) {
                continue;
            }
        }
        for place in 0..places {
            let vector = place * columns + column;
            let mut best = if graph.floor.is_some() { moved.get(simd, vector) } else { none };
            graph.edges_into(
                place,
                #[inline(always)]
                |source, weight| {
                    best = best.max(from.get(simd, source * columns + column) + weight.splat(simd));
                },
            );
            moved.set(vector, best);
        }
    }
}
