//! Tiny random problems, in plain terms that brute force can read and the library can be given.

use gamblor::{Edge, Edges, Limit, Place, Problem, Rules, Span, Step, Table, read};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::quarters::number;
use crate::schedule::Schedule;

pub fn seeds(count: u64) -> impl Iterator<Item = (u64, ChaCha8Rng)> {
    let factor = std::env::var("GAMBLOR_TEST_FACTOR").map_or(1, |factor| factor.parse().unwrap());
    (0..count * factor).map(|seed| (seed, ChaCha8Rng::seed_from_u64(seed)))
}

/// So many samples of the plain rules, and as many that are schedules, each with its generator.
pub fn samples(count: u64) -> impl Iterator<Item = (Sample, ChaCha8Rng)> {
    let kinds = [Sample::random, Sample::scheduled].into_iter();
    kinds.flat_map(move |kind| seeds(count).map(move |(_, mut rng)| (kind(&mut rng), rng)))
}

/// A minimum and a maximum, where stated.
pub type Range = (Option<usize>, Option<usize>);

#[derive(Clone, Debug)]
pub enum Layout {
    Complete,
    Line,
    Grid {
        diagonals: bool,
    },
    /// Source, target, cost and duration.
    Listed {
        edges: Vec<(usize, usize, Option<i64>, usize)>,
        directed: bool,
    },
    /// A puzzle's `adj`, whose diagonal may forbid staying.
    Puzzle(Vec<Vec<bool>>),
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub rewards: Vec<Vec<Option<i64>>>,
    pub as_doubles: bool,
    pub layout: Layout,
    pub start: Vec<usize>,
    pub end: Vec<usize>,
    pub pins: Vec<(usize, usize)>,
    pub length: Option<Range>,
    pub quota: Option<Range>,
    pub windows: Option<Range>,
    pub rest: Option<usize>,
    pub step_cost: i64,
    pub move_cost: i64,
    pub edge_cost: i64,
    pub hops: usize,
    pub min_stay: usize,
    pub max_moves: Option<usize>,
    pub minimize: bool,
    pub alternatives: usize,
    pub schedule: Schedule,
}

impl Sample {
    pub fn random(rng: &mut ChaCha8Rng) -> Self {
        let places = rng.random_range(1..=4);
        let steps = rng.random_range(1..=[8, 6, 5, 4][places - 1]);
        let spread = *[1, 2, 9].choose(rng).unwrap();
        let layout = match rng.random_range(0..7) {
            0 => Layout::Complete,
            1 => Layout::Line,
            2 if places == 4 => Layout::Grid { diagonals: rng.random() },
            3 => Layout::Puzzle((0..places).map(|_| (0..places).map(|_| rng.random_bool(0.7)).collect()).collect()),
            _ => {
                let slowest = *[1, 3].choose(rng).unwrap();
                let directed = rng.random();
                let edge = |_| {
                    let ends = (rng.random_range(0..places), rng.random_range(0..places));
                    (
                        ends.0,
                        ends.1,
                        rng.random_bool(0.5).then(|| rng.random_range(0..=spread)),
                        rng.random_range(1..=slowest),
                    )
                };
                Layout::Listed { edges: (0..2 * places).map(edge).collect(), directed }
            }
        };
        let closed = if matches!(layout, Layout::Puzzle(_)) { 0.0 } else { *[0.0, 0.2].choose(rng).unwrap() };
        let is_slow = matches!(&layout, Layout::Listed { edges, .. } if edges.iter().any(|edge| edge.3 > 1));
        let some_places = |rng: &mut ChaCha8Rng| {
            (0..*[0, 0, 0, 1, 1, 2].choose(rng).unwrap()).map(|_| rng.random_range(0..places)).collect()
        };
        let range = |rng: &mut ChaCha8Rng, chance, most: usize| {
            let low = rng.random_range(1..=most);
            let high = rng.random_range(0..3);
            rng.random_bool(chance).then(|| {
                *[
                    (Some(low), Some(low)),
                    (Some(low), Some(low + high)),
                    (Some(low), None),
                    (None, Some(low)),
                    (None, None),
                ]
                .choose(rng)
                .unwrap()
            })
        };
        let cost =
            |rng: &mut ChaCha8Rng, least| if rng.random_bool(0.3) { rng.random_range(least..=spread) } else { 0 };
        Self {
            rewards: (0..steps)
                .map(|_| {
                    (0..places)
                        .map(|_| (!rng.random_bool(closed)).then(|| rng.random_range(-spread..=spread)))
                        .collect()
                })
                .collect(),
            as_doubles: rng.random_bool(0.2),
            start: some_places(rng),
            end: some_places(rng),
            pins: (0..*[0, 0, 0, 1, 2].choose(rng).unwrap())
                .map(|_| (rng.random_range(0..steps), rng.random_range(0..places)))
                .collect(),
            length: if rng.random_bool(0.1) { Some((Some(steps), Some(steps))) } else { range(rng, 0.4, 3) },
            quota: range(rng, 0.3, 4),
            windows: range(rng, 0.5, 3),
            rest: rng.random_bool(0.5).then(|| rng.random_range(0..4)),
            step_cost: cost(rng, -spread),
            move_cost: cost(rng, 0),
            edge_cost: cost(rng, 0),
            hops: if is_slow { 1 } else { *[1, 1, 2, 3].choose(rng).unwrap() },
            min_stay: *[1, 1, 1, 2, 3, 9].choose(rng).unwrap(),
            max_moves: rng.random_bool(0.3).then(|| rng.random_range(0..4)),
            minimize: rng.random_bool(0.3),
            alternatives: *[0, 0, 2].choose(rng).unwrap(),
            layout,
            schedule: Schedule::default(),
        }
        .unambiguous()
    }

