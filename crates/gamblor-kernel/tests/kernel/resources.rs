//! Memory and threads change no result, and the ways of working that they call for are really taken.

use std::sync::atomic::Ordering::Relaxed;

use gamblor_kernel::{Backend, Forced, Graph, Kernel, Lanes, Model, Settings, Stage, Stop, Timetable, Witness};

use crate::case::{Case, Rewards, Size};
use crate::plain::Plain;
use crate::{TINY, seeds};

#[test]
fn less_memory_gives_the_same_path_by_computing_more_until_it_is_refused() {
    for lanes in [Lanes::Places, Lanes::States, Lanes::Cells] {
        let mut tightened = 0;
        for (seed, mut rng) in seeds(12) {
            let case = Case::<i32>::decoding(&mut rng, Size { steps: 300, side: 3, ..TINY });
            let expected = Plain::new(&case).path();
            let mut replays = Vec::new();
            for budget in std::iter::successors(Some(1 << 20), |budget| Some(budget * 3 / 4)) {
                let afford = move |bytes| bytes <= budget;
                let witness = Witness::default();
                let forced = Forced { lanes: Some(lanes), witness: Some(&witness), ..Forced::default() };
                let settings = Settings { backend: Backend::chosen(), threads: None, afford: &afford, forced };
                match case.search(settings, i32::best_path) {
                    Ok(path) => assert_eq!(path, expected, "seed {seed}"),
                    Err(Stop::Memory(needed)) if needed > budget => break,
                    Err(stop) => panic!("seed {seed}: {stop:?}"),
                }
                replays.push(witness.replays.load(Relaxed));
            }
            assert_eq!(replays[0], 0, "seed {seed}: with room to spare, nothing is computed twice");
            tightened += usize::from(replays[replays.len() - 1] > 0);
        }
        assert!(tightened >= 3, "{lanes:?}: only {tightened} cases were computed again under a tight budget");
    }
}

#[test]
fn threads_that_share_each_step_give_the_same_path() {
    for (seed, mut rng) in seeds(8) {
        let mut cases = std::iter::repeat_with(|| Case::<f64>::random(&mut rng, Size { steps: 12, side: 14, ..TINY }));
        let case = cases
            .find(|case| case.model.places > 8 * 8 && case.steps() > 4 && case.timetable.stage_on(0).gate.is_none());
        let case = case.unwrap();
        let witness = Witness::default();
        let forced =
            Forced { lanes: Some(Lanes::Places), as_if_large: true, witness: Some(&witness), ..Forced::default() };
        let settings = Settings { backend: Backend::chosen(), threads: 2.try_into().ok(), afford: &|_| true, forced };
        assert_eq!(case.search(settings, f64::best_path).unwrap(), Plain::new(&case).path(), "seed {seed}");
        // The first step after the beginning is computed alone.
        assert!(witness.parts_helped.load(Relaxed) >= case.steps() - 2, "seed {seed}");
    }
}

#[test]
fn a_long_chain_of_places_keeps_checkpoints_and_no_pointers() {
    let places = 5_000;
    let (_, mut rng) = seeds(1).next().unwrap();
    let short = Case::<f64>::decoding(&mut rng, TINY);
    let graphs = [Graph::listed(places, 1, (1..places as u32).map(|place| (place - 1, place, 0.0)).collect())].into();
    let model = Model { places, graphs, stay: None, begin: None, end: None, ..short.model };
    let mut timetable = Timetable::default();
    for (arcs, steps) in [(0, 1), (1, 300)] {
        let stage = timetable.add(Stage { arcs, final_states: [0].into(), ..Stage::default() });
        timetable.push(stage, steps);
    }
    let rewards = Rewards { cells: vec![1.0; 301 * places], places, block_steps: 8, limit: None };
    let case = Case { model, timetable, moves: Vec::new(), rewards };
    let witness = Witness::default();
    let forced = Forced { witness: Some(&witness), ..Forced::default() };
    let settings = Settings { backend: Backend::chosen(), threads: None, afford: &|_| true, forced };
    assert_eq!(case.search(settings, f64::best_path).unwrap().unwrap().total, 301.0);
    assert!(witness.replays.load(Relaxed) > 0);
}
