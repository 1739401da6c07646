//! The rules of a load read literally, and applied to every route, every set of windows and every way to cut steps.

use std::ops::Range;

use crate::brute_force::{Route, Windows};
use crate::load_sample::{Load, WHOLE};

/// A plan, with the quarters of an hour for which it is on in each step.
#[derive(Clone, Debug, PartialEq)]
pub struct Switching {
    pub route: Route,
    pub windows: Windows,
    pub quarters: Vec<usize>,
}

/// What a legal plan comes to. A higher `objective` is better, even when minimising.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// The quarters that its periods lack of their least amounts.
    pub lacking: usize,
    pub objective: f64,
    pub total: f64,
    pub kilowatt_hours: f64,
}

/// The limits on windows, after the waivers.
struct Limits {
    shortest: usize,
    longest: usize,
    fewest: usize,
    most: usize,
}

impl Load {
    /// The quarters of a step that lie ahead.
    pub fn left_of(&self, step: usize) -> usize {
        if step == 0 { WHOLE - self.elapsed } else { WHOLE }
    }

    fn is_idle(&self) -> bool {
        self.amount().1 == Some(0)
    }

    fn fills(&self) -> bool {
        self.fills && self.amount().0 > 0
    }

    fn stated_length(&self) -> (usize, usize) {
        let (least, most) = self.sample.length.unwrap_or_default();
        (least.unwrap_or(0), most.unwrap_or(usize::MAX))
    }

    fn limits(&self) -> Limits {
        let (shortest, longest) = self.stated_length();
        let has_amount = self.energy.is_some() || self.sample.quota.is_some();
        let (fewest, most) = self.sample.windows.unwrap_or((None, (!has_amount).then_some(1)));
        let for_length = usize::from(shortest > 0 && !self.fills());
        let fewest = if self.is_idle() { 0 } else { fewest.unwrap_or(0).max(for_length) };
        let most = most.unwrap_or(usize::MAX);
        let is_small = self.energy.and_then(|energy| energy.1).is_some_and(|most| most < shortest * WHOLE);
        if is_small && !self.is_idle() {
            return Limits { shortest: 0, longest: usize::MAX, fewest: fewest.min(1), most: most.min(1) };
        }
        Limits { shortest, longest, fewest, most }
    }

    /// The whole steps that a running window had before step 0.
    fn past(&self) -> Option<usize> {
        let running = self.running.filter(|_| !self.is_idle())?;
        Some((running.saturating_sub(self.elapsed) / WHOLE).min(self.stated_length().1))
    }

    fn has_run_since_step_0_began(&self) -> bool {
        self.running.is_some_and(|running| running >= self.elapsed)
    }

    /// A window of one exact length that began within step 0 could never end if that step counted.
    fn leaves_step_0_uncounted(&self) -> bool {
        let (least, most) = self.stated_length();
        self.past().is_some() && !self.has_run_since_step_0_began() && least == most
    }

    fn paid(&self, step: usize, place: usize) -> Option<f64> {
        let price = self.sample.rewards[step][place]? as f64 / 4.0;
        Some((price + self.fee) * (1.0 + self.tax))
    }

    /// Each period's steps, and whether it is planned.
    pub fn periods(&self) -> &[(Range<usize>, bool)] {
        self.periods.get_or_init(|| self.find_periods())
    }

    fn find_periods(&self) -> Vec<(Range<usize>, bool)> {
        let mut periods = self.sample.periods();
        if !self.sample.schedule.skips_short {
            return periods;
        }
        for (steps, is_planned) in &mut periods {
            let is_open = |&step: &usize| self.sample.rewards[step].iter().any(Option::is_some);
            let open = Vec::from_iter(steps.clone().filter(is_open).map(|step| self.left_of(step)));
            let whole_steps = open.iter().filter(|&&left| left == WHOLE).count();
            let has_profile = self.sample.schedule.profile.is_some();
            let quarters = if has_profile { open.len() * WHOLE } else { open.iter().sum() };
            let has_room = quarters >= self.amount().0 && whole_steps >= self.limits().shortest;
            *is_planned = !open.is_empty() && (has_room || (steps.start == 0 && self.past().is_some()));
        }
        periods
    }

    fn is_cut(&self, plan: &Switching, step: usize) -> bool {
        plan.quarters[step] < self.left_of(step)
    }

