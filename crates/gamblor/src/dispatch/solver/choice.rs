//! Reading a plan forward: the best change of level on one step. All ties of the battery are decided here.

use super::piecewise::{Segment, greater, lesser, touching};
use super::store::Store;

/// One way to take a step.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// The change of level. It lies within the step's cost, so it obeys the step's limits.
    pub change: f64,
    /// The level after the step. It lies within the cost to go, so rounding cannot build up and lead out of it.
    pub level: f64,
    /// The step's cost and the cost to go.
    value: f64,
}

/// Makes choices, and keeps its working space from one call to the next.
pub struct Chooser {
    store: Store,
    candidates: Vec<Choice>,
}

impl Chooser {
    pub fn new(store: &Store) -> Self {
        Self { store: *store, candidates: Vec::new() }
    }

    /// The best choice from `level`. Of equally good ones, that whose energy at the meter's side is nearest to
    /// `wanted`, then the smaller, and then the lower. `None` if no choice is legal.
    pub fn choose(&mut self, level: f64, cost: &[Segment], to_go: &[Segment], wanted: f64) -> Option<Choice> {
        self.candidates.clear();
        let wanted_change = self.store.stored(wanted);
        for piece in cost {
            self.add_candidates(level, piece, to_go, wanted_change);
        }
        let least = self.candidates.iter().fold(f64::INFINITY, |least, choice| lesser(least, choice.value));
        let good_enough = least + self.store.tolerance.around(least);
        let best = self.candidates.iter().copied().filter(|choice| choice.value <= good_enough);
        best.reduce(|best, choice| if self.is_preferred(&choice, &best, wanted) { choice } else { best })
    }

    fn is_preferred(&self, choice: &Choice, other: &Choice, wanted: f64) -> bool {
        let distance = |choice: &Choice| (self.store.drawn(choice.change) - wanted).abs();
        let gains = [distance(other) - distance(choice), other.change.abs() - choice.change.abs()];
        gains.into_iter().find(|gain| gain.abs() > self.store.tolerance.energy).is_some_and(|gain| gain > 0.0)
    }

    /// Adds the best choice for each segment of the cost to go that `piece` of the step's cost can reach.
    fn add_candidates(&mut self, level: f64, piece: &Segment, to_go: &[Segment], wanted_change: f64) {
        let slack = self.store.slack();
        let lowest = greater(level + piece.start, lesser(level, self.store.floor));
        let highest = lesser(level + piece.end, greater(level, self.store.ceiling));
        if lowest > highest + slack {
            return;
        }
        for segment in touching(to_go, lowest - slack, highest + slack) {
            let low = greater(lowest, segment.start);
            let high = lesser(highest, segment.end);
            let rise = (piece.slope + segment.slope) * greater(high - low, 0.0);
            let best = if rise.abs() <= self.store.tolerance.money {
                greater(low, lesser(level + wanted_change, high))
            } else if rise > 0.0 {
                low
            } else {
                high
            };
            let next = segment.nearest(best);
            let change = piece.nearest(next - level);
            self.candidates.push(Choice { change, level: next, value: piece.at(change) + segment.at(next) });
        }
    }
}
