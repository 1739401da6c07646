//! The edges of the number types, the memory budget, and stopping.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex};

use gamblor::table::{CellType, Cells, Format, Source};
use gamblor::{
    Batch, Edge, Edges, Error, ErrorKind, Labels, Limit, Number, Place, Problem, Resources, Rules, Shell, Step, Table,
    UnknownPlaces,
};
use rand::prelude::*;

use crate::sample::seeds;

fn best(table: &Table, rules: Rules) -> Result<Number, Error> {
    Ok(Problem::new(table, &Edges::line(), &rules)?.plan()?.total())
}

fn said(error: &Error) -> &str {
    error.message().text(Shell::CommandLine)
}

#[test]
fn sums_widen_at_every_size_and_sign() {
    for bits in 20..120 {
        for sign in [1, -1] {
            // The large cells come late, so that the narrow type has been at work for some time.
            let cells: Vec<i128> = (0..12).map(|cell| if cell < 4 { 1 } else { sign * ((1 << bits) - 1) }).collect();
            let mut tables = vec![Table::from_cells(cells.clone(), 2)];
            tables.extend(
                (bits < 32).then(|| Table::from_cells(Vec::from_iter(cells.iter().map(|&cell| cell as i32)), 2)),
            );
            tables.extend(
                (bits < 64).then(|| Table::from_cells(Vec::from_iter(cells.iter().map(|&cell| cell as i64)), 2)),
            );
            for table in tables.into_iter().map(Result::unwrap) {
                let sum = cells.iter().step_by(2).sum::<i128>();
                assert_eq!(best(&table, Rules::new().length(Limit::All)).unwrap(), sum.into(), "{bits} bits");
                assert_eq!(
                    best(&table, Rules::new().length(Limit::All).minimize()).unwrap(),
                    sum.into(),
                    "{bits} bits"
                );
            }
        }
    }
}

#[test]
fn costs_widen_the_sums_too() {
    let table = Table::from_cells(vec![1i32; 8], 2).unwrap();
    let zigzag = (0..4).fold(Rules::new(), |rules, step| rules.pin(Step(step), Place(step % 2)));
    for cost in (20..120).map(|bits| 1i128 << bits) {
        assert_eq!(best(&table, zigzag.clone().move_cost(cost)).unwrap(), (4 - 3 * cost).into());
        assert_eq!(best(&table, Rules::new().step_cost(-cost)).unwrap(), (4 + 4 * cost).into());
        assert_eq!(best(&table, Rules::new().step_cost(cost).length(3)).unwrap(), (3 - 3 * cost).into());
    }
}

#[test]
fn sums_widen_when_a_cost_has_more_decimals_than_the_cells() {
    let rules = || Rules::new().length(2).step_cost(0.001);
    for cell in (3..32).map(|digits| 10i128.pow(digits)) {
        let expected: Number = format!("{}.998", 2 * cell - 1).parse().unwrap();
        assert_eq!(best(&Table::from_rows([[cell], [cell]]).unwrap(), rules()).unwrap(), expected);
    }
}

