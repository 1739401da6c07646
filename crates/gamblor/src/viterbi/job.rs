//! One call: its rules settled, and its sequences handed to the kernel a group of like ones at a time.

use std::collections::HashMap;
use std::ops::Range;

use bytesize::ByteSize;
use gamblor_kernel::{Backend, Forced, Observed, Settings, Stage, Stop, Timetable, Trellis};

use super::automaton::DecoderAutomaton;
use super::rows::{Alike, MatrixStack, Scores};
use super::stays::Limits;
use super::{Decoder, Sequences};
use crate::message::{counted, listed};
use crate::problem::ResolvedRules as Terms;
use crate::stop::carried;
use crate::table::Reader;
use crate::{Error, ErrorKind, Message, Place, Places, Result, Rules, Shell, Step, Table};

/// Sequences are grouped within about this many cells of the table, so that a source's blocks are fetched only once.
const NEARBY_CELLS: usize = 1 << 20;

pub(super) struct DecodingJob<'a> {
    decoder: &'a Decoder,
    sequences: Sequences<'a>,
    /// The rows of each sequence.
    pub(super) spans: Vec<Range<usize>>,
    start: Option<Vec<usize>>,
    end: Option<Vec<usize>>,
    /// Each step and state, sorted.
    pins: Vec<(usize, usize)>,
    min_stay: usize,
    max_moves: usize,
    reader: Reader<'a>,
    stack: Option<Reader<'a>>,
}

impl<'a> DecodingJob<'a> {
    pub(super) fn new(decoder: &'a Decoder, sequences: Sequences<'a>, rules: &Rules) -> Result<Self> {
        let (table, states, resources) = (sequences.table, decoder.states(), &decoder.resources);
        match (&decoder.emission, table.places.count()) {
            (None, found) if found != states => {
                return Err(Error::input(format!(
                    "the model has {states} states, but the probabilities are for {found}"
                )));
            }
            (Some((columns, needed)), found) if found < *needed => {
                let state = columns.iter().take_while(|&&column| (column as usize) < found).count();
                let (column, found) = (columns[state], counted(found, "column"));
                return Err(Error::input(format!(
                    "`emission[{state}]` is {column}, but the probabilities have {found}"
                )));
            }
            _ => {}
        }
        let spans = sequences.spans()?;
        sequences.check_matrices(decoder.stack.as_ref(), &spans)?;
        let (reader, stack) = (
            Reader::new(table, table.steps(), resources),
            decoder.stack.as_ref().map(|stack| Reader::new(stack, stack.steps(), resources)),
        );
        let (start, end, pins) = (None, None, Vec::new());
        let job =
            Self { decoder, sequences, spans, start, end, pins, min_stay: 1, max_moves: usize::MAX, reader, stack };
        if *rules == Rules::new() && !table.is_puzzle { Ok(job) } else { job.under(rules) }
    }

    fn under(self, rules: &Rules) -> Result<Self> {
        let Rules { start, end, pins, min_stay, max_moves, .. } = rules.clone();
        if (Rules { start, end, pins, min_stay, max_moves, ..Rules::new() }) != *rules {
            return Err(Error::worded(|shell| {
                let options = ["start", "end", "pin", "min-stay", "max-moves"].map(|option| shell.option(option));
                format!("a decoder takes no rules but {}", listed(options))
            }));
        }
        // Rules name states, which with shared columns are not the table's places.
        let table = self.sequences.table;
        let places = self.decoder.emission.as_ref().map(|_| Places::numbered(self.decoder.states(), 1));
        let of_states = places.map(|places| Table { places, ..table.clone() });
        let Terms { start, end, pins, min_stay, max_moves, .. } =
            crate::problem::resolve(rules, of_states.as_ref().unwrap_or(table), crate::problem::Stepping::Fixed)?.0;
        if let Some((&(step, _), steps)) =
            pins.last().zip(self.sequences.padded).filter(|(pin, steps)| pin.0.0 >= *steps)
        {
            return Err(Error::input(format!("`pin`: there is no step {}: they run from 0 to {}", step.0, steps - 1)));
        }
        let states = |places: Vec<Place>| places.into_iter().map(|place| place.0).collect();
        let pins = pins.into_iter().map(|(step, place)| (step.0, place.0)).collect();
        Ok(Self { start: start.map(states), end: end.map(states), pins, min_stay, max_moves, ..self })
    }

