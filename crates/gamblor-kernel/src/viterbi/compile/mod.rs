//! Compiling the stages of a small frame. Lanes are cells, of any state and place.
//!
//! Each stage becomes a [`Program`]. For each vector of cells, that has a short list of loads, which together bring every
//! cell its arcs in order of preference. The number of the load that wins is the cell's pointer, and a [`BackLink`] says
//! which arc that stands for.

mod back_link;
mod cell_arcs;
mod cell_order;
mod compiler;
mod cover;
mod program;
mod writer;

pub(super) use back_link::BackLink;
pub(super) use cell_order::{CellOrder, LaneUse};
pub(super) use compiler::{Compiler, busiest_list};
pub(super) use cover::Load;
pub(super) use program::{LaterLoads, Program, Recipe, least_loads};
pub(super) use writer::compile_stage;
