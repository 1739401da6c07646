//! The forward pass, which finds the best total and the step on which it is reached.

use std::ops::Range;

use crate::finish::Finishes;
use crate::front::Front;
use crate::layout::{Layout, Row};
use crate::pass::{Meter, Pass};
use crate::schedule::afford;
use crate::source::Feed;
use crate::{Model, Settings, Source, Stop, Ties, Value, Visitor};

/// Idle layers are tested for having settled once in this many steps, as the test reads them all.
const SETTLE_EVERY: usize = 8;

/// When the best path finishes.
#[derive(Clone, Copy)]
pub(crate) struct Finish<T> {
    pub(crate) total: T,
    pub(crate) step: usize,
    is_idle: bool,
}

/// Runs every step, calling `after` once each is computed.
pub(crate) fn run<T: Value>(
    pass: &mut Pass<T>,
    finishes: &Finishes,
    settings: Settings,
    mut after: impl FnMut(&Pass<T>, usize),
) -> Result<Option<Finish<T>>, Stop> {
    let (model, layout) = (pass.model, pass.layout);
    let (last, depth) = (model.steps - 1, model.depth());
    // A gate disturbs the idle layers, and then holds up the moves that would have crossed it.
    let calm_from = if layout.idle_len > 0 { model.gate_before(last) + depth } else { usize::MAX };
    let mut best = [true, false].map(|is_idle| Finish { total: T::NONE, step: 0, is_idle });
    pass.front = layout.is_spacious(model, settings).then(|| Front::new(model, layout, pass.frames.count())).flatten();
    for step in 0..=last {
        let mut totals = pass.advance(step, model.steps, None)?;
        let places = finishes.on(step);
        if places.is_some() || step == 0 || step == last || model.gate_on(step).is_some() {
            totals = best.map(|finish| best_cell(pass, step, places, finish.is_idle).map_or(T::NONE, |cell| cell.0));
        }
        for (best, total) in best.iter_mut().zip(totals) {
            if total > best.total {
                (best.total, best.step) = (total, step);
            }
        }
        if step >= calm_from && step < last && step.is_multiple_of(SETTLE_EVERY) && !pass.frames.is_settled() {
            try_to_settle(pass, step, depth);
        }
        after(pass, step);
    }
    pass.front = None;
    let [idle, other] = best;
    Ok(Some(if other.total > idle.total { other } else { idle }).filter(|finish| finish.total.is_reachable()))
}

fn try_to_settle<T: Value>(pass: &mut Pass<T>, step: usize, depth: usize) {
    let Pass { model, layout, frames, .. } = pass;
    if frames.is_steady(step, layout.idle_len, depth) {
        let uniform = |row: Row<T>| (1..model.places).all(|place| row.at(place) == row.at(0)).then(|| row.at(0));
        let uniform = (0..model.idle_layers).map(|layer| uniform(layout.row(frames, step, layer))).collect();
        frames.settle(step, layout.idle_len, uniform);
    }
}

impl<T: Value> Finish<T> {
    /// The layer and place in which the best path finishes. The pass must hold that whole step.
    pub(crate) fn cell(&self, pass: &Pass<T>, finishes: &Finishes) -> (usize, usize) {
        let cell = best_cell(pass, self.step, finishes.on(self.step), self.is_idle);
        cell.map(|(_, layer, place)| (layer, place)).expect("recomputing a step gives the same totals")
    }
}

/// The total, layer and place of the best cell among `places`, in the last layers that are idle or those that are not.
#[inline]
fn best_cell<T: Value>(
    pass: &Pass<T>,
    step: usize,
    places: Option<&[usize]>,
    is_idle: bool,
) -> Option<(T, usize, usize)> {
    let (model, count) = (pass.model, places.map_or(pass.model.places, <[usize]>::len));
    let mut best = (T::NONE, 0, 0);
    for &layer in model.last_layers.iter().filter(|&&layer| count > 0 && (layer < model.idle_layers) == is_idle) {
        let row = pass.layout.row(&pass.frames, step, layer);
        for place in (0..count).map(|index| places.map_or(index, |places| places[index])) {
            let total = row.at(place);
            if total > best.0 || (model.ties == Ties::LowestPlace && total == best.0 && place < best.2) {
                best = (total, layer, place);
            }
        }
    }
    best.0.is_reachable().then_some(best)
}

/// Runs `work` on a pass that keeps only the frames that the next step reads.
fn with_pass<T: Value, R>(
    (model, source, settings): (&Model<T>, &dyn Source<T>, Settings),
    steps: usize,
    work: impl FnOnce(&mut Pass<T>) -> Result<R, Stop>,
) -> Result<R, Stop> {
    let (layout, meter, frames) = (Layout::choose(model, settings), Meter::new(steps), model.depth() + 1);
    afford(&layout, frames, settings)?;
    let feed = Feed::new(source, model.steps, model.places, false);
    work(&mut Pass::new((model, &layout), feed, frames, &meter, settings)?)
}

pub(crate) fn best_total<T: Value>(
    model: &Model<T>,
    source: &dyn Source<T>,
    settings: Settings,
) -> Result<Option<T>, Stop> {
    let finish = with_pass((model, source, settings), model.steps, |pass| {
        run(pass, &Finishes::new(model), settings, |_, _| ())
    })?;
    Ok(finish.map(|finish| finish.total))
}

pub(crate) fn totals_so_far<T: Value>(
    model: &Model<T>,
    source: &dyn Source<T>,
    steps: Range<usize>,
    settings: Settings,
    visit: Visitor<T>,
) -> Result<(), Stop> {
    with_pass((model, source, settings), steps.end, |pass| {
        for step in 0..steps.end {
            pass.advance(step, steps.end, None)?;
            if steps.contains(&step) {
                let mut totals = vec![T::NONE; model.places];
                for layer in (0..model.layers.len()).filter(|&layer| model.layers[layer].rewarded) {
                    let row = pass.layout.row(&pass.frames, step, layer);
                    totals.iter_mut().enumerate().for_each(|(place, total)| *total = total.or_better(row.at(place)));
                }
                visit(step, &totals)?;
            }
        }
        Ok(())
    })
}
