//! What a window is charged, and how many times its cells count, in the type that the sums are in.

use gamblor_kernel::{Rate, Stop, max};

use super::sum::Sum;
use crate::Number;
use crate::planner::rules::{Action, Event, Portion, Room, State, cuts};
use crate::problem::ResolvedRules;

#[derive(Clone)]
pub(in crate::planner) struct Costs<T> {
    step_cost: T,
    window_cost: T,
    /// The weight of a whole step at each position of a window. The last holds for all later positions.
    whole: Vec<T>,
    short_start: Option<T>,
    cuts: Vec<T>,
    /// The decimals of those weights.
    pub(in crate::planner) weight_decimals: u8,
    /// Whether each cell counts once. The step cost is then taken off the rewards, which spares the kernel a product.
    is_plain: bool,
}

/// The most that can be earned or lost.
#[derive(Clone, Copy)]
pub(in crate::planner) struct Extremes<T> {
    pub(in crate::planner) step: T,
    pub(in crate::planner) path: T,
}

/// The decimals that make every weight a whole number, or `None` if some are doubles.
pub(super) fn weight_decimals(rules: &ResolvedRules) -> Option<u8> {
    let weights = &rules.weights;
    let cuts = cuts(&rules.amount).into_iter().map(|cut| cut.weight);
    let mut all = weights.whole_steps().iter().copied().chain(weights.short_start).chain(cuts);
    all.try_fold(0, |decimals, weight| Some(weight.as_exact()?.1.max(decimals)))
}

/// A cost in the unit of the sums, which are as many times too large as the weights are.
pub(super) fn cost_in<T: Sum>(cost: Number, rules: &ResolvedRules, decimals: u8) -> Result<T, Stop> {
    T::from_number(rules.weights.enlarged(cost), decimals).ok_or(Stop::TooNarrow)
}

impl<T: Sum> Costs<T> {
    /// For sums with these decimals.
    pub(in crate::planner) fn new(rules: &ResolvedRules, decimals: u8) -> Result<Self, Stop> {
        let weight_decimals = weight_decimals(rules).unwrap_or(0);
        let weight = |weight: Number| T::from_number(weight, weight_decimals).ok_or(Stop::TooNarrow);
        let weights = &rules.weights;
        let cuts = cuts(&rules.amount);
        Ok(Self {
            step_cost: cost_in(rules.step_cost, rules, decimals)?,
            window_cost: cost_in(rules.window_cost, rules, decimals)?,
            whole: weights.whole_steps().iter().copied().map(weight).collect::<Result<_, _>>()?,
            short_start: weights.short_start.map(weight).transpose()?,
            cuts: cuts.iter().map(|cut| weight(cut.weight)).collect::<Result<_, _>>()?,
            weight_decimals,
            is_plain: weights.whole_steps() == [Number::ONE] && weights.short_start.is_none() && cuts.is_empty(),
        })
    }

    /// What is taken off each reward before the kernel sees it.
    pub(super) fn off_each_reward(&self) -> T {
        if self.is_plain { self.step_cost } else { T::ZERO }
    }

    /// How many times a cell counts that is played in this state.
    pub(in crate::planner) fn weight(&self, state: &State) -> T {
        let position = state.length.saturating_sub(1).min(self.whole.len() - 1);
        match state.portion {
            Portion::Whole => self.whole[position],
            Portion::ShortStart => self.short_start.unwrap_or(self.whole[position]),
            Portion::Cut { index, .. } => self.cuts[usize::from(index)],
        }
    }

    /// What a state earns, or `None` outside a window.
    #[inline]
    pub(in crate::planner) fn rate(&self, state: &State) -> Option<Rate<T>> {
        let weighted = || Rate { scale: self.weight(state), bonus: self.step_cost.negated() };
        state.is_playing.then(|| if self.is_plain { Rate::PLAIN } else { weighted() })
    }

    /// What an event adds, beside the cost of its move and the earnings of the state that it reaches.
    #[inline]
    pub(in crate::planner) fn offset(&self, event: Event) -> T {
        match event.action {
            Action::Continue => self.step_cost.negated() * T::from_count(event.advance.duration - 1),
            Action::Open => self.window_cost.negated(),
            Action::Wait => T::ZERO,
        }
    }

    fn greatest_weight(&self) -> T {
        self.whole.iter().copied().fold(T::ZERO, max)
    }

    /// The most that one step can be charged, or be paid as a bonus.
    fn greatest_charge(&self) -> T {
        self.step_cost.magnitude().plus(self.window_cost)
    }

    /// `greatest_reward` is the largest magnitude of a reward.
    pub(super) fn extremes(&self, room: &Room, greatest_reward: T, dearest_move: T) -> Extremes<T> {
        let step = (greatest_reward * self.greatest_weight()).plus(self.greatest_charge());
        let path = (step * T::from_count(room.most_covered)).plus(dearest_move * T::from_count(room.most_moves));
        Extremes { step, path }
    }

    /// The largest magnitude of a cell for which no path's sum can leave the type's bounds.
    pub(super) fn cell_limit(&self, room: &Room, dearest_move: T) -> Result<T, Stop> {
        let count = |count: usize| T::from_number((count.max(1) as u64).into(), 0).ok_or(Stop::TooNarrow);
        let moves = count(room.most_moves)?;
        let covered = count(room.most_covered)?;
        if dearest_move > T::BOUND / moves {
            return Err(Stop::TooNarrow);
        }
        let limit = (T::BOUND - dearest_move * moves) / covered - self.greatest_charge();
        if limit < T::ZERO {
            return Err(Stop::TooNarrow);
        }
        Ok(limit / max(T::ONE, self.greatest_weight()))
    }
}