#[test]
fn the_table_has_each_step_once_though_the_sums_widen_midway() {
    let table = Table::from_cells(vec![11, 22, 33, i32::MAX], 1).unwrap();
    let plan = Problem::new(&table, &Edges::line(), &Rules::new()).unwrap().plan().unwrap();
    let mut text = Vec::new();
    gamblor::write::table(&plan, gamblor::write::Style::new(Shell::CommandLine), &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let totals = text.lines().filter_map(|line| line.strip_suffix(']')?.split(' ').next_back());
    assert_eq!(Vec::from_iter(totals), ["11", "33", "66", "2147483713"], "{text}");
}

#[test]
fn the_least_integer_is_a_reward_like_any_other() {
    let narrow = Table::from_cells(vec![i32::MIN; 2], 1).unwrap();
    let wide = Table::from_cells(vec![i64::MIN; 2], 1).unwrap();
    for (table, cell) in [(narrow, i128::from(i32::MIN)), (wide, i64::MIN.into())] {
        assert_eq!(best(&table, Rules::new().minimize()).unwrap(), (2 * cell).into());
        let by_way_of = Edges::list([Edge::new("1", "elsewhere")]).unknown_places(UnknownPlaces::Pass);
        let plan = Problem::new(&table, &by_way_of, &Rules::new().length(2)).unwrap().plan().unwrap();
        assert_eq!(plan.total(), (2 * cell).into());
    }
}

#[test]
fn decimals_are_summed_exactly_and_longer_ones_as_doubles() {
    let table = Table::from_rows([[0.1], [0.2]]).unwrap();
    assert_eq!(best(&table, Rules::new()).unwrap().to_string(), "0.3");
    assert_eq!(best(&table, Rules::new().step_cost(0.000_000_001)).unwrap().to_string(), "0.299999998");
    assert_eq!(best(&table, Rules::new().step_cost(1e-10)).unwrap().to_f64(), (0.1 - 1e-10) + (0.2 - 1e-10));
    assert_eq!(best(&Table::from_cells(vec![0.1, 0.2], 1).unwrap(), Rules::new()).unwrap().to_f64(), 0.1 + 0.2);
}

#[test]
fn what_no_type_can_sum_is_refused_by_name() {
    let error = best(&Table::from_cells(vec![1, 2, 3, i128::MAX], 2).unwrap(), Rules::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    assert!(said(&error).starts_with(&format!("step 2, place 2: {} is too large", i128::MAX)), "{error}");
    let stacked =
        Table::from_cells(Vec::from_iter((0..18).map(|cell| if cell == 15 { i128::MAX } else { 0 })), 2).unwrap();
    let error = Batch::new(&stacked, Labels::numbered(3), &Edges::line(), &Rules::new()).unwrap().plan().unwrap_err();
    assert!(said(&error).starts_with("problem 2, step 2, place 2: "), "{error}");
    let error = best(&Table::from_cells(vec![1i32; 4], 2).unwrap(), Rules::new().move_cost(i128::MAX)).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && said(&error).contains("--move-cost"), "{error}");
    assert_eq!(
        best(&Table::from_cells(vec![f64::MAX; 2], 1).unwrap(), Rules::new()).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
}

#[test]
fn the_infinity_that_is_never_chosen_is_closed_and_the_other_is_an_error() {
    let table = |infinity: f64| Table::from_cells(vec![infinity, 2.0, f64::NAN, 3.0], 2).unwrap();
    let highest = Rules::new().length(2);
    let lowest = Rules::new().length(2).minimize();
    assert_eq!(best(&table(f64::NEG_INFINITY), highest.clone()).unwrap(), 5.into());
    assert_eq!(best(&table(f64::INFINITY), lowest.clone()).unwrap(), 5.into());
    for error in [best(&table(f64::INFINITY), highest), best(&table(f64::NEG_INFINITY), lowest)].map(Result::unwrap_err)
    {
        assert!(error.kind() == ErrorKind::Input && said(&error).starts_with("step 1, place 1"), "{error}");
    }
}

/// Ones, which it makes when asked, and a record of what was released.
struct Ones {
    places: usize,
    released: Arc<Mutex<Vec<Range<usize>>>>,
}

impl Source for Ones {
    fn format(&self) -> Format {
        Format::new(CellType::I32)
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>, Error> {
        Ok(vec![1i32; steps.len() * self.places].into())
    }

    fn release(&self, steps: Range<usize>) {
        self.released.lock().unwrap().push(steps);
    }
}

#[test]
fn rules_that_outgrow_the_memory_are_refused_with_their_factors() {
    let table = Table::from_source(Ones { places: 10_000, released: Arc::default() }, 1_000_000, 10_000).unwrap();
    let refusal = |edges: Edges, rules: Rules| {
        let error = Problem::new(&table, &edges, &rules)
            .unwrap()
            .with_resources(Resources::new().memory(1 << 30))
            .plan()
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        said(&error).to_owned()
    };
    let many = refusal(Edges::line(), Rules::new().length(..=900).windows(70).min_stay(50).max_moves(usize::MAX));
    assert!(
        many.contains("--length (×900), --windows (×70) and --min-stay (×50);") && many.contains("1.0 GiB"),
        "{many}"
    );
    assert!(refusal(Edges::line(), Rules::new().quota(5_000).windows(1)).contains("by --quota (×5000);"));
    assert!(refusal(Edges::line(), Rules::new().max_moves(5_000)).contains("by --max-moves (×5001);"));
    let one_place = Table::from_cells(vec![1i32; 9_000], 1).unwrap();
    let resting = Problem::new(&one_place, &Edges::line(), &Rules::new().rest(..=8_000)).unwrap();
    let error = resting.with_resources(Resources::new().memory(64 << 20)).plan().unwrap_err();
    assert!(said(&error).contains("by --rest (×8000);"), "{error}");
    assert!(refusal(Edges::grid(100, 100), Rules::new().hops(500)).contains("--hops 500"));
    assert!(
        refusal(Edges::list([Edge::new("1", "2").duration(900_000)]), Rules::new())
            .contains("an edge that takes 900000 steps")
    );
}

#[test]
fn limits_that_cannot_bind_cost_nothing() {
    let table = Table::from_cells(vec![1i32; 4_000], 2).unwrap();
    let huge = usize::MAX;
    let rules = Rules::new().length(..=2_000).quota(..=huge).windows(huge).max_moves(1_999);
    let problem = Problem::new(&table, &Edges::line(), &rules).unwrap();
    assert_eq!(problem.with_resources(Resources::new().memory(100_000)).plan().unwrap().total(), 2_000.into());
    assert_eq!(best(&table, Rules::new().rest(huge).hops(huge).max_moves(0).min_stay(huge)).unwrap(), 2_000.into());
}

#[test]
fn a_table_larger_than_the_budget_is_released_as_it_is_read() {
    for (budget, expected) in [(8 << 20, true), (1 << 30, false)] {
        let released = Arc::<Mutex<Vec<_>>>::default();
        let table = Table::from_source(Ones { places: 4_096, released: released.clone() }, 1_500, 4_096).unwrap();
        let problem = Problem::new(&table, &Edges::line(), &Rules::new())
            .unwrap()
            .with_resources(Resources::new().memory(budget));
        assert_eq!(problem.plan().unwrap().total(), 1_500.into());
        let released = released.lock().unwrap();
        assert!(released.iter().all(|steps| steps.end <= 1_500));
        assert_eq!((0..1_500).all(|step| released.iter().any(|steps| steps.contains(&step))), expected);
    }
}

#[test]
fn threads_and_memory_never_change_a_plan() {
    for (_, mut rng) in seeds(1) {
        let table =
            Table::from_cells(Vec::from_iter((0..150 * 128 * 128).map(|_| rng.random_range(-2..=1i32))), 128 * 128)
                .unwrap();
        let problem = Problem::new(&table, &Edges::grid(128, 128), &Rules::new().start("1").end("70")).unwrap();
        let plans = [Resources::new().threads(1), Resources::new().threads(2), Resources::new().memory(7 << 20)].map(
            |resources| {
                let plan = problem.clone().with_resources(resources).plan().unwrap();
                (plan.total(), plan.windows().to_vec(), Vec::from_iter(plan.stays()))
            },
        );
        assert!(plans.iter().all(|plan| *plan == plans[0]));
    }
}

#[test]
fn a_watcher_sees_progress_and_can_stop_the_work() {
    let table = Table::from_source(Ones { places: 1_000, released: Arc::default() }, 10_000_000, 1_000).unwrap();
    let resources = Resources::new().watch(|progress| {
        assert!(progress.done < progress.total / 100);
        if progress.done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let problem = Problem::new(&table, &Edges::line(), &Rules::new()).unwrap().with_resources(resources);
    assert_eq!(problem.plan().unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(problem.regret(|_, _| Ok(())).unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_large_quota_keeps_within_the_memory_however_many_cells_tie() {
    let plan = |different: i32, rules: Rules| {
        let table = Table::from_cells(Vec::from_iter((0..80_000).map(|step| step * 7_919 % different)), 1).unwrap();
        let problem = Problem::new(&table, &Edges::line(), &rules.minimize().quota(10_100)).unwrap();
        problem.with_resources(Resources::new().memory(40 << 20)).plan()
    };
    assert_eq!(plan(100, Rules::new()).unwrap().total(), (800 * (0..12).sum::<i32>() + 500 * 12).into());
    // A stated rest rules selection out, so the quota is relaxed.
    let relaxed = || Rules::new().rest(0);
    assert_eq!(plan(80_000, relaxed()).unwrap().total(), (0..10_100).sum::<i32>().into());
    assert_eq!(plan(100, relaxed()).map(|plan| plan.total()).unwrap_err().kind(), ErrorKind::TooLarge);
}
