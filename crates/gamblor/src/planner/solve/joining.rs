//! Making each window of a plan one unbroken run in real time, and no two windows of what could be one.

use crate::plan::CutStep;
use crate::planner::best::windows_in_each_period;
use crate::problem::{Cutting, InLength, ResolvedRules};
use crate::{Step, Window};

/// Makes one window of two that touch, where the rules allow.
pub(super) fn join_touching(windows: &mut Vec<Window>, cuts: &[CutStep], rules: &ResolvedRules) {
    if rules.rest != Some(0) {
        return;
    }
    let mut counts = windows_in_each_period(rules, windows.iter().copied());
    windows.dedup_by(|next, kept| {
        let period = rules.period_of(kept.first.0);
        let joined = Window { first: kept.first, last: next.last };
        let joins = touch(*kept, *next, cuts)
            && rules.period_of(next.first.0) == period
            && counted_length(joined, rules) <= rules.length.most
            && counts[period] > rules.windows.least;
        if joins {
            *kept = joined;
            counts[period] -= 1;
        }
        joins
    });
}

/// Whether the second window begins at the very time at which the first ends.
fn touch(first: Window, second: Window, cuts: &[CutStep]) -> bool {
    let is_cut = |step: Step| CutStep::find(cuts, step).is_some();
    let begins_late = second.length() > 1 && is_cut(second.first);
    first.last.0 + 1 == second.first.0 && !is_cut(first.last) && !begins_late
}

/// The steps of a window that count toward its greatest length.
fn counted_length(window: Window, rules: &ResolvedRules) -> usize {
    if window.first > Step(0) {
        return window.length();
    }
    let uncounted = usize::from(rules.start_in_length() == InLength::Neither);
    (window.length() - uncounted).saturating_add(rules.running().unwrap_or(0))
}

/// Where any step may be cut short, the gap after it parts its window in two.
pub(in crate::planner) fn part_at_gaps(windows: &mut Vec<Window>, cuts: &[CutStep], rules: &ResolvedRules) {
    if rules.cutting == Cutting::Anywhere {
        *windows = CutStep::parting(cuts, std::mem::take(windows));
    }
}
