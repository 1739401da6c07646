//! Every back end, layout, shape, segment length and thread count against the plain recurrence, ties included; and the
//! plain recurrence against brute force. A failure names its seed.

mod case;
#[cfg(feature = "decoders")]
mod ctc;
mod filter;
mod plain;
mod resources;
#[cfg(feature = "decoders")]
mod semiring;
mod soundness;

use case::{Case, Rewards, Sample, Size};
use gamblor_kernel::{Backend, Forced, Kernel, Lanes, Path, Rate, Settings, Stop, Value};
use plain::Plain;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

const TINY: Size = Size { steps: 5, side: 2, states: 3, duration: 3 };
const WIDE: Size = Size { steps: 40, side: 11, states: 3, duration: 3 };
const DEEP: Size = Size { steps: 50, side: 3, states: 36, duration: 4 };
const LONG: Size = Size { steps: 150, side: 2, states: 4, duration: 3 };

fn seeds(count: u64) -> impl Iterator<Item = (u64, ChaCha8Rng)> {
    let factor = std::env::var("GAMBLOR_TEST_FACTOR").map_or(1, |factor| factor.parse().unwrap());
    (0..count * factor).map(|seed| (seed, ChaCha8Rng::seed_from_u64(seed)))
}

/// For each back end, the kernel's own choices and some forced ones.
fn settings(rng: &mut ChaCha8Rng) -> Vec<Settings<'static>> {
    let mut all = Vec::new();
    for backend in Backend::all() {
        all.push(Settings { backend, threads: None, afford: &|_| true, forced: Forced::default() });
        for shape in 0..7 {
            let segment = Some(rng.random_range(1..12));
            let as_if_large = rng.random();
            let lanes = Some(
                [Lanes::States, Lanes::Cells].get(usize::wrapping_sub(shape, 5)).copied().unwrap_or(Lanes::Places),
            );
            let forced = Forced { lanes, shape: Some(shape), segment, as_if_large, witness: None };
            all.push(Settings { backend, threads: rng.random_range(1..4).try_into().ok(), afford: &|_| true, forced });
        }
    }
    all
}

fn reachable<T: Value>(totals: &[T]) -> Vec<Option<T>> {
    totals.iter().map(|&total| total.is_reachable().then_some(total)).collect()
}

fn paths_agree<T: Kernel + Sample>(size: Size, count: u64) {
    paths_agree_on(count, |rng| Case::<T>::random(rng, size));
}

fn paths_agree_on<T: Kernel + Sample>(count: u64, random: impl Fn(&mut ChaCha8Rng) -> Case<T>) {
    let mut legal = 0;
    for (seed, mut rng) in seeds(count) {
        let case = random(&mut rng);
        let expected = Plain::new(&case).path();
        legal += u64::from(expected.is_some());
        for settings in settings(&mut rng) {
            let context = format!("seed {seed}, {:?}, {:?}", settings.backend, settings.forced);
            assert_eq!(case.search(settings, T::best_path).unwrap(), expected, "{context}");
            let total = case.search(settings, T::best_total).unwrap();
            assert_eq!(total, expected.as_ref().map(|path| path.total), "{context}");
        }
    }
    assert!(3 * legal > count, "only {legal} cases have a path");
}

#[test]
fn paths_agree_in_i32() {
    paths_agree::<i32>(TINY, 200);
    paths_agree::<i32>(WIDE, 100);
    paths_agree::<i32>(DEEP, 40);
    paths_agree::<i32>(LONG, 100);
}

#[test]
fn paths_agree_in_i64() {
    paths_agree::<i64>(WIDE, 40);
    paths_agree::<i64>(DEEP, 20);
}

#[test]
fn paths_agree_in_i128() {
    paths_agree::<i128>(WIDE, 20);
    paths_agree::<i128>(DEEP, 20);
}

#[test]
fn paths_agree_in_f64() {
    paths_agree::<f64>(Size { duration: 1, ..WIDE }, 60);
    paths_agree::<f64>(DEEP, 20);
    paths_agree::<f64>(LONG, 100);
}

#[test]
fn paths_agree_while_they_spread_from_their_start() {
    let size = Size { steps: 60, side: 14, states: 2, duration: 1 };
    paths_agree_on(40, |rng| Case::<i32>::counting(rng, size));
    paths_agree_on(20, |rng| Case::<f64>::counting(rng, size));
    paths_agree_on(40, |rng| Case::<i32>::counting(rng, size).disturbed(rng));
}

#[test]
fn paths_agree_along_a_long_counter() {
    let size = Size { steps: 90, side: 3, states: 60, duration: 1 };
    paths_agree_on(20, |rng| Case::<i32>::counting(rng, size));
    paths_agree_on(10, |rng| Case::<f64>::counting(rng, size));
}

fn paths_agree_in_a_register<T: Kernel + Sample>() {
    for side in [1, 2] {
        let size = Size { steps: 200, side, states: 4 - side, duration: 1 };
        for block_steps in [3, 1_000] {
            let lent = |case: Case<T>| Case { rewards: Rewards { block_steps, ..case.rewards }, ..case };
            paths_agree_on(15, |rng| lent(Case::counting(rng, size)));
            // Among so few places, closed cells would leave these no path.
            let open = |mut case: Case<T>| {
                case.rewards.cells.iter_mut().filter(|cell| !cell.is_reachable()).for_each(|cell| *cell = T::ZERO);
                lent(case)
            };
            paths_agree_on(15, |rng| open(Case::decoding(rng, size)));
            paths_agree_on(15, |rng| open(Case::random(rng, size)));
        }
    }
}

#[test]
fn paths_agree_through_a_frame_of_a_few_cells() {
    paths_agree_in_a_register::<i32>();
    paths_agree_in_a_register::<i64>();
    paths_agree_in_a_register::<f64>();
}

