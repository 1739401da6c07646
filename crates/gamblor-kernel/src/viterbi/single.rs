//! One problem, as a small frame or as a large one, whichever is cheaper.

use super::compile::LaneUse;
use super::feed::Direction;
use super::large::{ReplayablePass, Schedule, run_forward};
use super::path::{Legs, Path};
use super::search::Search;
use super::small::{CheckpointedPass, Programs};
use super::traceback::trace_by_recomputing;
use crate::meter::Meter;
use crate::simd::Value;
use crate::stop::Stop;

pub(super) fn best_total<T: Value>(search: Search<T>) -> Result<Option<T>, Stop> {
    let meter = Meter::new(search.steps());
    if let Some(programs) = Programs::new(&search, LaneUse::Cells) {
        return CheckpointedPass::for_a_total(search, programs, &meter)?.best_total();
    }
    let mut pass = ReplayablePass::new(search, Direction::Forward, Schedule::forward_only(&search)?, &meter)?;
    Ok(run_forward(&mut pass)?.map(|finish| finish.total))
}

pub(super) fn best_path<T: Value>(search: Search<T>) -> Result<Option<Path<T>>, Stop> {
    let meter = Meter::new(search.steps());
    let mut legs = Legs::new(search.steps(), 0);
    let total = match Programs::new(&search, LaneUse::Cells) {
        Some(programs) => CheckpointedPass::for_paths(search, programs, &meter, 1)?.best_path(&mut legs)?,
        None => trace_by_recomputing(search, &mut legs)?,
    };
    Ok(total.map(|total| legs.into_path(total)))
}
