//! The programs of one timetable.

use std::sync::Arc;

use crate::settings::Lanes;
use crate::simd::Value;
use crate::viterbi::compile::{CellOrder, LaneUse, Program, least_loads};
use crate::viterbi::search::Search;

// These costs are in the vector operations that a large frame's layout counts.
/// One load of a program.
const LOAD_COST: usize = 3;
/// Compiling one arc between cells.
const ARC_COST: usize = 30;
/// What a layout spends on a step, however small its frame.
const STEP_COST: usize = 100;

/// Programs are remembered from call to call. So compiling is taken to serve at least this many steps.
const FEWEST_STEPS_SERVED: usize = 1 << 10;

#[derive(Clone)]
pub(crate) struct Programs<T> {
    pub(super) order: CellOrder,
    all: Vec<Arc<Program<T>>>,
    /// For each stage that some step has, the index in `all` of its program.
    of_stage: Vec<Option<u32>>,
}

impl<T: Value> Programs<T> {
    /// `None` if the frame is not small enough for them to pay.
    pub(crate) fn new(search: &Search<T>, lane_use: LaneUse) -> Option<Self> {
        let pays = |loads| lane_use == LaneUse::Problems || beats_layout(search, loads);
        // Compiling takes as long as many steps, so it is not begun if even the best program would not pay.
        if !pays(least_loads(search.model(), search.prepared.most_arcs)) {
            return None;
        }
        let compiler = search.prepared.compiler(lane_use).filter(|compiler| pays(compiler.loads))?;
        let stages = search.timetable.stages();
        let mut programs = Self { order: compiler.order, all: Vec::new(), of_stage: vec![None; stages.len()] };
        for (_, stage) in search.timetable.runs() {
            if programs.of_stage[stage].is_none() {
                let program = compiler.program(search.model(), &stages[stage])?;
                programs.of_stage[stage] = Some(programs.add(program));
            }
        }
        Some(programs)
    }

    /// Adds a program, and returns its index.
    pub(super) fn add(&mut self, program: Arc<Program<T>>) -> u32 {
        self.all.push(program);
        self.all.len() as u32 - 1
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> &Program<T> {
        &self.all[index as usize]
    }

    /// The index of the program that computes every cell on this stage.
    #[inline]
    pub(super) fn of_stage(&self, stage: usize) -> u32 {
        self.of_stage[stage].expect("each run has its program")
    }

    /// The most pointers that a step leaves.
    pub(super) fn most_pointers(&self) -> usize {
        self.all.iter().map(|program| program.pointers).max().unwrap_or(0)
    }
}

/// Whether programs of so many loads are faster than the layout of a large frame, which computes most steps twice.
fn beats_layout<T: Value>(search: &Search<T>, loads: usize) -> bool {
    if let Some(lanes) = search.settings.forced.lanes {
        return lanes == Lanes::Cells;
    }
    let compiling = search.prepared.most_arcs.saturating_mul(ARC_COST * search.timetable.stages().len());
    let step_cost = loads * LOAD_COST + compiling / search.steps().max(FEWEST_STEPS_SERVED);
    if step_cost < 2 * STEP_COST {
        return true;
    }
    // With a large diameter, frontiers and cones let the layout skip most cells.
    let layout = search.layout();
    !layout.has_large_diameter(search.model(), search.settings.forced) && step_cost < 2 * (layout.cost + STEP_COST)
}
