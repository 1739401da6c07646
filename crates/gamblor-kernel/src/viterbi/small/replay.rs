//! One problem with a small frame: feeding it rewards, and having any step's pointers or totals again.

use super::finish::PathEnd;
use super::pass::{Programs, Runner};
use super::walk::walk;
use crate::meter::Meter;
use crate::simd::Value;
use crate::stop::Stop;
use crate::viterbi::feed::Feed;
use crate::viterbi::layouts::StateRow;
use crate::viterbi::search::Search;
use crate::viterbi::totals::Totals;
use crate::viterbi::traceback::path::Trail;

/// Frames are computed this many bytes at a time, which keeps them in the nearest cache.
const SPAN_BYTES: usize = 16 << 10;

/// Past this many bytes, pointers are kept a segment at a time, at the price of computing each step twice.
const MOST_POINTERS: u64 = 256 << 20;

pub(crate) struct Replay<'a, T: Value> {
    pass: Runner<'a, T>,
    feed: Feed<'a, T>,
    meter: &'a Meter,
    /// The steps between checkpoints, and the history of each but step 0, if they are wanted.
    segment: usize,
    checkpoints: Option<Vec<T>>,
}

impl<'a, T: Value> Replay<'a, T> {
    fn new(pass: Runner<'a, T>, backwards: bool, meter: &'a Meter, segment: usize, saves: bool) -> Self {
        let feed = Feed::new(&pass.search, backwards, true);
        Self { pass, feed, meter, segment, checkpoints: saves.then(Vec::new) }
    }

    fn span(search: &Search<T>, programs: &Programs<T>) -> usize {
        (SPAN_BYTES / size_of::<T>() / programs.order.frame_len())
            .max(32)
            .max(search.model().depth())
            .min(search.steps())
    }

    /// The segment at which checkpoints take as much room as what is kept of one segment, at these bytes a step.
    fn balanced(search: &Search<T>, programs: &Programs<T>, kept: usize) -> Result<usize, Stop> {
        let history = search.model().depth() * programs.order.frame_len() * size_of::<T>();
        let segment = (search.steps() * history / kept.max(1)).isqrt().clamp(1, search.steps());
        let bytes = (segment * kept + (search.steps() / segment + 2) * history) as u64;
        if (search.settings.afford)(bytes) {
            Ok(search.settings.forced.segment.unwrap_or(segment))
        } else {
            Err(Stop::Memory(bytes))
        }
    }

    /// For the best total alone.
    pub(crate) fn for_a_total(search: Search<'a, T>, programs: Programs<T>, meter: &'a Meter) -> Result<Self, Stop> {
        let span = Self::span(&search, &programs);
        Ok(Self::new(Runner::new(search, programs, span, span, search.steps())?, false, meter, span, false))
    }

    /// For the best paths of this many problems, in turn.
    pub(crate) fn for_paths(
        search: Search<'a, T>,
        programs: Programs<T>,
        meter: &'a Meter,
        problems: usize,
    ) -> Result<Self, Stop> {
        let (all, span) = ((search.steps() * programs.pointers()) as u64, Self::span(&search, &programs));
        let keeps_all =
            search.settings.forced.segment.is_none() && all <= MOST_POINTERS && (search.settings.afford)(all);
        let segment = if keeps_all { search.steps() } else { Self::balanced(&search, &programs, programs.pointers())? };
        Ok(Self::new(
            Runner::new(search, programs, span, segment, search.steps() * problems)?,
            false,
            meter,
            segment,
            true,
        ))
    }

    /// For every step's totals: from first to last, or if the model is a reversed one, from last to first.
    pub(crate) fn for_totals(
        search: Search<'a, T>,
        programs: Programs<T>,
        meter: &'a Meter,
        is_reversed: bool,
    ) -> Result<Self, Stop> {
        let each = programs.order.frame_len() * size_of::<T>() + programs.pointers();
        let segment =
            if is_reversed { Self::balanced(&search, &programs, each)? } else { Self::span(&search, &programs) };
        Ok(Self::new(Runner::new(search, programs, segment, segment, 0)?, is_reversed, meter, segment, is_reversed))
    }

    /// For when the source has turned to another problem.
    pub(crate) fn begin_again(&mut self) -> &mut Self {
        self.feed.forget();
        self.checkpoints.iter_mut().for_each(Vec::clear);
        self.pass.rewind(0, None);
        self.pass.records.clear_from(0);
        self
    }

    /// Computes the segment that holds `step`, going on from where the pass is, or back to that segment's checkpoint.
    fn compute(&mut self, step: usize) -> Result<(), Stop> {
        let (steps, history, first) = (self.pass.search.steps(), self.pass.history().len(), step - step % self.segment);
        if first < self.pass.next {
            let saved = self.checkpoints.as_ref().zip((first / self.segment).checked_sub(1));
            self.pass.rewind(first, saved.map(|(saved, index)| &saved[index * history..][..history]));
            self.pass.search.settings.forced.witness.inspect(|witness| witness.see_replay());
        }
        let (end, cost) = (steps.min(first + self.segment), self.pass.programs.order.len);
        while self.pass.next < end {
            let next = self.pass.next;
            if next.is_multiple_of(self.segment) {
                self.pass.forget_pointers();
                if let Some(saved) =
                    self.checkpoints.as_mut().filter(|saved| next == (saved.len() / history + 1) * self.segment)
                {
                    saved.extend_from_slice(self.pass.history());
                }
            }
            let until = end.min(next + self.pass.span).min((next / self.segment + 1) * self.segment);
            self.meter.tick(until - next, cost, self.pass.search.source)?;
            self.pass.advance(until, self.feed.padded(next..until)?);
        }
        Ok(())
    }

    fn best_finish(&mut self) -> Result<Option<PathEnd<T>>, Stop> {
        self.compute(self.pass.search.steps() - 1)?;
        Ok(self.pass.records.best(&self.pass.search)[0])
    }

    pub(crate) fn best_total(&mut self) -> Result<Option<T>, Stop> {
        Ok(self.best_finish()?.map(|last| last.total))
    }

    /// Tells the trail of the best path, and returns its total.
    pub(crate) fn best_path(&mut self, trail: &mut impl Trail) -> Result<Option<T>, Stop> {
        let Some(last) = self.best_finish()? else { return Ok(None) };
        walk(self, Self::back_to, last, trail)?;
        Ok(Some(last.total))
    }

    /// The pass, once it holds this step's pointers.
    #[inline]
    fn back_to(&mut self, step: usize) -> Result<&Runner<'a, T>, Stop> {
        if !self.pass.has_pointers_of(step) {
            self.compute(step)?;
        }
        Ok(&self.pass)
    }
}

impl<T: Value> Totals<T> for Replay<'_, T> {
    #[inline]
    fn seek(&mut self, step: usize) -> Result<(), Stop> {
        if (self.pass.first_held..self.pass.next).contains(&step) { Ok(()) } else { self.compute(step) }
    }

    #[inline]
    fn row(&self, step: usize, state: usize) -> StateRow<'_, T> {
        let (first, stride) = self.pass.programs.order.row(state);
        StateRow::strided(&self.pass.frame(step)[first..], stride)
    }
}
