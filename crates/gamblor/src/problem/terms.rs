//! Rules, checked against a table and settled into places and whole steps.

use std::borrow::Cow;
use std::sync::Arc;

use super::conflicts;
use super::open::OpenSteps;
use super::periods::{Cut, Period, replanned};
use super::settle::{
    Bounds, at_least_one, bounds, cost, elapsed, finite, naming, ordered, place, places, quota_bounds, rests, settle,
    sorted, step, window_bounds,
};
use super::weights::{EnergyMeter, SettledLoad, Weights};
use crate::{Number, Place, Prefer, Resources, Result, Rules, Short, Span, Step, Table};

/// What came before the first step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Before {
    Nothing,
    /// A window has been open for this many steps: at least 1, and at most the greatest length.
    Running(usize),
    /// A window ended, and this many steps went by: at most the longest rest. With 0, it ended with its period.
    Rested(usize),
}

/// What the rules come to for one table, with every default filled in.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    /// Sorted, or `None` for any place.
    pub(crate) start: Option<Vec<Place>>,
    /// Sorted, or `None` for any place.
    pub(crate) end: Option<Vec<Place>>,
    /// Sorted. Two may share a step, and then no plan is legal.
    pub(crate) pins: Vec<(Step, Place)>,
    /// They cover all the steps, in order. The quota, the windows and the most moves hold in each.
    pub(crate) periods: Arc<[Period]>,
    /// How many open steps a period needs to be planned, or `None` if no periods were asked for.
    pub(crate) least_open: Option<usize>,
    pub(crate) length: Bounds,
    pub(crate) quota: Bounds,
    pub(crate) windows: Bounds,
    /// The stated shortest rest. `None` is 1 within a period, and 0 at a boundary.
    pub(crate) rest: Option<usize>,
    /// `usize::MAX` for no limit, as with a quota of 0.
    pub(crate) longest_rest: usize,
    pub(crate) before: Before,
    pub(crate) weights: Weights,
    pub(crate) meter: Option<EnergyMeter>,
    pub(crate) prefers_late: bool,
    pub(crate) window_cost: Number,
    pub(crate) step_cost: Number,
    pub(crate) move_cost: Number,
    pub(crate) edge_cost: Number,
    pub(crate) hops: usize,
    pub(crate) min_stay: usize,
    /// `usize::MAX` for no limit.
    pub(crate) max_moves: usize,
    pub(crate) minimize: bool,
}

impl Terms {
    /// With periods, it reads as much of the table as shows which of them are passed over.
    pub(crate) fn new(rules: &Rules, table: &Table) -> Result<Self> {
        conflicts::refuse(rules)?;
        let default_start = table.is_puzzle.then(|| vec![Place(0)]);
        let has_quota = rules.quota.is_some() || rules.energy.is_some();
        let default_windows = Bounds { least: 0, most: if has_quota { usize::MAX } else { 1 } };
        let steps = |span: Span| span.steps(&table.labels);
        let pins = rules.pins.iter().map(|(when, at)| Ok((step(when, table)?, place(at, table)?)));

        let (load, cut) = (SettledLoad::new(rules, table)?, naming("per", Cut::new(rules.per, table))?);
        let of_profile = rules.profile.as_ref().map_or(Bounds::ANY, |profile| Bounds::exactly(profile.steps()));
        let length = settle("length", rules.length, of_profile, |limit| bounds(limit, table))?;
        let of_energy = load.quota.map_or(Bounds::ANY, Bounds::exactly);
        let quota = settle("quota", rules.quota, of_energy, |limit| quota_bounds(limit, table))?;
        let (shortest_rest, longest_rest) = rests(rules.rest)?;
        let rest = naming("rest", shortest_rest.map(steps).transpose())?;
        let longest_rest =
            settle("rest", longest_rest, usize::MAX, |span| Ok(ordered(rest.unwrap_or(0), steps(span)?)?.most))?;
        let rested = settle("rested", rules.rested, 0, |span| at_least_one(elapsed(span, table)?))?;
        let before = match settle("running", rules.running, 0, |span| elapsed(span, table))? {
            0 if rested == 0 => Before::Nothing,
            0 => Before::Rested(rested.min(longest_rest)),
            _ if cut.begins_afresh => Before::Rested(0),
            running => Before::Running(running.min(length.most)),
        };
        let terms = Self {
            start: if rules.start.is_empty() { default_start } else { naming("start", places(&rules.start, table))? },
            end: if rules.end.is_empty() { None } else { naming("end", places(&rules.end, table))? },
            pins: sorted(naming("pin", pins.collect())?),
            periods: cut.periods,
            least_open: rules
                .per
                .map(|_| if rules.short == Some(Short::Skip) { quota.least.max(length.least).max(1) } else { 1 }),
            length,
            quota,
            windows: settle("windows", rules.windows, default_windows, window_bounds)?,
            rest,
            longest_rest: if quota.most == 0 { usize::MAX } else { longest_rest },
            before,
            weights: load.weights,
            meter: load.meter,
            prefers_late: rules.prefer == Some(Prefer::Late),
            window_cost: settle("window-cost", rules.window_cost, Number::ZERO, cost)?,
            step_cost: settle("step-cost", rules.step_cost, Number::ZERO, finite)?,
            move_cost: settle("move-cost", rules.move_cost, Number::ZERO, cost)?,
            edge_cost: settle("edge-cost", rules.edge_cost, Number::ZERO, cost)?,
            hops: settle("hops", rules.hops, 1, at_least_one)?,
            min_stay: settle("min-stay", rules.min_stay, 1, |span| at_least_one(steps(span)?))?,
            max_moves: rules.max_moves.unwrap_or(usize::MAX),
            minimize: rules.minimize,
        };
        Ok(match terms.for_problem(table, &Resources::new(), 0)? {
            Cow::Owned(changed) => changed,
            Cow::Borrowed(_) => terms,
        })
    }

    /// The terms for the `index`-th of the problems that follow one another in the table's source. Its closed cells
    /// may pass over other periods.
    pub(crate) fn for_problem(&self, table: &Table, resources: &Resources, index: usize) -> Result<Cow<'_, Self>> {
        let Some(least) = self.least_open else { return Ok(Cow::Borrowed(self)) };
        let needed = |period| if period == 0 && matches!(self.before, Before::Running(_)) { 1 } else { least };
        let periods = replanned(&self.periods, OpenSteps::new(table, resources, index), needed)?;
        Ok(periods.map_or(Cow::Borrowed(self), |periods| Cow::Owned(Self { periods, ..self.clone() })))
    }

    /// How many windows each planned period must have. A least length demands one, and a quota of 0 lifts every demand.
    pub(crate) fn fewest_windows(&self) -> usize {
        if self.quota.most == 0 { 0 } else { self.windows.least.max(self.length.least.min(1)) }
    }

    /// Whether a stated minimum rules out a planned period with no window.
    pub(crate) fn must_play(&self) -> bool {
        self.fewest_windows() > 0 || self.quota.least > 0
    }
}