    /// Whether it is refused, since steps in transit would meet its least length at no cost.
    pub fn lets_travel_pass_for_work(&self, least_amount: usize) -> bool {
        let Layout::Listed { edges, .. } = &self.layout else { return false };
        let has_least_length = self.length.is_some_and(|length| length.0.is_some());
        self.minimize && has_least_length && least_amount == 0 && edges.iter().any(|edge| edge.3 > 1)
    }

    /// The same sample, but maximising if minimising would be refused.
    pub fn unambiguous(self) -> Self {
        let least_quota = self.quota.and_then(|quota| quota.0).unwrap_or(0);
        Self { minimize: self.minimize && !self.lets_travel_pass_for_work(least_quota), ..self }
    }

    pub fn steps(&self) -> usize {
        self.rewards.len()
    }

    pub fn places(&self) -> usize {
        self.rewards[0].len()
    }

    pub fn table(&self) -> Table {
        self.cells().with_labels(self.schedule.labels(self.steps())).unwrap()
    }

    pub fn cells(&self) -> Table {
        let cell = |cell: &Option<i64>| cell.map_or(f64::NAN, |quarters| quarters as f64 / 4.0);
        if let Layout::Puzzle(adj) = &self.layout {
            let wins = |place: usize| {
                format!("wins{} = {:?}\n", place + 1, Vec::from_iter(self.rewards.iter().map(|row| cell(&row[place]))))
            };
            let adj = Vec::from_iter(adj.iter().map(|row| Vec::from_iter(row.iter().map(|&edge| u8::from(edge)))));
            return read::puzzle(&format!("{}adj = {adj:?}", (0..self.places()).map(wins).collect::<String>()))
                .unwrap();
        }
        if self.as_doubles {
            return Table::from_cells(Vec::from_iter(self.rewards.iter().flatten().map(cell)), self.places()).unwrap();
        }
        Table::from_rows(self.rewards.iter().map(|row| row.iter().map(cell))).unwrap()
    }

    pub fn edges(&self) -> Edges {
        match &self.layout {
            Layout::Complete => Edges::complete(),
            Layout::Line => Edges::line(),
            Layout::Grid { diagonals: false } => Edges::grid(2, 2),
            Layout::Grid { diagonals: true } => Edges::grid(2, 2).diagonals(),
            Layout::Puzzle(_) => Edges::implied(),
            Layout::Listed { edges, directed } => {
                let edges = Edges::list(edges.iter().map(|&(source, target, cost, duration)| {
                    // Two-way edges between the same places may differ only if they are stated the same way round.
                    let is_turned = !directed && source > target;
                    let [source, target] = if is_turned { [target, source] } else { [source, target] };
                    let edge = Edge::new(Place(source), Place(target)).duration(duration);
                    cost.into_iter().map(number).fold(edge, Edge::cost)
                }));
                if *directed { edges.directed() } else { edges }
            }
        }
    }

