//! Random models, with few distinct values so that ties are everywhere.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use gamblor_kernel::{
    ArcKind, ArcLabel, Graph, Model, Prepared, Rate, RewardRows, Search, Settings, Stage, StateArc, Stop, Ties,
    Timetable, Value,
};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// Makes a test's values from small integers.
pub trait Sample: Value {
    fn sample(small: i32) -> Self;
}

impl Sample for i32 {
    fn sample(small: i32) -> Self {
        small * 5_000
    }
}

impl Sample for i64 {
    fn sample(small: i32) -> Self {
        i64::from(small) << 40
    }
}

impl Sample for i128 {
    fn sample(small: i32) -> Self {
        i128::from(small) << 100
    }
}

impl Sample for f64 {
    /// Tenths round, so a sum made in another order would show.
    fn sample(small: i32) -> Self {
        f64::from(small) * 0.1
    }
}

pub struct Case<T> {
    pub model: Model<T>,
    pub timetable: Timetable,
    /// For each graph and target, the sources and weights, in order of source.
    pub moves: Vec<Vec<Vec<(usize, T)>>>,
    pub rewards: Rewards<T>,
}

#[derive(Clone)]
pub struct Rewards<T> {
    pub cells: Vec<T>,
    pub places: usize,
    pub block_steps: usize,
    pub limit: Option<T>,
}

impl<T: Value> RewardRows<T> for Rewards<T> {
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [T]>, Stop> {
        Ok(self.cells[steps.start * self.places..steps.end * self.places].into())
    }

    fn block_steps(&self) -> usize {
        self.block_steps
    }

    fn limit(&self) -> Option<T> {
        self.limit
    }
}

#[derive(Clone, Copy)]
pub struct Size {
    pub steps: usize,
    pub side: usize,
    pub states: usize,
    pub duration: usize,
}

impl<T: Sample> Case<T> {
    pub fn random(rng: &mut ChaCha8Rng, most: Size) -> Self {
        let steps = rng.random_range(1..=most.steps);
        let rows = rng.random_range(1..=most.side);
        let columns = rng.random_range(1..=most.side);
        let places = rows * columns;
        let spread = *[1, 3, 50].choose(rng).unwrap();
        let slow = (2..=most.duration).filter(|_| rng.random_bool(0.2));
        let durations: Vec<usize> = [1].into_iter().chain(slow).collect();
        let (graphs, moves): (Vec<_>, _) =
            durations.iter().map(|&duration| graph(rng, (rows, columns), duration, spread)).unzip();
        let weights = |rng: &mut ChaCha8Rng, range: std::ops::RangeInclusive<i32>| {
            let weight = |rng: &mut ChaCha8Rng| {
                if rng.random_bool(0.1) { T::NONE } else { T::sample(rng.random_range(range.clone())) }
            };
            rng.random_bool(0.3).then(|| (0..places).map(|_| weight(rng)).collect())
        };
        let (states, idle_states, arcs) = automaton(rng, most.states, &durations);
        let model = Model {
            places,
            graphs: graphs.into(),
            stay: weights(rng, -1..=0),
            begin: weights(rng, -spread..=spread),
            end: weights(rng, -spread..=spread),
            states,
            idle_states,
            arcs,
            ties: *[Ties::FirstListed, Ties::FirstListed, Ties::LatestFinish, Ties::LowestPlace, Ties::HighestSource]
                .choose(rng)
                .unwrap(),
        };
        let finishes_early = rng.random_bool(0.7);
        let start = rng.random_bool(0.4).then(|| some_of(rng, places, 0.05));
        let timetable = timetable(rng, &model, steps, start, finishes_early);
        Self { model, timetable, moves, rewards: Rewards::random(rng, steps, places) }
    }

