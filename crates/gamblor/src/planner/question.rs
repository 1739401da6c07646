//! Putting one question to the kernel, in the narrowest type that is safe.

use std::ops::Range;
use std::sync::Arc;

use gamblor_kernel::{Graph, Path, Prepared, RewardRows, Search, Settings, Stop};
use gamblor_table::number::MOST_PRODUCT_DECIMALS;

use super::best::Best;
use super::moves;
use super::outline::{Aim, Course, Outline};
use super::priced::Pricing;
use super::rewards::{Conversion, Rewards};
use super::sum::Sum;
use super::tariff::Tariff;
use crate::problem::{Links, Terms};
use crate::table::{CellType, Reader};
use crate::{Number, Place, Problem, Result};

/// A problem, perhaps under other terms than its own.
#[derive(Clone)]
pub(crate) struct PlanningQuestion<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) terms: &'a Terms,
    pub(crate) aim: Aim<'a>,
    /// Steps that no window may cover: sorted, disjoint runs.
    pub(crate) barred: &'a [Range<usize>],
    /// Which of the problems that follow one another in the table's source.
    pub(crate) problems: Range<usize>,
    pub(crate) pricing: Pricing,
}

/// What the kernel is given, and how to read its totals.
pub(crate) struct Compiled<'a, T: Sum> {
    pub(super) outline: &'a Outline<'a>,
    pub(super) course: &'a Course,
    pub(super) graphs: Arc<[Graph<T>]>,
    pub(super) stay: Option<Arc<[T]>>,
    pub(super) dearest_move: T,
    pub(super) tariff: &'a Tariff<T>,
    pub(super) source: &'a dyn RewardRows<T>,
    pub(super) settings: Settings<'a>,
    /// Whether there is a wider type to begin again in.
    pub(super) can_widen: bool,
    pub(crate) decimals: u8,
    minimize: bool,
}

impl<T: Sum> Compiled<'_, T> {
    /// Makes the layers and calls the kernel, unless no path through them obeys the rules.
    pub(crate) fn search<R>(&self, entry: impl FnOnce(Search<T>) -> Result<R, Stop>) -> Result<Option<R>, Stop> {
        let Some(automaton) = self.automaton() else { return Ok(None) };
        let ((model, timetable), &Self { source, settings, .. }) = (self.model(&automaton), self);
        entry(Search { prepared: &Prepared::new(model), timetable: &timetable, source, settings }).map(Some)
    }

    pub(super) fn best(&self, path: Path<T>) -> Option<Best> {
        Some(Best { total: self.total(path.total)?, legs: path.legs, runs: path.windows })
    }

    /// A total as the user counts it, or `None` if it is unreachable.
    pub(crate) fn total(&self, total: T) -> Option<Number> {
        total.is_reachable().then(|| if self.minimize { total.negated() } else { total }.to_number(self.decimals))
    }
}

/// Something to do with the kernel. It is begun again in a wider type if a reward turns out too large.
pub(crate) trait Task {
    type Answer;

    /// `None` if no plan is legal.
    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<Self::Answer>, Stop>;
}

impl<'a> PlanningQuestion<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            terms: &problem.terms,
            aim: Aim::Best,
            barred: &[],
            problems: 0..1,
            pricing: Pricing::WhereItPays,
        }
    }

    /// `None` if the rules' minimums cannot be met in so few steps.
    pub(crate) fn outline(&self) -> Option<Outline<'a>> {
        let Problem { table, resources, .. } = self.problem;
        Outline::new(table, self.terms, resources, moves::durations(self.problem, self.aim))
    }

    pub(super) fn course(&self, outline: &Outline) -> Course {
        let network = &self.problem.network;
        let may_stay = || (0..network.places).filter(|&place| network.may_stay(Place(place))).collect();
        outline.course(self.aim, self.barred, (!network.no_stay.is_empty()).then(may_stay))
    }

    /// The task's answer, or `None` if no plan is legal.
    pub(crate) fn ask<K: Task>(&self, task: K) -> Result<Option<K::Answer>> {
        self.outline().map_or(Ok(None), |outline| self.ask_within(&outline, task))
    }

    /// The same, given the question's outline.
    pub(super) fn ask_within<K: Task>(&self, outline: &Outline, mut task: K) -> Result<Option<K::Answer>> {
        let table = &self.problem.table;
        let Some(decimals) = self.decimals() else {
            return self.attempt::<f64, K>(outline, 0, false, &mut task).map_err(|stop| outline.explain(stop));
        };
        // An array of 64-bit integers is summed where it lies, which beats narrowing it first.
        let is_wide = table.format.cell_type == CellType::I64 && !table.format.marks_closed;
        let mut outcome =
            if is_wide { Err(Stop::TooNarrow) } else { self.attempt::<i32, K>(outline, decimals, true, &mut task) };
        if matches!(outcome, Err(Stop::TooNarrow)) {
            outcome = self.attempt::<i64, K>(outline, decimals, true, &mut task);
        }
        if matches!(outcome, Err(Stop::TooNarrow)) {
            outcome = self.attempt::<i128, K>(outline, decimals, false, &mut task);
        }
        outcome.map_err(|stop| outline.explain(stop))
    }

    /// The decimals that make every reward and cost a whole number, or `None` if some are doubles.
    fn decimals(&self) -> Option<u8> {
        let (format, Terms { step_cost, window_cost, move_cost, edge_cost, weights, .. }) =
            (self.problem.table.format, self.terms);
        let links = if let Links::Listed(links) = &self.problem.network.links { &links[..] } else { &[] };
        let mut costs = [*step_cost, *window_cost, *move_cost, *edge_cost]
            .into_iter()
            .chain(links.iter().filter_map(|link| link.cost));
        let decimals = costs
            .try_fold(format.decimals + weights.decimals()?, |decimals, cost| Some(decimals.max(cost.as_exact()?.1)));
        decimals.filter(|&decimals| format.cell_type != CellType::F64 && decimals <= MOST_PRODUCT_DECIMALS)
    }

    fn attempt<T: Sum, K: Task>(
        &self,
        outline: &Outline,
        decimals: u8,
        can_widen: bool,
        task: &mut K,
    ) -> Result<Option<K::Answer>, Stop> {
        let (Problem { table, network, resources, .. }, minimize) = (self.problem, self.terms.minimize);
        outline.afford::<T>()?;
        let (graphs, dearest_move) = moves::graphs::<T>(self.problem, self.aim, &outline.durations, decimals)?;
        let tariff = Tariff::new(self.terms, decimals)?;
        let limit = tariff.cell_limit(&outline.counters.room, dearest_move)?;
        let stay_weight = |place| if network.may_stay(Place(place)) { T::ZERO } else { T::NONE };
        let stay = (!network.no_stay.is_empty()).then(|| (0..network.places).map(stay_weight).collect());

        // Doubles take no notice of decimals, and must only know whether the cells have any.
        let own = if T::ROUNDS { table.format.decimals } else { decimals - self.terms.weights.decimals().unwrap_or(0) };
        let conversion = Conversion { decimals: own, minimize, step_cost: tariff.off_each_reward(), limit, can_widen };
        let reader = Reader::new(table, table.steps() * self.problems.end, resources);
        let source = &Rewards::new(reader, resources, conversion).starting_at(table.steps() * self.problems.start);
        let (course, graphs, tariff) = (&self.course(outline), graphs.into(), &tariff);
        outline.with_settings(|settings| {
            task.run(&Compiled {
                outline,
                course,
                graphs,
                stay,
                dearest_move,
                tariff,
                source,
                settings,
                can_widen,
                decimals,
                minimize,
            })
        })
    }
}
