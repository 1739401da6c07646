//! Many independent problems with the same edges and rules.

use crate::{Edges, Labels, Message, Number, Resources, Result, Rules, Table};

/// Many problems of one size, with the same edges and rules. Small ones are planned side by side in vector lanes.
#[derive(Clone, Debug)]
pub struct Batch {}

/// The best plans of a [`Batch`], one problem after another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plans {
    /// Each problem's total, or `None` if it has no legal plan.
    pub totals: Vec<Option<Number>>,
    /// For each problem and step, the place; −1 in transit, and throughout a problem with no legal plan.
    pub route: Vec<i32>,
    /// For each problem and step, whether it is played.
    pub playing: Vec<bool>,
}

impl Batch {
    /// `stacked` holds the problems one after another, each with the steps of `labels`.
    pub fn new(_stacked: &Table, _labels: Labels, _edges: &Edges, _rules: &Rules) -> Result<Self> {
        Ok(Self {})
    }

    /// Sets the threads, memory and watcher.
    #[must_use]
    pub fn with_resources(self, _resources: Resources) -> Self {
        self
    }

    /// What was assumed about the edges.
    pub fn notes(&self) -> &[Message] {
        &[]
    }

    /// The best plan of each problem.
    pub fn plan(&self) -> Result<Plans> {
        crate::planner::unfinished()
    }
}
