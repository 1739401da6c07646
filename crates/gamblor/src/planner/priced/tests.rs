//! Pricing against the full search, on random rules and on tables made to defeat it. A failure names its seed.

use std::time::Duration;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{Priced, Pricing, PricingOutcome, best_path, choice};
use crate::planner::best::{Best, first_best};
use crate::planner::{Aim, PlanningQuestion};
use crate::{Edge, Edges, Energy, ErrorKind, Labels, Per, Place, Power, Problem, Resources, Rules, Step, Table, Unit};

fn table(rng: &mut ChaCha8Rng, steps: usize, places: usize) -> Table {
    let (kind, closed) = (rng.random_range(0..6), *[0.0, 0.0, 0.1, 0.4].choose(rng).unwrap());
    let mut cell = |index: usize| match kind {
        _ if rng.random_bool(closed) => f64::NAN,
        // All ties, and nearly all.
        0 => 1.0,
        1 => rng.random_range(-1..=1).into(),
        // Prizes behind losses, so that the total is far from concave in the count, and the bound is poor.
        2 => {
            if index / places % 5 == 4 {
                50.0
            } else {
                -9.0
            }
        }
        // A huge range.
        3 => f64::from(rng.random_range(-9..=9)) * 10f64.powi(rng.random_range(0..13)),
        _ => f64::from(rng.random_range(-999..=999)) / 10.0,
    };
    let cells = Vec::from_iter((0..steps * places).map(&mut cell));
    let table = if rng.random_bool(0.3) {
        Table::from_cells(cells, places)
    } else {
        Table::from_rows(cells.chunks(places).map(<[f64]>::to_vec))
    };
    table.unwrap().with_labels(Labels::times(0..steps as i64, Duration::from_secs(3600), None).unwrap()).unwrap()
}

fn problem(rng: &mut ChaCha8Rng, priced: Priced) -> Option<Problem> {
    let (steps, places) = (rng.random_range(2..40), rng.random_range(1..5));
    let mut edge = |_| {
        let (from, to) = (Place(rng.random_range(0..places)), Place(rng.random_range(0..places)));
        Edge::new(from.min(to), from.max(to)).cost(rng.random_range(0..3)).duration(*[1, 1, 2, 3].choose(rng).unwrap())
    };
    let listed = Edges::list(Vec::from_iter((0..2 * places).map(&mut edge)));
    let edges = [Edges::line(), Edges::complete(), listed].choose(rng).unwrap().clone();
    let (least, more, place) = (rng.random_range(2..9), rng.random_range(0..3), Place(rng.random_range(0..places)));
    let rules = match (priced, rng.random_range(0..4)) {
        (Priced::Played, 0) => Rules::new().quota(least..),
        (Priced::Played, 1) => Rules::new().quota(..=least),
        (Priced::Played, 2) => {
            let energy: Energy = format!("{least}.25kWh").parse().unwrap();
            Rules::new().energy(energy).power("1kW".parse::<Power>().unwrap()).unit(Unit::KilowattHour)
        }
        (Priced::Played, _) => Rules::new().quota(least..=least + more),
        (Priced::Windows, 0) => Rules::new().windows(least / 2 + 1),
        (Priced::Windows, _) => Rules::new().windows(least / 2 + 1..=least / 2 + 1 + more),
        (Priced::Moves, _) => Rules::new().max_moves(least / 2).windows(2),
    };
    let others: [&dyn Fn(Rules, usize) -> Rules; 16] = [
        &|rules, _| rules.minimize(),
        &|rules, _| rules.minimize().start(place),
        &|rules, _| rules.end(place),
        &|rules, size| rules.pin(Step(steps * size / 4), place),
        &|rules, size| rules.length(size..),
        &|rules, size| rules.length(size..=size + 2),
        &|rules, size| rules.rest(size - 1),
        &|rules, size| rules.rest(size - 1..=4 * size),
        &|rules, size| rules.min_stay(size + 1),
        &|rules, size| rules.move_cost(size as i32).step_cost(size as i32 - 2),
        &|rules, size| rules.window_cost(size as i32),
        &|rules, size| rules.per(Per::Every((6 * size + 4).into())).short(crate::Short::Skip),
        &|rules, size| rules.running(size),
        &|rules, size| rules.rested(size),
        &|rules, size| if priced == Priced::Moves { rules.quota(3 * size) } else { rules.max_moves(size) },
        &|rules, _| rules.profile("2,0,1.5".parse::<crate::Profile>().unwrap()),
    ];
    let rules = others
        .iter()
        .fold(rules, |rules, add| if rng.random_bool(0.15) { add(rules, rng.random_range(1..4)) } else { rules });
    Problem::new(&table(rng, steps, places), &edges, &rules).ok()
}

#[test]
fn a_priced_count_gives_the_very_path_of_the_full_search() {
    let factor: u64 = std::env::var("GAMBLOR_TEST_FACTOR").map_or(1, |factor| factor.parse().unwrap());
    for priced in [Priced::Played, Priced::Windows, Priced::Moves] {
        let mut settled = 0;
        for seed in 0..400 * factor {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let Some(problem) = &problem(rng, priced) else { continue };
            let (aim, barred) =
                (*[Aim::Best, Aim::Best, Aim::WithAWindow, Aim::BeginningAtOnce].choose(rng).unwrap(), [3..5, 9..10]);
            let full = PlanningQuestion {
                aim,
                barred: &barred[..rng.random_range(0..=2)],
                pricing: Pricing::Forced(None),
                ..PlanningQuestion::new(problem)
            };
            let forced = PlanningQuestion { pricing: Pricing::Forced(Some(priced)), ..full.clone() };
            let outcome =
                forced.outline().map_or(PricingOutcome::Settled(None), |its| best_path(&forced, &its).unwrap());
            if let PricingOutcome::Settled(found) = outcome {
                let parts = |best: Best| (best.total, best.legs, best.runs);
                settled += u64::from(found.is_some());
                assert_eq!(found.map(parts), first_best(&full).unwrap().map(parts), "seed {seed}, {:?}", problem.rules);
            }
        }
        assert!(settled > 100 * factor, "{priced:?}: only {settled} paths were found by pricing");
    }
}

#[test]
fn a_quota_whose_layers_would_not_fit_is_planned_and_a_hopeless_one_is_named() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut cells = Vec::from_iter(
        (0..20_000).map(|step| if step % 4 == 0 { f64::NAN } else { rng.random_range(0..1 << 30).into() }),
    );
    let table = Table::from_cells(cells.clone(), 1).unwrap();
    let problem = |quota: usize| {
        let problem = Problem::new(&table, &Edges::line(), &Rules::new().minimize().quota(quota)).unwrap();
        problem.with_resources(Resources::new().memory(32 << 20))
    };
    let (fitting, question) = (&problem(10_000), |problem| PlanningQuestion::new(problem));
    let outline = question(fitting).outline().unwrap();
    assert!(outline.afford::<f64>().is_err() && choice(&question(fitting), &outline) == Some(Priced::Played));
    cells.sort_by(f64::total_cmp);
    assert_eq!(fitting.plan().unwrap().total().to_f64(), cells[..10_000].iter().sum::<f64>());
    let error = problem(15_001).plan().unwrap_err();
    assert!(
        error.kind() == ErrorKind::NoLegalPlan && error.to_string().contains("no route passes that many"),
        "{error}"
    );
}
