//! Forced alignment for connectionist temporal classification (CTC).

use bytesize::ByteSize;
use gamblor_kernel::{CtcOutcome, Settings, align_ctc};

use super::error::{DecodeError, Result, room_for};
use super::job::TASK;
use super::logarithms::{IMPOSSIBLE, LogReader, are_ordinary, check_not_swamped};
use super::rows::{Group, PlaceScores};
use super::sequences::Sequences;
use super::spans::{Span, Spans};
use crate::Resources;
use crate::message::counted;

/// The likeliest way to spell the targets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alignment {
    /// Each frame's label, which is a target or the blank. It is −1 in padding, and throughout a clip with no alignment.
    pub labels: Vec<i32>,
    /// That label's score on that frame. It is 0 in padding, and −∞ throughout a clip with no alignment.
    pub scores: Vec<f64>,
}

/// The likeliest label for each frame, among those that give the targets once repeats are merged and blanks dropped.
///
/// `clips` are frames × labels, and each has its own `targets`. Ties are decided as in torchaudio. Time is at most in
/// proportion to frames × targets, and far less if the scores are peaked and the targets are mostly right.
///
/// ```
/// use gamblor::Resources;
/// use gamblor::viterbi::{Sequences, forced_align};
///
/// let frames = [0.1, 0.9, 0.2, 0.8, 0.4, 0.6, 0.1, 0.9].map(f32::ln);
/// let alignment = forced_align(Sequences::new(&frames, 2), &[&[1, 1]], 0, &Resources::new())?;
/// assert_eq!(alignment.labels, [1, 1, 0, 1]);
/// # Ok::<(), gamblor::viterbi::DecodeError>(())
/// ```
///
/// # Errors
/// If the blank or a target is no label, a target is the blank, or a score is NaN or +∞. For a lone clip, also if its
/// frames are too few, or every alignment is impossible. Such a clip does not stop a batch.
pub fn forced_align(clips: Sequences, targets: &[&[usize]], blank: usize, resources: &Resources) -> Result<Alignment> {
    clips.table.check_shape("log_probs")?;
    if clips.has_gates() || clips.transition_index.is_some() {
        return Err(DecodeError::Value("an alignment takes no pins, last states or matrices".to_owned()));
    }
    let spans = Spans::new(&clips)?.all;
    check_targets(&clips, targets, spans.len(), blank)?;
    let position = |row, label| format!("`log_probs[{}, {label}]`", clips.subscript(row));
    let aligner =
        Aligner { reader: LogReader::new(clips.table, None, Box::new(position)), spans: &spans, blank, resources };
    let mut alignment = Alignment { labels: room_for(clips.table.rows, -1)?, scores: room_for(clips.table.rows, 0.0)? };
    for (clip, span) in spans.iter().enumerate() {
        let failure = match too_few_frames(span.steps(), targets[clip]) {
            Some(message) => Some(DecodeError::Shape(message)),
            None => aligner.align(clip, targets[clip], &mut alignment)?,
        };
        match failure {
            Some(error) if clips.requires_paths() => return Err(error),
            Some(_) => alignment.scores[span.rows.clone()].fill(IMPOSSIBLE),
            None => {}
        }
    }
    Ok(alignment)
}

fn check_targets(clips: &Sequences, targets: &[&[usize]], count: usize, blank: usize) -> Result<()> {
    let last = clips.table.columns - 1;
    if targets.len() != count {
        let found = counted(targets.len(), "row");
        return Err(DecodeError::Shape(format!(
            "`targets` has {found}, but `log_probs` has {}",
            counted(count, "clip")
        )));
    }
    if blank > last {
        return Err(DecodeError::Value(format!("`blank` is {blank}, but the labels run from 0 to {last}")));
    }
    for (clip, targets) in targets.iter().enumerate() {
        if let Some(index) = targets.iter().position(|&target| target > last || target == blank) {
            let position = if clips.is_batch() { format!("{clip}, {index}") } else { index.to_string() };
            // Python's padding is −1, so a huge label is shown as the negative number that it was.
            let target = targets[index].cast_signed();
            return Err(DecodeError::Value(format!(
                "`targets[{position}]` is {target}, but must be a label from 0 to {last}, and not the blank, {blank}"
            )));
        }
    }
    Ok(())
}

/// Each target needs a frame, and two equal ones in a row need a blank between them.
fn too_few_frames(frames: usize, targets: &[usize]) -> Option<String> {
    let repeats = targets.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let needed = targets.len() + repeats;
    (frames < needed).then(|| {
        let blanks =
            if repeats > 0 { format!(", and a blank in {}", counted(repeats, "repeat")) } else { String::new() };
        let targets = counted(targets.len(), "target");
        format!("{} are needed, for {targets}{blanks}, but there are only {frames}", counted(needed, "frame"))
    })
}

struct Aligner<'a> {
    reader: LogReader<'a>,
    spans: &'a [Span],
    blank: usize,
    resources: &'a Resources,
}

impl Aligner<'_> {
    /// Writes one clip's part of the alignment, or returns why it has none.
    fn align(&self, clip: usize, targets: &[usize], alignment: &mut Alignment) -> Result<Option<DecodeError>> {
        let rows = self.spans[clip].rows.clone();
        if rows.is_empty() {
            return Ok(None);
        }
        match self.search(clip, targets)? {
            CtcOutcome::Aligned(labels) => alignment.labels[rows.clone()].copy_from_slice(&labels),
            CtcOutcome::DeadEnd(step) => {
                let message = format!("no alignment gets past frame {step}: each has a label of probability 0");
                return Ok(Some(DecodeError::NoPath { sequence: clip, step, message }));
            }
        }
        let table = self.reader.table;
        for block in table.blocks(rows.clone()) {
            for (row, scores) in block.clone().zip(table.read(block)?.chunks(table.columns)) {
                alignment.scores[row] = scores[alignment.labels[row] as usize];
            }
        }
        if !are_ordinary(&alignment.scores[rows.clone()]) {
            for row in rows {
                check_not_swamped(self.reader.read(row..row + 1)?[alignment.labels[row] as usize])?;
            }
        }
        Ok(None)
    }

    fn search(&self, clip: usize, targets: &[usize]) -> Result<CtcOutcome> {
        let frames = self.spans[clip].steps();
        let scores = PlaceScores {
            group: Group { members: &[clip], spans: self.spans },
            reader: &self.reader,
            columns: None,
            poll: &|done, total| Ok(self.resources.report(TASK, done, total)?),
        };
        let afford = |bytes| self.resources.afford(bytes).is_ok();
        let settings = Settings::new(self.resources.thread_limit(), &afford);
        let too_large = |bytes| {
            DecodeError::TooLarge(format!(
                "aligning {} to {} needs about {} of memory, but {} is at hand: raise `memory`",
                counted(targets.len(), "target"),
                counted(frames, "frame"),
                ByteSize(bytes),
                ByteSize(self.resources.budget())
            ))
        };
        align_ctc(&scores, frames, targets, self.blank, settings)
            .map_err(|stop| DecodeError::from_stop(stop, too_large))
    }
}
