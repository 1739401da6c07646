//! The ways to make up a period's amount exactly, by cutting one step short.
//!
//! The amount to make up is the least or the most, and the period either plays a short step 0 or does not. Each of
//! these four choices fixes how many steps are played, and what is left for the one that is cut.

use super::state::Progress;
use crate::Number;
use crate::problem::{Amount, Played, difference};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::planner) struct Cut {
    /// The steps that the period plays, the one that is cut included.
    pub(in crate::planner) played: Played,
    /// The weight of the step that is cut.
    pub(in crate::planner) weight: Number,
    /// Which amount it makes up: `CutToLeast` or `CutToMost`.
    pub(in crate::planner) progress: Progress,
}

/// The cuts to the least come first, and of each pair, the one that plays step 0. Most amounts have none.
pub(in crate::planner) fn cuts(amount: &Amount) -> Vec<Cut> {
    let most = amount.most.filter(|&most| most != amount.least);
    let targets = [(Some(amount.least), Progress::CutToLeast), (most, Progress::CutToMost)];
    let mut cuts = Vec::new();
    for (target, progress) in targets {
        let Some(target) = target.filter(|&target| target > Number::ZERO) else { continue };
        if amount.short_start.is_some_and(|start| start < target) {
            cuts.extend(cut_to(amount, target, true, progress));
        }
        cuts.extend(cut_to(amount, target, false, progress));
    }
    cuts
}

pub(crate) fn may_cut_a_step(amount: &Amount) -> bool {
    !cuts(amount).is_empty()
}

/// `None` if whole steps make up the target.
fn cut_to(amount: &Amount, target: Number, has_short_start: bool, progress: Progress) -> Option<Cut> {
    let steps = amount.steps_to_reach(target, has_short_start);
    let uncut = Played { steps: amount.steps_within(target, has_short_start), has_short_start };
    let played = Played { steps, has_short_start };
    (uncut != played).then(|| Cut { played, weight: difference(target, amount.of(uncut)), progress })
}
