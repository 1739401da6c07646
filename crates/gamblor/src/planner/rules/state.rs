//! A state of the automaton: all that the rules remember of a path, up to and including one step.

/// Each count is kept only as far as its rule needs it. With no rule it stays at 0 or 1, and adds no states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::planner) struct State {
    /// Whether the path has played any step.
    pub(in crate::planner) has_played: bool,
    /// Whether it is in a window.
    pub(in crate::planner) is_playing: bool,
    /// For how much of this step it plays. Outside a window, this is `Whole`.
    pub(in crate::planner) portion: Portion,
    /// The windows of this period.
    pub(in crate::planner) windows: usize,
    /// The steps that this period has played at a place, and what has become of its amount.
    pub(in crate::planner) played: usize,
    pub(in crate::planner) progress: Progress,
    /// The steps of this window that count toward its least length, and those that count only toward its greatest.
    pub(in crate::planner) length: usize,
    pub(in crate::planner) short_steps: usize,
    /// The steps since the last window.
    pub(in crate::planner) rested: usize,
    /// The moves that have ended in this period.
    pub(in crate::planner) moves: usize,
    /// The steps at this place.
    pub(in crate::planner) stayed: usize,
}

/// For how much of a step a load is on. The order is that in which they end earliest, other things being equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::planner) enum Portion {
    /// For the share of this one of the [`cuts`](super::cuts::cuts).
    Cut { index: u8, ends_window: bool },
    /// For what is left of step 0.
    ShortStart,
    #[default]
    Whole,
}

/// Which short steps a period has played. With the count of steps, this gives the amount so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::planner) enum Progress {
    /// None of them.
    #[default]
    WholeSteps,
    /// A short step 0.
    ShortStart,
    /// The step that is cut short, so that the period must end with exactly its least amount.
    CutToLeast,
    /// The same, for its most.
    CutToMost,
}

impl Progress {
    pub(in crate::planner) const ALL: [Self; 4] =
        [Self::WholeSteps, Self::ShortStart, Self::CutToLeast, Self::CutToMost];

    pub(in crate::planner) fn is_cut(self) -> bool {
        matches!(self, Self::CutToLeast | Self::CutToMost)
    }
}
