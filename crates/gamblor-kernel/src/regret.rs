//! The best total through every cell: what leads up to it, plus what can follow.
//!
//! What can follow is a forward pass over the reversed model. That pass is the one with checkpoints, and its segments
//! are replayed from last to first, so that the rows come out in the order of time.

use crate::checkpoints::Checkpoints;
use crate::layout::Layout;
use crate::pass::{Meter, Pass};
use crate::schedule::Schedule;
use crate::source::Feed;
use crate::{Model, Settings, Source, Stop, Value, Visitor};

pub(crate) fn totals_through<T: Value>(
    model: &Model<T>,
    source: &dyn Source<T>,
    settings: Settings,
    visit: Visitor<T>,
) -> Result<(), Stop> {
    let (steps, places, reversed) = (model.steps, model.places, model.reversed());
    let (layout, reversed_layout) = (Layout::choose(model, settings), Layout::choose(&reversed, settings));
    let schedule = Schedule::new(&reversed, &reversed_layout, false, settings)?;
    let (meter, feed) = (Meter::new(steps * (1 + schedule.passes())), Feed::new(source, steps, places, true));
    let mut onward = Pass::new((&reversed, &reversed_layout), feed, schedule.frames, &meter, settings)?;
    let mut checkpoints = Checkpoints::new(&onward, schedule)?;
    for step in 0..steps {
        onward.advance(step, steps, None)?;
        checkpoints.offer(&onward, step);
    }

    let feed = Feed::new(source, steps, places, false);
    let mut so_far = Pass::new((model, &layout), feed, model.depth() + 1, &meter, settings)?;
    let mut totals = vec![T::NONE; places];
    for (step, mirrored) in (0..steps).zip((0..steps).rev()) {
        if !checkpoints.recall(&mut onward, mirrored, |_| None) {
            checkpoints.replay(&mut onward, mirrored, |_| None)?;
        }
        so_far.advance(step, steps, None)?;
        let rewards = so_far.feed.row(step, steps)?;
        totals.fill(T::NONE);
        for (index, layer) in model.layers.iter().enumerate() {
            let (before, after) =
                (layout.row(&so_far.frames, step, index), reversed_layout.row(&onward.frames, mirrored, index));
            for (place, total) in totals.iter_mut().enumerate() {
                let (before, after) = (before.at(place), after.at(place));
                if before.is_reachable() && after.is_reachable() {
                    // Both passes have added this cell's reward.
                    let after = if layer.rewarded { after.plus(rewards[place].negated()) } else { after };
                    *total = total.or_better(before.plus(after));
                }
            }
        }
        visit(step, &totals)?;
    }
    Ok(())
}
