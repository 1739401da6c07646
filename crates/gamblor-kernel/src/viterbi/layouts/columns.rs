//! A model's arcs, gathered for vectors whose lanes are states.
//!
//! The arcs into one vector of states that all come from the same distance make one *piece*: a shifted load.

use crate::model::{ArcKind, Model, Rate};
use crate::simd::Value;

pub(super) struct Piece<T> {
    pub(super) kind: ArcKind,
    pub(super) offset: T,
    /// Where its lanes come from, for the first place.
    pub(super) from: usize,
    /// Above every total in the lanes that it enters, and unreachable in the rest.
    pub(super) lanes: Vec<T>,
}

/// What one vector of states is, on every stage.
pub(super) struct Column<T> {
    /// 1 in the lanes that earn, unless all do; and their scales and bonuses.
    pub(super) earns: Option<Vec<T>>,
    pub(super) rates: Option<[Vec<T>; 2]>,
    /// For each group of [`Summary::best`](super::Summary::best), masks of the lanes that are in it.
    pub(super) groups: [Vec<T>; 2],
}

/// The ways into one vector of states, on one stage.
pub(super) struct Pieces<T> {
    pub(super) pieces: Vec<Piece<T>>,
    /// Whether every lane has just two ways in: a free stay, and a move of one step.
    /// So it is all along a counter, away from its ends.
    pub(super) is_plain: bool,
}

pub(super) fn columns<T: Value>(model: &Model<T>) -> Vec<Column<T>> {
    let column = |first: usize| {
        let (states, rate) = (first..first + T::LANES, |state: usize| model.states.get(state).copied().flatten());
        let rates = states.clone().map(|state| rate(state).unwrap_or(Rate::PLAIN));
        let group = |is_idle| {
            states.clone().map(|state| if (state < model.idle_states) == is_idle { T::TOP } else { T::NONE }).collect()
        };
        Column {
            earns: (states.clone().any(|state| state < model.states.len() && rate(state).is_none()))
                .then(|| states.clone().map(|state| T::from_count(rate(state).is_some().into())).collect()),
            rates: (rates.clone().any(|rate| rate != Rate::PLAIN))
                .then(|| [rates.clone().map(|rate| rate.scale).collect(), rates.map(|rate| rate.bonus).collect()]),
            groups: [true, false].map(group),
        }
    };
    (0..model.states.len()).step_by(T::LANES).map(column).collect()
}

/// For each column, the ways into it in one list of arcs.
pub(super) fn pieces<T: Value>(model: &Model<T>, list: usize) -> Vec<Pieces<T>> {
    let of_column = |index: usize| {
        let mut pieces = Vec::<Piece<T>>::new();
        let ways = (0..T::LANES).flat_map(|lane| model.arcs_into(list, index * T::LANES + lane));
        for each in ways.filter(|each| each.kind != ArcKind::Begin) {
            let (lane, kind, offset) = (each.to % T::LANES, each.kind, each.offset);
            let from = T::LANES + each.from - lane;
            let at = pieces.partition_point(|piece| (piece.kind, piece.from, piece.offset) < (kind, from, offset));
            if pieces.get(at).is_none_or(|piece| (piece.kind, piece.from, piece.offset) != (kind, from, offset)) {
                pieces.insert(at, Piece { kind, offset, from, lanes: vec![T::NONE; T::LANES] });
            }
            pieces[at].lanes[lane] = T::TOP;
        }
        let is_full = |piece: &Piece<T>| {
            piece.lanes.iter().all(|&lane| lane == T::TOP) && model.duration(piece.kind) == 1 && piece.offset == T::ZERO
        };
        let is_plain = matches!(pieces[..], [Piece { kind: ArcKind::Stay, .. }, Piece { kind: ArcKind::Move(_), .. }])
            && pieces.iter().all(is_full)
            && model.stay.is_none();
        Pieces { pieces, is_plain }
    };
    (0..model.states.len().div_ceil(T::LANES)).map(of_column).collect()
}
