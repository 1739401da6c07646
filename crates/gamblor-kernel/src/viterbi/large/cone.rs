//! The *cone* of a cell: on each earlier step, the places that can reach it in time. A traceback needs no others.
//!
//! Vectors at the border of the cone also hold places outside it. Their totals come out wrong, as they are made from
//! stale cells. No place inside reads them by a real edge. They stay within three times [`Value::BOUND`], so a forbidden
//! weight still hides them.

use super::reached::Reached;
use crate::model::Model;
use crate::simd::Value;
use crate::viterbi::layout::Layout;

/// The default cone has no apex, and so includes every place on every step.
#[derive(Default)]
pub(crate) struct Cone {
    apex_step: usize,
    /// In order of their distance from the apex.
    places: Reached,
    vectors: Reached,
    /// For each distance, how many of `vectors` hold the places within it.
    counts: Vec<usize>,
}

/// How far a cone may grow.
#[derive(Clone, Copy)]
pub(crate) struct ConeLimits {
    /// The most moves from the apex.
    pub(crate) height: usize,
    /// It stops before the distance at which it would hold more places than this.
    pub(crate) places: usize,
}

impl Cone {
    /// Makes this the cone of `place` on `step`. Returns the distance that it reached.
    pub(crate) fn grow<T: Value>(
        &mut self,
        model: &Model<T>,
        layout: &Layout<T>,
        step: usize,
        place: usize,
        limits: ConeLimits,
    ) -> usize {
        self.apex_step = step;
        self.places.reset(model.places);
        self.vectors.reset(layout.vectors.len());
        self.counts.clear();
        self.places.add(place);
        while self.places.all().len() <= limits.places {
            for &place in self.places.border() {
                self.vectors.add(layout.slot(place as usize) / T::LANES);
            }
            self.counts.push(self.vectors.all().len());
            if self.counts.len() > limits.height {
                break;
            }
            self.places.add_sources(&model.graphs);
        }
        self.counts.len().saturating_sub(1)
    }

    /// The vectors that hold the cone's places on a step, or `None` if all are to be computed.
    #[inline]
    pub(super) fn vectors_on(&self, step: usize) -> Option<&[u32]> {
        let count = *self.counts.get(self.apex_step.checked_sub(step)?)?;
        Some(&self.vectors.all()[..count])
    }
}
