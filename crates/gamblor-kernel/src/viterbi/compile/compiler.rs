//! Compiling a model's stages, and remembering the programs.

use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexSet;

use super::cell_order::{CellOrder, LaneUse};
use super::program::Program;
use crate::model::{ArcKind, Model, Stage};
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
    /// The most arcs between cells that one step has, and about how many loads they take.
    pub(crate) arcs: usize,
    pub(crate) loads: usize,
    cache: Mutex<Cache<T>>,
}

struct Cache<T> {
    stages: IndexSet<Stage>,
    /// One for each stage, or `None` if it cannot be compiled.
    programs: Vec<Option<Arc<Program<T>>>>,
}

impl<T: Value> Compiler<T> {
    /// Chooses the order of cells that needs the fewest loads. `None` if a frame is far from small.
    pub(crate) fn new(model: &Model<T>, lane_use: LaneUse) -> Option<Self> {
        let (busiest, arcs) = busiest_list(model)?;
        if arcs.max(model.states.len().saturating_mul(model.places)) > MOST_ARCS {
            return None;
        }
        let by_state = CellOrder::by_state(model, lane_use);
        let cache = Mutex::new(Cache { stages: IndexSet::new(), programs: Vec::new() });
        let mut compiler = Self { order: by_state, arcs, loads: arcs / by_state.vector_cells, cache };
        if arcs <= FEW_ARCS && by_state.by_place().is_none() {
            return Some(compiler);
        }

        let stage = Stage { arcs: busiest, ..Stage::default() };
        compiler.loads = usize::MAX;
        for order in [Some(by_state), by_state.by_place()].iter().flatten() {
            if let Some(program) = Program::new(model, order, &stage, None)
                && program.cost() < compiler.loads
            {
                compiler.order = *order;
                compiler.loads = program.cost();
            }
        }
        (compiler.loads < usize::MAX).then_some(compiler)
    }

    pub(crate) fn program(&self, model: &Model<T>, stage: &Stage) -> Option<Arc<Program<T>>> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = cache.stages.get_index_of(stage) {
            return cache.programs[index].clone();
        }
        if cache.programs.len() >= MOST_PROGRAMS {
            cache.stages.clear();
            cache.programs.clear();
        }
        let program = Program::new(model, &self.order, stage, None).map(Arc::new);
        cache.programs.push(program.clone());
        cache.stages.insert(stage.clone());
        program
    }
}

/// The last of the lists that have the most arcs between cells, and how many that is.
fn busiest_list<T: Value>(model: &Model<T>) -> Option<(usize, usize)> {
    let mut busiest = None;
    for (list, arcs) in model.arcs.iter().enumerate() {
        let mut count = 0usize;
        for arc in arcs {
            count = count.saturating_add(match arc.kind {
                ArcKind::Move(graph) if model.graphs[graph].floor.is_some() => {
                    model.places.saturating_mul(model.places - 1)
                }
                ArcKind::Move(graph) => model.graphs[graph].edge_count(),
                ArcKind::Begin | ArcKind::Stay => model.places,
            });
        }
        if busiest.is_none_or(|(_, most)| count >= most) {
            busiest = Some((list, count));
        }
    }
    busiest
}
