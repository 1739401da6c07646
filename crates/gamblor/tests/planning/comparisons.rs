//! The plans that the best one is compared with.

use gamblor::{Edges, Number, Plan, Problem, Rules, Shell, Table, write};

use crate::best::{parts, total};
use crate::brute_force::Windows;
use crate::sample::{Sample, samples};

fn text(plan: &Plan) -> String {
    let mut text = Vec::new();
    write::text(plan, write::Style::new(Shell::CommandLine), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The fewest windows and the fewest steps in them that each planned period must have.
fn minimums(sample: &Sample) -> (usize, usize) {
    let [length, quota, windows] = [sample.length, sample.quota, sample.windows].map(|limit| limit.unwrap_or_default());
    if quota.1 == Some(0) {
        return (0, 0);
    }
    let fewest = windows.0.unwrap_or(length.0.map_or(0, |_| 1));
    let steps = quota.0.unwrap_or(0).max(fewest * length.0.unwrap_or(1));
    (fewest, steps.next_multiple_of(sample.schedule.profile.as_ref().map_or(1, Vec::len)))
}

#[test]
fn the_text_compares_with_the_best_plans_that_never_move_and_that_begin_at_once() {
    for (sample, _) in samples(300) {
        let Ok(plan) = sample.problem().plan() else { continue };
        let still = Sample { max_moves: Some(0), ..sample.clone() }.best(|_| sample.places() > 1);
        let is_open_ended = minimums(&sample).1 == 0 && sample.schedule.per.is_none();
        let at_once = sample.best(|windows| is_open_ended && windows.first().is_some_and(|window| window.0 == 0));
        let text = text(&plan);
        for (rival, best) in [("never moves", still), ("begins at once", at_once)] {
            let said = text.split_once(&format!("{rival} gives ")).and_then(|(_, rest)| rest.split_once(','));
            let said = said.map(|(total, _)| total.parse::<Number>().unwrap());
            assert_eq!(said, best.map(|best| total(&sample, best)), "{text} for {sample:?}");
        }
    }
}

#[test]
fn playing_at_once_takes_the_first_steps_of_each_period_along_the_best_route() {
    let mut compared = 0;
    for (mut sample, _) in samples(800) {
        sample.rewards.iter_mut().flatten().for_each(|cell| *cell = cell.or(Some(4)));
        sample.schedule.running = None;
        sample.alternatives = 0;
        let Ok(plan) = sample.problem().plan() else { continue };
        let found = plan.at_once().unwrap();
        let (fewest, steps) = minimums(&sample);
        let planned = sample.periods().into_iter().filter(|period| period.1);
        let due = Vec::from_iter(planned.flat_map(|(period, _)| period.start..period.start + steps));

        let mut unbroken = Sample { rest: Some(0), windows: Some((Some(fewest), None)), ..sample.clone() };
        unbroken.schedule.longest_rest = None;
        unbroken.schedule.rested = None;
        unbroken.quota = Some((sample.quota.and_then(|quota| quota.0), None));
        unbroken.length = sample.length.filter(|_| sample.schedule.profile.is_some());
        let played = |windows: &Windows| Vec::from_iter(windows.iter().flat_map(|&(first, last)| first..=last));
        // Which short periods are passed over depends on the length that was just lifted.
        if unbroken.periods() == sample.periods() {
            let best = unbroken.best(|windows| steps > 0 && played(windows) == due);
            assert_eq!(found.as_ref().map(Plan::total), best.map(|best| total(&sample, best)), "{sample:?}");
        }
        compared += usize::from(found.inspect(|found| assert_eq!(played(&parts(found).1), due)).is_some());
    }
    assert!(compared > 100, "only {compared} samples were compared");
}

#[test]
fn playing_at_once_waits_through_closed_steps_and_finishes_a_running_window() {
    let gap = f64::NAN;
    let rules = || Rules::new().minimize();
    let cases: [(&[f64], Rules, &[_], i32); 7] = [
        (&[30.0, 40.0, 5.0, 6.0], rules().quota(2), &[(0, 1)], 70),
        (&[gap, 9.0, gap, 8.0, 1.0, 1.0], rules().quota(2), &[(1, 1), (3, 3)], 17),
        (&[9.0, gap, 8.0, 7.0, 1.0], rules().length(2), &[(2, 3)], 15),
        (&[5.0, 7.0, 1.0, 1.0], rules().profile([9, 2, 1]).running(1).window_cost(50), &[(0, 1)], 17),
        (&[5.0, 7.0, 1.0], rules().length(2..).running(4), &[], 0),
        (&[4.0, 3.0, 1.0, gap, 8.0, 2.0], rules().per(3).length(1).window_cost(1), &[(0, 0), (4, 4)], 14),
        (&[1.0, 2.0, 3.0, 9.0, 8.0, 7.0], rules().quota(3).rest(..=2), &[(0, 2)], 6),
    ];
    for (costs, rules, windows, total) in cases {
        let table = Table::from_cells(costs.to_vec(), 1).unwrap();
        let at_once = Problem::new(&table, &Edges::line(), &rules).unwrap().plan().unwrap().at_once().unwrap().unwrap();
        assert_eq!((&parts(&at_once).1[..], at_once.total()), (windows, total.into()), "{rules:?}");
    }
}
