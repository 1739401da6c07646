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
        let mut search = Search { case, route: vec![0], best_route: Vec::new(), best: Window::losing(), work };
        search.go_on(&Window::default(), &Window::default());
        scored(case, &search.best_route, search.best.steps)
    },
};

/// Steps that are played, and what they win. The default is not to play.
#[derive(Clone, Default)]
struct Window {
    total: i128,
    steps: Range<usize>,
}

impl Window {
    /// Worse than not playing, so that the first whole route replaces it.
    fn losing() -> Self {
        Self { total: -1, steps: 0..0 }
    }
}

struct Search<'a> {
    case: &'a Case,
    /// The route that is being walked.
    route: Vec<usize>,
    best_route: Vec<usize>,
    best: Window,
    work: &'a mut Work,
}

impl Search<'_> {
    /// Before the route's last step, `open` is the best window that could go on, and `best_here` is the best of all.
    fn go_on(&mut self, open: &Window, best_here: &Window) {
        let step = self.route.len() - 1;
        let place = self.route[step];
        self.work.call((step as u64, place as u64), || format!("day {}, place {}", step + 1, place + 1));
        let first = if open.total > 0 { open.steps.start } else { step };
        let open = Window { total: open.total.max(0) + self.case.rewards[step][place], steps: first..step + 1 };
        let best_here = if open.total > best_here.total { &open } else { best_here };
        if self.route.len() < self.case.steps() {
            for &next in &self.case.next[place] {
                self.route.push(next);
                self.go_on(&open, best_here);
                self.route.pop();
            }
        } else if best_here.total > self.best.total {
            self.best = best_here.clone();
            self.best_route.clone_from(&self.route);
        }
    }
}

/// The calls that the search would make, counted by dynamic programming.
fn partial_routes(case: &Case) -> f64 {
    let mut from = vec![1.0_f64; case.places()];
    let mut steps = 1;
    while steps < case.steps() && from[0].is_finite() {
        from = case.next.iter().map(|next| 1.0 + next.iter().map(|&place| from[place]).sum::<f64>()).collect();
        steps += 1;
    }
    from[0]
}

fn table_estimate(case: &Case) -> Estimate {
    let steps = case.steps() as f64;
    let edges = case.next.iter().map(Vec::len).sum::<usize>() as f64;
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
    let mut best = first_cell(case);
    let previous = case.previous();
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
        let mut table = NumberedTable::new(title, "day", 1..=case.steps());
        for place in 0..case.places() {
            let totals = best.iter().map(|day| day[place].map(|total| case.unscaled(total)));
            table = table.row(format!("place {}", place + 1), totals);
        }
        work.draw(&table);
    }
}

/// Each cell that has been reached updates the cells that it leads to.
pub const PUSH: Approach<Case, Answer> = Approach {
    name: "push",
    cost: "O(days × edges)",
    unit: "cells",
    estimate: table_estimate,
    run: |case, work| {
        let best = push(case, work);
        let cells = case.steps() * case.places();
        let untouched = best.iter().flatten().filter(|cell| cell.is_none()).count();
        work.remark = Some(format!("never touches {untouched} of the {cells} cells"));
        recover(case, &best, 0..case.steps())
    },
};

pub(super) fn push(case: &Case, work: &mut Work) -> Endings {
    let mut best = first_cell(case);
    let mut reached = vec![0];
    for step in 1..case.steps() {
        for place in std::mem::take(&mut reached) {
            work.tick();
            let carried = best[step - 1][place].unwrap_or(0).max(0);
            for &next in &case.next[place] {
                let cell = &mut best[step][next];
                if cell.is_none() {
                    reached.push(next);
                }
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
