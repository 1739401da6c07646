//! What each step allows, whatever the layers are: periods, gates and barred steps, as runs of steps that are alike.

use std::ops::Range;

use foldhash::HashMap;
use gamblor_kernel::{ArcKind, Leg};

use super::gates::Gates;
use super::rules::{Act, Ending};
use super::state::Passage;
use crate::problem::Terms;

/// Which ways lead to a step. Each limit is on their durations, and is one of those or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Opening {
    /// The longest that stays within the step's period, and that leaves a period with no minimums.
    within: usize,
    unchecked: usize,
    /// The longest of all: no move passes a gate, or the whole of a period that must be played.
    longest: usize,
    /// The longest that may carry a window on, which passes no barred step.
    continuing: usize,
    may_play: bool,
    may_wait: bool,
    /// The one way that there is, on step 0 or along a settled route.
    only: Option<ArcKind>,
}

impl Opening {
    /// How a way of this duration passes to the step, if it may.
    #[inline]
    pub(super) fn passage(self, way: ArcKind, duration: usize) -> Option<Passage> {
        let is_open = self.only.map_or(way != ArcKind::Begin, |only| only == way) && duration <= self.longest;
        is_open.then(|| Passage {
            way,
            duration,
            leaves: (duration > self.within).then_some(duration > self.unchecked),
        })
    }

    #[inline]
    pub(super) fn allows(self, act: Act, duration: usize) -> bool {
        match act {
            Act::Wait => self.may_wait,
            Act::Open => self.may_play,
            Act::Continue => self.may_play && duration <= self.continuing,
        }
    }
}

/// All that sets one step apart from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct StepKind {
    pub(super) opening: Opening,
    /// Its places, as [`Gates`] numbers them.
    pub(super) gate: usize,
    /// If a path may finish on it: on what terms, and at which places.
    pub(super) finish: Option<(Ending, usize)>,
}

/// What a calendar is made from.
pub(super) struct Dates<'a> {
    pub(super) terms: &'a Terms,
    /// Of the graphs, in order.
    pub(super) durations: &'a [usize],
    /// Steps that no window may cover: sorted, disjoint runs.
    pub(super) barred: &'a [Range<usize>],
    /// The route, if it is settled.
    pub(super) along: Option<&'a [Leg]>,
    /// The most steps that may follow a path's finish: 0 if paths must run to the last.
    pub(super) most_left: usize,
    /// Whether step 0 must be played.
    pub(super) must_begin_playing: bool,
}

pub(super) struct Calendar {
    pub(super) gates: Gates,
    pub(super) kinds: Vec<StepKind>,
    /// How many steps each run has, and their kind.
    pub(super) runs: Vec<(usize, usize)>,
}

