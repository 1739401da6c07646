//! The rules of a quota or an energy: how much each period plays, and which step it cuts short.

use std::ops::Range;

use gamblor_table::labels::calendar::SECOND;

use super::given::GivenPlan;
use super::verdict::Verdict;
use crate::message::counted;
use crate::plan::CutStep;
use crate::problem::{Period, Played, ResolvedRules, difference};
use crate::{Number, Problem, Stay, Step, Window};

/// A share that is this close to another is the same one, written with fewer digits.
const SAME_SHARE: f64 = 1e-9;

/// A step that the given plan plays for less than it could.
#[derive(Clone, Copy)]
struct StatedCut {
    step: Step,
    share: f64,
}

/// What one period plays.
struct Playing<'a> {
    period: &'a Period,
    /// The runs of steps that it plays at a place.
    runs: Vec<Range<usize>>,
    played: Played,
}

/// Judges each period's amount, and gives the steps that are cut short.
pub(super) fn judge(verdict: &mut Verdict, given: &GivenPlan, stays: &[Stay], windows: &[Window]) -> Vec<CutStep> {
    let rules = &verdict.problem.resolved;
    let mut cuts = Vec::new();
    let mut too_little = Vec::new();
    // With `--short fill`, the periods may share out what they lack in any way that lacks no more in all.
    let mut surplus = 0.0;
    for period in rules.periods.iter().filter(|period| period.is_planned()) {
        let playing = Playing::new(rules, period, stays, windows);
        let cut = judge_cut(verdict, given, &playing);
        cuts.extend(cut);
        if cut.is_none() {
            judge_most(verdict, &playing);
        }
        let has_least =
            cut.is_some() || playing.played.steps >= rules.amount.uncut_steps(playing.played.has_short_start).least;
        let counted = if has_least { rules.amount.least } else { rules.amount.of(playing.played) };
        surplus += difference(counted, rules.least_in(period)).to_f64() / rules.amount.step.to_f64();
        if counted < rules.least_in(period) {
            too_little.push(playing);
        }
    }
    if let Some(playing) = too_little.first().filter(|_| !rules.fills || surplus < -SAME_SHARE) {
        report_too_little(verdict, playing);
    }
    cuts
}

impl<'a> Playing<'a> {
    fn new(rules: &ResolvedRules, period: &'a Period, stays: &[Stay], windows: &[Window]) -> Self {
        let later = &windows[windows.partition_point(|window| window.first.0 < period.steps.start)..];
        let mut runs = Vec::new();
        for window in later.iter().take_while(|window| window.first.0 < period.steps.end) {
            let later = &stays[stays.partition_point(|stay| stay.last < window.first)..];
            let own = later.iter().take_while(|stay| stay.first <= window.last);
            runs.extend(own.map(|stay| stay.first.max(window.first).0..stay.last.min(window.last).0 + 1));
        }
        let has_short_start = rules.amount.short_start.is_some() && runs.first().is_some_and(|run| run.start == 0);
        let played = Played { steps: runs.iter().map(Range::len).sum(), has_short_start };
        Self { period, runs, played }
    }

    fn plays(&self, step: Step) -> bool {
        self.runs.get(self.runs.partition_point(|run| run.end <= step.0)).is_some_and(|run| run.start <= step.0)
    }

    /// The weight with which this step makes up `target`, if that is less than it would have uncut.
    fn weight_to_make_up(&self, rules: &ResolvedRules, step: Step, target: Number) -> Option<Number> {
        let has_short_start = self.played.has_short_start && step > Step(0);
        let others = Played { steps: self.played.steps - 1, has_short_start };
        let is_needed = rules.amount.steps_to_reach(target, has_short_start) > others.steps;
        let is_too_much = rules.amount.steps_within(target, self.played.has_short_start) < self.played.steps;
        (is_needed && is_too_much && target > rules.amount.of(others))
            .then(|| difference(target, rules.amount.of(others)))
    }

    fn is_within_limits(&self, rules: &ResolvedRules) -> bool {
        rules.amount.uncut_steps(self.played.has_short_start).contain(self.played.steps)
    }
}

/// The share of a step that is not cut short.
fn full_share(rules: &ResolvedRules, step: Step) -> f64 {
    rules.short_start.filter(|_| step == Step(0)).map_or(1.0, |start| start.share.to_f64())
}

/// How far a share may be off, if it was worked out from times that are rounded to the second.
fn tolerance(problem: &Problem, step: Step) -> f64 {
    let ticks = problem.table.labels.as_times().map(|times| times.end(step.0) - times.begin(step.0));
    ticks.map_or(0.0, |ticks| SECOND as f64 / ticks.max(SECOND) as f64) + 1e-6
}

