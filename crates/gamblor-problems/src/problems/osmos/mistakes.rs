use super::approaches::absorb;
use super::{Case, GREEDY};
use crate::definition::Mistake;

const STRICTLY: &str = "A mote absorbs only a strictly smaller one. Check what happens when the sizes are equal.";

pub(super) const ALL: &[Mistake<Case>] = &[
    // Those who write `<=` differ in the mote that they add, and in what they do about size 1.
    Mistake { hint: STRICTLY, answer: |case| Some(best_stop(case.yours, &case.sorted(), 0, 1)) },
    Mistake { hint: STRICTLY, answer: |case| Some(best_stop(case.yours, &case.sorted(), 0, 0)) },
    Mistake { hint: STRICTLY, answer: |case| Some(unless_one(case, best_stop(case.yours, &case.sorted(), 0, 1))) },
    Mistake { hint: STRICTLY, answer: |case| Some(unless_one(case, best_stop(case.yours, &case.sorted(), 0, 0))) },
    Mistake {
        hint: "The largest mote that you can add and then absorb is one smaller than yours, so you don't quite double.",
        answer: |case| Some(unless_one(case, best_stop(case.yours, &case.sorted(), 1, 0))),
    },
    Mistake {
        hint: "The motes can be absorbed in any order, and the input does not list them by size.",
        answer: |case| Some(best_stop(case.yours, &case.motes, 1, 1)),
    },
    Mistake {
        hint: "Removing a mote is an operation too, and removing all that are left may beat growing any further.",
        answer: |case| Some(mote_by_mote(case, usize::MAX)),
    },
    Mistake {
        hint: "Several additions can be worth it for the motes that come later, so don't decide one mote at a time.",
        answer: |case| Some(mote_by_mote(case, 1)),
    },
    Mistake {
        hint: "A mote of size 1 can absorb nothing, so adding motes never makes it grow. Does your loop end?",
        answer: |case| (case.yours > 1).then(|| GREEDY.answer(case).to_string()),
    },
    Mistake {
        hint: "Growing past this mote may be cheaper than removing the rest, and still be wasted on a later one.",
        answer: |case| Some(while_it_looks_cheaper(case)),
    },
];

fn unless_one(case: &Case, answer: String) -> String {
    if case.yours == 1 { case.motes.len().to_string() } else { answer }
}

/// Absorbs a mote that is smaller by `margin`, and adds motes that are smaller by `less`. Both should be 1.
fn best_stop(mut size: u64, motes: &[u64], margin: u64, less: u64) -> String {
    let too_large = |size: u64, mote: u64| size < mote + margin;
    let mut added = 0;
    let mut best = motes.len();
    for (index, &mote) in motes.iter().enumerate() {
        while size > less && too_large(size, mote) {
            size = 2 * size - less;
            added += 1;
        }
        if too_large(size, mote) {
            break;
        }
        size = size.saturating_add(mote);
        best = best.min(added + motes.len() - 1 - index);
    }
    best.to_string()
}

/// Absorbs each mote that needs at most `patience` additions, and removes the others.
fn mote_by_mote(case: &Case, patience: usize) -> String {
    let mut size = case.yours;
    let mut operations = 0;
    for mote in case.sorted() {
        let mut added = Vec::new();
        match absorb(size, mote, &mut added) {
            Some(grown) if added.len() <= patience => {
                size = grown;
                operations += added.len();
            }
            _ => operations += 1,
        }
    }
    operations.to_string()
}

/// Grows past each mote, until that one alone would cost as much as removing all that are left.
fn while_it_looks_cheaper(case: &Case) -> String {
    let mut size = case.yours;
    let mut operations = 0;
    for (mote, left) in case.sorted().into_iter().zip((1..=case.motes.len()).rev()) {
        let mut added = Vec::new();
        match absorb(size, mote, &mut added) {
            Some(grown) if added.len() < left => {
                size = grown;
                operations += added.len();
            }
            _ => return (operations + left).to_string(),
        }
    }
    operations.to_string()
}
