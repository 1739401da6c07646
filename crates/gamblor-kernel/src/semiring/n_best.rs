//! The n best paths: one walk back that keeps n suffixes.
//!
//! The forward totals say exactly what the best path with a given suffix makes. So a suffix that is not among the n best
//! on one step is never needed. Each is ranked by what it has lost against the best path, which loses exactly 0.
//!
//! A step's suffixes are kept in the order in which ties are decided: by their cells, from the last step backwards.

use super::arithmetic::Tropical;
use super::forward::ForwardPass;
use super::observed::Observed;
use super::reader::Reader;
use super::topology::Candidate;
use super::trellis::Trellis;
use crate::stop::Stop;

/// What one step of one path takes, in the links and in the result.
const STEP_BYTES: u64 = 20;

/// The source is polled after this many suffixes of one step.
const SUFFIXES_PER_POLL: usize = 64;

/// One of the best paths.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    /// Its total.
    pub total: f64,
    /// Its hidden state on each step.
    pub states: Vec<i32>,
}

impl Trellis {
    /// The `n` best paths of one sequence, best first, or all if there are fewer.
    pub fn n_best(&self, observed: Observed, n: usize) -> Result<Vec<Ranked>, Stop> {
        self.search(observed);
        walk_back(&mut ForwardPass::new(self, observed, 1)?, 0, n)
    }
}

/// A path from some cell to the last step.
#[derive(Clone, Copy)]
struct Suffix {
    loss: f64,
    /// The position, on the next step, of the suffix that it goes on as.
    rest: u32,
    /// Of two with the same loss and rest, the lower is preferred.
    tie: (u32, u32),
    cell: u32,
}

/// The best `n` of the suffixes that it is offered.
struct Shortlist {
    n: usize,
    suffixes: Vec<Suffix>,
    /// What `n` of them are known to lose at most.
    worst_loss: f64,
}

impl Shortlist {
    /// Offers each candidate as the step before the suffix at position `rest`, which has this `loss`. Returns the best
    /// candidate's total.
    fn extend(&mut self, candidates: &[Candidate], rest: usize, loss: f64) -> f64 {
        let best = candidates.iter().map(|candidate| candidate.total).fold(f64::NEG_INFINITY, f64::max);
        for &Candidate { cell, total, tie } in candidates {
            // What is unreachable loses +∞ or NaN, and so is never taken.
            let loss = loss + (best - total);
            if loss <= self.worst_loss {
                self.suffixes.push(Suffix { loss, rest: rest as u32, tie, cell: cell as u32 });
                if self.suffixes.len() / 2 >= self.n {
                    self.cut();
                }
            }
        }
        best
    }

    fn cut(&mut self) {
        self.suffixes.sort_unstable_by(|a, b| a.loss.total_cmp(&b.loss).then((a.rest, a.tie).cmp(&(b.rest, b.tie))));
        self.suffixes.truncate(self.n);
        self.worst_loss = self.suffixes.get(self.n - 1).map_or(f64::MAX, |last| last.loss);
    }

    /// Moves the best to `suffixes`, in the order of their ties, and begins again.
    fn take(&mut self, suffixes: &mut Vec<Suffix>) {
        self.cut();
        self.suffixes.sort_unstable_by_key(|suffix| (suffix.rest, suffix.tie));
        std::mem::swap(&mut self.suffixes, suffixes);
        self.suffixes.clear();
        self.worst_loss = f64::MAX;
    }
}

/// The suffixes that were kept on each step, from the last step to the first.
#[derive(Default)]
struct Links {
    /// Each one's hidden state and rest.
    links: Vec<(i32, u32)>,
    /// Where each step's links begin.
    firsts: Vec<usize>,
}

impl Links {
    fn add_step(&mut self, links: impl Iterator<Item = (i32, u32)>) {
        self.firsts.push(self.links.len());
        self.links.extend(links);
    }

    /// The hidden states of the suffix that has this position on the earliest step.
    fn path(&self, mut position: usize) -> Vec<i32> {
        let follow = |first: &usize| {
            let (state, rest) = self.links[first + position];
            position = rest as usize;
            state
        };
        self.firsts.iter().rev().map(follow).collect()
    }
}

pub(super) fn walk_back(pass: &mut ForwardPass<Tropical>, sequence: usize, n: usize) -> Result<Vec<Ranked>, Stop> {
    let Reader { topology, observed, .. } = pass.reader;
    let last = observed.steps() - 1;
    let mut shortlist = Shortlist { n: n.clamp(1, u32::MAX as usize), suffixes: Vec::new(), worst_loss: f64::MAX };
    let mut candidates = Vec::new();
    topology.finishes(observed.timetable.last_stage(), pass.run(sequence)?, |finish| candidates.push(finish));
    let best_total = shortlist.extend(&candidates, 0, 0.0);

    let mut links = Links::default();
    let mut suffixes = Vec::new();
    for step in (0..=last).rev() {
        let count_before = suffixes.len();
        shortlist.take(&mut suffixes);
        links.add_step(suffixes.iter().map(|suffix| (topology.label(suffix.cell as usize), suffix.rest)));
        if step == 0 || suffixes.is_empty() {
            break;
        }
        if suffixes.len() > count_before {
            afford(&observed, suffixes.len(), shortlist.n.min(suffixes.len().saturating_mul(topology.places)))?;
        }
        pass.reader.tick(1)?;
        for (position, suffix) in suffixes.iter().enumerate() {
            if suffix.loss > shortlist.worst_loss {
                continue;
            }
            if (position + 1) % SUFFIXES_PER_POLL == 0 {
                observed.rewards.poll((last - step) as u64, last as u64)?;
            }
            candidates.clear();
            pass.predecessors(step, suffix.cell as usize, |source| candidates.push(source))?;
            shortlist.extend(&candidates, position, suffix.loss);
        }
    }
    let mut positions = Vec::from_iter(0..suffixes.len());
    positions.sort_by(|&one, &other| suffixes[one].loss.total_cmp(&suffixes[other].loss));
    let path = |position: usize| Ranked { total: best_total - suffixes[position].loss, states: links.path(position) };
    Ok(positions.into_iter().take(n).map(path).collect())
}

/// Suffixes never grow fewer, and each will be a whole path.
fn afford(observed: &Observed, suffixes: usize, most_on_next_step: usize) -> Result<(), Stop> {
    let paths = suffixes as u64 * observed.steps() as u64 * STEP_BYTES;
    observed.settings.require_memory(paths + most_on_next_step as u64 * 3 * size_of::<Suffix>() as u64)
}
