//! The kind of every step. Periods, gates, and steps that must or may not be played all become kinds of step, so that
//! no state of the automaton has to hold a clock.

use std::ops::Range;

use foldhash::fast::RandomState;
use gamblor_kernel::{ArcKind, Leg};
use indexmap::IndexSet;

use super::gates::{Gates, PlaceSet};
use super::step_kind::{Admission, StepKind};
use crate::planner::query::{Query, Wanted};
use crate::planner::rules::{Advance, Ending, RuleSet, State};
use crate::problem::{Demand, Period};

pub(in crate::planner) struct Calendar {
    pub(in crate::planner) gates: Gates,
    pub(in crate::planner) kinds: IndexSet<StepKind, RandomState>,
    /// They cover the steps in order, and none spans two periods.
    pub(in crate::planner) runs: Vec<Run>,
    /// Whether the plan with no window is ruled out.
    needs_a_window: bool,
    /// Whether every path can stop where its last window ends, so that no state need follow that window.
    stops_after_playing: bool,
    pub(in crate::planner) prefers_late: bool,
}

/// Steps in a row that are of one kind.
#[derive(Clone, Copy)]
pub(in crate::planner) struct Run {
    pub(in crate::planner) steps: usize,
    pub(in crate::planner) kind: usize,
    pub(in crate::planner) period: usize,
}

impl Calendar {
    pub(in crate::planner) fn new(query: &Query, rule_set: &RuleSet) -> Self {
        let gates = query.route.map_or_else(|| Gates::new(query.rules, &query.problem.network), Gates::along);
        let may_finish_early = !query.runs_to_end && !rule_set.room.covers_all;
        let most_steps_left = if may_finish_early { rule_set.longest_rest() } else { 0 };
        let mut walk = Walk::new(query, &gates, most_steps_left);
        let mut kinds = IndexSet::default();
        let mut runs = Vec::new();
        for (index, period) in query.rules.periods.iter().enumerate() {
            while walk.step < period.steps.end {
                let reaches = walk.reaches(period);
                let kind = number_of(walk.kind(period, reaches), &mut kinds, &runs);
                let end = walk.end_of_run(period, reaches);
                runs.push(Run { steps: end - walk.step, kind, period: index });
                walk.go_to(end);
            }
            walk.leave(period);
        }
        Self {
            needs_a_window: query.wanted == Wanted::WithAWindow,
            stops_after_playing: may_finish_early && gates.may_always_stop(),
            prefers_late: query.route.is_some(),
            gates,
            kinds,
            runs,
        }
    }

    /// Each way in which some step after step 0 is reached.
    pub(in crate::planner) fn advances(&self, durations: &[usize]) -> Vec<Advance> {
        let moves = (0..).map(ArcKind::Move).zip(durations.iter().copied());
        let mut advances = IndexSet::<_, RandomState>::default();
        for (arc_kind, duration) in [(ArcKind::Stay, 1)].into_iter().chain(moves) {
            advances.extend(self.kinds.iter().filter_map(|kind| kind.admission.advance(arc_kind, duration)));
        }
        advances.into_iter().collect()
    }

    /// Whether a path may finish in this state, on a step that has this ending.
    pub(in crate::planner) fn may_finish(&self, rule_set: &RuleSet, state: &State, ending: Ending) -> bool {
        let is_wanted =
            if state.has_played { state.is_playing || !self.stops_after_playing } else { !self.needs_a_window };
        is_wanted && rule_set.is_met(state, ending)
    }

    /// The easiest endings: a state that may finish on any step may finish with one of these.
    pub(super) fn easiest_endings(&self) -> impl Iterator<Item = Ending> {
        let endings = self.kinds.iter().filter_map(|kind| Some(Ending { steps_left: 0, ..kind.finish?.0 }));
        endings.collect::<IndexSet<_, RandomState>>().into_iter()
    }
}

