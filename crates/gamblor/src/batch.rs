//! Many independent problems with the same edges and rules.

use std::ops::Range;

use gamblor_kernel::{Leg, Stop};

use crate::plan::CutStep;
use crate::planner::{
    Best, Compiled, Cutter, Query, Sum, Task, best_path, best_plan_of, is_relaxed, is_selected, may_cut_a_step,
    may_stop_late, run, select_each,
};
use crate::problem::ResolvedRules;
use crate::{Edges, Error, Labels, Message, Number, Problem, Resources, Result, Rules, Step, Table, Window};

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
    /// Each step that is cut short to make up an energy: the problem's index, the step, and the share that is played.
    pub short_steps: Vec<(usize, Step, Number)>,
}

impl Batch {
    /// `stacked` holds the problems one after another, each with the steps of `labels`.
    ///
    /// # Errors
    /// Those of [`Problem::new`]; or if the table's steps do not make whole problems, or the rules ask for alternatives.
    pub fn new(stacked: &Table, labels: Labels, edges: &Edges, rules: &Rules) -> Result<Self> {
        let all = stacked.steps();
        let each = labels.count();
        if !all.is_multiple_of(each) {
            return Err(Error::input(format!("{all} steps do not make whole problems of {each} steps")));
        }
        if rules.alternatives > 0 {
            return Err(Error::worded(|shell| {
                format!("{} is for one problem at a time", shell.option("alternatives"))
            }));
        }
        let first = Problem::new(&Table { labels, ..stacked.clone() }, edges, rules)?;
        Ok(Self { first, count: all / each })
    }

    /// Sets the threads, memory and watcher.
    #[must_use]
    pub fn with_resources(self, resources: Resources) -> Self {
        Self { first: self.first.with_resources(resources), ..self }
    }

    /// The steps of each plan. They are finer than those of the labels, if the rules need that.
    pub fn steps(&self) -> usize {
        self.first.table.steps()
    }

    /// What was assumed about the edges and the steps.
    pub fn notes(&self) -> &[Message] {
        &self.first.notes()[..self.first.stated.general_notes]
    }

    /// For each problem, the plan that [`Problem::plan`] would give, in no more time.
    ///
    /// # Errors
    /// Those of [`Problem::plan`], except that a problem with no legal plan does not stop the rest.
    pub fn plan(&self) -> Result<Plans> {
        let mut plans = Plans::illegal(0, 0);
        if self.must_be_planned_apart() {
            for index in 0..self.count {
                plans.append(self.plan_apart(index)?);
            }
            return Ok(plans);
        }
        // Problems that pass over the same periods share a model.
        let Problem { table, resolved, resources, stated, .. } = &self.first;
        let mut shared = ResolvedRules::clone(resolved);
        let mut first = 0;
        for index in (1..self.count).take_while(|_| stated.periods.is_stated) {
            let periods = stated.periods.choose(resolved, &table.of_problem(index), resources)?;
            if periods != shared.periods {
                plans.append(self.plan_alike(&shared, first..index)?);
                shared.periods = periods;
                first = index;
            }
        }
        plans.append(self.plan_alike(&shared, first..self.count)?);
        Ok(plans)
    }

    /// Whether a plan takes more than the best path through the stacked table, which is all that a shared model gives.
    fn must_be_planned_apart(&self) -> bool {
        let Problem { table, stated, resolved, weighs_more_than_money, .. } = &self.first;
        let has_finer_steps = table.spacing_at([]) != stated.table.spacing_at([]);
        has_finer_steps || *weighs_more_than_money || resolved.fills
    }

    /// Plans one problem as if there were no others.
    fn plan_apart(&self, index: usize) -> Result<Plans> {
        let Problem { stated, rules, resources, .. } = &self.first;
        let problem = Problem::new(&stated.table.of_problem(index), &stated.edges, rules)?;
        let mut plans = Plans::illegal(1, self.steps());
        if let Some(plan) = best_plan_of(&problem.with_resources(resources.clone()))? {
            plans.set(0, plan.total(), plan.legs.iter().copied(), plan.windows().iter().copied());
            plans.short_steps.extend(plan.cuts.iter().map(|cut| (index, cut.step, plan.share_of(cut.step))));
        }
        Ok(plans)
    }

    /// Plans the problems that share these rules.
    fn plan_alike(&self, rules: &ResolvedRules, problems: Range<usize>) -> Result<Plans> {
        let query = &Query::new(&self.first).with_rules(rules).of_problems(problems);
        if is_selected(query) && !rules.prefers_late {
            return Plans::of_paths(query, select_each(query)?.into_iter().map(Ok));
        }
        // Lanes do not say where two windows touch, and that decides which steps may be cut.
        let may_cut_where_windows_touch = may_cut_a_step(&rules.amount) && rules.rest == Some(0);
        if rules.prefers_late || may_cut_where_windows_touch || is_relaxed(query) {
            return Plans::of_paths(query, query.problems.clone().map(|index| best_path_of(query, index)));
        }
        plan_side_by_side(query)
    }
}

fn best_path_of(query: &Query, problem: usize) -> Result<Option<Best>> {
    best_path(&query.of_problems(problem..problem + 1))
}

