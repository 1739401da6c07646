//! A load's automaton, unrolled over its steps, for a search that plans several devices together.
//!
//! The result is a graph with a layer of states for each step. It holds only the states that lie on some legal path.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use gamblor_kernel::Leg;
use indexmap::IndexSet;

use super::answers::with_fill_settled;
use super::compile::{Automaton, Calendar, afford};
use super::infeasible::no_legal_plan;
use super::query::Query;
use super::rules::{Action, Event, Portion, RuleSet, State};
use super::solve::{demanding_nothing, part_at_gaps};
use crate::plan::CutStep;
use crate::problem::{ResolvedRules, difference};
use crate::table::Cursor;
use crate::{Error, ErrorKind, Number, Place, Plan, Problem, Result, Step, Window};

/// What a load with `--short fill` must get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filling {
    /// The most that it could get if it were alone.
    AsAlone,
    /// Nothing: the caller must reward [`LoadArc::filled_kwh`].
    AnyAmount,
}

/// What a load does on one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoadArc {
    /// Its state after the step before, and after this one.
    pub(crate) from: u32,
    pub(crate) to: u32,
    /// The mean power over the step, or over what is left of step 0.
    pub(crate) mean_kw: f64,
    /// The power while the load is on.
    pub(crate) full_kw: f64,
    /// Its step cost and any window cost.
    pub(crate) charge: f64,
    /// What it adds toward its period's least amount.
    pub(crate) filled_kwh: f64,
    event: Event,
}

/// The arcs of one step. Steps that are alike share a layer.
struct Layer {
    states: usize,
    arcs: Vec<LoadArc>,
}

pub(crate) struct LoadGraph {
    problem: Problem,
    layers: Vec<Layer>,
    layer_of_step: Vec<u32>,
    /// For each step, or for none if all are 0.
    surcharges: Vec<f64>,
    cut_weights: Vec<Number>,
}

/// What decides which arcs a step has: its kind, and whether its cell is open.
type StepKey = (usize, bool);

impl LoadGraph {
    /// For a problem with one place and a power.
    pub(crate) fn new(problem: &Problem, filling: Filling) -> Result<Self> {
        let problem = match filling {
            Filling::AnyAmount if problem.resolved.fills => problem.with_resolved(demanding_nothing(&problem.resolved)),
            _ => with_fill_settled(problem)?.into_owned(),
        };
        let query = &Query { runs_to_end: true, ..Query::new(&problem) };
        let rule_set = &query.rule_set().ok_or_else(|| no_legal_plan(&problem))?;
        if afford::<f64>(query, rule_set).is_err() {
            return Err(Error::new(ErrorKind::TooLarge, "its rules need more memory than is at hand"));
        }
        let calendar = &Calendar::new(query, rule_set);
        let automaton = &Automaton::new(rule_set, calendar, &[]).ok_or_else(|| no_legal_plan(&problem))?;
        let (is_open, surcharges) = read_steps(&problem)?;
        let kinds = calendar.runs.iter().flat_map(|run| std::iter::repeat_n(run.kind, run.steps));
        let steps = Vec::from_iter(kinds.zip(is_open));

        let mut unrolling = Unrolling { problem: &problem, rule_set, calendar, automaton, sets: IndexSet::default() };
        let reached = unrolling.forward(&steps)?;
        let live = unrolling.backward(&steps, &reached).ok_or_else(|| no_legal_plan(&problem))?;
        let (layers, layer_of_step) = unrolling.layers(&steps, &live)?;
        let cut_weights = rule_set.quota.cuts.iter().map(|cut| cut.weight).collect();
        Ok(Self { problem, layers, layer_of_step, surcharges, cut_weights })
    }

    /// How many states there are after a step. Before step 0 there is one, and all those after the last step are final.
    pub(crate) fn states(&self, step: usize) -> usize {
        self.layers[self.layer_of_step[step] as usize].states
    }

    /// Sorted by the state that they leave, and then from most to least preferred.
    pub(crate) fn arcs(&self, step: usize) -> &[LoadArc] {
        &self.layers[self.layer_of_step[step] as usize].arcs
    }

    /// What each kWh that is drawn weighs in the choice, beside its price: carbon, less the load's worth.
    pub(crate) fn surcharge(&self, step: usize) -> f64 {
        self.surcharges.get(step).copied().unwrap_or(0.0)
    }

