//! `--start`, `--pin` and `--end`: where the route must be on certain steps, and so where it may stop for good.

use std::sync::Arc;

use foldhash::fast::RandomState;
use gamblor_kernel::Leg;
use indexmap::IndexSet;

use crate::Place;
use crate::problem::{Network, ResolvedRules};

/// Some of the places, as [`Gates`] numbers such sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::planner) struct PlaceSet(Option<u32>);

impl PlaceSet {
    pub(super) const ALL: Self = Self(None);
}

/// A step on which the route must be at one of some places, and not in transit.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub(super) step: usize,
    pub(super) places: PlaceSet,
}

#[derive(Default)]
pub(in crate::planner) struct Gates {
    sets: IndexSet<Arc<[usize]>, RandomState>,
    /// In order, and at most one a step.
    pub(super) gates: Vec<Gate>,
    /// For a path that has passed so many gates: the places where it can stay to the end, and so pass the others too.
    pub(super) stopping_places: Vec<PlaceSet>,
}

impl Gates {
    pub(super) fn new(rules: &ResolvedRules, network: &Network) -> Self {
        let mut gates = Self::default();
        let mut stopping = PlaceSet::ALL;
        if !network.no_stay.is_empty() {
            stopping = gates.set_of((0..network.places).filter(|&place| network.may_stay(Place(place))).collect());
        }
        gates.stopping_places.push(stopping);
        for (step, places) in stated_gates(rules).into_iter().rev() {
            let passing = places.iter().copied().filter(|&place| gates.contains(stopping, place)).collect();
            stopping = gates.set_of(passing);
            gates.stopping_places.push(stopping);
            let places = gates.set_of(places.into());
            gates.gates.push(Gate { step, places });
        }
        gates.gates.reverse();
        gates.stopping_places.reverse();
        gates
    }

    /// A gate for each arrival of a route that is already chosen. A path may stop anywhere along it.
    pub(super) fn along(legs: &[Leg]) -> Self {
        let mut gates = Self { stopping_places: vec![PlaceSet::ALL; legs.len() + 1], ..Self::default() };
        for leg in legs {
            let places = gates.set_of(Arc::new([leg.place as usize]));
            gates.gates.push(Gate { step: leg.first as usize, places });
        }
        gates
    }

    fn set_of(&mut self, places: Arc<[usize]>) -> PlaceSet {
        PlaceSet(Some(self.sets.insert_full(places).0 as u32))
    }

    /// Sorted, or `None` for every place.
    pub(super) fn places(&self, set: PlaceSet) -> Option<Arc<[usize]>> {
        set.0.map(|index| self.sets[index as usize].clone())
    }

    pub(in crate::planner) fn contains(&self, set: PlaceSet, place: usize) -> bool {
        set.0.is_none_or(|index| self.sets[index as usize].binary_search(&place).is_ok())
    }

    /// Whether a path may stop for good wherever it is, on any step.
    pub(super) fn may_always_stop(&self) -> bool {
        let passed_on_step_0 = usize::from(self.gates.first().is_some_and(|gate| gate.step == 0));
        self.stopping_places[passed_on_step_0..].iter().all(|&places| places == PlaceSet::ALL)
    }
}

/// Each step that a rule speaks of, with the places that all such rules allow there.
fn stated_gates(rules: &ResolvedRules) -> Vec<(usize, Vec<usize>)> {
    let gate = |step: usize, places: &[Place]| (step, Vec::from_iter(places.iter().map(|place| place.0)));
    let start = rules.start.iter().map(|places| gate(0, places));
    let pins = rules.pins.iter().map(|&(step, place)| gate(step.0, &[place]));
    let end = rules.end.iter().map(|places| gate(rules.steps() - 1, places));
    let mut gates: Vec<(usize, Vec<usize>)> = Vec::new();
    for (step, places) in start.chain(pins).chain(end) {
        match gates.last_mut() {
            Some((last, allowed)) if *last == step => allowed.retain(|place| places.binary_search(place).is_ok()),
            _ => gates.push((step, places)),
        }
    }
    gates
}
