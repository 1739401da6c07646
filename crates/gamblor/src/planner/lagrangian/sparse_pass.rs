//! A backward and a forward pass of the real model, which keep only the cells near the best of their class and place.
//!
//! Their sums are made in the kernel's order, so that doubles round as they do in the full search.

use std::borrow::Cow;
use std::ops::Range;

use gamblor_kernel::{ArcKind, Graph, Model, Stage, StateArc, Stop, Timetable, max, min};

use super::measure::Measure;
use crate::planner::compile::{Compiled, Sum};
use crate::planner::rules::State;

/// What the two passes found.
pub(super) struct Through<T> {
    /// The best total through each place, step by step, among the cells that both kept.
    pub(super) totals: Vec<T>,
    /// How far the nearest dropped cell trailed the best of its class, or `None` if none was dropped.
    pub(super) least_dropped: Option<T>,
}

/// Its total includes what it earns.
#[derive(Clone, Copy)]
struct Cell<T> {
    state: u32,
    place: u32,
    total: T,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Backward,
}

/// A list of arcs, sorted by the state from which a pass follows them.
struct ArcIndex<T> {
    arcs: Vec<StateArc<T>>,
    /// Where each state's arcs begin, and then where they all end.
    starts: Vec<u32>,
}

impl<T: Sum> ArcIndex<T> {
    /// For a backward pass, the arcs are turned round.
    fn new(arcs: &[StateArc<T>], states: usize, direction: Direction) -> Self {
        let turned = |&arc: &StateArc<T>| match direction {
            Direction::Forward => arc,
            Direction::Backward => StateArc { from: arc.to, to: arc.from, ..arc },
        };
        let mut arcs = Vec::from_iter(arcs.iter().filter(|arc| arc.kind != ArcKind::Begin).map(turned));
        arcs.sort_by_key(|arc| arc.from);
        let starts = (0..=states).map(|state| arcs.partition_point(|arc| arc.from < state) as u32).collect();
        Self { arcs, starts }
    }

    fn leaving(&self, state: u32) -> &[StateArc<T>] {
        &self.arcs[self.starts[state as usize] as usize..self.starts[state as usize + 1] as usize]
    }
}

/// The model as one direction sees it.
struct Side<'a, T: Sum> {
    direction: Direction,
    lists: Vec<ArcIndex<T>>,
    /// Each lists, for a place, the places that the pass can go on to.
    graphs: Cow<'a, [Graph<T>]>,
}

pub(super) struct SparsePasses<'a, T: Sum> {
    real: &'a Compiled<'a, T>,
    model: &'a Model<T>,
    /// The stage and the period of each step.
    steps: Vec<(&'a Stage, usize)>,
    class_of: &'a [usize],
    classes: usize,
    /// What the measure has come to in each state.
    so_far: Vec<T>,
    measure: &'a Measure<'a, T>,
    multipliers: &'a [T],
    forward: Side<'a, T>,
    backward: Side<'a, T>,
}

impl<'a, T: Sum> SparsePasses<'a, T> {
    pub(super) fn new(
        real: &'a Compiled<T>,
        (model, timetable): (&'a Model<T>, &'a Timetable),
        states: &[State],
        class_of: &'a [usize],
        measure: &'a Measure<T>,
        multipliers: &'a [T],
    ) -> Self {
        let side = |direction, graphs| {
            let lists = model.arcs.iter().map(|arcs| ArcIndex::new(arcs, states.len(), direction)).collect();
            Side { direction, lists, graphs }
        };
        let runs = real.calendar().runs.iter();
        Self {
            real,
            model,
            steps: runs
                .flat_map(|run| std::iter::repeat_n((&timetable.stages()[run.kind], run.period), run.steps))
                .collect(),
            class_of,
            classes: class_of.iter().max().map_or(0, |last| last + 1),
            so_far: states.iter().map(|state| measure.so_far(state)).collect(),
            measure,
            multipliers,
            forward: side(Direction::Forward, model.graphs.iter().map(Graph::reversed).collect()),
            backward: side(Direction::Backward, Cow::Borrowed(&model.graphs[..])),
        }
    }

