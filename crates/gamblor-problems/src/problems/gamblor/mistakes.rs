use std::cmp::Reverse;

use gamblor::{Edge, Edges, Place, Problem, Rules};

use super::approaches::{first_cell, pull};
use super::route::recover;
use super::{Answer, Case};
use crate::approach::Work;
use crate::definition::Mistake;

const KEEP_ALL: &str =
    "Keep a total for every place, not only the best few of each day. A poor cell may be the only way to a prize.";

pub(super) const ALL: &[Mistake<Case>] = &[
    Mistake {
        hint: "You may wait before you play. A total below 0 is better dropped than carried on.",
        answer: |case| Some(never_waits(case).to_string()),
    },
    Mistake {
        hint: "You may stop before the last day, so the answer is the best cell of the whole table.",
        answer: |case| {
            Some(recover(case, &pull(case, &mut Work::default()), case.steps() - 1..case.steps()).to_string())
        },
    },
    Mistake {
        hint: "That plan plays every day. You may wait first, stop early, or not play at all.",
        answer: |case| under(case, Rules::new().length(case.steps()..)),
    },
    Mistake {
        hint: "Not playing at all is allowed, and wins 0.",
        answer: |case| under(case, Rules::new().length(1..)),
    },
    Mistake {
        hint: "You are at place 1 on day 1. A cell that no route reaches in time is not worth 0: it can't be used.",
        answer: |case| under(case, (0..case.places()).map(Place).fold(Rules::new(), Rules::start)),
    },
    Mistake {
        hint: "A road may be one-way. `adj[a][b]` leads from a to b, so the ways into a place are its column.",
        answer: against_the_roads,
    },
    Mistake {
        hint: "You are at place 1 on day 1 itself, so the first move comes after it.",
        answer: moving_before_the_first_day,
    },
    Mistake { hint: KEEP_ALL, answer: best_few::<1> },
    Mistake { hint: KEEP_ALL, answer: best_few::<3> },
    Mistake { hint: KEEP_ALL, answer: best_few::<6> },
    Mistake { hint: KEEP_ALL, answer: best_few::<8> },
    Mistake {
        hint: "The days that you play are one unbroken run, so a loss between two wins can't be sat out.",
        answer: |case| {
            let plan = Problem::new(case.problem.table(), &Edges::implied(), &Rules::new().windows(..)).ok()?.plan();
            let line = under(case, Rules::new())?;
            Some(format!("winnings = {},{}", plan.ok()?.total(), line.split_once(',')?.1))
        },
    },
];

/// The best plan under other rules than the puzzle's.
fn under(case: &Case, rules: Rules) -> Option<String> {
    let plan = Problem::new(case.problem.table(), &Edges::implied(), &rules).ok()?.plan().ok()?;
    Some(Answer { plan }.to_string())
}

fn against_the_roads(case: &Case) -> Option<String> {
    let previous = (0..).map(Place).zip(case.previous());
    let backwards =
        previous.flat_map(|(place, previous)| previous.into_iter().map(move |from| Edge::new(place, Place(from))));
    let plan =
        Problem::new(case.problem.table(), &Edges::list(backwards).directed(), &Rules::new()).ok()?.plan().ok()?;
    Some(Answer { plan }.to_string())
}

fn never_waits(case: &Case) -> Answer {
    let mut best = first_cell(case);
    let previous = case.previous();
    for step in 1..case.steps() {
        let carried = |from: &Vec<usize>| from.iter().filter_map(|&from| best[step - 1][from]).max();
        best[step] =
            previous.iter().zip(&case.rewards[step]).map(|(from, reward)| Some(carried(from)? + reward)).collect();
    }
    recover(case, &best, 0..case.steps())
}

pub(super) fn moving_before_the_first_day(case: &Case) -> Option<String> {
    under(case, case.next[0].iter().copied().map(Place).fold(Rules::new(), Rules::start))
}

/// A beam search: the right recurrence, but each day it forgets all but its best cells.
fn best_few<const KEPT: usize>(case: &Case) -> Option<String> {
    let mut best = first_cell(case);
    let previous = case.previous();
    for step in 1..case.steps() {
        let total = |place: usize| {
            let carried = previous[place].iter().filter_map(|&from| best[step - 1][from]).max()?;
            Some((place, carried.max(0) + case.rewards[step][place]))
        };
        let mut cells: Vec<_> = (0..case.places()).filter_map(total).collect();
        cells.sort_by_key(|&(_, total)| Reverse(total));
        cells.into_iter().take(KEPT).for_each(|(place, total)| best[step][place] = Some(total));
    }
    Some(recover(case, &best, 0..case.steps()).to_string())
}
