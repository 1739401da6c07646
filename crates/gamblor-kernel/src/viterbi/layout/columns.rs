//! A model's states and arcs, arranged for vectors whose lanes are states.
//!
//! A *column* is one vector of states, at every place. A *mask* has [`Value::TOP`] in the lanes that it keeps, and is
//! unreachable in the others, so a minimum applies it.

use crate::model::{ArcKind, Model, Rate};
use crate::simd::Value;

/// What the states of one column are.
pub(super) struct Column<T> {
    /// 1 in the lanes that earn and 0 in the others; or `None` if all earn.
    pub(super) earns: Option<Vec<T>>,
    /// `None` if every rate is plain.
    pub(super) rates: Option<Rate<Vec<T>>>,
    pub(super) idle_mask: Vec<T>,
    pub(super) other_mask: Vec<T>,
}

impl<T: Value> Column<T> {
    pub(super) fn new(model: &Model<T>, index: usize) -> Self {
        let mut earns = vec![T::ZERO; T::LANES];
        let mut rates = Rate { scale: vec![T::ONE; T::LANES], bonus: vec![T::ZERO; T::LANES] };
        let mut idle_mask = vec![T::NONE; T::LANES];
        let mut other_mask = vec![T::TOP; T::LANES];
        let mut all_earn = true;
        let mut all_plain = true;
        let first = index * T::LANES;
        for lane in 0..T::LANES.min(model.states.len() - first) {
            if let Some(rate) = model.states[first + lane] {
                earns[lane] = T::ONE;
                rates.scale[lane] = rate.scale;
                rates.bonus[lane] = rate.bonus;
                all_plain &= rate == Rate::PLAIN;
            } else {
                all_earn = false;
            }
            if first + lane < model.idle_states {
                idle_mask[lane] = T::TOP;
                other_mask[lane] = T::NONE;
            }
        }
        Self { earns: (!all_earn).then_some(earns), rates: (!all_plain).then_some(rates), idle_mask, other_mask }
    }

    /// Whether every state earns just its reward.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.earns.is_none() && self.rates.is_none()
    }
}

/// Arcs into one column that have the same kind and offset, and come from the same distance. One shifted load serves them.
pub(super) struct ArcGroup<T> {
    pub(super) kind: ArcKind,
    pub(super) offset: T,
    /// Where in a frame the load begins, for the first place.
    pub(super) from: usize,
    /// The lanes that it enters.
    pub(super) mask: Vec<T>,
}

/// The arcs of one list into one column.
pub(super) struct ColumnArcs<T> {
    /// Sorted by kind, then by `from`, and then by offset.
    pub(super) groups: Vec<ArcGroup<T>>,
    /// Whether every lane has just two arcs, a free stay and a move of one step, as in the middle of a counter.
    pub(super) is_plain: bool,
}

impl<T: Value> ColumnArcs<T> {
    pub(super) fn new(model: &Model<T>, list: usize, column: usize) -> Self {
        let mut groups = Vec::<ArcGroup<T>>::new();
        for lane in 0..T::LANES {
            for arc in model.arcs_into(list, column * T::LANES + lane) {
                if arc.kind == ArcKind::Begin {
                    continue;
                }
                // A frame begins with one vector of padding.
                let from = T::LANES + arc.from - lane;
                let key = (arc.kind, from, arc.offset);
                let index = groups.partition_point(|group| group.key() < key);
                if index == groups.len() || groups[index].key() != key {
                    let mask = vec![T::NONE; T::LANES];
                    groups.insert(index, ArcGroup { kind: arc.kind, offset: arc.offset, from, mask });
                }
                groups[index].mask[lane] = T::TOP;
            }
        }
        let is_plain = match &groups[..] {
            [stay, moves] if stay.kind == ArcKind::Stay && moves.kind != ArcKind::Stay => {
                stay.is_full() && moves.is_full() && model.duration(moves.kind) == 1 && model.stay.is_none()
            }
            _ => false,
        };
        Self { groups, is_plain }
    }
}

impl<T: Value> ArcGroup<T> {
    fn key(&self) -> (ArcKind, usize, T) {
        (self.kind, self.from, self.offset)
    }

    /// Whether it enters every lane, with no offset.
    fn is_full(&self) -> bool {
        self.offset == T::ZERO && self.mask.iter().all(|&lane| lane == T::TOP)
    }
}