    /// The pins of one sequence, and what is to be taken off their steps.
    fn pins(&self, sequence: usize) -> (&[(usize, usize)], usize) {
        let span = &self.spans[sequence];
        let steps = if self.sequences.padded.is_some() { 0..span.len() } else { span.clone() };
        let [first, end] = [steps.start, steps.end].map(|step| self.pins.partition_point(|pin| pin.0 < step));
        (&self.pins[first..end], steps.start)
    }

    /// Calls `solve` with each group of sequences that have one timetable. Those with no steps are in none.
    pub(super) fn for_each_group(&self, mut solve: impl FnMut(&[usize]) -> Result<()>) -> Result<()> {
        let (spans, may_differ) = (&self.spans, self.sequences.padded.is_none() && !self.pins.is_empty());
        let (mut all, mut keys) = (Vec::with_capacity(spans.len()), Vec::new());
        let is_alone = |sequence: usize| may_differ && !self.pins(sequence).0.is_empty();
        let (nearby, mut first) = (NEARBY_CELLS.div_ceil(self.sequences.table.places.count()), 0);
        while let Some(span) = spans.get(first) {
            let near = &spans[first..first + spans[first..].partition_point(|later| later.start < span.start + nearby)];
            // Each key is a length, and then a position among these.
            let key =
                |(index, span): (u64, &Range<usize>)| (!span.is_empty()).then(|| (span.len() as u64) << 32 | index);
            keys.extend((0..).zip(near).filter_map(key));
            keys.sort_unstable();
            all.extend(keys.drain(..).map(|key| first + key as u32 as usize));
            first += near.len();
        }
        all.chunk_by(|&a, &b| spans[a].len() == spans[b].len() && !is_alone(a) && !is_alone(b)).try_for_each(&mut solve)
    }

    /// Puts a question about one group to the kernel. It is also given the first row of each sequence.
    pub(super) fn ask<R>(
        &self,
        group: &[usize],
        question: impl FnOnce(&Trellis, Observed, &[usize]) -> Result<R, Stop>,
    ) -> Result<R> {
        let (steps, resources) = (self.spans[group[0]].len(), &self.decoder.resources);
        let limits = Limits::new(self.decoder, self.min_stay, self.max_moves, steps)?;
        let automaton = DecoderAutomaton::of(self.decoder, limits, steps).map_err(|stop| self.explain(stop, steps))?;
        let first_rows: Vec<usize> = group.iter().map(|&sequence| self.spans[sequence].start).collect();
        let alike = Alike { sequences: &self.sequences, steps, first_rows: &first_rows };
        let stack = self.stack.as_ref().map(|reader| MatrixStack { alike, reader });
        let observed = Observed {
            timetable: &self.timetable(&automaton, group[0]),
            rewards: &Scores { alike, reader: &self.reader, columns: automaton.columns.as_ref(), resources },
            matrices: stack.as_ref().map(|stack| stack as _),
            settings: Settings {
                backend: Backend::chosen(),
                threads: resources.thread_limit(),
                afford: &|bytes| resources.afford(bytes).is_ok(),
                forced: Forced::default(),
            },
        };
        question(&automaton.trellis, observed, &first_rows).map_err(|stop| self.explain(stop, steps))
    }

