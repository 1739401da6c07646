//! The rules of windows: how many each period has, how long they are, and where they may be cut short.

use super::given::GivenPlan;
use super::route::place_on;
use super::verdict::Verdict;
use crate::message::counted;
use crate::plan::CutStep;
use crate::problem::{Cutting, InLength, Period, ResolvedRules};
use crate::{Stay, Step, Window};

/// The given windows. A plan that says only which steps it plays has a new window wherever a period begins.
pub(super) fn of(given: &GivenPlan, rules: &ResolvedRules) -> Vec<Window> {
    if given.flags.is_none() || rules.periods.len() == 1 {
        return given.windows.clone();
    }
    let parts = |&Window { first, last }: &Window| {
        let periods = rules.periods[rules.period_of(first.0)..].iter().take_while(move |it| it.steps.start <= last.0);
        periods.map(move |it| Window { first: first.max(Step(it.steps.start)), last: last.min(Step(it.steps.end - 1)) })
    };
    given.windows.iter().flat_map(parts).collect()
}

/// The whole steps that a window had had before step 0, if it carries a running one on.
pub(super) fn past(rules: &ResolvedRules, window: Window) -> Option<usize> {
    rules.running().filter(|_| window.first == Step(0))
}

/// The windows up to the first that runs off the table or into another. `windows` are sorted, and may be anything else.
pub(super) fn sound(verdict: &mut Verdict, mut windows: Vec<Window>) -> Vec<Window> {
    let steps = verdict.problem.table.steps();
    let is_outside = |window: Window| window.last < window.first || window.last.0 >= steps;
    let overlaps = |index: usize| index > 0 && windows[index].first <= windows[index - 1].last;
    let Some(index) = (0..windows.len()).find(|&index| is_outside(windows[index]) || overlaps(index)) else {
        return windows;
    };
    let window = windows[index];
    verdict.broken(window.first, |shell| {
        if !is_outside(window) {
            return "two windows share this step".to_owned();
        }
        let [first, last, start, end] =
            [window.first, window.last, Step(0), Step(steps - 1)].map(|step| shell.step(step));
        format!("a window runs from step {first} to {last}, but steps run from {start} to {end}")
    });
    windows.truncate(index);
    windows
}

pub(super) fn judge(verdict: &mut Verdict, stays: &[Stay], windows: &[Window], cuts: &[CutStep]) {
    let rules = &verdict.problem.resolved;
    let ended = rules.running().filter(|_| windows.first().is_none_or(|window| window.first > Step(0)));
    if let Some(steps) = ended {
        judge_least_length(verdict, Step(0), steps, "the running window");
    }
    let mut later = windows;
    for period in rules.periods.iter() {
        let own;
        (own, later) = later.split_at(later.partition_point(|window| window.first.0 < period.steps.end));
        if period.is_planned() {
            judge_number(verdict, period, own, usize::from(ended.is_some() && period.steps.start == 0));
            for &window in own {
                judge_ends(verdict, stays, period, window);
                judge_length(verdict, window, cuts);
            }
        } else if let Some(window) = own.first() {
            verdict.broken(window.first, |_| "it plays in a period that is passed over".to_owned());
        }
    }
    judge_on(verdict, stays, windows, cuts);
}

/// `ended` counts a running window that did not go on.
fn judge_number(verdict: &mut Verdict, period: &Period, windows: &[Window], ended: usize) {
    let rules = &verdict.problem.resolved;
    let count = ended + windows.len();
    let most = rules.windows.most;
    let within = verdict.within();
    if count > most {
        verdict.broken(most.checked_sub(ended).map_or(Step(0), |index| windows[index].first), |shell| {
            format!("it begins window {}{within}, but {} allows {most}", most + 1, shell.option("windows"))
        });
    }
    if count < rules.fewest_windows() {
        let length = verdict.length_option();
        verdict.unmet(period, |shell| match rules.windows.least {
            0 => format!("it has no window{within}, but {} demands one", shell.option(length)),
            least => {
                format!("it has {}{within}, but {} demands {least}", counted(count, "window"), shell.option("windows"))
            }
        });
    }
}

fn judge_ends(verdict: &mut Verdict, stays: &[Stay], period: &Period, window: Window) {
    for (step, verb) in [(window.first, "begins"), (window.last, "ends")] {
        if place_on(stays, step).is_none() {
            verdict.broken(step, |_| format!("a window {verb} in transit"));
        }
    }
    if window.last.0 >= period.steps.end {
        verdict.broken(Step(period.steps.end), |shell| {
            format!("a window goes on into the next period of {}", shell.option("per"))
        });
    }
}

fn judge_length(verdict: &mut Verdict, window: Window, cuts: &[CutStep]) {
    let rules = &verdict.problem.resolved;
    let past = past(rules, window);
    let later = &cuts[cuts.partition_point(|cut| cut.step < window.first)..];
    let cut = later.first().map(|cut| cut.step).filter(|&step| step <= window.last);
    let is_at_an_end = |step: Step| step == window.last || (step == window.first && past.is_none());
    if let Some(step) = cut.filter(|&step| rules.cutting == Cutting::AtWindowEnds && !is_at_an_end(step)) {
        verdict.broken(step, |_| "it cuts this step short, which leaves a gap within a window".to_owned());
    }

    let start = (window.first == Step(0) && cut != Some(Step(0))).then(|| rules.start_in_length());
    let short_steps = [start, cut.map(|_| rules.cut_in_length)];
    let count = |kind: InLength| short_steps.iter().filter(|&&each| each == Some(kind)).count();
    let length = past.unwrap_or(0) + window.length() - count(InLength::Neither);
    let which = if past.is_some() { "the running window" } else { "a window" };
    let most = rules.length.most;
    if length > most {
        let option = verdict.length_option();
        verdict.broken(Step(window.last.0 + 1 - (length - most)), |shell| {
            format!("{which} lasts {}, but {} allows {most}", counted(length, "step"), shell.option(option))
        });
    }
    judge_least_length(verdict, window.last, length - count(InLength::Greatest), which);
}

fn judge_least_length(verdict: &mut Verdict, last: Step, whole_steps: usize, which: &str) {
    let rules = &verdict.problem.resolved;
    let least = rules.length.least;
    if whole_steps < least {
        let has_short_steps = rules.short_start.is_some() || verdict.problem.rules.energy.is_some();
        let steps = counted(whole_steps, if has_short_steps { "whole step" } else { "step" });
        let option = verdict.length_option();
        verdict
            .broken(last, |shell| format!("{which} ends after {steps}, but {} demands {least}", shell.option(option)));
    }
}

/// The steps of `--on` are played in full, at a place.
fn judge_on(verdict: &mut Verdict, stays: &[Stay], windows: &[Window], cuts: &[CutStep]) {
    let is_played = |step: Step| {
        let window = windows.get(windows.partition_point(|window| window.last < step));
        window.is_some_and(|window| window.first <= step) && place_on(stays, step).is_some()
    };
    let mut steps = verdict.problem.resolved.on.iter().cloned().flatten().map(Step);
    if let Some(step) = steps.find(|&step| !is_played(step) || CutStep::find(cuts, step).is_some()) {
        verdict.broken(step, |shell| {
            format!("it does not play all of this step, but {} demands that", shell.option("on"))
        });
    }
}
