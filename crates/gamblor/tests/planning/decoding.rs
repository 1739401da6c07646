//! The decoder against every sequence of states.

use gamblor::Resources;
use gamblor::viterbi::{DecodeError, Decoder, Model, Sequences, forced_align, merge_tokens};
use rand::prelude::*;

use crate::sample::seeds;

/// A small model, its rules and one sequence. Scores are whole, so that sums are exact and ties are many.
struct Case {
    states: usize,
    steps: usize,
    transition: Vec<f64>,
    init: Vec<f64>,
    log_prob: Vec<f32>,
    min_stay: usize,
    max_moves: usize,
    pins: Vec<(usize, usize)>,
}

impl Case {
    fn random(rng: &mut impl Rng) -> Self {
        let states = *[1, 2, 3, 4, 9].choose(rng).unwrap();
        let steps = rng.random_range(1..=if states == 9 { 3 } else { 5 });
        let mut scores = |count| -> Vec<f64> {
            (0..count).map(|_| *[0.0, -1.0, -1.0, -2.0, -2.0, f64::NEG_INFINITY].choose(rng).unwrap()).collect()
        };
        Self {
            states,
            steps,
            transition: scores(states * states),
            init: scores(states),
            log_prob: scores(steps * states).into_iter().map(|score| score as f32).collect(),
            min_stay: if rng.random_bool(0.3) { rng.random_range(1..4) } else { 1 },
            max_moves: if rng.random_bool(0.3) { rng.random_range(0..3) } else { usize::MAX },
            pins: Vec::from_iter(
                rng.random_bool(0.3).then(|| (rng.random_range(0..steps), rng.random_range(0..states))),
            ),
        }
    }

    /// The model as a dense one and as a sparse one.
    fn decoders(&self) -> [Decoder; 2] {
        let states = self.states;
        let entries = self.transition.iter().enumerate().map(|(pair, &score)| (pair / states, pair % states, score));
        [Model::dense(states, &self.transition), Model::sparse(states, entries)].map(|model| {
            model.log_init(&self.init).min_stay(&[self.min_stay]).max_moves(self.max_moves).as_given().build().unwrap()
        })
    }

    fn score(&self, path: &[usize]) -> f64 {
        let arrivals = || (1..self.steps).filter(|&step| path[step] != path[step - 1]);
        let stays_long_enough = |step: usize| path[step..].iter().take(self.min_stay).all(|&state| state == path[step]);
        let is_pinned = self.pins.iter().all(|&(step, state)| path[step] == state);
        if !arrivals().all(stays_long_enough) || arrivals().count() > self.max_moves || !is_pinned {
            return f64::NEG_INFINITY;
        }
        let moves: f64 = path.windows(2).map(|pair| self.transition[pair[0] * self.states + pair[1]]).sum();
        let seen: f32 = (0..self.steps).map(|step| self.log_prob[step * self.states + path[step]]).sum();
        self.init[path[0]] + moves + f64::from(seen)
    }

    /// The possible paths and their scores. Of equal ones, the lowest from the last step backwards comes first.
    fn paths(&self) -> Vec<(f64, Vec<i32>)> {
        let digits =
            |code: usize| Vec::from_iter((0..self.steps as u32).map(|step| code / self.states.pow(step) % self.states));
        let all = (0..self.states.pow(self.steps as u32)).map(digits);
        let scored = all.map(|path| (self.score(&path), path.into_iter().map(|state| state as i32).collect()));
        scored.filter(|(score, _)| score.is_finite()).collect()
    }
}

#[test]
fn every_question_agrees_with_all_the_paths_that_obey_the_rules() {
    for (seed, mut rng) in seeds(500) {
        let case = Case::random(&mut rng);
        let paths = case.paths();
        let sequence = Sequences::new(&case.log_prob, case.states).pins(&case.pins);
        for decoder in case.decoders() {
            let Some(best) = paths.iter().reduce(|best, next| if next.0 > best.0 { next } else { best }) else {
                assert!(matches!(decoder.viterbi(sequence), Err(DecodeError::NoPath { .. })), "seed {seed}");
                continue;
            };
            let found = decoder.viterbi(sequence).unwrap();
            assert!(paths.contains(&(best.0, found.states.clone())), "seed {seed}");
            assert_eq!([found.scores, decoder.score(sequence, &found.states).unwrap()], [[best.0]; 2], "seed {seed}");
            assert!(case.min_stay > 1 || case.max_moves < usize::MAX || found.states == best.1, "seed {seed}");

            let log_z = paths.iter().map(|(score, _)| score.exp()).sum::<f64>().ln();
            for sums in [decoder.posteriors(sequence), decoder.filter(sequence)] {
                assert!((sums.unwrap().log_z[0] - log_z).abs() < 1e-12, "seed {seed}");
            }
            let drawn = decoder.sample(sequence, 1, || rng.random()).unwrap();
            assert!(paths.iter().any(|(_, path)| *path == drawn), "seed {seed}");

            let mut stream = decoder.stream(None).unwrap().pins(&case.pins).unwrap();
            let rows = case.log_prob.chunks(2 * case.states).map(|rows| Sequences::new(rows, case.states));
            let mut streamed: Vec<i32> = rows.flat_map(|rows| stream.push(rows).unwrap()).collect();
            streamed.extend(stream.finish().unwrap());
            assert!(paths.contains(&(best.0, streamed)), "seed {seed}");
        }
    }
}

