//! One search: a problem, and which of its plans are wanted.

use std::ops::Range;
use std::sync::Arc;

use gamblor_kernel::Leg;

use super::rules::RuleSet;
use crate::Problem;
use crate::problem::{Links, ResolvedRules};

/// A plan takes one search as a rule. Alternatives, comparisons, ties and conflicts each take more, with changes.
#[derive(Clone)]
pub(crate) struct Query<'a> {
    pub(crate) problem: &'a Problem,
    /// The problem's own rules, or a changed copy of them.
    pub(crate) rules: &'a ResolvedRules,
    pub(super) wanted: Wanted,
    /// Steps that no window may cover, as sorted runs that share no step.
    pub(super) barred: &'a [Range<usize>],
    /// A route that is already chosen. Its moves cost nothing, and of equal plans along it, the latest is wanted.
    pub(super) route: Option<&'a [Leg]>,
    /// Whether every path must run to the last step, so that every cell gets a total.
    pub(super) runs_to_end: bool,
    /// Which of the problems that follow one another in the table's source.
    pub(crate) problems: Range<usize>,
    pub(super) relaxing: Relaxing,
    /// The distinct durations of the moves, in order.
    pub(super) durations: Arc<[usize]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    AnyPlan,
    WithAWindow,
    /// The plans that play step 0.
    BeginningAtOnce,
}

/// Whether a count is [relaxed](super::lagrangian). It changes no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relaxing {
    WhereItPays,
    #[cfg(test)]
    Forced(Option<Count>),
}

/// The counts that can be relaxed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    Windows,
    Played,
    Moves,
}

impl<'a> Query<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let network = &problem.network;
        let durations = match &network.links {
            Links::Listed(links) => links.iter().map(|link| link.duration).collect(),
            Links::Complete | Links::Grid { .. } => Vec::from_iter((network.places > 1).then_some(1)),
        };
        Self {
            problem,
            rules: &problem.resolved,
            wanted: Wanted::AnyPlan,
            barred: &[],
            route: None,
            runs_to_end: false,
            problems: 0..1,
            relaxing: Relaxing::WhereItPays,
            durations: distinct(durations, problem.table.steps()),
        }
    }

    /// The same search under other rules.
    pub(crate) fn with_rules(&self, rules: &'a ResolvedRules) -> Self {
        Self { rules, ..self.clone() }
    }

    /// The same search for these problems of a batch.
    pub(crate) fn of_problems(&self, problems: Range<usize>) -> Self {
        Self { problems, ..self.clone() }
    }

    /// The same search among the plans that have a window and follow this route.
    pub(super) fn along(&self, legs: &'a [Leg]) -> Self {
        let durations = legs.windows(2).map(|pair| (pair[1].first - pair[0].last) as usize).collect();
        let durations = distinct(durations, self.problem.table.steps());
        Self { route: Some(legs), wanted: Wanted::WithAWindow, durations, ..self.clone() }
    }

    /// The durations that a move may have. The kernel gets a graph for each.
    pub(super) fn durations(&self) -> &[usize] {
        if self.rules.max_moves == 0 { &[] } else { &self.durations }
    }

    /// How many steps back the slowest move reaches.
    pub(super) fn depth(&self) -> usize {
        self.durations().last().copied().unwrap_or(1)
    }

    /// `None` if the rules' minimums cannot be met in so few steps.
    pub(super) fn rule_set(&self) -> Option<RuleSet> {
        RuleSet::new(self.rules, self.depth() > 1)
    }
}

/// Each duration that fits within the steps, once, in order.
fn distinct(mut durations: Vec<usize>, steps: usize) -> Arc<[usize]> {
    durations.sort_unstable();
    durations.dedup();
    durations.retain(|&duration| duration < steps);
    durations.into()
}

impl Count {
    /// The option that limits it.
    pub(super) fn option(self) -> &'static str {
        match self {
            Self::Windows => "windows",
            Self::Played => "quota",
            Self::Moves => "max-moves",
        }
    }
}
