//! Paths written as a place for each step.

use crate::model::ArcLabel;
use crate::viterbi::path::{Arrival, PathWriter};

/// Paths of `steps` steps, one after another.
pub(crate) struct StepwisePaths<'a> {
    pub(crate) steps: usize,
    /// For each path and step, the place, or −1.
    pub(crate) places: &'a mut [i32],
    /// For each path and step, whether it lies in a window. All are `false` to begin with.
    pub(crate) in_window: &'a mut [bool],
}

impl StepwisePaths<'_> {
    /// Takes this many paths off the front, if there are so many.
    pub(crate) fn split_off(&mut self, paths: usize) -> Option<Self> {
        let places = self.places.split_off_mut(..paths * self.steps)?;
        let in_window = self.in_window.split_off_mut(..paths * self.steps)?;
        Some(Self { steps: self.steps, places, in_window })
    }

    /// Writes the steps that an arrival on `step` passes over.
    #[inline(never)]
    fn fill_before(&mut self, step: usize, arrival: Arrival) {
        let first = step + 1 - arrival.duration as usize;
        self.places[first..step].fill(if arrival.is_new { -1 } else { arrival.place as i32 });
        self.in_window[first..step].fill(arrival.label == ArcLabel::Continues);
    }
}

/// For one path.
impl PathWriter for StepwisePaths<'_> {
    #[inline]
    fn finish(&mut self, step: usize, place: u32) {
        self.places[step + 1..].fill(place as i32);
    }

    #[inline(always)]
    fn arrive(&mut self, step: usize, arrival: Arrival) {
        self.places[step] = arrival.place as i32;
        self.in_window[step] = arrival.label != ArcLabel::Outside;
        if arrival.duration > 1 {
            self.fill_before(step, arrival);
        }
    }
}
