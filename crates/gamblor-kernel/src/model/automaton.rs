//! The automaton: its states, and the lists of arcs that a step may have.

use std::sync::Arc;

use super::graph::Graph;
use crate::simd::Value;

/// What a state earns on a step: `scale` times the cell's reward, plus `bonus`. A closed cell stays closed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate<T> {
    /// How many times the reward counts: 0 or more.
    pub scale: T,
    /// What is added to that.
    pub bonus: T,
}

impl<T: Value> Rate<T> {
    /// The reward as it stands.
    pub const PLAIN: Self = Self { scale: T::ONE, bonus: T::ZERO };

    /// What a cell with this reward earns.
    #[inline(always)]
    pub fn of(self, reward: T) -> T {
        if reward > T::NONE { reward.times(self.scale).plus(self.bonus) } else { T::NONE }
    }
}

/// How an arc gets to a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ArcKind {
    /// It begins there. Step 0 has only these, and no other step has any.
    Begin,
    /// It stays for one step.
    Stay,
    /// It takes an edge of this one of the model's graphs.
    Move(usize),
}

/// What a path reports of an arc that it takes. No total depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ArcLabel {
    /// The step that it reaches, and any steps in transit, continue a window.
    Continues,
    /// The step that it reaches is the first of a window.
    Opens,
    /// The step that it reaches is in no window.
    Outside,
}

/// An arc of the automaton, from one state to another or to the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StateArc<T> {
    /// The state that it leaves, which means nothing for [`ArcKind::Begin`].
    pub from: usize,
    /// The state that it enters.
    pub to: usize,
    /// Whether it begins, stays or moves.
    pub kind: ArcKind,
    /// Added after the weight of the beginning, stay or edge.
    pub offset: T,
    /// What it means to the caller.
    pub label: ArcLabel,
}

/// Which of several equally good arcs into a cell, or equally good finishes, is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    /// The earliest finish; the arc or final state that is listed first; and then the lowest place.
    FirstListed,
    /// The same, but for the latest finish outside the idle states.
    LatestFinish,
    /// The earliest finish, the lowest place, and then what is listed first.
    LowestPlace,
    /// The same, but of the arcs into a cell, the one from the highest place.
    HighestSource,
}

impl Ties {
    /// Whether places decide before the order of a list does.
    pub(crate) fn go_by_place(self) -> bool {
        matches!(self, Self::LowestPlace | Self::HighestSource)
    }

    /// Of two arcs into a cell that tie, the one whose source has the lower rank is taken.
    #[inline]
    pub(crate) fn rank(self, source: usize) -> usize {
        match self {
            Self::FirstListed | Self::LatestFinish => 0,
            Self::LowestPlace => source,
            Self::HighestSource => !source,
        }
    }
}

/// Everything about a problem except its rewards and its [`Timetable`](crate::Timetable).
#[derive(Clone, Debug)]
pub struct Model<T> {
    /// How many places there are: at least one, and fewer than 2³¹.
    pub places: usize,
    /// The moves, by duration.
    pub graphs: Arc<[Graph<T>]>,
    /// The weight of staying at each place, which may be [`Value::NONE`]; or `None` if it is free everywhere.
    pub stay: Option<Arc<[T]>>,
    /// The same for beginning there.
    pub begin: Option<Arc<[T]>>,
    /// The same for finishing there.
    pub end: Option<Arc<[T]>>,
    /// What each state earns. One that earns nothing may be at a closed cell.
    pub states: Vec<Option<Rate<T>>>,
    /// How many states at the head of the list are idle: they earn nothing, and are entered only from each other. They
    /// stop costing anything once they stop changing, and finishing in one wins a tie against finishing in any other.
    pub idle_states: usize,
    /// The lists that stages choose from. Each is sorted by the state entered, and then from most to least preferred.
    pub arcs: Vec<Vec<StateArc<T>>>,
    /// How ties are decided.
    pub ties: Ties,
}

