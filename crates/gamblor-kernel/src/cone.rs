//! The places that can reach a known one in time: all that recovery has to compute again.
//!
//! Vectors at the cone's rim also hold places outside it, whose totals come out wrong, being made from stale cells.
//! No place inside reads them, and they stay within three times [`Value::BOUND`], so a forbidden weight still hides them.

use crate::layout::Layout;
use crate::{Model, Value};

#[derive(Default)]
pub(crate) struct Cone {
    /// The step of the tip.
    step: usize,
    /// In order of their distance from the tip.
    places: Vec<usize>,
    vectors: Vec<u32>,
    /// For each distance, how many of `vectors` hold the places within it.
    counts: Vec<usize>,
    has_place: Vec<bool>,
    has_vector: Vec<bool>,
}

impl Cone {
    /// Finds the places within `height` moves of a cell, giving up at the distance where they are more than `most`.
    /// Returns the distance reached.
    pub(crate) fn grow<T: Value>(
        &mut self,
        model: &Model<T>,
        layout: &Layout<T>,
        (step, tip): (usize, usize),
        height: usize,
        most: usize,
    ) -> usize {
        self.has_place.resize(model.places, false);
        self.has_vector.resize(layout.vectors.len(), false);
        self.places.drain(..).for_each(|place| self.has_place[place] = false);
        self.vectors.drain(..).for_each(|vector| self.has_vector[vector as usize] = false);
        self.counts.clear();
        self.step = step;

        self.add::<T>(layout, tip);
        let mut rim = 0..1;
        while self.counts.len() <= height && self.places.len() <= most {
            self.counts.push(self.vectors.len());
            if self.counts.len() <= height {
                for (index, graph) in rim.clone().flat_map(|index| model.graphs.iter().map(move |graph| (index, graph)))
                {
                    graph.edges_into(self.places[index], |source, _| self.add(layout, source));
                }
                rim = rim.end..self.places.len();
            }
        }
        self.counts.len().saturating_sub(1)
    }

    #[inline]
    fn add<T: Value>(&mut self, layout: &Layout<T>, place: usize) {
        if !std::mem::replace(&mut self.has_place[place], true) {
            self.places.push(place);
            let vector = layout.slot(place) / T::LANES;
            if !std::mem::replace(&mut self.has_vector[vector], true) {
                self.vectors.push(vector as u32);
            }
        }
    }

    /// The vectors that hold the places which matter on an earlier step, or `None` if all are to be computed.
    #[inline]
    pub(crate) fn on(&self, step: usize) -> Option<&[u32]> {
        self.counts.get(self.step.checked_sub(step)?).map(|&count| &self.vectors[..count])
    }
}
