//! Where a path may finish on each step.

use crate::{Model, Value};

/// For each run of steps, the places from which staying to the end is free and passes every gate still to come.
pub(crate) struct Finishes {
    /// In order of their first steps, the first of which is 0. `None` is every place.
    runs: Vec<(usize, Option<Vec<usize>>)>,
}

impl Finishes {
    pub(crate) fn new<T: Value>(model: &Model<T>) -> Self {
        let last = model.steps - 1;
        let mut runs = vec![(last, model.gate_on(last).map(|gate| gate.places.clone()))];
        let mut places = runs[0].1.clone();
        if !model.finish_early {
            places = Some(Vec::new());
        } else if let Some(stay) = &model.stay {
            let candidates = places.unwrap_or_else(|| (0..model.places).collect());
            places = Some(candidates.into_iter().filter(|&place| stay[place] == T::ZERO).collect());
        }
        for gate in model.gates.iter().rev().filter(|gate| gate.step < last) {
            runs.push((gate.step + 1, places.clone()));
            let passes = |place: &usize| places.as_ref().is_none_or(|later| later.binary_search(place).is_ok());
            places = Some(gate.places.iter().copied().filter(passes).collect());
        }
        runs.push((0, places));
        runs.reverse();
        Self { runs }
    }

    /// The places where a path may finish on this step, or `None` for every place.
    #[inline]
    pub(crate) fn on(&self, step: usize) -> Option<&[usize]> {
        self.runs[self.runs.partition_point(|(first, _)| *first <= step) - 1].1.as_deref()
    }
}
