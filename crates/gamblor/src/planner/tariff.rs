//! What a window is charged, and how many times its cells count, in the type that the sums are in.

use gamblor_kernel::{Rate, Stop, max};

use super::rules::{Act, PeriodRoom};
use super::state::State;
use super::sum::Sum;
use crate::Number;
use crate::problem::{Terms, Weights};

pub(crate) struct Tariff<T> {
    step_cost: T,
    window_cost: T,
    /// Empty if each cell counts once. The step cost is then taken off the rewards, which spares the kernel a product.
    scales: Vec<T>,
    /// The played step that takes the second of two scales; or else they go by position in the window.
    last_played: Option<usize>,
}

impl Weights {
    /// Empty if each cell counts once.
    fn listed(&self) -> Vec<Number> {
        match self {
            &Weights::Even(weight) => Vec::from_iter((weight != Number::ONE).then_some(weight)),
            Weights::ByPosition(weights) => weights.clone(),
            &Weights::LastDiffers { usual, last } => vec![usual, last],
        }
    }

    /// The decimals that make every weight a whole number, or `None` if some are doubles.
    pub(super) fn decimals(&self) -> Option<u8> {
        self.listed().iter().try_fold(0, |decimals, weight| Some(weight.as_exact()?.1.max(decimals)))
    }
}

impl<T: Sum> Tariff<T> {
    /// For totals of these decimals, of which the weights bring their own.
    pub(super) fn new(terms: &Terms, decimals: u8) -> Result<Self, Stop> {
        let units = |number, decimals| T::from_number(number, decimals).ok_or(Stop::TooNarrow);
        let (weights, own) = (terms.weights.listed(), terms.weights.decimals().unwrap_or(0));
        Ok(Self {
            step_cost: units(terms.step_cost, decimals)?,
            window_cost: units(terms.window_cost, decimals)?,
            scales: weights.into_iter().map(|weight| units(weight, own)).collect::<Result<_, _>>()?,
            last_played: matches!(terms.weights, Weights::LastDiffers { .. }).then_some(terms.quota.least.max(1)),
        })
    }

    /// What is taken off each reward before the kernel sees it.
    pub(super) fn off_each_reward(&self) -> T {
        if self.scales.is_empty() { self.step_cost } else { T::ZERO }
    }

    /// What a layer earns.
    pub(super) fn rate(&self, state: State) -> Option<Rate<T>> {
        let position = state.length().checked_sub(1)?;
        let index = self.last_played.map_or(position, |last| usize::from(state.played() == last));
        let scale = self.scales.get(index).or(self.scales.last());
        Some(scale.map_or(Rate::PLAIN, |&scale| Rate { scale, bonus: self.step_cost.negated() }))
    }

    /// What a transition adds, beside its edge.
    pub(super) fn offset(&self, act: Act, duration: usize) -> T {
        match act {
            Act::Continue => self.step_cost.negated() * T::from_count(duration - 1),
            Act::Open => self.window_cost.negated(),
            Act::Wait => T::ZERO,
        }
    }

    /// The most that a step can earn or lose, and that a path can, given the largest magnitude of a reward.
    pub(super) fn reach(&self, room: &PeriodRoom, greatest: T, dearest_move: T) -> (T, T) {
        let earned = greatest * self.scales.iter().copied().reduce(max).unwrap_or(T::ONE);
        let step = earned.plus(max(self.step_cost, self.step_cost.negated())).plus(self.window_cost);
        (step, (step * T::from_count(room.most_covered)).plus(dearest_move * T::from_count(room.most_moves)))
    }

    /// The largest magnitude of a cell for which no path's sum can leave the type's bounds.
    pub(super) fn cell_limit(&self, room: &PeriodRoom, dearest_move: T) -> Result<T, Stop> {
        let count = |count: usize| T::from_number((count.max(1) as u64).into(), 0).ok_or(Stop::TooNarrow);
        let (moves, covered) = (count(room.most_moves)?, count(room.most_covered)?);
        if dearest_move > T::BOUND / moves {
            return Err(Stop::TooNarrow);
        }
        let charges = max(self.step_cost, self.step_cost.negated()).plus(self.window_cost);
        let limit = (T::BOUND - dearest_move * moves) / covered - charges;
        if limit < T::ZERO { Err(Stop::TooNarrow) } else { Ok(limit / self.scales.iter().copied().fold(T::ONE, max)) }
    }
}
