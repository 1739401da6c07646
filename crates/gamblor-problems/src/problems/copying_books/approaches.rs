//! The search compares whole splits. The other two find only the *cap*, the least possible largest sum, and then lay
//! the runs out under it.

use super::{Answer, Case};
use crate::Approach;
use crate::approach::Work;
use crate::estimate::{Estimate, binomial};
use crate::workings::NumberedTable;

/// Tries every way to place the k − 1 cuts.
pub const SEARCH: Approach<Case, Answer> = Approach {
    name: "search",
    cost: "O(m C(m-1, k-1))",
    unit: "splits",
    estimate: |Case { pages, runs }| {
        let splits = binomial(pages.len() as u64 - 1, *runs as u64 - 1);
        Estimate::steps(splits * (pages.len() + 30 * runs) as f64).depth(*runs as f64)
    },
    run: |case, work| case.cut_at(&search(case, 0, case.runs, 0, work).1),
};

/// The least cap for the books from `start` on, given the largest sum before them, and the earliest cuts that meet it.
fn search(case: &Case, start: usize, runs: usize, largest: u64, work: &mut Work) -> (u64, Vec<usize>) {
    work.visit((runs as u64, start as u64), || format!("k = {runs}, from book {}", start + 1));
    let largest_with = |run: &[u64]| largest.max(run.iter().sum());
    if runs == 1 {
        work.tick();
        return (largest_with(&case.pages[start..]), Vec::new());
    }
    let split_at = |cut| {
        let (cap, later_cuts) = search(case, cut, runs - 1, largest_with(&case.pages[start..cut]), work);
        (cap, [vec![cut], later_cuts].concat())
    };
    (start + 1..=case.pages.len() + 1 - runs).map(split_at).min().unwrap_or_default()
}

/// Dynamic programming: the least cap for each number of runs and each number of books.
pub const TABLE: Approach<Case, Answer> = Approach {
    name: "table",
    cost: "O(k m^2)",
    unit: "runs tried",
    estimate: |Case { pages, runs }| Estimate::steps(*runs as f64 * ((pages.len() - runs + 2) as f64).powi(2) / 2.0),
    run: |case, work| lay_out(case, table(case, work)),
};

fn table(Case { pages, runs }: &Case, work: &mut Work) -> u64 {
    let prefix_sums = prefix_sums(pages);
    // cap[end] is the least cap for the first `end` books in the runs so far. It is filled from the right, so one row is
    // enough.
    let mut cap = prefix_sums.clone();
    let mut drawing = work.draws(pages.len() * runs).then(|| {
        let title = "the least cap for the first books in k runs, where the answer can depend on it:";
        NumberedTable::new(title, "books", 1..=pages.len()).row("k = 1", cap[1..].iter().map(Some))
    });
    for run in 2..=*runs {
        let ends = run..=pages.len() - (runs - run);
        for end in ends.clone().rev() {
            work.add(end + 1 - run);
            let last_run_from = |start: usize| cap[start].max(prefix_sums[end] - prefix_sums[start]);
            cap[end] = (run - 1..end).map(last_run_from).fold(u64::MAX, u64::min);
        }
        let cells = (1..=pages.len()).map(|end| ends.contains(&end).then(|| cap[end]));
        drawing = drawing.map(|drawing| drawing.row(format!("k = {run}"), cells));
    }
    if let Some(drawing) = drawing {
        work.draw(&drawing);
    }
    cap[pages.len()]
}

/// The pages in the first books, for each number of books from 0.
fn prefix_sums(pages: &[u64]) -> Vec<u64> {
    let mut sums = vec![0];
    for book in pages {
        sums.push(sums[sums.len() - 1] + book);
    }
    sums
}

/// Binary search on the cap, with a greedy check of each guess.
pub const BINARY_SEARCH: Approach<Case, Answer> = Approach {
    name: "binary-search",
    cost: "O(m log pages)",
    unit: "looks at a book",
    estimate: |case| Estimate::steps(64.0 * case.pages.len() as f64),
    run: |case, work| lay_out(case, binary_search(case, case.thickest(), case.pages.iter().sum(), work)),
};

/// The least cap from `low` to `high` that needs no more runs than there are.
pub(super) fn binary_search(case: &Case, mut low: u64, mut high: u64, work: &mut Work) -> u64 {
    while low < high {
        work.add(case.pages.len());
        let cap = low + (high - low) / 2;
        if fill(&case.pages, cap).count() < case.runs { high = cap } else { low = cap + 1 }
    }
    low
}

/// The cuts that come of filling each run as far as the cap allows. No split has fewer.
pub(super) fn fill(pages: &[u64], cap: u64) -> impl Iterator<Item = usize> {
    let mut sum = 0;
    (0..pages.len()).filter(move |&book| {
        let starts_a_run = sum > 0 && sum + pages[book] > cap;
        if starts_a_run {
            sum = 0;
        }
        sum += pages[book];
        starts_a_run
    })
}

/// Fills runs from the right, which leaves the least for the first, but keeps a book for each run that is still to come.
pub(super) fn lay_out(case: &Case, cap: u64) -> Answer {
    let mut cuts = Vec::new();
    let mut sum = 0;
    for (book, pages) in case.pages.iter().enumerate().rev() {
        let runs_to_come = case.runs - 1 - cuts.len();
        if sum > 0 && runs_to_come > 0 && (sum + pages > cap || book < runs_to_come) {
            cuts.push(book + 1);
            sum = 0;
        }
        sum += pages;
    }
    cuts.reverse();
    case.cut_at(&cuts)
}
