//! What a load that is being run still has to do, given what it has done.
//!
//! The planner's rules are the same in every period. So such a load is planned in two parts: the first period that
//! still has open hours, with what is left of its needs, and the later periods, with the whole of them.

use std::ops::Range;
use std::time::Duration;

use gamblor_table::labels::calendar::{HOUR, SECOND};
use gamblor_table::labels::{Coverage, Hours, Zone};

use super::history::LoadHistory;
use super::load_rules::LoadRules;
use crate::dispatch::Horizon;
use crate::{Energy, EnergyRange, Limit, Number, Per, Profile, Rules, Short, Span};

/// A switch moves a moment after it was told to. A window or a rest that lacks only this much counts as whole.
const SWITCHING_DELAY: i64 = 10 * SECOND;

/// A load is not switched on for a need that takes less time than this.
const SHORTEST_RUN: i64 = 15 * SECOND;

/// The steps of each part of a load, with the rules that hold there. `forced` is when its `on` spans are.
pub(super) fn parts(
    load: &LoadRules,
    history: &LoadHistory,
    horizon: &Horizon,
    forced: &[Range<i64>],
) -> Vec<(Range<usize>, Rules)> {
    let utc = Zone::Named(jiff::tz::TimeZone::UTC);
    let zone = horizon.times.zone().unwrap_or(&utc);
    let Some(first) = load.first_open_period(horizon.start, zone) else { return Vec::new() };
    let rules = load.rules.clone().short(Short::Fill);
    let boundary = horizon.times.first_from(first.ticks.end);
    let coverage = Hours::coverage(&load.hours, &horizon.times);
    let progress = Progress {
        history,
        period: first.ticks.clone(),
        now: horizon.start,
        step: horizon.times.end(0) - horizon.times.begin(0),
        is_open_now: coverage[0] == Coverage::Whole,
        forced,
    };
    let mut parts = Vec::new();
    if coverage[..boundary].contains(&Coverage::Whole)
        && let Some(rules) = progress.remaining(rules.clone())
    {
        let end = progress.end_of_last_window(&rules).map_or(boundary, |end| horizon.times.first_from(end));
        parts.push((0..end.min(boundary), rules));
    }

    let later = std::iter::successors(Some(first), |period| load.first_open_period(period.ticks.end, zone)).skip(1);
    let last_whole = later.take_while(|period| period.deadline <= horizon.times.extent().end).last();
    if let Some(last) = last_whole.filter(|_| history.measured_at.is_none()) {
        let per = rules.per.unwrap_or(Per::Day(None));
        parts.push((boundary..horizon.times.first_from(last.ticks.end), rules.per(per)));
    }
    parts
}

/// A load in its first period that still has open hours. Times and durations are in ticks.
struct Progress<'a> {
    history: &'a LoadHistory,
    period: Range<i64>,
    now: i64,
    /// The length of a step.
    step: i64,
    is_open_now: bool,
    forced: &'a [Range<i64>],
}