    /// The plan that takes, on each step, the arc with this index.
    pub(crate) fn plan(&self, chosen: &[usize]) -> Result<Plan> {
        let mut windows: Vec<Window> = Vec::new();
        let mut cuts = Vec::new();
        for (step, &index) in (0..).map(Step).zip(chosen) {
            let event = self.arcs(step.0)[index].event;
            match (event.action, windows.last_mut()) {
                (Action::Wait, _) => {}
                (Action::Continue, Some(window)) => window.last = step,
                _ => windows.push(Window { first: step, last: step }),
            }
            if let Portion::Cut { index, .. } = event.portion {
                cuts.push(CutStep { step, weight: self.cut_weights[usize::from(index)] });
            }
        }
        part_at_gaps(&mut windows, &cuts, &self.problem.resolved);
        let legs = vec![Leg { place: 0, first: 0, last: chosen.len() as u32 - 1 }];
        Plan::scored(&self.problem, legs, windows, cuts)
    }
}

/// For each step: whether the load may run, and its surcharge if any step has one.
fn read_steps(problem: &Problem) -> Result<(Vec<bool>, Vec<f64>)> {
    let mut choice = Cursor::new(problem.choice_table(), &problem.resources);
    let mut paid = Cursor::new(&problem.table, &problem.resources);
    let kilowatt_hours_a_unit =
        problem.resolved.meter.as_ref().map_or(1.0, |meter| meter.kilowatt_hours(Number::ONE).to_f64());
    let mut is_open = Vec::new();
    let mut surcharges = Vec::new();
    for step in (0..problem.table.steps()).map(Step) {
        let weighed = choice.reward(step, Place(0))?;
        is_open.push(weighed.is_some());
        if problem.weighs_more_than_money {
            let both = weighed.zip(paid.reward(step, Place(0))?);
            surcharges
                .push(both.map_or(0.0, |(weighed, paid)| difference(weighed, paid).to_f64() / kilowatt_hours_a_unit));
        }
    }
    Ok((is_open, surcharges))
}

struct Unrolling<'a> {
    problem: &'a Problem,
    rule_set: &'a RuleSet,
    calendar: &'a Calendar,
    automaton: &'a Automaton,
    /// Sorted sets of states, which are known by their numbers. The same sets come round in every period, so each
    /// pass remembers what it made of them.
    sets: IndexSet<Vec<usize>, RandomState>,
}

