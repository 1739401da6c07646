//! Finding the prices that give the tightest bound. Any prices give a true one, so this need only be good.
//!
//! The bound is convex in a price, and its slope is how far the best path's count overshoots. Each period closes in on
//! the price at which that changes sign, all of them in the same passes.

use gamblor_kernel::{Stop, max, min};

use super::market::{Market, due};
use crate::planner::sum::Sum;
use crate::problem::Bounds;

const MOST_PASSES: usize = 40;

/// How one pass came out for one period.
#[derive(Clone, Copy)]
struct Offer<T> {
    price: T,
    count: usize,
    /// The path's total without the prices, which is known only where there is one period.
    total: Option<f64>,
}

/// The nearest offers so far that fell short of a period's target, and that overshot it.
struct Bracket<T> {
    bounds: Bounds,
    ends: [Option<Offer<T>>; 2],
    /// Which end moved last, and how many times running.
    streak: (usize, i32),
}

fn real<T: Sum>(value: T) -> f64 {
    value.to_number(0).to_f64()
}

impl<T: Sum> Bracket<T> {
    /// The next price to try, or `None` if there is no better. It goes out from 0 by `stride`, no further than `most`.
    fn after(&mut self, offer: Offer<T>, stride: T, most: T) -> Option<T> {
        let Offer { price, count, .. } = offer;
        let is_short = price > T::ZERO || (price == T::ZERO && count < self.bounds.least);
        let target = if is_short { self.bounds.least } else { self.bounds.most };
        if count == target || (price == T::ZERO && count < target && !is_short) {
            return None;
        }
        let side = usize::from(count > target);
        let is_flat = self.ends[side].replace(offer).is_some_and(|before| before.count == count);
        self.streak = (side, if self.streak.0 == side { self.streak.1 + 1 } else { 0 });
        let [Some(low), Some(high)] = self.ends else {
            let size = max(price, price.negated());
            let further = min(max(size * T::from_count(4), stride), most);
            return (further > size).then(|| if side == 0 { further } else { further.negated() });
        };
        let (from, to) = (real(low.price), real(high.price));
        let next = match low.total.zip(high.total) {
            // The count may jump past its target. If so, it does that where the two paths do equally well.
            Some((lower, higher)) if is_flat => (lower - higher) / (high.count - low.count) as f64,
            None if is_flat => from.midpoint(to),
            _ => {
                // An end that does not move counts for less and less, as in the Illinois method.
                let mut misses = [low.count.abs_diff(target) as f64, high.count.abs_diff(target) as f64];
                misses[1 - side] *= 0.5f64.powi(self.streak.1);
                from + (to - from) * misses[0] / (misses[0] + misses[1])
            }
        };
        // Whole numbers are kept off the ends, if there is one between them.
        let (next, room) = if T::ROUNDS { (next, 1e-9 * from.abs().max(to.abs())) } else { (next.round(), 0.5) };
        let next = if T::ROUNDS || is_flat { next } else { next.max(from + 1.0).min(to - 1.0) };
        (from + room < next && next < to - room).then(|| T::from_f64(next))
    }
}

/// A price for each period, or `None` if even the relaxed model has no path.
pub(super) fn prices<T: Sum>(market: &Market<T>) -> Result<Option<Vec<T>>, Stop> {
    // Past `enough`, a price outweighs everything else. Past `safe`, a sum might leave the type's bounds.
    let enough = market.reach.plus(market.reach).plus(T::ONE);
    let safe = (T::BOUND - min(market.reach, T::BOUND)) / T::from_count(market.steps() + 1);
    let stride = Some(market.greatest_reward / T::from_count(8)).filter(|&stride| stride > T::ZERO).unwrap_or(T::ONE);
    let mut brackets =
        Vec::from_iter(market.bounds().into_iter().map(|bounds| Bracket { bounds, ends: [None; 2], streak: (2, 0) }));
    let (mut prices, mut best) = (vec![T::ZERO; brackets.len()], (T::TOP, Vec::new()));
    for _ in 0..MOST_PASSES {
        let Some(path) = market.at(&prices, T::best_path)? else { return Ok(None) };
        let bound =
            prices.iter().zip(&brackets).fold(path.total, |bound, (&price, its)| bound - due(price, its.bounds, 0));
        if bound <= best.0 {
            best = (bound, prices.clone());
        }
        let (mut is_settled, is_alone) = (true, brackets.len() == 1);
        for ((price, bracket), count) in prices.iter_mut().zip(&mut brackets).zip(market.tally(&path)) {
            let total = is_alone.then(|| real(path.total - *price * T::from_count(count)));
            match bracket.after(Offer { price: *price, count, total }, stride, min(enough, safe)) {
                Some(next) => (*price, is_settled) = (next, false),
                None if bracket.ends.iter().flatten().count() == 1
                    && safe < enough
                    && market.relaxed.can_widen
                    && bracket.is_at(safe, count) =>
                {
                    return Err(Stop::TooNarrow);
                }
                None => {}
            }
        }
        if is_settled {
            break;
        }
    }
    Ok(Some(best.1))
}

impl<T: Sum> Bracket<T> {
    /// Whether the price has gone as far as this, and the count is still out of bounds.
    fn is_at(&self, most: T, count: usize) -> bool {
        let is_out = !(self.bounds.least..=self.bounds.most).contains(&count);
        is_out && self.ends.iter().flatten().any(|offer| max(offer.price, offer.price.negated()) >= most)
    }
}
