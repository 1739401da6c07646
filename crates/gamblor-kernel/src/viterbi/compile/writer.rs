//! Writing one stage out as recipes, loads and constants.

use std::ops::Range;

use super::back_link::BackLink;
use super::cell_arcs::{CellArc, cell_arcs};
use super::cell_order::CellOrder;
use super::cover::{CoveringLoad, Load, cover};
use super::program::{LaterLoads, Program, Recipe};
use crate::model::{Model, Rate, Stage, Ties};
use crate::simd::{Buffer, Value};

/// `idle` is the head of the frame, if that has stopped changing. Returns `None` if a pointer would not fit in a byte,
/// a duration in a link, or a position in a load.
pub(crate) fn compile_stage<T: Value>(
    model: &Model<T>,
    order: CellOrder,
    stage: &Stage,
    idle: Option<&[T]>,
) -> Option<Program<T>> {
    let depth = model.depth();
    u16::try_from(depth).ok()?;
    i32::try_from((depth + 1).checked_mul(order.frame_len())?).ok()?;
    let first_cell = if idle.is_some() { order.idle_len } else { 0 };
    let arcs = cell_arcs(model, &order, stage, idle);
    let cells = describe_cells(model, &order, stage, &arcs);
    let mut writer = Writer {
        order,
        arcs: &arcs,
        loads: Vec::new(),
        constants: Vec::new(),
        first_link: vec![0; first_cell],
        links: Vec::new(),
    };
    let mut recipes = Vec::new();
    for start in (first_cell..order.len).step_by(order.vector_cells) {
        let is_idle = start < order.idle_len;
        // The padding at the end of the frame needs no pointers.
        let real_cells = if is_idle { order.vector_cells } else { order.idle_len + order.other_cells() - start };
        recipes.push(Recipe {
            is_late: model.ties == Ties::LatestFinish && !is_idle,
            pointers: (real_cells.clamp(1, order.vector_cells) * order.cell_lanes) as u8,
            ..writer.write_vector(&cells[start..][..order.vector_cells])?
        });
    }
    writer.link_settled_cells(&cells[..first_cell], recipes[0].total_loads);
    let Writer { loads, constants, first_link, links, .. } = writer;
    let pointers = recipes.iter().map(|recipe| usize::from(recipe.pointers)).sum();
    Some(Program {
        order,
        depth,
        first_cell,
        recipes,
        loads,
        constants: Buffer::from_slice(&constants),
        pointers,
        first_link,
        links,
    })
}

/// What one cell of the frame does on this stage.
#[derive(Clone)]
struct Cell<T> {
    place: usize,
    rate: Option<Rate<T>>,
    /// What finishing there adds.
    end_weight: T,
    /// Its entries in the list of arcs.
    arcs: Range<usize>,
}

fn describe_cells<T: Value>(model: &Model<T>, order: &CellOrder, stage: &Stage, arcs: &[CellArc<T>]) -> Vec<Cell<T>> {
    let mut cells = vec![Cell { place: 0, rate: None, end_weight: T::NONE, arcs: 0..0 }; order.len];
    for place in 0..model.places {
        for (state, &rate) in model.states.iter().enumerate() {
            cells[order.cell(state, place)] = Cell { place, rate, end_weight: T::NONE, arcs: 0..0 };
        }
        if stage.may_finish_at(place) {
            for &state in &*stage.final_states {
                cells[order.cell(state, place)].end_weight = model.end_weight(place);
            }
        }
    }
    let mut first = 0;
    for arcs in arcs.chunk_by(|one, next| one.to == next.to) {
        cells[arcs[0].to].arcs = first..first + arcs.len();
        first += arcs.len();
    }
    cells
}

/// The parts of a [`Program`] that grow with each vector.
struct Writer<'a, T> {
    order: CellOrder,
    arcs: &'a [CellArc<T>],
    loads: Vec<(Load, T)>,
    constants: Vec<T>,
    first_link: Vec<u32>,
    links: Vec<BackLink>,
}

