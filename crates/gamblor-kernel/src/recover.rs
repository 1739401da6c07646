//! Walking the best path back from its finish. Every tie is decided here.

use std::ops::RangeInclusive;

use crate::checkpoints::Checkpoints;
use crate::cone::Cone;
use crate::finish::Finishes;
use crate::layout::Layout;
use crate::pass::{Meter, Pass};
use crate::schedule::Schedule;
use crate::source::Feed;
use crate::{Model, Settings, Source, Stop, Ties, Transition, Value, Way, forward};

/// A run of steps at one place. Steps between two legs are in transit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    /// The place.
    pub place: u32,
    /// The first step there.
    pub first: u32,
    /// The last step there.
    pub last: u32,
}

/// The best way through a model.
#[derive(Clone, Debug, PartialEq)]
pub struct Path<T> {
    /// Its total.
    pub total: T,
    /// Where it goes, from the first step to the last.
    pub legs: Vec<Leg>,
    /// Its runs of rewarded steps, in order.
    pub runs: Vec<RangeInclusive<usize>>,
}

/// A cell on the path.
#[derive(Clone, Copy)]
struct Cell<T> {
    step: usize,
    layer: usize,
    place: usize,
    total: T,
}

pub(crate) fn best_path<T: Value>(
    model: &Model<T>,
    layout: &Layout<T>,
    source: &dyn Source<T>,
    settings: Settings,
) -> Result<Option<Path<T>>, Stop> {
    let (schedule, finishes) = (Schedule::new(model, layout, true, settings)?, Finishes::new(model));
    let (meter, feed) =
        (Meter::new(model.steps * schedule.passes()), Feed::new(source, model.steps, model.places, false));
    let mut pass = Pass::new((model, layout), feed, schedule.frames, &meter, settings)?;
    let mut checkpoints = Checkpoints::new(&pass, schedule)?;
    let Some(finish) = forward::run(&mut pass, &finishes, settings, |pass, step| checkpoints.offer(pass, step))? else {
        return Ok(None);
    };

    if !checkpoints.recall(&mut pass, finish.step, |_| None) {
        // The whole of the last segment would take as much room as all the checkpoints, and its cone is cheap.
        if schedule.uses_cones {
            checkpoints.revisit(&mut pass, finish.step)?
        } else {
            checkpoints.replay(&mut pass, finish.step, |_| None)?
        }
    }
    let (layer, place) = finish.cell(&pass, &finishes);
    let mut cell = Cell { step: finish.step, layer, place, total: finish.total };
    let (ways_in, mut cone) = (model.ways_in(), Cone::default());
    let (mut legs, mut leg_last, mut runs, mut run_last) = (Vec::new(), model.steps - 1, Vec::new(), finish.step);
    while cell.step > 0 {
        if !checkpoints.recall(&mut pass, cell.step - 1, |step| cone.on(step)) {
            let checkpoint = checkpoints.before(cell.step - 1);
            if waits(model, ways_in[cell.layer], cell, checkpoint)
                && checkpoints.total(&pass, checkpoint, cell.layer, cell.place) == cell.total
            {
                cell.step = checkpoint;
                continue;
            }
            if schedule.uses_cones {
                cone.grow(
                    model,
                    layout,
                    (cell.step, cell.place),
                    cell.step - checkpoint + model.depth() - 1,
                    model.places / 4,
                );
            }
            checkpoints.replay(&mut pass, cell.step - 1, |step| cone.on(step))?;
        }
        let (way, before) = way_in(&pass, ways_in[cell.layer], cell);
        if way.way != Way::Stay {
            legs.push(Leg { place: cell.place as u32, first: cell.step as u32, last: leg_last as u32 });
            leg_last = before.step;
        }
        if !way.continues {
            runs.extend(model.layers[cell.layer].rewarded.then_some(cell.step..=run_last));
            run_last = before.step;
        }
        cell = before;
    }
    legs.push(Leg { place: cell.place as u32, first: 0, last: leg_last as u32 });
    runs.extend(model.layers[cell.layer].rewarded.then_some(0..=run_last));
    legs.reverse();
    runs.reverse();
    Ok(Some(Path { total: finish.total, legs, runs }))
}

/// Whether waiting in this cell since `checkpoint` is free, and wins every tie. If so, its total never fell in that
/// time; so if it has not risen either, the path did wait, and the segment need not be computed again.
fn waits<T: Value>(model: &Model<T>, ways_in: &[Transition<T>], cell: Cell<T>, checkpoint: usize) -> bool {
    ways_in.first().is_some_and(|way| way.way == Way::Stay && way.from == cell.layer)
        && model.ties == Ties::FirstListed
        && !model.layers[cell.layer].rewarded
        && model.stay_weight(cell.place) == T::ZERO
        && model.gate_before(cell.step) <= checkpoint
}

/// The best way into a reachable cell, and the cell that it comes from. It compares the very sums that the forward pass
/// made, and never subtracts, so rounding cannot mislead it.
#[inline]
fn way_in<'m, T: Value>(pass: &Pass<T>, ways_in: &'m [Transition<T>], cell: Cell<T>) -> (&'m Transition<T>, Cell<T>) {
    let (model, clearance) = (pass.model, pass.model.clearance(cell.step));
    let (mut best, mut best_total) = ((&ways_in[0], cell), T::NONE);
    for way in ways_in.iter().filter(|way| clearance.allows(model.duration(way.way), way.continues)) {
        let step = cell.step - model.duration(way.way);
        let row = pass.layout.row(&pass.frames, step, way.from);
        let (total, place) = match way.way {
            Way::Stay => (row.at(cell.place).plus(model.stay_weight(cell.place)), cell.place),
            Way::Move(graph) => {
                let least = if way.transit == T::ZERO { best_total } else { T::NONE };
                model.graphs[graph].best_source(cell.place, row, least)
            }
        };
        let with_transit = total.plus(way.transit);
        let wins_tie = model.ties == Ties::LowestPlace && with_transit == best_total && place < best.1.place;
        if total.is_reachable() && (with_transit > best_total || wins_tie) {
            (best, best_total) = ((way, Cell { step, layer: way.from, place, total: row.at(place) }), with_transit);
        }
    }
    assert!(best_total.is_reachable(), "a reachable cell has a way in");
    best
}
