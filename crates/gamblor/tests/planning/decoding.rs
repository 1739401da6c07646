//! The decoder against every sequence of states.

use gamblor::viterbi::{Decoder, Sequences, forced_align};
use gamblor::{ErrorKind, Place, Resources, Rules, Step, Table};
use rand::prelude::*;

use crate::sample::seeds;

#[test]
fn the_decoded_states_are_the_likeliest_that_obey_the_rules() {
    for (seed, mut rng) in seeds(500) {
        let states = *[1, 2, 3, 4, 9].choose(&mut rng).unwrap();
        let steps = rng.random_range(1..=if states == 9 { 3 } else { 5 });
        let mut logarithms = |count| {
            Vec::from_iter(
                (0..count).map(|_| *[0.0, -1.0, -1.0, -2.0, -2.0, f64::NEG_INFINITY].choose(&mut rng).unwrap()),
            )
        };
        let (transition, init, seen) = (logarithms(states * states), logarithms(states), logarithms(steps * states));
        let (min_stay, max_moves) = (
            rng.random_bool(0.3).then(|| rng.random_range(1..4)),
            rng.random_bool(0.3).then(|| rng.random_range(0..3)),
        );
        let pin = rng.random_bool(0.3).then(|| (rng.random_range(0..steps), rng.random_range(0..states)));

        let score = |path: &[usize]| {
            let arrivals = || (1..steps).filter(|&step| path[step] != path[step - 1]);
            let stays = arrivals()
                .all(|step| path[step..].iter().take(min_stay.unwrap_or(1)).all(|&state| state == path[step]));
            let obeys = stays
                && arrivals().count() <= max_moves.unwrap_or(steps)
                && pin.is_none_or(|(step, state)| path[step] == state);
            let moves = path.windows(2).map(|pair| transition[pair[0] * states + pair[1]]).sum::<f64>();
            Some(init[path[0]] + moves + (0..steps).map(|step| seen[step * states + path[step]]).sum::<f64>())
                .filter(|sum| obeys && sum.is_finite())
        };
        // Counting up with the last step as the highest digit meets the lowest of equal paths first.
        let paths = (0..states.pow(steps as u32))
            .map(|code| Vec::from_iter((0..steps as u32).map(|step| code / states.pow(step) % states)));
        let expected = paths
            .filter_map(|path| Some((score(&path)?, path)))
            .reduce(|best, next| if next.0 > best.0 { next } else { best });

        let mut rules = min_stay.into_iter().fold(Rules::new(), Rules::min_stay);
        rules = max_moves.into_iter().fold(rules, Rules::max_moves);
        rules = pin.into_iter().fold(rules, |rules, (step, state)| rules.pin(Step(step), Place(state)));
        let listed = transition.iter().enumerate().map(|(pair, &logarithm)| (pair / states, pair % states, logarithm));
        for decoder in [Decoder::dense(&transition, &init), Decoder::sparse(listed, &init)] {
            let decoded = decoder.unwrap().decode(&Table::from_cells(seen.clone(), states).unwrap(), &rules);
            let Some((best, path)) = &expected else {
                assert_eq!(decoded.unwrap_err().kind(), ErrorKind::NoLegalPlan, "seed {seed}");
                continue;
            };
            let decoded = decoded.unwrap();
            let found = Vec::from_iter(decoded.states.iter().map(|&state| state as usize));
            assert_eq!((decoded.log_probability, score(&found)), (*best, Some(*best)), "seed {seed}");
            assert!(min_stay.is_some() || max_moves.is_some() || found == *path, "seed {seed}");
        }
    }
}

