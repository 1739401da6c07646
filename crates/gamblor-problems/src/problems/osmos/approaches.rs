//! Growing never hurts, so motes are absorbed smallest first, and an added mote is as large as can be absorbed. What is
//! left to decide is which motes to remove.

use super::{Answer, Case, Operation};
use crate::Approach;
use crate::approach::Work;
use crate::estimate::Estimate;

/// Tries both choices for every mote: remove it, or absorb it after any additions that it needs.
pub const SEARCH: Approach<Case, Answer> = Approach {
    name: "search",
    cost: "O(2^N)",
    unit: "calls",
    estimate: |case| Estimate::steps(20.0 * (case.motes.len() as f64).exp2()).depth(case.motes.len() as f64),
    run: |case, work| Answer { operations: search(case.yours, &case.sorted(), work) },
};

fn search(size: u64, motes: &[u64], work: &mut Work) -> Vec<Operation> {
    work.tick();
    let Some((&mote, rest)) = motes.split_first() else { return Vec::new() };
    let mut removing = search(size, rest, work);
    removing.insert(0, Operation::Remove(mote));
    let mut absorbing = Vec::new();
    let Some(size) = absorb(size, mote, &mut absorbing) else { return removing };
    absorbing.extend(search(size, rest, work));
    if absorbing.len() < removing.len() { absorbing } else { removing }
}

/// Absorbs in order of size, and picks the best point at which to stop and remove the rest.
pub const GREEDY: Approach<Case, Answer> = Approach {
    name: "greedy",
    cost: "O(N log N)",
    unit: "motes",
    estimate: |case| Estimate::steps(20.0 * case.motes.len() as f64),
    run: greedy,
};

fn greedy(case: &Case, work: &mut Work) -> Answer {
    let motes = case.sorted();
    let mut size = case.yours;
    let mut operations = Vec::new();
    let mut additions = 0;
    let mut removals = motes.len();
    for (index, &mote) in motes.iter().enumerate() {
        work.tick();
        let Some(grown) = absorb(size, mote, &mut operations) else { break };
        size = grown;
        let left = motes.len() - 1 - index;
        if operations.len() + left < additions + removals {
            additions = operations.len();
            removals = left;
        }
    }
    operations.truncate(additions);
    operations.extend(motes[motes.len() - removals..].iter().map(|&mote| Operation::Remove(mote)));
    Answer { operations }
}

/// Your size after absorbing `mote`, adding what is needed first. A mote of size 1 can absorb nothing.
pub(super) fn absorb(mut size: u64, mote: u64, operations: &mut Vec<Operation>) -> Option<u64> {
    if size == 1 {
        return None;
    }
    while size <= mote {
        operations.push(Operation::Add(size - 1));
        size += size - 1;
    }
    // A size that saturates is already larger than any mote.
    Some(size.saturating_add(mote))
}
