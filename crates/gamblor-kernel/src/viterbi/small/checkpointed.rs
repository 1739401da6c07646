//! One problem with a small frame. If its pointers or totals do not all fit, they are computed again from checkpoints.

use super::finish::PathEnd;
use super::pass::{PassSize, SmallPass};
use super::programs::Programs;
use crate::meter::Meter;
use crate::simd::Value;
use crate::stop::Stop;
use crate::viterbi::feed::{Direction, RewardFeed};
use crate::viterbi::frame_source::{FrameSource, StateRow};
use crate::viterbi::path::PathWriter;
use crate::viterbi::search::Search;

/// Frames are computed this many bytes at a time, which keeps them in the nearest cache.
const SPAN_BYTES: usize = 16 << 10;

/// But they are computed at least this many steps at a time.
const SHORTEST_SPAN: usize = 32;

/// Past this many bytes, pointers are kept a segment at a time. Each step is then computed twice.
const MOST_POINTERS: u64 = 256 << 20;

pub(crate) struct CheckpointedPass<'a, T: Value> {
    pass: SmallPass<'a, T>,
    feed: RewardFeed<'a, T>,
    meter: &'a Meter,
    /// The steps between checkpoints. The pass holds the pointers of one such segment.
    segment: usize,
    /// The history of the first step of each segment but the first, if the pass will ever go back.
    checkpoints: Option<Vec<T>>,
}

impl<'a, T: Value> CheckpointedPass<'a, T> {
    /// For the best total alone.
    pub(crate) fn for_a_total(search: Search<'a, T>, programs: Programs<T>, meter: &'a Meter) -> Result<Self, Stop> {
        let span = cached_span(&search, &programs);
        let size = PassSize { frames: span, pointers: span, work: search.steps() };
        Self::new(search, programs, meter, size, Direction::Forward)
    }

    /// For the best paths of this many problems, in turn.
    pub(crate) fn for_paths(
        search: Search<'a, T>,
        programs: Programs<T>,
        meter: &'a Meter,
        problems: usize,
    ) -> Result<Self, Stop> {
        let settings = search.settings;
        let all_pointers = (search.steps() * programs.most_pointers()) as u64;
        let keeps_all =
            settings.forced.segment.is_none() && all_pointers <= MOST_POINTERS && (settings.afford)(all_pointers);
        let segment =
            if keeps_all { search.steps() } else { balanced_segment(&search, &programs, programs.most_pointers())? };
        let size =
            PassSize { frames: cached_span(&search, &programs), pointers: segment, work: search.steps() * problems };
        let pass = Self::new(search, programs, meter, size, Direction::Forward)?;
        Ok(Self { checkpoints: Some(Vec::new()), ..pass })
    }

    /// For every step's totals. A backward pass, which has a reversed model, is read from its last step to its first.
    pub(crate) fn for_totals(
        search: Search<'a, T>,
        programs: Programs<T>,
        meter: &'a Meter,
        direction: Direction,
    ) -> Result<Self, Stop> {
        let step_bytes = programs.order.frame_len() * size_of::<T>() + programs.most_pointers();
        let segment = match direction {
            Direction::Forward => cached_span(&search, &programs),
            Direction::Backward => balanced_segment(&search, &programs, step_bytes)?,
        };
        let size = PassSize { frames: segment, pointers: segment, work: 0 };
        Self::new(search, programs, meter, size, direction)
    }

    fn new(
        search: Search<'a, T>,
        programs: Programs<T>,
        meter: &'a Meter,
        size: PassSize,
        direction: Direction,
    ) -> Result<Self, Stop> {
        Ok(Self {
            feed: RewardFeed::new(&search, direction, search.source.limit()),
            meter,
            segment: size.pointers,
            checkpoints: (direction == Direction::Backward).then(Vec::new),
            pass: SmallPass::new(search, programs, size)?,
        })
    }

    /// Starts again, for when the source has turned to another problem.
    pub(crate) fn restart(&mut self) -> &mut Self {
        self.feed.forget();
        if let Some(checkpoints) = &mut self.checkpoints {
            checkpoints.clear();
        }
        self.pass.rewind(0, None);
        self.pass.finishes.clear_from(0);
        self
    }

