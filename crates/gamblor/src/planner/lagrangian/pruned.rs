//! One forward pass of the real automaton, over just those cells that could lie on a path within a gap of the bound.
//!
//! A cell's bound is its total so far, plus the relaxed problem's best total from there on, less what the multipliers
//! still owe. The few cells that pass are stepped one by one, so this recurrence is scalar and outside the kernel.

use std::cmp::Reverse;
use std::fmt;

use gamblor_kernel::{ArcKind, Arrival, Backward, Graph, Legs, Stop, max};

use super::relaxation::Relaxation;
use super::states::{ArcOut, LazyAutomaton, START};
use crate::planner::best::Best;
use crate::planner::compile::{Compiled, Run, StepKind, Sum, arc_preference};

/// What is the same for every gap.
pub(super) struct Context<'a, T: Sum> {
    real: &'a Compiled<'a, T>,
    pub(super) relaxation: &'a Relaxation<'a, T>,
    pub(super) multipliers: &'a [T],
    /// As [`Relaxation::owed_from`] gives it.
    owed_from: Vec<T>,
    /// The graphs turned round, so that they list the moves that leave a place.
    leaving: Vec<Graph<T>>,
    places: usize,
}

impl<'a, T: Sum> Context<'a, T> {
    pub(super) fn new(real: &'a Compiled<T>, relaxation: &'a Relaxation<T>, multipliers: &'a [T]) -> Self {
        Self {
            real,
            relaxation,
            multipliers,
            owed_from: relaxation.owed_from(multipliers),
            leaving: real.moves.graphs.iter().map(Graph::reversed).collect(),
            places: real.query.problem.network.places,
        }
    }
}

/// A cell that was kept on some step.
#[derive(Clone, Copy)]
struct Cell<T> {
    state: u32,
    place: u32,
    total: T,
    /// Its index in the traceback.
    trace: u32,
}

/// The best arc so far into a cell of the present step.
#[derive(Clone, Copy)]
struct Candidate<T> {
    state: u32,
    place: u32,
    total: T,
    from: Cell<T>,
    event: u32,
}

#[derive(Clone, Copy)]
struct Finish<T> {
    cell: Cell<T>,
    step: usize,
}

/// Why a pass ended before the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Halt {
    NoCellsLeft,
    TooManyCells,
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Halt {}

pub(super) struct PrunedPass<'a, 's, T: Sum> {
    context: &'a Context<'a, T>,
    automaton: &'s mut LazyAutomaton<'a, T>,
    pub(super) tries_left: u64,
    gap: T,
    /// The bound on all paths, which is known after step 0.
    pub(super) bound: T,
    /// The least bound that a cell may have.
    threshold: T,
    /// The highest bound of a cell that was dropped.
    pub(super) best_dropped: T,
    /// The cells of the latest steps, in a ring whose length is a power of two.
    recent: Vec<Vec<Cell<T>>>,
    candidates: Vec<Candidate<T>>,
    /// For each row and place: one more than the index of its candidate, or 0. Each state of a step gets a row.
    slots: Vec<u32>,
    rows: u32,
    /// For each cell ever kept: the cell before it, and how it was reached from there.
    traceback: Vec<(u32, Arrival)>,
    bytes_allowed: usize,
    finish: Option<Finish<T>>,
    /// The calendar's present run, with the steps that are left of it, and the runs that follow.
    run: Run,
    later_runs: &'a [Run],
    /// For each event, whether the present run admits it.
    is_admitted: Vec<bool>,
    /// The distinct durations of those events.
    durations: Vec<usize>,
}

impl<'a, 's, T: Sum> PrunedPass<'a, 's, T> {
    pub(super) fn new(
        context: &'a Context<T>,
        automaton: &'s mut LazyAutomaton<'a, T>,
        gap: T,
        tries_left: u64,
    ) -> Self {
        for explored in &mut automaton.states {
            explored.row = None;
        }
        Self {
            context,
            automaton,
            tries_left,
            gap,
            bound: T::NONE,
            threshold: T::NONE,
            best_dropped: T::NONE,
            recent: vec![Vec::new(); (context.real.query.depth() + 1).next_power_of_two()],
            candidates: Vec::new(),
            slots: Vec::new(),
            rows: 0,
            traceback: Vec::new(),
            bytes_allowed: 0,
            finish: None,
            run: Run { steps: 0, kind: 0, period: 0 },
            later_runs: &context.real.calendar().runs,
            is_admitted: Vec::new(),
            durations: Vec::new(),
        }
    }

    /// Runs the pass, and says why if it ends early.
    pub(super) fn run(&mut self) -> Result<Option<Halt>, Stop> {
        let Context { relaxation, multipliers, .. } = *self.context;
        let mut visit = |step: usize, rewards: &[T], backward: Backward<T>| self.step(step, rewards, &backward);
        match relaxation.search(multipliers, |search| T::totals_backward(search, &mut visit)) {
            Err(Stop::Caller(error)) if error.is::<Halt>() => Ok(error.downcast_ref().copied()),
            outcome => outcome.map(|()| None),
        }
    }

