//! `--quota` and `--energy`: how much each period plays.
//!
//! The count is of steps played at a place, whole or short. Beside it, [`Progress`] says which short steps were among
//! them. Once a step has been cut short, the period must play an exact number of further steps.

use super::constraint::Constraint;
use super::counter::Counter;
use super::cuts::{Cut, cuts};
use super::event::{Action, Advance, Ending, Event};
use super::room::Room;
use super::rule::{Rule, require};
use super::state::{Portion, Progress, State};
use crate::message::counted;
use crate::problem::{Amount, Bounds, Cutting, Demand, Played, ResolvedRules, difference};
use crate::{Number, Problem, Shell};

/// Amounts are ranked in whole parts of a step, of which it has this many.
const STEP_PARTS: u64 = 1 << 20;

pub(in crate::planner) struct Quota {
    /// The counters of a period that has cut no step: one without a short step 0, and one with it.
    uncut: [Counter; 2],
    pub(in crate::planner) cuts: Vec<Cut>,
    cutting: Cutting,
    amount: Amount,
    /// Whether the steps are counted at all. A [relaxed problem](crate::planner::lagrangian) keeps only the progress.
    counts_steps: bool,
    /// For each progress, what the counted steps fall short of as many whole ones: exactly, and in [`STEP_PARTS`].
    deficits: [Number; 4],
    deficit_parts: [u64; 4],
    /// No period can play more steps than this.
    ceiling: usize,
    most_windows: usize,
}

impl Quota {
    /// `most_windows` and `longest` are the limits that the other rules keep. If they cap the steps played, a greater
    /// quota needs no counting.
    pub(super) fn new(rules: &ResolvedRules, room: &Room, most_windows: usize, longest: usize) -> Self {
        let covered = most_windows.min(room.window_ceiling).saturating_mul(longest);
        let ceiling = room.steps.min(covered.saturating_add(room.uncounted_steps)).max(1);
        let counts_steps = room.quota != Bounds::ANY;
        let counter = |has_short_start| {
            let bounds =
                if room.is_even || !counts_steps { room.quota } else { rules.amount.uncut_steps(has_short_start) };
            Counter::new(bounds, ceiling)
        };
        let mut quota = Self {
            uncut: [counter(false), counter(rules.amount.short_start.is_some())],
            cuts: if room.is_even { Vec::new() } else { cuts(&rules.amount) },
            cutting: rules.cutting,
            amount: rules.amount.clone(),
            counts_steps,
            deficits: [Number::ZERO; 4],
            deficit_parts: [0; 4],
            ceiling,
            most_windows,
        };
        if !room.is_even {
            quota.deficits = Progress::ALL.map(|progress| quota.deficit_of(progress));
            quota.deficit_parts = quota.deficits.map(|deficit| quota.parts(deficit).round() as u64);
        }
        quota
    }

    fn deficit_of(&self, progress: Progress) -> Number {
        let Amount { step, short_start, least, most } = self.amount;
        let final_count = self.final_count(progress);
        let short_of = |target| difference(step.times((final_count as u64).into()), target);
        match progress {
            Progress::ShortStart => difference(step, short_start.unwrap_or(step)),
            Progress::CutToLeast if final_count > 0 => short_of(least),
            Progress::CutToMost if final_count > 0 => short_of(most.unwrap_or(least)),
            _ => Number::ZERO,
        }
    }

    fn parts(&self, amount: Number) -> f64 {
        amount.to_f64() / self.amount.step.to_f64() * STEP_PARTS as f64
    }

    /// The count with which a period must end after a cut to this target, or 0 if there is no such cut.
    ///
    /// The two cuts to one target may differ by a step. The cut with fewer steps then counts double, so that both go on
    /// in the same states.
    fn final_count(&self, progress: Progress) -> usize {
        let usable = self.cuts.iter().filter(|cut| cut.progress == progress && cut.played.steps <= self.ceiling);
        usable.map(|cut| cut.played.steps).max().unwrap_or(0)
    }

    /// The amount that a state stands for is its count of whole steps, less this.
    pub(in crate::planner) fn deficit(&self, progress: Progress) -> Number {
        self.deficits[progress as usize]
    }

    /// How much of the least amount a state has met, or is bound to meet, in [`STEP_PARTS`].
    pub(in crate::planner) fn filled_parts(&self, state: &State) -> u64 {
        let least = self.parts(self.amount.least).ceil() as u64;
        if self.has_least(state) { least } else { self.rank(state).min(least.saturating_sub(1)) }
    }

    /// The same as an amount.
    pub(in crate::planner) fn filled(&self, state: &State) -> Number {
        if self.has_least(state) { self.amount.least } else { self.amount.of(played(state)) }
    }

    fn has_least(&self, state: &State) -> bool {
        state.progress.is_cut() || state.played >= self.counter(state.progress).least
    }

    /// The portions for which a step may be played, if it is reached in this way.
    pub(super) fn portions(&self, advance: Advance, action: Action, has_short_start: bool) -> Vec<Portion> {
        if action == Action::Wait {
            return vec![Portion::Whole];
        }
        let is_short = advance.begins() && has_short_start;
        let room = self.amount.short_start.filter(|_| is_short).unwrap_or(self.amount.step);
        let ends_window = self.cutting == Cutting::AtWindowEnds && action == Action::Continue;
        let cuts = (0..).zip(&self.cuts).filter(|(_, cut)| cut.weight < room);
        let uncut = if is_short { Portion::ShortStart } else { Portion::Whole };
        std::iter::once(uncut).chain(cuts.map(|(index, _)| Portion::Cut { index, ends_window })).collect()
    }