    pub(crate) fn best_total(&mut self) -> Result<Option<T>, Stop> {
        Ok(self.best_finish()?.map(|end| end.total))
    }

    /// Writes the best path, and returns its total.
    pub(crate) fn best_path(&mut self, writer: &mut impl PathWriter) -> Result<Option<T>, Stop> {
        let Some(end) = self.best_finish()? else { return Ok(None) };
        writer.finish(end.position.step, end.place as u32);
        let mut next = Some(end.position);
        while let Some(position) = next {
            if !self.pass.has_pointers_of(position.step) {
                self.compute_segment(position.step)?;
            }
            next = self.pass.pointer_table(position.step).follow(position, writer);
        }
        Ok(Some(end.total))
    }

    fn best_finish(&mut self) -> Result<Option<PathEnd<T>>, Stop> {
        self.compute_segment(self.pass.search.steps() - 1)?;
        Ok(self.pass.finishes.best(&self.pass.search)[0])
    }

    /// Computes the segment that holds `step`. It goes on from where the pass is, or back to the segment's checkpoint.
    fn compute_segment(&mut self, step: usize) -> Result<(), Stop> {
        let search = self.pass.search;
        let index = step / self.segment;
        if index * self.segment < self.pass.next_step {
            self.rewind_to_segment(index);
        }
        let end = search.steps().min((index + 1) * self.segment);
        while self.pass.next_step < end {
            let first = self.pass.next_step;
            if first.is_multiple_of(self.segment) {
                self.start_segment(first / self.segment);
            }
            let segment_end = (first / self.segment + 1) * self.segment;
            let until = end.min(segment_end).min(first + self.pass.frames.span);
            self.meter.tick(until - first, self.pass.programs.order.len, search.source)?;
            self.pass.advance(until, self.feed.padded_rows(first..until)?);
        }
        Ok(())
    }

    fn rewind_to_segment(&mut self, index: usize) {
        let len = self.pass.history().len();
        let history = match &self.checkpoints {
            Some(checkpoints) if index > 0 => Some(&checkpoints[(index - 1) * len..][..len]),
            _ => None,
        };
        self.pass.rewind(index * self.segment, history);
        self.pass.search.settings.count_replay();
    }

    /// Drops the pointers of the segment before. Saves a checkpoint, if the pass is here for the first time.
    fn start_segment(&mut self, index: usize) {
        self.pass.pointers.clear();
        let history = self.pass.history();
        if let Some(checkpoints) = &mut self.checkpoints
            && index == checkpoints.len() / history.len() + 1
        {
            checkpoints.extend_from_slice(history);
        }
    }
}

impl<T: Value> FrameSource<T> for CheckpointedPass<'_, T> {
    #[inline]
    fn seek(&mut self, step: usize) -> Result<(), Stop> {
        let is_held = (self.pass.frames.first_step..self.pass.next_step).contains(&step);
        if is_held { Ok(()) } else { self.compute_segment(step) }
    }

    #[inline]
    fn row(&self, step: usize, state: usize) -> StateRow<'_, T> {
        let (first, stride) = self.pass.programs.order.row(state);
        StateRow::new(&self.pass.frames.frame(step, 0)[first..], stride, None)
    }
}

/// How many steps' frames stay in the nearest cache.
fn cached_span<T: Value>(search: &Search<T>, programs: &Programs<T>) -> usize {
    let steps = SPAN_BYTES / size_of::<T>() / programs.order.frame_len();
    steps.max(SHORTEST_SPAN).max(search.model().depth()).min(search.steps())
}

/// The length at which one segment, with `step_bytes` for each step, takes as much room as all the checkpoints.
fn balanced_segment<T: Value>(search: &Search<T>, programs: &Programs<T>, step_bytes: usize) -> Result<usize, Stop> {
    let steps = search.steps();
    let checkpoint_bytes = search.model().depth() * programs.order.frame_len() * size_of::<T>();
    let segment = (steps * checkpoint_bytes / step_bytes.max(1)).isqrt().clamp(1, steps);
    search.settings.require_memory((segment * step_bytes + (steps / segment + 2) * checkpoint_bytes) as u64)?;
    Ok(search.settings.forced.segment.unwrap_or(segment))
}
