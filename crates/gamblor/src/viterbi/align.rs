//! Forced alignment for CTC: a chain of the targets, with a blank before, between and after them.

use super::rows::doubles;
use super::{Decoder, Sequences};
use crate::message::counted;
use crate::table::Reader;
use crate::{Error, Place, Resources, Result, Rules, Table};

/// The likeliest way to spell the targets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Alignment {
    /// Each frame's label, which is a target or the blank.
    pub labels: Vec<u32>,
    /// The logarithm of that label's probability on that frame.
    pub scores: Vec<f64>,
}

/// The likeliest label for each frame, among those that give `targets` once repeats are merged and blanks dropped.
/// `log_probabilities` is frames × labels. Time is in proportion to frames × targets.
///
/// ```
/// use gamblor::{Resources, Table, viterbi::forced_align};
///
/// let frames = Table::from_cells([0.1, 0.9, 0.2, 0.8, 0.4, 0.6, 0.1, 0.9].map(f64::ln).to_vec(), 2)?;
/// assert_eq!(forced_align(&frames, &[1, 1], 0, &Resources::new())?.labels, [1, 1, 0, 1]);
/// # Ok::<(), gamblor::Error>(())
/// ```
///
/// # Errors
/// If the blank or a target is no column, a target is the blank, or the frames are too few; and those of
/// [`Decoder::decode`].
pub fn forced_align(
    log_probabilities: &Table,
    targets: &[usize],
    blank: usize,
    resources: &Resources,
) -> Result<Alignment> {
    let (frames, columns) = (log_probabilities.steps(), log_probabilities.places.count());
    if blank >= columns {
        return Err(Error::input(format!("`blank` is {blank}, but the labels run from 0 to {}", columns - 1)));
    }
    if let Some(at) = targets.iter().position(|&target| target >= columns || target == blank) {
        let fault = if targets[at] == blank {
            "which is the blank".to_owned()
        } else {
            format!("but the labels run from 0 to {}", columns - 1)
        };
        return Err(Error::input(format!("`targets[{at}]` is {}, {fault}", targets[at])));
    }
    let repeats = targets.windows(2).filter(|pair| pair[0] == pair[1]).count();
    if frames < targets.len() + repeats {
        let (needed, targets) = (counted(targets.len() + repeats, "frame"), counted(targets.len(), "target"));
        let why = if repeats > 0 { format!(", and a blank in {}", counted(repeats, "repeat")) } else { String::new() };
        return Err(Error::input(format!("{needed} are needed, for {targets}{why}, but there are only {frames}")));
    }

    let labels: Vec<usize> = targets.iter().flat_map(|&target| [blank, target]).chain([blank]).collect();
    // Only a blank between two different targets may be skipped.
    let is_way = |&(from, to): &(usize, usize)| to < labels.len() && (to < from + 2 || labels[from] != labels[to]);
    let ways = (0..labels.len()).flat_map(|from| (from..from + 3).map(move |to| (from, to))).filter(is_way);
    let decoder = Decoder::sparse(ways.map(|(from, to)| (from, to, 0.0)), &vec![0.0; labels.len()])?;
    let decoder = decoder.with_emission(&labels)?.preferring_high_states().with_resources(resources.clone());
    let (last, inward) = (labels.len() - 1, targets.len().min(1));
    let rules = Rules::new().start(Place(0)).start(Place(inward)).end(Place(last)).end(Place(last - inward));
    let paths = decoder.viterbi(Sequences::new(log_probabilities).lengths(&[frames]), &rules)?;
    if paths.scores[0] == f64::NEG_INFINITY {
        let message = "no alignment is possible: each has a label of probability 0";
        return Err(Error::new(crate::ErrorKind::NoLegalPlan, message));
    }

    let labels: Vec<u32> = paths.states.into_iter().map(|state| labels[state as usize] as u32).collect();
    let (reader, block) = (Reader::new(log_probabilities, frames, resources), log_probabilities.block_steps());
    let mut scores = Vec::with_capacity(frames);
    for labels in labels.chunks(block) {
        let rows = doubles(&reader, scores.len()..scores.len() + labels.len())?;
        scores.extend(rows.chunks(columns).zip(labels).map(|(row, &label)| row[label as usize]));
    }
    Ok(Alignment { labels, scores })
}
