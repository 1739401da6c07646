//! What a path has done up to and including some step: one count for each of the [rules](super::rules).

use gamblor_kernel::{ArcKind, ArcLabel};

use super::rules::{Act, COUNTS, Counters, Ending, LENGTH, PLAYED, PathEvent, RESTED, WINDOWS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// Whether it has yet to play a step.
    pub(super) is_fresh: bool,
    counts: [usize; COUNTS],
}

/// A way from one step to a later one, as the timetable sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Passage {
    pub(super) way: ArcKind,
    pub(super) duration: usize,
    /// If it leaves its period, whether that one's minimums hold.
    pub(super) leaves: Option<bool>,
}

impl Passage {
    /// From the step before step 0.
    pub(super) const BEGIN: Self = Self { way: ArcKind::Begin, duration: 1, leaves: None };
}

impl Act {
    /// A running window is reported from step 0 on.
    pub(super) fn mark(self, way: ArcKind) -> ArcLabel {
        match self {
            Act::Wait => ArcLabel::Outside,
            Act::Continue if way != ArcKind::Begin => ArcLabel::Continues,
            Act::Continue | Act::Open => ArcLabel::Opens,
        }
    }
}

impl State {
    /// The state before step 0, unless it already breaks a rule.
    pub(super) fn first(counters: &Counters) -> Option<Self> {
        let mut counts = [0; COUNTS];
        for (count, rule) in counts.iter_mut().zip(counters.all()) {
            *count = rule.first()?;
        }
        Some(Self { is_fresh: true, counts })
    }

    /// The steps so far of its window, as far as they are counted; or 0 outside one.
    pub(super) fn length(self) -> usize {
        self.counts[LENGTH]
    }

    pub(super) fn played(self) -> usize {
        self.counts[PLAYED]
    }

    pub(super) fn count(self, index: usize) -> usize {
        self.counts[index]
    }

    /// The same, but for having just played its last step: see [`Counters::marks_last_step`].
    pub(super) fn marked(mut self) -> Self {
        self.counts[PLAYED] = 1;
        self
    }

    /// The states that a passage leads to, each with what the path does there.
    pub(super) fn next(self, counters: &Counters, passage: Passage) -> impl Iterator<Item = (Self, Act)> {
        let (was_inside, crosses) = (self.length() > 0, passage.leaves.is_some());
        let left = match passage.leaves {
            Some(is_planned) => {
                self.is_met(counters, Ending { is_planned, steps_left: 0 }).then(|| self.reset(counters))
            }
            None => Some(self),
        };
        let is_possible = move |act: &Act| match act {
            Act::Continue => was_inside && !crosses,
            // Playing step 0 carries a running window on.
            Act::Open => !(was_inside && passage.way == ArcKind::Begin),
            Act::Wait => true,
        };
        [Act::Continue, Act::Open, Act::Wait].into_iter().filter(is_possible).filter_map(move |act| {
            let (mut counts, moves) = (left?.counts, matches!(passage.way, ArcKind::Move(_)));
            let (duration, was_fresh, is_spent) = (passage.duration, self.is_fresh, counters.is_spent(counts[WINDOWS]));
            let event = PathEvent { act, moves, duration, crosses, was_inside, was_fresh, is_spent };
            for (count, rule) in counts.iter_mut().zip(counters.all()) {
                *count = rule.next(*count, event)?;
            }
            Some((Self { is_fresh: was_fresh && act == Act::Wait, counts }, act))
        })
    }

    fn reset(mut self, counters: &Counters) -> Self {
        let counts = self.counts.iter_mut().zip(counters.all());
        counts.filter(|(_, rule)| rule.is_for_each_period()).for_each(|(count, _)| *count = 0);
        self
    }

    pub(super) fn is_met(self, counters: &Counters, ending: Ending) -> bool {
        self.counts.iter().zip(counters.all()).all(|(&count, rule)| rule.is_met(count, ending))
    }

    /// Of two states that do equally well, the lower is taken. To be late is to be playing, for as long as may be, or
    /// to have only just stopped.
    pub(super) fn preference(self, counters: &Counters, is_late: bool) -> [usize; COUNTS + 3] {
        let mut ranks = [0; COUNTS + 3];
        if is_late {
            (ranks[0], ranks[1]) = (self.counts[RESTED], !self.length());
        }
        ranks[2] = usize::from(!self.is_fresh);
        for ((rank, count), rule) in ranks[3..].iter_mut().zip(self.counts).zip(counters.all()) {
            *rank = if rule.prefers_more() { !count } else { count };
        }
        ranks
    }

    /// Where it comes among the layers: fresh states first, and the widest count innermost, so that most transitions go
    /// the same short distance and vectorise. A rest follows on from a length, as one count.
    pub(super) fn position(self, counters: &Counters) -> impl Ord + use<> {
        let widths = counters.all().map(|rule| rule.factor().1);
        let mut counts: [_; COUNTS] = std::array::from_fn(|index| (widths[index], self.counts[index]));
        let phase = if self.length() > 0 { self.length() } else { widths[LENGTH].saturating_add(self.counts[RESTED]) };
        (counts[LENGTH], counts[RESTED]) = ((widths[LENGTH] + widths[RESTED], phase), (0, 0));
        counts.sort_by_key(|&(width, _)| width);
        (!self.is_fresh, counts.map(|(_, count)| count))
    }
}
