//! Random models, with few distinct values so that ties are everywhere.

use std::borrow::Cow;
use std::ops::Range;

use gamblor_kernel::{Gate, Graph, Layer, Model, Source, Stop, Ties, Transition, Value, Way};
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

impl<T: Value> Source<T> for Rewards<T> {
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
    pub layers: usize,
    pub duration: usize,
}

impl<T: Sample> Case<T> {
    pub fn random(rng: &mut ChaCha8Rng, most: Size) -> Self {
        let (steps, rows, columns) =
            (rng.random_range(1..=most.steps), rng.random_range(1..=most.side), rng.random_range(1..=most.side));
        let (places, spread) = (rows * columns, *[1, 3, 50].choose(rng).unwrap());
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
        let (layers, idle_layers, transitions) = automaton(rng, most.layers, &durations);
        let mut last_layers: Vec<_> =
            (0..layers.len()).filter(|&layer| layer == layers.len() - 1 || rng.random()).collect();
        last_layers.shuffle(rng);
        let gated: Vec<_> = (0..steps)
            .filter(|&step| rng.random_bool(if step == 0 || step == steps - 1 { 0.4 } else { 0.02 }))
            .collect();
        let gates = gated.into_iter().map(|step| {
            let sure = rng.random_range(0..places);
            Gate { step, places: (0..places).filter(|&place| place == sure || rng.random_bool(0.05)).collect() }
        });
        let model = Model {
            steps,
            places,
            gates: gates.collect(),
            graphs: graphs.into(),
            stay: weights(rng, -1..=0),
            begin: weights(rng, -spread..=spread),
            layers,
            idle_layers,
            transitions,
            last_layers,
            finish_early: rng.random_bool(0.7),
            barred: (0..steps)
                .filter(|_| most.duration > 1 && rng.random_bool(0.02))
                .map(|step| step..step + 1)
                .collect(),
            ties: if most.duration > 1 && rng.random_bool(0.3) { Ties::LowestPlace } else { Ties::FirstListed },
        };
        Self { model, moves, rewards: Rewards::random(rng, steps, places) }
    }

    /// The planner's commonest model: it travels idly from one start, and then counts the steps of a window.
    pub fn counting(rng: &mut ChaCha8Rng, most: Size) -> Self {
        let case = Self::random(rng, most);
        let last = rng.random_range(1..most.layers);
        let arrows = [(0, 0)].into_iter().chain((0..last).map(|from| (from, from + 1))).chain([(last, last)]);
        let both_ways = |(from, to)| {
            [Way::Stay, Way::Move(0)].map(|way| Transition { from, to, way, continues: from > 0, transit: T::ZERO })
        };
        let model = Model {
            stay: None,
            begin: None,
            layers: (0..=last).map(|layer| Layer { rewarded: layer > 0, first: layer <= 1 }).collect(),
            idle_layers: 1,
            transitions: arrows.flat_map(both_ways).collect(),
            last_layers: (rng.random_range(0..=last)..=last).collect(),
            gates: vec![Gate { step: 0, places: vec![rng.random_range(0..case.model.places)] }],
            ..case.model
        };
        Self { model, ..case }
    }
}

impl<T: Sample> Rewards<T> {
    pub fn random(rng: &mut ChaCha8Rng, steps: usize, places: usize) -> Self {
        let (spread, closed) = (*[1, 3, 50].choose(rng).unwrap(), *[0.0, 0.05, 0.4].choose(rng).unwrap());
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
    let (places, kind, diagonals) =
        (rows * columns, rng.random_range(if duration == 1 { 0..8 } else { 3..7 }), rng.random());
    let (plain, band) = (T::sample(-rng.random_range(0..=spread)), rng.random_range(1..4));
    let mut matrix = vec![T::NONE; places * places];
    for (source, target) in (0..places * places).map(|pair| (pair / places, pair % places)) {
        let (down, across) =
            ((source / columns).abs_diff(target / columns), (source % columns).abs_diff(target % columns));
        let (own, is_near) = (T::sample(-rng.random_range(0..=spread)), source.abs_diff(target) <= band);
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

/// Layers that mostly lead to themselves and to the next, as counters do, and sometimes anywhere.
fn automaton<T: Sample>(
    rng: &mut ChaCha8Rng,
    most: usize,
    durations: &[usize],
) -> (Vec<Layer>, usize, Vec<Transition<T>>) {
    let count = rng.random_range(1..=most);
    let (idle, step_bonus) = (rng.random_range(0..count.min(3)), rng.random_range(-2..=2));
    let layers: Vec<_> = (0..count)
        .map(|layer| Layer {
            rewarded: layer >= idle && rng.random_bool(0.7),
            first: layer == 0 || rng.random_bool(0.4),
        })
        .collect();
    let (mut transitions, each_way) = (Vec::new(), *[0.9, 1.0].choose(rng).unwrap());
    for to in 0..count {
        let mut ways_in = Vec::new();
        for from in 0..if to < idle { idle } else { count } {
            let is_likely = rng.random_bool(if from == to || from + 1 == to { 0.9 } else { 0.5 / count as f64 });
            for (way, duration) in
                [(Way::Stay, 1)].into_iter().chain((0..).map(Way::Move).zip(durations.iter().copied()))
            {
                let continues = layers[from].rewarded && layers[to].rewarded && rng.random_bool(0.8);
                let transit = T::sample(if continues { step_bonus * (duration as i32 - 1) } else { 0 });
                ways_in.extend((is_likely && rng.random_bool(each_way)).then_some(Transition {
                    from,
                    to,
                    way,
                    continues,
                    transit,
                }));
            }
        }
        ways_in.shuffle(rng);
        if rng.random_bool(0.7) {
            ways_in.sort_by_key(|way| (way.way != Way::Stay, way.from != to));
        }
        transitions.extend(ways_in);
    }
    (layers, idle, transitions)
}
