//! What the solver is asked, and what it answers.

use super::solver::model::Model;
use super::solver::solution::Solution;
use crate::{Message, Plan, Problem, Resources, Shell};

/// Words a step for a message, as in `step 3 (2024-01-01 02:00)`.
pub(crate) type StepName<'a> = &'a dyn Fn(Shell, usize) -> String;

/// An on/off load, under the planner's rules.
#[derive(Clone, Copy)]
pub(crate) struct Load<'a> {
    pub(crate) name: &'a str,
    /// A problem of one place, with a power. Its table holds the prices of buying, and is closed where it may not run.
    pub(crate) problem: &'a Problem,
    /// The site's step on which the problem begins. The load is off before that step, and after the problem's last.
    pub(crate) first_step: usize,
}

/// A site to dispatch.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) model: &'a Model,
    pub(crate) loads: &'a [Load<'a>],
    /// Whether the search goes on until its plan is proven the best, however long that takes.
    pub(crate) exact: bool,
    pub(crate) resources: &'a Resources,
    pub(crate) step_name: StepName<'a>,
}

pub(crate) struct Outcome {
    pub(crate) solution: Solution,
    /// For each load, its plan, in the steps of its own problem.
    pub(crate) plans: Vec<Plan>,
    pub(crate) notes: Vec<Message>,
}