impl Progress<'_> {
    /// The rules for the rest of the period, or `None` if the load is to stay off in it.
    fn remaining(&self, mut rules: Rules) -> Option<Rules> {
        let has_amount = rules.energy.is_some() || rules.quota.is_some();
        let running = self.running().filter(|&so_far| self.longest_window(&rules).is_none_or(|most| so_far < most));
        rules.per = None;
        rules.running = running.map(duration);
        rules.rested = self.rested(&rules).filter(|_| running.is_none()).map(duration);

        let runs = self.history.runs.iter().filter(|run| run.end > self.period.start + SWITCHING_DELAY);
        let ended = runs.count().saturating_sub(usize::from(running.is_some()));
        if ended > 0 {
            rules.windows = Some(windows_left(rules.windows, ended, has_amount)?);
        }
        if has_amount {
            self.lower_amount(&mut rules)?;
        }
        Some(rules)
    }

    /// When a running load must be done, if what it still needs is too little for another window of the least length.
    ///
    /// The planner lets so small an energy run at any time, which would cut the running window short.
    fn end_of_last_window(&self, rules: &Rules) -> Option<i64> {
        let (Limit::Single(least) | Limit::Between(Some(least), _)) = rules.length? else { return None };
        let left = time_for(rules.energy?.most()?, rules);
        (rules.running.is_some() && left < self.ticks(least)).then_some(self.now + left)
    }

    /// How long the present window has lasted. It cannot have begun in an earlier period, or go on outside the hours.
    fn running(&self) -> Option<i64> {
        let run = self.history.runs.last().filter(|_| self.history.is_on && self.is_open_now)?;
        let goes_on = self.now > self.period.start || run.start > self.period.start;
        goes_on.then(|| (self.now - run.start.max(self.period.start)).max(0) + SWITCHING_DELAY)
    }

    /// How long ago the last window ended, but no longer than the rules allow: what is past cannot be mended.
    fn rested(&self, rules: &Rules) -> Option<i64> {
        let longest = match rules.rest? {
            Limit::Between(_, Some(most)) => self.ticks(most),
            _ => i64::MAX,
        };
        let run = self.history.runs.last()?;
        Some(((self.now - run.end).max(0) + SWITCHING_DELAY).min(longest))
    }

    fn longest_window(&self, rules: &Rules) -> Option<i64> {
        match (&rules.profile, rules.length) {
            (Some(Profile::Timed(phases)), _) => Some(phases.iter().map(|&(_, time)| self.ticks(time.into())).sum()),
            (Some(profile), _) => Some(self.ticks(profile.steps().into())),
            (None, Some(Limit::Single(most) | Limit::Between(_, Some(most)))) => Some(self.ticks(most)),
            (None, _) => None,
        }
    }

    /// Takes what has been delivered off the energy or the quota. `None` if the load may take no more.
    fn lower_amount(&self, rules: &mut Rules) -> Option<()> {
        let since = self.history.measured_at.unwrap_or(self.period.start.min(self.now));
        let played = self.history.ticks_on(since, self.now);
        let [least, most] = match (rules.energy, rules.quota) {
            (Some(energy), _) => [energy.least(), energy.most()].map(|end| end.map(|end| time_for(end, rules))),
            (_, Some(Limit::Single(quota))) => [Some(self.ticks(quota)); 2],
            (_, Some(Limit::Between(least, most))) => [least, most].map(|end| end.map(|end| self.ticks(end))),
            _ => return Some(()),
        };
        let left = |ticks: i64| Some(ticks.saturating_sub(played)).filter(|&left| left >= SHORTEST_RUN).unwrap_or(0);
        let least = least.map_or(0, left);
        let most = most.map(|most| left(most).max(self.forced_ticks()));
        if most == Some(0) {
            return None;
        }
        if rules.profile.is_some() {
            // A profile is played in whole steps.
            let steps = |ticks: i64| Span::Steps((ticks.saturating_add(self.step / 2) / self.step) as usize);
            rules.quota = Some(Limit::Between(Some(steps(least)), most.map(steps)));
        } else {
            // A quota becomes an energy, because only that may end within a step.
            let least = energy_in(least, rules);
            let range = most.map_or((least..).into(), |most| EnergyRange::from(least..=energy_in(most, rules)));
            rules.quota = None;
            rules.energy = Some(range);
        }
        Some(())
    }

    /// How long `on` still keeps the load on in this period.
    fn forced_ticks(&self) -> i64 {
        let within = |span: &Range<i64>| (span.end.min(self.period.end) - span.start.max(self.now)).max(0);
        self.forced.iter().map(within).sum()
    }

    fn ticks(&self, span: Span) -> i64 {
        match span {
            Span::Time(time) => time.as_micros() as i64,
            Span::Steps(steps) => self.step.saturating_mul(steps.try_into().unwrap_or(i64::MAX)),
        }
    }
}

/// The limit on windows once some have ended, or `None` if there may be no more.
///
/// A load that still lacks energy always has one window left, since a fault may have ended its last one.
fn windows_left(stated: Option<Limit>, ended: usize, has_amount: bool) -> Option<Limit> {
    let count = |span: Option<Span>| if let Some(Span::Steps(count)) = span { Some(count) } else { None };
    let (least, most) = match stated {
        Some(Limit::Single(most)) => (None, count(Some(most))),
        Some(Limit::Between(least, most)) => (count(least), count(most)),
        None if !has_amount => (None, Some(1)),
        _ => (None, None),
    };
    let least = least.unwrap_or(0).saturating_sub(ended);
    let most = most.map(|most| most.saturating_sub(ended).max(usize::from(has_amount)));
    (most != Some(0)).then(|| Limit::Between(Some(least.into()), most.map(Span::from)))
}

fn duration(ticks: i64) -> Span {
    Span::Time(Duration::from_micros(ticks.unsigned_abs()))
}

/// The power that counts toward a load's energy.
fn useful_watts(rules: &Rules) -> f64 {
    let efficiency = rules.efficiency.map_or(1.0, |efficiency| efficiency.share().to_f64());
    rules.power.map_or(0.0, |power| power.watts().to_f64()) * efficiency
}

/// How many ticks a load takes for an energy, in whole seconds.
fn time_for(energy: Energy, rules: &Rules) -> i64 {
    ((energy.watt_hours().to_f64() / useful_watts(rules) * 3600.0).round() as i64).saturating_mul(SECOND)
}

/// The energy that a load gets in so many ticks, to a millionth of a kWh.
fn energy_in(ticks: i64, rules: &Rules) -> Energy {
    let milliwatt_hours = ticks as f64 / HOUR as f64 * useful_watts(rules) * 1000.0;
    Energy::kilowatt_hours(Number::exact(milliwatt_hours.round() as i128, 6))
}
