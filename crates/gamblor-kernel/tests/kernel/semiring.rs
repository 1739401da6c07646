//! Sums, streams, the n best and changing weights, on every back end and at every segment length, against a matrix of all cells.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use gamblor_kernel::{
    ArcKind, ArcLabel, Counts, Graph, Model, Observed, OnlineViterbi, Rate, RewardRows, Stage, StateArc, Stop, Ties,
    Timetable, Trellis,
};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::{seeds, settings};

const NONE: f64 = f64::NEG_INFINITY;

/// Rows of so many numbers.
pub(crate) struct Rows(pub(crate) Vec<f64>, pub(crate) usize);

impl RewardRows<f64> for Rows {
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [f64]>, Stop> {
        Ok(self.0[steps.start * self.1..steps.end * self.1].into())
    }

    fn block_steps(&self) -> usize {
        3
    }
}

/// A path may move once for each layer after the first, or freely if there is one. Weights are whole, so ties are exact.
struct Chain {
    places: usize,
    layers: usize,
    steps: usize,
    is_changing: bool,
    matrices: Rows,
    rewards: Rows,
}

impl Chain {
    fn random(rng: &mut ChaCha8Rng) -> Self {
        let places = *[1, 3, 5, 8, 9, 21, 43].choose(rng).unwrap();
        let steps = rng.random_range(1..20);
        // A wide spread makes scaled sums underflow.
        let band = *[1, 99].choose(rng).unwrap();
        let spread = *[1.0, 400.0].choose(rng).unwrap();
        let is_changing = rng.random_bool(0.3);
        let mut weight =
            |chance| if rng.random_bool(chance) { spread * f64::from(rng.random_range(-3..2)) } else { NONE };
        let chance = |entry: usize| if (entry / places % places).abs_diff(entry % places) <= band { 0.9 } else { 0.03 };
        let matrices =
            (0..places * places * if is_changing { steps } else { 1 }).map(chance).map(&mut weight).collect();
        let rewards = Rows((0..steps * places).map(|_| weight(0.95)).collect(), places);
        let layers = *[1, 1, 3].choose(rng).unwrap();
        Self { places, layers, steps, is_changing, matrices: Rows(matrices, places * places), rewards }
    }

    fn trellis(&self) -> (Trellis, Timetable) {
        let Self { places, layers, steps, .. } = *self;
        let arrow = |from, to, way| StateArc { from, to, kind: way, offset: 0.0, label: ArcLabel::Outside };
        let moves = |to: usize| to.checked_sub(usize::from(layers > 1)).map(|from| arrow(from, to, ArcKind::Move(0)));
        let going_on = (0..layers).flat_map(|to| [Some(arrow(to, to, ArcKind::Stay)), moves(to)]).flatten().collect();
        let matrix = if self.is_changing { vec![0.0; places * places] } else { self.matrices.0.clone() };
        let model = Model {
            places,
            graphs: Arc::new([Graph::matrix(places, &matrix)]),
            stay: Some(matrix.iter().copied().step_by(places + 1).collect()),
            begin: None,
            end: None,
            states: vec![Some(Rate::PLAIN); layers],
            idle_states: 0,
            arcs: vec![vec![arrow(0, 0, ArcKind::Begin)], going_on],
            ties: Ties::LowestPlace,
        };
        let mut timetable = Timetable::default();
        for step in 0..steps {
            let final_states = (0..if step + 1 == steps { layers } else { 0 }).collect();
            let stage = timetable.add(Stage { arcs: step.min(1), final_states, ..Stage::default() });
            timetable.push(stage, 1);
        }
        (Trellis::new(model, None, self.is_changing), timetable)
    }

    /// What going from one cell to another on this step adds, its reward included.
    fn weight(&self, step: usize, from: usize, to: usize) -> f64 {
        let places = self.places;
        let matrix = if self.is_changing { step - 1 } else { 0 };
        let moved = usize::from(self.layers > 1 && from % places != to % places);
        let weight = self.matrices.0[(matrix * places + from % places) * places + to % places];
        if to / places == from / places + moved { weight + self.rewards.0[step * places + to % places] } else { NONE }
    }

    /// Every cell's totals so far, and onward, where `join` puts paths together.
    fn totals(&self, join: fn(Vec<f64>) -> f64) -> [Vec<Vec<f64>>; 2] {
        let cells = || 0..self.layers * self.places;
        let mut so_far =
            vec![Vec::from_iter(cells().map(|cell| if cell < self.places { self.rewards.0[cell] } else { NONE }))];
        let mut onward = vec![vec![0.0; cells().len()]];
        for (step, back) in (1..self.steps).zip((1..self.steps).rev()) {
            let into = |to| join(cells().map(|from| so_far[step - 1][from] + self.weight(step, from, to)).collect());
            so_far.push(cells().map(into).collect());
            let out_of = |from| join(cells().map(|to| onward[0][to] + self.weight(back, from, to)).collect());
            onward.insert(0, cells().map(out_of).collect());
        }
        [so_far, onward]
    }
}

