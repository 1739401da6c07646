//! Following the best path of a large frame, which has no pointers.
//!
//! On each step, the arc that the path took is found by making the forward pass's sums again, for that one cell.

use super::best_source::BestSource;
use crate::meter::Meter;
use crate::model::{ArcKind, ArcLabel, StateArc, Ties};
use crate::simd::{Value, prefetch};
use crate::stop::Stop;
use crate::viterbi::feed::Direction;
use crate::viterbi::frame_source::FrameSource;
use crate::viterbi::large::{ConeLimits, Finish, ReplayablePass, Schedule, run_forward};
use crate::viterbi::path::{Arrival, PathWriter};
use crate::viterbi::search::Search;

/// Rows that were kept have left the cache, and are read from last to first. If the traceback reads whole rows, it
/// prefetches the row this many steps further back, up to `MOST_PREFETCHED` totals of it.
const ROWS_AHEAD: usize = 3;
const MOST_PREFETCHED: usize = 1024;

/// A cone that covers more than one in this many places is given up for the whole frame.
const WIDEST_CONE: usize = 4;

/// A cell on the path.
#[derive(Clone, Copy)]
struct PathCell<T> {
    step: usize,
    state: usize,
    place: usize,
    total: T,
}

/// Writes the best path, and returns its total.
pub(crate) fn trace_by_recomputing<T: Value>(
    search: Search<T>,
    writer: &mut dyn PathWriter,
) -> Result<Option<T>, Stop> {
    let schedule = Schedule::for_a_path(&search)?;
    let meter = Meter::new(search.steps() * schedule.passes());
    let mut pass = ReplayablePass::new(search, Direction::Forward, schedule, &meter)?;
    let Some(finish) = run_forward(&mut pass)? else { return Ok(None) };
    let last = pass.last_cell(finish)?;
    writer.finish(last.step, last.place as u32);
    pass.follow(last, writer)?;
    Ok(Some(finish.total))
}

impl<'a, T: Value> ReplayablePass<'a, T> {
    /// The cell in which the path finishes.
    fn last_cell(&mut self, finish: Finish<T>) -> Result<PathCell<T>, Stop> {
        if !self.recall(finish.step) {
            if self.schedule.uses_cones {
                // The whole of the last segment would take as much room as all the checkpoints, and its cone is cheap.
                self.revisit(finish.step)?;
            } else {
                self.replay(finish.step)?;
            }
        }
        let cell = finish.cell(&self.pass);
        let total = self.row(finish.step, cell.state).at(cell.place);
        Ok(PathCell { step: finish.step, state: cell.state, place: cell.place, total })
    }

    /// Writes the path back from `cell` to step 0.
    fn follow(&mut self, mut cell: PathCell<T>, writer: &mut dyn PathWriter) -> Result<(), Stop> {
        let prefetches = self.schedule.segment.is_none() && self.reads_whole_rows();
        let mut incoming = IncomingArcs { state: cell.state, first_step: usize::MAX, arcs: &[], run_hint: 0 };
        loop {
            let place = cell.place as u32;
            if cell.step > 0 && !self.recall(cell.step - 1) {
                let checkpoint = self.checkpoint_before(cell.step - 1);
                if self.has_waited_since(checkpoint, cell) {
                    let duration = (cell.step - checkpoint) as u32;
                    writer.arrive(cell.step, Arrival { place, duration, is_new: false, label: ArcLabel::Outside });
                    cell.step = checkpoint;
                    continue;
                }
                self.replay_before(cell, checkpoint)?;
            }
            if prefetches && cell.step >= ROWS_AHEAD {
                self.prefetch_row(cell.step - ROWS_AHEAD, cell.state);
            }
            let (arc, before) = self.best_arc(incoming.of(&self.pass.search, cell), cell);
            let duration = (cell.step - before.step) as u32;
            writer.arrive(cell.step, Arrival { place, duration, is_new: arc.kind != ArcKind::Stay, label: arc.label });
            if arc.kind == ArcKind::Begin {
                return Ok(());
            }
            cell = before;
        }
    }

    /// Whether some graph has so many edges into a place that they touch every cache line of a row.
    fn reads_whole_rows(&self) -> bool {
        let model = self.pass.search.model();
        model
            .graphs
            .iter()
            .any(|graph| graph.floor.is_some() || graph.edge_count() / model.places > model.places / T::LANES)
    }

