//! The relaxation against the full search, on random rules and on tables made to defeat it. A failure names its seed.

use std::time::Duration;

use gamblor_table::labels::calendar::MINUTE;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{Outcome, best_path, count_to_relax, regret};
use crate::planner::best::Best;
use crate::planner::compile::afford;
use crate::planner::query::{Count, Query, Relaxing, Wanted};
use crate::planner::solve::{self, filled, first_best};
use crate::{Edge, Edges, ErrorKind, Labels, Number, Place, Problem, Resources, Rules, Step, Table};

const COUNTS: [Count; 3] = [Count::Played, Count::Windows, Count::Moves];

fn reward(rng: &mut ChaCha8Rng, kind: u32, step: usize) -> f64 {
    match kind {
        // All ties, and nearly all.
        0 => 1.0,
        1 => rng.random_range(-1..=1).into(),
        // Prizes behind losses, so that the total is far from concave in the count, and the bound is weak.
        2 if step % 5 == 4 => 50.0,
        2 => -9.0,
        // A huge range.
        3 => f64::from(rng.random_range(-9..=9)) * 10f64.powi(rng.random_range(0..13)),
        _ => f64::from(rng.random_range(-999..=999)) / 10.0,
    }
}

fn table(rng: &mut ChaCha8Rng, steps: usize, places: usize) -> Table {
    let kind = rng.random_range(0..6);
    let closed = *[0.0, 0.0, 0.1, 0.4].choose(rng).unwrap();
    let mut cell = |index: usize| if rng.random_bool(closed) { f64::NAN } else { reward(rng, kind, index / places) };
    let cells = Vec::from_iter((0..steps * places).map(&mut cell));
    let table = if rng.random_bool(0.3) {
        Table::from_cells(cells, places)
    } else {
        Table::from_rows(cells.chunks(places).map(<[f64]>::to_vec))
    };
    let hours = Labels::times(0..steps as i64, Duration::from_hours(1), None).unwrap();
    let mut table = table.unwrap().with_labels(hours).unwrap();
    table.horizon.at = rng.random_bool(0.3).then(|| rng.random_range(1..60) * MINUTE);
    table
}

fn edges(rng: &mut ChaCha8Rng, places: usize) -> Edges {
    let mut edge = |_| {
        let edge = Edge::new(Place(rng.random_range(0..places)), Place(rng.random_range(0..places)));
        edge.cost(rng.random_range(0..3)).duration(*[1, 1, 2, 3].choose(rng).unwrap())
    };
    let listed = Edges::list(Vec::from_iter((0..2 * places).map(&mut edge))).directed();
    [Edges::line(), Edges::complete(), listed].choose(rng).unwrap().clone()
}

/// Options that state the count, as names and values.
fn counted(rng: &mut ChaCha8Rng, count: Count) -> Vec<(&'static str, String)> {
    let least = rng.random_range(2..9);
    let most = least + rng.random_range(0..3);
    let energy = |range: String| vec![("energy", range), ("power", "1kW".to_owned()), ("unit", "kWh".to_owned())];
    match (count, rng.random_range(0..5)) {
        (Count::Played, 0) => vec![("quota", format!("{least}.."))],
        (Count::Played, 1) => vec![("quota", format!("..{least}"))],
        (Count::Played, 2) => energy(format!("{least}.25kWh")),
        (Count::Played, 3) => energy(format!("{least}.25kWh..{most}.7kWh")),
        (Count::Played, _) => vec![("quota", format!("{least}..{most}"))],
        (Count::Windows, 0) => vec![("windows", format!("{}", least / 2 + 1))],
        (Count::Windows, _) => vec![("windows", format!("{}..{}", least / 2 + 1, most / 2 + 1))],
        (Count::Moves, _) => vec![("max-moves", format!("{}", least / 2)), ("windows", "2".to_owned())],
    }
}

fn problem(rng: &mut ChaCha8Rng, count: Count) -> Option<Problem> {
    let steps = rng.random_range(2..40);
    let places = rng.random_range(1..5);
    let place = Place(rng.random_range(0..places));
    let set = |rules: Rules, name: &str, value: &str| rules.set(name, value).unwrap();
    let others: [&dyn Fn(Rules, usize) -> Rules; 17] = [
        &|rules, _| rules.start(place),
        &|rules, _| rules.end(place),
        &|rules, size| rules.pin(Step(steps * size / 4), place),
        &|rules, size| rules.length(size..),
        &|rules, size| rules.length(size..=size + 2),
        &|rules, size| rules.rest(size - 1),
        &|rules, size| rules.rest(..=4 * size),
        &|rules, size| rules.min_stay(size + 1),
        &|rules, size| rules.move_cost(size as i32).step_cost(size as i32 - 2),
        &|rules, size| rules.window_cost(size as i32),
        &|rules, size| set(rules.per(6 * size + 4), "short", "skip"),
        &|rules, _| set(rules, "short", "fill"),
        &|rules, size| rules.running(size),
        &|rules, size| rules.rested(size),
        &|rules, size| if count == Count::Moves { rules.quota(3 * size) } else { rules.max_moves(size) },
        &|rules, _| set(rules, "profile", "2,0,1.5"),
        &|rules, size| set(rules, "on", &format!("0{size}:00..04:00")),
    ];
    let mut rules = if rng.random_bool(0.3) { Rules::new().minimize() } else { Rules::new().maximize() };
    for (name, value) in counted(rng, count) {
        rules = set(rules, name, &value);
    }
    for add in others {
        if rng.random_bool(0.15) {
            rules = add(rules, rng.random_range(1..4));
        }
    }
    let problem = Problem::new(&table(rng, steps, places), &edges(rng, places), &rules).ok()?;
    Some(problem.with_resolved(filled(&Query::new(&problem)).unwrap().into_owned()))
}

