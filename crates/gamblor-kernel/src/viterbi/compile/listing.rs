//! Writing one stage out as recipes, loads and constants. None of this depends on the type of number.

use std::ops::Range;

use super::back_link::BackLink;
use super::cell_order::CellOrder;
use super::constant::Constant;
use super::cover::{Cover, CoveringLoad, Load};
use super::stage_cells::{CellArc, StageCells};
use crate::model::Rate;

/// How one vector of cells is computed. It takes its loads and its constants from the program's, in turn.
/// A permuted load's first constant is its picks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recipe {
    /// Loads of rewards, each with a mask. If there are any, a constant comes first: what the lanes earn without them.
    pub(crate) reward_loads: u8,
    /// Whether one load brings every reachable cell just what it earns. That load then has no mask.
    pub(crate) is_bare: bool,
    /// Whether a scale and a bonus follow.
    pub(crate) is_scaled: bool,
    /// Loads of totals, each with a weight, and with an offset if `has_offsets`.
    pub(crate) total_loads: u8,
    pub(crate) has_offsets: bool,
    pub(crate) later_loads: LaterLoads,
    /// Whether an unreachable integer could fall further on every step, so that it must be raised again.
    pub(crate) needs_clamp: bool,
    /// Whether a path may finish in some of its cells. If so, a last constant is what that adds.
    pub(crate) finishes: bool,
    /// Whether the later of two equal finishes is kept.
    pub(crate) is_late: bool,
    /// How many of its pointers are kept.
    pub(crate) pointers: u8,
}

/// What all the loads of totals after the first have in common. Only `Any` have offsets.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum LaterLoads {
    #[default]
    Any,
    Broadcast,
    Shifted,
    /// They are shifted, and their weights are all 0.
    Free,
}

/// The structure of a program.
pub(crate) struct Listing {
    pub(crate) order: CellOrder,
    /// The first cell that it computes. There is a recipe for each vector from there on.
    pub(crate) first_cell: usize,
    pub(crate) recipes: Vec<Recipe>,
    /// How many pointers a step leaves.
    pub(crate) pointers: usize,
    /// For each cell, where in `links` its pointer counts from. Any pointer that the cell can have finds a link.
    /// A cell before `first_cell` has no pointer, and any pointer of `first_cell` finds its one link.
    pub(crate) first_link: Vec<u32>,
    pub(crate) links: Vec<BackLink>,
}

/// What the recipes take, in turn.
#[derive(Default)]
pub(super) struct Operands {
    /// Each load, and the pointer that it leaves where it wins.
    pub(super) loads: Vec<(Load, u8)>,
    /// One for each cell of each constant vector.
    pub(super) constants: Vec<Constant>,
}

/// `None` if some vector needs more loads than a pointer can number.
pub(super) fn write_listing(cells: &StageCells) -> Option<(Listing, Operands)> {
    let order = cells.order;
    let mut writer = Writer::new(cells);
    for start in (cells.first_cell..order.len).step_by(order.vector_cells) {
        writer.write_vector(start..start + order.vector_cells)?;
    }
    writer.link_settled_cells();
    Some((writer.listing, writer.operands))
}

struct Writer<'a> {
    cells: &'a StageCells,
    /// For each cell, its entries in `cells.arcs`.
    arcs_of: Vec<Range<usize>>,
    /// For each arc, where the cell that it leaves lies, counted from the frame that it enters.
    arc_positions: Vec<Option<i32>>,
    /// For each cell, where its reward lies in the step's row.
    reward_positions: Vec<Option<i32>>,
    listing: Listing,
    operands: Operands,
}