    fn obeys_length(&self, plan: &Switching, (first, last): (usize, usize)) -> bool {
        let limits = self.limits();
        let past = self.past().filter(|_| first == 0);
        let has_uncut_start = past.is_some() && !self.is_cut(plan, 0);
        let uncounted = usize::from(has_uncut_start && self.leaves_step_0_uncounted());
        let counts_as_whole = |&step: &usize| {
            plan.quarters[step] == WHOLE || (step == 0 && has_uncut_start && self.has_run_since_step_0_began())
        };
        let whole_steps = past.unwrap_or(0) + (first..=last).filter(counts_as_whole).count();
        let all_steps = past.unwrap_or(0) + last + 1 - first - uncounted;
        let may_begin_late = past.is_none() && self.limits_windows();
        let may_be_cut = |step: usize| step == last || (step == first && may_begin_late);
        let has_no_gap = (first..=last).all(|step| !self.is_cut(plan, step) || may_be_cut(step));
        whole_steps >= limits.shortest && all_steps <= limits.longest && has_no_gap
    }

    fn obeys_windows(&self, plan: &Switching) -> bool {
        let limits = self.limits();
        let goes_on = plan.windows.first().is_some_and(|window| window.0 == 0);
        let ended = self.past().filter(|_| !goes_on);
        let has_its_windows = |(steps, is_planned): (Range<usize>, bool)| {
            let own = plan.windows.iter().filter(|window| steps.contains(&window.0));
            let count = own.clone().count() + usize::from(ended.is_some() && steps.start == 0);
            match is_planned {
                true => (limits.fewest..=limits.most).contains(&count) && own.clone().all(|it| it.1 < steps.end),
                false => own.count() == 0,
            }
        };
        ended.is_none_or(|steps| steps >= limits.shortest)
            && plan.windows.iter().all(|&window| self.obeys_length(plan, window))
            && self.periods().iter().cloned().all(has_its_windows)
    }

    fn obeys_rests(&self, plan: &Switching) -> bool {
        if self.is_idle() {
            return true;
        }
        let longest = self.sample.schedule.longest_rest.unwrap_or(usize::MAX);
        let shortest = self.sample.rest;
        let first_played = plan.windows.first().map_or(self.sample.steps(), |window| window.0);
        let was_on_in_step_0 = self.rested.map_or(self.running.is_some(), |rested| rested < self.elapsed);
        let earlier = self.rested.map_or(0, |rested| (rested.saturating_sub(self.elapsed) / WHOLE).min(longest));
        let first_rest = earlier + first_played.saturating_sub(usize::from(was_on_in_step_0 && self.elapsed > 0));
        let follows_a_window = self.rested.is_some() || (self.running.is_some() && first_played > 0);
        let is_first_too_short = follows_a_window && !plan.windows.is_empty() && first_rest < shortest.unwrap_or(0);

        let is_rested = |pair: &[(usize, usize)]| {
            let last = pair[0].1;
            let next = pair[1].0;
            let has_gap = self.is_cut(plan, last) && !self.limits_windows();
            let are_apart = has_gap || self.sample.period_of(last) != self.sample.period_of(next);
            (shortest.unwrap_or(usize::from(!are_apart))..=longest).contains(&(next - last - 1))
        };
        let last_rest = plan.windows.last().map_or(0, |window| self.sample.steps() - 1 - window.1);
        !is_first_too_short && first_rest.max(last_rest) <= longest && plan.windows.windows(2).all(is_rested)
    }

    /// What a step adds to the amount. With a profile no step is cut, so a quota counts steps.
    fn counted(&self, plan: &Switching, step: usize) -> usize {
        match (plan.route[step], plan.quarters[step]) {
            (None, _) | (_, 0) => 0,
            _ if self.sample.schedule.profile.is_some() => WHOLE,
            (_, quarters) => quarters,
        }
    }

    /// The quarters that a period lacks, or `None` if its amount or its cuts are illegal.
    fn lacking(&self, plan: &Switching, steps: Range<usize>) -> Option<usize> {
        let (least, most) = self.amount();
        let played: usize = steps.clone().map(|step| self.counted(plan, step)).sum();
        let is_legal = match steps.filter(|&step| plan.quarters[step] > 0 && self.is_cut(plan, step)).count() {
            0 => (played >= least || self.fills()) && played <= most.unwrap_or(usize::MAX),
            1 => self.sample.schedule.profile.is_none() && (played == least || Some(played) == most),
            _ => false,
        };
        is_legal.then_some(least.saturating_sub(played))
    }