/// Calls `test` on so many random problems for each count. It says whether the relaxation found an answer.
fn for_each_problem(seeds: u64, test: impl Fn(&Problem, Count, &mut ChaCha8Rng, &str) -> bool) {
    let factor: u64 = std::env::var("GAMBLOR_TEST_FACTOR").map_or(1, |factor| factor.parse().unwrap());
    for count in COUNTS {
        let mut solved = 0;
        for seed in 0..seeds * factor {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let Some(problem) = &problem(rng, count) else { continue };
            solved += u64::from(test(problem, count, rng, &format!("seed {seed}, {count:?}, {:?}", problem.rules)));
        }
        assert!(solved > seeds * factor / 6, "{count:?}: the relaxation solved only {solved} problems");
    }
}

fn relaxed_best(query: &Query, count: Count) -> Outcome<Best> {
    let query = &Query { relaxing: Relaxing::Forced(Some(count)), ..query.clone() };
    query.rule_set().map_or(Outcome::Solved(None), |rule_set| best_path(query, &rule_set, None).unwrap())
}

#[test]
fn a_relaxed_count_gives_the_very_path_of_the_full_search() {
    for_each_problem(250, |problem, count, rng, context| {
        let wanted =
            *[Wanted::AnyPlan, Wanted::AnyPlan, Wanted::WithAWindow, Wanted::BeginningAtOnce].choose(rng).unwrap();
        let barred = &[3..5, 9..10][..rng.random_range(0..=2)];
        let full = Query { wanted, barred, relaxing: Relaxing::Forced(None), ..Query::new(problem) };
        let Outcome::Solved(found) = relaxed_best(&full, count) else { return false };
        let parts = |best: Best| (best.total, best.legs, best.windows);
        let found = found.map(parts);
        assert_eq!(found, first_best(&full, None).unwrap().map(parts), "{context}");
        found.is_some()
    });
}

#[test]
fn a_relaxed_count_gives_the_latest_windows_of_the_full_search() {
    for_each_problem(80, |problem, count, _, context| {
        let mut rules = (*problem.resolved).clone();
        rules.prefers_late = true;
        let latest = |relaxing| {
            let query = Query { relaxing: Relaxing::Forced(relaxing), ..Query::new(problem).with_rules(&rules) };
            solve::best_path(&query).unwrap().map(|best| best.windows)
        };
        let found = latest(Some(count));
        assert_eq!(found, latest(None), "{context}");
        found.is_some()
    });
}

#[test]
fn a_relaxed_count_gives_the_regret_of_the_full_search() {
    for_each_problem(80, |problem, count, _, context| {
        let full = Query { runs_to_end: true, relaxing: Relaxing::Forced(None), ..Query::new(problem) };
        let forced = Query { relaxing: Relaxing::Forced(Some(count)), ..full.clone() };
        let Some(rule_set) = forced.rule_set() else { return false };
        let Outcome::Solved(found) = regret(&forced, &rule_set).unwrap() else { return false };
        let mut expected: Vec<Option<Number>> = Vec::new();
        let mut keep = |_, row: &[Option<Number>]| {
            expected.extend(row);
            Ok(())
        };
        let is_legal = solve::regret(&full, &mut keep).unwrap().is_some();
        assert_eq!(found, is_legal.then_some(expected), "{context}");
        is_legal
    });
}

#[test]
fn a_quota_whose_states_would_not_fit_is_planned_and_a_hopeless_one_is_named() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let cell = |step| if step % 4 == 0 { f64::NAN } else { rng.random_range(0..1 << 30).into() };
    let mut cells = Vec::from_iter((0..20_000).map(cell));
    let table = Table::from_cells(cells.clone(), 1).unwrap();
    let problem = |quota: usize| {
        // A stated window cost rules selection out.
        let problem =
            Problem::new(&table, &Edges::line(), &Rules::new().minimize().window_cost(0).quota(quota)).unwrap();
        problem.with_resources(Resources::new().memory(32 << 20))
    };
    let fitting = problem(10_000);
    let query = Query::new(&fitting);
    let rule_set = query.rule_set().unwrap();
    assert!(afford::<f64>(&query, &rule_set).is_err());
    assert_eq!(count_to_relax(&query, &rule_set), Some(Count::Played));
    cells.sort_by(f64::total_cmp);
    assert_eq!(fitting.plan().unwrap().total().to_f64(), cells[..10_000].iter().sum::<f64>());

    let error = problem(15_001).plan().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoLegalPlan);
    assert!(error.to_string().contains("no route passes that many"), "{error}");
}