fn greatest(totals: Vec<f64>) -> f64 {
    totals.into_iter().fold(NONE, f64::max)
}

fn summed(totals: Vec<f64>) -> f64 {
    let top = greatest(totals.clone()).max(f64::MIN);
    top + totals.iter().map(|total| (total - top).exp()).sum::<f64>().ln()
}

/// What the plain recurrence says of the sums over all paths.
struct Sums {
    log_z: f64,
    posteriors: Vec<f64>,
    filtered: Vec<f64>,
    /// For each matrix, source and target.
    transitions: Vec<f64>,
}

impl Sums {
    fn of(chain: &Chain) -> Self {
        let places = chain.places;
        let [forward, backward] = chain.totals(summed);
        let log_z = summed(forward[chain.steps - 1].clone());
        let mut posteriors = vec![0.0; chain.steps * places];
        let mut filtered = posteriors.clone();
        let mut transitions = vec![0.0; chain.matrices.0.len()];
        let cells = 0..forward[0].len();
        for step in (0..chain.steps).filter(|_| log_z > NONE) {
            let so_far = summed(forward[step].clone());
            let matrix = if chain.is_changing { step.saturating_sub(1) } else { 0 };
            for to in cells.clone() {
                posteriors[step * places + to % places] += (forward[step][to] + backward[step][to] - log_z).exp();
                filtered[step * places + to % places] += (forward[step][to] - so_far).exp();
                for from in cells.clone().filter(|_| step > 0) {
                    let through = forward[step - 1][from] + chain.weight(step, from, to) + backward[step][to];
                    transitions[(matrix * places + from % places) * places + to % places] += (through - log_z).exp();
                }
            }
        }
        Self { log_z, posteriors, filtered, transitions }
    }

    fn check(&self, chain: &Chain, trellis: &Trellis, observed: Observed, context: &str) {
        let are_close = |found: &[f64], expected: &[f64]| {
            found.iter().zip(expected).all(|(found, expected)| found == expected || (found - expected).abs() < 1e-9)
        };
        let mut shares = vec![1.0; self.posteriors.len()];
        let mut sums = vec![0.0; self.transitions.len()];
        let position = &|one, other| if chain.is_changing { other } else { one * chain.places + other };
        let log_z =
            trellis.posteriors(observed, &[0], &mut shares, Some(Counts { sums: &mut sums, position })).unwrap();
        assert!(are_close(&log_z, &[self.log_z]) && are_close(&shares, &self.posteriors), "{context}");
        assert!(are_close(&sums, &self.transitions), "{context}");
        let log_z = trellis.filter(observed, &[0], &mut shares).unwrap();
        assert!(are_close(&log_z, &[self.log_z]) && are_close(&shares, &self.filtered), "{context}");
    }
}

/// The best total and path, from rows that come three at a time.
fn streamed(chain: &Chain, trellis: &Trellis, observed: Observed) -> Option<(f64, Vec<i32>)> {
    let mut online = OnlineViterbi::new(trellis, None, observed.settings.backend);
    let mut states = Vec::new();
    for first in (0..chain.steps).step_by(3) {
        let end = chain.steps.min(first + 3);
        let matrices = if chain.is_changing { first.saturating_sub(1)..end - 1 } else { 0..0 };
        let rewards = chain.rewards.rows(first..end).unwrap();
        if online.push(trellis, &rewards, &chain.matrices.rows(matrices).unwrap(), &mut states) < end - first {
            return None;
        }
    }
    let total = online.finish(trellis, observed.timetable.stage_on(chain.steps - 1), &mut states)?;
    Some((total, states))
}

#[test]
fn every_question_agrees_with_the_plain_recurrence() {
    for (seed, mut rng) in seeds(60) {
        let chain = Chain::random(&mut rng);
        let sums = Sums::of(&chain);
        let best = greatest(chain.totals(greatest)[0][chain.steps - 1].clone());
        let mut first_ranking = None;
        for settings in settings(&mut rng).into_iter().step_by(2) {
            let context = format!("seed {seed}, {:?}, {:?}", settings.backend, settings.forced);
            let (trellis, timetable) = chain.trellis();
            let matrices = chain.is_changing.then_some(&chain.matrices as _);
            let observed = Observed { timetable: &timetable, rewards: &chain.rewards, matrices, settings };
            sums.check(&chain, &trellis, observed, &context);

            let (totals, states) = trellis.best_paths(observed, 1).unwrap();
            assert_eq!(totals, [best], "{context}");
            let best_path = (best > NONE).then_some((best, states));
            assert_eq!(streamed(&chain, &trellis, observed), best_path, "{context}");
            let ranking = trellis.n_best(observed, 4).unwrap();
            assert_eq!(ranking.first().map(|path| (path.total, path.states.clone())), best_path, "{context}");
            assert_eq!(first_ranking.get_or_insert_with(|| ranking.clone()), &ranking, "{context}");
        }
    }
}
