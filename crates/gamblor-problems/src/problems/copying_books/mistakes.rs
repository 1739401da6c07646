use super::approaches::{binary_search, fill, lay_out};
use super::{BINARY_SEARCH, Case};
use crate::approach::Work;
use crate::definition::Mistake;

pub(super) const OVERFLOW: &str = "The pages can add up to 5×10^9, which does not fit in 32 bits. \
                                   Use 64 bits for every sum, and for the bounds of a search.";

pub(super) const ALL: &[Mistake<Case>] = &[
    Mistake {
        hint: "Of the best splits, give the one with the lightest first run. Filling from the left does the opposite.",
        answer: |case| {
            let mirrored = Case { pages: case.pages.iter().rev().copied().collect(), runs: case.runs };
            let mut answer = BINARY_SEARCH.answer(&mirrored);
            answer.runs.reverse();
            answer.runs.iter_mut().for_each(|run| run.reverse());
            Some(answer.to_string())
        },
    },
    Mistake {
        hint: "There must be exactly k runs, none empty, even where fewer would do.",
        answer: |case| {
            let cap = cap_between(case, case.thickest(), case.pages.iter().sum());
            Some(lay_out(&Case { runs: 1 + fill(&case.pages, cap).count(), ..case.clone() }, cap).to_string())
        },
    },
    Mistake {
        hint: "The largest sum is often above the average of the runs, because a book can't be divided.",
        answer: |case| Some(lay_out(case, case.pages.iter().sum::<u64>().div_ceil(case.runs as u64)).to_string()),
    },
    Mistake {
        hint: OVERFLOW,
        answer: |case| {
            let total = (case.pages.iter().sum::<u64>() as i32).max(0) as u64;
            Some(lay_out(case, cap_between(case, case.thickest(), total)).to_string())
        },
    },
    Mistake {
        hint: "Where fewer runs would do, the spare cuts go as far left as they can, to keep the first runs light.",
        answer: |case| {
            let books = case.pages.len();
            let cap = cap_between(case, case.thickest(), case.pages.iter().sum());
            let backwards: Vec<u64> = case.pages.iter().rev().copied().collect();
            let mut cuts: Vec<usize> = fill(&backwards, cap).map(|cut| books - cut).collect();
            let spare: Vec<usize> = (1..books).rev().filter(|cut| !cuts.contains(cut)).collect();
            cuts.extend(&spare[..case.runs - 1 - cuts.len()]);
            cuts.sort_unstable();
            Some(case.cut_at(&cuts).to_string())
        },
    },
    Mistake {
        hint: "No cap below the thickest book can work. Does your check let such a book pass in a run of its own?",
        answer: |case| Some(lay_out(case, cap_between(case, 1, case.pages.iter().sum())).to_string()),
    },
    Mistake {
        hint: "Your cap is one page too high. A run may meet it exactly, and the search must be able to end on it.",
        answer: |case| Some(lay_out(case, 1 + cap_between(case, case.thickest(), case.pages.iter().sum())).to_string()),
    },
];

fn cap_between(case: &Case, low: u64, high: u64) -> u64 {
    binary_search(case, low, high, &mut Work::default())
}
