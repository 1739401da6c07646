//! A walk over a plan's steps that reports its progress.

use crate::{Entry, Plan, Problem, Result};

/// Tells the watcher that a task has come to this step of the table.
pub(super) fn report_progress(problem: &Problem, task: &'static str, step: usize) -> Result<()> {
    problem.resources.report(task, step as u64, problem.table.steps() as u64)
}

/// Gives each of a plan's entries to `each`, and tells the watcher how far that has come.
pub(super) fn for_each_entry(plan: &Plan, mut each: impl FnMut(Entry) -> Result<()>) -> Result<()> {
    let problem = plan.problem();
    let block = problem.table.block_steps();
    let mut entries = plan.entries();
    for done in (0..problem.table.steps()).step_by(block) {
        report_progress(problem, "writing", done)?;
        entries.by_ref().take(block).try_for_each(|entry| each(entry?))?;
    }
    Ok(())
}
