//! A route as people read it: stays, cut where a window begins or ends, with what each part earned.

use std::ops::Range;

use super::entries::report_progress;
use super::stretch::Stretch;
use crate::table::{Cells, Reader};
use crate::{Entry, Number, Place, Plan, Result, Step};

/// A leg of more steps than this is added up in blocks, which is worth the cost of seeking its last step.
const LONG_LEG: usize = if cfg!(test) { 3 } else { 1 << 14 };

/// A run of steps at one place, or in transit, that lies in one window or in none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leg {
    pub(super) place: Option<Place>,
    pub(super) window: Option<usize>,
    pub(super) first: Step,
    pub(super) last: Step,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ScoredLeg {
    pub(super) leg: Leg,
    pub(super) earned: Number,
    pub(super) cost: Number,
    /// The total after its last step.
    pub(super) running: Number,
}

impl Leg {
    pub(super) fn is_played_at_a_place(self) -> bool {
        self.window.is_some() && self.place.is_some()
    }

    pub(super) fn stretch(self, plan: &Plan) -> Stretch {
        match self.window {
            Some(index) => Stretch::of_window(plan, index).part(self.first, self.last),
            None => self.wait(plan),
        }
    }

    /// A leg that is not played takes the idle parts of the short steps on either side, if they are at its place.
    fn wait(self, plan: &Plan) -> Stretch {
        let window_on = |step: Step| {
            let index = plan.window_on(step)?;
            (plan.place_on(step) == self.place).then(|| Stretch::of_window(plan, index))
        };
        let before = self.first.0.checked_sub(1).map(Step).and_then(window_on);
        let after = window_on(Step(self.last.0 + 1));
        let start = before.and_then(|window| window.end);
        let end = after.and_then(|window| window.start);
        Stretch { first: self.first, last: self.last, start, end }
    }
}

/// The legs that begin on these steps, the first of which begins one. It does not read the table.
pub(super) fn legs(plan: &Plan, steps: Range<usize>) -> impl Iterator<Item = Leg> {
    let windows = plan.windows();
    let last_step = Step(plan.problem().table.steps() - 1);
    let mut first = Step(steps.start);
    let mut stays = plan.stays_from(first).peekable();
    let mut index = windows.partition_point(|window| window.last < first);
    std::iter::from_fn(move || {
        let stay = *stays.peek().filter(|_| first.0 < steps.end)?;
        let place = (stay.first <= first).then_some(stay.place);
        let last_at_place = if place.is_some() { stay.last } else { Step(stay.first.0 - 1) };
        let (window, last_in_window) = match windows.get(index) {
            Some(window) if window.first <= first => (Some(index), window.last),
            Some(window) => (None, Step(window.first.0 - 1)),
            None => (None, last_step),
        };
        let leg = Leg { place, window, first, last: last_at_place.min(last_in_window) };
        stays.next_if(|stay| stay.last == leg.last);
        index += usize::from(window.is_some() && leg.last == last_in_window);
        first = Step(leg.last.0 + 1);
        Some(leg)
    })
}

/// Gives `each` those legs with their figures. The running total counts from the first of the steps.
pub(super) fn for_each_scored(
    plan: &Plan,
    steps: Range<usize>,
    mut each: impl FnMut(ScoredLeg) -> Result<()>,
) -> Result<()> {
    let problem = plan.problem();
    let charge = if problem.resolved.minimize { Number::plus } else { Number::minus };
    let mut entries = plan.entries_from(Step(steps.start));
    let mut running = Number::ZERO;
    for (count, leg) in legs(plan, steps).enumerate() {
        if count.is_multiple_of(1 << 12) {
            report_progress(problem, "writing", leg.first.0)?;
        }
        let length = leg.last.0 + 1 - leg.first.0;
        let mut sums = Sums { earned: Number::ZERO, cost: Number::ZERO };
        if length > LONG_LEG && (leg.window.is_none() || problem.resolved.weights.profile.is_empty()) {
            sums.add_entries(entries.by_ref().take(1))?;
            sums.add_inner_steps(plan, leg)?;
            entries = plan.entries_from(leg.last);
            sums.add_entries(entries.by_ref().take(1))?;
        } else {
            sums.add_entries(entries.by_ref().take(length))?;
        }
        running = charge(running.plus(sums.earned)?, sums.cost)?;
        each(ScoredLeg { leg, earned: sums.earned, cost: sums.cost, running })?;
    }
    Ok(())
}

struct Sums {
    earned: Number,
    cost: Number,
}

impl Sums {
    fn add_entries(&mut self, entries: impl Iterator<Item = Result<Entry>>) -> Result<()> {
        for entry in entries {
            let entry = entry?;
            self.earned = self.earned.plus(entry.reward)?;
            self.cost = self.cost.plus(entry.cost)?;
        }
        Ok(())
    }