fn stated_cuts(problem: &Problem, given: &GivenPlan, playing: &Playing) -> Vec<StatedCut> {
    let rules = &problem.resolved;
    let steps = &playing.period.steps;
    let later = &given.shares[given.shares.partition_point(|(step, _)| step.0 < steps.start)..];
    let own = later.iter().take_while(|(step, _)| step.0 < steps.end).map(|&(step, share)| StatedCut { step, share });
    let differs_by = |cut: &StatedCut| (cut.share - full_share(rules, cut.step)).abs();
    let mut cuts = Vec::from_iter(own.filter(|cut| playing.plays(cut.step) && differs_by(cut) > SAME_SHARE));
    // What is left of step 0 may have been rounded, and then it is no cut.
    let is_rounded =
        cuts.first().is_some_and(|cut| cut.step == Step(0) && differs_by(cut) <= tolerance(problem, cut.step));
    if is_rounded && (cuts.len() > 1 || rules.fills || playing.is_within_limits(rules)) {
        cuts.remove(0);
    }
    cuts
}

/// The step that a period cuts short. A plan without shares cuts its last played step, if it would otherwise play too much.
fn judge_cut(verdict: &mut Verdict, given: &GivenPlan, playing: &Playing) -> Option<CutStep> {
    let problem = verdict.problem;
    let rules = &problem.resolved;
    let stated = stated_cuts(problem, given, playing);
    if let Some(second) = stated.get(1) {
        let within = verdict.within();
        verdict.broken(second.step, |_| format!("it cuts a second step short{within}, but only one may be"));
    }
    let Some(&StatedCut { step, share }) = stated.first() else {
        let last = Step(playing.runs.last().filter(|_| !given.has_every_share)?.end - 1);
        return Some(CutStep { step: last, weight: playing.weight_to_make_up(rules, last, rules.amount.most?)? });
    };
    let targets = [Some(rules.amount.least), rules.amount.most].into_iter().flatten();
    let error = |weight: &Number| (weight.to_f64() / rules.amount.step.to_f64() - share).abs();
    let weights = targets.filter_map(|target| playing.weight_to_make_up(rules, step, target));
    let nearest = weights.min_by(|one, other| error(one).total_cmp(&error(other)));
    let weight = nearest.filter(|weight| error(weight) <= tolerance(problem, step));
    if weight.is_none() {
        let option = amount_option(problem);
        verdict.broken(step, |shell| match full_share(rules, step) {
            full if share > full => format!("it plays {share} of the step, but only {full} is left"),
            _ => format!("it plays {share} of the step, but that does not make up {} exactly", shell.option(option)),
        });
    }
    Some(CutStep { step, weight: weight? })
}

fn amount_option(problem: &Problem) -> &'static str {
    if problem.rules.energy.is_some() { "energy" } else { "quota" }
}

/// An amount as the user would state it, with its unit or without.
fn spelt(problem: &Problem, amount: Number, has_unit: bool) -> String {
    let rules = &problem.resolved;
    let rounded = |value: f64| (value * 1e6).round() / 1e6;
    if let Some(meter) = rules.meter.as_ref().filter(|_| problem.rules.energy.is_some()) {
        let kilowatt_hours = rules.weights.reduced(meter.kilowatt_hours(amount).times(meter.efficiency));
        return format!("{} kWh", rounded(kilowatt_hours.to_f64()));
    }
    match rounded(amount.over(rules.amount.step).to_f64()) {
        steps if !has_unit => steps.to_string(),
        steps if steps.fract() == 0.0 => counted(steps as usize, "step"),
        steps => format!("{steps} steps"),
    }
}

/// For a period that cuts no step short.
fn judge_most(verdict: &mut Verdict, playing: &Playing) {
    let problem = verdict.problem;
    let amount = &problem.resolved.amount;
    let Some(most) = amount.most else { return };
    let allowed = amount.steps_within(most, playing.played.has_short_start);
    let Some(extra) = playing.runs.iter().cloned().flatten().nth(allowed) else { return };
    let played = spelt(problem, amount.of(Played { steps: allowed + 1, ..playing.played }), true);
    let most = spelt(problem, most, false);
    let within = verdict.within();
    verdict.broken(Step(extra), |shell| {
        format!("it has played {played}{within}, but {} allows {most}", shell.option(amount_option(problem)))
    });
}

fn report_too_little(verdict: &mut Verdict, playing: &Playing) {
    let problem = verdict.problem;
    let rules = &problem.resolved;
    let played = spelt(problem, rules.amount.of(playing.played), true);
    let least = spelt(problem, rules.least_in(playing.period), false);
    let within = verdict.within();
    verdict.unmet(playing.period, |shell| {
        let rule = if rules.fills { shell.setting("short", "fill") } else { shell.option(amount_option(problem)) };
        format!("it plays {played}{within}, but {rule} demands {least}")
    });
}
