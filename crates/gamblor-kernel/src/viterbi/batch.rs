//! Many problems of one model and timetable: shared among threads, and if they are small, a vector of them at a time.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::meter::Meter;
use crate::settings::Settings;
use crate::simd::Value;
use crate::source::RewardRows;
use crate::stop::Stop;
use crate::viterbi::large::recover;
use crate::viterbi::search::Search;
use crate::viterbi::small::{Programs, Replay, SideBySide};
use crate::viterbi::traceback::path::Steps;

/// A thread takes problems about this many rewards at a time.
const CHUNK_CELLS: usize = 1 << 15;

/// The best paths of many problems, one problem after another.
#[derive(Clone, Debug, PartialEq)]
pub struct BatchPaths<T> {
    /// Each problem's total, which is unreachable if no path is legal.
    pub totals: Vec<T>,
    /// For each problem and step, the place, or −1.
    pub places: Vec<i32>,
    /// For each problem and step, whether it lies in a window.
    pub in_window: Vec<bool>,
}

/// The part of [`BatchPaths`] for some consecutive problems.
struct Chunk<'a, T> {
    first: usize,
    totals: &'a mut [T],
    trail: Steps<'a>,
}

impl<T> Chunk<'_, T> {
    /// The same problems, `size` at a time.
    fn split(&mut self, size: usize) -> impl Iterator<Item = Chunk<'_, T>> {
        let (first, Steps { steps, places, in_window }) = (self.first, &mut self.trail);
        let (steps, trails) = (*steps, places.chunks_mut(size * *steps).zip(in_window.chunks_mut(size * *steps)));
        let parts = (first..).step_by(size).zip(self.totals.chunks_mut(size)).zip(trails);
        parts.map(move |((first, totals), (places, in_window))| Chunk {
            first,
            totals,
            trail: Steps { steps, places, in_window },
        })
    }
}

/// One thread's way of solving.
enum Solver<'a, T: Value> {
    SideBySide(SideBySide<'a, T>),
    Small(Replay<'a, T>),
    Large,
}

pub(crate) fn best_paths<T: Value>(search: Search<T>, problems: usize) -> Result<BatchPaths<T>, Stop> {
    let (steps, settings, side_by_side) = (search.steps(), search.settings, SideBySide::programs(&search, problems));
    let in_turn = if side_by_side.is_none() { Programs::new(&search, false) } else { None };
    let size = CHUNK_CELLS.div_ceil(steps * search.model().places);
    let size = if side_by_side.is_some() { size.next_multiple_of(T::LANES) } else { size };
    // Large frames are taken one at a time, and each shares out its own steps.
    let threads = if size > 1 || in_turn.is_some() {
        settings.threads_for((problems / size / 4).max(problems * usize::from(size == 1)))
    } else {
        1
    };
    let settings = if threads > 1 { Settings { threads: 1.try_into().ok(), ..settings } } else { settings };

    let (mut totals, mut places, mut in_window) =
        (vec![T::NONE; problems], vec![0; problems * steps], vec![false; problems * steps]);
    let mut all =
        Chunk { first: 0, totals: &mut totals, trail: Steps { steps, places: &mut places, in_window: &mut in_window } };
    let queue = Mutex::new(Some(all.split(size)));
    let work = |is_caller: bool| {
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let source = &Within { source: search.source, problem: 0.into(), steps, problems, is_caller };
        let (search, meter) = (Search { source, settings, ..search }, Meter::new(steps));
        let solver = match (&side_by_side, &in_turn) {
            (Some(programs), _) => SideBySide::new(search, programs.clone(), problems).map(Solver::SideBySide),
            (_, Some(programs)) => Replay::for_paths(search, programs.clone(), &meter, problems).map(Solver::Small),
            _ => Ok(Solver::Large),
        };
        let outcome = solver.and_then(|mut solver| {
            std::iter::from_fn(|| queue().as_mut()?.next()).try_for_each(|chunk| solver.solve(search, source, chunk))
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
    drop(queue);
    Ok(BatchPaths { totals, places, in_window })
}

impl<T: Value> Solver<'_, T> {
    fn solve(&mut self, search: Search<T>, source: &Within<T>, mut chunk: Chunk<T>) -> Result<(), Stop> {
        source.problem.store(chunk.first, Relaxed);
        source.poll(0, 1)?;
        if let Self::SideBySide(solver) = self {
            let rewards = source.rows(0..chunk.totals.len() * search.steps())?;
            let vectors = rewards.chunks(T::LANES * search.steps() * search.model().places);
            return vectors
                .zip(chunk.split(T::LANES))
                .try_for_each(|(rewards, part)| solver.solve(rewards, part.totals, part.trail));
        }
        for Chunk { first, totals, mut trail } in chunk.split(1) {
            source.problem.store(first, Relaxed);
            let total = match self {
                Self::Small(replay) => replay.begin_again().best_path(&mut trail)?,
                _ => recover::best_path(search, &mut trail)?,
            };
            match total {
                Some(total) => totals[0] = total,
                None => trail.leave_out(),
            }
        }
        Ok(())
    }
}

/// The rewards from one problem on.
struct Within<'a, T> {
    source: &'a dyn RewardRows<T>,
    problem: AtomicUsize,
    steps: usize,
    problems: usize,
    /// Only the calling thread polls.
    is_caller: bool,
}

impl<T: Value> RewardRows<T> for Within<'_, T> {
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [T]>, Stop> {
        let first = self.problem.load(Relaxed) * self.steps;
        self.source.rows(first + steps.start..first + steps.end)
    }

    fn write_row(&self, step: usize, vectors: Option<&[u32]>, row: &mut Vec<T>) -> Result<bool, Stop> {
        self.source.write_row(self.problem.load(Relaxed) * self.steps + step, vectors, row)
    }

    fn block_steps(&self) -> usize {
        self.source.block_steps()
    }

    fn limit(&self) -> Option<T> {
        self.source.limit()
    }

    fn poll(&self, done: u64, total: u64) -> Result<(), Stop> {
        match self.problems {
            _ if !self.is_caller => Ok(()),
            1 => self.source.poll(done, total),
            problems => self.source.poll(self.problem.load(Relaxed) as u64, problems as u64),
        }
    }
}
