//! The two oracles: the textbook recurrence with a pointer in every cell, and a walk over every path.

use gamblor_kernel::{Leg, Path, Ties, Transition, Value, Way};

use crate::case::Case;

/// A step, a layer and a place.
type At = (usize, usize, usize);

#[derive(Clone, Copy)]
struct Cell<T> {
    total: T,
    from: Option<(At, Transition<T>)>,
}

pub struct Plain<'a, T> {
    case: &'a Case<T>,
    cells: Vec<Vec<Vec<Option<Cell<T>>>>>,
}

impl<T: Value> Case<T> {
    fn gate_allows(&self, step: usize, place: Option<usize>) -> bool {
        self.model.gates.iter().all(|gate| gate.step != step || place.is_some_and(|place| gate.places.contains(&place)))
    }

    fn is_barred(&self, step: usize) -> bool {
        self.model.barred.iter().any(|run| run.contains(&step))
    }

    fn stay(&self, place: usize) -> T {
        self.model.stay.as_ref().map_or(T::ZERO, |stay| stay[place])
    }

    /// What being in a cell adds, or `None` if no path may be there.
    fn reward(&self, (step, layer, place): At) -> Option<T> {
        let reward = if self.is_barred(step) { T::NONE } else { self.rewards.cells[step * self.model.places + place] };
        Some(if self.model.layers[layer].rewarded { reward } else { T::ZERO })
            .filter(|reward| reward.is_reachable() && self.gate_allows(step, Some(place)))
    }

    fn begin(&self, (step, layer, place): At) -> Option<T> {
        Some(self.model.begin.as_ref().map_or(T::ZERO, |begin| begin[place]))
            .filter(|weight| weight.is_reachable() && step == 0 && self.model.layers[layer].first)
    }

    /// Each cell that leads to this one, with the transition and the weight, in the order listed.
    fn ways_in(&self, (step, layer, place): At) -> Vec<(At, Transition<T>, T)> {
        let mut ways = Vec::new();
        for &way in self.model.transitions.iter().filter(|way| way.to == layer) {
            let stay = [(place, self.stay(place))];
            let (duration, edges) = match way.way {
                Way::Stay => (1, &stay[..]),
                Way::Move(graph) => (self.model.graphs[graph].duration(), &self.moves[graph][place][..]),
            };
            let is_open = |between| self.gate_allows(between, None) && !(way.continues && self.is_barred(between));
            if duration <= step && (step - duration + 1..step).all(is_open) {
                let edges = edges.iter().filter(|edge| edge.1.is_reachable());
                ways.extend(edges.map(|&(source, weight)| ((step - duration, way.from, source), way, weight)));
            }
        }
        ways
    }

    /// The cells in which a path may finish, from most to least preferred.
    fn finishes(&self) -> Vec<At> {
        let model = &self.model;
        let mut cells = Vec::new();
        for step in 0..model.steps {
            let can_rest = |&place: &usize| {
                (step + 1..model.steps).all(|later| {
                    model.finish_early && self.stay(place) == T::ZERO && self.gate_allows(later, Some(place))
                })
            };
            let places: Vec<_> = (0..model.places).filter(can_rest).collect();
            cells.extend(
                model.last_layers.iter().flat_map(|&layer| places.iter().map(move |&place| (step, layer, place))),
            );
        }
        cells.sort_by_key(|&(step, layer, place)| {
            (layer >= model.idle_layers, step, if model.ties == Ties::LowestPlace { place } else { 0 })
        });
        cells
    }

    /// The best total over every whole path, and over those through each step and place.
    pub fn brute_force(&self) -> (Option<T>, Vec<Vec<Option<T>>>) {
        let mut through = vec![vec![None; self.model.places]; self.model.steps];
        let mut best = None;
        let mut paths: Vec<(Vec<At>, T)> = self.finishes().into_iter().map(|at| (vec![at], T::ZERO)).collect();
        while let Some((cells, total)) = paths.pop() {
            let at = cells[cells.len() - 1];
            let Some(total) = self.reward(at).map(|reward| total.plus(reward)) else { continue };
            if let Some(total) = self.begin(at).map(|weight| total.plus(weight)) {
                let raise = |known: &mut Option<T>| *known = Some(known.map_or(total, |known| known.or_better(total)));
                raise(&mut best);
                cells.iter().for_each(|&(step, _, place)| raise(&mut through[step][place]));
            }
            for (from, way, weight) in self.ways_in(at) {
                paths.push(([&cells[..], &[from]].concat(), total.plus(weight).plus(way.transit)));
            }
        }
        (best, through)
    }
}

impl<'a, T: Value> Plain<'a, T> {
    pub fn new(case: &'a Case<T>) -> Self {
        let model = &case.model;
        let mut plain = Self { case, cells: vec![vec![vec![None; model.places]; model.layers.len()]; model.steps] };
        for step in 0..model.steps {
            for (layer, place) in
                (0..model.layers.len()).flat_map(|layer| (0..model.places).map(move |place| (layer, place)))
            {
                plain.cells[step][layer][place] = plain.compute((step, layer, place));
            }
        }
        plain
    }

    fn compute(&self, at: At) -> Option<Cell<T>> {
        let reward = self.case.reward(at)?;
        let mut best = self.case.begin(at).map(|total| Cell { total, from: None });
        let mut ways = self.case.ways_in(at);
        if self.case.model.ties == Ties::LowestPlace {
            ways.sort_by_key(|way| way.0.2);
        }
        for (from, way, weight) in ways {
            let Some(total) = self.cell(from).map(|cell| cell.total.plus(weight).plus(way.transit)) else { continue };
            if best.is_none_or(|best| total > best.total) {
                best = Some(Cell { total, from: Some((from, way)) });
            }
        }
        best.map(|best| Cell { total: best.total.plus(reward), ..best })
    }

    fn cell(&self, (step, layer, place): At) -> Option<Cell<T>> {
        self.cells[step][layer][place]
    }

    /// The best total so far among the rewarded layers.
    pub fn so_far(&self, step: usize, place: usize) -> Option<T> {
        let rewarded = (0..self.case.model.layers.len()).filter(|&layer| self.case.model.layers[layer].rewarded);
        rewarded.filter_map(|layer| Some(self.cell((step, layer, place))?.total)).reduce(T::or_better)
    }

    pub fn path(&self) -> Option<Path<T>> {
        let finishes = self.case.finishes().into_iter().filter_map(|at| Some((at, self.cell(at)?.total)));
        let (finish, total) = finishes.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        let mut walk = vec![finish];
        while let Some((from, _)) = self.cell(walk[walk.len() - 1])?.from {
            walk.push(from);
        }
        let mut path = Path { total, legs: Vec::new(), runs: Vec::new() };
        for &at @ (step, layer, place) in walk.iter().rev() {
            let way = self.cell(at)?.from.map(|(_, way)| way);
            if way.is_none_or(|way| way.way != Way::Stay) {
                path.legs.push(Leg { place: place as u32, first: step as u32, last: 0 });
            }
            path.legs.last_mut()?.last = if at == finish { self.case.model.steps - 1 } else { step } as u32;
            if self.case.model.layers[layer].rewarded {
                let first = if way.is_some_and(|way| way.continues) { *path.runs.pop()?.start() } else { step };
                path.runs.push(first..=step);
            }
        }
        Some(path)
    }
}
