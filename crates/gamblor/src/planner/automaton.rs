//! Rules to layers. Each layer is one combination of the [`Counters`], and this is all that the kernel learns of them.
//!
//! To add a rule, give [`State`] a counter, advance it in [`State::next`], and place it in [`State::preference`].

use std::cmp::Reverse;
use std::collections::HashMap;

use gamblor_kernel::{Layer, Way};

use super::counters::Counters;

/// What a path has done up to and including some step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State {
    windows: usize,
    played: usize,
    phase: Phase,
    moves: usize,
    stayed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Inside { length: usize },
    Outside { rest: usize },
}

impl State {
    fn is_playing(self) -> bool {
        matches!(self.phase, Phase::Inside { .. })
    }

    /// The states on the step that a stay or a move of `duration` steps reaches, each with whether the window goes on.
    fn next(self, counters: &Counters, moves: bool, duration: usize) -> impl Iterator<Item = (Self, bool)> {
        let travelled = self.travel(counters, moves);
        let carried_on = travelled.and_then(|state| {
            let Phase::Inside { length } = state.phase else { return None };
            state.play(counters, counters.length.add(length, duration)?)
        });
        // A window that ends does so on the step of departure, so the steps in transit are rest.
        let rested = match self.phase {
            Phase::Inside { length } => (length >= counters.length.least && !counters.is_whole).then_some(0),
            Phase::Outside { rest } => Some(rest),
        };
        let (free, rested) = (travelled.filter(|_| rested.is_some()), rested.unwrap_or(0));
        let opened = free
            .filter(|_| self.windows == 0 || rested + duration > counters.rest.least)
            .and_then(|state| state.open(counters));
        let waiting = free.map(|state| state.wait(counters, rested + duration));
        [(carried_on, true), (opened, false), (waiting, false)]
            .into_iter()
            .filter_map(|(state, continues)| Some((state?, continues)))
    }

    fn travel(self, counters: &Counters, moves: bool) -> Option<Self> {
        if !moves {
            return Some(Self { stayed: counters.stayed.add(self.stayed, 1)?, ..self });
        }
        (self.stayed == counters.stayed.cap).then_some(Self {
            moves: counters.moves.add(self.moves, 1)?,
            stayed: 1,
            ..self
        })
    }

    fn play(self, counters: &Counters, length: usize) -> Option<Self> {
        Some(Self { played: counters.played.add(self.played, 1)?, phase: Phase::Inside { length }, ..self })
    }

    fn open(self, counters: &Counters) -> Option<Self> {
        Self { windows: counters.windows.add(self.windows, 1)?, ..self }.play(counters, counters.length.add(0, 1)?)
    }

    fn wait(self, counters: &Counters, rest: usize) -> Self {
        let rested = Phase::Outside { rest: counters.rest.cap };
        if counters.windows.add(self.windows, 1).is_none() {
            // With no window to come, the counts that only a window could use are forgotten, and their layers merge.
            return Self { played: self.played.min(counters.played.least), phase: rested, ..self };
        }
        Self { phase: Phase::Outside { rest: rest.min(counters.rest.cap) }, ..self }
    }

    fn may_finish(self, counters: &Counters) -> bool {
        let long_enough = !matches!(self.phase, Phase::Inside { length } if length < counters.length.least);
        long_enough && self.windows >= counters.windows.least && self.played >= counters.played.least
    }

    /// Of two states that do equally well, the lower is taken. It has played less, stopped sooner, moved less, and
    /// been longer where it is.
    fn preference(self) -> impl Ord {
        let (length, rest) = match self.phase {
            Phase::Inside { length } => (length, 0),
            Phase::Outside { rest } => (0, rest),
        };
        (self.windows, self.played, length, Reverse(rest), self.moves, Reverse(self.stayed))
    }

    /// Where it comes among the layers: idle states first, and the widest counter innermost, so that most transitions
    /// go the same short distance and vectorise.
    fn position(self, counters: &Counters) -> impl Ord + use<> {
        let phase = match self.phase {
            Phase::Inside { length } => length,
            Phase::Outside { rest } => counters.length.cap + rest,
        };
        let mut counts = [
            (counters.windows.cap, self.windows),
            (counters.moves.cap + 1, self.moves),
            (counters.stayed.cap, self.stayed),
            (counters.length.cap + counters.rest.cap, phase),
            (counters.played.cap, self.played),
        ];
        counts.sort_by_key(|&(width, _)| width);
        (self.windows > 0, counts.map(|(_, count)| count))
    }
}

