//! A problem, and the order in which its parts are checked.

use std::sync::Arc;

use super::finer::{Stepping, needed_spacing};
use super::network::Network;
use super::periods::{PeriodChoice, ends_blank};
use super::resolve::resolve;
use super::resolved::ResolvedRules;
use super::{ambiguities, conflicts, notes};
use crate::tariff::{Prices, Tariff};
use crate::{Edges, Error, Message, Resources, Result, Rules, Table};

/// A question that is ready to be answered. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Problem {
    /// What each cell pays or costs, after fees and tax.
    pub(crate) table: Table,
    /// The table by which plans are chosen, if it is another one.
    choice: Option<Arc<Table>>,
    /// Whether that table weighs a worth or carbon, so that the best plan may not have the best total.
    pub(crate) weighs_more_than_money: bool,
    /// Grams for each kWh: one column for all places, or one for each.
    pub(crate) carbon: Option<Arc<Table>>,
    pub(crate) network: Arc<Network>,
    /// The rules as they were stated, for messages and reports.
    pub(crate) rules: Arc<Rules>,
    pub(crate) resolved: Arc<ResolvedRules>,
    pub(crate) resources: Resources,
    pub(crate) stated: Arc<Stated>,
}

/// What a problem was made from, and what was found on the way.
#[derive(Debug)]
pub(crate) struct Stated {
    pub(crate) table: Table,
    pub(crate) edges: Edges,
    pub(crate) periods: PeriodChoice,
    /// Whether the last step before the deadline, or in the last period of the calendar, has no price.
    ends_blank: bool,
    /// The notes that do not depend on the rewards come first, and this many of them.
    pub(crate) general_notes: usize,
    notes: Vec<Message>,
}

/// What to do about a request that can be read in two ways.
#[derive(Clone, Copy, PartialEq)]
enum Ambiguity {
    Refuse,
    Note,
}

impl Problem {
    /// Resolves names, durations and defaults, and adds fees and tax to the table.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) if an edge or a rule names a place or step that the table lacks, has a
    /// value out of range, or contradicts another. Also if the request can be read in two ways, as when nothing shows
    /// that named columns are places; the message names what settles it.
    pub fn new(table: &Table, edges: &Edges, rules: &Rules) -> Result<Self> {
        Self::with_stepping(table, edges, rules, Stepping::Finest)
    }

    /// A problem with no rules, to be looked at. What [`new`](Self::new) would refuse as ambiguous is a note instead.
    ///
    /// # Errors
    /// The other errors of [`new`](Self::new).
    pub fn for_inspection(table: &Table, edges: &Edges) -> Result<Self> {
        Self::build(table, edges, &Rules::new(), Stepping::Fixed, Ambiguity::Note)
    }

    pub(crate) fn with_stepping(table: &Table, edges: &Edges, rules: &Rules, stepping: Stepping) -> Result<Self> {
        Self::build(table, edges, rules, stepping, Ambiguity::Refuse)
    }

    fn build(stated: &Table, edges: &Edges, rules: &Rules, stepping: Stepping, ambiguity: Ambiguity) -> Result<Self> {
        conflicts::refuse(rules)?;
        rules.require_zones(stated)?;
        let mut table = stated.clone();
        let mut notes = Vec::new();
        let about_places = ambiguities::unconfirmed_places(&table, edges, rules);
        let about_units = ambiguities::unify_units(&mut table, &mut notes);
        ambiguity.handle([about_places, about_units, table.doubt.clone()].into_iter().flatten(), &mut notes)?;

        let tariff = Tariff::read(rules, &table)?;
        let mut table = in_finest_steps(table, edges, rules, &tariff, stepping, &mut notes)?;
        table.require_open_step()?;
        let network = Network::new(edges, &mut table, rules.edge_cost, &mut notes)?;
        ambiguity.handle(network.ambiguities.iter().cloned(), &mut notes)?;
        let Prices { paid, carbon, choice, choice_differs, notes: on_series } = tariff.prices(&table)?;
        notes.extend(on_series);

        let (resolved, periods) = resolve(rules, &paid, stepping)?;
        conflicts::refuse_with(rules, &resolved, &paid, &network)?;
        let ends_blank = ends_blank(rules, &paid)?;
        let general_notes = notes.len();
        notes.extend(notes::on_periods(&periods, &resolved, &paid)?);
        Ok(Self {
            table: paid,
            choice: choice.map(Arc::new),
            weighs_more_than_money: choice_differs,
            carbon: carbon.map(Arc::new),
            network: Arc::new(network),
            rules: Arc::new(rules.clone()),
            resolved: Arc::new(resolved),
            resources: Resources::new(),
            stated: Arc::new(Stated {
                table: stated.clone(),
                edges: edges.clone(),
                periods,
                ends_blank,
                general_notes,
                notes,
            }),
        })
    }

    /// Sets the threads, memory and watcher for all work on this problem and its plans.
    #[must_use]
    pub fn with_resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// The table as it is planned: after fees and tax, in finer steps if the rules need them, and with any places that
    /// the edges added to it.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// What was assumed about the edges and the steps, and which periods are cut short or passed over. The table has
    /// [notes of its own](Table::notes).
    pub fn notes(&self) -> &[Message] {
        &self.stated.notes
    }

    /// Whether the prices end before the deadline does, or before a period that is planned does. Tomorrow's prices may
    /// then be missing, and a later plan may do better. Empty cells at the table's end count as missing.
    pub fn is_incomplete(&self) -> bool {
        let plans_last_period = self.resolved.periods.last().is_some_and(|period| period.is_planned());
        let lacks_last_prices = self.stated.periods.is_last_cut_off || self.stated.ends_blank;
        self.table.horizon.deadline_beyond.is_some() || (lacks_last_prices && plans_last_period)
    }

    /// The table by which plans are chosen. It weighs a worth and carbon, and is closed above a price cap.
    pub(crate) fn choice_table(&self) -> &Table {
        self.choice.as_deref().unwrap_or(&self.table)
    }

    /// The same problem, with plans chosen by their total alone and with no price cap.
    pub(crate) fn by_money_alone(&self) -> Self {
        Self { choice: None, weighs_more_than_money: false, ..self.clone() }
    }

    /// The same problem under other resolved rules.
    pub(crate) fn with_resolved(&self, resolved: ResolvedRules) -> Self {
        Self { resolved: Arc::new(resolved), ..self.clone() }
    }
}

impl Ambiguity {
    fn handle(self, found: impl Iterator<Item = Message>, notes: &mut Vec<Message>) -> Result<()> {
        for message in found {
            if self == Self::Refuse {
                return Err(Error::input(message));
            }
            notes.push(message);
        }
        Ok(())
    }
}

/// The table in steps of which each duration of the rules, and each step of the tariff's series, is a whole number.
fn in_finest_steps(
    table: Table,
    edges: &Edges,
    rules: &Rules,
    tariff: &Tariff,
    stepping: Stepping,
    notes: &mut Vec<Message>,
) -> Result<Table> {
    if stepping != Stepping::Finest {
        return Ok(table);
    }
    let Some(spacing) = needed_spacing(rules, edges, &table, tariff.spacing(&table)?)? else { return Ok(table) };
    let finer = table.finer(spacing)?;
    notes.extend(notes::on_finer_steps(&table, &finer));
    Ok(finer)
}
