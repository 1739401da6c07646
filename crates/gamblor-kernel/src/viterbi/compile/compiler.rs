//! Compiling a model's stages, and remembering the programs.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::cell_order::{CellOrder, LaneUse};
use super::program::Program;
use super::writer::compile_stage;
use crate::model::{ArcKind, Model, Stage, StateArc};
use crate::simd::Value;

/// A stage with more arcs between cells than this is never compiled. Nor is a frame of more cells, so that a link can
/// number them.
const MOST_ARCS: usize = 1 << 14;

/// With no more arcs than this, a program always pays, so its loads are estimated and not counted.
const FEW_ARCS: usize = 133;

/// How many programs are remembered. Only pins and ends, which differ from call to call, make many.
const MOST_PROGRAMS: usize = 256;

pub(crate) struct Compiler<T> {
    pub(crate) order: CellOrder,
    /// About how many loads the busiest step takes.
    pub(crate) loads: usize,
    /// Each stage's program, or `None` if it cannot be compiled.
    cache: Mutex<HashMap<Stage, Option<Arc<Program<T>>>>>,
}

impl<T: Value> Compiler<T> {
    /// Chooses the order of cells that needs the fewest loads. `None` if a frame is far from small.
    pub(crate) fn new(model: &Model<T>, lane_use: LaneUse) -> Option<Self> {
        let (busiest, arcs) = busiest_list(model)?;
        if arcs.max(model.states.len().saturating_mul(model.places)) > MOST_ARCS {
            return None;
        }
        let by_state = CellOrder::by_state(model, lane_use);
        if arcs <= FEW_ARCS && by_state.by_place().is_none() {
            return Some(Self { order: by_state, loads: arcs / by_state.vector_cells, cache: Mutex::default() });
        }
        let stage = Stage { arcs: busiest, ..Stage::default() };
        let orders = [Some(by_state), by_state.by_place()];
        let best = orders
            .into_iter()
            .filter_map(|order| compile_stage(model, order?, &stage, None))
            .min_by_key(Program::cost)?;
        Some(Self { order: best.order, loads: best.cost(), cache: Mutex::default() })
    }

    pub(crate) fn program(&self, model: &Model<T>, stage: &Stage) -> Option<Arc<Program<T>>> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.len() > MOST_PROGRAMS {
            cache.clear();
        }
        cache
            .entry(stage.clone())
            .or_insert_with(|| compile_stage(model, self.order, stage, None).map(Arc::new))
            .clone()
    }
}

/// The last of the lists that have the most arcs between cells, and how many that is.
pub(crate) fn busiest_list<T: Value>(model: &Model<T>) -> Option<(usize, usize)> {
    model.arcs.iter().map(|list| arcs_between_cells(model, list)).enumerate().max_by_key(|&(_, arcs)| arcs)
}

fn arcs_between_cells<T: Value>(model: &Model<T>, list: &[StateArc<T>]) -> usize {
    let count = |arc: &StateArc<T>| match arc.kind {
        ArcKind::Move(graph) if model.graphs[graph].floor.is_some() => model.places.saturating_mul(model.places - 1),
        ArcKind::Move(graph) => model.graphs[graph].edge_count(),
        ArcKind::Begin | ArcKind::Stay => model.places,
    };
    list.iter().map(count).fold(0, usize::saturating_add)
}
