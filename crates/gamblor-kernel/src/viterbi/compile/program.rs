//! One stage of a small frame, compiled to loads and constants.

use super::back_link::BackLink;
use super::cell_order::CellOrder;
use super::cover::Load;
use crate::model::Model;
use crate::simd::{Buffer, Value};

/// How one vector of cells is computed. It takes its loads and its constants from the program's, in turn.
/// A permuted load's first constant is its picks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recipe {
    /// Loads of rewards, each with a mask. If there are any, a constant comes first: what the lanes earn without them.
    pub(crate) reward_loads: u8,
    /// Whether one load brings every reachable cell just what it earns. That load then has no mask.
    pub(crate) is_bare: bool,
    /// Whether a scale and a bonus follow.
    pub(crate) is_scaled: bool,
    /// Loads of totals, each with a weight, and with an offset if `has_offsets`.
    pub(crate) total_loads: u8,
    pub(crate) has_offsets: bool,
    pub(crate) later_loads: LaterLoads,
    /// Whether an unreachable integer could fall further on every step, so that it must be raised again.
    pub(crate) needs_clamp: bool,
    /// Whether a path may finish in some of its cells. If so, a last constant is what that adds.
    pub(crate) finishes: bool,
    /// Whether the later of two equal finishes is kept.
    pub(crate) is_late: bool,
    /// How many of its pointers are kept.
    pub(crate) pointers: u8,
}

/// What all the loads of totals after the first have in common. Only `Any` have offsets.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum LaterLoads {
    #[default]
    Any,
    Broadcast,
    Shifted,
    /// They are shifted, and their weights are all 0.
    Free,
}

/// The unchecked sweep of a small frame relies on these promises:
///
/// - The recipes take exactly the loads and the constants.
/// - A load of rewards lies within a step's row, and a load of totals within the frame or the `depth` frames before it.
///   Either may overhang by less than a vector.
pub(crate) struct Program<T> {
    pub(crate) order: CellOrder,
    pub(crate) depth: usize,
    /// The first cell that it computes. There is a recipe for each vector from there on.
    pub(crate) first_cell: usize,
    pub(crate) recipes: Vec<Recipe>,
    /// Positions count from the step's row of rewards, or from its frame. Each load has its pointer, ready to be blended.
    pub(crate) loads: Vec<(Load, T)>,
    pub(crate) constants: Buffer<T>,
    /// How many pointers a step leaves.
    pub(crate) pointers: usize,
    /// For each cell, where in `links` its pointer counts from. Any pointer that the cell can have finds a link.
    /// A cell before `first_cell` has no pointer, and any pointer of `first_cell` finds its one link.
    pub(crate) first_link: Vec<u32>,
    pub(crate) links: Vec<BackLink>,
}

impl<T: Value> Program<T> {
    /// About how many loads a step takes, counting a vector's overhead as two.
    pub(crate) fn cost(&self) -> usize {
        self.loads.len() + 2 * self.recipes.len()
    }

    /// Its only recipe, if the frame is one short vector whose totals all come from that vector on the step before.
    /// The frame can then stay in a register.
    #[inline(always)]
    pub(crate) fn register_recipe(&self) -> Option<Recipe> {
        match self.recipes[..] {
            [recipe @ Recipe { is_bare: true, has_offsets: false, .. }] if self.order.permutes && self.depth == 1 => {
                Some(recipe)
            }
            _ => None,
        }
    }
}

/// About the least [cost](Program::cost) of a program for so many arcs between cells. At best, every load is full.
pub(crate) fn least_loads<T: Value>(model: &Model<T>, arcs: usize) -> usize {
    let earning_states = model.states.iter().flatten().count();
    (arcs / T::LANES).saturating_add((earning_states + 2 * model.states.len()) * (model.places / T::LANES))
}