    pub(super) fn best_total(&self) -> Option<T> {
        self.finish.map(|finish| finish.cell.total)
    }

    fn step(&mut self, step: usize, rewards: &[T], backward: &Backward<T>) -> Result<(), Stop> {
        if self.run.steps == 0 {
            self.begin_run();
        }
        self.run.steps -= 1;
        if step == 0 {
            self.leave(Cell { state: START, place: 0, total: T::ZERO, trace: 0 }, 1, step, backward);
            self.threshold = if self.bound.is_reachable() { self.bound - self.gap } else { T::NONE };
        }
        for index in 0..self.durations.len() {
            let duration = self.durations[index];
            let Some(departure) = step.checked_sub(duration) else { continue };
            let slot = departure & (self.recent.len() - 1);
            let cells = std::mem::take(&mut self.recent[slot]);
            for &cell in &cells {
                self.leave(cell, duration, step, backward);
            }
            self.recent[slot] = cells;
        }
        self.keep_candidates(step, rewards);
        self.halt().map_or(Ok(()), |halt| Err(Stop::Caller(Box::new(halt))))
    }

    fn kind(&self) -> &'a StepKind {
        &self.context.real.calendar().kinds[self.run.kind]
    }

    fn begin_run(&mut self) {
        self.run = self.later_runs[0];
        self.later_runs = &self.later_runs[1..];
        let admission = self.kind().admission;
        self.is_admitted.clear();
        self.durations.clear();
        for &event in &self.automaton.events {
            let is_admitted = admission.admits(event);
            self.is_admitted.push(is_admitted);
            if is_admitted && !self.durations.contains(&event.advance.duration) {
                self.durations.push(event.advance.duration);
            }
        }
    }

    /// Tries every arc of this duration that leaves a cell. Gates need no check: no relaxed path goes on outside one.
    #[inline(always)]
    fn leave(&mut self, from: Cell<T>, duration: usize, step: usize, backward: &Backward<T>) {
        let Context { real, relaxation, multipliers, owed_from, leaving, places } = self.context;
        let period = self.run.period;
        for index in self.automaton.leaving(from.state) {
            let ArcOut { event: event_index, to, relaxed, so_far } = self.automaton.arcs[index];
            let event = self.automaton.events[event_index as usize];
            if !self.is_admitted[event_index as usize] || event.advance.duration != duration {
                continue;
            }
            let following = backward.row(relaxed as usize);
            let owed = relaxation.measure.limits[period].owed(multipliers[period], so_far).plus(owed_from[period + 1]);
            let offset = real.costs.offset(event);
            let mut offer = |place: usize, weight: T| {
                self.tries_left = self.tries_left.saturating_sub(1);
                let following = following.at(place);
                if following.is_reachable() && weight.is_reachable() {
                    let total = from.total.plus(weight).plus(offset);
                    let candidate = Candidate { state: to, place: place as u32, total, from, event: event_index };
                    self.admit(candidate, total.plus(following) - owed, step);
                }
            };
            let here = from.place as usize;
            match event.advance.kind {
                ArcKind::Begin => (0..*places).for_each(|place| offer(place, T::ZERO)),
                ArcKind::Stay => offer(here, real.moves.stay.as_ref().map_or(T::ZERO, |stay| stay[here])),
                ArcKind::Move(graph) => leaving[graph].moves_into(here, offer),
            }
        }
    }

    /// Drops a candidate for its bound, or else keeps it if it is the best so far into its cell.
    #[inline]
    fn admit(&mut self, new: Candidate<T>, bound: T, step: usize) {
        if bound < self.threshold {
            self.best_dropped = max(self.best_dropped, bound);
            return;
        }
        if step == 0 {
            self.bound = max(self.bound, bound);
        }
        let slot = self.row_of(new.state, step) * self.context.places + new.place as usize;
        let Some(index) = (self.slots[slot] as usize).checked_sub(1) else {
            self.candidates.push(new);
            self.slots[slot] = self.candidates.len() as u32;
            return;
        };
        let old = &self.candidates[index];
        if new.total > old.total || (new.total == old.total && self.wins_tie(&new, old)) {
            self.candidates[index] = new;
        }
    }

    /// A state's row of slots on this step. It gets one if it has none yet.
    #[inline]
    fn row_of(&mut self, state: u32, step: usize) -> usize {
        let row = &mut self.automaton.states[state as usize].row;
        if let Some((_, row)) = row.filter(|&(on_step, _)| on_step == step as u32) {
            return row as usize;
        }
        *row = Some((step as u32, self.rows));
        self.rows += 1;
        self.slots.resize(self.slots.len().max(self.rows as usize * self.context.places), 0);
        self.rows as usize - 1
    }

    fn state_preference(&self, state: u32) -> impl Ord + use<T> {
        let real = self.context.real;
        real.rule_set.preference(&self.automaton.states[state as usize].state, real.calendar().prefers_late)
    }

    /// Ties may be everywhere, and comparing two states is dear, so that is done only where it decides.
    fn wins_tie(&self, new: &Candidate<T>, old: &Candidate<T>) -> bool {
        let event = |candidate: &Candidate<T>| self.automaton.events[candidate.event as usize];
        let stays = |candidate: &Candidate<T>| event(candidate).advance.kind == ArcKind::Stay;
        let must_compare = new.from.state != old.from.state && stays(new) == stays(old);
        let preference = |candidate: &Candidate<T>| {
            let source = must_compare.then(|| self.state_preference(candidate.from.state));
            (arc_preference(source, event(candidate)), candidate.from.place)
        };
        preference(new) < preference(old)
    }

    /// Makes a cell of each candidate, by adding what it earns.
    fn keep_candidates(&mut self, step: usize, rewards: &[T]) {
        let slot = step & (self.recent.len() - 1);
        let mut cells = std::mem::take(&mut self.recent[slot]);
        cells.clear();
        for index in 0..self.candidates.len() {
            let Candidate { state, place, total, from, event } = self.candidates[index];
            let explored = &self.automaton.states[state as usize];
            let row = explored.row.map_or(0, |(_, row)| row as usize);
            self.slots[row * self.context.places + place as usize] = 0;
            let rate = self.context.real.costs.rate(&explored.state);
            let total = rate.map_or(total, |rate| total.plus(rate.of(rewards[place as usize])));
            let cell = Cell { state, place, total, trace: self.traceback.len() as u32 };
            self.traceback.push((from.trace, self.arrival(place, event)));
            cells.push(cell);
            if self.may_finish(cell) {
                self.consider(Finish { cell, step });
            }
        }
        self.recent[slot] = cells;
        self.rows = 0;
        self.candidates.clear();
    }

    fn arrival(&self, place: u32, event: u32) -> Arrival {
        let event = self.automaton.events[event as usize];
        let duration = if event.advance.begins() { 0 } else { event.advance.duration as u32 };
        Arrival { place, duration, is_new: event.advance.kind != ArcKind::Stay, label: event.label() }
    }

    fn may_finish(&mut self, cell: Cell<T>) -> bool {
        let Some((ending, places)) = self.kind().finish else { return false };
        let calendar = self.context.real.calendar();
        let rule_set = self.context.real.rule_set;
        let explored = &mut self.automaton.states[cell.state as usize];
        if explored.finish.is_none_or(|(asked, _)| asked != ending) {
            explored.finish = Some((ending, calendar.may_finish(rule_set, &explored.state, ending)));
        }
        explored.finish == Some((ending, true)) && calendar.gates.contains(places, cell.place as usize)
    }

    /// Finishes are preferred as in the kernel: without playing, then by step, by state, and by place.
    fn consider(&mut self, new: Finish<T>) {
        let preference = |Finish { cell, step }: Finish<T>| {
            let has_played = self.automaton.states[cell.state as usize].state.has_played;
            let lateness = self.context.real.calendar().prefers_late.then_some(Reverse(step));
            (has_played, lateness, step, self.state_preference(cell.state), cell.place)
        };
        let is_better = |old: Finish<T>| {
            new.cell.total > old.cell.total || (new.cell.total == old.cell.total && preference(new) < preference(old))
        };
        if self.finish.is_none_or(is_better) {
            self.finish = Some(new);
        }
    }

    fn halt(&mut self) -> Option<Halt> {
        if self.tries_left == 0 || !self.fits_in_memory() {
            return Some(Halt::TooManyCells);
        }
        self.recent.iter().all(Vec::is_empty).then_some(Halt::NoCellsLeft)
    }

    /// Asking about memory is dear, so it is done only each time that the need has grown by a quarter.
    fn fits_in_memory(&mut self) -> bool {
        let bytes = size_of_val(&self.traceback[..]) + size_of_val(&self.slots[..]) + self.automaton.bytes();
        if bytes <= self.bytes_allowed {
            return true;
        }
        self.bytes_allowed = bytes + bytes / 4;
        // A vector that grows may hold room for twice its contents.
        self.traceback.len() < 1 << 30 && (self.context.real.settings.afford)(2 * self.bytes_allowed as u64)
    }

    /// The best path that the pass found.
    pub(super) fn path(&self) -> Option<Best> {
        let Finish { cell, mut step } = self.finish?;
        let mut legs = Legs::new(self.context.real.query.rules.steps(), step);
        let mut trace = cell.trace;
        loop {
            let (earlier, arrival) = self.traceback[trace as usize];
            legs.take(step, arrival);
            if arrival.duration == 0 {
                return Best::new(self.context.real, legs.into_path(cell.total));
            }
            step -= arrival.duration as usize;
            trace = earlier;
        }
    }
}
