//! Running a timetable's programs one after another, and keeping their pointers.

use std::cell::Cell;
use std::sync::Arc;

use super::cells::CellOrder;
use super::finish::BestFinishes;
use super::program::Program;
use super::sweep::{Room, sweep};
use crate::simd::{Buffer, Value};
use crate::stop::Stop;
use crate::viterbi::search::Search;

/// Fewer steps than this would not repay writing the programs again for settled idle states.
const WORTH_SETTLING: usize = 512;

/// A rehearsal gives up at this many programs.
const MOST_SCRIPTED: u32 = 256;

/// The programs of one timetable.
#[derive(Clone)]
pub(crate) struct Programs<T> {
    pub(super) order: CellOrder,
    pub(super) all: Vec<Arc<Program<T>>>,
    /// For each stage, its index in `all`; and the same for when the idle states have settled.
    of_stage: Vec<[Option<u32>; 2]>,
}

impl<T: Value> Programs<T> {
    /// `None` if the frame is not small enough for them to pay.
    pub(crate) fn new(search: &Search<T>, side_by_side: bool) -> Option<Self> {
        let compiler =
            search.prepared.compiler(side_by_side).filter(|compiler| side_by_side || compiler.pays(search))?;
        let stages = search.timetable.stages();
        let (mut all, mut of_stage) = (Vec::new(), vec![[None; 2]; stages.len()]);
        for (_, stage) in search.timetable.runs() {
            if let slot @ None = &mut of_stage[stage][0] {
                *slot = Some(all.len() as u32);
                all.push(compiler.program(search.model(), &stages[stage])?);
            }
        }
        Some(Self { order: compiler.order, all, of_stage })
    }

    /// The most pointers that a step leaves.
    pub(super) fn pointers(&self) -> usize {
        self.all.iter().map(|program| program.pointers).max().unwrap_or(0)
    }
}

/// Steps that ran one program, from `first` up to the next stretch.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub(super) first: u32,
    pub(super) program: u32,
    /// Where its pointers begin.
    pub(super) pointers: usize,
}

pub(super) struct Runner<'a, T: Value> {
    pub(super) search: Search<'a, T>,
    pub(super) programs: Programs<T>,
    depth: usize,
    /// A vector of padding, `depth` frames, `span` frames from step `first_held` on, and padding again.
    frames: Buffer<T>,
    pub(super) span: usize,
    pub(super) first_held: usize,
    /// The step to compute next, and a run of the timetable near it.
    pub(super) next: usize,
    near: usize,
    pub(super) pointers: Buffer<u8>,
    pointers_len: usize,
    stretches: Vec<Stretch>,
    /// The one last looked up.
    last_stretch: Cell<usize>,
    /// The step from which the idle cells are worth watching; and once they have settled, since when, and their totals.
    calm_from: usize,
    settled: Option<(usize, Vec<T>)>,
    /// If it has [rehearsed](Self::rehearse): for each step, its program and the step up to which that holds.
    script: Vec<(u32, usize)>,
    /// They are right once the last step has been computed, until some step is computed again.
    pub(super) records: BestFinishes<T>,
}

impl<'a, T: Value> Runner<'a, T> {
    /// It holds the frames of `span` steps and the pointers of `kept`. If it is to compute `work` steps in all, and that is
    /// many, it leaves the idle cells out of the frames once they settle.
    pub(super) fn new(
        search: Search<'a, T>,
        programs: Programs<T>,
        span: usize,
        kept: usize,
        work: usize,
    ) -> Result<Self, Stop> {
        let (model, order) = (search.model(), programs.order);
        let settles =
            order.idle_len > 0 && (work >= WORTH_SETTLING || (work > 0 && search.settings.forced.as_if_large));
        Ok(Self {
            depth: model.depth(),
            frames: Buffer::filled((model.depth() + span) * order.frame_len() + 2 * T::LANES, T::NONE),
            span,
            first_held: 0,
            next: 0,
            near: 0,
            pointers: Buffer::zeroed(kept * programs.pointers() + T::LANES)?,
            pointers_len: 0,
            stretches: Vec::new(),
            last_stretch: Cell::new(0),
            calm_from: if settles { search.timetable.calm_from(model).max(model.depth()) } else { usize::MAX },
            settled: None,
            script: Vec::new(),
            records: BestFinishes::new(order),
            search,
            programs,
        })
    }

    /// Where the frame of the step `back` before `step` begins.
    #[inline]
    fn start_of(&self, step: usize, back: usize) -> usize {
        T::LANES + (self.depth + step - self.first_held - back) * self.programs.order.frame_len()
    }

    #[inline]
    pub(super) fn frame(&self, step: usize) -> &[T] {
        &self.frames[self.start_of(step, 0)..][..self.programs.order.frame_len()]
    }

    /// The frames that the next step reads.
    pub(super) fn history(&self) -> &[T] {
        &self.frames[self.start_of(self.next, self.depth)..self.start_of(self.next, 0)]
    }

    /// Goes back to a step whose history was saved, or with none, to step 0.
    pub(super) fn rewind(&mut self, step: usize, history: Option<&[T]>) {
        (self.first_held, self.next) = (step, step);
        let frames = T::LANES..self.start_of(step, 0);
        match history {
            Some(history) => self.frames[frames].copy_from_slice(history),
            None => self.frames[frames].fill(T::NONE),
        }
        self.forget_pointers();
    }