    /// The planner's commonest model: it travels idly from one start, and then counts the steps of a window.
    pub fn counting(rng: &mut ChaCha8Rng, most: Size) -> Self {
        let case = Self::random(rng, most);
        let last = rng.random_range(1..most.states);
        let arc = |from, to, kind| {
            let label = [ArcLabel::Outside, ArcLabel::Opens, ArcLabel::Continues][if from > 0 { 2 } else { to }];
            StateArc { from, to, kind, offset: T::ZERO, label }
        };
        let pairs = [(0, 0)].into_iter().chain((0..last).map(|from| (from, from + 1))).chain([(last, last)]);
        let both_kinds = |(from, to)| [ArcKind::Stay, ArcKind::Move(0)].map(|kind| arc(from, to, kind));
        let model = Model {
            stay: None,
            begin: None,
            end: None,
            states: (0..=last).map(|state| (state > 0).then_some(Rate::PLAIN)).collect(),
            idle_states: 1,
            arcs: vec![[0, 1].map(|to| arc(0, to, ArcKind::Begin)).into(), pairs.flat_map(both_kinds).collect()],
            ..case.model
        };
        let mut timetable = Timetable::default();
        let stage = Stage { arcs: 1, final_states: (rng.random_range(0..=last)..=last).collect(), ..Stage::default() };
        let first = timetable.add(Stage { arcs: 0, gate: Some(some_of(rng, model.places, 0.0)), ..stage.clone() });
        let others = timetable.add(stage);
        timetable.push(first, 1);
        timetable.push(others, case.timetable.steps() - 1);
        Self { model, timetable, ..case }
    }

    /// The same, but for one thing that keeps idle totals changing once they are reached, or sets them apart.
    pub fn disturbed(mut self, rng: &mut ChaCha8Rng) -> Self {
        let places = self.model.places;
        let steps = self.steps();
        // Only a window that opens late depends on idle totals that have had time to settle.
        self.rewards.cells[..steps * 3 / 4 * places].fill(T::NONE);
        let weights = Some((0..places).map(|_| T::sample(rng.random_range(-3..=0))).collect());
        match rng.random_range(0..3) {
            0 => self.model.stay = weights,
            1 => self.model.begin = weights,
            _ => {
                let pinned = steps * 2 / 3;
                let mut timetable = Timetable::default();
                for step in 0..steps {
                    let stage = self.timetable.stage_on(step).clone();
                    let gate = if step == pinned { Some(some_of(rng, places, 0.0)) } else { stage.gate.clone() };
                    let stage = timetable.add(Stage { gate, ..stage });
                    timetable.push(stage, 1);
                }
                self.timetable = timetable;
            }
        }
        self
    }

    /// One state that earns on every step, as a decoder has, perhaps with pins.
    pub fn decoding(rng: &mut ChaCha8Rng, most: Size) -> Self {
        let case = Self::random(rng, Size { duration: 1, ..most });
        let arc = |kind, label| StateArc { from: 0, to: 0, kind, offset: T::ZERO, label };
        let onward = [ArcKind::Stay, ArcKind::Move(0)].map(|kind| arc(kind, ArcLabel::Continues));
        let arcs = vec![vec![arc(ArcKind::Begin, ArcLabel::Opens)], onward.into()];
        let steps = case.steps();
        let states = vec![Some(Rate::PLAIN)];
        let model = Model { states, idle_states: 0, arcs, ties: Ties::LowestPlace, ..case.model };
        Self { timetable: timetable(rng, &model, steps, None, false), model, ..case }
    }

    /// The same, but for paths finishing on the last step alone.
    pub fn running_to_the_end(self, rng: &mut ChaCha8Rng) -> Self {
        Self { timetable: timetable(rng, &self.model, self.steps(), None, false), ..self }
    }
}

impl<T: Value> Case<T> {
    pub fn steps(&self) -> usize {
        self.timetable.steps()
    }

    /// Calls `entry` with the model freshly prepared.
    pub fn search<R>(&self, settings: Settings, entry: impl FnOnce(Search<T>) -> R) -> R {
        let prepared = &Prepared::new(self.model.clone());
        entry(Search { prepared, timetable: &self.timetable, source: &self.rewards, settings })
    }
}