    pub fn rules(&self) -> Rules {
        let limit = |(least, most): Range| Limit::Between(least.map(Span::Steps), most.map(Span::Steps));
        let mut rules = Rules::new().hops(self.hops).min_stay(self.min_stay).alternatives(self.alternatives);
        rules =
            rules.step_cost(number(self.step_cost)).move_cost(number(self.move_cost)).edge_cost(number(self.edge_cost));
        rules = if self.start.is_empty() {
            rules.start("any")
        } else {
            self.start.iter().copied().map(Place).fold(rules, Rules::start)
        };
        rules = self.end.iter().copied().map(Place).fold(rules, Rules::end);
        rules = self.pins.iter().fold(rules, |rules, &(step, place)| rules.pin(Step(step), Place(place)));
        rules =
            self.length.filter(|_| self.schedule.profile.is_none()).map(limit).into_iter().fold(rules, Rules::length);
        rules = self.quota.map(limit).into_iter().fold(rules, Rules::quota);
        rules = self.windows.map(limit).into_iter().fold(rules, Rules::windows);
        let rest = Some((self.rest, self.schedule.longest_rest)).filter(|&rest| rest != (None, None));
        rules = rest.map(limit).into_iter().fold(rules, Rules::rest);
        rules = self.max_moves.into_iter().fold(rules, Rules::max_moves);
        self.schedule.rules(if self.minimize { rules.minimize() } else { rules.maximize() })
    }

    pub fn problem(&self) -> Problem {
        Problem::new(&self.table(), &self.edges(), &self.rules()).unwrap()
    }
}

impl Sample {
    /// A random sample with some of the rules of a schedule. `length` says what a profile sets.
    pub fn scheduled(rng: &mut ChaCha8Rng) -> Self {
        let mut sample = Self::random(rng);
        // Whatever is demanded of every period soon leaves no plan legal.
        for limit in [&mut sample.length, &mut sample.quota, &mut sample.windows] {
            *limit = limit.filter(|_| rng.random_bool(0.6));
        }
        let mut some = |chance, most: usize| rng.random_bool(chance).then(|| rng.random_range(1..=most));
        let per = some(0.5, 4);
        let weights = some(0.25, 3);
        let kilowatts = some(0.3, 3).filter(|_| sample.steps() > 1);
        let running = some(0.25, 4);
        let schedule = Schedule {
            per,
            skips_short: per.and(some(0.5, 1)).is_some(),
            kilowatts: kilowatts.map(|kw| kw as i64),
            window_cost: some(0.3, 4).unwrap_or(0) as i64,
            longest_rest: some(0.3, 4).map(|more| sample.rest.unwrap_or(0) + more - 1),
            prefers_late: some(0.2, 1).is_some(),
            running,
            rested: some(0.25, 4).filter(|_| running.is_none()),
            profile: weights.map(|count| (0..count).map(|_| rng.random_range(0..=5)).collect()),
        };
        let exactly = |count: usize| (Some(count), Some(count));
        sample.length = weights.map(exactly).or(sample.length);
        sample.quota = rng.random_bool(0.04).then_some(exactly(0)).or(sample.quota);
        if weights.or(kilowatts).is_some() {
            // Halves of halves of these are still whole quarters.
            sample.rewards.iter_mut().flatten().flatten().for_each(|reward| *reward *= 4);
        }
        Self { schedule, ..sample }.unambiguous()
    }

    /// Each period's steps, and whether it is planned.
    pub fn periods(&self) -> Vec<(std::ops::Range<usize>, bool)> {
        let Some(per) = self.schedule.per else { return vec![(0..self.steps(), true)] };
        let least = [self.quota, self.length].map(|limit| limit.and_then(|limit| limit.0).unwrap_or(0));
        let period = |first: usize| {
            let steps = first..self.steps().min(first + per);
            let open = self.rewards[steps.clone()].iter().filter(|row| row.iter().any(Option::is_some)).count();
            let may_skip = self.schedule.skips_short && (first > 0 || self.schedule.running.is_none());
            (steps, open > 0 && !(may_skip && least.iter().any(|&least| open < least)))
        };
        (0..self.steps()).step_by(per).map(period).collect()
    }

    /// The steps that a window had been open for before the first.
    pub fn running(&self) -> usize {
        let is_idle = self.quota.is_some_and(|quota| quota.1 == Some(0));
        self.schedule
            .running
            .filter(|_| !is_idle)
            .unwrap_or(0)
            .min(self.length.and_then(|length| length.1).unwrap_or(usize::MAX))
    }

    /// What a reward counts at this position in its window.
    pub fn weighed(&self, reward: i64, position: usize) -> i64 {
        let Schedule { profile, kilowatts, .. } = &self.schedule;
        let kilowatts = kilowatts.unwrap_or(2);
        reward * kilowatts * profile.as_ref().map_or(2, |weights| weights[position]) / 4
    }
}
