//! What fits in the longest period. The rules size their counts by it.

use super::cuts::may_cut_a_step;
use crate::problem::{Bounds, Demand, InLength, ResolvedRules};

#[derive(Clone, Copy, Debug)]
pub(in crate::planner) struct Room {
    /// The steps of all the periods together.
    pub(in crate::planner) all_steps: usize,
    pub(super) periods: usize,
    /// The steps of the longest period.
    pub(super) steps: usize,
    /// 1 if a window may hold a step that does not count toward its length, and else 0.
    pub(super) uncounted_steps: usize,
    pub(super) has_transit: bool,
    /// Whether no step is short, so that each adds the same to the quota.
    pub(in crate::planner) is_even: bool,
    /// The limits on a period, in the form that is cheapest to count.
    pub(super) length: Bounds,
    pub(super) quota: Bounds,
    pub(super) windows: Bounds,
    /// How many windows one period has room for, whatever the limit on their number is.
    pub(super) window_ceiling: usize,
    /// Whether one window must cover every step.
    pub(in crate::planner) covers_all: bool,
    /// The most steps that the windows of the whole plan can cover.
    pub(in crate::planner) most_covered: usize,
    /// The most moves of the whole plan.
    pub(in crate::planner) most_moves: usize,
}

impl Room {
    /// `None` if the minimums cannot be met in so few steps.
    pub(super) fn new(rules: &ResolvedRules, has_transit: bool) -> Option<Self> {
        let all_steps = rules.steps();
        let periods = rules.periods.len();
        let has_cuts = may_cut_a_step(&rules.amount);
        let mut room = Self {
            all_steps,
            periods,
            steps: rules.periods.iter().map(|period| period.steps.len()).max()?,
            uncounted_steps: usize::from(rules.start_in_length() == InLength::Neither),
            has_transit,
            is_even: rules.short_start.is_none() && !has_cuts,
            length: rules.length,
            quota: rules.quota,
            windows: Bounds { least: rules.fewest_windows(), ..rules.windows },
            window_ceiling: 0,
            covers_all: false,
            most_covered: 0,
            most_moves: (all_steps - 1).div_ceil(rules.min_stay).min(rules.max_moves.saturating_mul(periods)),
        };
        if rules.must_play() && !rules.fills {
            room.windows.least = room.windows.least.max(1);
        }
        if rules.quota.most == 0 || !rules.periods.iter().any(|period| period.is_planned()) {
            room.play_nothing(rules);
        }
        room.window_ceiling = room.windows_that_fit(rules);
        room.count_quota_as_length(rules);

        let covered = room.covered_in_a_period();
        let played = if has_transit { covered } else { covered.min(room.quota.most) };
        room.most_covered = played.saturating_mul(periods).min(all_steps);
        room.covers_all = room.is_one_long_window(rules) && !has_cuts;
        room.holds_the_minimums(rules, covered).then_some(room)
    }

    /// All that is then left of the length is whether a running window has had enough.
    fn play_nothing(&mut self, rules: &ResolvedRules) {
        let too_short = rules.running().filter(|&past| past < self.length.least);
        self.length = Bounds::at_least(too_short.map_or(0, |past| past + 1));
        self.quota = Bounds::exactly(0);
        self.windows.least = 0;
        self.is_even = true;
    }

    fn windows_that_fit(&self, rules: &ResolvedRules) -> usize {
        let rest = rules.rest.unwrap_or(1).min(self.steps);
        let window_and_rest = self.length.least.max(1).saturating_add(rest);
        (self.steps + rest) / window_and_rest + usize::from(rules.running().is_some())
    }

    /// With one window and no transit, the steps played are that window's length, so one count serves both rules.
    fn count_quota_as_length(&mut self, rules: &ResolvedRules) {
        let is_one_window = self.windows.most.min(self.window_ceiling) <= 1 && rules.running().is_none();
        let is_plain = self.is_even && rules.weights.profile.is_empty() && !rules.fills;
        if is_one_window && is_plain && !self.has_transit && self.quota.most > 0 {
            self.length.least = self.length.least.max(self.quota.least);
            self.length.most = self.length.most.min(self.quota.most);
            self.quota = Bounds::ANY;
        }
    }

    fn covered_in_a_period(&self) -> usize {
        let in_windows = self.windows.most.min(self.window_ceiling).saturating_mul(self.length.most);
        self.steps.min(in_windows.saturating_add(self.uncounted_steps))
    }

    fn is_one_long_window(&self, rules: &ResolvedRules) -> bool {
        let is_demanded = self.length.least == self.steps && self.periods == 1 && self.windows.least > 0;
        let counts_every_step = rules.start_in_length() == InLength::Both && rules.running().is_none();
        is_demanded && counts_every_step && rules.weights.profile.is_empty()
    }

    fn holds_the_minimums(&self, rules: &ResolvedRules, covered: usize) -> bool {
        let demands_quota = rules.periods.iter().any(|period| period.demand == Demand::Full);
        let longest = self.length.most.min(self.steps.saturating_add(rules.running().unwrap_or(0)));
        let windows_fit = self.windows.least <= self.windows.most.min(self.window_ceiling);
        let quota_fits = self.quota.least <= covered || !demands_quota;
        let length_fits = self.length.least <= longest || self.windows.least == 0;
        windows_fit && quota_fits && length_fits
    }
}