    pub(super) fn forget_pointers(&mut self) {
        self.pointers_len = 0;
        self.stretches.clear();
    }

    pub(super) fn has_pointers_of(&self, step: usize) -> bool {
        self.stretches.first().is_some_and(|first| (first.first as usize..self.next).contains(&step))
    }

    /// The stretch that holds a step, which is most likely the one before the last that was asked for.
    #[inline]
    pub(super) fn stretch_on(&self, step: usize) -> Stretch {
        let (has_begun, last) = (|stretch: &Stretch| stretch.first as usize <= step, self.last_stretch.get());
        self.last_stretch.set(match self.stretches.get(last.wrapping_sub(1)..last + 1) {
            Some([before, last_one]) if has_begun(before) && !has_begun(last_one) => last - 1,
            _ => self.stretches.partition_point(has_begun) - 1,
        });
        self.stretches[self.last_stretch.get()]
    }

    /// Computes at most `span` steps, up to but not including `until`. Their rewards have a vector of padding at each end.
    pub(super) fn advance(&mut self, until: usize, mut rewards: &[T]) {
        if until > self.first_held + self.span {
            let history = self.start_of(self.next, self.depth)..self.start_of(self.next, 0);
            self.frames.copy_within(history, T::LANES);
            self.first_held = self.next;
        }
        while self.next < until {
            let (index, end) = self.choose(until);
            if self.stretches.last().is_none_or(|last| last.program != index) {
                self.stretches.push(Stretch { first: self.next as u32, program: index, pointers: self.pointers_len });
            }
            let (steps, start) = (end - self.next, self.start_of(self.next, self.depth) - T::LANES);
            let (program, frames) = (&self.programs.all[index as usize], &mut self.frames[start..]);
            let (pointers, records) = (&mut self.pointers[self.pointers_len..], &mut self.records);
            let room = Room { steps: self.next..end, frames, rewards, pointers, records };
            sweep(self.search.settings.backend.level, program, room);
            self.pointers_len += steps * program.pointers;
            (self.next, rewards) = (end, &rewards[steps * self.programs.order.row_len()..]);
            if end > self.calm_from && self.settled.is_none() {
                self.try_to_settle();
            }
        }
    }

    /// Runs every step once, and makes constants of the idle totals on each, as no rewards change them. Later runs then
    /// never compute those. Every move must take one step, and the idle states must not be left to settle.
    pub(super) fn rehearse(&mut self, any_rewards: &[T]) {
        let (search, order) = (self.search, self.programs.order);
        let (mut chosen, mut before, mut near) = (Vec::new(), (usize::MAX, Vec::new()), 0);
        for step in 0..search.steps() {
            let (stage, all) = (search.timetable.run_on(step, &mut near).1, self.programs.all.len() as u32);
            let now = (stage, self.history()[..order.idle_len * order.copies].to_vec());
            if now != before {
                let idle = (step > 0).then_some(&now.1[..]);
                let program = Program::new(search.model(), &order, &search.timetable.stages()[stage], idle);
                let Some(program) = program.filter(|_| all < MOST_SCRIPTED) else { return };
                self.programs.all.push(Arc::new(program));
            }
            chosen.push(self.programs.all.len() as u32 - 1);
            self.advance(step + 1, any_rewards);
            before = now;
        }
        for run in chosen.chunk_by(|a, b| a == b) {
            let end = self.script.len() + run.len();
            self.script.resize(end, (run[0], end));
        }
    }

    /// The program for the next step, and the step up to which it holds. It readies the history for that program.
    #[inline]
    fn choose(&mut self, until: usize) -> (u32, usize) {
        let (step, last) = (self.next, self.search.steps() - 1);
        if let Some(&(program, end)) = self.script.get(step) {
            return (program, end.min(until));
        }
        let (steps, stage) = self.search.timetable.run_on(step, &mut self.near);
        let plain = self.programs.of_stage[stage][0].expect("each run has its program");
        let end = steps.end.min(until);
        match &self.settled {
            // The idle cells are looked at ever less often, in case they never settle.
            None => {
                (plain, end.min(self.calm_from.max(step + step.saturating_sub(self.calm_from) / 8).saturating_add(1)))
            }
            &Some((since, _)) if step < since => (plain, end.min(since)),
            Some((_, idle)) => {
                let Programs { order, all, of_stage, .. } = &mut self.programs;
                let (model, folded) = (self.search.model(), &mut of_stage[stage][1]);
                // The last step may have a gate, or other finishes.
                let may_fold = step < last;
                if may_fold && folded.is_none() {
                    let program = Program::new(model, order, &self.search.timetable.stages()[stage], Some(idle));
                    *folded = Some(if program.is_some() { all.len() as u32 } else { plain });
                    all.extend(program.map(Arc::new));
                }
                if let Some(folded) = folded.filter(|&folded| may_fold && folded != plain) {
                    return (folded, end.min(last));
                }
                for back in 1..=self.depth {
                    let start = self.start_of(step, back);
                    self.frames[start..][..idle.len()].copy_from_slice(idle);
                }
                (plain, end)
            }
        }
    }

    fn try_to_settle(&mut self) {
        let (step, len) = (self.next - 1, self.programs.order.idle_len * self.programs.order.copies);
        let idle = |back| &self.frames[self.start_of(step, back)..][..len];
        if self.next < self.search.steps() && (1..=self.depth).all(|back| idle(back) == idle(0)) {
            self.settled = Some((self.next, idle(0).to_vec()));
        }
    }
}
