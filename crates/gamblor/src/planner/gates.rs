//! `--start`, `--pin` and `--end`: where the route must be on certain steps, and so where it may stop for good.

use std::sync::Arc;

use foldhash::HashMap;
use gamblor_kernel::Leg;

use crate::Place;
use crate::problem::Terms;

/// Steps with the places that they allow. A set of places is known by its number, and 0 is every place.
pub(super) struct Gates {
    sets: Vec<Option<Arc<[usize]>>>,
    numbers: HashMap<Vec<usize>, usize>,
    /// In order, one a step at most. The route is not in transit on any of them.
    pub(super) gates: Vec<(usize, usize)>,
    /// For the steps up to each gate, and those after the last, where staying to the end is free and passes every gate.
    pub(super) resting: Vec<usize>,
}

impl Gates {
    fn empty() -> Self {
        Self { sets: vec![None], numbers: HashMap::default(), gates: Vec::new(), resting: Vec::new() }
    }

    /// `may_stay` lists the places that allow it, unless all do.
    pub(super) fn new(terms: &Terms, steps: usize, may_stay: Option<Vec<usize>>) -> Self {
        let gate = |step, places: &[Place]| (step, Vec::from_iter(places.iter().map(|place| place.0)));
        let mut listed: Vec<_> = (terms.start.iter().map(|places| gate(0, places)))
            .chain(terms.pins.iter().map(|&(step, place)| gate(step.0, &[place])))
            .chain(terms.end.iter().map(|places| gate(steps - 1, places)))
            .collect();
        listed.dedup_by(|next, kept| {
            kept.1.retain(|place| next.0 != kept.0 || next.1.binary_search(place).is_ok());
            next.0 == kept.0
        });

        let mut gates = Self::empty();
        let mut resting = vec![may_stay.map_or(0, |places| gates.number(places))];
        for (step, places) in listed.into_iter().rev() {
            let later = gates.places(resting[resting.len() - 1]);
            let passing = places
                .iter()
                .copied()
                .filter(|place| later.as_ref().is_none_or(|later| later.binary_search(place).is_ok()));
            resting.push(gates.number(passing.collect()));
            let number = gates.number(places);
            gates.gates.push((step, number));
        }
        gates.gates.reverse();
        resting.reverse();
        Self { resting, ..gates }
    }

    /// For a route that is already settled, so that a path may finish anywhere along it.
    pub(super) fn along(legs: &[Leg]) -> Self {
        let mut gates = Self::empty();
        let arrivals = legs.iter().map(|leg| (leg.first as usize, gates.number(vec![leg.place as usize]))).collect();
        Self { gates: arrivals, resting: vec![0; legs.len() + 1], ..gates }
    }

    fn number(&mut self, places: Vec<usize>) -> usize {
        *self.numbers.entry(places).or_insert_with_key(|places| {
            self.sets.push(Some(places[..].into()));
            self.sets.len() - 1
        })
    }

    /// Sorted, or `None` for every place.
    pub(super) fn places(&self, number: usize) -> Option<Arc<[usize]>> {
        self.sets[number].clone()
    }

    pub(super) fn admits(&self, number: usize, place: usize) -> bool {
        self.sets[number].as_ref().is_none_or(|places| places.binary_search(&place).is_ok())
    }

    /// Whether a path may stop for good wherever it is, on any step.
    pub(super) fn may_always_stop(&self) -> bool {
        self.resting[usize::from(self.gates.first().is_some_and(|gate| gate.0 == 0))..]
            .iter()
            .all(|&places| places == 0)
    }
}