#[test]
fn the_plain_recurrence_agrees_with_brute_force() {
    for (seed, mut rng) in seeds(400) {
        let case = Case::<i32>::random(&mut rng, TINY);
        assert_eq!(Plain::new(&case).path().map(|path| path.total), case.brute_force().0, "seed {seed}");
    }
}

#[test]
fn totals_through_each_cell_agree_with_brute_force() {
    for (seed, mut rng) in seeds(200) {
        let case = Case::<i32>::random(&mut rng, TINY).running_to_the_end(&mut rng);
        let expected = case.brute_force().1;
        for settings in settings(&mut rng) {
            let mut rows = Vec::new();
            let mut visit = |step, totals: &[i32]| {
                assert_eq!(step, rows.len());
                rows.push(reachable(totals));
                Ok(())
            };
            case.search(settings, |search| i32::totals_through(search, &mut visit)).unwrap();
            assert_eq!(rows, expected, "seed {seed}, {:?}", settings.forced);
        }
    }
}

#[test]
fn totals_forward_agree() {
    for (seed, mut rng) in seeds(30) {
        let case = Case::<i64>::random(&mut rng, WIDE);
        let plain = Plain::new(&case);
        let steps = rng.random_range(0..case.steps())..case.steps();
        for settings in settings(&mut rng) {
            let mut visited = Vec::new();
            let mut visit = |step, totals: &[i64]| {
                let expected: Vec<_> = (0..totals.len()).map(|place| plain.so_far(step, place)).collect();
                assert_eq!(reachable(totals), expected, "seed {seed}, step {step}");
                visited.push(step);
                Ok(())
            };
            case.search(settings, |search| i64::totals_forward(search, steps.clone(), &mut visit)).unwrap();
            assert_eq!(visited, Vec::from_iter(steps.clone()));
        }
    }
}

/// The place on each step, or −1, and whether the step is rewarded.
fn by_step<T>(path: Option<&Path<T>>, steps: usize) -> (Vec<i32>, Vec<bool>) {
    let place = |step| {
        path?.legs.iter().find(|leg| (leg.first..=leg.last).contains(&(step as u32))).map(|leg| leg.place as i32)
    };
    let rewarded = |step| path.is_some_and(|path| path.windows.iter().any(|run| run.contains(&step)));
    (0..steps).map(|step| (place(step).unwrap_or(-1), rewarded(step))).unzip()
}

fn batches_agree<T: Kernel + Sample>() {
    for (seed, mut rng) in seeds(60) {
        let mut case =
            Case::<T>::random(&mut rng, Size { steps: 12, side: 3, states: 4, duration: 1 + seed as usize % 4 / 3 });
        let steps = case.steps();
        let places = case.model.places;
        let count = if seed % 30 == 0 { 700 } else { rng.random_range(1..40) };
        let stacked = Rewards::<T>::random(&mut rng, steps * count, places);
        let mut totals = Vec::new();
        let mut route = Vec::new();
        let mut rewarded = Vec::new();
        for cells in stacked.cells.chunks(steps * places) {
            case.rewards.cells = cells.to_vec();
            let path = Plain::new(&case).path();
            let steps = by_step(path.as_ref(), steps);
            totals.push(path.map(|path| path.total));
            route.extend(steps.0);
            rewarded.extend(steps.1);
        }
        case.rewards = stacked;
        let all_lanes = [None, Some(Lanes::Cells), Some(Lanes::Places)];
        for (backend, lanes) in Backend::all().into_iter().flat_map(|backend| all_lanes.map(|lanes| (backend, lanes))) {
            let forced = Forced { lanes, as_if_large: true, ..Forced::default() };
            let settings =
                Settings { backend, threads: rng.random_range(1..4).try_into().ok(), afford: &|_| true, forced };
            let paths = case.search(settings, |search| T::best_paths(search, count)).unwrap();
            assert_eq!(
                (&reachable(&paths.totals), &paths.places, &paths.in_window),
                (&totals, &route, &rewarded),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn batches_agree_with_their_problems_one_by_one() {
    batches_agree::<i32>();
    batches_agree::<i64>();
    batches_agree::<f64>();
}

#[test]
fn decoders_agree() {
    paths_agree_on(150, |rng| Case::<f64>::decoding(rng, Size { steps: 30, side: 6, states: 1, duration: 1 }));
}

#[test]
fn a_reward_beyond_the_limit_is_caught_wherever_a_path_could_earn_it() {
    for (seed, mut rng) in seeds(60) {
        let mut case = Case::<i32>::random(&mut rng, Size { duration: 1, ..WIDE });
        case.model.states.last_mut().unwrap().get_or_insert(Rate::PLAIN);
        case.rewards.limit = Some(1_000);
        case.rewards.cells.iter_mut().for_each(|cell| *cell = rng.random_range(-1_000..=1_000));
        let all = settings(&mut rng);
        assert!(all.iter().all(|&settings| case.search(settings, i32::best_path).is_ok()), "seed {seed}");
        let plain = Plain::new(&case);
        let cell = rng.random_range(0..case.rewards.cells.len());
        let path = plain.path();
        let is_reached = plain.so_far(cell / case.model.places, cell % case.model.places).is_some();
        case.rewards.cells[cell] = *[1_001, -1_001, i32::MAX, i32::MIN].choose(&mut rng).unwrap();
        for settings in all {
            match case.search(settings, i32::best_path) {
                Ok(found) => {
                    assert!(!is_reached && case.timetable.stage_on(0).gate.is_some() && found == path, "seed {seed}")
                }
                Err(stop) => assert!(matches!(stop, Stop::TooNarrow), "seed {seed}"),
            }
        }
    }
}
