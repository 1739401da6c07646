//! Many independent problems with the same edges and rules.

use gamblor_kernel::Stop;

use crate::planner::{Compiled, Question, Sum, Task, best, may_stop_late};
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

    /// What was assumed about the edges.
    pub fn notes(&self) -> &[Message] {
        self.first.notes()
    }

    /// For each problem, the plan that [`Problem::plan`] would give, in no more time.
    ///
    /// # Errors
    /// Those of [`Problem::plan`], except that a problem with no legal plan does not stop the rest.
    pub fn plan(&self) -> Result<Plans> {
        let (question, steps) = (Question::new(&self.first), self.first.table.steps());
        let Some(mut plans) = Question { problems: 0..self.count, ..question.clone() }.ask(PlanEach(self.count))?
        else {
            let cells = self.count * steps;
            return Ok(Plans { totals: vec![None; self.count], route: vec![-1; cells], playing: vec![false; cells] });
        };
        if may_stop_late(&question) {
            let each = plans.route.chunks_mut(steps).zip(plans.playing.chunks_mut(steps));
            for (index, (route, playing)) in each.enumerate() {
                // Only one that moves on or after its last played step can be wrong about a tie.
                let Some(stop) = playing.iter().rposition(|&plays| plays) else { continue };
                if route[stop.saturating_sub(1)..].iter().all(|&place| place == route[stop]) {
                    continue;
                }
                let Some(best) = best(&Question { problems: index..index + 1, ..question.clone() })? else { continue };
                route.fill(-1);
                playing.fill(false);
                best.legs.iter().for_each(|leg| route[leg.first as usize..=leg.last as usize].fill(leg.place as i32));
                best.runs.into_iter().for_each(|run| playing[run].fill(true));
            }
        }
        Ok(plans)
    }
}

struct PlanEach(usize);

impl Task for PlanEach {
    type Answer = Plans;

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<Plans>, Stop> {
        let paths = T::best_paths(compiled.model, compiled.source, self.0, compiled.settings)?;
        let totals = paths.totals.into_iter().map(|total| compiled.total(total)).collect();
        Ok(Some(Plans { totals, route: paths.places, playing: paths.rewarded }))
    }
}