/// The index of a kind, which is added if it is new. Kinds mostly take turns, so the latest are tried before hashing.
fn number_of(kind: StepKind, kinds: &mut IndexSet<StepKind, RandomState>, runs: &[Run]) -> usize {
    let mut latest = runs.iter().rev().take(3).map(|run| run.kind);
    latest.find(|&number| kinds[number] == kind).unwrap_or_else(|| kinds.insert_full(kind).0)
}

/// How far back an advance may reach, for each of the four limits of an [`Admission`], in the order of its fields.
type Reaches = [usize; 4];

/// A walk through the steps, one run at a time.
struct Walk<'a> {
    query: &'a Query<'a>,
    gates: &'a Gates,
    /// How many steps back the slowest move reaches.
    depth: usize,
    last_step: usize,
    /// No path may finish before this step.
    first_finish: usize,
    /// Whether a rule counts the steps that follow the finish.
    counts_steps_left: bool,
    step: usize,
    /// How many gates, runs of barred steps and runs of forced steps lie wholly before this step.
    gates_passed: usize,
    bars_passed: usize,
    forced_passed: usize,
    /// The latest earlier period that must have a window.
    demanding: Option<&'a Period>,
}

impl<'a> Walk<'a> {
    /// At most `most_steps_left` steps may follow the step on which a path finishes.
    fn new(query: &'a Query, gates: &'a Gates, most_steps_left: usize) -> Self {
        let rules = query.rules;
        let last_step = rules.steps() - 1;
        let last_demand = rules.periods.iter().rfind(|period| rules.must_play_in(period));
        let last_demand = last_demand.map_or(0, |period| period.steps.start);
        let last_forced = rules.on.last().map_or(0, |run| run.end.min(last_step + 1) - 1);
        Self {
            query,
            gates,
            depth: query.depth(),
            last_step,
            first_finish: last_demand.max(last_forced).max(last_step.saturating_sub(most_steps_left)),
            counts_steps_left: most_steps_left < usize::MAX,
            step: 0,
            gates_passed: 0,
            bars_passed: 0,
            forced_passed: 0,
            demanding: None,
        }
    }

    fn go_to(&mut self, step: usize) {
        let passed = |runs: &[Range<usize>]| runs.iter().take_while(|run| run.end <= step).count();
        self.step = step;
        self.gates_passed += self.gates.gates[self.gates_passed..].iter().take_while(|gate| gate.step < step).count();
        self.bars_passed += passed(&self.query.barred[self.bars_passed..]);
        self.forced_passed += passed(&self.query.rules.on[self.forced_passed..]);
    }

    fn leave(&mut self, period: &'a Period) {
        if self.query.rules.must_play_in(period) {
            self.demanding = Some(period);
        }
    }

    fn kind(&self, period: &Period, reaches: Reaches) -> StepKind {
        StepKind {
            admission: self.admission(period, reaches),
            places: self.gate().unwrap_or(PlaceSet::ALL),
            finish: self.finish(period),
        }
    }

    /// The places that this step's gate allows, if it has one.
    fn gate(&self) -> Option<PlaceSet> {
        self.gates.gates.get(self.gates_passed).filter(|gate| gate.step == self.step).map(|gate| gate.places)
    }

    /// The run of barred steps that holds this step, or else the next.
    fn next_bar(&self) -> Option<&Range<usize>> {
        self.query.barred.get(self.bars_passed)
    }

    /// The same for the steps that must be played.
    fn next_forced(&self) -> Option<&Range<usize>> {
        self.query.rules.on.get(self.forced_passed)
    }

