//! What fits in the longest period. The rules size their counts by it.

use crate::problem::{Before, Bounds, Terms, Weights};

#[derive(Clone, Copy, Debug)]
pub(in crate::planner) struct PeriodRoom {
    /// All the steps, the periods, and the steps of the longest period.
    pub(in crate::planner) all_steps: usize,
    pub(super) periods: usize,
    pub(super) steps: usize,
    /// The steps that a running window has had before step 0.
    pub(in crate::planner) past: usize,
    pub(super) has_transit: bool,
    /// The limits on a period, in the terms that are cheapest to count.
    pub(super) length: Bounds,
    pub(super) quota: Bounds,
    pub(super) windows: Bounds,
    /// How many windows there is room for.
    pub(super) most_windows: usize,
    /// Whether the one window covers every step, so that it neither opens nor closes.
    pub(in crate::planner) is_whole: bool,
    /// In the whole plan, the most steps that windows can cover, and the most moves.
    pub(in crate::planner) most_covered: usize,
    pub(in crate::planner) most_moves: usize,
}

impl PeriodRoom {
    /// `None` if the minimums cannot be met in so few steps.
    pub(super) fn new(terms: &Terms, has_transit: bool) -> Option<Self> {
        let Terms { mut length, mut quota, mut windows, .. } = *terms;
        let (all_steps, periods) = (terms.periods.last()?.steps.end, terms.periods.len());
        let steps = terms.periods.iter().map(|period| period.steps.len()).max()?;
        let past = if let Before::Running(past) = terms.before { past } else { 0 };
        windows.least = terms.fewest_windows().max(usize::from(terms.must_play()));
        if quota.most == 0 || !terms.periods.iter().any(|period| period.is_planned) {
            // Nothing is played, so all that is left of the length is whether a running window has had enough.
            length = Bounds { least: if past < length.least { past + 1 } else { 0 }, ..Bounds::ANY };
            (quota, windows.least) = (Bounds::exactly(0), 0);
        }

        let rest = terms.rest.unwrap_or(1).min(steps);
        let most_windows = (steps + rest) / length.least.max(1).saturating_add(rest) + usize::from(past > 0);
        let is_even = matches!(terms.weights, Weights::Even(_));
        if windows.most.min(most_windows) <= 1 && !has_transit && past == 0 && is_even && quota.most > 0 {
            // The steps played are then the length of the one window.
            length = Bounds { least: length.least.max(quota.least), most: length.most.min(quota.most) };
            quota = Bounds::ANY;
        }
        let covered = steps.min(windows.most.min(most_windows).saturating_mul(length.most));
        let fits = windows.least <= windows.most.min(most_windows) && quota.least <= covered;
        let covered = if has_transit { covered } else { covered.min(quota.most) };
        (fits && length.least <= length.most.min(steps.saturating_add(past))).then(|| Self {
            all_steps,
            periods,
            steps,
            past,
            has_transit,
            length,
            quota,
            windows,
            most_windows,
            is_whole: length.least == steps && periods == 1 && past == 0 && is_even && quota.most > 0,
            most_covered: covered.saturating_mul(periods).min(all_steps),
            most_moves: (all_steps - 1).div_ceil(terms.min_stay).min(terms.max_moves.saturating_mul(periods)),
        })
    }
}