impl<T: Value> Writer<'_, T> {
    /// `None` if the vector needs more loads than a pointer can number.
    fn write_vector(&mut self, cells: &[Cell<T>]) -> Option<Recipe> {
        let mut recipe = Recipe {
            needs_clamp: !T::ROUNDS && cells.iter().any(|cell| self.may_fall(cell)),
            finishes: cells.iter().any(|cell| cell.end_weight.is_reachable()),
            ..Recipe::default()
        };
        self.write_rewards(cells, &mut recipe);
        self.write_totals(cells, &mut recipe)?;
        if recipe.finishes {
            self.write_constant(&|lane| cells[lane].end_weight);
        }
        Some(recipe)
    }

    /// Whether a cell could fall further on every step while it is unreachable. A constant arc prevents that.
    fn may_fall(&self, cell: &Cell<T>) -> bool {
        match &self.arcs[cell.arcs.clone()] {
            // A lane that no arc enters takes whatever a shifted load brings. A permuted load brings it 0.
            [] => !self.order.permutes || cell.rate.is_some(),
            arcs => !arcs.iter().any(|arc| arc.is_constant),
        }
    }

    /// Writes a constant vector, given the value of each of its cells.
    fn write_constant(&mut self, value_of: &dyn Fn(usize) -> T) {
        for lane in 0..self.order.vector_cells {
            self.constants.resize(self.constants.len() + self.order.cell_lanes, value_of(lane));
        }
    }

    /// Writes a load, and the pointer that it leaves where it wins.
    fn write_load(&mut self, covering: &CoveringLoad, pointer: usize) {
        let cell_lanes = self.order.cell_lanes as i32;
        let load = match covering.load {
            Load::Permuted(first) => {
                self.write_constant(&|lane| pick(covering.positions[lane].map(|at| (at - first) as u8)));
                covering.load
            }
            // A cell of several lanes is loaded whole.
            Load::Broadcast(cell) | Load::Shifted(cell) if cell_lanes > 1 => Load::Shifted(cell * cell_lanes),
            load => load,
        };
        self.loads.push((load, T::from_byte(pointer as u8)));
    }

    /// Writes what a vector of cells earn.
    fn write_rewards(&mut self, cells: &[Cell<T>], recipe: &mut Recipe) {
        let permutes = self.order.permutes;
        let rate = |lane: usize| cells[lane].rate.unwrap_or(Rate::PLAIN);
        let wanted = cells.iter().map(|cell| cell.place..cell.place + usize::from(cell.rate.is_some())).collect();
        let loads = cover(wanted, &|place| Some(place as i32), permutes);

        // A permuted load brings 0 to the lanes that earn nothing.
        let needs_mask = !permutes && cells.iter().any(|cell| cell.rate.is_none() && !cell.arcs.is_empty());
        recipe.reward_loads = loads.len() as u8;
        recipe.is_scaled = (0..cells.len()).any(|lane| rate(lane) != Rate::PLAIN);
        recipe.is_bare = loads.len() == 1 && !recipe.is_scaled && !needs_mask;
        if !recipe.is_bare && !loads.is_empty() {
            self.write_constant(&|lane| if cells[lane].rate.is_some() { T::NONE } else { T::ZERO });
        }
        for load in &loads {
            self.write_load(load, 0);
            if !recipe.is_bare {
                self.write_constant(&|lane| if load.items[lane].is_some() { T::TOP } else { T::NONE });
            }
        }
        if recipe.is_scaled {
            self.write_constant(&|lane| rate(lane).scale);
            self.write_constant(&|lane| rate(lane).bonus);
        }
    }

    /// Writes the arcs into a vector of cells, and their links. `None` if they need too many loads.
    fn write_totals(&mut self, cells: &[Cell<T>], recipe: &mut Recipe) -> Option<()> {
        let Self { order, arcs, .. } = *self;
        // Where the cell that an arc leaves lies, counted from the frame that the arc enters.
        let position_of = |arc: usize| {
            let CellArc { link, is_constant, .. } = arcs[arc];
            (!is_constant).then_some(i32::from(link.from) - i32::from(link.duration) * order.len as i32)
        };
        let loads = cover(cells.iter().map(|cell| cell.arcs.clone()).collect(), &position_of, order.permutes);
        recipe.total_loads = loads.len().try_into().ok()?;
        recipe.has_offsets = cells.iter().flat_map(|cell| &arcs[cell.arcs.clone()]).any(|arc| arc.offset != T::ZERO);

        let first_load = self.loads.len();
        let mut later_are_free = !T::ROUNDS;
        for (pointer, load) in loads.iter().enumerate() {
            let weight = |lane: usize| load.items[lane].map_or(T::NONE, |arc| arcs[arc].weight);
            self.write_load(load, pointer);
            self.write_constant(&weight);
            if recipe.has_offsets {
                self.write_constant(&|lane| load.items[lane].map_or(T::ZERO, |arc| arcs[arc].offset));
            }
            later_are_free &= pointer == 0 || (0..cells.len()).all(|lane| weight(lane) == T::ZERO);
        }
        if !recipe.has_offsets {
            recipe.later_loads = common_kind(self.loads.get(first_load + 1..).unwrap_or_default(), later_are_free);
        }

        for lane in 0..cells.len() {
            self.first_link.push(self.links.len() as u32);
            self.links.extend(loads.iter().map(|load| load.items[lane].map_or(BackLink::UNUSED, |arc| arcs[arc].link)));
        }
        Some(())
    }

    /// Gives each settled cell its one link, once for each of the `pointers` that the first computed cell can have.
    fn link_settled_cells(&mut self, settled: &[Cell<T>], pointers: u8) {
        for (cell, first_link) in settled.iter().zip(&mut self.first_link) {
            let link = self.arcs[cell.arcs.clone()].first().map_or(BackLink::UNUSED, |arc| arc.link);
            *first_link = self.links.len() as u32;
            self.links.resize(self.links.len() + usize::from(pointers.max(1)), link);
        }
        // A last vector that has no loads still has pointer 0.
        self.links.push(BackLink::UNUSED);
    }
}

/// The lane of a byte shuffle that brings this lane, or else zero.
fn pick<T: Value>(lane: Option<u8>) -> T {
    let mut pick = T::ZERO;
    for (index, byte) in bytemuck::bytes_of_mut(&mut pick).iter_mut().enumerate() {
        *byte = lane.map_or(0x80, |lane| lane * size_of::<T>() as u8 + index as u8);
    }
    pick
}

fn common_kind<T>(loads: &[(Load, T)], are_free: bool) -> LaterLoads {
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