impl Unrolling<'_> {
    /// The arcs that a step admits from these states, or that begin a path if there are none before it.
    fn arcs_from(&self, set: Option<usize>, (kind, is_open): StepKey) -> impl Iterator<Item = (usize, usize, Event)> {
        let admission = self.calendar.kinds[kind].admission;
        self.automaton.arcs.iter().filter_map(move |arc| {
            let event = self.automaton.events[arc.event];
            let is_from_set = set.is_none_or(|set| self.sets[set].binary_search(&arc.from).is_ok());
            (is_from_set && (is_open || !event.plays()) && admission.admits(event)).then_some((arc.from, arc.to, event))
        })
    }

    fn number(&mut self, mut states: Vec<usize>) -> usize {
        states.sort_unstable();
        states.dedup();
        self.sets.insert_full(states).0
    }

    /// For each step, the states that some path reaches.
    fn forward(&mut self, steps: &[StepKey]) -> Result<Vec<usize>> {
        let mut known = HashMap::default();
        let mut reached: Vec<usize> = Vec::with_capacity(steps.len());
        for (step, &key) in steps.iter().enumerate() {
            let before = reached.last().copied();
            if !known.contains_key(&(before, key)) {
                self.check_room(step, self.sets.len() * self.automaton.states.len() * size_of::<usize>())?;
                let states = self.arcs_from(before, key).map(|(_, to, _)| to).collect();
                known.insert((before, key), self.number(states));
            }
            reached.push(known[&(before, key)]);
        }
        Ok(reached)
    }

    /// For each step, the reached states from which a path can finish. `None` if no path can.
    fn backward(&mut self, steps: &[StepKey], reached: &[usize]) -> Option<Vec<usize>> {
        let last = steps.len() - 1;
        let (ending, _) = self.calendar.kinds[steps[last].0].finish?;
        let may_finish =
            |&state: &usize| self.calendar.may_finish(self.rule_set, &self.automaton.states[state], ending);
        let final_states = Vec::from_iter(self.sets[reached[last]].iter().copied().filter(may_finish));
        if final_states.is_empty() {
            return None;
        }
        let mut known = HashMap::default();
        let mut live = vec![self.number(final_states); steps.len()];
        for step in (0..last).rev() {
            let key = (reached[step], steps[step + 1], live[step + 1]);
            if !known.contains_key(&key) {
                let arcs = self.arcs_from(Some(reached[step]), steps[step + 1]);
                let states = arcs
                    .filter(|(_, to, _)| self.sets[live[step + 1]].binary_search(to).is_ok())
                    .map(|arc| arc.0)
                    .collect();
                known.insert(key, self.number(states));
            }
            live[step] = known[&key];
        }
        Some(live)
    }

    fn layers(&self, steps: &[StepKey], live: &[usize]) -> Result<(Vec<Layer>, Vec<u32>)> {
        let mut known = HashMap::default();
        let mut layers = Vec::new();
        let mut layer_of_step = Vec::with_capacity(steps.len());
        let mut bytes = 0;
        for (step, &key) in steps.iter().enumerate() {
            let before = step.checked_sub(1).map(|before| live[before]);
            let identity = (before, key, live[step]);
            if !known.contains_key(&identity) {
                let layer = self.layer(before, key, live[step]);
                bytes += size_of_val(&layer.arcs[..]);
                self.check_room(step, bytes)?;
                known.insert(identity, layers.len() as u32);
                layers.push(layer);
            }
            layer_of_step.push(known[&identity]);
        }
        Ok((layers, layer_of_step))
    }

    fn check_room(&self, step: usize, bytes: usize) -> Result<()> {
        let resources = &self.problem.resources;
        resources.report("unrolling a load", step as u64, self.problem.table.steps() as u64)?;
        let too_large = |_| {
            Error::new(
                ErrorKind::TooLarge,
                "its rules need more memory than is at hand; count them over shorter periods",
            )
        };
        resources.afford(bytes as u64).map_err(too_large)
    }

    fn layer(&self, before: Option<usize>, key: StepKey, after: usize) -> Layer {
        let mut arcs = Vec::new();
        for (from, to, event) in self.arcs_from(before, key) {
            let Ok(to_number) = self.sets[after].binary_search(&to) else { continue };
            let from_number = before.and_then(|set| self.sets[set].binary_search(&from).ok()).unwrap_or(0);
            let arc = self.arc(&self.automaton.states[from], event, &self.automaton.states[to]);
            arcs.push(LoadArc { from: from_number as u32, to: to_number as u32, ..arc });
        }
        // Early is to draw the most now, and late the least. Carrying a window on comes before opening one.
        let sign = if self.problem.resolved.prefers_late { 1.0 } else { -1.0 };
        let opens = |arc: &LoadArc| arc.event.action == Action::Open;
        arcs.sort_by(|one, other| {
            let by_power = (sign * one.mean_kw).total_cmp(&(sign * other.mean_kw));
            one.from.cmp(&other.from).then(by_power).then(opens(one).cmp(&opens(other)))
        });
        Layer { states: self.sets[after].len(), arcs }
    }

    /// An arc with its powers and charges, but without the numbers of its states.
    fn arc(&self, from: &State, event: Event, to: &State) -> LoadArc {
        let idle = LoadArc { from: 0, to: 0, mean_kw: 0.0, full_kw: 0.0, charge: 0.0, filled_kwh: 0.0, event };
        let rules: &ResolvedRules = &self.problem.resolved;
        let Some(meter) = rules.meter.as_ref().filter(|_| event.plays()) else { return idle };
        let quota = &self.rule_set.quota;
        let kilowatt_hours =
            |weight: Number| meter.kilowatt_hours(weight).to_f64() / rules.weights.denominator.to_f64();
        let hours = meter.seconds.to_f64() / 3600.0;
        let start = rules.short_start.filter(|_| event.advance.begins());

        let whole = rules.weights.at(to.length.saturating_sub(1));
        let full_kw = kilowatt_hours(whole) / hours;
        let mean_kw = match event.portion {
            Portion::Cut { index, .. } => {
                let hours_left = hours * start.map_or(1.0, |start| start.share.to_f64());
                kilowatt_hours(quota.cuts[usize::from(index)].weight) / hours_left
            }
            Portion::Whole | Portion::ShortStart => full_kw,
        };
        let window_cost = if event.action == Action::Open { rules.window_cost.to_f64() } else { 0.0 };
        let is_new_period = event.advance.begins() || event.advance.leaves.is_some();
        let filled_before = if is_new_period { Number::ZERO } else { quota.filled(from) };
        let filled_steps = difference(quota.filled(to), filled_before).to_f64() / rules.amount.step.to_f64();
        let kilowatt_hours_a_step = if rules.weights.profile.is_empty() { kilowatt_hours(whole) } else { hours };
        let filled_kwh = if rules.fills { filled_steps * kilowatt_hours_a_step } else { 0.0 };
        LoadArc { mean_kw, full_kw, charge: rules.step_cost.to_f64() + window_cost, filled_kwh, ..idle }
    }
}
