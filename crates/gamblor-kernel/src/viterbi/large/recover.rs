//! Walking the best path of a large frame back from its finish, with no pointers to follow.

use crate::meter::Meter;
use crate::model::{ArcKind, ArcLabel, StateArc, Ties};
use crate::simd::{Value, prefetch};
use crate::stop::Stop;
use crate::viterbi::large::checkpoints::Checkpoints;
use crate::viterbi::large::cone::Cone;
use crate::viterbi::large::forward;
use crate::viterbi::large::pass::Pass;
use crate::viterbi::large::schedule::Schedule;
use crate::viterbi::search::Search;
use crate::viterbi::traceback::path::{Arrival, Trail};

/// Rows that were kept have left the cache, and are read last to first. So up to `MOST_AHEAD` totals of the row this many
/// steps further back are asked for, if the way back reads all of each.
const ROWS_AHEAD: usize = 3;
const MOST_AHEAD: usize = 1024;

/// A cell on the path.
#[derive(Clone, Copy)]
struct Waypoint<T> {
    step: usize,
    state: usize,
    place: usize,
    total: T,
}

/// Tells the trail of the best path, and returns its total.
pub(crate) fn best_path<T: Value>(search: Search<T>, trail: &mut dyn Trail) -> Result<Option<T>, Stop> {
    let (model, layout, schedule) = (search.model(), search.layout(), Schedule::new(&search, true)?);
    let meter = Meter::new(search.steps() * schedule.passes());
    let mut pass = Pass::new(search, false, schedule.frames, &meter)?;
    let mut checkpoints = Checkpoints::new(&pass, schedule)?;
    let Some(finish) = forward::run(&mut pass, |pass, step| checkpoints.offer(pass, step))? else { return Ok(None) };

    if !checkpoints.recall(&mut pass, finish.step, |_| None) {
        // The whole of the last segment would take as much room as all the checkpoints, and its cone is cheap.
        if schedule.uses_cones {
            checkpoints.revisit(&mut pass, finish.step)?
        } else {
            checkpoints.replay(&mut pass, finish.step, |_| None)?
        }
    }
    let (state, place) = finish.cell(&pass);
    let mut cell =
        Waypoint { step: finish.step, state, place, total: layout.row(&pass.frames, finish.step, state).at(place) };
    let (mut cone, mut near) = (Cone::default(), 0);
    // The ways into one state, and the step since which they have been the same.
    let mut known = (usize::MAX, state, &[][..]);
    let reads_whole_rows = model
        .graphs
        .iter()
        .any(|graph| graph.floor.is_some() || graph.edge_count() / model.places > model.places / T::LANES);
    trail.finish(finish.step, place as u32);
    loop {
        if cell.step > 0 && !checkpoints.recall(&mut pass, cell.step - 1, |step| cone.on(step)) {
            let checkpoint = checkpoints.before(cell.step - 1);
            if waits(&search, cell, checkpoint)
                && checkpoints.total(&pass, checkpoint, cell.state, cell.place) == cell.total
            {
                let duration = (cell.step - checkpoint) as u32;
                trail.arrive(
                    cell.step,
                    Arrival { place: cell.place as u32, duration, is_new: false, label: ArcLabel::Outside },
                );
                cell.step = checkpoint;
                continue;
            }
            if schedule.uses_cones {
                let height = cell.step - checkpoint + model.depth() - 1;
                cone.grow(model, layout, (cell.step, cell.place), height, model.places / 4);
            }
            checkpoints.replay(&mut pass, cell.step - 1, |step| cone.on(step))?;
        }
        if schedule.segment.is_none() && reads_whole_rows && cell.step >= ROWS_AHEAD {
            let row = pass.frames.from(cell.step - ROWS_AHEAD, layout.start_of(cell.state));
            row.iter().take(model.places.min(MOST_AHEAD)).step_by(T::LANES).for_each(|total| prefetch(total));
        }
        if cell.step < known.0 || cell.state != known.1 {
            let (steps, stage) = search.timetable.run_on(cell.step, &mut near);
            known = (steps.start, cell.state, model.arcs_into(search.timetable.stages()[stage].arcs, cell.state));
        }
        let (way, before) = way_in(&pass, &checkpoints, known.2, cell);
        let (place, duration) = (cell.place as u32, (cell.step - before.step) as u32);
        trail.arrive(cell.step, Arrival { place, duration, is_new: way.kind != ArcKind::Stay, label: way.label });
        if way.kind == ArcKind::Begin {
            return Ok(Some(finish.total));
        }
        cell = before;
    }
}

/// Whether waiting in this cell since `checkpoint` is free, and wins every tie. If so, its total never fell in that
/// time; so if it has not risen either, the path did wait, and the segment need not be computed again.
fn waits<T: Value>(search: &Search<T>, cell: Waypoint<T>, checkpoint: usize) -> bool {
    let model = search.model();
    let wait =
        StateArc { from: cell.state, to: cell.state, kind: ArcKind::Stay, offset: T::ZERO, label: ArcLabel::Outside };
    let (mut step, mut near) = (checkpoint + 1, 0);
    let mut stages = std::iter::from_fn(|| {
        let (steps, stage) = (step <= cell.step).then(|| search.timetable.run_on(step, &mut near))?;
        step = steps.end;
        Some(&search.timetable.stages()[stage])
    });
    !model.ties.go_by_place()
        && model.states[cell.state].is_none()
        && model.stay_weight(cell.place) == T::ZERO
        && stages
            .all(|stage| stage.admits(cell.place) && model.arcs_into(stage.arcs, cell.state).first() == Some(&wait))
}

/// The best way into a reachable cell, and the cell that it comes from. It compares the very sums that the forward pass
/// made, and never subtracts, so rounding cannot mislead it.
#[inline]
fn way_in<'m, T: Value>(
    pass: &Pass<T>,
    checkpoints: &Checkpoints<T>,
    ways_in: &'m [StateArc<T>],
    cell: Waypoint<T>,
) -> (&'m StateArc<T>, Waypoint<T>) {
    let (model, mut best, mut best_total) = (pass.search.model(), (&ways_in[0], cell), T::NONE);
    for way in ways_in {
        let Some(step) = cell.step.checked_sub(model.duration(way.kind)) else { continue };
        let row = checkpoints.row(pass, step, if way.kind == ArcKind::Begin { way.to } else { way.from });
        let (total, place) = match way.kind {
            ArcKind::Begin => (model.begin_weight(cell.place).plus(way.offset), cell.place),
            ArcKind::Stay => (row.at(cell.place).plus(model.stay_weight(cell.place)).plus(way.offset), cell.place),
            ArcKind::Move(graph) if model.ties == Ties::HighestSource => {
                model.graphs[graph].highest_best_source(cell.place, row, way.offset)
            }
            ArcKind::Move(graph) => {
                model.graphs[graph].best_source(cell.place, row, way.offset, best_total, pass.search.settings.backend)
            }
        };
        let wins_tie = total == best_total && model.ties.rank(place) < model.ties.rank(best.1.place);
        if total.is_reachable() && (total > best_total || wins_tie) {
            let before = if way.kind == ArcKind::Begin {
                cell
            } else {
                Waypoint { step, state: way.from, place, total: row.at(place) }
            };
            (best, best_total) = ((way, before), total);
        }
    }
    assert!(best_total.is_reachable(), "a reachable cell has a way in");
    best
}
