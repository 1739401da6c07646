//! One stage of a small frame, compiled to loads and constants.

use super::cell_order::CellOrder;
use super::constant::ConstantPool;
use super::cover::Load;
use super::listing::{Listing, Recipe, write_listing};
use super::stage_cells::StageCells;
use crate::model::{Model, Stage};
use crate::simd::{Buffer, Value};

/// The unchecked sweep of a small frame relies on these promises:
///
/// - The recipes take exactly the loads and the constants.
/// - A load of rewards lies within a step's row, and a load of totals within the frame or the `depth` frames before it.
///   Either may overhang by less than a vector.
pub(crate) struct Program<T> {
    pub(crate) listing: Listing,
    pub(crate) depth: usize,
    /// Positions count from the step's row of rewards, or from its frame. Each load has its pointer, ready to be blended.
    pub(crate) loads: Vec<(Load, T)>,
    pub(crate) constants: Buffer<T>,
}

impl<T: Value> Program<T> {
    /// `idle` is the head of the frame, if that has stopped changing. Returns `None` if a pointer would not fit in a
    /// byte, a duration in a link, or a position in a load.
    pub(crate) fn new(model: &Model<T>, order: &CellOrder, stage: &Stage, idle: Option<&[T]>) -> Option<Self> {
        let depth = model.depth();
        u16::try_from(depth).ok()?;
        i32::try_from((depth + 1).checked_mul(order.frame_len())?).ok()?;
        let mut pool = ConstantPool::new();
        let (listing, operands) = write_listing(&StageCells::new(model, order, stage, idle, &mut pool))?;

        let mut loads = Vec::with_capacity(operands.loads.len());
        for &(load, pointer) in &operands.loads {
            loads.push((load, T::from_byte(pointer)));
        }
        let mut constants = Buffer::filled(operands.constants.len() * order.cell_lanes, T::ZERO);
        let values = &mut *constants;
        for (cell, &constant) in operands.constants.iter().enumerate() {
            values[cell * order.cell_lanes..][..order.cell_lanes].fill(pool.value(constant));
        }
        Some(Self { listing, depth, loads, constants })
    }

    /// About how many loads a step takes, counting a vector's overhead as two.
    pub(crate) fn cost(&self) -> usize {
        self.loads.len() + 2 * self.listing.recipes.len()
    }

    /// Its only recipe, if the frame is one short vector whose totals all come from that vector on the step before.
    /// The frame can then stay in a register.
    #[inline(always)]
    pub(crate) fn register_recipe(&self) -> Option<Recipe> {
        match self.listing.recipes[..] {
            [recipe @ Recipe { is_bare: true, has_offsets: false, .. }]
                if self.listing.order.permutes && self.depth == 1 =>
            {
                Some(recipe)
            }
            _ => None,
        }
    }
}
