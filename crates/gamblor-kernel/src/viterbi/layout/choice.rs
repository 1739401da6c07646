//! Choosing the layout whose steps cost least.

use super::frame_layout::Layout;
use super::{by_place, by_state};
use crate::model::Model;
use crate::settings::{Forced, Lanes};
use crate::simd::Value;
use crate::viterbi::shapes::ShapeChoice;

pub(crate) fn choose_layout<T: Value>(model: &Model<T>, forced: Forced) -> Layout<T> {
    let shapes: Vec<_> = model.graphs.iter().map(|graph| ShapeChoice::new(graph, forced.shape)).collect();
    let by_place_cost = by_place::cost(model, &shapes);
    let cost_to_beat = match forced.lanes {
        Some(Lanes::States) => usize::MAX,
        Some(Lanes::Places) => 0,
        Some(Lanes::Cells) | None => by_place_cost,
    };
    by_state::build(model, cost_to_beat).unwrap_or_else(|| by_place::build(model, &shapes, by_place_cost))
}