/// At least one of the numbers below `count`, in order.
fn some_of(rng: &mut ChaCha8Rng, count: usize, chance: f64) -> Arc<[usize]> {
    let sure = rng.random_range(0..count);
    (0..count).filter(|&each| each == sure || rng.random_bool(chance)).collect()
}

/// Stages that change now and then, in their arcs, their gates or their finishes.
fn timetable<T>(
    rng: &mut ChaCha8Rng,
    model: &Model<T>,
    steps: usize,
    start: Option<Arc<[usize]>>,
    finishes_early: bool,
) -> Timetable {
    let final_states = |rng: &mut ChaCha8Rng| {
        let mut states: Vec<_> =
            (0..model.states.len()).filter(|&state| state == model.states.len() - 1 || rng.random()).collect();
        states.shuffle(rng);
        Arc::from(states)
    };
    let mut timetable = Timetable::default();
    let unrest = *[0.0, 0.03, 0.3].choose(rng).unwrap();
    let mut usual = Stage { arcs: 1, ..Stage::default() };
    for step in 0..steps {
        if rng.random_bool(unrest) {
            usual.arcs = rng.random_range(1..model.arcs.len());
        }
        if finishes_early && (step == 0 || rng.random_bool(unrest / 2.0)) {
            usual.final_states = if rng.random_bool(0.2) { Arc::default() } else { final_states(rng) };
            usual.final_places = rng.random_bool(0.2).then(|| some_of(rng, model.places, 0.5));
        }
        let mut stage = usual.clone();
        if rng.random_bool(if step == steps - 1 { 0.4 } else { unrest / 10.0 }) {
            stage.gate = Some(some_of(rng, model.places, 0.05));
        }
        if step == 0 {
            stage.arcs = 0;
            stage.gate = start.clone();
        }
        if step == steps - 1 && stage.final_states.is_empty() {
            stage.final_states = final_states(rng);
        }
        let known = timetable.stages().iter().position(|known| *known == stage);
        let stage = known.unwrap_or_else(|| timetable.add(stage));
        timetable.push(stage, 1);
    }
    timetable
}

impl<T: Sample> Rewards<T> {
    pub fn random(rng: &mut ChaCha8Rng, steps: usize, places: usize) -> Self {
        let spread = *[1, 3, 50].choose(rng).unwrap();
        let closed = *[0.0, 0.05, 0.4].choose(rng).unwrap();
        let lean = rng.random_range(0..=spread);
        let mut reward =
            || if rng.random_bool(closed) { T::NONE } else { T::sample(rng.random_range(-spread - lean..=spread)) };
        Self {
            cells: (0..steps * places).map(|_| reward()).collect(),
            places,
            block_steps: rng.random_range(1..9),
            limit: None,
        }
    }
}

/// A graph of one of the kinds that the kernel tells apart, and the same as plain lists.
pub fn graph<T: Sample>(
    rng: &mut ChaCha8Rng,
    (rows, columns): (usize, usize),
    duration: usize,
    spread: i32,
) -> (Graph<T>, Vec<Vec<(usize, T)>>) {
    let places = rows * columns;
    let kind = rng.random_range(if duration == 1 { 0..8 } else { 3..7 });
    let diagonals = rng.random();
    let plain = T::sample(-rng.random_range(0..=spread));
    let band = rng.random_range(1..4);
    let mut matrix = vec![T::NONE; places * places];
    for (source, target) in (0..places * places).map(|pair| (pair / places, pair % places)) {
        let down = (source / columns).abs_diff(target / columns);
        let across = (source % columns).abs_diff(target % columns);
        let own = T::sample(-rng.random_range(0..=spread));
        let is_near = source.abs_diff(target) <= band;
        matrix[source * places + target] = match kind {
            0 | 1 if down + across == 1 || (diagonals && down.max(across) == 1) => plain,
            2 => plain,
            3 if rng.random_bool(2.0 / (places + 1) as f64) => own,
            4 | 7 if is_near => own,
            5 => own,
            6 | 7 if kind == 7 || !rng.random_bool(0.1) => T::sample(-spread),
            6 => own,
            _ => T::NONE,
        };
    }
    let into = |target: usize| {
        (0..places)
            .map(|source| (source, matrix[source * places + target]))
            .filter(move |edge| edge.0 != target && edge.1.is_reachable())
            .collect::<Vec<_>>()
    };
    let graph = match kind {
        0 | 1 => Graph::grid(rows, columns, diagonals, plain),
        2 => Graph::complete(places, plain),
        _ if duration == 1 && rng.random() => Graph::matrix(places, &matrix),
        _ => {
            let mut edges: Vec<_> = (0..)
                .zip(&matrix)
                .map(|(pair, &weight)| (pair / places as u32, pair % places as u32, weight))
                .collect();
            let worse: Vec<_> = edges
                .iter()
                .filter(|edge| edge.2.is_reachable() && rng.random_bool(0.1))
                .map(|edge| (edge.0, edge.1, edge.2.plus(T::sample(-1))))
                .collect();
            edges.extend(worse);
            edges.shuffle(rng);
            Graph::listed(places, duration, edges)
        }
    };
    (graph, (0..places).map(into).collect())
}

