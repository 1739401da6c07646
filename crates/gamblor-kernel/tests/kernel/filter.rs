//! Dense products of doubles, which are filtered in 16 bits, on weights and totals that are built to mislead the filter.

use gamblor_kernel::{Backend, Forced, Graph, Kernel, Lanes, Settings};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::case::{Case, Rewards, Size};
use crate::plain::Plain;
use crate::{reachable, seeds};

/// The dense product's index among the shapes.
const DENSE: usize = 2;

/// Each gives a number of about this size, or less.
const KINDS: [fn(&mut ChaCha8Rng) -> f64; 9] = [
    |rng| rng.random::<f64>().ln(),
    |rng| (-rng.random::<f64>().ln()).ln(),
    // Nearly all ties; many ties; and sums that differ only in their last bits.
    |rng| if rng.random_bool(0.15) { -1.0 } else { 0.0 },
    |rng| f64::from(rng.random_range(-30..=0)) * 0.1,
    |rng| f64::from(rng.random_range(-30..=0)) * 0.1 + rng.random::<f64>() * 1e-14,
    // Differences of about one tick.
    |rng| if rng.random_bool(0.2) { -1.0 } else { rng.random::<f64>() * -3e-3 },
    |rng| if rng.random_bool(0.7) { f64::NEG_INFINITY } else { -rng.random::<f64>() },
    |rng| if rng.random_bool(0.03) { -1e18 } else { -rng.random::<f64>() },
    |rng| -(10f64.powf(rng.random_range(-30.0..30.0))),
];

fn case(rng: &mut ChaCha8Rng) -> Case<f64> {
    let mut case = Case::<f64>::decoding(rng, Size { steps: 8, side: 1, states: 1, duration: 1 });
    let places = rng.random_range(40..140);
    let unit = *[1.0, 1.0, 1.0, 1e-305, 1e250].choose(rng).unwrap();
    // Some targets are far dearer than others, or cannot be entered at all.
    let lift = *[0.0, 0.0, 0.1, 50.0, 1e7, 1e15].choose(rng).unwrap();
    let lifts: Vec<_> = (0..places)
        .map(|_| if rng.random_bool(0.02) { f64::NEG_INFINITY } else { lift * rng.random::<f64>() })
        .collect();
    let weight = KINDS.choose(rng).unwrap();
    let reward = KINDS.choose(rng).unwrap();
    let matrix: Vec<_> = (0..places * places).map(|pair| (weight(rng) + lifts[pair % places]) * unit).collect();
    let into = |target: usize| {
        let all = (0..places).map(|source| (source, matrix[source * places + target]));
        all.filter(|edge| edge.0 != target && edge.1.is_finite()).collect()
    };
    // Rewards that undo the lifts keep the totals close, so that few sources are pruned.
    let spread = *[0.0, 1e-3, 0.1, 1.0].choose(rng).unwrap();
    let base = *[0.0, 0.0, 1e12].choose(rng).unwrap();
    let mut cell = |cell: usize| match reward(rng) {
        f64::NEG_INFINITY => f64::NEG_INFINITY,
        reward => (base + reward * spread - lifts[cell % places].max(0.0)) * unit,
    };
    case.rewards = Rewards { cells: (0..case.steps() * places).map(&mut cell).collect(), places, ..case.rewards };
    let sticky = *[0.0, 0.0, 1.0].choose(rng).unwrap() * unit;
    case.model.stay = Some((0..places).map(|place| matrix[place * (places + 1)] + sticky).collect());
    case.model.places = places;
    case.model.begin = None;
    case.model.end = None;
    case.model.graphs = [Graph::matrix(places, &matrix)].into();
    case.moves = vec![(0..places).map(into).collect()];
    case.running_to_the_end(rng)
}

#[test]
fn every_total_of_a_filtered_product_is_exact() {
    for (seed, mut rng) in seeds(300) {
        let case = case(&mut rng);
        let plain = Plain::new(&case);
        for backend in Backend::all() {
            let lanes = Some(Lanes::Places);
            let shape = Some(DENSE);
            let as_if_large = rng.random_bool(0.2);
            let forced = Forced { lanes, shape, as_if_large, ..Forced::default() };
            let settings = Settings { backend, threads: 2.try_into().ok(), afford: &|_| true, forced };
            let mut visit = |step, totals: &[f64]| {
                let expected: Vec<_> = (0..totals.len()).map(|place| plain.so_far(step, place)).collect();
                assert_eq!(reachable(totals), expected, "seed {seed}, step {step}, {backend:?}");
                Ok(())
            };
            case.search(settings, |search| f64::totals_forward(search, 0..case.steps(), &mut visit)).unwrap();
        }
    }
}
