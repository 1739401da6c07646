//! Small frames, where the overhead of a step is everything. Lanes are cells, of whatever state and place.
//!
//! Each stage is written out as a [`Program`](program::Program): for each vector of cells, a short list of loads that
//! between them bring every cell its ways in, in order of preference. A whole run of steps is then one loop under the
//! vector dispatch. Each cell leaves a one-byte pointer, the number of the load that won, which at this size is cheaper
//! than computing anything twice.
//!
//! Once the idle states stop changing, the programs are written again with their totals as constants. A frame of a few
//! cells has short vectors, which are permuted rather than shifted; and if one is enough, it stays in a register.
//!
//! A batch runs the same programs with each cell widened to a vector, a lane for each problem.

mod cells;
mod cover;
mod finish;
mod pass;
mod program;
mod replay;
mod side_by_side;
mod sweep;
mod tape;
mod walk;
mod ways;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use cells::CellOrder;
pub(crate) use pass::Programs;
use program::Program;
pub(crate) use replay::Replay;
pub(crate) use side_by_side::SideBySide;

use crate::model::{ArcKind, Model, Stage};
use crate::settings::Lanes;
use crate::simd::Value;
use crate::viterbi::search::Search;

/// A stage with more ways than this is never written out. Nor is a frame of more cells, so a link can number them.
const MOST_WAYS: usize = 1 << 14;

/// How many programs are remembered. Only pins and ends, which differ from call to call, make many.
const MOST_PROGRAMS: usize = 256;

/// What a load costs, and writing out one way, in the vector operations that a layout counts.
const LOAD_COST: usize = 3;
const WAY_COST: usize = 30;

/// What a layout spends on a step, however small its frame.
const STEP_COST: usize = 100;

/// `None` if some vector needs more loads than a pointer can number.
type Written<T> = Option<Arc<Program<T>>>;

/// Writes out a model's stages, and remembers them.
pub(crate) struct Compiler<T> {
    order: CellOrder,
    /// The most ways into the cells of one step, and about how many loads they take.
    ways: usize,
    loads: usize,
    known: Mutex<HashMap<Stage, Written<T>>>,
}

impl<T: Value> Compiler<T> {
    pub(crate) fn new(model: &Model<T>, side_by_side: bool) -> Option<Self> {
        let ways_of = |way| match way {
            ArcKind::Move(graph) if model.graphs[graph].floor.is_some() => {
                model.places.saturating_mul(model.places - 1)
            }
            ArcKind::Move(graph) => model.graphs[graph].edge_count(),
            ArcKind::Begin | ArcKind::Stay => model.places,
        };
        let counts = model.arcs.iter().map(|list| list.iter().map(|each| ways_of(each.kind)));
        let (ways, busiest) = counts.map(|ways| ways.fold(0, usize::saturating_add)).zip(0..).max()?;
        if ways.max(model.states.len().saturating_mul(model.places)) > MOST_WAYS {
            return None;
        }
        let orders = CellOrder::candidates(model, side_by_side);
        let stage = Stage { arcs: busiest, ..Stage::default() };
        let loads = |order: &CellOrder| Program::new(model, order, &stage, None).map(|program| program.loads());
        let (order, loads) = match orders[..] {
            [only] if ways <= 4 * STEP_COST / LOAD_COST => (only, ways / only.group),
            _ => orders.iter().filter_map(|order| Some((*order, loads(order)?))).min_by_key(|choice| choice.1)?,
        };
        Some(Self { order, ways, loads, known: Mutex::default() })
    }

    /// Whether this beats the model's layout, which computes most steps twice unless it is spacious.
    fn pays(&self, search: &Search<T>) -> bool {
        let (own, writing) = (self.loads * LOAD_COST, self.ways * WAY_COST * search.timetable.stages().len());
        let beats = |theirs: usize| own + writing / search.steps().max(1 << 10) < 2 * (theirs + STEP_COST);
        match search.settings.forced.lanes {
            Some(lanes) => lanes == Lanes::Cells,
            None if beats(0) => true,
            None => !search.layout().is_spacious(search.model(), search.settings) && beats(search.layout().cost),
        }
    }

    fn program(&self, model: &Model<T>, stage: &Stage) -> Written<T> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_PROGRAMS {
            known.clear();
        }
        let write = || Program::new(model, &self.order, stage, None).map(Arc::new);
        known.entry(stage.clone()).or_insert_with(write).clone()
    }
}
