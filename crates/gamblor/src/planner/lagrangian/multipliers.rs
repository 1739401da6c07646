//! The search for the multipliers that give the lowest bound. Any multipliers give a true bound, so good ones will do.
//!
//! The bound is convex in each multiplier. Its slope is how far the relaxed problem's best path overshoots the target.
//! So each period brackets the multiplier at which the slope changes sign, and narrows that bracket. All the periods do
//! so in the same passes.

use gamblor_kernel::{Stop, max, min};

use super::measure::Limits;
use super::relaxation::Relaxation;
use crate::planner::compile::Sum;

const MOST_PASSES: usize = 40;

/// How one pass came out for one period.
#[derive(Clone, Copy)]
struct Trial<T> {
    multiplier: T,
    quantity: f64,
    /// The path's total without the multipliers. It is known only if there is one period.
    total: Option<f64>,
}

/// How the first multipliers go out from 0.
#[derive(Clone, Copy)]
struct Outward<T> {
    first: T,
    furthest: T,
}

/// The nearest trials so far on each side of a period's target.
struct Bracket<T> {
    limits: Limits<T>,
    /// A quantity that misses its target by less than this is on target.
    tolerance: f64,
    below: Option<Trial<T>>,
    above: Option<Trial<T>>,
    /// Whether the latest trial was above the target, and how many in a row before it were on that side too.
    latest_side: Option<bool>,
    streak: i32,
}

/// A multiplier for each period, or `None` if even the relaxed problem has no path.
pub(super) fn search<T: Sum>(relaxation: &Relaxation<T>) -> Result<Option<Vec<T>>, Stop> {
    let measure = relaxation.measure;
    // A multiplier above this outweighs everything else.
    let decisive = relaxation.extremes.path.plus(relaxation.extremes.path).plus(T::ONE);
    let safe = relaxation.safe_multiplier();
    let first = relaxation.extremes.step / measure.unit / T::from_count(8);
    let outward = Outward { first: if first > T::ZERO { first } else { T::ONE }, furthest: min(decisive, safe) };
    let tolerance = measure.unit.to_f64() * if measure.cut_can_meet_target() { 1.0 } else { 0.5 };

    let mut brackets = Vec::from_iter(measure.limits.iter().map(|&limits| Bracket::new(limits, tolerance)));
    let mut multipliers = vec![T::ZERO; brackets.len()];
    let mut best = multipliers.clone();
    let mut lowest_bound = T::TOP;
    for _ in 0..MOST_PASSES {
        let Some(path) = relaxation.search(&multipliers, T::best_path)? else { return Ok(None) };
        let bound = path.total - relaxation.owed_from(&multipliers)[0];
        if bound <= lowest_bound {
            lowest_bound = bound;
            best.clone_from(&multipliers);
        }
        let is_one_period = brackets.len() == 1;
        let mut is_settled = true;
        for ((multiplier, bracket), quantity) in multipliers.iter_mut().zip(&mut brackets).zip(measure.along(&path)) {
            let total = is_one_period.then(|| (path.total - *multiplier * quantity).to_f64());
            if let Some(next) =
                bracket.next(Trial { multiplier: *multiplier, quantity: quantity.to_f64(), total }, outward)
            {
                *multiplier = next;
                is_settled = false;
            } else if T::HAS_WIDER && safe < decisive && multiplier.magnitude() >= safe && bracket.is_open(quantity) {
                return Err(Stop::TooNarrow);
            }
        }
        if is_settled {
            break;
        }
    }
    Ok(Some(best))
}

impl<T: Sum> Bracket<T> {
    fn new(limits: Limits<T>, tolerance: f64) -> Self {
        Self { limits, tolerance, below: None, above: None, latest_side: None, streak: 0 }
    }

    /// Whether all trials so far lie on one side, and this quantity is out of its limits.
    fn is_open(&self, quantity: T) -> bool {
        let is_one_sided = self.below.is_some() != self.above.is_some();
        is_one_sided && !(self.limits.least..=self.limits.most).contains(&quantity)
    }

    /// The quantity that a multiplier aims at, or `None` if a multiplier of 0 already meets the limits.
    fn target(&self, trial: Trial<T>) -> Option<f64> {
        let least = self.limits.least.to_f64();
        let most = self.limits.most.to_f64();
        if trial.multiplier != T::ZERO {
            return Some(if trial.multiplier > T::ZERO { least } else { most });
        }
        (trial.quantity < least).then_some(least).or((trial.quantity > most).then_some(most))
    }

    /// Takes a trial, and gives the next multiplier to try. `None` if there is no better one.
    fn next(&mut self, trial: Trial<T>, outward: Outward<T>) -> Option<T> {
        let target = self.target(trial).filter(|target| (trial.quantity - target).abs() >= self.tolerance)?;
        let is_above = trial.quantity > target;
        let end = if is_above { &mut self.above } else { &mut self.below };
        let is_flat = end.replace(trial).is_some_and(|earlier| earlier.quantity == trial.quantity);
        self.streak = if self.latest_side == Some(is_above) { self.streak + 1 } else { 0 };
        self.latest_side = Some(is_above);
        match self.below.zip(self.above) {
            Some((below, above)) => self.between(below, above, target, is_flat),
            None => {
                let size = trial.multiplier.magnitude();
                let further = min(max(size * T::from_count(4), outward.first), outward.furthest);
                (further > size).then(|| if is_above { further.negated() } else { further })
            }
        }
    }

    /// `is_flat` says that the latest trial gave the same quantity as the one that it replaced.
    fn between(&self, below: Trial<T>, above: Trial<T>, target: f64, is_flat: bool) -> Option<T> {
        let low = below.multiplier.to_f64();
        let high = above.multiplier.to_f64();
        let estimate = match below.total.zip(above.total) {
            // The quantity may jump past its target. If so, it does that where the two paths do equally well.
            Some((lower, higher)) if is_flat => (lower - higher) / (above.quantity - below.quantity),
            None if is_flat => low.midpoint(high),
            _ => low + (high - low) * self.false_position(target - below.quantity, above.quantity - target),
        };
        if T::ROUNDS {
            let room = 1e-9 * low.abs().max(high.abs());
            return (low + room < estimate && estimate < high - room).then(|| T::from_f64(estimate));
        }
        // An interpolated whole number is kept off the two ends, if there is one between them.
        let whole = if is_flat { estimate.round() } else { estimate.round().max(low + 1.0).min(high - 1.0) };
        (low < whole && whole < high).then(|| T::from_f64(whole))
    }

    /// How far from the low end to the high one the target lies, by the Illinois method: an end that does not move
    /// counts for half as much on each trial.
    fn false_position(&self, mut shortfall: f64, mut excess: f64) -> f64 {
        let stale = if self.latest_side == Some(true) { &mut shortfall } else { &mut excess };
        *stale *= 0.5f64.powi(self.streak);
        shortfall / (shortfall + excess)
    }
}