#[test]
fn a_malformed_model_or_table_is_refused() {
    let (transition, init) = ([-1.0; 4], [0.0; 2]);
    let decode = |seen: Vec<f64>, states, rules| {
        Decoder::dense(&transition, &init)?.decode(&Table::from_cells(seen, states)?, &rules)
    };
    let errors = [
        (Decoder::dense(&[], &[]).map(drop), "not 0"),
        (Decoder::dense(&transition[1..], &init).map(drop), "2 × 2 transitions, not 3"),
        (Decoder::dense(&[0.0, 0.0, f64::NAN, 0.0], &init).map(drop), "from 1 to 0: NaN"),
        (Decoder::dense(&transition, &[0.0, f64::INFINITY]).map(drop), "state 1: inf"),
        (Decoder::sparse([(0, 2, 0.0)], &init).map(drop), "only 2 states"),
        (decode(vec![0.0; 3], 3, Rules::new()).map(drop), "has 2 states"),
        (decode(vec![0.0, 0.0, f64::NAN, 0.0], 2, Rules::new()).map(drop), "step 1, place 1: NaN"),
        (decode(vec![0.0, f64::INFINITY], 2, Rules::new()).map(drop), "inf"),
        (decode(vec![0.0; 2], 2, Rules::new().move_cost(1)).map(drop), "takes no rules but"),
    ];
    for (outcome, words) in errors {
        let error = outcome.unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_batch_with_changing_transitions_shared_columns_and_limits() {
    // State 1 scores column 0, and may last two steps. Matrix 1 charges for every change.
    let stack = Table::from_cells(vec![0.0, 0.0, 0.0, 0.0, 0.0, -9.0, -9.0, 0.0], 4).unwrap();
    let decoder = Decoder::changing(&stack, &[0.0, 0.0]).unwrap().with_emission(&[2, 0]).unwrap();
    let decoder = decoder.with_max_stay(&[9, 2]).unwrap().with_final(&[0.5, 0.0]).unwrap();
    let seen = Table::from_rows([[1, 7, 0]; 6]).unwrap();
    let batch = Sequences::new(&seen).padded(3).lengths(&[3, 1]).transition_index(&[0, 1, 5, 5]);
    let paths = decoder.viterbi(batch, &Rules::new()).unwrap();
    assert_eq!((paths.scores, paths.states), (vec![2.0, 1.0], vec![0, 1, 1, 1, -1, -1]));

    let sums = decoder.posteriors(batch, &Rules::new().end(Place(0))).unwrap();
    assert!((sums.log_z[1] - 0.5).abs() < 1e-12);
    assert_eq!(sums.shares[6..], [1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);

    let one = Sequences::new(&seen).transition_index(&[0; 5]);
    let best = decoder.strict().with_min_stay(&[4, 2]).unwrap().n_best(one, &Rules::new(), 9).unwrap();
    let best = Vec::from_iter(best.into_iter().map(|path| (path.log_probability, path.states)));
    assert_eq!(best, [(2.5, vec![1, 1, 0, 0, 0, 0]), (2.0, vec![0, 0, 0, 0, 1, 1]), (0.5, vec![0; 6])]);
}

#[test]
fn sequences_and_targets_that_do_not_fit_are_refused() {
    let decoder = Decoder::dense(&[0.0; 4], &[0.0; 2]).unwrap();
    let seen = Table::from_cells(vec![0.0; 8], 2).unwrap();
    let (all, decode) = (Sequences::new(&seen), |sequences| decoder.viterbi(sequences, &Rules::new()).map(drop));
    let align = |targets, blank| forced_align(&seen, targets, blank, &Resources::new()).map(drop);
    let errors = [
        (decode(all.lengths(&[usize::MAX, 5])), "must sum to the 4 steps"),
        (decode(all.padded(0)), "whole sequences of 0"),
        (decode(all.padded(2).lengths(&[2])), "1 number, for 2 sequences"),
        (decode(all.padded(2).lengths(&[2, 3])), "`lengths[1]` is 3"),
        (decoder.viterbi(all.padded(2), &Rules::new().pin(Step(2), Place(0))).map(drop), "no step 2"),
        (decoder.n_best(all.padded(2), &Rules::new(), 1).map(drop), "not a batch"),
        (decoder.clone().with_emission(&[0, 2]).unwrap().decode(&seen, &Rules::new()).map(drop), "`emission[1]` is 2"),
        (decoder.clone().with_min_stay(&[1, 2, 3]).map(drop), "has 3 numbers"),
        (decoder.clone().with_max_stay(&[1, 0]).map(drop), "`max_stay[1]` must be at least 1"),
        (align(&[1], 2), "`blank` is 2"),
        (align(&[1, 0], 0), "`targets[1]` is 0, which is the blank"),
        (align(&[1, 1, 1], 0), "5 frames are needed"),
    ];
    for (outcome, words) in errors {
        let error = outcome.unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(words), "{error}");
    }
}