    /// `None` if it runs out of tries or of memory.
    pub(super) fn run(&self, gap: T, tries_left: &mut u64) -> Result<Option<Through<T>>, Stop> {
        let mut pass = Pass::new(self, &self.backward, gap, None);
        let mut later = Vec::new();
        let mut ends = Vec::new();
        for step in (0..self.steps.len()).rev() {
            let is_due = later.capacity() == later.len() || ends.len().is_power_of_two();
            if is_due && !(self.real.settings.afford)(4 * size_of_val(&later[..]) as u64) {
                return Ok(None);
            }
            if !pass.step(step, tries_left)? {
                return Ok(None);
            }
            ends.push(later.len()..later.len() + pass.cells.len());
            later.extend_from_slice(&pass.cells);
        }

        let mut pass = Pass::new(self, &self.forward, gap, pass.least_dropped);
        let mut totals = vec![T::NONE; self.steps.len() * self.model.places];
        for (step, (row, own)) in totals.chunks_mut(self.model.places).zip(ends.into_iter().rev()).enumerate() {
            if !pass.step(step, tries_left)? {
                return Ok(None);
            }
            pass.join(step, &later[own], row);
        }
        Ok(Some(Through { totals, least_dropped: pass.least_dropped }))
    }
}

struct Pass<'a, T: Sum> {
    shared: &'a SparsePasses<'a, T>,
    side: &'a Side<'a, T>,
    gap: T,
    least_dropped: Option<T>,
    /// The cells of the present step, sorted by state and place.
    cells: Vec<Cell<T>>,
    /// The arcs into the coming steps, in a ring. Their totals do not yet include what they earn there.
    pending: Vec<Vec<Cell<T>>>,
    /// The best score of each class and place on the present step.
    leaders: Vec<T>,
    /// Some steps, and their rewards.
    block: Range<usize>,
    rewards: Cow<'a, [T]>,
}

impl<'a, T: Sum> Pass<'a, T> {
    fn new(shared: &'a SparsePasses<T>, side: &'a Side<T>, gap: T, least_dropped: Option<T>) -> Self {
        let mut pass = Self {
            shared,
            side,
            gap,
            least_dropped,
            cells: Vec::new(),
            pending: vec![Vec::new(); shared.real.query.depth() + 1],
            leaders: vec![T::NONE; shared.classes * shared.model.places],
            block: 0..0,
            rewards: Cow::Borrowed(&[]),
        };
        pass.seed();
        pass
    }

    /// Enters the cells in which the pass begins.
    fn seed(&mut self) {
        let SparsePasses { model, steps, .. } = self.shared;
        let step = if self.side.direction == Direction::Forward { 0 } else { steps.len() - 1 };
        let stage = steps[step].0;
        let first: Vec<(usize, T)> = match self.side.direction {
            Direction::Forward => model.arcs[stage.arcs].iter().map(|arc| (arc.to, arc.offset)).collect(),
            Direction::Backward => stage.final_states.iter().map(|&state| (state, T::ZERO)).collect(),
        };
        let at = |(state, total)| (0..model.places as u32).map(move |place| Cell { state: state as u32, place, total });
        let slot = step % self.pending.len();
        self.pending[slot].extend(first.into_iter().flat_map(at));
    }

    /// Finds this step's cells, and follows their arcs. `false` if no tries are left.
    fn step(&mut self, step: usize, tries_left: &mut u64) -> Result<bool, Stop> {
        self.read_block(step)?;
        self.cells.clear();
        let slot = step % self.pending.len();
        std::mem::swap(&mut self.cells, &mut self.pending[slot]);
        *tries_left = tries_left.saturating_sub(self.cells.len() as u64);
        self.settle(step);
        self.prune(step);
        for index in 0..self.cells.len() {
            self.follow_arcs(self.cells[index], step);
        }
        Ok(*tries_left > 0)
    }

    fn read_block(&mut self, step: usize) -> Result<(), Stop> {
        if !self.block.contains(&step) {
            let source = self.shared.real.rewards;
            let steps = self.shared.steps.len();
            let first = step / source.block_steps() * source.block_steps();
            source.poll(step as u64, steps as u64)?;
            self.block = first..steps.min(first + source.block_steps());
            self.rewards = source.rows(self.block.clone())?;
        }
        Ok(())
    }

