//! Many problems of one model: shared among threads, and if they are small, solved a vector of them at a time.

mod unrolled;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;

use unrolled::Unrolled;

use crate::layout::Layout;
use crate::{Model, Settings, Source, Stop, Value, recover};

/// A thread takes problems about this many rewards at a time.
const CHUNK_CELLS: usize = 1 << 15;

/// The best paths of many problems, one problem after another.
#[derive(Clone, Debug, PartialEq)]
pub struct Paths<T> {
    /// Each problem's total, which is unreachable if no path is legal.
    pub totals: Vec<T>,
    /// For each problem and step, the place, or −1.
    pub places: Vec<i32>,
    /// For each problem and step, whether it lies in a run of rewarded steps.
    pub rewarded: Vec<bool>,
}

/// The part of [`Paths`] for some consecutive problems.
struct Chunk<'a, T> {
    first: usize,
    totals: &'a mut [T],
    places: &'a mut [i32],
    rewarded: &'a mut [bool],
}

pub(crate) fn best_paths<T: Value>(
    model: &Model<T>,
    source: &dyn Source<T>,
    problems: usize,
    settings: Settings,
) -> Result<Paths<T>, Stop> {
    let (steps, cells) = (model.steps, model.steps * model.places);
    let unrolled = Unrolled::new(model).filter(|_| settings.forced.by_layer.is_none());
    let layout = Layout::choose(model, settings);
    let size = if unrolled.is_some() {
        CHUNK_CELLS.div_ceil(cells).next_multiple_of(T::LANES)
    } else {
        CHUNK_CELLS.div_ceil(cells)
    };
    // Large problems are taken one at a time, and each shares out its own steps.
    let threads = if size > 1 { settings.threads_for(problems / size / 4) } else { 1 };
    let settings = if threads > 1 { Settings { threads: 1.try_into().ok(), ..settings } } else { settings };

    let (mut totals, mut places, mut rewarded) =
        (vec![T::NONE; problems], vec![0; problems * steps], vec![false; problems * steps]);
    let parts = totals.chunks_mut(size).zip(places.chunks_mut(size * steps)).zip(rewarded.chunks_mut(size * steps));
    let chunks = parts.enumerate().map(|(index, ((totals, places), rewarded))| Chunk {
        first: index * size,
        totals,
        places,
        rewarded,
    });
    let queue = Mutex::new(Some(chunks));
    let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let work = |is_caller: bool| {
        let mut lanes = unrolled.as_ref().map(Unrolled::lanes);
        let next = || queue().as_mut()?.next();
        let outcome = std::iter::from_fn(next).try_for_each(|mut chunk| {
            let watched = Within { source, first: chunk.first, steps, problems, is_caller };
            watched.poll(0, 1)?;
            match &mut lanes {
                Some(lanes) => lanes.solve(
                    settings.backend,
                    &watched.rows(0..chunk.totals.len() * steps)?,
                    source.limit(),
                    &mut chunk,
                ),
                None => one_by_one(model, &layout, watched, settings, chunk),
            }
        });
        outcome.inspect_err(|_| *queue() = None)
    };
    thread::scope(|scope| {
        let helpers: Vec<_> =
            (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, || work(false)).ok()).collect();
        let outcome = work(true);
        helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .fold(outcome, Result::and)
    })?;
    Ok(Paths { totals, places, rewarded })
}

fn one_by_one<T: Value>(
    model: &Model<T>,
    layout: &Layout<T>,
    source: Within<T>,
    settings: Settings,
    chunk: Chunk<T>,
) -> Result<(), Stop> {
    let steps = chunk.places.chunks_mut(model.steps).zip(chunk.rewarded.chunks_mut(model.steps));
    for ((first, total), (places, rewarded)) in (chunk.first..).zip(chunk.totals).zip(steps) {
        places.fill(-1);
        if let Some(path) = recover::best_path(model, layout, &Within { first, ..source }, settings)? {
            *total = path.total;
            path.legs.iter().for_each(|leg| places[leg.first as usize..=leg.last as usize].fill(leg.place as i32));
            path.runs.into_iter().for_each(|run| rewarded[run].fill(true));
        }
    }
    Ok(())
}

/// The rewards from problem `first` on.
#[derive(Clone, Copy)]
struct Within<'a, T> {
    source: &'a dyn Source<T>,
    first: usize,
    steps: usize,
    problems: usize,
    /// Only the calling thread polls.
    is_caller: bool,
}

impl<T: Value> Source<T> for Within<'_, T> {
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [T]>, Stop> {
        self.source.rows(self.first * self.steps + steps.start..self.first * self.steps + steps.end)
    }

    fn block_steps(&self) -> usize {
        self.source.block_steps()
    }

    fn limit(&self) -> Option<T> {
        self.source.limit()
    }

    fn poll(&self, _: u64, _: u64) -> Result<(), Stop> {
        if self.is_caller { self.source.poll(self.first as u64, self.problems as u64) } else { Ok(()) }
    }
}
