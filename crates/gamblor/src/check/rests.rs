//! The rules of the steps outside the windows: how few may part two, and how many may pass in a row.

use super::FirstBreach;
use super::windows::period_of;
use crate::message::counted;
use crate::problem::Before;
use crate::{Problem, Step, Window};

pub(super) fn judge(verdict: &mut FirstBreach, windows: &[Window]) {
    let Problem { terms, table, .. } = verdict.problem;
    for index in 0..=windows.len() {
        let (last, next) = (index.checked_sub(1).map(|before| windows[before].last), windows.get(index));
        let earlier = if let (Before::Rested(steps), None) = (terms.before, last) { steps } else { 0 };
        let from = last.map_or(0, |last| last.0 + 1);
        let rest = earlier + next.map_or(table.steps(), |next| next.first.0) - from;
        if rest > terms.longest_rest {
            verdict.broken(Step(from + terms.longest_rest - earlier), |shell| {
                let (most, option) = (terms.longest_rest, shell.option("rest"));
                format!("it has rested for {}, but {option} allows {most}", counted(most + 1, "step"))
            });
        }
        let Some(next) = next else { break };
        let shortest = match (last, terms.before) {
            (Some(last), _) => {
                terms.rest.unwrap_or(usize::from(period_of(terms, last) == period_of(terms, next.first)))
            }
            (None, Before::Nothing) => 0,
            // Playing the first step continues the window.
            (None, Before::Running(_)) if rest == 0 => 0,
            (None, _) => terms.rest.unwrap_or(0),
        };
        if rest < shortest {
            verdict.broken(next.first, |shell| {
                let (rest, option) = (counted(rest, "step"), shell.option("rest"));
                format!("a window begins after {rest} of rest, but {option} demands {shortest}")
            });
        }
    }
}
