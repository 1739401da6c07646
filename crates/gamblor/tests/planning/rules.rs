//! Random combinations of every rule, against brute force.

use gamblor::{
    Batch, Edges, ErrorKind, GivenPlan, Labels, Number, Place, Plan, Problem, Rules, Shell, Step, Table, Window, write,
};
use rand::prelude::*;

use crate::brute_force::{Route, Windows};
use crate::sample::{Layout, Sample, number, seeds};

fn total(sample: &Sample, score: i64) -> Number {
    number(if sample.minimize { -score } else { score })
}

fn parts(plan: &Plan) -> (Route, Windows) {
    let route = (0..plan.problem().table().steps()).map(|step| plan.place_on(Step(step)).map(|place| place.0));
    (route.collect(), plan.windows().iter().map(|window| (window.first.0, window.last.0)).collect())
}

/// Checks that the plan is legal and scores `best`, step by step too, and that it breaks ties as promised.
fn assert_is_best(sample: &Sample, plan: &Plan, best: i64, wanted: impl Fn(&Windows) -> bool) {
    let (route, windows) = parts(plan);
    let context = format!("{route:?} {windows:?} for {sample:?}");
    assert_eq!((sample.score(&route, &windows), plan.total()), (Some(best), total(sample, best)), "{context}");
    let entries: Vec<_> = plan.entries().map(Result::unwrap).collect();
    let net =
        |entry: &gamblor::Entry| entry.reward.to_f64() + if sample.minimize { 1.0 } else { -1.0 } * entry.cost.to_f64();
    assert_eq!(entries.iter().map(net).sum::<f64>(), plan.total().to_f64(), "{context}");
    assert_eq!(entries.last().unwrap().running, plan.total(), "{context}");
    assert_eq!(Vec::from_iter(entries.iter().map(|entry| entry.place.map(|place| place.0))), route, "{context}");

    let is_as_good =
        |route: &[Option<usize>], windows: &Windows| wanted(windows) && sample.score(route, windows) == Some(best);
    let staying = |from: usize, to: usize| {
        Vec::from_iter((0..route.len()).map(|step| route[if (from..=to).contains(&step) { from } else { step }]))
    };
    for from in windows.last().map_or(0, |window| window.1)..route.len() {
        let resting = staying(from, route.len());
        assert!(resting == route || !is_as_good(&resting, &windows), "it moves after the last window: {context}");
    }
    for to in 0..=windows.first().map_or(route.len() - 1, |window| window.0) {
        for from in (0..to).filter(|&from| route[from] == route[to]) {
            assert!(staying(from, to) == route || !is_as_good(&staying(from, to), &windows), "it wanders: {context}");
        }
    }
    assert!(
        windows.is_empty() || sample.best(|set| set.is_empty() && wanted(set)) != Some(best),
        "it plays for nothing: {context}"
    );
    if let [(_, last)] = windows[..] {
        let mut sooner = (0..last).flat_map(|last| (0..=last).map(move |first| vec![(first, last)]));
        assert!(!sooner.any(|window| is_as_good(&route, &window)), "an equal window ends first: {context}");
    }
    for index in (1..windows.len()).filter(|&index| windows[index - 1].1 + 1 == windows[index].0) {
        let mut joined = windows.clone();
        joined[index - 1].1 = joined.remove(index).1;
        assert!(!is_as_good(&route, &joined), "touching windows could be one: {context}");
    }
}

#[test]
fn plans_and_alternatives_are_the_best_and_break_ties_as_promised() {
    let mut legal = 0;
    for (_, mut rng) in seeds(2_500) {
        let sample = Sample::random(&mut rng);
        let Some(best) = sample.best(|_| true) else {
            assert_eq!(sample.problem().plan().unwrap_err().kind(), ErrorKind::NoLegalPlan, "{sample:?}");
            continue;
        };
        let plan = sample.problem().plan().unwrap_or_else(|error| panic!("{error} for {sample:?}"));
        assert_is_best(&sample, &plan, best, |_| true);
        assert!(plan.alternatives().len() <= sample.alternatives, "{sample:?}");
        let mut taken = parts(&plan).1;
        for index in 0..sample.alternatives {
            let is_apart = |set: &Windows| {
                !set.is_empty() && set.iter().all(|own| taken.iter().all(|its| own.1 < its.0 || its.1 < own.0))
            };
            let (best, alternative) = (sample.best(is_apart), plan.alternatives().get(index));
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
        (sample.quota, sample.windows, sample.step_cost) = (Some((None, Some(rng.random_range(2..5)))), None, 0);
        (sample.end, sample.alternatives) = (vec![rng.random_range(0..sample.places())], 2);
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
    let (edges, rules) = (Edges::complete(), Rules::new().length(2..).quota(..=3).end(Place(1)));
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
fn the_text_compares_with_the_best_plans_that_never_move_and_that_begin_at_once() {
    for (_, mut rng) in seeds(300) {
        let sample = Sample::random(&mut rng);
        let (Ok(plan), mut text) = (sample.problem().plan(), Vec::new()) else { continue };
        write::text(&plan, write::Style::new(Shell::CommandLine), &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let still = Sample { max_moves: Some(0), ..sample.clone() }.best(|_| sample.places() > 1);
        let at_once = sample.best(|windows| windows.first().is_some_and(|window| window.0 == 0));
        for (rival, best) in [("never moves", still), ("begins at once", at_once)] {
            let said = text.split_once(&format!("{rival} gives ")).and_then(|(_, rest)| rest.split_once(','));
            let said = said.map(|(total, _)| total.parse::<Number>().unwrap());
            assert_eq!(said, best.map(|best| total(&sample, best)), "{text} for {sample:?}");
        }
    }
}

#[test]
fn the_regret_of_every_cell_is_what_pinning_it_loses() {
    for (_, mut rng) in seeds(1_000) {
        let sample = Sample::random(&mut rng);
        let (routes, mut rows) = (sample.best_by_route(|_| true), Vec::new());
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
    for (_, mut rng) in seeds(600) {
        let sample = Sample::random(&mut rng);
        let (problem, routes, sets) = (sample.problem(), sample.every_route(), sample.every_windows(0));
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
    for (_, mut rng) in seeds(300) {
        let sample = Sample { alternatives: 0, ..Sample::random(&mut rng) };
        if matches!(sample.layout, Layout::Puzzle(_)) {
            continue;
        }
        let (steps, places, edges, rules) = (sample.steps(), sample.places(), sample.edges(), sample.rules());
        let cells: Vec<i32> = (0..19 * steps * places).map(|_| rng.random_range(-2..=2)).collect();
        let stacked = Table::from_cells(cells.clone(), places).unwrap();
        let plans = Batch::new(&stacked, Labels::numbered(steps), &edges, &rules).unwrap().plan().unwrap();
        for (index, cells) in cells.chunks(steps * places).enumerate() {
            let alone =
                Problem::new(&Table::from_cells(cells.to_vec(), places).unwrap(), &edges, &rules).unwrap().plan().ok();
            let entries = alone.iter().flat_map(Plan::entries).map(Result::unwrap);
            let mut expected: Vec<_> =
                entries.map(|entry| (entry.place.map_or(-1, |place| place.0 as i32), entry.window.is_some())).collect();
            expected.resize(steps, (-1, false));
            let found = Vec::from_iter((index * steps..).take(steps).map(|at| (plans.route[at], plans.playing[at])));
            assert_eq!((plans.totals[index], found), (alone.as_ref().map(Plan::total), expected), "{sample:?}");
        }
    }
}