impl<T: Value> Model<T> {
    /// Panics unless the model is what its fields promise. Unchecked loads and threads depend on that.
    pub(crate) fn assert_well_formed(&self) {
        assert!((1..1 << 31).contains(&self.places), "a model has from 1 to 2³¹ − 1 places");
        for graph in &*self.graphs {
            assert!(graph.places == self.places, "each graph joins the model's places");
        }
        for weights in [&self.stay, &self.begin, &self.end] {
            assert!(weights.as_ref().is_none_or(|row| row.len() == self.places), "each place has one weight");
        }
        for rate in &self.states[..self.idle_states] {
            assert!(rate.is_none(), "an idle state earns nothing");
        }
        for list in &self.arcs {
            self.assert_arcs_well_formed(list);
        }
    }

    fn assert_arcs_well_formed(&self, list: &[StateArc<T>]) {
        assert!(list.is_sorted_by_key(|arc| arc.to), "arcs are sorted by the state that they enter");
        for arc in list {
            let begins = arc.kind == ArcKind::Begin;
            assert!(begins == (list[0].kind == ArcKind::Begin), "all the arcs of a list begin, or none does");
            let sources = if arc.to < self.idle_states { self.idle_states } else { self.states.len() };
            assert!(arc.to < self.states.len() && (begins || arc.from < sources), "an arc joins two of the states");
            if let ArcKind::Move(graph) = arc.kind {
                assert!(graph < self.graphs.len(), "a move names one of the graphs");
            }
        }
    }

    /// How many steps an arc of this kind takes.
    #[inline]
    pub(crate) fn duration(&self, kind: ArcKind) -> usize {
        match kind {
            ArcKind::Begin => 0,
            ArcKind::Stay => 1,
            ArcKind::Move(graph) => self.graphs[graph].duration,
        }
    }

    /// How many earlier steps a step may read.
    pub(crate) fn depth(&self) -> usize {
        self.graphs.iter().map(Graph::duration).fold(1, usize::max)
    }

    #[inline]
    pub(crate) fn stay_weight(&self, place: usize) -> T {
        self.stay.as_ref().map_or(T::ZERO, |weights| weights[place])
    }

    pub(crate) fn begin_weight(&self, place: usize) -> T {
        self.begin.as_ref().map_or(T::ZERO, |weights| weights[place])
    }

    #[inline]
    pub(crate) fn end_weight(&self, place: usize) -> T {
        self.end.as_ref().map_or(T::ZERO, |weights| weights[place])
    }

    /// Calls `edge` with the source and weight of each way in which an arc of this kind can get to `target`.
    #[inline]
    pub(crate) fn edges_into(&self, kind: ArcKind, target: usize, mut edge: impl FnMut(usize, T)) {
        let weight = match kind {
            ArcKind::Begin => self.begin_weight(target),
            ArcKind::Stay => self.stay_weight(target),
            ArcKind::Move(graph) => return self.graphs[graph].moves_into(target, edge),
        };
        if weight.is_reachable() {
            edge(target, weight);
        }
    }

    /// The arcs of one list that enter a state.
    pub(crate) fn arcs_into(&self, list: usize, state: usize) -> &[StateArc<T>] {
        let rest = &self.arcs[list][self.count_arcs_below(list, state)..];
        &rest[..rest.iter().take_while(|arc| arc.to == state).count()]
    }

    /// The arcs of one list that enter idle states.
    pub(crate) fn idle_arcs(&self, list: usize) -> &[StateArc<T>] {
        &self.arcs[list][..self.count_arcs_below(list, self.idle_states)]
    }

    /// How many arcs of one list enter states below this one.
    fn count_arcs_below(&self, list: usize, state: usize) -> usize {
        self.arcs[list].partition_point(|arc| arc.to < state)
    }

    /// Whether the arcs of this list begin paths, or `None` if it has no arcs.
    pub(crate) fn list_begins(&self, list: usize) -> Option<bool> {
        Some(self.arcs[list].first()?.kind == ArcKind::Begin)
    }

    /// Whether some state has a rate other than [`Rate::PLAIN`].
    pub(crate) fn is_scaled(&self) -> bool {
        self.states.iter().any(|rate| rate.is_some_and(|rate| rate != Rate::PLAIN))
    }
}
