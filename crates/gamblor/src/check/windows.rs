//! The rules of windows: how many, how long, how far apart, and how many steps are played.

use super::Verdict;
use super::route::place_on;
use crate::message::counted;
use crate::{Problem, Stay, Step, Window};

/// `windows` are sorted, and may be anything else.
pub(super) fn judge(verdict: &mut Verdict, stays: &[Stay], windows: &[Window]) {
    let Problem { terms, table, .. } = verdict.problem;
    let mut played = 0;
    for (index, &window) in windows.iter().enumerate() {
        let Window { first, last } = window;
        if last < first || last.0 >= table.steps() {
            return verdict.broken(first, |shell| {
                let steps = format!("{} to {}", shell.step(Step(0)), shell.step(Step(table.steps() - 1)));
                format!(
                    "a window runs from step {} to {}, but steps run from {steps}",
                    shell.step(first),
                    shell.step(last)
                )
            });
        }
        if index == terms.windows.most {
            verdict.broken(first, |shell| {
                format!("it begins window {}, but {} allows {index}", index + 1, shell.option("windows"))
            });
        }
        if let Some(before) = index.checked_sub(1).map(|before| windows[before]) {
            let Some(rest) = first.0.checked_sub(before.last.0 + 1) else {
                return verdict.broken(first, |_| "two windows share this step".to_owned());
            };
            if rest < terms.rest.unwrap_or(1) {
                verdict.broken(first, |shell| {
                    let (rest, option) = (counted(rest, "step"), shell.option("rest"));
                    format!("a window begins after {rest} of rest, but {option} demands {}", terms.rest.unwrap_or(1))
                });
            }
        }
        judge_extent(verdict, stays, window);

        let within =
            stays[stays.partition_point(|stay| stay.last < first)..].iter().take_while(|stay| stay.first <= last);
        for stay in within {
            let (from, to) = (stay.first.max(first).0, stay.last.min(last).0);
            if let Some(spare) = terms.quota.most.checked_sub(played).filter(|&spare| spare <= to - from) {
                verdict.broken(Step(from + spare), |shell| {
                    let most = terms.quota.most;
                    format!("it has played {}, but {} allows {most}", counted(most + 1, "step"), shell.option("quota"))
                });
            }
            played += to - from + 1;
        }
    }

    if windows.len() < terms.windows.least {
        let has = counted(windows.len(), "window");
        verdict.unmet(|shell| format!("it has {has}, but {} demands {}", shell.option("windows"), terms.windows.least));
    }
    if windows.is_empty() && terms.length.least > 0 {
        verdict.unmet(|shell| format!("it has no window, but {} demands one", shell.option("length")));
    }
    if played < terms.quota.least {
        let plays = counted(played, "step");
        verdict.unmet(|shell| format!("it plays {plays}, but {} demands {}", shell.option("quota"), terms.quota.least));
    }
}

/// Where one window begins and ends, and how long it is.
fn judge_extent(verdict: &mut Verdict, stays: &[Stay], window: Window) {
    for (step, verb) in [(window.first, "begins"), (window.last, "ends")] {
        if place_on(stays, step).is_none() {
            verdict.broken(step, |_| format!("a window {verb} in transit"));
        }
    }
    let (bounds, length) = (verdict.problem.terms.length, counted(window.length(), "step"));
    if window.length() > bounds.most {
        verdict.broken(Step(window.first.0 + bounds.most), |shell| {
            format!("a window lasts {length}, but {} allows {}", shell.option("length"), bounds.most)
        });
    }
    if window.length() < bounds.least {
        verdict.broken(window.last, |shell| {
            format!("a window ends after {length}, but {} demands {}", shell.option("length"), bounds.least)
        });
    }
}
