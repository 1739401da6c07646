//! Which step of each period is cut short.
//!
//! The search has found the steps to play, given that the best of them can be cut. A path does not say which one that
//! was, so it is found again here, where its ties are also decided.

use gamblor_kernel::Leg;

use crate::plan::CutStep;
use crate::planner::query::Query;
use crate::planner::rules::{Cut, cuts};
use crate::problem::{Cutting, InLength, Played, ResolvedRules, difference};
use crate::table::Cursor;
use crate::{Number, Place, Result, Step, Window};

/// A step that is played at a place.
#[derive(Clone, Copy)]
struct PlayedStep {
    step: Step,
    reward: Number,
    may_be_cut: bool,
}

/// One way for a period to meet its amount.
struct Candidate {
    /// What it adds to the total, beside cutting nothing.
    change: Number,
    cut: Option<CutStep>,
}

/// Chooses the cuts for the best paths of a query's problems.
pub(crate) struct Cutter<'a> {
    rules: &'a ResolvedRules,
    cuts: Vec<Cut>,
    rewards: Cursor<'a>,
    /// The played steps of one period.
    played: Vec<PlayedStep>,
}

impl<'a> Cutter<'a> {
    pub(crate) fn new(query: &Query<'a>) -> Self {
        let rows = query.problems.end * query.rules.steps();
        let rewards = Cursor::over_rows(query.problem.choice_table(), rows, &query.problem.resources);
        Self { rules: query.rules, cuts: cuts(&query.rules.amount), rewards, played: Vec::new() }
    }

    /// `problem` is the index in its batch of the problem whose path this is.
    pub(crate) fn choose(&mut self, problem: usize, legs: &[Leg], windows: &[Window]) -> Result<Vec<CutStep>> {
        if self.cuts.is_empty() {
            return Ok(Vec::new());
        }
        let rules = self.rules;
        let first_row = problem * rules.steps();
        let period = |window: &Window| rules.period_of(window.first.0);
        let mut route = Route { legs };
        let mut chosen = Vec::new();
        for of_one_period in windows.chunk_by(|one, next| period(one) == period(next)) {
            self.played.clear();
            for &window in of_one_period {
                for step in (window.first.0..=window.last.0).map(Step) {
                    let Some((place, leaves_slowly)) = route.at(step) else { continue };
                    let reward = self.rewards.reward(Step(first_row + step.0), place)?.unwrap_or(Number::ZERO);
                    let may_be_cut = may_be_cut(rules, window, step, leaves_slowly);
                    self.played.push(PlayedStep { step, reward, may_be_cut });
                }
            }
            chosen.extend(best_cut(rules, &self.cuts, &self.played));
        }
        Ok(chosen)
    }
}

/// The legs of a route, asked about in the order of the steps.
struct Route<'a> {
    legs: &'a [Leg],
}

impl Route<'_> {
    /// The place on a step, and whether the next step is in transit. `None` in transit.
    fn at(&mut self, step: Step) -> Option<(Place, bool)> {
        while (self.legs[0].last as usize) < step.0 {
            self.legs = &self.legs[1..];
        }
        let leg = self.legs[0];
        let leaves_slowly =
            leg.last as usize == step.0 && self.legs.get(1).is_some_and(|next| next.first > leg.last + 1);
        (leg.first as usize <= step.0).then_some((Place(leg.place as usize), leaves_slowly))
    }
}

fn may_be_cut(rules: &ResolvedRules, window: Window, step: Step, leaves_slowly: bool) -> bool {
    let past = rules.running().filter(|_| window.first == Step(0));
    let is_placed_well = match rules.cutting {
        Cutting::Anywhere => step == window.last || !leaves_slowly,
        Cutting::AtWindowEnds => step == window.last || (step == window.first && past.is_none()),
    };
    let has_other_short_step = window.first == Step(0) && step > Step(0) && rules.start_in_length() != InLength::Both;
    let short_steps = usize::from(rules.cut_in_length != InLength::Both) + usize::from(has_other_short_step);
    let whole_steps = (window.length() - short_steps).saturating_add(past.unwrap_or(0));
    is_placed_well && whole_steps >= rules.length.least && !rules.is_on(step.0)
}

/// Of equally good ways, the one that plays the least is taken.
fn best_cut(rules: &ResolvedRules, cuts: &[Cut], steps: &[PlayedStep]) -> Option<CutStep> {
    let has_short_start = rules.amount.short_start.is_some() && steps.first()?.step == Step(0);
    let played = Played { steps: steps.len(), has_short_start };
    let is_within_limits = rules.amount.uncut_steps(has_short_start).contain(steps.len());
    let uncut = is_within_limits.then_some(Candidate { change: Number::ZERO, cut: None });

    // The cuts to the least amount come first, and cutting nothing plays more than any cut.
    let mut best: Option<Candidate> = None;
    for to_one_target in cuts.chunk_by(|one, next| one.progress == next.progress) {
        let candidates = to_one_target.iter().filter_map(|cut| candidate(rules, cut, played, steps));
        keep_better(rules, &mut best, candidates.reduce(|one, other| preferred(rules, one, other)));
    }
    keep_better(rules, &mut best, uncut);
    best?.cut
}

fn is_better(rules: &ResolvedRules, one: Number, other: Number) -> bool {
    if rules.minimize { one < other } else { one > other }
}

fn keep_better(rules: &ResolvedRules, best: &mut Option<Candidate>, other: Option<Candidate>) {
    let Some(other) = other else { return };
    if best.as_ref().is_none_or(|best| is_better(rules, other.change, best.change)) {
        *best = Some(other);
    }
}

/// Of two cuts to one amount, the better. On a tie, cutting the later step is what plays earlier.
fn preferred(rules: &ResolvedRules, one: Candidate, other: Candidate) -> Candidate {
    let step = |candidate: &Candidate| candidate.cut.map(|cut| cut.step);
    let wins_a_tie = (step(&other) > step(&one)) != rules.prefers_late;
    if is_better(rules, other.change, one.change) || (other.change == one.change && wins_a_tie) { other } else { one }
}

/// The best step to make this cut on, if the cut fits these steps.
fn candidate(rules: &ResolvedRules, cut: &Cut, played: Played, steps: &[PlayedStep]) -> Option<Candidate> {
    if cut.played.steps != played.steps {
        return None;
    }
    let amount = &rules.amount;
    let (eligible, uncut_weight) = match (played.has_short_start, cut.played.has_short_start) {
        (false, false) => (steps, amount.step),
        (true, true) => (&steps[1..], amount.step),
        // Step 0 is then the one that is cut, to even less than is left of it.
        (true, false) => (&steps[..1], amount.short_start.filter(|&left| cut.weight < left)?),
        (false, true) => return None,
    };
    let worst = eligible.iter().filter(|each| each.may_be_cut).reduce(|worst, later| {
        let is_tied = later.reward == worst.reward;
        if is_better(rules, worst.reward, later.reward) || (is_tied && !rules.prefers_late) { later } else { worst }
    })?;
    let change = worst.reward.times(difference(cut.weight, uncut_weight));
    Some(Candidate { change, cut: Some(CutStep { step: worst.step, weight: cut.weight }) })
}
