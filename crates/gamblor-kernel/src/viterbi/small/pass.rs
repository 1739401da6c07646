//! Running a timetable's programs one after another.
//!
//! Idle states earn nothing, so their totals are the same whatever the rewards. A pass has two ways to avoid computing
//! them again and again. It can wait until they *settle*, and then use programs that have them as constants. Or, for many
//! short problems, it can compile a program for each step on which they change.

use std::sync::Arc;

use super::finish::BestFinishes;
use super::frames::RecentFrames;
use super::pointers::PointerLog;
use super::programs::Programs;
use super::sweep::{SweepBuffers, sweep};
use crate::simd::Value;
use crate::stop::Stop;
use crate::viterbi::compile::compile_stage;
use crate::viterbi::search::Search;
use crate::viterbi::traceback::PointerTable;

/// Fewer steps than this would not repay compiling the programs again for settled idle states.
const STEPS_WORTH_SETTLING: usize = 512;

/// Compiling a program for each step is given up at this many programs.
const MOST_PROGRAMS: usize = 256;

/// How much a pass holds, and how much it will compute.
pub(super) struct PassSize {
    /// How many steps' frames it holds.
    pub(super) frames: usize,
    /// How many steps' pointers it holds.
    pub(super) pointers: usize,
    /// How many steps it will compute in all. If that is 0, every frame keeps its idle cells.
    pub(super) work: usize,
}

/// A program, and the step before which it stops.
#[derive(Clone, Copy)]
struct ProgramRun {
    program: u32,
    end: usize,
}

/// Idle totals that no longer change.
struct Settled<T> {
    /// The first step that need not compute them.
    since: usize,
    totals: Vec<T>,
    /// For each stage that has been met since, the index of the program that has these totals as constants.
    /// If that cannot be compiled, it is the index of the stage's full program.
    program_of_stage: Vec<Option<u32>>,
}

pub(super) struct SmallPass<'a, T: Value> {
    pub(super) search: Search<'a, T>,
    pub(super) programs: Programs<T>,
    pub(super) frames: RecentFrames<T>,
    pub(super) pointers: PointerLog,
    /// They are right once the last step has been computed, and until some step is computed again.
    pub(super) finishes: BestFinishes<T>,
    /// The step to compute next.
    pub(super) next_step: usize,
    run_hint: usize,
    /// The step from which the idle totals could settle.
    may_settle_from: usize,
    settled: Option<Settled<T>>,
    /// One for each step after [`compile_each_step`](Self::compile_each_step), and else none.
    step_programs: Vec<ProgramRun>,
}

impl<'a, T: Value> SmallPass<'a, T> {
    pub(super) fn new(search: Search<'a, T>, programs: Programs<T>, size: PassSize) -> Result<Self, Stop> {
        let model = search.model();
        let order = programs.order;
        let least_work = if search.settings.forced.as_if_large { 1 } else { STEPS_WORTH_SETTLING };
        let may_settle_from = if order.idle_len > 0 && size.work >= least_work {
            search.timetable.idle_uniform_from(model).max(model.depth())
        } else {
            usize::MAX
        };
        Ok(Self {
            frames: RecentFrames::new(order.frame_len(), model.depth(), size.frames),
            pointers: PointerLog::with_capacity(size.pointers * programs.most_pointers() + T::LANES)?,
            finishes: BestFinishes::new(order),
            next_step: 0,
            run_hint: 0,
            may_settle_from,
            settled: None,
            step_programs: Vec::new(),
            search,
            programs,
        })
    }

    /// The frames that the next step reads.
    pub(super) fn history(&self) -> &[T] {
        self.frames.history(self.next_step)
    }

    /// Goes back to a step whose history was saved, or with no history, to step 0.
    pub(super) fn rewind(&mut self, step: usize, history: Option<&[T]>) {
        self.next_step = step;
        self.frames.restart(step, history);
        self.pointers.clear();
    }

    #[inline]
    pub(super) fn has_pointers_of(&self, step: usize) -> bool {
        self.pointers.first_step().is_some_and(|first| (first..self.next_step).contains(&step))
    }