impl Calendar {
    pub(super) fn new(dates: &Dates, gates: Gates) -> Self {
        let Dates { terms: Terms { periods, .. }, durations, barred, along, most_left, .. } = *dates;
        let (steps, depth) = (periods[periods.len() - 1].steps.end, durations.last().copied().unwrap_or(1));
        let rounded = |limit: usize| match limit {
            limit if limit >= depth => depth,
            limit => durations.iter().copied().rfind(|&duration| duration <= limit).unwrap_or(limit.min(1)),
        };
        let has_minimums = dates.terms.must_play();
        let last_demand =
            periods.iter().rfind(|period| period.is_planned && has_minimums).map_or(0, |period| period.steps.start);
        let (first_finish, is_counted) =
            (last_demand.max((steps - 1).saturating_sub(most_left)), most_left < usize::MAX);

        let (mut kinds, mut runs, mut numbers) = (Vec::new(), Vec::new(), HashMap::default());
        let (mut step, mut period, mut gate, mut bar, mut demanding) = (0, 0, 0, 0, None::<&Range<usize>>);
        while step < steps {
            if step == periods[period].steps.end {
                demanding =
                    if periods[period].is_planned && has_minimums { Some(&periods[period].steps) } else { demanding };
                period += 1;
            }
            gate += gates.gates[gate..].iter().take_while(|gate| gate.0 < step).count();
            bar += barred[bar..].iter().take_while(|run| run.end <= step).count();
            let (own, next_gate, next_bar) = (&periods[period], gates.gates.get(gate), barred.get(bar));
            let (is_gated, is_barred) =
                (next_gate.is_some_and(|gate| gate.0 == step), next_bar.is_some_and(|run| run.start <= step));

            // Step 0 is as far back as a move can go, and the kernel sees to that.
            let since = |earlier: usize| if earlier == 0 { usize::MAX } else { step - earlier };
            let gated = since(gate.checked_sub(1).map_or(0, |before| gates.gates[before].0));
            let limits = [
                since(own.steps.start),
                demanding.map_or(usize::MAX, |period| since(period.end)),
                gated.min(demanding.map_or(usize::MAX, |period| since(period.start))),
                bar.checked_sub(1).map_or(usize::MAX, |before| step + 1 - barred[before].end),
            ];
            let [within, unchecked, longest, continuing] = limits.map(rounded);
            let (may_play, may_wait) = (own.is_planned && !is_barred, step > 0 || !dates.must_begin_playing);
            let mut opening = Opening { within, unchecked, longest, continuing, may_play, may_wait, only: None };
            let mut until = [own.steps.end, steps - 1, first_finish, next_gate.map_or(0, |gate| gate.0)]
                .into_iter()
                .chain(next_bar.map(|run| if is_barred { run.end } else { run.start }))
                .filter(|&change| change > step)
                .fold(steps, usize::min);
            match along {
                _ if step == 0 => opening.only = Some(ArcKind::Begin),
                Some(legs) if is_gated => {
                    let graph = durations.binary_search(&(step - legs[gate - 1].last as usize));
                    opening.only = graph.ok().map(ArcKind::Move);
                }
                Some(legs) if step <= legs[gate - 1].last as usize => {
                    (opening.only, until) = (Some(ArcKind::Stay), until.min(legs[gate - 1].last as usize + 1));
                }
                Some(_) => opening.longest = 0,
                None => {}
            }

            let ending = Ending {
                is_planned: own.is_planned,
                steps_left: if is_counted && step >= first_finish { steps - 1 - step } else { 0 },
            };
            let resting = if step == steps - 1 { 0 } else { gates.resting[gate + usize::from(is_gated)] };
            let gate = next_gate.filter(|_| is_gated).map_or(0, |gate| gate.1);
            let kind = StepKind { opening, gate, finish: (step >= first_finish).then_some((ending, resting)) };
            if step == 0 || is_gated || ending.steps_left > 0 || limits.iter().any(|&limit| limit < depth) {
                until = step + 1;
            }
            // Kinds mostly take turns.
            let recent = runs.iter().rev().take(3).map(|&(_, number)| number).find(|&number| kinds[number] == kind);
            let number = recent.unwrap_or_else(|| {
                *numbers.entry(kind).or_insert_with(|| {
                    kinds.push(kind);
                    kinds.len() - 1
                })
            });
            runs.push((until - step, number));
            step = until;
        }
        Self { gates, kinds, runs }
    }

    /// Each passage that some step after 0 has.
    pub(super) fn passages(&self, durations: &[usize]) -> Vec<Passage> {
        let mut passages = Vec::new();
        for (way, duration) in ways(durations) {
            for passage in self.kinds.iter().filter_map(|kind| kind.opening.passage(way, duration)) {
                passages.extend((!passages.contains(&passage)).then_some(passage));
            }
        }
        passages
    }

    /// The easiest terms on which a path may finish.
    pub(super) fn endings(&self) -> Vec<Ending> {
        let is_used = |is_planned| {
            self.kinds.iter().any(|kind| kind.finish.is_some_and(|finish| finish.0.is_planned == is_planned))
        };
        [true, false]
            .into_iter()
            .filter(|&is_planned| is_used(is_planned))
            .map(|is_planned| Ending { is_planned, steps_left: 0 })
            .collect()
    }
}

/// Staying, and a move in each graph, with their durations.
pub(super) fn ways(durations: &[usize]) -> impl Iterator<Item = (ArcKind, usize)> + '_ {
    [(ArcKind::Stay, 1)].into_iter().chain((0..).map(ArcKind::Move).zip(durations.iter().copied()))
}
