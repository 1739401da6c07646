//! Who computes a step: the calling thread, or a crew that splits the places.
//!
//! Pruning makes a step's cost impossible to foresee, and what it costs to hand work to another core differs tenfold
//! between machines. So some steps are timed alone, and then some with a crew, which is kept if it is faster. Only who
//! does the work depends on that.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use crate::parallel::Crew;
use crate::settings::Settings;
use crate::simd::Value;
use crate::viterbi::layouts::{Job, Layout, Summary, Workspace};
use crate::viterbi::shapes::BLOCK;

/// How many steps are timed alone, and with a crew, whose first steps wait for its threads to start.
const TIMED_ALONE: usize = 12;
const TIMED_TOGETHER: usize = 128;

/// How much of each step, and of all the steps, a thread must take over to be worth trying.
const STEP_PER_THREAD: Duration = Duration::from_micros(2);
const WORK_PER_THREAD: Duration = Duration::from_millis(5);

/// One thread's space, on cache lines of its own.
#[repr(align(128))]
struct Part<T>(Mutex<Workspace<T>>);

#[derive(Clone, Copy)]
enum TeamTrial {
    Alone,
    Together { to_beat: Duration },
    Over,
}

pub(crate) struct Team<'a, T: Value> {
    layout: &'a Layout<T>,
    settings: Settings<'a>,
    caller: ThreadId,
    steps: usize,
    trial: TeamTrial,
    /// What the trial's steps took, or would have taken over every vector.
    times: Vec<Duration>,
    crew: Crew<Summary<T>>,
    parts: Vec<Part<T>>,
}

impl<'a, T: Value> Team<'a, T> {
    pub(crate) fn new(layout: &'a Layout<T>, steps: usize, settings: Settings<'a>) -> Self {
        let could_share = layout.vectors.len() >= 2 * BLOCK && settings.threads != Some(NonZeroUsize::MIN);
        let trial = if could_share || settings.forced.as_if_large { TeamTrial::Alone } else { TeamTrial::Over };
        let parts = vec![Part(Mutex::new(layout.workspace()))];
        Self {
            layout,
            settings,
            caller: thread::current().id(),
            steps,
            trial,
            times: Vec::new(),
            crew: Crew::new(1),
            parts,
        }
    }

    #[inline(always)]
    pub(crate) fn step(&mut self, job: &Job<T>) -> Summary<T> {
        if let (TeamTrial::Over, [Part(alone)]) = (self.trial, &mut self.parts[..]) {
            let workspace = alone.get_mut().unwrap_or_else(PoisonError::into_inner);
            return self.layout.step(self.settings.backend.level, job, workspace);
        }
        self.time_or_share(job)
    }

    fn time_or_share(&mut self, job: &Job<T>) -> Summary<T> {
        let (layout, level) = (self.layout, self.settings.backend.level);
        let is_large = 8 * job.vectors.len() > layout.vectors.len();
        let began = (is_large && !matches!(self.trial, TeamTrial::Over)).then(Instant::now);
        let summary = match &mut self.parts[..] {
            [_, _, ..] if is_large => self.share(*job),
            parts => layout.step(level, job, parts[0].0.get_mut().unwrap_or_else(PoisonError::into_inner)),
        };
        if let Some(began) = began {
            self.note(began.elapsed().mul_f64(layout.vectors.len() as f64 / job.vectors.len() as f64));
        }
        summary
    }

    fn note(&mut self, time: Duration) {
        self.times.push(time);
        let (timed, is_forced) = (self.times.len(), self.settings.forced.as_if_large);
        self.trial = match self.trial {
            TeamTrial::Alone if is_forced || timed >= TIMED_ALONE.min(self.steps / 8 + 1) => {
                let step = self.typical_time();
                let useful = (step.div_duration_f64(STEP_PER_THREAD))
                    .min(step.div_duration_f64(WORK_PER_THREAD) * self.steps as f64);
                self.hire(self.settings.threads_for((useful as usize).min(self.layout.vectors.len() / BLOCK)));
                if is_forced || self.crew.size() == 1 { TeamTrial::Over } else { TeamTrial::Together { to_beat: step } }
            }
            TeamTrial::Together { to_beat } if timed >= TIMED_TOGETHER => {
                if self.typical_time() >= to_beat {
                    self.hire(1);
                }
                TeamTrial::Over
            }
            trial => trial,
        };
    }

    /// The lower quartile of the times, which it takes: slower steps may have met cold caches or an interrupt.
    fn typical_time(&mut self) -> Duration {
        let (quartile, mut times) = (self.times.len() / 4, std::mem::take(&mut self.times));
        *times.select_nth_unstable(quartile).1
    }

    fn hire(&mut self, threads: usize) {
        self.crew = Crew::new(threads);
        self.parts.resize_with(self.crew.size(), || Part(Mutex::new(self.layout.workspace())));
    }

    /// Splits a step among the crew.
    #[allow(unsafe_code)]
    fn share(&mut self, job: Job<T>) -> Summary<T> {
        #[derive(Clone, Copy)]
        struct SharedJob<'a, T>(Job<'a, T>);
        // SAFETY: only the job's cells keep it from being `Sync`. Every move takes a step or more, so what it leaves is an
        // earlier frame, which nobody writes. Each `Shape` promises to touch the new frame only within its own vectors,
        // and a layout that is not made of shapes lists none to share. A job lists no vector twice, so the pieces below
        // are disjoint.
        unsafe impl<T: Sync> Sync for SharedJob<'_, T> {}

        let (layout, level, parts, shared) =
            (self.layout, self.settings.backend.level, &self.parts[..], SharedJob(job));
        let each = job.vectors.len().div_ceil(parts.len()).next_multiple_of(BLOCK);
        let (witness, caller) = (self.settings.forced.witness, self.caller);
        let part = move |index: usize| {
            witness.filter(|_| thread::current().id() != caller).inspect(|witness| witness.see_help());
            let SharedJob(job) = { shared };
            let piece = job.vectors.chunks(each).nth(index).unwrap_or(&[]);
            layout.step(
                level,
                &Job { vectors: piece, ..job },
                &mut parts[index].0.lock().unwrap_or_else(PoisonError::into_inner),
            )
        };
        self.crew.run(&part, Summary::merged, witness.is_none())
    }
}
