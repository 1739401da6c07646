//! What a rule tells the search for the reason why no plan is legal.

use crate::problem::ResolvedRules;
use crate::{Problem, Shell};

/// How a rule is dropped, to see whether it blocks every plan, and how it is then named.
pub(in crate::planner) struct Constraint {
    /// The rule as the user stated it, or `None` if they did not.
    pub(in crate::planner) spelling: fn(&Problem, Shell) -> Option<String>,
    /// Drops the rule, in a way that leaves every legal plan legal.
    pub(in crate::planner) lift: fn(&mut ResolvedRules),
    /// Makes it as if the option had never been stated. It is for an option that also makes some plans legal, and so
    /// cannot be lifted.
    pub(in crate::planner) withdraw: Option<fn(&mut ResolvedRules)>,
    /// Whether it can demand something of each period.
    pub(in crate::planner) is_minimum: bool,
    /// The words that follow its name, if it blocks all by itself in so many steps.
    pub(in crate::planner) why_it_blocks_alone: Option<fn(&ResolvedRules, usize) -> String>,
}

impl Constraint {
    /// For a rule that needs no more than this.
    pub(super) const fn new(spelling: fn(&Problem, Shell) -> Option<String>, lift: fn(&mut ResolvedRules)) -> Self {
        Self { spelling, lift, withdraw: None, is_minimum: false, why_it_blocks_alone: None }
    }
}
