//! The decoder against every sequence of states.

use gamblor::viterbi::Decoder;
use gamblor::{ErrorKind, Place, Rules, Step, Table};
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
