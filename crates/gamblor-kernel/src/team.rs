//! Who computes a step: the calling thread, or a crew that splits the places.
//!
//! Pruning makes a step's cost impossible to foresee, so the first few are timed. Only who does the work depends on that.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::layout::{Job, Layout, Summary, Workspace};
use crate::shape::BLOCK;
use crate::threads::Crew;
use crate::{Settings, Value};

/// How many steps are timed. The quickest counts, as the others may have met cold caches or an interrupt.
const TIMED_STEPS: usize = 12;

/// How much of each step, and of all the steps, a thread must take over to repay handing it out and starting it.
const STEP_PER_THREAD: Duration = Duration::from_micros(5);
const WORK_PER_THREAD: Duration = Duration::from_millis(2);

/// One thread's space, on cache lines of its own.
#[repr(align(128))]
struct Part<T>(Mutex<Workspace<T>>);

pub(crate) struct Team<'a, T: Value> {
    layout: &'a Layout<T>,
    settings: Settings<'a>,
    steps: usize,
    /// How many steps are still to be timed, and the quickest so far.
    trial: (usize, Duration),
    crew: Crew<Summary<T>>,
    parts: Vec<Part<T>>,
}

impl<'a, T: Value> Team<'a, T> {
    pub(crate) fn new(layout: &'a Layout<T>, steps: usize, settings: Settings<'a>) -> Self {
        let could_share = layout.vectors.len() >= 2 * BLOCK && settings.threads != Some(NonZeroUsize::MIN);
        let timed =
            if settings.forced.as_if_large { 1 } else { usize::from(could_share) * TIMED_STEPS.min(steps / 8 + 1) };
        let parts = vec![Part(Mutex::new(layout.workspace()))];
        Self { layout, settings, steps, trial: (timed, Duration::MAX), crew: Crew::new(1), parts }
    }

    #[inline]
    pub(crate) fn step(&mut self, job: &Job<T>) -> Summary<T> {
        let (layout, level) = (self.layout, self.settings.backend.level);
        if self.parts.len() > 1 && !job.vectors.is_empty() && std::ptr::eq(job.vectors, &layout.vectors[..]) {
            return self.share(*job);
        }
        let began = (self.trial.0 > 0).then(Instant::now);
        let summary = layout.step(level, job, self.parts[0].0.get_mut().unwrap_or_else(PoisonError::into_inner));
        if let Some(began) = began {
            self.note(began.elapsed());
        }
        summary
    }

    fn note(&mut self, time: Duration) {
        self.trial = (self.trial.0 - 1, self.trial.1.min(time));
        if let (0, step) = self.trial {
            let useful =
                step.div_duration_f64(STEP_PER_THREAD).min(step.div_duration_f64(WORK_PER_THREAD) * self.steps as f64);
            self.crew = Crew::new(self.settings.threads_for((useful as usize).min(self.layout.vectors.len() / BLOCK)));
            self.parts.resize_with(self.crew.size(), || Part(Mutex::new(self.layout.workspace())));
        }
    }

    /// Splits a step over every vector among the crew.
    #[allow(unsafe_code)]
    fn share(&mut self, job: Job<T>) -> Summary<T> {
        #[derive(Clone, Copy)]
        struct Shared<'a, T>(Job<'a, T>);
        // SAFETY: only the job's cells keep it from being `Sync`. A step reads earlier frames, which nobody writes, and
        // it reads and writes the new frame only within its own vectors. The layout lists each vector once, so the
        // pieces below are disjoint.
        unsafe impl<T: Sync> Sync for Shared<'_, T> {}

        let (layout, level, parts, shared) = (self.layout, self.settings.backend.level, &self.parts[..], Shared(job));
        let each = job.vectors.len().div_ceil(parts.len()).next_multiple_of(BLOCK);
        let part = move |index: usize| {
            let Shared(job) = { shared };
            let piece = job.vectors.chunks(each).nth(index).unwrap_or(&[]);
            layout.step(
                level,
                &Job { vectors: piece, ..job },
                &mut parts[index].0.lock().unwrap_or_else(PoisonError::into_inner),
            )
        };
        self.crew.run(&part, Summary::merged)
    }
}
