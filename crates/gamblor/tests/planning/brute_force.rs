//! The rules read literally, and applied to every route with every set of windows. Scores are in quarters, and a higher
//! score is better even when minimising.

use crate::sample::{Layout, Range, Sample};

pub type Route = Vec<Option<usize>>;

/// Each window's first and last step.
pub type Windows = Vec<(usize, usize)>;

type Periods = [(std::ops::Range<usize>, bool)];

fn within(count: usize, range: Option<Range>) -> bool {
    range.is_none_or(|(least, most)| count >= least.unwrap_or(0) && count <= most.unwrap_or(usize::MAX))
}

impl Sample {
    fn edge(&self, source: usize, target: usize, duration: usize) -> Option<i64> {
        let is_joined = match &self.layout {
            Layout::Complete | Layout::Grid { diagonals: true } => true,
            Layout::Line => source.abs_diff(target) == 1,
            Layout::Grid { diagonals: false } => source + target != 3,
            Layout::Puzzle(adj) => adj[source][target],
            Layout::Listed { edges, directed } => {
                let joins = |from, to| (from, to) == (source, target) || (!directed && (to, from) == (source, target));
                let edges = edges.iter().filter(|edge| joins(edge.0, edge.1) && edge.3 == duration);
                return edges.map(|edge| edge.2.unwrap_or(self.edge_cost)).min();
            }
        };
        (is_joined && duration == 1).then_some(self.edge_cost)
    }

    fn chain(&self, source: usize, target: usize, duration: usize, hops: usize) -> Option<i64> {
        let by_way_of = |via| Some(self.edge(source, via, duration)? + self.chain(via, target, duration, hops - 1)?);
        (0..self.places()).filter(|_| hops > 1).filter_map(by_way_of).chain(self.edge(source, target, duration)).min()
    }

    /// What a route's moves cost, if it is legal.
    pub fn travel(&self, route: &[Option<usize>]) -> Option<i64> {
        let allows =
            |places: &[usize], at: Option<usize>| at.is_some_and(|at| places.is_empty() || places.contains(&at));
        let is_pinned = self.pins.iter().all(|&(step, place)| route[step] == Some(place));
        (allows(&self.start, route[0]) && allows(&self.end, route[route.len() - 1]) && is_pinned).then_some(())?;
        let visits: Vec<_> = route.iter().enumerate().filter_map(|(step, place)| Some((step, (*place)?))).collect();
        let mut cost = 0;
        let mut moves = vec![0; route.len()];
        for pair in visits.windows(2) {
            let (left, source) = pair[0];
            let (arrived, target) = pair[1];
            if source == target {
                (arrived == left + 1 && !matches!(&self.layout, Layout::Puzzle(adj) if !adj[source][source]))
                    .then_some(())?;
            } else {
                route[arrived..].iter().take(self.min_stay).all(|&at| at == Some(target)).then_some(())?;
                cost += self.chain(source, target, arrived - left, self.hops)? + self.move_cost;
                moves[self.period_of(arrived)] += 1;
            }
        }
        moves.iter().all(|&moves| within(moves, Some((None, self.max_moves)))).then_some(cost)
    }

    pub fn period_of(&self, step: usize) -> usize {
        self.schedule.per.map_or(0, |per| step / per)
    }