    /// The table that holds a step's pointers. The pass must have them.
    #[inline]
    pub(super) fn pointer_table(&self, step: usize) -> PointerTable<'_> {
        self.pointers.table(&self.programs, step)
    }

    /// Computes the steps before `until`, which must all fit in its frames. Their rewards have a vector of padding at
    /// each end.
    pub(super) fn advance(&mut self, until: usize, mut rewards: &[T]) {
        self.frames.make_room(self.next_step..until);
        while self.next_step < until {
            let run = self.next_run();
            let steps = self.next_step..run.end.min(until);
            let program = self.programs.get(run.program);
            let buffers = SweepBuffers {
                steps: steps.clone(),
                frames: self.frames.padded_from(steps.start),
                rewards,
                pointers: self.pointers.extend(steps.start, run.program, steps.len() * program.pointers),
                finishes: &mut self.finishes,
            };
            sweep(self.search.settings.backend.level, program, buffers);
            self.next_step = steps.end;
            rewards = &rewards[steps.len() * self.programs.order.row_len()..];
            if steps.end > self.may_settle_from && self.settled.is_none() {
                self.try_to_settle();
            }
        }
    }

    /// Runs every step once, and compiles it with the idle totals before it as constants. Later runs then never compute
    /// those. Every move must take one step, and the pass must not be one that settles.
    pub(super) fn compile_each_step(&mut self, any_rewards: &[T]) {
        let search = self.search;
        let order = self.programs.order;
        let mut program_of_step = Vec::new();
        let mut last_stage = usize::MAX;
        let mut last_idle = Vec::new();
        for step in 0..search.steps() {
            let (_, stage) = search.timetable.numbered_run_on(step, &mut self.run_hint);
            let idle = &self.history()[..order.idle_values()];
            if stage != last_stage || idle != last_idle {
                last_stage = stage;
                last_idle = idle.to_vec();
                let idle = (step > 0).then_some(&last_idle[..]);
                match compile_stage(search.model(), order, &search.timetable.stages()[stage], idle) {
                    Some(program) if self.programs.count() < MOST_PROGRAMS => self.programs.add(Arc::new(program)),
                    _ => return,
                };
            }
            program_of_step.push(self.programs.count() as u32 - 1);
            self.advance(step + 1, any_rewards);
        }
        for run in program_of_step.chunk_by(|one, next| one == next) {
            let end = self.step_programs.len() + run.len();
            self.step_programs.resize(end, ProgramRun { program: run[0], end });
        }
    }

    /// What to run from the next step on. It makes the history ready for that program.
    #[inline]
    fn next_run(&mut self) -> ProgramRun {
        let step = self.next_step;
        if let Some(&run) = self.step_programs.get(step) {
            return run;
        }
        let (steps, stage) = self.search.timetable.numbered_run_on(step, &mut self.run_hint);
        let full = ProgramRun { program: self.programs.of_stage(stage), end: steps.end };
        let Some(settled) = &mut self.settled else {
            // The idle cells are looked at ever less often, in case they never settle.
            let next_look = self.may_settle_from.max(step + step.saturating_sub(self.may_settle_from) / 8);
            return ProgramRun { end: full.end.min(next_look.saturating_add(1)), ..full };
        };
        if step < settled.since {
            return ProgramRun { end: full.end.min(settled.since), ..full };
        }
        // The last step may have a gate, or other finishes, so it computes every cell.
        let last_step = self.search.steps() - 1;
        if step < last_step {
            let program = settled.program(&self.search, &mut self.programs, stage);
            if program != full.program {
                return ProgramRun { program, end: full.end.min(last_step) };
            }
        }
        self.frames.restore_heads(step, &settled.totals);
        full
    }

    /// Notes that the idle totals have settled, if the last step has left them as they were in all of its history.
    fn try_to_settle(&mut self) {
        let idle = |back| &self.frames.frame(self.next_step - 1, back)[..self.programs.order.idle_values()];
        if self.next_step < self.search.steps() && (1..self.frames.depth + 1).all(|back| idle(back) == idle(0)) {
            let program_of_stage = vec![None; self.search.timetable.stages().len()];
            self.settled = Some(Settled { since: self.next_step, totals: idle(0).to_vec(), program_of_stage });
        }
    }
}

impl<T: Value> Settled<T> {
    /// A stage's entry in `program_of_stage`, which is compiled when it is first needed.
    #[inline]
    fn program(&mut self, search: &Search<T>, programs: &mut Programs<T>, stage: usize) -> u32 {
        *self.program_of_stage[stage].get_or_insert_with(|| {
            match compile_stage(search.model(), programs.order, &search.timetable.stages()[stage], Some(&self.totals)) {
                Some(program) => programs.add(Arc::new(program)),
                None => programs.of_stage(stage),
            }
        })
    }
}
