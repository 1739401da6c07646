//! How long a run of one state may be, and what a path must remember to keep to that.

use super::Decoder;
use crate::{Error, Result};

/// The limits on the runs of one state, and the *phases* of a run that they need told apart.
///
/// Phases are numbered from the longest run to the shortest, which is the order of preference. If a first run is spared
/// the minimum and yet must be counted, it has phases of its own, after the others. A path has just one sequence of
/// phases, so a sum counts it once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StayLimits {
    least: usize,
    most: Option<usize>,
    is_strict: bool,
}

impl StayLimits {
    pub(super) const ANY: Self = Self { least: 1, most: None, is_strict: false };

    /// The longest run that is counted. Without a maximum, it stands for all longer ones.
    fn longest(self) -> usize {
        self.most.unwrap_or(self.least)
    }

    pub(super) fn phases(self) -> usize {
        self.longest() + if self.most.is_some() && !self.is_strict { self.least - 1 } else { 0 }
    }

    /// The phase of a sequence's first step.
    pub(super) fn first(self) -> usize {
        if self.most.is_none() && !self.is_strict { 0 } else { self.phases() - 1 }
    }

    /// The phase of a step that has just moved here.
    pub(super) fn entered(self) -> usize {
        self.longest() - 1
    }

    /// The phase after staying one more step, if that is allowed.
    pub(super) fn next(self, phase: usize) -> Option<usize> {
        match phase {
            0 => self.most.is_none().then_some(0),
            _ if phase == self.longest() => Some(self.longest() - self.least),
            _ => Some(phase - 1),
        }
    }

    pub(super) fn may_leave(self, phase: usize) -> bool {
        phase <= self.longest() - self.least || phase >= self.longest()
    }

    /// How many phases it may be left from.
    pub(super) fn exits(self) -> usize {
        self.phases() + 1 - self.least
    }

    pub(super) fn may_finish(self, phase: usize) -> bool {
        !self.is_strict || self.may_leave(phase)
    }
}

/// What the rules need counted in a sequence of some length. A limit that could never bind is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Limits {
    /// One for all states, or one for each.
    pub(super) stays: Vec<StayLimits>,
    pub(super) max_moves: Option<usize>,
}

impl Limits {
    /// `min_stay` holds beside the decoder's own.
    pub(super) fn new(decoder: &Decoder, min_stay: usize, max_moves: usize, steps: usize) -> Result<Self> {
        let (count, of) =
            (decoder.min_stay.len().max(decoder.max_stay.len()), |all: &[usize], state: usize| all[state % all.len()]);
        let stay = |state| {
            let (least, most) = (of(&decoder.min_stay, state).max(min_stay), of(&decoder.max_stay, state));
            if least > most {
                let whose = if count > 1 { format!(" for state {state}") } else { String::new() };
                return Err(Error::input(format!("`min_stay` is {least}{whose}, but `max_stay` is only {most}")));
            }
            let is_strict = decoder.is_strict;
            let least = if max_moves == 0 && !is_strict { 1 } else { least.min(steps + usize::from(is_strict)) };
            Ok(StayLimits { least, most: (most < steps).then_some(most), is_strict })
        };
        let mut stays = (0..count).map(stay).collect::<Result<Vec<_>>>()?;
        if stays.iter().all(|&stay| stay == stays[0]) {
            stays.truncate(1);
        }
        let most_moves = (steps - 1).div_ceil(stays.iter().map(|stay| stay.least).min().unwrap_or(1));
        Ok(Self { stays, max_moves: (max_moves < most_moves).then_some(max_moves) })
    }
}