    fn allows_windows(&self, windows: &[(usize, usize)]) -> bool {
        // A running window reaches back before step 0, and may end there.
        let mut whole = Vec::from_iter(windows.iter().map(|&(first, last)| (first as isize, last as isize)));
        match (self.running() as isize, whole.first_mut()) {
            (0, _) => {}
            (past, Some((first @ 0, _))) => *first = -past,
            (past, _) => whole.insert(0, (-past, -1)),
        }
        let period = |step: isize| self.period_of(step.max(0) as usize);
        let is_idle = self.quota.is_some_and(|quota| quota.1 == Some(0));
        let default = if self.quota.is_some() { (None, None) } else { (None, Some(1)) };
        let (fewest, most) = self.windows.unwrap_or(default);
        let fewest = fewest.max(self.length.and_then(|length| length.0).map(|_| 1)).filter(|_| !is_idle);
        let has_its_windows = |(index, (_, is_planned)): (usize, &(_, bool))| match is_planned {
            true => within(whole.iter().filter(|window| period(window.0) == index).count(), Some((fewest, most))),
            false => windows.iter().all(|window| self.period_of(window.0) != index),
        };
        let is_rested = |pair: &[(isize, isize)]| {
            pair[1].0 - pair[0].1 > self.rest.unwrap_or(usize::from(period(pair[0].1) == period(pair[1].0))) as isize
        };

        let longest = self.schedule.longest_rest.filter(|_| !is_idle).unwrap_or(usize::MAX);
        let rested = self.schedule.rested.map(|rested| rested.min(longest));
        let plays = |step| windows.iter().any(|&(first, last)| (first..=last).contains(&step));
        let steps = Vec::from_iter(vec![false; rested.unwrap_or(0)].into_iter().chain((0..self.steps()).map(plays)));
        whole
            .iter()
            .all(|&(first, last)| period(first) == period(last) && within((last + 1 - first) as usize, self.length))
            && whole.windows(2).all(is_rested)
            && rested.zip(windows.first()).is_none_or(|(rested, first)| rested + first.0 >= self.rest.unwrap_or(0))
            && steps.split(|&plays| plays).all(|rest| rest.len() <= longest)
            && self.periods().iter().enumerate().all(has_its_windows)
    }

    /// What windows that are legal in themselves earn along a route, if they are legal there.
    fn earnings(&self, route: &[Option<usize>], windows: &[(usize, usize)], periods: &Periods) -> Option<i64> {
        let mut earned = 0;
        for (steps, _) in periods.iter().filter(|period| period.1) {
            let mut played = 0;
            for &(first, last) in windows.iter().filter(|window| steps.contains(&window.0)) {
                route[first].and(route[last])?;
                let past = if first == 0 { self.running() } else { 0 };
                earned -= if past == 0 { self.schedule.window_cost } else { 0 };
                for (position, step) in (past..).zip(first..=last) {
                    let reward = route[step].map_or(Some(0), |place| self.rewards[step][place])?;
                    let reward = self.weighed(reward, position);
                    earned += if self.minimize { -reward } else { reward } - self.step_cost;
                    played += usize::from(route[step].is_some());
                }
            }
            within(played, self.quota).then_some(())?;
        }
        Some(earned)
    }

    pub fn score(&self, route: &[Option<usize>], windows: &[(usize, usize)]) -> Option<i64> {
        self.allows_windows(windows)
            .then(|| Some(self.earnings(route, windows, &self.periods())? - self.travel(route)?))?
    }

    pub fn every_route(&self) -> Vec<Route> {
        let places = || (0..self.places()).map(Some).chain([None]);
        let longer = |routes: Vec<Route>, _| {
            routes.iter().flat_map(|route| places().map(move |place| [route, &[place][..]].concat())).collect()
        };
        (0..self.steps()).fold(vec![Vec::new()], longer)
    }

    /// Every set of windows from step `from` on.
    pub fn every_windows(&self, from: usize) -> Vec<Windows> {
        let mut all = vec![Vec::new()];
        for (first, last) in (from..self.steps()).flat_map(|first| (first..self.steps()).map(move |last| (first, last)))
        {
            all.extend(self.every_windows(last + 1).iter().map(|later| [&[(first, last)], &later[..]].concat()));
        }
        all
    }

    /// Each legal route that has legal windows which `wanted` accepts, with its best score.
    pub fn best_by_route(&self, wanted: impl Fn(&Windows) -> bool) -> Vec<(Route, i64)> {
        let sets: Vec<_> =
            self.every_windows(0).into_iter().filter(|set| self.allows_windows(set) && wanted(set)).collect();
        let periods = self.periods();
        let best = |route: Route| {
            let travel = self.travel(&route)?;
            let earned = sets.iter().filter_map(|windows| self.earnings(&route, windows, &periods)).max()?;
            Some((route, earned - travel))
        };
        self.every_route().into_iter().filter_map(best).collect()
    }

    pub fn best(&self, wanted: impl Fn(&Windows) -> bool) -> Option<i64> {
        self.best_by_route(wanted).into_iter().map(|(_, score)| score).max()
    }
}
