//! The limits on runs and moves, and what a path must remember to keep to them.

use super::error::{DecodeError, Result};

/// Stands for a limit that was not given.
pub(super) const NO_LIMIT: usize = usize::MAX;

/// The limits that hold for every sequence of a model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Constraints {
    /// One number for all states, or one for each.
    pub(super) min_stay: Vec<usize>,
    /// The same.
    pub(super) max_stay: Vec<usize>,
    /// Whether `min_stay` binds the first and the last run too.
    pub(super) is_strict: bool,
    pub(super) max_moves: usize,
}

impl Default for Constraints {
    fn default() -> Self {
        Self { min_stay: vec![1], max_stay: vec![NO_LIMIT], is_strict: false, max_moves: NO_LIMIT }
    }
}

impl Constraints {
    pub(super) fn check(&self, states: usize) -> Result<()> {
        check_stays("min_stay", &self.min_stay, states)?;
        check_stays("max_stay", &self.max_stay, states)?;
        for state in 0..self.distinct_states() {
            let least = self.least(state);
            let most = self.most(state);
            if least > most {
                let whose = if self.distinct_states() > 1 { format!(" for state {state}") } else { String::new() };
                return Err(DecodeError::Value(format!("`min_stay` is {least}{whose}, but `max_stay` is only {most}")));
            }
        }
        Ok(())
    }

    /// 1 if all states have the same limits, or else the number of states.
    fn distinct_states(&self) -> usize {
        self.min_stay.len().max(self.max_stay.len())
    }

    /// The shortest run of a state.
    pub(super) fn least(&self, state: usize) -> usize {
        self.min_stay[state % self.min_stay.len()]
    }

    /// The longest run of a state.
    fn most(&self, state: usize) -> usize {
        self.max_stay[state % self.max_stay.len()]
    }

    /// The names of the limits that were given.
    pub(super) fn names(&self) -> Vec<&'static str> {
        let limits = [
            ("min_stay", self.min_stay.iter().any(|&least| least > 1)),
            ("max_stay", self.max_stay.iter().any(|&most| most != NO_LIMIT)),
            ("max_moves", self.max_moves != NO_LIMIT),
        ];
        limits.into_iter().filter_map(|(name, is_given)| is_given.then_some(name)).collect()
    }

    /// Whether a whole path keeps to the limits.
    pub(super) fn allow(&self, path: &[i32]) -> bool {
        let runs = path.chunk_by(|one, next| one == next);
        let moves = runs.clone().count().saturating_sub(1);
        let is_right_length = |(index, run): (usize, &[i32])| {
            let state = run[0] as usize;
            let is_spared = !self.is_strict && (index == 0 || index == moves);
            (is_spared || run.len() >= self.least(state)) && run.len() <= self.most(state)
        };
        moves <= self.max_moves && runs.enumerate().all(is_right_length)
    }

    /// What must be counted in a sequence of this many steps, which is at least 1.
    pub(super) fn counters(&self, steps: usize) -> Counters {
        let run_counter = |state| {
            let longest_needed = steps + usize::from(self.is_strict);
            let can_bind = self.max_moves > 0 || self.is_strict;
            RunCounter {
                least: if can_bind { self.least(state).min(longest_needed) } else { 1 },
                most: Some(self.most(state)).filter(|&most| most < steps),
                is_strict: self.is_strict,
            }
        };
        let mut runs: Vec<RunCounter> = (0..self.distinct_states()).map(run_counter).collect();
        if runs.iter().all(|&run| run == runs[0]) {
            runs.truncate(1);
        }
        let shortest_run = runs.iter().map(|run| run.least).min().unwrap_or(1);
        let most_moves = (steps - 1).div_ceil(shortest_run);
        Counters { runs, max_moves: Some(self.max_moves).filter(|&max_moves| max_moves < most_moves) }
    }
}

fn check_stays(name: &str, stays: &[usize], states: usize) -> Result<()> {
    if stays.len() != 1 && stays.len() != states {
        let found = stays.len();
        return Err(DecodeError::Shape(format!(
            "`{name}` must be one number, or one for each of the {states} states, not {found}"
        )));
    }
    match stays.iter().position(|&steps| steps == 0) {
        Some(_) if stays.len() == 1 => Err(DecodeError::Value(format!("`{name}` must be at least 1"))),
        Some(state) => Err(DecodeError::Value(format!("`{name}[{state}]` must be at least 1"))),
        None => Ok(()),
    }
}

/// What must be counted in a sequence of some length. A limit that could never bind is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Counters {
    /// One for all states, or one for each.
    pub(super) runs: Vec<RunCounter>,
    pub(super) max_moves: Option<usize>,
}

/// The limits on the runs of one state, and the *phases* of a run that they need told apart.
///
/// Phases are numbered from the longest run to the shortest, which is the order of preference. A first run that is
/// spared the minimum must still be counted for the maximum, so it has phases of its own, after the others. A path has
/// just one sequence of phases, so a sum counts it once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RunCounter {
    least: usize,
    most: Option<usize>,
    is_strict: bool,
}

impl RunCounter {
    /// Allows every run.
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

    /// How many phases a path may leave from.
    pub(super) fn exits(self) -> usize {
        self.phases() + 1 - self.least
    }

    pub(super) fn may_finish(self, phase: usize) -> bool {
        !self.is_strict || self.may_leave(phase)
    }
}