    fn prefetch_row(&self, step: usize, state: usize) {
        let row = self.pass.frames.cells_from(step, self.pass.layout.start_of(state)).as_ptr();
        for vector in 0..self.pass.search.model().places.min(MOST_PREFETCHED).div_ceil(T::LANES) {
            prefetch(row.wrapping_add(vector * T::LANES));
        }
    }

    /// Computes the steps from `checkpoint` up to `cell` again, as far as they can reach it.
    #[inline(never)]
    fn replay_before(&mut self, cell: PathCell<T>, checkpoint: usize) -> Result<(), Stop> {
        if self.schedule.uses_cones {
            let model = self.pass.search.model();
            let height = cell.step - checkpoint + model.depth() - 1;
            let limits = ConeLimits { height, places: model.places / WIDEST_CONE };
            self.cone.grow(model, self.pass.layout, cell.step, cell.place, limits);
        }
        self.replay(cell.step - 1)
    }

    /// Whether the path is sure to have stayed in this cell since `checkpoint`. The segment then needs no replay.
    ///
    /// If waiting is free on every step, the cell's total never fell. If that total has not risen either, and waiting wins
    /// every tie, then the path did wait.
    #[inline(never)]
    fn has_waited_since(&self, checkpoint: usize, cell: PathCell<T>) -> bool {
        let PathCell { state, place, .. } = cell;
        let model = self.pass.search.model();
        let timetable = self.pass.search.timetable;
        if model.ties.go_by_place() || model.states[state].is_some() || model.stay_weight(place) != T::ZERO {
            return false;
        }
        let wait = StateArc { from: state, to: state, kind: ArcKind::Stay, offset: T::ZERO, label: ArcLabel::Outside };
        let mut step = checkpoint + 1;
        let mut run_hint = 0;
        while step <= cell.step {
            let (steps, stage) = timetable.run_on(step, &mut run_hint);
            if !stage.admits(place) || model.arcs_into(stage.arcs, state).first() != Some(&wait) {
                return false;
            }
            step = steps.end;
        }
        self.saved_row(checkpoint, state).at(place) == cell.total
    }

    /// The best of the arcs into a reachable cell, and the cell that it leaves.
    ///
    /// It compares the same sums that the forward pass made, and never subtracts, so rounding cannot mislead it.
    #[inline]
    fn best_arc(&self, arcs: &'a [StateArc<T>], cell: PathCell<T>) -> (&'a StateArc<T>, PathCell<T>) {
        let model = self.pass.search.model();
        let mut best_arc = &arcs[0];
        let mut best = BestSource { total: T::NONE, place: cell.place };
        let mut before = cell;
        for arc in arcs {
            let Some(step) = cell.step.checked_sub(model.duration(arc.kind)) else { continue };
            let state = if arc.kind == ArcKind::Begin { arc.to } else { arc.from };
            let row = self.row(step, state);
            let place = cell.place;
            let source = match arc.kind {
                ArcKind::Begin => BestSource { total: model.begin_weight(place).plus(arc.offset), place },
                ArcKind::Stay => {
                    BestSource { total: row.at(place).plus(model.stay_weight(place)).plus(arc.offset), place }
                }
                ArcKind::Move(graph) if model.ties == Ties::HighestSource => {
                    BestSource::highest(&model.graphs[graph], place, row, arc.offset)
                }
                ArcKind::Move(graph) => BestSource::lowest(&model.graphs[graph], place, row, arc.offset, best.total),
            };
            let wins_tie = source.total == best.total && model.ties.rank(source.place) < model.ties.rank(best.place);
            if source.total.is_reachable() && (source.total > best.total || wins_tie) {
                best_arc = arc;
                best = source;
                before = PathCell { step, state, place: source.place, total: row.at(source.place) };
            }
        }
        assert!(best.total.is_reachable(), "a reachable cell has an arc into it");
        (best_arc, before)
    }
}

/// The arcs into one state, remembered for the steps of one run of the timetable.
struct IncomingArcs<'a, T> {
    state: usize,
    first_step: usize,
    arcs: &'a [StateArc<T>],
    run_hint: usize,
}

impl<'a, T: Value> IncomingArcs<'a, T> {
    /// The arcs into a cell. Cells are asked about from last step to first.
    #[inline]
    fn of(&mut self, search: &Search<'a, T>, cell: PathCell<T>) -> &'a [StateArc<T>] {
        if cell.step < self.first_step || cell.state != self.state {
            let (steps, stage) = search.timetable.run_on(cell.step, &mut self.run_hint);
            self.state = cell.state;
            self.first_step = steps.start;
            self.arcs = search.model().arcs_into(stage.arcs, cell.state);
        }
        self.arcs
    }
}
