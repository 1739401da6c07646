//! best(step, place) = reward + max(0, the best of the cells that lead there).
//!
//! The 0 is waiting: it drops a losing start and begins the window here. Stopping is taking the best cell of the whole
//! table, on whichever step it is. Pulling and pushing fill the same table, along the same edges, from opposite ends.

use std::ops::Range;

use super::route::{Endings, recover, scored};
use super::{Answer, Case};
use crate::Approach;
use crate::approach::Work;
use crate::estimate::Estimate;
use crate::workings::NumberedTable;

/// Walks every route, and finds the best window along each.
pub const SEARCH: Approach<Case, Answer> = Approach {
    name: "search",
    cost: "O(degree^days)",
    unit: "cells",
    estimate: |case| Estimate::steps(3.0 * partial_routes(case)).depth(case.steps() as f64),
    run: |case, work| {
        let mut found = BestRoute { total: -1, route: Vec::new(), played: 0..0 };
        search(case, &mut vec![0], (0, 0), (0, 0..0), &mut found, work);
        scored(case, &found.route, found.played)
    },
};

struct BestRoute {
    total: i128,
    route: Vec<usize>,
    played: Range<usize>,
}

/// `open` is the total and the first step of the window that could go on. `best` is the best window on the route yet.
fn search(
    case: &Case,
    route: &mut Vec<usize>,
    open: (i128, usize),
    best: (i128, Range<usize>),
    found: &mut BestRoute,
    work: &mut Work,
) {
    let (step, place) = (route.len() - 1, route[route.len() - 1]);
    work.call((step as u64, place as u64), || format!("day {}, place {}", step + 1, place + 1));
    let (carried, first) = if open.0 > 0 { open } else { (0, step) };
    let total = carried + case.rewards[step][place];
    let best = if total > best.0 { (total, first..step + 1) } else { best };
    if route.len() < case.steps() {
        for &next in &case.next[place] {
            route.push(next);
            search(case, route, (total, first), best.clone(), found, work);
            route.pop();
        }
    } else if best.0 > found.total {
        *found = BestRoute { total: best.0, route: route.clone(), played: best.1 };
    }
}

/// The calls that the search would make, counted by the very kind of table that makes it needless.
fn partial_routes(case: &Case) -> f64 {
    let (mut from, mut steps) = (vec![1.0_f64; case.places()], 1);
    while steps < case.steps() && from[0].is_finite() {
        from = case.next.iter().map(|next| 1.0 + next.iter().map(|&place| from[place]).sum::<f64>()).collect();
        steps += 1;
    }
    from[0]
}

fn table_estimate(case: &Case) -> Estimate {
    let (steps, edges) = (case.steps() as f64, case.next.iter().map(Vec::len).sum::<usize>() as f64);
    Estimate::steps(steps * edges).bytes(steps * 32.0 * (case.places() + 1) as f64)
}

/// A table in which only the first place on the first step is filled.
pub(super) fn first_cell(case: &Case) -> Endings {
    let mut best = vec![vec![None; case.places()]; case.steps()];
    best[0][0] = Some(case.rewards[0][0]);
    best
}

/// Each cell asks the cells that lead to it.
pub const PULL: Approach<Case, Answer> = Approach {
    name: "pull",
    cost: "O(days × edges)",
    unit: "cells",
    estimate: table_estimate,
    run: |case, work| recover(case, &pull(case, work), 0..case.steps()),
};

pub(super) fn pull(case: &Case, work: &mut Work) -> Endings {
    let (mut best, previous) = (first_cell(case), case.previous());
    work.add(case.places());
    for step in 1..case.steps() {
        for place in 0..case.places() {
            work.tick();
            let carried = previous[place].iter().filter_map(|&from| best[step - 1][from]).max();
            best[step][place] = carried.map(|carried| carried.max(0) + case.rewards[step][place]);
        }
    }
    draw(case, &best, work);
    best
}

fn draw(case: &Case, best: &Endings, work: &mut Work) {
    if work.draws(case.steps() * case.places()) {
        let title = "the best total of a plan that is playing at each cell, with - where no route gets there:";
        let row = |grid: NumberedTable, place: usize| {
            grid.row(format!("place {}", place + 1), best.iter().map(|day| Some(case.unscaled(day[place]?))))
        };
        work.draw(&(0..case.places()).fold(NumberedTable::new(title, "day", 1..=case.steps()), row));
    }
}

/// Each cell that has been reached updates the cells that it leads to.
pub const PUSH: Approach<Case, Answer> = Approach {
    name: "push",
    cost: "O(days × edges)",
    unit: "cells",
    estimate: table_estimate,
    run: |case, work| {
        let (best, cells) = (push(case, work), case.steps() * case.places());
        let untouched = best.iter().flatten().filter(|cell| cell.is_none()).count();
        work.remark = Some(format!("never touches {untouched} of the {cells} cells"));
        recover(case, &best, 0..case.steps())
    },
};

pub(super) fn push(case: &Case, work: &mut Work) -> Endings {
    let (mut best, mut reached) = (first_cell(case), vec![0]);
    for step in 1..case.steps() {
        for place in std::mem::take(&mut reached) {
            work.tick();
            let carried = best[step - 1][place].unwrap_or(0).max(0);
            for &next in &case.next[place] {
                let cell = &mut best[step][next];
                reached.extend(cell.is_none().then_some(next));
                *cell = (*cell).max(Some(carried + case.rewards[step][next]));
            }
        }
    }
    work.add(reached.len());
    draw(case, &best, work);
    best
}

/// The planner behind `gamblor plan`: the same recurrence, on whole rows at a time.
pub const ENGINE: Approach<Case, Answer> = Approach {
    name: "engine",
    cost: "O(days × edges)",
    unit: "cells",
    estimate: |case| Estimate::steps((case.steps() * case.places()) as f64),
    run: |case, work| {
        let cells = case.steps() * case.places();
        work.add(cells);
        // The planner keeps only two days of its table, so the same one is pulled to be drawn.
        if work.draws(cells) {
            draw(case, &pull(case, &mut Work::default()), work);
        }
        Answer { plan: case.problem.plan().expect("reading checked that a route exists and that the sums fit") }
    },
};
