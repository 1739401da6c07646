//! The quantity that a multiplier is paid for: windows, moves, or the amount played.

use gamblor_kernel::{ArcKind, ArcLabel, Path, StateArc, Stop, max};

use crate::Number;
use crate::planner::best::{played_in_each_period, windows_in_each_period, windows_of};
use crate::planner::compile::{Compiled, Sum};
use crate::planner::query::Count;
use crate::planner::rules::{Progress, State};
use crate::problem::{Bounds, Demand, Period, Played};

/// The limits on a period's quantity.
#[derive(Clone, Copy)]
pub(super) struct Limits<T> {
    pub(super) least: T,
    pub(super) most: T,
}

impl<T: Sum> Limits<T> {
    /// The least that a period is yet to be paid, if it has come so far and is to end within its limits.
    #[inline]
    pub(super) fn owed(self, multiplier: T, so_far: T) -> T {
        let target = if multiplier > T::ZERO { self.least } else { self.most };
        multiplier * max(T::ZERO, target - so_far)
    }
}

/// Where a step may be short, the amount played is a sum of weights. Every other quantity is a plain count.
pub(super) struct Measure<'a, T: Sum> {
    real: &'a Compiled<'a, T>,
    pub(super) count: Count,
    is_weighted: bool,
    /// What a window, a move or a whole step adds.
    pub(super) unit: T,
    /// For each [`Progress`], what the short steps take off that.
    deficits: [T; 4],
    /// One for each period.
    pub(super) limits: Vec<Limits<T>>,
}

impl<'a, T: Sum> Measure<'a, T> {
    pub(super) fn new(real: &'a Compiled<T>, count: Count) -> Result<Self, Stop> {
        let rules = real.query.rules;
        let is_weighted = count == Count::Played && !real.rule_set.room.is_even && rules.weights.profile.is_empty();
        let mut measure = Self { real, count, is_weighted, unit: T::ONE, deficits: [T::ZERO; 4], limits: Vec::new() };
        if is_weighted {
            measure.unit = measure.weight(rules.amount.step)?;
            for progress in Progress::ALL {
                measure.deficits[progress as usize] = measure.weight(real.rule_set.quota.deficit(progress))?;
            }
        }
        measure.limits = rules.periods.iter().map(|period| measure.limits_of(period)).collect::<Result<_, _>>()?;
        Ok(measure)
    }

    fn weight(&self, amount: Number) -> Result<T, Stop> {
        T::from_number(amount, self.real.costs.weight_decimals).ok_or(Stop::TooNarrow)
    }

    fn limits_of(&self, period: &Period) -> Result<Limits<T>, Stop> {
        let rules = self.real.query.rules;
        // No period has more steps, moves or windows than this, a running window included.
        let ceiling = period.steps.len() + 1;
        if self.is_weighted {
            let full = rules.amount.step.times((ceiling as u64).into());
            let clamped = |amount: Number| self.weight(if amount < full { amount } else { full });
            return Ok(Limits {
                least: clamped(rules.least_in(period))?,
                most: clamped(rules.amount.most.unwrap_or(full))?,
            });
        }
        let bounds = match (self.count, period.demand) {
            (Count::Moves, _) => Bounds { least: 0, most: rules.max_moves },
            (_, Demand::Nothing) => Bounds::ANY,
            (Count::Windows, _) => rules.windows,
            (Count::Played, Demand::Reduced(played)) => Bounds { least: played.steps, ..rules.quota },
            (Count::Played, Demand::Full) => rules.quota,
        };
        Ok(Limits { least: T::from_count(bounds.least.min(ceiling)), most: T::from_count(bounds.most.min(ceiling)) })
    }

    /// Whether a quantity that misses its target by less than a unit is made up by cutting a step short.
    pub(super) fn cut_can_meet_target(&self) -> bool {
        self.is_weighted
    }

    /// What an arc adds. `to` is the state that it enters.
    pub(super) fn added_by(&self, arc: &StateArc<T>, to: &State) -> T {
        let counts = match self.count {
            Count::Windows => {
                let is_running = arc.kind == ArcKind::Begin && self.real.query.rules.running().is_some();
                arc.label == ArcLabel::Opens || is_running
            }
            Count::Played => arc.label != ArcLabel::Outside,
            Count::Moves => matches!(arc.kind, ArcKind::Move(_)),
        };
        match counts {
            true if self.is_weighted => self.real.costs.weight(to),
            true => T::ONE,
            false => T::ZERO,
        }
    }

    /// What the period of a real state has come to so far.
    #[inline]
    pub(super) fn so_far(&self, state: &State) -> T {
        match self.count {
            Count::Windows => T::from_count(state.windows),
            Count::Played => T::from_count(state.played) * self.unit - self.deficits[state.progress as usize],
            Count::Moves => T::from_count(state.moves),
        }
    }

    /// A real state without its count.
    pub(super) fn forgotten(&self, state: &State) -> State {
        match self.count {
            Count::Windows => State { windows: 0, ..*state },
            Count::Played => State { played: 0, ..*state },
            Count::Moves => State { moves: 0, ..*state },
        }
    }

    /// What a path comes to in each period. A step that it cuts short is taken as whole, which is near enough to guide
    /// the search for multipliers.
    pub(super) fn along(&self, path: &Path<T>) -> Vec<T> {
        let rules = self.real.query.rules;
        let counts = match self.count {
            Count::Played => {
                let played = played_in_each_period(rules, &path.legs, windows_of(path));
                return played.into_iter().map(|played| self.so_far(&state_after(played))).collect();
            }
            Count::Windows => windows_in_each_period(rules, windows_of(path)),
            Count::Moves => {
                let mut moves = vec![0; rules.periods.len()];
                path.legs[1..].iter().for_each(|leg| moves[rules.period_of(leg.first as usize)] += 1);
                moves
            }
        };
        counts.into_iter().map(T::from_count).collect()
    }
}

fn state_after(played: Played) -> State {
    let progress = if played.has_short_start { Progress::ShortStart } else { Progress::WholeSteps };
    State { played: played.steps, progress, ..State::default() }
}
