//! `--on`: steps that must be played. It counts nothing, as the [calendar](crate::planner::compile) knows those steps.

use super::constraint::Constraint;

pub(super) const CONSTRAINT: Constraint = Constraint {
    why_it_blocks_alone: Some(|_, _| {
        "covers a step that is closed, or that lies in a period which is passed over".to_owned()
    }),
    ..Constraint::new(
        |problem, shell| problem.rules.spelling("on", shell).filter(|_| !problem.resolved.on.is_empty()),
        |rules| rules.on.clear(),
    )
};
