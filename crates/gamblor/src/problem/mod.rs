//! A table, its edges and its rules, checked against each other once.

mod conflicts;
mod network;
mod notes;
mod open;
mod periods;
mod settle;
mod successors;
mod terms;
mod weights;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use network::{Links, Network, NetworkLink};
pub(crate) use notes::beginning;
pub(crate) use open::OpenSteps;
pub(crate) use periods::{Period, next_boundary};
pub(crate) use settle::Bounds;
pub(crate) use terms::{Before, Terms};
pub(crate) use weights::Weights;

use crate::{Edges, Error, Message, Number, Plan, Resources, Result, Rules, Step, Table, planner};

/// A question that is ready to be answered. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) table: Table,
    pub(crate) network: Arc<Network>,
    /// The rules as they were stated, for messages and reports.
    pub(crate) rules: Arc<Rules>,
    pub(crate) terms: Arc<Terms>,
    pub(crate) resources: Resources,
    notes: Arc<[Message]>,
}

impl Problem {
    /// Settles names, durations and defaults. It reads rewards only to find the periods that are passed over.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) if an edge or a rule names a place or step that the table lacks, has a
    /// value out of range, or contradicts another.
    pub fn new(table: &Table, edges: &Edges, rules: &Rules) -> Result<Self> {
        let (mut table, mut notes) = (table.clone(), Vec::new());
        let network = Network::new(edges, &mut table, &mut notes)?;
        let terms = Terms::new(rules, &table)?;
        if let Some(location) = &table.infinities[usize::from(!terms.minimize)] {
            return Err(Error::input("the reward is infinite, and would always be chosen").at(location));
        }
        let longest = network.longest_duration();
        if terms.hops > 1 && longest > 1 {
            return Err(Error::worded(|shell| {
                format!("{} chains edges within one step, but an edge takes {longest} steps", shell.option("hops"))
            }));
        }
        notes.extend(notes::cut_short(rules, &terms, &table).chain(notes::passed_over(&terms, &table)));
        let (network, rules, terms) = (Arc::new(network), Arc::new(rules.clone()), Arc::new(terms));
        Ok(Self { table, network, rules, terms, resources: Resources::new(), notes: notes.into() })
    }

    /// Sets the threads, memory and watcher for all work on this problem and its plans.
    #[must_use]
    pub fn with_resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// The table, with any places that the edges added to it.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// What was assumed about the edges, and which periods are cut short or passed over. The table has
    /// [notes of its own](Table::notes).
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// The notes without the last, if that is on the periods that these rewards pass over.
    pub(crate) fn notes_on_any_rewards(&self) -> &[Message] {
        let passes_over = self.terms.periods.iter().any(|period| !period.is_planned);
        &self.notes[..self.notes.len() - usize::from(passes_over)]
    }

    /// The best plan. Of several, always the same one: it plays and moves no more than it must.
    ///
    /// Time is in proportion to steps × edges, and memory to √steps × places, each times what the [`Rules`] add.
    ///
    /// # Errors
    /// [`NoLegalPlan`](crate::ErrorKind::NoLegalPlan), naming the rules that block;
    /// [`TooLarge`](crate::ErrorKind::TooLarge), before allocating, if the rules need more memory than there is, or if
    /// a sum could pass 128 bits; [`Input`](crate::ErrorKind::Input) for an infinite reward that would always be
    /// chosen; and any error from the table's source or the watcher.
    pub fn plan(&self) -> Result<Plan> {
        planner::plan(self)
    }

    /// Gives `row` the regret of each place, for each step from first to last: how much worse the best total gets if
    /// the route is pinned to that cell, or `None` where no legal route passes.
    ///
    /// It takes about four times as long as [`plan`](Self::plan). In `f64`, a regret within rounding error of 0 is 0.
    ///
    /// # Errors
    /// Those of [`plan`](Self::plan), and the first that `row` returns.
    pub fn regret(&self, mut row: impl FnMut(Step, &[Option<Number>]) -> Result<()>) -> Result<()> {
        planner::regret(self, &mut row)
    }

    /// The planner's own table for some steps: the best total so far among plans that are playing at each place.
    pub(crate) fn totals(
        &self,
        steps: Range<usize>,
        mut row: impl FnMut(Step, &[Option<Number>]) -> Result<()>,
    ) -> Result<()> {
        planner::totals(self, steps, &mut row)
    }

    /// The best total, or `None` if no plan is legal. Cheaper than `plan`, as it finds no route.
    pub(crate) fn best_total(&self) -> Result<Option<Number>> {
        planner::best_total(self, planner::Rivals::All)
    }

    /// The best total among plans that never move, or `None` if none of them is legal.
    pub(crate) fn best_total_without_moving(&self) -> Result<Option<Number>> {
        planner::best_total(self, planner::Rivals::ThatNeverMove)
    }

    /// The best total among plans that play the first step, or `None` if none of them is legal.
    pub(crate) fn best_total_beginning_at_once(&self) -> Result<Option<Number>> {
        planner::best_total(self, planner::Rivals::ThatBeginAtOnce)
    }
}
