//! Random combinations of every rule, against brute force.

use gamblor::{Batch, Edges, ErrorKind, GivenPlan, Labels, Place, Plan, Problem, Rules, Step, Table, Window};
use rand::prelude::*;

use crate::best::{assert_is_best, parts, total};
use crate::brute_force::Windows;
use crate::quarters::number;
use crate::sample::{Layout, Sample, samples, seeds};

#[test]
fn plans_and_alternatives_are_the_best_and_break_ties_as_promised() {
    let mut legal = 0;
    for (sample, _) in samples(2_500) {
        let Some(best) = sample.best(|_| true) else {
            assert_eq!(sample.problem().plan().unwrap_err().kind(), ErrorKind::NoLegalPlan, "{sample:?}");
            continue;
        };
        let plan = sample.problem().plan().unwrap_or_else(|error| panic!("{error} for {sample:?}"));
        assert_is_best(&sample, &plan, best, |_| true);
        assert!(plan.alternatives().len() <= sample.alternatives, "{sample:?}");
        if sample.schedule.prefers_late {
            let mut early = sample.clone();
            early.schedule.prefers_late = false;
            assert_eq!(parts(&early.problem().plan().unwrap()).0, parts(&plan).0, "the route differs for {sample:?}");
        }
        let mut taken = parts(&plan).1;
        for index in 0..sample.alternatives {
            let is_apart = |set: &Windows| {
                !set.is_empty() && set.iter().all(|own| taken.iter().all(|its| own.1 < its.0 || its.1 < own.0))
            };
            let best = sample.best(is_apart);
            let alternative = plan.alternatives().get(index);
            assert_eq!(best.is_some(), alternative.is_some(), "{sample:?}");
            let Some((best, alternative)) = best.zip(alternative) else { break };
            assert_is_best(&sample, alternative, best, is_apart);
            taken.extend(parts(alternative).1);
        }
        legal += 1;
    }
    assert!(legal > 1_000, "only {legal} samples have a legal plan");
}

#[test]
fn ties_hold_under_a_loose_quota_when_the_route_must_go_on() {
    for (_, mut rng) in seeds(400) {
        let mut sample = Sample::random(&mut rng);
        sample.rewards.iter_mut().flatten().flatten().for_each(|reward| *reward = rng.random_range(-1..=1));
        sample.quota = Some((None, Some(rng.random_range(2..5))));
        sample.windows = None;
        sample.step_cost = 0;
        sample.end = vec![rng.random_range(0..sample.places())];
        sample.alternatives = 2;
        let sample = sample.unambiguous();
        let Some(best) = sample.best(|_| true) else { continue };
        let plan = sample.problem().plan().unwrap();
        assert_is_best(&sample, &plan, best, |_| true);
        let mut windows = Vec::from_iter(plan.alternatives().iter().chain([&plan]).flat_map(|plan| parts(plan).1));
        windows.sort();
        assert!(windows.is_sorted_by(|one, next| one.1 < next.0), "{windows:?} overlap for {sample:?}");
    }
}

#[test]
fn the_window_that_ends_first_wins_even_if_it_is_longer_and_the_route_goes_on() {
    let cells = [1.0, -1.0, 0.0, 0.0, 2.0, 0.0, f64::NAN, 1.0, f64::NAN, 0.0];
    let edges = Edges::complete();
    let rules = Rules::new().length(2..).quota(..=3).end(Place(1));
    for rules in [&rules, &Rules::new().length(2..).quota(..=3).pin(Step(4), Place(1))] {
        let plan = Problem::new(&Table::from_cells(cells.to_vec(), 2).unwrap(), &edges, rules).unwrap().plan().unwrap();
        assert_eq!((plan.total(), parts(&plan).1), (3.into(), vec![(0, 2)]));
    }

    let twice = Table::from_cells(cells.repeat(2), 2).unwrap();
    let plans = Batch::new(&twice, Labels::numbered(5), &edges, &rules).unwrap().plan().unwrap();
    assert_eq!(plans.playing, [true, true, true, false, false].repeat(2));
}

#[test]
fn touching_windows_are_joined_down_to_the_minimum_and_no_further() {
    let table = Table::from_rows([[1]; 9]).unwrap();
    for (least, longest) in (1..5).flat_map(|least| (3..10).map(move |longest| (least, longest))) {
        let rules = Rules::new().windows(least..).rest(0).length(..=longest);
        let plan = Problem::new(&table, &Edges::line(), &rules).unwrap().plan().unwrap();
        let lengths = Vec::from_iter(plan.windows().iter().map(|window| window.length()));
        let could_join = lengths.windows(2).any(|pair| pair[0] + pair[1] <= longest);
        assert_eq!(lengths.iter().sum::<usize>(), 9);
        assert!(lengths.len() == least || (lengths.len() > least && !could_join), "{lengths:?} for {rules:?}");
    }
}

