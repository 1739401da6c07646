//! Many problems of one model and timetable: shared among threads, and if they are small, a vector of them at a time.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::compile::LaneUse;
use super::search::Search;
use super::small::{CheckpointedPass, LaneBatch, Programs};
use super::traceback::{StepwisePaths, trace_by_recomputing};
use crate::meter::Meter;
use crate::parallel::share_tasks;
use crate::simd::Value;
use crate::source::RewardRows;
use crate::stop::Stop;

/// A thread takes problems with about this many rewards at a time.
const CHUNK_CELLS: usize = 1 << 15;

/// A thread is worth starting for this many chunks.
const CHUNKS_PER_THREAD: usize = 4;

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
    first_problem: usize,
    totals: &'a mut [T],
    paths: StepwisePaths<'a>,
}

impl<T> Chunk<'_, T> {
    /// Takes up to this many problems off the front, if any are left.
    fn split_off(&mut self, problems: usize) -> Option<Self> {
        let count = problems.min(self.totals.len());
        if count == 0 {
            return None;
        }
        let first_problem = self.first_problem;
        self.first_problem += count;
        Some(Self { first_problem, totals: self.totals.split_off_mut(..count)?, paths: self.paths.split_off(count)? })
    }
}

/// How the problems of a batch are solved.
enum Method<T> {
    /// A vector of small problems at a time.
    InLanes(Programs<T>),
    /// One small frame at a time.
    Small(Programs<T>),
    /// One large frame at a time.
    Large,
}

impl<T: Value> Method<T> {
    fn choose(search: &Search<T>, problems: usize) -> Self {
        if let Some(programs) = LaneBatch::programs(search, problems) {
            return Self::InLanes(programs);
        }
        Programs::new(search, LaneUse::Cells).map_or(Self::Large, Self::Small)
    }

    /// How many problems a thread takes at a time.
    fn chunk_size(&self, search: &Search<T>) -> usize {
        let size = CHUNK_CELLS.div_ceil(search.steps() * search.model().places);
        if matches!(self, Self::InLanes(_)) { size.next_multiple_of(T::LANES) } else { size }
    }

    fn threads(&self, search: &Search<T>, problems: usize) -> usize {
        match (self, self.chunk_size(search)) {
            // Each of these problems shares its own steps among threads instead.
            (Self::Large, 1) => 1,
            (_, 1) => search.settings.threads_for(problems),
            (_, size) => search.settings.threads_for(problems / size / CHUNKS_PER_THREAD),
        }
    }
}

pub(super) fn best_paths<T: Value>(mut search: Search<T>, problems: usize) -> Result<BatchPaths<T>, Stop> {
    let steps = search.steps();
    let method = Method::choose(&search, problems);
    let chunk_size = method.chunk_size(&search);
    let threads = method.threads(&search, problems);
    if threads > 1 {
        search.settings.threads = Some(NonZeroUsize::MIN);
    }

    let mut totals = vec![T::NONE; problems];
    let mut places = vec![0; problems * steps];
    let mut in_window = vec![false; problems * steps];
    let paths = StepwisePaths { steps, places: &mut places, in_window: &mut in_window };
    let mut unsolved = Chunk { first_problem: 0, totals: &mut totals, paths };
    share_tasks(threads, std::iter::from_fn(|| unsolved.split_off(chunk_size)), |worker, chunks| {
        let worker = Worker { batch: search, problem: 0.into(), problems, polls: worker == 0 };
        match &method {
            Method::InLanes(programs) => worker.solve_in_lanes(programs.clone(), chunks),
            Method::Small(programs) => worker.solve_in_turn(Some(programs.clone()), chunks),
            Method::Large => worker.solve_in_turn(None, chunks),
        }
    })?;
    Ok(BatchPaths { totals, places, in_window })
}

type Chunks<'a, 'b, T> = &'a mut dyn Iterator<Item = Chunk<'b, T>>;

/// One thread's view of the batch. As a source, it has the rewards from the first step of its current problem on.
struct Worker<'a, T: Value> {
    batch: Search<'a, T>,
    problem: AtomicUsize,
    problems: usize,
    /// Only the calling thread polls.
    polls: bool,
}

impl<T: Value> Worker<'_, T> {
    fn start_chunk(&self, chunk: &Chunk<T>) -> Result<(), Stop> {
        self.problem.store(chunk.first_problem, Relaxed);
        self.poll(0, 1)
    }

    fn solve_in_lanes(&self, programs: Programs<T>, chunks: Chunks<T>) -> Result<(), Stop> {
        let mut lanes = LaneBatch::new(self.batch, programs, self.problems)?;
        let steps = self.batch.steps();
        for mut chunk in chunks {
            self.start_chunk(&chunk)?;
            let rewards = self.rows(0..chunk.totals.len() * steps)?;
            for rewards in rewards.chunks(T::LANES * steps * self.batch.model().places) {
                let Some(part) = chunk.split_off(T::LANES) else { break };
                lanes.solve(rewards, part.totals, part.paths)?;
            }
        }
        Ok(())
    }

    /// Solves one problem at a time, as a small frame if there are programs.
    fn solve_in_turn(&self, programs: Option<Programs<T>>, chunks: Chunks<T>) -> Result<(), Stop> {
        let search = Search { source: self, ..self.batch };
        let meter = Meter::new(search.steps());
        let mut small_pass = programs
            .map(|programs| CheckpointedPass::for_paths(search, programs, &meter, self.problems))
            .transpose()?;
        for mut chunk in chunks {
            self.start_chunk(&chunk)?;
            while let Some(Chunk { first_problem, totals, mut paths }) = chunk.split_off(1) {
                self.problem.store(first_problem, Relaxed);
                let total = match &mut small_pass {
                    Some(pass) => pass.restart().best_path(&mut paths)?,
                    None => trace_by_recomputing(search, &mut paths)?,
                };
                match total {
                    Some(total) => totals[0] = total,
                    None => paths.places.fill(-1),
                }
            }
        }
        Ok(())
    }

    fn first_row(&self) -> usize {
        self.problem.load(Relaxed) * self.batch.steps()
    }
}

impl<T: Value> RewardRows<T> for Worker<'_, T> {
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [T]>, Stop> {
        self.batch.source.rows(self.first_row() + steps.start..self.first_row() + steps.end)
    }

    fn write_row(&self, step: usize, vectors: Option<&[u32]>, row: &mut Vec<T>) -> Result<bool, Stop> {
        self.batch.source.write_row(self.first_row() + step, vectors, row)
    }

    fn block_steps(&self) -> usize {
        self.batch.source.block_steps()
    }

    fn limit(&self) -> Option<T> {
        self.batch.source.limit()
    }

    fn poll(&self, done: u64, total: u64) -> Result<(), Stop> {
        match self.problems {
            _ if !self.polls => Ok(()),
            1 => self.batch.source.poll(done, total),
            problems => self.batch.source.poll(self.problem.load(Relaxed) as u64, problems as u64),
        }
    }
}
