//! The real layers, made only as paths reach them, each with a relaxed layer that bounds it.

use std::ops::Range;

use foldhash::HashMap;
use gamblor_kernel::ArcKind;

use super::Priced;
use crate::planner::automaton::Automaton;
use crate::planner::rules::{Act, Counters, Ending};
use crate::planner::state::{Passage, State};

/// What a layer takes, with its ways out and its entry in the index.
const LAYER_BYTES: usize = 400;

/// The layer that comes before step 0.
pub(super) const ROOT: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct WayOut {
    /// As [`Layers::passages`] numbers them.
    pub(super) passage: u32,
    pub(super) act: Act,
    pub(super) to: u32,
    /// That layer's relaxed one, and its value of the priced count.
    pub(super) relaxed: u32,
    pub(super) count: u32,
}

pub(super) struct Layer {
    pub(super) state: State,
    /// Whatever may follow this layer may follow that one. If paths bring several, the first serves.
    relaxed: usize,
    ways_out: Option<Range<u32>>,
    /// The last step on which it had cells, plus one; and which of that step's rows holds them.
    pub(super) row: (u32, u32),
    /// Whether it may finish on the terms last asked about.
    pub(super) finish: Option<(Ending, bool)>,
}

pub(super) struct Layers<'a> {
    counters: &'a Counters,
    priced: Priced,
    pub(super) passages: Vec<Passage>,
    /// By relaxed layer and then the root, passage, act, and whether the step is the last of its quota.
    relaxed_next: Vec<Option<u32>>,
    /// The count of that step, if the relaxed layers mark it.
    last_played: Option<usize>,
    pub(super) all: Vec<Layer>,
    pub(super) ways_out: Vec<WayOut>,
    numbers: HashMap<State, u32>,
}

fn entry(passages: usize, layer: usize, passage: usize, act: Act, is_last: bool) -> usize {
    ((layer * passages + passage) * 3 + act as usize) * 2 + usize::from(is_last)
}

impl<'a> Layers<'a> {
    /// `None` if the state before step 0 already breaks a rule.
    pub(super) fn new(
        counters: &'a Counters,
        priced: Priced,
        mut passages: Vec<Passage>,
        relaxed: &Automaton,
        last_played: Option<usize>,
    ) -> Option<Self> {
        passages.push(Passage::BEGIN);
        let root = relaxed.states.len();
        let mut relaxed_next = vec![None; entry(passages.len(), root + 1, 0, Act::Continue, false)];
        // Where the relaxed model checks a period's minimums, so does the real one; and not the other way round.
        let mut arrows = relaxed.arrows.clone();
        arrows.sort_by_key(|arrow| arrow.passage.leaves);
        for arrow in arrows {
            let from = if arrow.passage.way == ArcKind::Begin { root } else { arrow.from };
            let is_last = last_played.is_some() && relaxed.states[arrow.to].played() > 0;
            for (index, real) in passages.iter().enumerate() {
                let stands_for = |real: Passage| {
                    real == arrow.passage || Passage { leaves: real.leaves.map(|_| false), ..real } == arrow.passage
                };
                if stands_for(*real) {
                    relaxed_next[entry(passages.len(), from, index, arrow.act, is_last)] = Some(arrow.to as u32);
                }
            }
        }
        let all =
            vec![Layer { state: State::first(counters)?, relaxed: root, ways_out: None, row: (0, 0), finish: None }];
        Some(Self {
            counters,
            priced,
            passages,
            relaxed_next,
            last_played,
            all,
            ways_out: Vec::new(),
            numbers: HashMap::default(),
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.all.len() * LAYER_BYTES
    }

    /// Where in `ways_out` a layer's are.
    #[inline]
    pub(super) fn leaving(&mut self, layer: u32) -> Range<usize> {
        let ways = self.all[layer as usize].ways_out.clone().unwrap_or_else(|| self.explore(layer));
        ways.start as usize..ways.end as usize
    }

    fn explore(&mut self, layer: u32) -> Range<u32> {
        let (Layer { state, relaxed, .. }, first) = (&self.all[layer as usize], self.ways_out.len() as u32);
        let (state, relaxed) = (*state, *relaxed);
        for (index, &passage) in
            self.passages.iter().enumerate().filter(|(_, passage)| (passage.way == ArcKind::Begin) == (layer == ROOT))
        {
            for (next, act) in state.next(self.counters, passage) {
                let is_last = self.last_played == Some(next.played());
                let Some(relaxed) = self.relaxed_next[entry(self.passages.len(), relaxed, index, act, is_last)] else {
                    continue;
                };
                let to = *self.numbers.entry(next).or_insert_with(|| {
                    self.all.push(Layer {
                        state: next,
                        relaxed: relaxed as usize,
                        ways_out: None,
                        row: (0, 0),
                        finish: None,
                    });
                    self.all.len() as u32 - 1
                });
                // All the ways into a layer must meet the same bound, or a cell could lose its best one.
                let (relaxed, count) = (self.all[to as usize].relaxed as u32, next.count(self.priced as usize) as u32);
                self.ways_out.push(WayOut { passage: index as u32, act, to, relaxed, count });
            }
        }
        self.all[layer as usize].ways_out.insert(first..self.ways_out.len() as u32).clone()
    }
}
