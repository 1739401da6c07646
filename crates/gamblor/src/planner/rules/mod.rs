//! The rules that count something, a file each: what it counts, how a step advances it, when it is met, and how it is
//! named when it blocks. To add one, write that file and give it a place in [`Counters`] and in [`SUSPECTS`].

mod counter;
mod length;
mod max_moves;
mod min_stay;
mod quota;
mod rest;
mod room;
mod windows;

use length::Length;
use max_moves::MaxMoves;
use min_stay::MinStay;
use quota::Quota;
use rest::Rest;
pub(super) use room::PeriodRoom;
use windows::Windows;

use crate::problem::Terms;
use crate::{Problem, Shell};

/// What a path does about windows on the step that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Act {
    Continue,
    Open,
    Wait,
}

/// A path's way from one step to the next on which it is at a place.
#[derive(Clone, Copy, Debug)]
pub(super) struct PathEvent {
    pub(super) act: Act,
    pub(super) moves: bool,
    pub(super) duration: usize,
    /// Whether a period has ended on the way.
    pub(super) crosses: bool,
    /// Whether it was in a window, and whether it had yet to play a step.
    pub(super) was_inside: bool,
    pub(super) was_fresh: bool,
    /// Whether the period has had all the windows that it may.
    pub(super) is_spent: bool,
}

/// The end of a period, or of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ending {
    /// Whether the period's minimums hold.
    pub(super) is_planned: bool,
    /// How many steps follow, none of them played. It is 0 unless there is a longest rest.
    pub(super) steps_left: usize,
}

/// A count that each layer keeps.
pub(super) trait Rule {
    /// The count before step 0, or `None` if that already breaks the rule.
    fn first(&self) -> Option<usize> {
        Some(0)
    }

    /// The count after an event, or `None` if that breaks the rule.
    fn next(&self, count: usize, event: PathEvent) -> Option<usize>;

    fn is_met(&self, _count: usize, _ending: Ending) -> bool {
        true
    }

    /// Whether each period counts from 0.
    fn is_for_each_period(&self) -> bool {
        false
    }

    /// Whether the higher count wins a tie.
    fn prefers_more(&self) -> bool {
        false
    }

    /// Its option, and about how many values the count takes.
    fn factor(&self) -> (&'static str, usize);
}

/// How many counts a layer keeps, and where some of them come.
pub(super) const COUNTS: usize = 6;
pub(super) const WINDOWS: usize = 0;
pub(super) const PLAYED: usize = 1;
pub(super) const LENGTH: usize = 2;
pub(super) const RESTED: usize = 3;
pub(super) const MOVES: usize = 4;

/// Each rule, counted only as far as it could bind.
pub(super) struct Counters {
    pub(super) room: PeriodRoom,
    windows: Windows,
    quota: Quota,
    length: Length,
    rest: Rest,
    max_moves: MaxMoves,
    min_stay: MinStay,
}

impl Counters {
    /// `None` if the minimums cannot be met in so few steps.
    pub(super) fn new(terms: &Terms, has_transit: bool) -> Option<Self> {
        let room = PeriodRoom::new(terms, has_transit)?;
        let (windows, length) = (Windows::new(terms, &room), Length::new(&room));
        Some(Self {
            quota: Quota::new(terms, &room, windows.limit(), length.limit()),
            rest: Rest::new(terms, &room, windows.limit()),
            max_moves: MaxMoves::new(terms, &room),
            min_stay: MinStay::new(terms, &room),
            windows,
            length,
            room,
        })
    }

    /// In the order in which they decide ties: a path has played less, stopped sooner, moved less, and stayed longer.
    #[inline]
    pub(super) fn all(&self) -> [&dyn Rule; COUNTS] {
        [&self.windows, &self.quota, &self.length, &self.rest, &self.max_moves, &self.min_stay]
    }

    /// Whether a period that has had this many windows may have no more.
    pub(super) fn is_spent(&self, windows: usize) -> bool {
        windows >= self.windows.limit()
    }

    /// Whether steps played are not counted, but any of them may be the last.
    pub(super) fn marks_last_step(&self) -> bool {
        self.quota.marks_last_step
    }

    /// The most steps that may follow the last window.
    pub(super) fn longest_rest(&self) -> usize {
        self.rest.longest()
    }

    /// At most how many layers there will be.
    pub(super) fn layers(&self) -> u64 {
        let [windows, played, length, rest, others @ ..] = self.all().map(|rule| rule.factor().1.max(1) as u64);
        // A path counts its length or its rest, never both.
        let phases = length + if self.room.is_whole { 0 } else { rest };
        let idle = if self.rest.counts_before_a_window() { 2 * rest } else { 1 };
        others
            .into_iter()
            .fold(windows.saturating_mul(played).saturating_mul(phases).saturating_add(idle), u64::saturating_mul)
    }

    /// The options that multiply the layers, each with its factor.
    pub(super) fn causes(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let mut factors = self.all().map(|rule| rule.factor());
        factors.sort_by_key(|&(_, factor)| std::cmp::Reverse(factor));
        factors.into_iter().filter(|&(_, factor)| factor > 1)
    }
}

/// How a rule is dropped, to see whether it is what blocks every plan, and how it is then named.
pub(super) struct Suspect {
    /// The rule as the user stated it, if they did.
    pub(super) spelling: fn(&Problem, Shell) -> Option<String>,
    pub(super) lift: fn(&mut Terms),
    /// For what also makes some plans legal, and so cannot be lifted: the terms as if it had not been stated.
    pub(super) withdraw: Option<fn(&mut Terms)>,
    /// Whether it can demand something of each period.
    pub(super) is_minimum: bool,
    /// What follows its name if it blocks all by itself, in so many steps.
    pub(super) alone: Option<fn(&Terms, usize) -> String>,
}

pub(super) const SUSPECTS: [Suspect; 7] = [
    length::SUSPECT,
    quota::SUSPECT,
    windows::SUSPECT,
    rest::SUSPECT,
    rest::BEFORE,
    min_stay::SUSPECT,
    max_moves::SUSPECT,
];
