//! One call: its sequences are checked, and handed to the kernel a group of like ones at a time.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use gamblor_kernel::{Observed, Settings, Stop, Trellis};

use super::decoder::Decoder;
use super::error::{DecodeError, Result};
use super::gates::Gates;
use super::logarithms::{IMPOSSIBLE, LogReader, with_masks};
use super::rows::{Group, PlaceScores, StepMatrices};
use super::sequences::{Arrangement, Sequences};
use super::spans::{MatrixChoice, Span, Spans};
use crate::{Error, ErrorKind};

/// The name under which the watcher hears of the work.
pub(super) const TASK: &str = "decoding";

/// The thread that asks the kernel a question.
#[derive(Clone, Copy)]
pub(super) enum Worker<'a> {
    /// The calling thread, with the whole job. The kernel may start more threads.
    Alone,
    /// One of several threads, each with some sequences.
    OneOf {
        threads: usize,
        /// For the calling thread, which alone tells the watcher: the row that it has come to.
        reported_row: Option<usize>,
        /// Is set when one of the threads fails.
        has_failed: &'a AtomicBool,
    },
}

pub(super) struct Job<'a> {
    pub(super) decoder: &'a Decoder,
    pub(super) sequences: Sequences<'a>,
    pub(super) spans: Vec<Span>,
    pub(super) gates: Gates,
    pub(super) observations: LogReader<'a>,
    pub(super) stack: Option<LogReader<'a>>,
    pub(super) matrix_choice: MatrixChoice<'a>,
}

impl<'a> Job<'a> {
    pub(super) fn new(decoder: &'a Decoder, sequences: Sequences<'a>) -> Result<Self> {
        let chain = &*decoder.chain;
        let observations = chain.reader(sequences.table, move |row| sequences.subscript(row))?;
        let spans = Spans::new(&sequences)?;
        let stack = chain.transitions.stack();
        Ok(Self {
            decoder,
            sequences,
            gates: Gates::new(sequences.pins, sequences.end, chain.states, spans.pinnable_steps)?,
            observations,
            stack: stack.map(|stack| stack.reader()),
            matrix_choice: MatrixChoice::new(&sequences, &spans, stack.map(|stack| stack.matrices()))?,
            spans: spans.all,
        })
    }

    pub(super) fn rows(&self) -> usize {
        self.sequences.table.rows
    }

    /// The steps by which pins know a sequence.
    pub(super) fn pinned_steps(&self, span: &Span) -> Range<usize> {
        if self.sequences.arrangement == Arrangement::EndToEnd { span.rows.clone() } else { 0..span.steps() }
    }

    pub(super) fn group<'g>(&'g self, members: &'g [usize]) -> Group<'g> {
        Group { members, spans: &self.spans }
    }

    /// Calls `solve` with each group among some sequences. Those with no steps are in no group.
    pub(super) fn for_each_group(
        &self,
        sequences: Range<usize>,
        mut solve: impl FnMut(Group) -> Result<()>,
    ) -> Result<()> {
        let steps = |sequence: usize| self.spans[sequence].steps();
        let has_own_pins = |sequence: usize| {
            let rows = self.spans[sequence].rows.clone();
            self.sequences.arrangement == Arrangement::EndToEnd && self.gates.pins_on(rows).next().is_some()
        };
        let mut by_length: Vec<(u32, usize)> = sequences
            .filter(|&sequence| steps(sequence) > 0)
            .map(|sequence| (steps(sequence) as u32, sequence))
            .collect();
        by_length.sort_by_key(|&(steps, _)| steps);
        let members: Vec<usize> = by_length.into_iter().map(|(_, sequence)| sequence).collect();
        let are_alike =
            |&one: &usize, &next: &usize| steps(one) == steps(next) && !has_own_pins(one) && !has_own_pins(next);
        members.chunk_by(are_alike).try_for_each(|members| solve(self.group(members)))
    }

    /// Puts a question about one group to the kernel.
    pub(super) fn ask<R>(
        &self,
        group: Group,
        worker: Worker,
        question: impl FnOnce(&Trellis, Observed) -> Result<R, Stop>,
    ) -> Result<R> {
        let resources = &self.decoder.resources;
        let steps = Some(group.steps());
        let automaton = self.decoder.automaton(steps)?;
        let matrices = self.stack.as_ref().map(|reader| StepMatrices { group, reader, choice: self.matrix_choice });
        let (threads, sharers) = match worker {
            Worker::Alone => (resources.thread_limit(), 1),
            Worker::OneOf { threads, .. } => (Some(NonZeroUsize::MIN), threads as u64),
        };
        let afford = |bytes: u64| resources.afford(bytes.saturating_mul(sharers)).is_ok();
        let observed = Observed {
            timetable: &self.gates.timetable(&automaton, self.pinned_steps(group.span(0))),
            rewards: &PlaceScores {
                group,
                reader: &self.observations,
                columns: automaton.columns.as_ref(),
                poll: &|done, total| self.poll(worker, done, total),
            },
            matrices: matrices.as_ref().map(|matrices| matrices as _),
            settings: Settings::new(threads, &afford),
        };
        question(&automaton.trellis, observed)
            .map_err(|stop| DecodeError::from_stop(stop, |bytes| self.decoder.too_large(steps, bytes)))
    }

    fn poll(&self, worker: Worker, done: u64, total: u64) -> Result<()> {
        let resources = &self.decoder.resources;
        match worker {
            Worker::Alone => Ok(resources.report(TASK, done, total)?),
            Worker::OneOf { has_failed, .. } if has_failed.load(Relaxed) => {
                Err(Error::new(ErrorKind::Cancelled, "another thread has failed").into())
            }
            Worker::OneOf { reported_row: Some(row), .. } => {
                Ok(resources.report(TASK, row as u64, self.rows() as u64)?)
            }
            Worker::OneOf { .. } => Ok(()),
        }
    }

    /// What reading took out of a sequence's masked rows and matrices.
    pub(super) fn masks(&self, span: &Span) -> Result<f64> {
        let of_matrices = |stack: &LogReader| stack.masks(self.matrix_choice.runs(span, span.transitions()));
        Ok(self.observations.masks(std::iter::once(span.rows.clone()))?
            + self.stack.as_ref().map_or(Ok(0.0), of_matrices)?)
    }

    /// The kernel's score of each sequence, as its user knows it. Fails if one has no path, and must have.
    pub(super) fn finish(&self, mut scores: Vec<f64>) -> Result<Vec<f64>> {
        let impossible = scores.iter().position(|&score| score == IMPOSSIBLE);
        if let Some(sequence) = impossible.filter(|_| self.sequences.requires_paths()) {
            let step =
                self.ask(self.group(&[sequence]), Worker::Alone, |trellis, observed| trellis.dead_end(observed))?;
            return Err(self.no_path(sequence, step));
        }
        for (score, span) in scores.iter_mut().zip(&self.spans) {
            *score = with_masks(*score, self.masks(span)?);
        }
        Ok(scores)
    }

    pub(super) fn no_path(&self, sequence: usize, step: usize) -> DecodeError {
        let which = match self.sequences.arrangement {
            _ if self.spans.len() == 1 => String::new(),
            Arrangement::EndToEnd => {
                format!("sequence {sequence}, whose step 0 is row {}: ", self.spans[sequence].rows.start)
            }
            _ => format!("sequence {sequence}: "),
        };
        let message = which + &self.decoder.no_path_message(self.gates.names(), step);
        DecodeError::NoPath { sequence, step, message }
    }
}