    /// Adds all but a leg's first step and its last. None of them is short, opens a window or ends a move.
    fn add_inner_steps(&mut self, plan: &Plan, leg: Leg) -> Result<()> {
        if leg.window.is_none() {
            return Ok(());
        }
        let rules = &plan.problem().resolved;
        let inner = leg.first.0 + 1..leg.last.0;
        self.cost = self.cost.plus(rules.step_cost.times((inner.len() as u64).into()))?;
        if let Some(place) = leg.place {
            let weighted = sum_of_rewards(plan, place, inner)?.times(rules.weights.whole);
            self.earned = self.earned.plus(rules.weights.reduced(weighted))?;
        }
        Ok(())
    }
}

/// The cells are played, so none is closed.
fn sum_of_rewards(plan: &Plan, place: Place, steps: Range<usize>) -> Result<Number> {
    let table = &plan.problem().table;
    let places = table.places.count();
    let reader = Reader::new(table, table.steps(), &plan.problem().resources);
    let exact = |units: i128| Number::exact(units, table.format.decimals);
    let mut sum = Number::ZERO;
    for first in steps.clone().step_by(table.block_steps()) {
        report_progress(plan.problem(), "writing", first)?;
        let block = reader.read(first..steps.end.min(first + table.block_steps()))?;
        sum = match &block {
            Cells::I32(cells) => sum.plus(exact(column(cells, place, places).map(i64::from).sum::<i64>().into()))?,
            Cells::I64(cells) => sum.plus(exact(column(cells, place, places).map(i128::from).sum()))?,
            Cells::F64(cells) => sum.plus(Number::float(column(cells, place, places).sum()))?,
            _ => {
                let indices = (place.0..block.len()).step_by(places);
                indices.filter_map(|index| block.reward(index, table.format)).try_fold(sum, Number::plus)?
            }
        };
    }
    Ok(sum)
}

fn column<T: Copy>(cells: &[T], place: Place, places: usize) -> impl Iterator<Item = T> {
    cells.chunks_exact(places).map(move |row| row[place.0])
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::{Edge, Edges, Labels, Problem, Rules, Table};

    const OPTIONS: [&[(&str, &str)]; 5] = [
        &[("windows", "3"), ("window-cost", "2"), ("step-cost", "0.5")],
        &[("quota", "25"), ("minimize", "true")],
        &[("profile", "1,2,3,0,1,2"), ("per", "20")],
        &[("energy", "21.5kWh"), ("power", "1kW"), ("unit", "kWh"), ("maximize", "true"), ("windows", "2")],
        &[("start", "1"), ("end", "3"), ("length", "all"), ("step-cost", "1")],
    ];

    fn random_plan(random: &mut ChaCha8Rng, options: &[(&str, &str)]) -> Plan {
        let cells = Vec::from_iter((0..120).map(|_| random.random_range(-5..10)));
        let table = match random.random_range(0..4) {
            0 => Table::from_cells(cells, 3),
            1 => Table::from_cells(Vec::from_iter(cells.into_iter().map(i64::from)), 3),
            2 => Table::from_cells(Vec::from_iter(cells.into_iter().map(i128::from)), 3),
            _ => Table::from_cells(Vec::from_iter(cells.into_iter().map(f64::from)), 3),
        };
        let table = table.unwrap().with_labels(Labels::times(0..40, Duration::from_hours(1), None).unwrap()).unwrap();
        let edges = Edges::list([Edge::new("1", "2").cost(12), Edge::new("2", "3").cost(0).duration(6)]);
        let rules = options.iter().fold(Rules::new(), |rules, (name, value)| rules.set(name, value).unwrap());
        Problem::new(&table, &edges, &rules).unwrap().plan().unwrap()
    }

    fn step_by_step(plan: &Plan) -> Vec<ScoredLeg> {
        let entries: Vec<Entry> = plan.entries().map(Result::unwrap).collect();
        let scored = |run: &[Entry]| {
            let last = run[run.len() - 1];
            let sum = |part: fn(&Entry) -> Number| run.iter().map(part).try_fold(Number::ZERO, Number::plus).unwrap();
            let leg = Leg { place: last.place, window: last.window, first: run[0].step, last: last.step };
            ScoredLeg { leg, earned: sum(|entry| entry.reward), cost: sum(|entry| entry.cost), running: last.running }
        };
        entries.chunk_by(|one, next| (one.place, one.window) == (next.place, next.window)).map(scored).collect()
    }

    #[test]
    fn legs_have_the_sums_of_their_entries_from_any_leg_on() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for options in OPTIONS.iter().cycle().take(40) {
            let plan = random_plan(&mut random, options);
            let expected = step_by_step(&plan);
            let mut scored = Vec::new();
            let push = |leg| {
                scored.push(leg);
                Ok(())
            };
            for_each_scored(&plan, 0..40, push).unwrap();
            assert_eq!(scored, expected, "{options:?}");

            let later = &expected[random.random_range(0..expected.len())..];
            assert!(legs(&plan, later[0].leg.first.0..40).eq(later.iter().map(|scored| scored.leg)), "{options:?}");
        }
    }
}
