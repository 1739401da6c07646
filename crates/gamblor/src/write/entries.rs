//! A walk over a plan's steps that reports its progress.

use crate::{Entry, Plan, Result};

/// Gives each of a plan's entries to `each`, and tells the watcher how far that has come.
pub(super) fn for_each_entry(plan: &Plan, mut each: impl FnMut(Entry) -> Result<()>) -> Result<()> {
    let problem = plan.problem();
    let steps = problem.table.steps();
    let block = problem.table.block_steps();
    let mut entries = plan.entries();
    for done in (0..steps).step_by(block) {
        problem.resources.report("writing", done as u64, steps as u64)?;
        entries.by_ref().take(block).try_for_each(|entry| each(entry?))?;
    }
    Ok(())
}