#[test]
fn the_regret_of_every_cell_is_what_pinning_it_loses() {
    for (sample, _) in samples(1_000) {
        let routes = sample.best_by_route(|_| true);
        let mut rows = Vec::new();
        let outcome = sample.problem().regret(|step, row| {
            assert_eq!(step, Step(rows.len()));
            rows.push(row.to_vec());
            Ok(())
        });
        let Some(best) = routes.iter().map(|route| route.1).max() else {
            assert_eq!((outcome.unwrap_err().kind(), rows.len()), (ErrorKind::NoLegalPlan, 0), "{sample:?}");
            continue;
        };
        let through =
            |step: usize, place| routes.iter().filter(|route| route.0[step] == Some(place)).map(|route| route.1).max();
        let row = |step| Vec::from_iter((0..sample.places()).map(|place| Some(number(best - through(step, place)?))));
        assert_eq!(rows, Vec::from_iter((0..sample.steps()).map(row)), "{sample:?}");
    }
}

#[test]
fn the_scorer_agrees_on_which_plans_are_legal_and_what_they_score() {
    for (sample, mut rng) in samples(600) {
        let problem = sample.problem();
        let routes = sample.every_route();
        let sets = sample.every_windows(0);
        let legal_routes: Vec<_> = routes.iter().filter(|route| sample.travel(route).is_some()).collect();
        for attempt in 0..40 {
            let route = legal_routes
                .choose(&mut rng)
                .copied()
                .filter(|_| attempt % 2 == 0)
                .or(routes.choose(&mut rng))
                .unwrap();
            let windows = sets
                .choose_multiple(&mut rng, 8)
                .find(|set| sample.score(route, set).is_some())
                .or(sets.choose(&mut rng))
                .unwrap();
            let given = windows.iter().map(|&(first, last)| Window { first: Step(first), last: Step(last) });
            let checked = problem.check(&GivenPlan::new(route.iter().map(|place| place.map(Place)), given));
            let expected =
                sample.score(route, windows).map(|score| total(&sample, score)).ok_or(ErrorKind::IllegalPlan);
            assert_eq!(
                checked.map(|plan| plan.total()).map_err(|error| error.kind()),
                expected,
                "{route:?} {windows:?} {sample:?}"
            );
        }
    }
}

#[test]
fn a_batch_gives_each_problem_the_plan_that_it_gets_alone() {
    for (sample, mut rng) in samples(300) {
        let sample = Sample { alternatives: 0, ..sample };
        if matches!(sample.layout, Layout::Puzzle(_)) {
            continue;
        }
        let steps = sample.steps();
        let places = sample.places();
        let edges = sample.edges();
        let rules = sample.rules();
        let cells: Vec<i32> = (0..19 * steps * places).map(|_| rng.random_range(-2..=2)).collect();
        // Closed cells make the problems differ in the periods that they pass over.
        let has_gaps = sample.schedule.per.is_some() && rng.random_bool(0.7);
        let table = |cells: &[i32]| {
            let gappy = Vec::from_iter(cells.iter().map(|&cell| if cell == 0 { f64::NAN } else { cell.into() }));
            if has_gaps { Table::from_cells(gappy, places) } else { Table::from_cells(cells.to_vec(), places) }.unwrap()
        };
        let labels = sample.schedule.labels(steps);
        let plans = Batch::new(&table(&cells), labels.clone(), &edges, &rules).unwrap().plan().unwrap();
        for (index, cells) in cells.chunks(steps * places).enumerate() {
            let one = table(cells).with_labels(labels.clone()).unwrap();
            let alone = Problem::new(&one, &edges, &rules).unwrap().plan().ok();
            let entries = alone.iter().flat_map(Plan::entries).map(Result::unwrap);
            let mut expected: Vec<_> =
                entries.map(|entry| (entry.place.map_or(-1, |place| place.0 as i32), entry.window.is_some())).collect();
            expected.resize(steps, (-1, false));
            let found = Vec::from_iter((index * steps..).take(steps).map(|at| (plans.route[at], plans.playing[at])));
            assert_eq!((plans.totals[index], found), (alone.as_ref().map(Plan::total), expected), "{sample:?}");
        }
    }
}
