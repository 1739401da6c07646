//! What is to be solved: states, and the lists of arcs between them that a step may have.

use std::sync::Arc;

use crate::model::Graph;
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

/// How a transition gets to a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ArcKind {
    /// It begins there. Step 0 has only these, and no other step has any.
    Begin,
    /// It stays for one step.
    Stay,
    /// It takes an edge of this one of the model's graphs.
    Move(usize),
}

/// What a path reports of a transition that it takes. It has no bearing on any total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ArcLabel {
    /// The step that it reaches, and those in transit, carry a window on.
    Continues,
    /// The step that it reaches is the first of a window.
    Opens,
    /// The step that it reaches is in no window.
    Outside,
}

/// A way from one state to another, or to the same.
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

/// Which of several equally good ways into a cell, or ways to finish, is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    /// The earliest finish; the transition or last state that is listed first; and then the lowest place.
    FirstListed,
    /// The same, but for the latest finish outside the idle states.
    LatestFinish,
    /// The earliest finish, the lowest place, and then what is listed first.
    LowestPlace,
    /// The same, but of the ways into a cell, the one from the highest place.
    HighestSource,
}

impl Ties {
    /// Whether places decide before the order of a list does.
    pub(crate) fn go_by_place(self) -> bool {
        matches!(self, Self::LowestPlace | Self::HighestSource)
    }

    /// Of two ways into a cell that tie, the one whose source has the lower rank is taken.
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
    /// Panics unless the model is what its fields promise, as unchecked loads and threads depend on that.
    pub(crate) fn assert_well_formed(&self) {
        assert!((1..1 << 31).contains(&self.places), "a model has from 1 to 2³¹ − 1 places");
        assert!(self.graphs.iter().all(|graph| graph.places == self.places), "each graph joins the model's places");
        let weights = [&self.stay, &self.begin, &self.end];
        assert!(weights.into_iter().flatten().all(|row| row.len() == self.places), "each place has one weight");
        assert!(self.states[..self.idle_states].iter().all(Option::is_none), "an idle state earns nothing");
        for list in &self.arcs {
            assert!(list.is_sorted_by_key(|each| each.to), "arcs are sorted by the state that they enter");
            assert!(
                list.iter().all(|each| (each.kind == ArcKind::Begin) == (list[0].kind == ArcKind::Begin)),
                "a list begins or goes on"
            );
            for each in list {
                let sources = if each.to < self.idle_states { self.idle_states } else { self.states.len() };
                assert!(each.to < self.states.len() && (each.kind == ArcKind::Begin || each.from < sources));
                assert!(!matches!(each.kind, ArcKind::Move(graph) if graph >= self.graphs.len()));
            }
        }
    }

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
        self.graphs.iter().map(|graph| graph.duration).max().unwrap_or(1)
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

    /// The arcs of one list that enter a state.
    #[inline]
    pub(crate) fn arcs_into(&self, list: usize, state: usize) -> &[StateArc<T>] {
        let rest = &self.arcs[list][self.arcs[list].partition_point(|each| each.to < state)..];
        &rest[..rest.iter().take_while(|each| each.to == state).count()]
    }

    /// The arcs of one list that enter idle states.
    pub(crate) fn idle_ways(&self, list: usize) -> &[StateArc<T>] {
        &self.arcs[list][..self.arcs[list].partition_point(|each| each.to < self.idle_states)]
    }

    /// Whether some state earns other than its rewards as they stand.
    pub(crate) fn is_scaled(&self) -> bool {
        self.states.iter().flatten().any(|&rate| rate != Rate::PLAIN)
    }
}