    fn admission(&self, period: &Period, reaches: Reaches) -> Admission {
        let is_barred = self.next_bar().is_some_and(|run| run.contains(&self.step));
        let is_forced = self.next_forced().is_some_and(|run| run.contains(&self.step));
        let must_begin_playing = self.step == 0 && self.query.wanted == Wanted::BeginningAtOnce;
        let [within_period, without_demand, longest, continuing] = reaches.map(|reach| self.rounded(reach));
        let demanding = self.demanding.filter(|_| without_demand < self.depth);
        let mut admission = Admission {
            within_period,
            without_demand,
            demand: demanding.map_or(Demand::Nothing, |period| period.demand),
            longest,
            continuing,
            may_play: period.is_planned() && !is_barred,
            may_cut: !is_forced,
            may_wait: !is_forced && !must_begin_playing,
            only: None,
        };
        if self.step == 0 {
            admission.only = Some(ArcKind::Begin);
        } else if let Some(legs) = self.query.route {
            self.follow(legs, &mut admission);
        }
        admission
    }

    fn reaches(&self, period: &Period) -> Reaches {
        // Nothing lies before step 0, and the kernel itself passes over a move that would begin there.
        let back_to = |earlier: usize| if earlier == 0 { usize::MAX } else { self.step - earlier };
        let last_gate = self.gates.gates[..self.gates_passed].last().map_or(0, |gate| gate.step);
        let last_bar = self.query.barred[..self.bars_passed].last();
        let demanding = self.demanding.map_or(0..0, |period| period.steps.clone());
        [
            back_to(period.steps.start),
            back_to(demanding.end),
            back_to(last_gate.max(self.last_forced_step()).max(demanding.start)),
            last_bar.map_or(usize::MAX, |run| self.step + 1 - run.end),
        ]
    }

    /// The latest step before this one that must be played, or 0.
    fn last_forced_step(&self) -> usize {
        match self.next_forced() {
            Some(run) if run.start < self.step => self.step - 1,
            _ => self.query.rules.on[..self.forced_passed].last().map_or(0, |run| run.end - 1),
        }
    }

    /// The longest duration within a reach. Steps whose reaches round alike are of one kind.
    fn rounded(&self, reach: usize) -> usize {
        if reach >= self.depth {
            return self.depth;
        }
        self.query.durations().iter().copied().rfind(|&duration| duration <= reach).unwrap_or(reach.min(1))
    }

    /// Admits only what the chosen route does on this step. Each of its legs has a gate.
    fn follow(&self, legs: &[Leg], admission: &mut Admission) {
        let departure = legs[self.gates_passed - 1].last as usize;
        if self.gate().is_some() {
            admission.only = self.query.durations().binary_search(&(self.step - departure)).ok().map(ArcKind::Move);
        } else if self.step <= departure {
            admission.only = Some(ArcKind::Stay);
        } else {
            admission.longest = 0;
        }
    }

    fn finish(&self, period: &Period) -> Option<(Ending, PlaceSet)> {
        let steps_left = if self.counts_steps_left { self.last_step - self.step } else { 0 };
        let gates_behind = self.gates_passed + usize::from(self.gate().is_some());
        let places = if self.step == self.last_step { PlaceSet::ALL } else { self.gates.stopping_places[gates_behind] };
        (self.step >= self.first_finish).then_some((Ending { demand: period.demand, steps_left }, places))
    }

    /// The first later step that may be of another kind than this one.
    fn end_of_run(&self, period: &Period, reaches: Reaches) -> usize {
        let has_own_ending = self.counts_steps_left && self.step >= self.first_finish;
        let has_own_reach = reaches.iter().any(|&reach| reach < self.depth);
        if self.step == 0 || self.gate().is_some() || has_own_ending || has_own_reach {
            return self.step + 1;
        }
        let next_gate = self.gates.gates.get(self.gates_passed).map(|gate| gate.step);
        let next_departure = self.query.route.map(|legs| legs[self.gates_passed - 1].last as usize + 1);
        let bar = self.next_bar().map_or([0; 2], |run| [run.start, run.end]);
        let forced = self.next_forced().map_or([0; 3], |run| [run.start, run.start + 1, run.end]);
        let others = [self.last_step, self.first_finish, next_gate.unwrap_or(0), next_departure.unwrap_or(0)];
        let changes = others.into_iter().chain(bar).chain(forced);
        changes.filter(|&change| change > self.step).fold(period.steps.end, usize::min)
    }
}
