//! One stage of a small frame, written out as loads and constants.

use super::cells::CellOrder;
use super::cover::{Load, MOST_LANES, cover};
use super::ways::{Link, WayIn, ways};
use crate::model::{Model, Rate, Stage, Ties};
use crate::simd::{Buffer, Value, pick};

/// How one vector of cells is computed. It takes its loads and its constants from the program's, in turn. A permuted load's
/// first constant is its picks.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    /// Loads of rewards, each with a mask. If there are any, what the lanes earn without them comes first.
    pub(super) reward_loads: u8,
    /// Whether one load serves every cell that can be reached, just as it is. It then has no mask.
    pub(super) is_bare: bool,
    /// Whether a scale and a bonus follow.
    pub(super) is_scaled: bool,
    /// Loads of totals, each with a weight, and with an offset if `has_offsets`.
    pub(super) total_loads: u8,
    pub(super) has_offsets: bool,
    pub(super) later_loads: LaterLoads,
    /// Whether an unreachable total must be raised, lest it sink on every step. A way in that is constant sees to that.
    pub(super) may_sink: bool,
    /// Whether a path may finish in some of its cells. If so, a last constant is what that adds.
    pub(super) finishes: bool,
    /// Whether the later of two equal finishes is kept.
    pub(super) is_late: bool,
    /// How many of its pointers are kept.
    pub(super) pointers: u8,
}

/// What all the loads of totals after the first have in common. Only `Any` have offsets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LaterLoads {
    Any,
    Broadcast,
    Shifted,
    /// They are shifted, and their weights are all 0.
    Free,
}

/// What [`sweep`](super::sweep) relies on: the recipes take up exactly the loads and the constants. A load of rewards
/// lies within a step's row, and one of totals within the frame or the `depth` before it, but for an overhang of less
/// than a vector.
pub(super) struct Program<T> {
    pub(super) order: CellOrder,
    pub(super) depth: usize,
    /// The first cell that it computes. There is a recipe for each vector from there on.
    pub(super) first: usize,
    pub(super) recipes: Vec<Recipe>,
    /// Positions count from the step's row of rewards, or from its frame. Each has its pointer, ready to be blended.
    pub(super) loads: Vec<(Load, T)>,
    pub(super) constants: Buffer<T>,
    /// How many pointers a step leaves.
    pub(super) pointers: usize,
    /// Whether it is one short vector, whose totals come from that vector of the step before and can stay in a register.
    pub(super) is_held: bool,
    /// For each cell, where in `links` its pointer counts from; any pointer that it can have finds one. A cell before
    /// `first` has no pointer and one link, which any pointer of cell `first` finds too.
    pub(super) first_link: Vec<u32>,
    pub(super) links: Vec<Link>,
}

/// A program in the making.
struct Writer<T> {
    order: CellOrder,
    loads: Vec<(Load, T)>,
    constants: Vec<T>,
}

impl<T: Value> Program<T> {
    /// `idle` is the head of the frame, if that has stopped changing. `None` if a pointer would not fit in a byte, or
    /// a duration in a link.
    pub(super) fn new(model: &Model<T>, order: &CellOrder, stage: &Stage, idle: Option<&[T]>) -> Option<Self> {
        let depth = model.depth();
        u16::try_from(depth).ok()?;
        i32::try_from((depth + 1).checked_mul(order.frame_len())?).ok()?;
        let ways = ways(model, order, stage, idle);
        let (mut ways_in, mut earnings) = (vec![&ways[..0]; order.len], vec![None; order.len]);
        ways.chunk_by(|a, b| a.to == b.to).for_each(|cell| ways_in[cell[0].to] = cell);
        for (state, &rate) in model.states.iter().enumerate() {
            (0..model.places).for_each(|place| earnings[order.cell(state, place)] = rate.map(|rate| (place, rate)));
        }

        let mut end_weights = vec![T::NONE; order.len];
        for place in (0..model.places).filter(|&place| stage.may_finish_at(place)) {
            stage
                .final_states
                .iter()
                .for_each(|&state| end_weights[order.cell(state, place)] = model.end_weight(place));
        }

        let first = if idle.is_some() { order.idle_len } else { 0 };
        let (mut links, mut first_link, mut recipes) = (Vec::new(), vec![0; first], Vec::<Recipe>::new());
        let mut writer = Writer { order: *order, loads: Vec::new(), constants: Vec::new() };
        for start in (first..order.len).step_by(order.group) {
            let cells = start..start + order.group;
            // A permuted load brings 0 to the lanes that earn nothing.
            let needs_no_mask =
                order.permutes::<T>() || cells.clone().all(|cell| earnings[cell].is_some() || ways_in[cell].is_empty());
            let (reward_loads, is_bare, is_scaled) = writer.rewards(&earnings[cells.clone()], needs_no_mask);
            // The lanes that no way enters take whatever a shifted load brings.
            let is_held_up = |cell: usize| match ways_in[cell] {
                [] => order.permutes::<T>() && earnings[cell].is_none(),
                ways => ways.iter().any(|way| way.is_constant),
            };
            let may_sink = !T::ROUNDS && !cells.clone().all(is_held_up);
            let (brought, has_offsets, later_loads) = writer.totals(&mut ways_in[cells.clone()]);
            let finishes = end_weights[cells.clone()].iter().any(|weight| weight.is_reachable());
            if finishes {
                writer.constant(end_weights[cells].iter().copied());
            }
            for lane in 0..order.group {
                first_link.push(links.len() as u32);
                links.extend(brought.iter().skip(lane).step_by(order.group));
            }
            // Padding needs no pointers.
            let real = order.idle_len + order.other_cells() - start;
            let (total_loads, pointers): (u8, _) =
                ((brought.len() / order.group).try_into().ok()?, real.clamp(1, order.group) * order.copies);
            let pointers = if start < order.idle_len { order.lanes() } else { pointers } as u8;
            recipes.push(Recipe {
                reward_loads,
                is_bare,
                is_scaled,
                total_loads,
                has_offsets,
                later_loads,
                may_sink,
                finishes,
                is_late: model.ties == Ties::LatestFinish && start >= order.idle_len,
                pointers,
            });
        }
        for (first_link, ways) in first_link.iter_mut().zip(&ways_in[..first]) {
            *first_link = links.len() as u32;
            let link = ways.first().map_or(Link::UNUSED, |way| way.link);
            links.extend(std::iter::repeat_n(link, recipes[0].total_loads.max(1).into()));
        }
        links.push(Link::UNUSED);
        Some(Self {
            order: *order,
            depth,
            first,
            pointers: recipes.iter().map(|recipe| usize::from(recipe.pointers)).sum(),
            is_held: order.permutes::<T>()
                && depth == 1
                && matches!(recipes[..], [Recipe { is_bare: true, has_offsets: false, .. }]),
            recipes,
            loads: writer.loads,
            constants: Buffer::from_slice(&writer.constants),
            first_link,
            links,
        })
    }

