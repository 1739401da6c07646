//! A played step that is cut short, to make up a period's amount.

use crate::problem::ResolvedRules;
use crate::{Number, Step, Window};

/// The load is on from the step's start. But if the step is the first of several in its window, it begins late.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CutStep {
    pub(crate) step: Step,
    /// What its cell counts, in the unit of the problem's weights.
    pub(crate) weight: Number,
}

impl CutStep {
    /// The cut of this step, if there is one among these, which are in order.
    pub(crate) fn find(cuts: &[Self], step: Step) -> Option<Self> {
        cuts.binary_search_by_key(&step, |cut| cut.step).ok().map(|index| cuts[index])
    }

    /// For how much of the step the load is on.
    pub(crate) fn share(self, rules: &ResolvedRules) -> Number {
        self.weight.over(rules.weights.whole)
    }

    /// The windows, each parted after a step that is cut short.
    pub(crate) fn parting(cuts: &[Self], windows: Vec<Window>) -> Vec<Window> {
        if cuts.is_empty() {
            return windows;
        }
        let mut parted = Vec::with_capacity(windows.len() + cuts.len());
        for Window { mut first, last } in windows {
            let later = &cuts[cuts.partition_point(|cut| cut.step < first)..];
            for cut in later.iter().take_while(|cut| cut.step < last) {
                parted.push(Window { first, last: cut.step });
                first = Step(cut.step.0 + 1);
            }
            parted.push(Window { first, last });
        }
        parted
    }
}
