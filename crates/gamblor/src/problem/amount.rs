//! How much each period must play: a quota or an energy, to which a short step adds only its share.

use super::bounds::Bounds;
use crate::Number;

/// In `f64`, a number of steps that is this close to a whole one, as a share of itself, is taken to be whole.
const SLACK: f64 = 1e-12;

/// The limits on what a period plays, and what each step adds to that.
///
/// All four numbers are in one unit. Where a step may be short, it is the unit of [`Weights`](super::weights::Weights).
/// Otherwise it may be steps.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Amount {
    /// What a whole step adds.
    pub(crate) step: Number,
    /// What step 0 adds, if that is less.
    pub(crate) short_start: Option<Number>,
    pub(crate) least: Number,
    pub(crate) most: Option<Number>,
}

/// The steps that a period plays, before any is cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Played {
    pub(crate) steps: usize,
    /// Whether one of them is a short step 0.
    pub(crate) has_short_start: bool,
}

impl Played {
    pub(crate) const NOTHING: Self = Self { steps: 0, has_short_start: false };

    /// Whether this adds up to as much as `other`, or more.
    pub(crate) fn reaches(self, other: Self) -> bool {
        (self.steps, !self.has_short_start) >= (other.steps, !other.has_short_start)
    }
}

impl Amount {
    /// A quota in which every step counts once.
    pub(crate) fn of_steps(quota: Bounds) -> Self {
        let number = |steps: usize| Number::from(steps as u64);
        let most = (quota.most < usize::MAX).then(|| number(quota.most));
        Self { step: Number::ONE, short_start: None, least: number(quota.least), most }
    }

    /// What these steps add up to.
    pub(crate) fn of(&self, played: Played) -> Number {
        let whole_steps = Number::from((played.steps - usize::from(played.has_short_start)) as u64);
        sum(whole_steps.times(self.step), self.head_start(played.has_short_start))
    }

    /// The fewest steps that add up to `target` or more.
    pub(crate) fn steps_to_reach(&self, target: Number, has_short_start: bool) -> usize {
        let whole_steps = self.steps_after_start(target, has_short_start).ceil() as usize;
        whole_steps.saturating_add(has_short_start.into())
    }

    /// The most steps that add up to `target` or less.
    pub(crate) fn steps_within(&self, target: Number, has_short_start: bool) -> usize {
        let whole_steps = self.steps_after_start(target, has_short_start);
        if whole_steps < 0.0 { 0 } else { (whole_steps.floor() as usize).saturating_add(has_short_start.into()) }
    }

    /// How many steps a period may play if it cuts none of them short. The least may be above the most.
    pub(crate) fn uncut_steps(&self, has_short_start: bool) -> Bounds {
        let least = self.steps_to_reach(self.least, has_short_start);
        let most = self.most.map_or(usize::MAX, |most| self.steps_within(most, has_short_start));
        Bounds { least, most }
    }

    /// How many steps a period may play, whether they are whole or short.
    pub(crate) fn steps(&self) -> Bounds {
        let least = self.steps_to_reach(self.least, false);
        let Some(most) = self.most else { return Bounds::at_least(least) };
        let fits_short_start = self.short_start.is_some_and(|start| start <= most);
        Bounds { least, most: self.steps_to_reach(most, fits_short_start) }
    }

    fn head_start(&self, has_short_start: bool) -> Number {
        self.short_start.filter(|_| has_short_start).unwrap_or(Number::ZERO)
    }

    /// How many whole steps, and parts of one, bring a short step 0 up to `target`.
    fn steps_after_start(&self, target: Number, has_short_start: bool) -> f64 {
        let left = difference(target, self.head_start(has_short_start));
        if let Some((whole, has_remainder)) = divided(left, self.step) {
            // Only the floor and the ceiling are used, so any remainder may stand as a half.
            return whole as f64 + if has_remainder { 0.5 } else { 0.0 };
        }
        let steps = left.to_f64() / self.step.to_f64();
        if (steps - steps.round()).abs() <= SLACK * steps.abs().max(1.0) { steps.round() } else { steps }
    }
}

/// The floor of a quotient of exact numbers, and whether anything remains.
fn divided(dividend: Number, divisor: Number) -> Option<(i128, bool)> {
    let decimals = dividend.as_exact()?.1.max(divisor.as_exact()?.1);
    let dividend = dividend.units(decimals)?;
    let divisor = divisor.units(decimals)?;
    Some((dividend.div_euclid(divisor), dividend.rem_euclid(divisor) != 0))
}

/// The sum of two amounts: exact if it fits, and else the nearest `f64`.
fn sum(one: Number, other: Number) -> Number {
    one.checked_add(other).unwrap_or_else(|| Number::float(one.to_f64() + other.to_f64()))
}

/// The difference of two amounts: exact if it fits, and else the nearest `f64`.
pub(crate) fn difference(one: Number, other: Number) -> Number {
    one.checked_sub(other).unwrap_or_else(|| Number::float(one.to_f64() - other.to_f64()))
}