#[test]
fn a_batch_with_changing_transitions_shared_columns_and_limits() {
    // State 1 scores column 0, and may last two steps. Matrix 1 charges for every change.
    let stack = [0.0, 0.0, 0.0, 0.0, 0.0, -9.0, -9.0, 0.0];
    let model = Model::changing(2, &stack).emission(&[2, 0]).max_stay(&[9, 2]).log_final(&[0.5, 0.0]);
    let decoder = model.clone().build().unwrap();
    let log_prob = [1.0, 7.0, 0.0].repeat(6);
    let batch = Sequences::new(&log_prob, 3).padded(2).lengths(&[3, 1]).transition_index(&[0, 1, 5, 5]);
    let paths = decoder.viterbi(batch).unwrap();
    assert_eq!((paths.scores, paths.states), (vec![2.0, 1.0], vec![0, 1, 1, 1, -1, -1]));

    let sums = decoder.posteriors(batch.end(&[0])).unwrap();
    assert!((sums.log_z[1] - 0.5).abs() < 1e-12);
    assert_eq!(sums.probabilities[6..], [1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);

    let one = Sequences::new(&log_prob, 3).transition_index(&[0; 5]);
    let best = model.strict().min_stay(&[4, 2]).build().unwrap().n_best(one, 9).unwrap();
    let best = Vec::from_iter(best.into_iter().map(|path| (path.score, path.states)));
    assert_eq!(best, [(2.5, vec![1, 1, 0, 0, 0, 0]), (2.0, vec![0, 0, 0, 0, 1, 1]), (0.5, vec![0; 6])]);
}

#[test]
fn sizes_that_do_not_fit_are_shape_errors() {
    let model = Model::dense(2, &[0.0; 4]);
    let decoder = model.clone().build().unwrap();
    let all = Sequences::new(&[0.0; 8], 2);
    let decode = |sequences| decoder.viterbi(sequences).map(drop);
    let errors = [
        (Model::dense::<f64>(0, &[]).build().map(drop), "not 0"),
        (Model::dense(2, &[0.0; 3]).build().map(drop), "has 3 numbers, but needs 2 × 2"),
        (Model::changing(2, &[0.0; 5]).build().map(drop), "whole rows of 4"),
        (model.clone().min_stay(&[1, 2, 3]).build().map(drop), "each of the 2 states, not 3"),
        (decode(Sequences::new(&[0.0; 3], 3)), "has 2 states"),
        (decode(Sequences::new(&[0.0; 3], 2)), "whole rows of 2"),
        (decode(Sequences::new(&[0.0; 3], 0)), "no columns"),
        (decode(all.lengths(&[usize::MAX, 5])), "must sum to the 4 steps"),
        (decode(all.padded(0)), "among 0 sequences"),
        (decode(all.padded(2).lengths(&[2])), "each of the 2 sequences"),
        (decoder.n_best(all.padded(2), 1).map(drop), "not a batch"),
        (decoder.score(all, &[0]).map(drop), "has 4 rows"),
        (decoder.stream(None).unwrap().push(all.padded(2)).map(drop), "one sequence"),
        (decoder.posteriors_into(all, &mut [0.0; 8], Some(&mut [0.0])).map(drop), "room for 4"),
        (model.emission(&[0, 2]).build().unwrap().viterbi(all).map(drop), "`emission[1]` is 2"),
        (forced_align(all, &[&[1, 1, 1]], 0, &Resources::new()).map(drop), "5 frames are needed"),
        (merge_tokens(&[1], &[0.0; 2], 0).map(drop), "2 scores"),
    ];
    for (outcome, words) in errors {
        assert!(matches!(&outcome, Err(DecodeError::Shape(message)) if message.contains(words)), "{outcome:?}");
    }
}

#[test]
fn wrong_numbers_are_value_errors_that_give_their_position() {
    let model = Model::dense(2, &[0.0; 4]);
    let decoder = model.clone().build().unwrap();
    let all = Sequences::new(&[0.0; 8], 2);
    let decode = |sequences| decoder.viterbi(sequences).map(drop);
    let align = |targets, blank| forced_align(all, &[targets], blank, &Resources::new()).map(drop);
    let errors = [
        (Model::dense(2, &[0.0, 0.0, f64::NAN, 0.0]).build().map(drop), "`log_transition[1, 0]` is NaN"),
        (Model::dense(2, &[0.5; 4]).build().map(drop), "holds probabilities"),
        (Model::sparse(2, [(0, 2, 0.0)]).build().map(drop), "only 2 states"),
        (model.clone().log_init(&[0.0, f64::INFINITY]).build().map(drop), "`log_init[1]` is inf"),
        (model.max_stay(&[1, 0]).build().map(drop), "`max_stay[1]` must be at least 1"),
        (decode(Sequences::new(&[0.0, 0.0, f32::NAN, 0.0], 2)), "row 1, state 0: `log_prob[1, 0]` is NaN"),
        (decode(all.padded(2).lengths(&[2, 3])), "`lengths[1]` is 3"),
        (decode(all.padded(2).pins(&[(2, 0)])), "no step 2"),
        (decode(all.end(&[2])), "no state 2"),
        (decoder.score(all, &[0, 0, 2, 0]).map(drop), "`states[2]` is 2"),
        (align(&[1], 2), "`blank` is 2"),
        (align(&[1, 0], 0), "`targets[1]` is 0"),
    ];
    for (outcome, words) in errors {
        assert!(matches!(&outcome, Err(DecodeError::Value(message)) if message.contains(words)), "{outcome:?}");
    }
}