    fn timetable(&self, automaton: &DecoderAutomaton, sequence: usize) -> Timetable {
        let ((mut pins, origin), last) = (self.pins(sequence), self.spans[sequence].len() - 1);
        let (mut timetable, mut pinned) = (Timetable::default(), HashMap::new());
        let free = Stage { arcs: 1, ..Stage::default() };
        let between = timetable.add(free.clone());
        while timetable.steps() <= last {
            let next = if timetable.steps() == 0 { 0 } else { pins.first().map_or(last, |pin| pin.0 - origin) };
            timetable.push(between, next - timetable.steps());
            let here = pins.split_off(..pins.partition_point(|pin| pin.0 - origin == next)).unwrap_or_default();
            let mut gate = self.start.clone().filter(|_| next == 0);
            for &(_, state) in here {
                gate.get_or_insert_with(|| vec![state]).retain(|&admitted| admitted == state);
            }
            let mut stage = Stage { gate: gate.as_ref().map(|states| automaton.places(states)), ..free.clone() };
            stage.arcs = next.min(1);
            if next == last {
                stage.final_states = automaton.final_states.clone();
                stage.final_places = self.end.as_ref().map(|states| automaton.places(states));
            }
            let stage = match next == 0 || next == last {
                true => timetable.add(stage),
                false => *pinned.entry(gate).or_insert_with(|| timetable.add(stage)),
            };
            timetable.push(stage, 1);
        }
        timetable
    }

    /// The rules that were stated, of those that multiply the work, or of all.
    fn stated(&self, shell: Shell, with_gates: bool) -> String {
        let Decoder { min_stay, max_stay, .. } = self.decoder;
        let rules = [
            ("start", with_gates && self.start.is_some()),
            ("end", with_gates && self.end.is_some()),
            ("pin", with_gates && !self.pins.is_empty()),
            ("min-stay", self.min_stay > 1 || *min_stay != [1]),
            ("max-stay", *max_stay != [usize::MAX]),
            ("max-moves", self.max_moves < usize::MAX),
        ];
        listed(rules.into_iter().filter(|rule| rule.1).map(|rule| shell.option(rule.0)))
    }

    /// Fails on the first sequence that has no path, if that is an error.
    pub(super) fn insist(&self, scores: &[f64]) -> Result<()> {
        let impossible = scores.iter().position(|&score| score == f64::NEG_INFINITY);
        let Some(sequence) = impossible.filter(|_| self.sequences.insists()) else { return Ok(()) };
        let step = Step(self.ask(&[sequence], |trellis, observed, _| trellis.dead_end(observed))?);
        let wording = |shell: Shell| {
            let which = match self.spans.len() {
                1 => String::new(),
                _ => format!("sequence {sequence}, whose step 0 is row {}: ", self.spans[sequence].start),
            };
            let what = match self.stated(shell, true) {
                rules if rules.is_empty() => "no sequence of states is possible".to_owned(),
                rules => format!("no possible sequence of states obeys {rules}"),
            };
            format!("{which}{what}: no path gets past step {}", shell.step(step))
        };
        Err(Error::new(ErrorKind::NoLegalPlan, Message::new(wording)))
    }

    fn explain(&self, stop: Stop, steps: usize) -> Error {
        let bytes = match stop {
            Stop::Caller(error) => return carried(error),
            Stop::Memory(bytes) => ByteSize(bytes),
            Stop::TooNarrow => unreachable!("the scores set no limit"),
        };
        let size = format!("{} and {}", counted(steps, "step"), counted(self.decoder.states(), "state"));
        let budget = ByteSize(self.decoder.resources.budget());
        let wording = |shell: Shell| {
            let advice = match self.stated(shell, false) {
                rules if rules.is_empty() => String::new(),
                rules => format!("the work is multiplied by {rules}; loosen that, or "),
            };
            let memory = shell.option("memory");
            format!("decoding {size} needs about {bytes} of memory, but {budget} is at hand: {advice}raise {memory}")
        };
        Error::new(ErrorKind::TooLarge, Message::new(wording))
    }
}
