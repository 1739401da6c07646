//! A model's transitions, gathered for vectors whose lanes are layers.
//!
//! The transitions into one vector of layers that all come from the same distance make one *piece*: a shifted load.

use std::collections::BTreeMap;

use crate::{Model, Value, Way};

pub(super) struct Piece<T> {
    pub(super) way: Way,
    pub(super) continues: bool,
    /// The same for each place.
    pub(super) transit: Vec<T>,
    /// Where its lanes come from, for the first place.
    pub(super) from: usize,
    /// Above every total in the lanes that it enters, and unreachable in the rest.
    pub(super) lanes: Vec<T>,
}

/// One vector of layers.
pub(super) struct Column<T> {
    pub(super) pieces: Vec<Piece<T>>,
    /// 1 in rewarded lanes.
    pub(super) rewarded: Vec<T>,
    /// For each group of [`Summary::best`](super::Summary::best), masks of the lanes that count in it.
    pub(super) groups: [Vec<T>; 2],
}

impl<T: Value> Column<T> {
    /// Whether every lane is rewarded, and has just two ways in: a stay, and a move of one step. So it is all along a
    /// counter, away from its ends.
    pub(super) fn is_regular(&self, model: &Model<T>) -> bool {
        let is_full =
            |piece: &Piece<T>| piece.lanes.iter().all(|&lane| lane == T::TOP) && model.duration(piece.way) == 1;
        matches!(self.pieces[..], [Piece { way: Way::Stay, .. }, Piece { way: Way::Move(_), .. }])
            && self.pieces.iter().all(is_full)
            && !self.rewarded.contains(&T::ZERO)
    }
}

pub(super) fn columns<T: Value>(model: &Model<T>) -> Vec<Column<T>> {
    let (ways_in, unused) = (model.ways_in(), vec![T::NONE; T::LANES]);
    let mut columns = Vec::new();
    for first in (0..model.layers.len()).step_by(T::LANES) {
        let (mut pieces, mut rewarded) = (BTreeMap::new(), vec![T::ZERO; T::LANES]);
        for (lane, layer) in (first..model.layers.len().min(first + T::LANES)).enumerate() {
            rewarded[lane] = T::from_count(model.layers[layer].rewarded.into());
            for way in ways_in[layer] {
                // Whether a transition continues a run matters only in transit.
                let (from, continues) = (T::LANES + way.from - lane, way.continues && model.duration(way.way) > 1);
                let piece = || Piece {
                    way: way.way,
                    continues,
                    transit: vec![way.transit; model.places],
                    from,
                    lanes: unused.clone(),
                };
                pieces.entry((way.way, continues, from)).or_insert_with(piece).lanes[lane] = T::TOP;
            }
        }
        let groups = [unused.clone(), unused.clone()];
        columns.push(Column { pieces: pieces.into_values().collect(), rewarded, groups });
    }
    for &layer in &model.last_layers {
        columns[layer / T::LANES].groups[usize::from(layer >= model.idle_layers)][layer % T::LANES] = T::TOP;
    }
    columns
}