    fn counter(&self, progress: Progress) -> Counter {
        self.uncut[usize::from(progress == Progress::ShortStart)]
    }

    /// Whether a window may go on after a step of this portion.
    fn may_continue(&self, portion: Portion, duration: usize) -> bool {
        match portion {
            Portion::Whole | Portion::ShortStart => true,
            // The gap will part two windows, and the second may not begin in transit.
            Portion::Cut { .. } if self.cutting == Cutting::Anywhere => duration == 1,
            Portion::Cut { ends_window, .. } => !ends_window,
        }
    }

    fn play_uncut(&self, before: &State, portion: Portion, after: &mut State) -> Option<()> {
        if portion == Portion::ShortStart && self.amount.short_start.is_some() && self.has_a_limit() {
            after.progress = Progress::ShortStart;
        }
        if !after.progress.is_cut() {
            after.played = self.counter(after.progress).add(before.played, 1)?;
        } else if self.counts_steps {
            after.played = before.played + 1;
            require(after.played <= self.final_count(after.progress))?;
        }
        Some(())
    }

    /// With no limit, it does not matter whether step 0 was played.
    fn has_a_limit(&self) -> bool {
        self.amount.least > Number::ZERO || self.amount.most.is_some()
    }

    fn play_cut(&self, before: &State, cut: Cut, after: &mut State) -> Option<()> {
        let expected = if cut.played.has_short_start { Progress::ShortStart } else { Progress::WholeSteps };
        require(before.progress == expected)?;
        after.progress = cut.progress;
        if self.counts_steps {
            require(before.played < cut.played.steps && cut.played.steps <= self.ceiling)?;
            let steps_left = cut.played.steps - before.played - 1;
            after.played = self.final_count(cut.progress) - steps_left;
        }
        Some(())
    }
}

fn played(state: &State) -> Played {
    Played { steps: state.played, has_short_start: state.progress == Progress::ShortStart }
}

impl Rule for Quota {
    fn apply(&self, before: &State, event: Event, after: &mut State) -> Option<()> {
        if event.action == Action::Continue {
            require(self.may_continue(before.portion, event.advance.duration))?;
        }
        if !event.plays() {
            // Once no window can follow, all counts from the least upward mean the same, so their states are merged.
            if before.windows >= self.most_windows && !before.progress.is_cut() {
                after.played = before.played.min(self.counter(before.progress).least);
            }
            return Some(());
        }
        match event.portion {
            Portion::Cut { index, .. } => self.play_cut(before, self.cuts[usize::from(index)], after),
            portion => self.play_uncut(before, portion, after),
        }
    }

    fn is_met(&self, state: &State, ending: Ending) -> bool {
        match ending.demand {
            _ if !self.counts_steps => true,
            _ if state.progress.is_cut() => state.played == self.final_count(state.progress),
            Demand::Nothing => true,
            Demand::Reduced(least) => self.has_least(state) || played(state).reaches(least),
            Demand::Full => self.has_least(state),
        }
    }

    fn begin_period(&self, state: &mut State) {
        state.played = 0;
        state.progress = Progress::WholeSteps;
    }

    fn count(&self, state: &State) -> usize {
        state.played
    }

    /// The path that has played less is taken.
    fn rank(&self, state: &State) -> u64 {
        (state.played as u64 * STEP_PARTS).saturating_sub(self.deficit_parts[state.progress as usize])
    }

    fn width(&self) -> usize {
        self.uncut[0].cap.max(self.uncut[1].cap).saturating_add(usize::from(self.counts_steps && !self.cuts.is_empty()))
    }

    fn option(&self) -> &'static str {
        "quota"
    }
}

pub(super) const CONSTRAINT: Constraint = Constraint {
    spelling,
    lift: |rules| {
        // A quota of 0 waives other rules, which must not come back when it goes.
        if rules.quota.most > 0 {
            rules.set_amount(Number::ZERO, None);
        }
    },
    withdraw: Some(|rules| rules.set_amount(Number::ZERO, None)),
    is_minimum: true,
    why_it_blocks_alone: Some(why_it_blocks),
};

fn spelling(problem: &Problem, shell: Shell) -> Option<String> {
    problem.rules.spelling("quota", shell).or_else(|| problem.rules.spelling("energy", shell))
}

fn why_it_blocks(rules: &ResolvedRules, steps: usize) -> String {
    let Amount { step, short_start, least, .. } = rules.amount;
    let in_steps = |amount: Number| (amount.to_f64() / step.to_f64() * 100.0).round() / 100.0;
    let has_short_start = short_start.is_some() && steps == rules.steps();
    let available = rules.amount.of(Played { steps, has_short_start });
    let needed = match rules.amount.uncut_steps(false).least {
        whole if whole as f64 == in_steps(least) || least > Number::from(u32::MAX).times(step) => {
            counted(whole, "step")
        }
        _ => format!("{} steps", in_steps(least)),
    };
    if least > available {
        format!("needs {needed}, but there are only {}", in_steps(available))
    } else {
        format!("needs {needed} of play, but no route passes that many open cells")
    }
}
