//! From the best path to a plan: its windows, and the steps that it cuts short.

use super::cutting::Cutter;
use super::joining::{join_touching, part_at_gaps};
use super::path::best_path;
use crate::planner::query::Query;
use crate::{Plan, Result};

/// `None` if no plan is legal.
pub(crate) fn best_plan(query: &Query) -> Result<Option<Plan>> {
    let Some(best) = best_path(query)? else { return Ok(None) };
    let cuts = Cutter::new(query).choose(0, &best.legs, &best.windows)?;
    let mut windows = best.windows;
    join_touching(&mut windows, &cuts, query.rules);
    part_at_gaps(&mut windows, &cuts, query.rules);
    Plan::new(query.problem, best.total, best.legs, windows, cuts).map(Some)
}
