//! Sums in `f64`: what rounding adds is no difference, and a small real difference still is one.

use gamblor::{Edges, GivenPlan, Number, Place, Problem, Rules, Table};

const STEPS: usize = 60;

/// Two places, of which the second pays `less` less on each step. Sums of these depend on their order.
fn problem(less: f64, rules: Rules) -> Problem {
    let cells = (1..=STEPS).map(|step| 100.0 / step as f64).flat_map(|reward| [reward, reward - less]);
    let table = Table::from_cells(Vec::from_iter(cells), 2).unwrap();
    Problem::new(&table, &Edges::line(), &rules.length(STEPS)).unwrap()
}

#[test]
fn regret_is_zero_along_the_best_route_and_only_there() {
    let mut rows = Vec::new();
    let keep = |_, row: &[Option<Number>]| {
        rows.push([row[0], row[1]].map(|regret| regret.unwrap().to_f64()));
        Ok(())
    };
    problem(1e-8, Rules::new()).regret(keep).unwrap();
    assert_eq!(rows.len(), STEPS);
    assert!(rows.iter().all(|&[best, other]| best == 0.0 && (other - 1e-8).abs() < 1e-11), "{rows:?}");
}

#[test]
fn a_shortfall_below_a_billionth_of_the_total_is_none() {
    for (rules, worse) in [(Rules::new(), Place(1)), (Rules::new().minimize(), Place(0))] {
        let given = GivenPlan::from_playing([Some(worse); STEPS], [true; STEPS]);
        let shortfall = |less| problem(less, rules.clone()).check(&given).unwrap().shortfall().unwrap().to_f64();
        // The total is about 468.
        assert_eq!(shortfall(1e-9), 0.0);
        assert!((shortfall(1e-7) - 6e-6).abs() < 1e-10);
    }
}

#[test]
fn tiny_rewards_differ_as_large_ones_do_and_what_cancels_out_leaves_no_difference() {
    let shortfall = |cells: &[f64], playing: &[bool]| {
        let table = Table::from_cells(cells.to_vec(), 1).unwrap();
        let problem = Problem::new(&table, &Edges::line(), &Rules::new().length(3).windows(..).rest(0)).unwrap();
        let given = GivenPlan::from_playing(vec![Some(Place(0)); cells.len()], playing.to_vec());
        problem.check(&given).unwrap().shortfall().unwrap().to_f64()
    };
    assert!((shortfall(&[1e-13, 0.0, 0.0, 4e-13], &[true, true, true, false]) - 3e-13).abs() < 1e-20);
    assert_eq!(shortfall(&[-0.3, 0.1, 0.2, -0.3], &[true, true, true, false]), 0.0);
}