    /// About how many loads a step takes, counting a vector's overhead as two.
    pub(super) fn loads(&self) -> usize {
        self.loads.len() + 2 * self.recipes.len()
    }
}

impl<T: Value> Writer<T> {
    fn constant(&mut self, cells: impl Iterator<Item = T>) {
        cells.for_each(|value| self.constants.extend(std::iter::repeat_n(value, self.order.copies)));
    }

    /// A cell of several lanes is loaded whole.
    fn load(&mut self, load: Load, pointer: usize, positions: impl Iterator<Item = Option<i32>>) {
        let load = match load {
            Load::Permuted(first) => {
                self.constant(positions.map(|at| pick(at.map(|at| (at - first) as usize))));
                load
            }
            Load::Broadcast(at) | Load::Shifted(at) if self.order.copies > 1 => {
                Load::Shifted(at * self.order.copies as i32)
            }
            load => load,
        };
        self.loads.push((load, T::from_byte(pointer as u8)));
    }

    /// Writes what a vector of cells earn, given each one's place and rate. Returns how many loads that takes, whether
    /// they are bare, and whether they are scaled.
    fn rewards(&mut self, earnings: &[Option<(usize, Rate<T>)>], needs_no_mask: bool) -> (u8, bool, bool) {
        let (mut lanes, mut loads) = ([&[][..]; MOST_LANES], Vec::new());
        lanes.iter_mut().zip(earnings).for_each(|(lane, earning)| *lane = earning.as_slice());
        let position = |&(place, _): &(usize, _)| Some(place as i32);
        cover(&mut lanes[..earnings.len()], self.order.permutes::<T>(), position, |load, brought| {
            loads.push((load, brought.to_vec()));
        });
        let rates = earnings.iter().map(|earning| earning.map_or(Rate::PLAIN, |(_, rate)| rate));
        let is_scaled = rates.clone().any(|rate| rate != Rate::PLAIN);
        let is_bare = loads.len() == 1 && !is_scaled && needs_no_mask;
        if !is_bare && !loads.is_empty() {
            self.constant(earnings.iter().map(|earning| if earning.is_some() { T::NONE } else { T::ZERO }));
        }
        for (load, brought) in &loads {
            self.load(*load, 0, brought.iter().map(|earning| position(earning.as_ref()?)));
            if !is_bare {
                self.constant(brought.iter().map(|earning| if earning.is_some() { T::TOP } else { T::NONE }));
            }
        }
        if is_scaled {
            self.constant(rates.clone().map(|rate| rate.scale));
            self.constant(rates.map(|rate| rate.bonus));
        }
        (loads.len() as u8, is_bare, is_scaled)
    }

    /// Writes the ways into a vector of cells. Returns their links, by load and then cell, whether any has an offset,
    /// and their kind.
    fn totals(&mut self, ways_in: &mut [&[WayIn<T>]]) -> (Vec<Link>, bool, LaterLoads) {
        let has_offsets = ways_in.iter().any(|ways| ways.iter().any(|way| way.offset != T::ZERO));
        let (len, mut links) = (self.order.len as i32, Vec::new());
        let (first_load, mut are_free) = (self.loads.len(), !T::ROUNDS);
        let position = |way: &WayIn<T>| {
            (!way.is_constant).then(|| way.link.from as i32 - way.link.arrival().duration as i32 * len)
        };
        cover(ways_in, self.order.permutes::<T>(), position, |load, brought| {
            self.load(load, links.len() / brought.len(), brought.iter().map(|way| position(way.as_ref()?)));
            self.constant(brought.iter().map(|way| way.map_or(T::NONE, |way| way.weight)));
            are_free &= links.is_empty() || brought.iter().all(|way| way.is_some_and(|way| way.weight == T::ZERO));
            if has_offsets {
                self.constant(brought.iter().map(|way| way.map_or(T::ZERO, |way| way.offset)));
            }
            links.extend(brought.iter().map(|way| way.map_or(Link::UNUSED, |way| way.link)));
        });
        let later = self.loads.get(first_load + 1..).unwrap_or_default();
        let are_all = |kind: fn(&Load) -> bool| !has_offsets && later.iter().all(|load| kind(&load.0));
        let kind = if are_all(|load| matches!(load, Load::Broadcast(_))) {
            LaterLoads::Broadcast
        } else if are_all(|load| matches!(load, Load::Shifted(_))) {
            if are_free { LaterLoads::Free } else { LaterLoads::Shifted }
        } else {
            LaterLoads::Any
        };
        (links, has_offsets, kind)
    }
}
