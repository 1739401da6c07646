//! Many independent problems with the same edges and rules.

use std::borrow::Cow;
use std::ops::Range;

use gamblor_kernel::Stop;

use crate::planner::{Compiled, PlanningQuestion, Sum, Task, best, is_priced, may_stop_late};
use crate::problem::Terms;
use crate::{Edges, Error, Labels, Message, Number, Problem, Resources, Result, Rules, Table};

/// Many problems of one size, with the same edges and rules. Small ones are planned side by side in vector lanes.
///
/// ```
/// use gamblor::{Batch, Edges, Labels, Rules, Table};
///
/// // Two problems of two steps each.
/// let stacked = Table::from_rows([[1, 0], [0, 5], [-1, -1], [2, -1]])?;
/// let plans = Batch::new(&stacked, Labels::numbered(2), &Edges::line(), &Rules::new())?.plan()?;
/// assert_eq!(plans.totals, [Some(6.into()), Some(2.into())]);
/// assert_eq!(plans.playing, [true, true, false, true]);
/// # Ok::<(), gamblor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    /// The first problem. Its table's source runs on through the others.
    first: Problem,
    count: usize,
}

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
    ///
    /// # Errors
    /// Those of [`Problem::new`]; or if the table's steps do not make whole problems, or the rules ask for alternatives.
    pub fn new(stacked: &Table, labels: Labels, edges: &Edges, rules: &Rules) -> Result<Self> {
        let (all, each) = (stacked.steps(), labels.count());
        if !all.is_multiple_of(each) {
            return Err(Error::input(format!("{all} steps do not make whole problems of {each} steps")));
        }
        if rules.alternatives > 0 {
            return Err(Error::worded(|shell| {
                format!("{} is for one problem at a time", shell.option("alternatives"))
            }));
        }
        Ok(Self { first: Problem::new(&Table { labels, ..stacked.clone() }, edges, rules)?, count: all / each })
    }

    /// Sets the threads, memory and watcher.
    #[must_use]
    pub fn with_resources(self, resources: Resources) -> Self {
        Self { first: self.first.with_resources(resources), ..self }
    }

    /// What was assumed about the edges, and which periods are cut short.
    pub fn notes(&self) -> &[Message] {
        self.first.notes_on_any_rewards()
    }

    /// For each problem, the plan that [`Problem::plan`] would give, in no more time.
    ///
    /// # Errors
    /// Those of [`Problem::plan`], except that a problem with no legal plan does not stop the rest.
    pub fn plan(&self) -> Result<Plans> {
        let Problem { table, terms, resources, .. } = &self.first;
        let mut plans = Plans { totals: Vec::new(), route: Vec::new(), playing: Vec::new() };
        // Problems that pass over the same periods share a model.
        let (mut first, mut shared) = (0, Cow::Borrowed(&**terms));
        for index in 1..if terms.least_open.is_some() { self.count } else { 0 } {
            let own = terms.for_problem(table, resources, index)?;
            if own.periods != shared.periods {
                plans.append(self.plan_alike(&shared, first..index)?);
                (first, shared) = (index, own);
            }
        }
        plans.append(self.plan_alike(&shared, first..self.count)?);
        Ok(plans)
    }

    fn plan_alike(&self, terms: &Terms, problems: Range<usize>) -> Result<Plans> {
        let (first, count, steps) = (problems.start, problems.len(), self.first.table.steps());
        let question = PlanningQuestion { terms, problems, ..PlanningQuestion::new(&self.first) };
        let none =
            || Plans { totals: vec![None; count], route: vec![-1; count * steps], playing: vec![false; count * steps] };
        let is_one_by_one = terms.prefers_late || is_priced(&question);
        let mut plans = if is_one_by_one { none() } else { question.ask(PlanEach(count))?.unwrap_or_else(none) };
        if is_one_by_one || may_stop_late(&question) {
            let each = plans.totals.iter_mut().zip(plans.route.chunks_mut(steps).zip(plans.playing.chunks_mut(steps)));
            for (index, (total, (route, playing))) in (first..).zip(each) {
                // Only one that moves on or after its last played step can be wrong about a tie.
                let moves_on = |stop: usize| route[stop.saturating_sub(1)..].iter().any(|&place| place != route[stop]);
                if !is_one_by_one && !playing.iter().rposition(|&plays| plays).is_some_and(moves_on) {
                    continue;
                }
                let Some(best) = best(&PlanningQuestion { problems: index..index + 1, ..question.clone() })? else {
                    continue;
                };
                *total = Some(best.total);
                route.fill(-1);
                playing.fill(false);
                best.legs.iter().for_each(|leg| route[leg.first as usize..=leg.last as usize].fill(leg.place as i32));
                best.runs.into_iter().for_each(|run| playing[run].fill(true));
            }
        }
        Ok(plans)
    }
}

impl Plans {
    fn append(&mut self, mut more: Self) {
        if self.totals.is_empty() {
            return *self = more;
        }
        self.totals.append(&mut more.totals);
        self.route.append(&mut more.route);
        self.playing.append(&mut more.playing);
    }
}

struct PlanEach(usize);

impl Task for PlanEach {
    type Answer = Plans;

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<Plans>, Stop> {
        let Some(paths) = compiled.search(|search| T::best_paths(search, self.0))? else { return Ok(None) };
        let totals = paths.totals.into_iter().map(|total| compiled.total(total)).collect();
        Ok(Some(Plans { totals, route: paths.places, playing: paths.in_window }))
    }
}