    /// What a cell earns, or `None` outside a window.
    fn earned(&self, cell: &Cell<T>, step: usize) -> Option<T> {
        let model = self.shared.model;
        let reward = self.rewards[(step - self.block.start) * model.places + cell.place as usize];
        model.states[cell.state as usize].map(|rate| rate.of(reward))
    }

    /// Keeps the best arc into each cell that the step allows, and adds what the cell earns.
    fn settle(&mut self, step: usize) {
        let mut cells = std::mem::take(&mut self.cells);
        cells.sort_unstable_by_key(|cell| (cell.state, cell.place));
        cells.dedup_by(|next, kept| {
            let is_same = (next.state, next.place) == (kept.state, kept.place);
            if is_same {
                kept.total = max(kept.total, next.total);
            }
            is_same
        });
        let gate = &self.shared.steps[step].0.gate;
        cells.retain_mut(|cell| {
            let earned = self.earned(cell, step);
            cell.total = earned.map_or(cell.total, |earned| cell.total.plus(earned));
            let is_admitted = gate.as_ref().is_none_or(|gate| gate.binary_search(&(cell.place as usize)).is_ok());
            is_admitted && earned.is_none_or(|earned| earned.is_reachable())
        });
        self.cells = cells;
    }

    /// Drops each cell that trails the best of its class and place by more than the gap.
    fn prune(&mut self, step: usize) {
        let shared = self.shared;
        let period = shared.steps[step].1;
        let group = |cell: &Cell<T>| shared.class_of[cell.state as usize] * shared.model.places + cell.place as usize;
        let direction = self.side.direction;
        let score = |cell: &Cell<T>| {
            let owed =
                shared.measure.limits[period].owed(shared.multipliers[period], shared.so_far[cell.state as usize]);
            if direction == Direction::Forward { cell.total - owed } else { cell.total.plus(owed) }
        };
        for cell in &self.cells {
            self.leaders[group(cell)] = max(self.leaders[group(cell)], score(cell));
        }
        self.cells.retain(|cell| {
            let lag = self.leaders[group(cell)] - score(cell);
            if lag > self.gap {
                self.least_dropped = Some(self.least_dropped.map_or(lag, |least| min(least, lag)));
            }
            lag <= self.gap
        });
        // Every group keeps its leader, so this clears them all.
        for cell in &self.cells {
            self.leaders[group(cell)] = T::NONE;
        }
    }

    fn follow_arcs(&mut self, cell: Cell<T>, step: usize) {
        let SparsePasses { real, model, steps, .. } = self.shared;
        let slower = real.query.durations().iter().copied().filter(|&duration| duration > 1);
        for duration in std::iter::once(1).chain(slower) {
            // An arc belongs to the stage of the later of its two steps.
            let (target, stage) = match self.side.direction {
                Direction::Forward if step + duration < steps.len() => (step + duration, steps[step + duration].0),
                Direction::Backward if duration <= step => (step - duration, steps[step].0),
                _ => return,
            };
            let slot = target % self.pending.len();
            for arc in self.side.lists[stage.arcs].leaving(cell.state) {
                let mut offer = |place: usize, weight: T| {
                    let total = cell.total.plus(weight).plus(arc.offset);
                    self.pending[slot].extend(weight.is_reachable().then_some(Cell {
                        state: arc.to as u32,
                        place: place as u32,
                        total,
                    }));
                };
                let here = cell.place as usize;
                match arc.kind {
                    ArcKind::Stay if duration == 1 => {
                        offer(here, model.stay.as_ref().map_or(T::ZERO, |stay| stay[here]))
                    }
                    ArcKind::Move(graph) if self.side.graphs[graph].duration() == duration => {
                        self.side.graphs[graph].moves_into(here, offer);
                    }
                    _ => {}
                }
            }
        }
    }

    /// Raises each place's total to the best through a cell that both passes kept. Both have added what it earns.
    fn join(&self, step: usize, backward: &[Cell<T>], totals: &mut [T]) {
        for cell in &self.cells {
            let Ok(index) = backward.binary_search_by_key(&(cell.state, cell.place), |it| (it.state, it.place)) else {
                continue;
            };
            let following = backward[index].total;
            let following = self.earned(cell, step).map_or(following, |earned| following.plus(earned.negated()));
            let total = &mut totals[cell.place as usize];
            *total = max(*total, cell.total.plus(following));
        }
    }
}