impl<'a> Writer<'a> {
    fn new(cells: &'a StageCells) -> Self {
        let order = cells.order;
        let mut arcs_of = vec![0..0; order.len];
        let mut arc_positions = Vec::with_capacity(cells.arcs.len());
        for (index, arc) in cells.arcs.iter().enumerate() {
            let start = if arcs_of[arc.to].is_empty() { index } else { arcs_of[arc.to].start };
            arcs_of[arc.to] = start..index + 1;
            let position = i32::from(arc.link.from) - i32::from(arc.link.duration) * order.len as i32;
            arc_positions.push((!arc.is_constant).then_some(position));
        }
        let reward_positions = cells.earnings.iter().map(|earning| Some(earning.as_ref()?.place as i32)).collect();
        let first_cell = cells.first_cell;
        let first_link = vec![0; first_cell];
        let listing = Listing { order, first_cell, recipes: Vec::new(), pointers: 0, first_link, links: Vec::new() };
        Self { cells, arcs_of, arc_positions, reward_positions, listing, operands: Operands::default() }
    }

    fn arcs_into(&self, cell: usize) -> &'a [CellArc<Constant>] {
        &self.cells.arcs[self.arcs_of[cell].clone()]
    }

    fn write_vector(&mut self, vector: Range<usize>) -> Option<()> {
        let order = self.cells.order;
        let is_idle = vector.start < order.idle_len;
        let end_weights = &self.cells.end_weights[vector.clone()];
        // The padding at the end of the frame needs no pointers.
        let real_cells = if is_idle { vector.len() } else { order.idle_len + order.other_cells() - vector.start };
        let mut recipe = Recipe {
            needs_clamp: self.cells.is_integer && vector.clone().any(|cell| self.may_fall(cell)),
            finishes: end_weights.iter().any(|&weight| weight != Constant::Unreachable),
            is_late: self.cells.prefers_late_finish && !is_idle,
            pointers: (real_cells.clamp(1, vector.len()) * order.cell_lanes) as u8,
            ..Recipe::default()
        };
        self.write_rewards(vector.clone(), &mut recipe);
        self.write_totals(vector, &mut recipe)?;
        if recipe.finishes {
            self.operands.constants.extend_from_slice(end_weights);
        }
        self.listing.pointers += usize::from(recipe.pointers);
        self.listing.recipes.push(recipe);
        Some(())
    }

    /// Whether a cell could fall further on every step while it is unreachable. A constant arc prevents that.
    fn may_fall(&self, cell: usize) -> bool {
        match self.arcs_into(cell) {
            // A lane that no arc enters takes whatever a shifted load brings. A permuted load brings it 0.
            [] => !self.cells.order.permutes || self.cells.earnings[cell].is_some(),
            arcs => !arcs.iter().any(|arc| arc.is_constant),
        }
    }

    /// Writes a constant vector, given the constant of each lane.
    fn write_constant(&mut self, constant_of: &dyn Fn(usize) -> Constant) {
        for lane in 0..self.cells.order.vector_cells {
            self.operands.constants.push(constant_of(lane));
        }
    }

    /// Writes a load that brings each lane the value at this position, if any.
    fn write_load(&mut self, load: Load, pointer: usize, position_of: &dyn Fn(usize) -> Option<i32>) {
        let cell_lanes = self.cells.order.cell_lanes as i32;
        let load = match load {
            Load::Permuted(first) => {
                self.write_constant(&|lane| Constant::Pick(position_of(lane).map(|at| (at - first) as u8)));
                load
            }
            // A cell of several lanes is loaded whole.
            Load::Broadcast(cell) | Load::Shifted(cell) if cell_lanes > 1 => Load::Shifted(cell * cell_lanes),
            _ => load,
        };
        self.operands.loads.push((load, pointer as u8));
    }

    /// Writes what a vector of cells earn.
    fn write_rewards(&mut self, vector: Range<usize>, recipe: &mut Recipe) {
        const PLAIN: Rate<Constant> = Rate { scale: Constant::One, bonus: Constant::Zero };
        let permutes = self.cells.order.permutes;
        let earnings = &self.cells.earnings[..];
        let earns = |lane: usize| earnings[vector.start + lane].is_some();
        let rate = |lane: usize| earnings[vector.start + lane].map_or(PLAIN, |earning| earning.rate);
        let wanted = vector.clone().map(|cell| cell..cell + usize::from(earnings[cell].is_some())).collect();
        let loads: Vec<_> = Cover::new(&self.reward_positions, wanted, permutes).collect();

        // A permuted load brings 0 to the lanes that earn nothing.
        let needs_mask =
            !permutes && vector.clone().any(|cell| earnings[cell].is_none() && !self.arcs_of[cell].is_empty());
        recipe.reward_loads = loads.len() as u8;
        recipe.is_scaled = (0..vector.len()).any(|lane| rate(lane) != PLAIN);
        recipe.is_bare = loads.len() == 1 && !recipe.is_scaled && !needs_mask;
        if !recipe.is_bare && !loads.is_empty() {
            self.write_constant(&|lane| if earns(lane) { Constant::Unreachable } else { Constant::Zero });
        }
        for CoveringLoad { load, items } in loads {
            self.write_load(load, 0, &|lane| Some(earnings[items[lane]?]?.place as i32));
            if !recipe.is_bare {
                self.write_constant(&|lane| if items[lane].is_some() { Constant::Top } else { Constant::Unreachable });
            }
        }
        if recipe.is_scaled {
            self.write_constant(&|lane| rate(lane).scale);
            self.write_constant(&|lane| rate(lane).bonus);
        }
    }

    /// Writes the arcs into a vector of cells, and their links. `None` if they need too many loads.
    fn write_totals(&mut self, vector: Range<usize>, recipe: &mut Recipe) -> Option<()> {
        let arcs = &self.cells.arcs[..];
        let wanted = self.arcs_of[vector.clone()].to_vec();
        let loads: Vec<_> = Cover::new(&self.arc_positions, wanted, self.cells.order.permutes).collect();
        recipe.total_loads = loads.len().try_into().ok()?;
        recipe.has_offsets =
            vector.clone().any(|cell| self.arcs_into(cell).iter().any(|arc| arc.offset != Constant::Zero));

        let first_load = self.operands.loads.len();
        let mut later_are_free = self.cells.is_integer;
        for (pointer, CoveringLoad { load, items }) in loads.iter().enumerate() {
            let positions = items.map(|item| self.arc_positions[item?]);
            let weight = |lane: usize| items[lane].map_or(Constant::Unreachable, |item| arcs[item].weight);
            self.write_load(*load, pointer, &|lane| positions[lane]);
            self.write_constant(&weight);
            if recipe.has_offsets {
                self.write_constant(&|lane| items[lane].map_or(Constant::Zero, |item| arcs[item].offset));
            }
            later_are_free &= pointer == 0 || (0..vector.len()).all(|lane| weight(lane) == Constant::Zero);
        }
        if !recipe.has_offsets {
            recipe.later_loads =
                common_kind(self.operands.loads.get(first_load + 1..).unwrap_or_default(), later_are_free);
        }

        for lane in 0..vector.len() {
            self.listing.first_link.push(self.listing.links.len() as u32);
            for load in &loads {
                self.listing.links.push(load.items[lane].map_or(BackLink::UNUSED, |item| arcs[item].link));
            }
        }
        Some(())
    }

    /// Gives each settled cell its one link, once for each pointer that the first computed cell can have.
    fn link_settled_cells(&mut self) {
        let copies = usize::from(self.listing.recipes[0].total_loads.max(1));
        for cell in 0..self.cells.first_cell {
            let link = self.arcs_into(cell).first().map_or(BackLink::UNUSED, |arc| arc.link);
            self.listing.first_link[cell] = self.listing.links.len() as u32;
            self.listing.links.resize(self.listing.links.len() + copies, link);
        }
        // A last vector that has no loads still has pointer 0.
        self.listing.links.push(BackLink::UNUSED);
    }
}

fn common_kind(loads: &[(Load, u8)], are_free: bool) -> LaterLoads {
    if loads.iter().all(|(load, _)| matches!(load, Load::Broadcast(_))) {
        LaterLoads::Broadcast
    } else if !loads.iter().all(|(load, _)| matches!(load, Load::Shifted(_))) {
        LaterLoads::Any
    } else if are_free {
        LaterLoads::Free
    } else {
        LaterLoads::Shifted
    }
}
