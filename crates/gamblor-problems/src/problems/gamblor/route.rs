//! From a filled table back to the plan behind its best cell.

use std::cmp::Reverse;
use std::ops::Range;

use gamblor::{GivenPlan, Place, Step, Window};

use super::{Answer, Case};

/// By step, then place: the best total of a window that ends on that cell, or `None` where no route reaches it.
pub(super) type Endings = Vec<Vec<Option<i128>>>;

fn window(steps: Range<usize>) -> Option<Window> {
    (!steps.is_empty()).then(|| Window { first: Step(steps.start), last: Step(steps.end - 1) })
}

/// Has the library's scorer total a route and the steps played on it.
pub(super) fn scored(case: &Case, route: &[usize], played: Range<usize>) -> Answer {
    let given = GivenPlan::new(route.iter().map(|&place| Some(Place(place))), window(played));
    Answer { plan: case.problem.check(&given).expect("the route follows the puzzle's edges") }
}

/// The plan whose window ends on the best cell among these steps, or that does not play if no cell is above 0.
pub(super) fn recover(case: &Case, best: &Endings, last_steps: Range<usize>) -> Answer {
    let cells = last_steps.flat_map(|step| (0..case.places()).map(move |place| (step, place)));
    let ends = cells.filter(|&(step, place)| best[step][place] > Some(0) && case.can_finish(step, place));
    let (mut route, played) = match ends.min_by_key(|&(step, place)| Reverse(best[step][place])) {
        Some((last, place)) => walk_back(case, best, last, place),
        None => (vec![0], 0..0),
    };
    for step in route.len()..case.steps() {
        route.extend(case.next[route[step - 1]].iter().find(|&&place| case.can_finish(step, place)));
    }
    scored(case, &route, played)
}

/// A cell's total less its reward is what the cell before it held, or 0 where the window begins.
fn walk_back(case: &Case, best: &Endings, last: usize, place: usize) -> (Vec<usize>, Range<usize>) {
    let previous = case.previous();
    let mut route = vec![place; last + 1];
    let mut first = last;
    for step in (1..=last).rev() {
        let here = route[step];
        let carried = best[step][here].map(|total| total - case.rewards[step][here]);
        let playing = first == step && carried != Some(0);
        let fits =
            |&from: &usize| if playing { best[step - 1][from] == carried } else { best[step - 1][from].is_some() };
        let staying_first = previous[here].iter().copied().filter(fits).min_by_key(|&from| from != here);
        route[step - 1] = staying_first.expect("a cell is filled only from a filled one");
        if playing {
            first -= 1;
        }
    }
    (route, first..last + 1)
}