/// A transition, before it has a weight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrow {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) way: Way,
    pub(super) continues: bool,
}

/// What a path may do at either end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ends {
    pub(super) must_begin_playing: bool,
    /// Whether it can always stop where its last window ends, so that nothing after that needs a layer.
    pub(super) may_always_stop: bool,
}

/// Layers and transitions, in the orders that the kernel's `Model` asks for.
pub(super) struct Automaton {
    pub(super) layers: Vec<Layer>,
    pub(super) idle_layers: usize,
    pub(super) arrows: Vec<Arrow>,
    pub(super) last_layers: Vec<usize>,
}

impl Automaton {
    /// For graphs of these durations. `None` if no path through the layers obeys the rules.
    pub(super) fn new(counters: &Counters, durations: &[usize], ends: Ends) -> Option<Self> {
        let idle = State {
            windows: 0,
            played: 0,
            phase: Phase::Outside { rest: counters.rest.cap },
            moves: 0,
            stayed: counters.stayed.cap,
        };
        let may_wait = !ends.must_begin_playing && !counters.is_whole;
        let mut states: Vec<State> = may_wait.then_some(idle).into_iter().chain(idle.open(counters)).collect();
        let first_states = states.len();
        let arrows = explore(&mut states, counters, durations);

        let is_last = |state: &State| {
            state.may_finish(counters) && (state.is_playing() || state.windows == 0 || !ends.may_always_stop)
        };
        let mut kept = leading_to(states.iter().map(is_last).collect(), &arrows);
        kept.first()?;
        kept.sort_by_cached_key(|&index| states[index].position(counters));
        let mut layer_of = vec![None; states.len()];
        (0..).zip(&kept).for_each(|(layer, &index)| layer_of[index] = Some(layer));

        let preference = |layer: usize| states[kept[layer]].preference();
        let renumbered = |arrow: Arrow| Some(Arrow { from: layer_of[arrow.from]?, to: layer_of[arrow.to]?, ..arrow });
        let mut arrows: Vec<_> = arrows.into_iter().filter_map(renumbered).collect();
        arrows.sort_by_cached_key(|arrow| {
            (arrow.to, arrow.way != Way::Stay, preference(arrow.from), arrow.way, !arrow.continues)
        });
        let mut last_layers: Vec<_> = (0..kept.len()).filter(|&layer| is_last(&states[kept[layer]])).collect();
        last_layers.sort_by_key(|&layer| preference(layer));
        Some(Self {
            layers: kept
                .iter()
                .map(|&index| Layer { rewarded: states[index].is_playing(), first: index < first_states })
                .collect(),
            idle_layers: kept.iter().filter(|&&index| states[index].windows == 0).count(),
            arrows,
            last_layers,
        })
    }
}

/// Adds every state that `states` lead to, and returns the arrows between them.
fn explore(states: &mut Vec<State>, counters: &Counters, durations: &[usize]) -> Vec<Arrow> {
    let mut indices: HashMap<State, usize> = states.iter().copied().zip(0..).collect();
    let ways = || [(Way::Stay, 1)].into_iter().chain((0..).map(Way::Move).zip(durations.iter().copied()));
    let (mut arrows, mut from) = (Vec::new(), 0);
    while let Some(&state) = states.get(from) {
        for (way, duration) in ways() {
            for (next, continues) in state.next(counters, way != Way::Stay, duration) {
                let to = *indices.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                });
                arrows.push(Arrow { from, to, way, continues });
            }
        }
        from += 1;
    }
    arrows
}

/// The states that are marked, or from which arrows lead to one that is.
fn leading_to(mut marked: Vec<bool>, arrows: &[Arrow]) -> Vec<usize> {
    let mut sources = vec![Vec::new(); marked.len()];
    arrows.iter().for_each(|arrow| sources[arrow.to].push(arrow.from));
    let (mut found, mut next): (Vec<usize>, _) = ((0..marked.len()).filter(|&state| marked[state]).collect(), 0);
    while let Some(&state) = found.get(next) {
        found.extend(sources[state].iter().filter(|&&source| !std::mem::replace(&mut marked[source], true)));
        next += 1;
    }
    found
}