type Automaton<T> = (Vec<Option<Rate<T>>>, usize, Vec<Vec<StateArc<T>>>);

/// States that mostly lead to themselves and to the next, as counters do, and sometimes anywhere. The first list begins.
fn automaton<T: Sample>(rng: &mut ChaCha8Rng, most: usize, durations: &[usize]) -> Automaton<T> {
    let count = rng.random_range(1..=most);
    let idle = rng.random_range(0..count.min(3));
    let oddity = *[0.0, 0.3].choose(rng).unwrap();
    let small = |rng: &mut ChaCha8Rng| T::sample(if rng.random_bool(oddity) { rng.random_range(-2..=2) } else { 0 });
    let rate = |rng: &mut ChaCha8Rng| Rate {
        scale: T::from_count(if rng.random_bool(oddity) { rng.random_range(0..4) } else { 1 }),
        bonus: small(rng),
    };
    let states: Vec<_> = (0..count).map(|state| (state >= idle && rng.random_bool(0.7)).then(|| rate(rng))).collect();
    let arc = |rng: &mut ChaCha8Rng, from: usize, to: usize, kind| {
        let continues = kind != ArcKind::Begin && states[from].is_some() && rng.random_bool(0.8);
        let label =
            states[to].map_or(ArcLabel::Outside, |_| if continues { ArcLabel::Continues } else { ArcLabel::Opens });
        StateArc { from, to, kind, offset: if to < idle && rng.random_bool(0.8) { T::ZERO } else { small(rng) }, label }
    };
    let firsts: Vec<_> = (0..count).filter(|&state| state == 0 || rng.random_bool(0.4)).collect();
    let mut lists = vec![firsts.into_iter().map(|to| arc(rng, 0, to, ArcKind::Begin)).collect::<Vec<_>>()];
    for _ in 0..3 {
        // Lists often agree on the idle states, which may then settle.
        let kept = if lists.len() > 1 && rng.random() { idle } else { 0 };
        let mut list: Vec<_> = lists[lists.len() - 1].iter().filter(|each| each.to < kept).copied().collect();
        let each_kind = *[0.9, 1.0].choose(rng).unwrap();
        for to in kept..count {
            let mut arcs_in = Vec::new();
            for from in 0..if to < idle { idle } else { count } {
                let is_likely = rng.random_bool(if from == to || from + 1 == to { 0.9 } else { 0.5 / count as f64 });
                for kind in [ArcKind::Stay].into_iter().chain((0..durations.len()).map(ArcKind::Move)) {
                    arcs_in.extend((is_likely && rng.random_bool(each_kind)).then(|| arc(rng, from, to, kind)));
                }
            }
            arcs_in.shuffle(rng);
            if rng.random_bool(0.7) {
                arcs_in.sort_by_key(|arc| (arc.kind != ArcKind::Stay, arc.from != to));
            }
            list.extend(arcs_in);
        }
        lists.push(list);
    }
    (states, idle, lists)
}
