//! The rules of windows: how many in each period, how long, and how many steps are played.

use std::borrow::Cow;

use super::route::place_on;
use super::{FirstBreach, GivenPlan};
use crate::message::counted;
use crate::problem::{Before, Period, Terms};
use crate::{Problem, Stay, Step, Window};

/// The given windows. A plan that says only which steps it plays has a new window wherever a period begins.
pub(super) fn of<'a>(given: &'a GivenPlan, terms: &Terms) -> Cow<'a, [Window]> {
    if given.flags.is_none() || terms.periods.len() == 1 {
        return Cow::Borrowed(&given.windows);
    }
    let parts = |&Window { first, last }: &Window| {
        let periods = terms.periods[period_of(terms, first)..].iter().take_while(move |it| it.steps.start <= last.0);
        periods.map(move |it| Window { first: first.max(Step(it.steps.start)), last: last.min(Step(it.steps.end - 1)) })
    };
    given.windows.iter().flat_map(parts).collect()
}

/// The index of the period that holds a step.
pub(super) fn period_of(terms: &Terms, step: Step) -> usize {
    terms.periods.partition_point(|period| period.steps.end <= step.0)
}

/// How many steps a window had been open for before the first step.
pub(super) fn past(terms: &Terms, window: Window) -> usize {
    match terms.before {
        Before::Running(steps) if window.first == Step(0) => steps,
        _ => 0,
    }
}

/// The windows up to the first that runs off the table or into another. `windows` are sorted, and may be anything else.
pub(super) fn sound<'a>(verdict: &mut FirstBreach, windows: &'a [Window]) -> &'a [Window] {
    let steps = verdict.problem.table.steps();
    for (index, &Window { first, last }) in windows.iter().enumerate() {
        if last < first || last.0 >= steps {
            verdict.broken(first, |shell| {
                let [first, last, start, end] = [first, last, Step(0), Step(steps - 1)].map(|step| shell.step(step));
                format!("a window runs from step {first} to {last}, but steps run from {start} to {end}")
            });
            return &windows[..index];
        }
        if index > 0 && first <= windows[index - 1].last {
            verdict.broken(first, |_| "two windows share this step".to_owned());
            return &windows[..index];
        }
    }
    windows
}

pub(super) fn judge(verdict: &mut FirstBreach, stays: &[Stay], mut windows: &[Window]) {
    let terms = &verdict.problem.terms;
    let mut ended = 0;
    if let Before::Running(steps) = terms.before
        && windows.first().is_none_or(|window| window.first > Step(0))
    {
        judge_length(verdict, Window { first: Step(0), last: Step(0) }, steps, "the running window");
        ended = 1;
    }
    for period in terms.periods.iter() {
        let own;
        (own, windows) = windows.split_at(windows.partition_point(|window| window.first.0 < period.steps.end));
        if period.is_planned {
            judge_number(verdict, period, own, ended);
            own.iter().for_each(|&window| judge_extent(verdict, stays, period, window));
            judge_quota(verdict, stays, period, own);
        } else if let Some(window) = own.first() {
            verdict.broken(window.first, |_| "it plays in a period that is passed over".to_owned());
        }
        ended = 0;
    }
}

/// `ended` counts a running window that did not go on.
fn judge_number(verdict: &mut FirstBreach, period: &Period, windows: &[Window], ended: usize) {
    let (terms, count) = (&verdict.problem.terms, ended + windows.len());
    let (most, within) = (terms.windows.most, verdict.within());
    if count > most {
        verdict.broken(most.checked_sub(ended).map_or(Step(0), |index| windows[index].first), |shell| {
            format!("it begins window {}{within}, but {} allows {most}", most + 1, shell.option("windows"))
        });
    }
    if count < terms.fewest_windows() {
        let (has, option, least) = match terms.windows.least {
            0 => ("no window".to_owned(), verdict.length_option(), "one".to_owned()),
            least => (counted(count, "window"), "windows", least.to_string()),
        };
        verdict.unmet(period, |shell| format!("it has {has}{within}, but {} demands {least}", shell.option(option)));
    }
}

fn judge_quota(verdict: &mut FirstBreach, stays: &[Stay], period: &Period, windows: &[Window]) {
    let Problem { terms, rules, .. } = verdict.problem;
    let (option, within) = (if rules.energy.is_some() { "energy" } else { "quota" }, verdict.within());
    let mut played = 0;
    for &Window { first, last } in windows {
        let later = &stays[stays.partition_point(|stay| stay.last < first)..];
        for stay in later.iter().take_while(|stay| stay.first <= last) {
            let (from, to, most) = (stay.first.max(first).0, stay.last.min(last).0, terms.quota.most);
            if let Some(spare) = most.checked_sub(played).filter(|&spare| spare <= to - from) {
                verdict.broken(Step(from + spare), |shell| {
                    let played = counted(most + 1, "step");
                    format!("it has played {played}{within}, but {} allows {most}", shell.option(option))
                });
            }
            played += to - from + 1;
        }
    }
    if played < terms.quota.least {
        let (plays, least) = (counted(played, "step"), terms.quota.least);
        verdict
            .unmet(period, |shell| format!("it plays {plays}{within}, but {} demands {least}", shell.option(option)));
    }
}

/// Where one window begins and ends, and how long it is.
fn judge_extent(verdict: &mut FirstBreach, stays: &[Stay], period: &Period, window: Window) {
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
    match past(&verdict.problem.terms, window) {
        0 => judge_length(verdict, window, window.length(), "a window"),
        past => judge_length(verdict, window, past + window.length(), "the running window"),
    }
}

/// `length` includes any steps before the first.
fn judge_length(verdict: &mut FirstBreach, window: Window, length: usize, which: &str) {
    let (bounds, option, steps) = (verdict.problem.terms.length, verdict.length_option(), || counted(length, "step"));
    if length > bounds.most {
        verdict.broken(Step(window.last.0 + 1 - (length - bounds.most)), |shell| {
            format!("{which} lasts {}, but {} allows {}", steps(), shell.option(option), bounds.most)
        });
    }
    if length < bounds.least {
        verdict.broken(window.last, |shell| {
            format!("{which} ends after {}, but {} demands {}", steps(), shell.option(option), bounds.least)
        });
    }
}
