//! A table, its edges and its rules, checked against each other once.

mod ambiguities;
mod conflicts;
mod fares;
mod network;
mod notes;
mod open;
mod periods;
mod settle;
mod successors;
mod terms;
mod weights;

use std::sync::Arc;

pub(crate) use fares::Fares;
pub(crate) use network::{Links, Network, NetworkLink};
pub(crate) use notes::beginning;
pub(crate) use open::OpenSteps;
pub(crate) use periods::{Period, next_boundary};
pub(crate) use settle::Bounds;
pub(crate) use terms::{Before, Terms};
pub(crate) use weights::Weights;

use crate::{Edges, Error, Message, Resources, Result, Rules, Table};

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
    /// value out of range, or contradicts another. Also if the request can be read in two ways, as when nothing shows
    /// that named columns are places; the message names what settles it.
    pub fn new(table: &Table, edges: &Edges, rules: &Rules) -> Result<Self> {
        Self::resolve(table, edges, rules, |ambiguity, _| Err(Error::input(ambiguity)))
    }

    /// A problem with no rules, to be looked at. What [`new`](Self::new) would refuse as ambiguous is a note instead.
    ///
    /// # Errors
    /// The other errors of [`new`](Self::new).
    pub fn for_inspection(table: &Table, edges: &Edges) -> Result<Self> {
        Self::resolve(table, edges, &Rules::new(), |ambiguity, notes| {
            notes.push(ambiguity);
            Ok(())
        })
    }

    fn resolve(
        table: &Table,
        edges: &Edges,
        rules: &Rules,
        on_ambiguity: impl Fn(Message, &mut Vec<Message>) -> Result<()>,
    ) -> Result<Self> {
        let mut table = table.clone();
        let mut notes = Vec::new();
        let about_places = ambiguities::unconfirmed_places(&table, edges, rules);
        let about_units = ambiguities::unify_units(&mut table, &mut notes);
        for ambiguity in [about_places, about_units, table.doubt.clone()].into_iter().flatten() {
            on_ambiguity(ambiguity, &mut notes)?;
        }
        let network = Network::new(edges, &mut table, rules.edge_cost, &mut notes)?;
        for ambiguity in &network.ambiguities {
            on_ambiguity(ambiguity.clone(), &mut notes)?;
        }
        table.require_open_step()?;
        rules.require_zones(&table)?;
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
}