    fn kilowatt_hours(&self, plan: &Switching, first: usize, step: usize) -> f64 {
        let past = self.past().filter(|_| first == 0);
        let uncounted = usize::from(past.is_some() && self.leaves_step_0_uncounted());
        let position = (past.unwrap_or(0) + step - first).saturating_sub(uncounted);
        let weight = self.sample.schedule.profile.as_ref().map_or(1.0, |halves| halves[position] as f64 / 2.0);
        weight * self.kilowatts * plan.quarters[step] as f64 / 4.0
    }

    /// `None` if the plan is illegal. With `--short fill` it may still lack more than it must.
    pub fn outcome(&self, plan: &Switching) -> Option<Outcome> {
        let is_on = |step: usize| plan.route[step].is_some() && !self.is_cut(plan, step);
        let obeys_on = self.is_idle() || self.on.is_none_or(is_on);
        (obeys_on && self.obeys_windows(plan) && self.obeys_rests(plan)).then_some(())?;
        let planned = self.periods().iter().filter(|period| period.1).cloned();
        let lacking = planned.map(|(steps, _)| self.lacking(plan, steps)).sum::<Option<usize>>()?;

        let mut charges = self.sample.travel(&plan.route)?;
        let mut money = 0.0;
        let mut weighed = 0.0;
        let mut kilowatt_hours = 0.0;
        for &(first, last) in &plan.windows {
            plan.route[first].and(plan.route[last])?;
            let is_running = first == 0 && self.past().is_some();
            charges += if is_running { 0 } else { self.sample.schedule.window_cost };
            charges += self.sample.step_cost * (last + 1 - first) as i64;
            for step in first..=last {
                let Some(place) = plan.route[step] else { continue };
                let paid = self.paid(step, place).filter(|&paid| self.max_price.is_none_or(|most| paid <= most))?;
                let carbon = self.carbon.as_ref().map_or(0.0, |kilograms| kilograms[step]);
                let drawn = self.kilowatt_hours(plan, first, step);
                money += drawn * paid;
                weighed += drawn * (paid + carbon - self.worth * self.efficiency);
                kilowatt_hours += drawn;
            }
        }
        let charges = charges as f64 / 4.0;
        let sign = if self.sample.minimize { -1.0 } else { 1.0 };
        Some(Outcome { lacking, objective: sign * weighed - charges, total: money - sign * charges, kilowatt_hours })
    }

    /// The plan with these windows that cuts nothing, and each that cuts steps to make up the periods' amounts.
    pub fn every_cutting(&self, route: &Route, windows: &Windows) -> Vec<Switching> {
        let plays = |step: usize| windows.iter().any(|&(first, last)| (first..=last).contains(&step));
        let quarters = (0..self.sample.steps()).map(|step| if plays(step) { self.left_of(step) } else { 0 });
        let uncut = Switching { route: route.clone(), windows: windows.clone(), quarters: quarters.collect() };
        let mut all = vec![uncut.clone()];
        for (steps, _) in self.periods() {
            let played: usize = steps.clone().map(|step| self.counted(&uncut, step)).sum();
            let (least, most) = self.amount();
            let targets = [Some(least), most.filter(|&most| most > least)].into_iter().flatten();
            let uncut_so_far = all.clone();
            for excess in targets.filter(|&target| played > target).map(|target| played - target) {
                for step in steps.clone().filter(|&step| route[step].is_some() && uncut.quarters[step] > excess) {
                    all.extend(uncut_so_far.iter().cloned().map(|mut plan| {
                        plan.quarters[step] -= excess;
                        plan
                    }));
                }
            }
        }
        all
    }

    /// Every plan along a legal route, whether or not it is legal itself.
    pub fn every_plan(&self) -> Vec<Switching> {
        let sets = self.sample.every_windows(0);
        let routes = self.sample.every_route().into_iter().filter(|route| self.sample.travel(route).is_some());
        routes.flat_map(|route| sets.iter().flat_map(move |windows| self.every_cutting(&route, windows))).collect()
    }

    /// The legal plans that lack no more than they must.
    pub fn legal_plans(&self) -> Vec<(Switching, Outcome)> {
        let scored = self.every_plan().into_iter().filter_map(|plan| Some((self.outcome(&plan)?, plan)));
        let mut plans = Vec::from_iter(scored.map(|(outcome, plan)| (plan, outcome)));
        let least_lacking = plans.iter().map(|(_, outcome)| outcome.lacking).min();
        plans.retain(|(_, outcome)| Some(outcome.lacking) == least_lacking);
        plans
    }
}
