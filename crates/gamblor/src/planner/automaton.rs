//! Rules to layers. Each layer is a [`State`] that some legal path may be in, and this is all that the kernel learns of them.

use foldhash::HashMap;
use gamblor_kernel::ArcKind;

use super::rules::{Act, Counters, Ending};
use super::state::{Passage, State};

/// A transition, before it has a weight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrow {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) passage: Passage,
    pub(super) act: Act,
}

/// Which states a path may finish in, and which it prefers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tastes {
    /// Whether the plan with no window is ruled out.
    pub(super) must_play: bool,
    /// Whether a path can always stop where its last window ends, so that nothing after that needs a layer.
    pub(super) may_always_stop: bool,
    pub(super) is_late: bool,
}

impl Tastes {
    pub(super) fn may_finish(self, state: State, counters: &Counters, ending: Ending) -> bool {
        let is_wanted = if state.is_fresh { !self.must_play } else { state.length() > 0 || !self.may_always_stop };
        is_wanted && state.is_met(counters, ending)
    }

    /// Of two ways into a state that do equally well, the lower is taken. Staying comes before all else.
    pub(super) fn preference<R: Ord>(from: R, way: ArcKind, act: Act) -> impl Ord {
        (way != ArcKind::Stay, from, way, act != Act::Continue)
    }
}

/// Layers, and every arrow that some stage may have, in the orders that the kernel's `Model` asks for.
pub(super) struct Automaton {
    pub(super) states: Vec<State>,
    pub(super) arrows: Vec<Arrow>,
    /// The layers, from most to least preferred.
    pub(super) preferred: Vec<usize>,
}

impl Automaton {
    /// For paths that take these passages, and finish at one of these endings. `None` if no such path obeys the rules.
    pub(super) fn new(counters: &Counters, passages: &[Passage], endings: &[Ending], tastes: Tastes) -> Option<Self> {
        let (states, arrows) = explore(counters, passages)?;
        let is_last = |&state: &State| endings.iter().any(|&ending| tastes.may_finish(state, counters, ending));
        let mut kept = leading_to(states.iter().map(is_last).collect(), &arrows);
        kept.first()?;
        kept.sort_by_cached_key(|&index| states[index].position(counters));
        let mut layer_of = vec![None; states.len()];
        (0..).zip(&kept).for_each(|(layer, &index)| layer_of[index] = Some(layer));
        let states: Vec<_> = kept.into_iter().map(|index| states[index]).collect();

        let (mut preferred, mut ranks) = (Vec::from_iter(0..states.len()), vec![0; states.len()]);
        preferred.sort_by_cached_key(|&layer| states[layer].preference(counters, tastes.is_late));
        (0..).zip(&preferred).for_each(|(rank, &layer)| ranks[layer] = rank);
        let renumbered = |arrow: Arrow| {
            let from = if arrow.passage.way == ArcKind::Begin { 0 } else { layer_of[arrow.from]? };
            Some(Arrow { from, to: layer_of[arrow.to]?, ..arrow })
        };
        let mut arrows: Vec<_> = arrows.into_iter().filter_map(renumbered).collect();
        arrows.sort_unstable_by_key(|arrow| {
            (arrow.to, Tastes::preference::<usize>(ranks[arrow.from], arrow.passage.way, arrow.act))
        });
        Some(Self { states, arrows, preferred })
    }
}

/// Every state that a path can reach, and the arrows between them. One that begins leads from the state that it enters.
fn explore(counters: &Counters, passages: &[Passage]) -> Option<(Vec<State>, Vec<Arrow>)> {
    let next = |state: State, passage| {
        let marked =
            |(next, act): (State, Act)| (counters.marks_last_step() && act != Act::Wait).then(|| (next.marked(), act));
        state.next(counters, passage).flat_map(move |next| [Some(next), marked(next)]).flatten()
    };
    let (states, acts): (Vec<_>, Vec<_>) = next(State::first(counters)?, Passage::BEGIN).unzip();
    let mut arrows =
        Vec::from_iter((0..).zip(acts).map(|(to, act)| Arrow { from: to, to, passage: Passage::BEGIN, act }));
    let (mut indices, mut states, mut from): (HashMap<State, usize>, _, _) =
        (states.iter().copied().zip(0..).collect(), states, 0);
    while let Some(&state) = states.get(from) {
        for &passage in passages {
            for (next, act) in next(state, passage) {
                let to = *indices.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                });
                arrows.push(Arrow { from, to, passage, act });
            }
        }
        from += 1;
    }
    Some((states, arrows))
}

/// The states that are marked, or from which arrows lead to one that is.
fn leading_to(mut marked: Vec<bool>, arrows: &[Arrow]) -> Vec<usize> {
    let mut sources = Vec::from_iter(arrows.iter().map(|arrow| (arrow.to, arrow.from)));
    sources.sort_unstable();
    let (mut found, mut next): (Vec<usize>, _) = ((0..marked.len()).filter(|&state| marked[state]).collect(), 0);
    while let Some(&state) = found.get(next) {
        let own = sources[sources.partition_point(|&(to, _)| to < state)..].iter().take_while(|&&(to, _)| to == state);
        found.extend(own.map(|&(_, from)| from).filter(|&from| !std::mem::replace(&mut marked[from], true)));
        next += 1;
    }
    found
}