fn plan_side_by_side(query: &Query) -> Result<Plans> {
    let count = query.problems.len();
    let mut plans = run(query, PlanEach(count))?.unwrap_or_else(|| Plans::illegal(count, query.rules.steps()));
    let mut cutter = Cutter::new(query);
    let may_have_missed_a_tie = may_stop_late(query);
    let has_cuts = may_cut_a_step(&query.rules.amount);
    for (position, index) in query.problems.clone().enumerate() {
        if may_have_missed_a_tie && plans.moves_on_after_playing(position) {
            plans.set_path(query, &mut cutter, position, best_path_of(query, index)?)?;
        } else if has_cuts {
            let cuts = cutter.choose(index, &plans.legs(position), &plans.windows(position, query.rules))?;
            plans.add_cuts(index, &cuts, query.rules);
        }
    }
    Ok(plans)
}

impl Plans {
    fn illegal(count: usize, steps: usize) -> Self {
        Self {
            totals: vec![None; count],
            route: vec![-1; count * steps],
            playing: vec![false; count * steps],
            short_steps: Vec::new(),
        }
    }

    /// Where one problem's steps are.
    fn steps_of(&self, problem: usize) -> Range<usize> {
        let steps = self.route.len() / self.totals.len();
        problem * steps..(problem + 1) * steps
    }

    /// Takes the best path of each of the query's problems.
    fn of_paths(query: &Query, paths: impl Iterator<Item = Result<Option<Best>>>) -> Result<Self> {
        let mut plans = Self::illegal(query.problems.len(), query.rules.steps());
        let mut cutter = Cutter::new(query);
        for (position, best) in paths.enumerate() {
            plans.set_path(query, &mut cutter, position, best?)?;
        }
        Ok(plans)
    }

    /// Takes the best path of the query's problem at this position, if it has one.
    fn set_path(&mut self, query: &Query, cutter: &mut Cutter, position: usize, best: Option<Best>) -> Result<()> {
        let Some(best) = best else { return Ok(()) };
        let index = query.problems.start + position;
        self.add_cuts(index, &cutter.choose(index, &best.legs, &best.windows)?, query.rules);
        self.set(position, best.total, best.legs, best.windows);
        Ok(())
    }

    fn add_cuts(&mut self, index: usize, cuts: &[CutStep], rules: &ResolvedRules) {
        self.short_steps.extend(cuts.iter().map(|cut| (index, cut.step, cut.share(rules))));
    }

    fn legs(&self, problem: usize) -> Vec<Leg> {
        let stays = runs(&self.route[self.steps_of(problem)], 0).filter(|&(_, place)| place >= 0);
        let leg = |(steps, place): (Range<usize>, i32)| Leg {
            place: place as u32,
            first: steps.start as u32,
            last: steps.end as u32 - 1,
        };
        stays.map(leg).collect()
    }

    /// Each run of played steps within a period is one window.
    fn windows(&self, problem: usize, rules: &ResolvedRules) -> Vec<Window> {
        let playing = &self.playing[self.steps_of(problem)];
        let runs = rules.periods.iter().flat_map(|period| runs(&playing[period.steps.clone()], period.steps.start));
        let played = runs.filter(|&(_, is_played)| is_played);
        played.map(|(steps, _)| Window { first: Step(steps.start), last: Step(steps.end - 1) }).collect()
    }

    fn set(
        &mut self,
        problem: usize,
        total: Number,
        legs: impl IntoIterator<Item = Leg>,
        windows: impl IntoIterator<Item = Window>,
    ) {
        let steps = self.steps_of(problem);
        self.totals[problem] = Some(total);
        let route = &mut self.route[steps.clone()];
        route.fill(-1);
        for leg in legs {
            route[leg.first as usize..=leg.last as usize].fill(leg.place as i32);
        }
        let playing = &mut self.playing[steps];
        playing.fill(false);
        for window in windows {
            playing[window.first.0..=window.last.0].fill(true);
        }
    }

    /// Whether a problem's route moves on or after its last played step. Only such a plan can be wrong about a tie.
    fn moves_on_after_playing(&self, problem: usize) -> bool {
        let route = &self.route[self.steps_of(problem)];
        let last_played = self.playing[self.steps_of(problem)].iter().rposition(|&plays| plays);
        last_played.is_some_and(|stop| route[stop.saturating_sub(1)..].iter().any(|&place| place != route[stop]))
    }

    fn append(&mut self, mut more: Self) {
        if self.totals.is_empty() {
            *self = more;
            return;
        }
        self.totals.append(&mut more.totals);
        self.route.append(&mut more.route);
        self.playing.append(&mut more.playing);
        self.short_steps.append(&mut more.short_steps);
    }
}

/// Each run of equal values, with its steps. The first value is that of step `first`.
fn runs<T: Copy + PartialEq>(values: &[T], mut first: usize) -> impl Iterator<Item = (Range<usize>, T)> {
    values.chunk_by(T::eq).map(move |run| {
        first += run.len();
        (first - run.len()..first, run[0])
    })
}

struct PlanEach(usize);

impl Task for PlanEach {
    type Answer = Plans;

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<Plans>, Stop> {
        let Some(paths) = compiled.search(|search| T::best_paths(search, self.0))? else { return Ok(None) };
        let totals = paths.totals.into_iter().map(|total| compiled.total(total)).collect();
        Ok(Some(Plans { totals, route: paths.places, playing: paths.in_window, short_steps: Vec::new() }))
    }
}
