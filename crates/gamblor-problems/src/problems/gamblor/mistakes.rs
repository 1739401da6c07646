use gamblor::{Edge, Edges, Place, Problem, Rules};

use super::approaches::{first_cell, pull};
use super::route::recover;
use super::{Answer, Case};
use crate::approach::Work;
use crate::definition::Mistake;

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
    let (mut best, previous) = (first_cell(case), case.previous());
    for step in 1..case.steps() {
        let carried = |from: &Vec<usize>| from.iter().filter_map(|&from| best[step - 1][from]).max();
        best[step] =
            previous.iter().zip(&case.rewards[step]).map(|(from, reward)| Some(carried(from)? + reward)).collect();
    }
    recover(case, &best, 0..case.steps())
}
