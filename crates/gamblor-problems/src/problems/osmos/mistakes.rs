use super::approaches::absorb;
use super::{Case, GREEDY};
use crate::definition::Mistake;

pub(super) const ALL: &[Mistake<Case>] = &[
    Mistake {
        hint: "A mote absorbs only a strictly smaller one. Check what happens when the sizes are equal.",
        answer: |case| Some(best_stop(case.yours, &case.sorted(), |size, mote| size < mote)),
    },
    Mistake {
        hint: "The motes can be absorbed in any order, and the input does not list them by size.",
        answer: |case| Some(best_stop(case.yours, &case.motes, |size, mote| size <= mote)),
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
];

fn best_stop(mut size: u64, motes: &[u64], too_large: fn(u64, u64) -> bool) -> String {
    let (mut added, mut best) = (0, motes.len());
    for (index, &mote) in motes.iter().enumerate() {
        while size > 1 && too_large(size, mote) {
            (size, added) = (2 * size - 1, added + 1);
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
    let (mut size, mut operations) = (case.yours, 0);
    for mote in case.sorted() {
        let mut added = Vec::new();
        match absorb(size, mote, &mut added) {
            Some(grown) if added.len() <= patience => (size, operations) = (grown, operations + added.len()),
            _ => operations += 1,
        }
    }
    operations.to_string()
}
