//! Running a compiled query, and turning what the kernel finds into a plan.

mod cells;
mod cutting;
mod fill;
mod joining;
mod path;
mod plan;
mod selection;

pub(super) use cells::{RowVisitor, regret, totals};
pub(crate) use cutting::Cutter;
pub(super) use fill::{demanding_no_more_than, demanding_nothing, filled};
pub(super) use joining::part_at_gaps;
pub(super) use path::best_total;
#[cfg(test)]
pub(super) use path::first_best;
pub(crate) use path::{best_path, is_relaxed, may_stop_late};
pub(super) use plan::best_plan;
pub(crate) use selection::{is_selected, select_each};
