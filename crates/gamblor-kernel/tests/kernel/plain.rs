//! The two oracles: the textbook recurrence with a pointer in every cell, and a walk over every path.

use std::sync::Arc;

use gamblor_kernel::{ArcKind, ArcLabel, Leg, Path, StateArc, Ties, Value, max};

use crate::case::Case;

/// A step, a state and a place.
type At = (usize, usize, usize);

#[derive(Clone, Copy)]
struct Cell<T> {
    total: T,
    from: Option<At>,
    arc: StateArc<T>,
}

pub struct Plain<'a, T> {
    case: &'a Case<T>,
    cells: Vec<Vec<Vec<Option<Cell<T>>>>>,
}

fn weight<T: Value>(weights: &Option<Arc<[T]>>, place: usize) -> T {
    weights.as_ref().map_or(T::ZERO, |weights| weights[place])
}

impl<T: Value> Case<T> {
    /// What being in a cell adds, or `None` if no path may be there.
    fn reward(&self, (step, state, place): At) -> Option<T> {
        let reward = Some(self.rewards.cells[step * self.model.places + place]).filter(|reward| reward.is_reachable());
        let is_admitted = self.timetable.stage_on(step).gate.as_ref().is_none_or(|gate| gate.contains(&place));
        let earned =
            self.model.states[state].map_or(Some(T::ZERO), |rate| Some(reward?.times(rate.scale).plus(rate.bonus)));
        earned.filter(|_| is_admitted)
    }

    /// Each cell that leads to this one, or `None` for beginning, with the arc and the weight, in the order listed.
    fn arcs_in(&self, (step, state, place): At) -> Vec<(Option<At>, StateArc<T>, T)> {
        let model = &self.model;
        let mut arcs = Vec::new();
        for &arc in model.arcs[self.timetable.stage_on(step).arcs].iter().filter(|arc| arc.to == state) {
            let own = [(place, weight(if arc.kind == ArcKind::Begin { &model.begin } else { &model.stay }, place))];
            let (duration, edges) = match arc.kind {
                ArcKind::Begin => (0, &own[..]),
                ArcKind::Stay => (1, &own[..]),
                ArcKind::Move(graph) => (model.graphs[graph].duration(), &self.moves[graph][place][..]),
            };
            let edges = edges.iter().filter(|edge| duration <= step && edge.1.is_reachable());
            arcs.extend(
                edges.map(|&(source, weight)| ((step > 0).then(|| (step - duration, arc.from, source)), arc, weight)),
            );
        }
        arcs
    }

    /// The cells in which a path may finish, from most to least preferred, each with its weight.
    fn finishes(&self) -> Vec<(At, T)> {
        let model = &self.model;
        let mut cells = Vec::new();
        for (step, stage) in (0..self.steps()).map(|step| (step, self.timetable.stage_on(step))) {
            let places =
                (0..model.places).filter(|place| stage.final_places.as_ref().is_none_or(|last| last.contains(place)));
            cells.extend(
                stage.final_states.iter().flat_map(|&state| places.clone().map(move |place| (step, state, place))),
            );
        }
        cells.sort_by_key(|&(step, state, place)| {
            let is_late = model.ties == Ties::LatestFinish && state >= model.idle_states;
            (
                state >= model.idle_states,
                if is_late { !step } else { step },
                if matches!(model.ties, Ties::LowestPlace | Ties::HighestSource) { place } else { 0 },
            )
        });
        cells.into_iter().map(|at| (at, weight(&model.end, at.2))).filter(|finish| finish.1.is_reachable()).collect()
    }

    /// The best total over every whole path, and over those through each step and place.
    pub fn brute_force(&self) -> (Option<T>, Vec<Vec<Option<T>>>) {
        let mut through = vec![vec![None; self.model.places]; self.steps()];
        let mut best = None;
        let mut paths: Vec<(Vec<At>, T)> = self.finishes().into_iter().map(|(at, weight)| (vec![at], weight)).collect();
        while let Some((cells, total)) = paths.pop() {
            let at = cells[cells.len() - 1];
            let Some(total) = self.reward(at).map(|reward| total.plus(reward)) else { continue };
            for (from, arc, weight) in self.arcs_in(at) {
                let total = total.plus(weight).plus(arc.offset);
                if let Some(from) = from {
                    paths.push(([&cells[..], &[from]].concat(), total));
                    continue;
                }
                let raise = |known: &mut Option<T>| *known = Some(known.map_or(total, |known| max(known, total)));
                raise(&mut best);
                cells.iter().for_each(|&(step, _, place)| raise(&mut through[step][place]));
            }
        }
        (best, through)
    }
}

impl<'a, T: Value> Plain<'a, T> {
    pub fn new(case: &'a Case<T>) -> Self {
        let model = &case.model;
        let mut plain = Self { case, cells: vec![vec![vec![None; model.places]; model.states.len()]; case.steps()] };
        for step in 0..case.steps() {
            for (state, place) in
                (0..model.states.len()).flat_map(|state| (0..model.places).map(move |place| (state, place)))
            {
                plain.cells[step][state][place] = plain.compute((step, state, place));
            }
        }
        plain
    }

    fn compute(&self, at: At) -> Option<Cell<T>> {
        let reward = self.case.reward(at)?;
        let mut best: Option<Cell<T>> = None;
        let mut arcs = self.case.arcs_in(at);
        match self.case.model.ties {
            Ties::LowestPlace => arcs.sort_by_key(|arc| arc.0.map(|from| from.2)),
            Ties::HighestSource => arcs.sort_by_key(|arc| arc.0.map(|from| !from.2)),
            Ties::FirstListed | Ties::LatestFinish => {}
        }
        for (from, arc, weight) in arcs {
            let Some(before) = from.map_or(Some(T::ZERO), |from| Some(self.cell(from)?.total)) else { continue };
            let total = before.plus(weight).plus(arc.offset);
            if best.is_none_or(|best| total > best.total) {
                best = Some(Cell { total, from, arc });
            }
        }
        best.map(|best| Cell { total: best.total.plus(reward), ..best })
    }

    fn cell(&self, (step, state, place): At) -> Option<Cell<T>> {
        self.cells[step][state][place]
    }

    /// The best total so far among the rewarded states.
    pub fn so_far(&self, step: usize, place: usize) -> Option<T> {
        let rewarded = (0..self.case.model.states.len()).filter(|&state| self.case.model.states[state].is_some());
        rewarded.filter_map(|state| Some(self.cell((step, state, place))?.total)).reduce(max)
    }

    pub fn path(&self) -> Option<Path<T>> {
        let finishes =
            self.case.finishes().into_iter().filter_map(|(at, end)| Some((at, self.cell(at)?.total.plus(end))));
        let (finish, total) = finishes.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        let walk: Vec<_> = std::iter::successors(Some(finish), |&at| self.cell(at)?.from).collect();
        let mut path = Path { total, legs: Vec::new(), windows: Vec::new() };
        for &at @ (step, _, place) in walk.iter().rev() {
            let StateArc { kind, label, .. } = self.cell(at)?.arc;
            if kind != ArcKind::Stay {
                path.legs.push(Leg { place: place as u32, first: step as u32, last: 0 });
            }
            path.legs.last_mut()?.last = if at == finish { self.case.steps() - 1 } else { step } as u32;
            if label != ArcLabel::Outside {
                let first = if label == ArcLabel::Continues { *path.windows.pop()?.start() } else { step };
                path.windows.push(first..=step);
            }
        }
        Some(path)
    }
}
