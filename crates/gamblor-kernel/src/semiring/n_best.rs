//! The n best paths: one walk back that keeps n endings.
//!
//! The forward totals say exactly what the best path with a given ending makes, so an ending that is not among the n best
//! on one step is never needed. Each is ranked by what it has lost against the best path, which loses exactly 0.

use super::pass::RingPass;
use super::ring::Greatest;
use super::step::Matrices;
use super::{GOING_ON, Trellis};
use crate::model::Ties;
use crate::stop::Stop;

/// One of the best paths.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    /// Its total.
    pub total: f64,
    /// Its state on each step.
    pub states: Vec<u32>,
}

/// A path from some cell to the last step.
#[derive(Clone, Copy)]
struct Suffix {
    loss: f64,
    /// The rank of the ending that it goes on as.
    rest: u32,
    /// Of two with the same loss and rest, the lower is preferred.
    tie: (u32, u32),
    layer: u32,
    place: u32,
}

/// The best `n` of the endings that it is offered.
struct Shortlist {
    n: usize,
    endings: Vec<Suffix>,
    /// What `n` of them are known to lose at most.
    worst: f64,
}

impl Shortlist {
    #[inline]
    fn offer(&mut self, ending: Suffix) {
        if ending.loss <= self.worst {
            self.endings.push(ending);
            if self.endings.len() / 2 >= self.n {
                self.cut();
            }
        }
    }

    fn cut(&mut self) {
        self.endings.sort_unstable_by(|a, b| a.loss.total_cmp(&b.loss).then((a.rest, a.tie).cmp(&(b.rest, b.tie))));
        self.endings.truncate(self.n);
        self.worst = self.endings.get(self.n - 1).map_or(f64::MAX, |last| last.loss);
    }

    /// Offers each cell, with its rank in a list and what it brings, as the step before an ending. Returns the best.
    fn extend(&mut self, cells: &[(usize, usize, usize, f64)], (rest, loss): (usize, f64), ties: Ties) -> f64 {
        let best = cells.iter().map(|cell| cell.3).fold(f64::NEG_INFINITY, f64::max);
        for &(listed, layer, place, total) in cells {
            let (tie, layer, place) = ((ties.rank(place) as u32, listed as u32), layer as u32, place as u32);
            // What is unreachable loses +∞ or NaN, which is never offered.
            self.offer(Suffix { loss: loss + (best - total), rest: rest as u32, tie, layer, place });
        }
        best
    }

    /// Moves them to `endings`, best first, and begins again.
    fn take(&mut self, endings: &mut Vec<Suffix>) {
        self.cut();
        std::mem::swap(&mut self.endings, endings);
        self.endings.clear();
        self.worst = f64::MAX;
    }
}

pub(super) fn walk(pass: &mut RingPass<Greatest>, sequence: usize, n: usize) -> Result<Vec<Ranked>, Stop> {
    let (trellis, observed, width) = (pass.trellis, pass.observed, pass.width);
    let (model, last) = (trellis.model(), observed.timetable.steps() - 1);
    let mut shortlist = Shortlist { n: n.clamp(1, u32::MAX as usize), endings: Vec::new(), worst: f64::MAX };
    let (mut cells, mut endings, mut finishes) = (Vec::new(), Vec::new(), vec![0.0; pass.frame_len]);
    pass.turn_to(sequence);
    pass.hold(last)?;
    pass.finishes(&mut finishes);
    for (listed, &layer) in observed.timetable.stage_on(last).final_states.iter().enumerate() {
        let totals = pass.frame(last)[layer * width..].iter().zip(&finishes[layer * width..]).take(model.places);
        cells.extend(totals.enumerate().map(|(place, (total, finish))| (listed, layer, place, total + finish)));
    }
    let best = shortlist.extend(&cells, (0, 0.0), Ties::LowestPlace);

    // From the last step to the first: the state and rest of each ending, and where each step's begin.
    let (mut links, mut firsts, mut afforded) = (Vec::new(), Vec::with_capacity(last + 1), 0);
    let mut matrices = Matrices::new(trellis, &observed);
    for step in (0..=last).rev() {
        shortlist.take(&mut endings);
        firsts.push(links.len());
        links.extend(endings.iter().map(|ending| (trellis.state(ending.place as usize) as u32, ending.rest)));
        if step == 0 || endings.is_empty() {
            break;
        }
        // Endings never grow fewer, and each will be a whole path.
        if endings.len() > afforded {
            afforded = endings.len();
            let next = shortlist.n.min(afforded.saturating_mul(model.places)) as u64;
            let bytes = afforded as u64 * (last as u64 + 1) * 20 + next * 3 * size_of::<Suffix>() as u64;
            if !(observed.settings.afford)(bytes) {
                return Err(Stop::Memory(bytes));
            }
        }
        pass.hold(step - 1)?;
        pass.tick(1)?;
        let matrix = matrices.as_mut().map(|matrices| matrices.leading_to(sequence, step)).transpose()?;
        for (rest, ending) in endings.iter().enumerate() {
            if ending.loss > shortlist.worst {
                break;
            }
            if rest % 64 == 63 {
                observed.rewards.poll((last - step) as u64, last as u64)?;
            }
            ways_in(trellis, ending, matrix, pass.frame(step - 1).chunks(width), &mut cells);
            shortlist.extend(&cells, (rest, ending.loss), model.ties);
        }
    }
    let path = |(mut rank, ending): (usize, &Suffix)| {
        let states = firsts.iter().rev().map(|first| {
            let (state, rest) = links[first + rank];
            rank = rest as usize;
            state
        });
        Ranked { total: best - ending.loss, states: states.collect() }
    };
    Ok(endings.iter().enumerate().take(n).map(path).collect())
}

/// Lists the ways into an ending's first cell, for [`Shortlist::extend`].
fn ways_in<'a>(
    trellis: &Trellis,
    ending: &Suffix,
    matrix: Option<&[f64]>,
    rows: impl Iterator<Item = &'a [f64]> + Clone,
    cells: &mut Vec<(usize, usize, usize, f64)>,
) {
    let target = ending.place as usize;
    cells.clear();
    for (listed, each) in trellis.model().arcs_into(GOING_ON, ending.layer as usize).iter().enumerate() {
        let totals = rows.clone().nth(each.from).expect("a frame has each layer");
        trellis.edges_into(each.kind, target, |source, weight| {
            let weight = matrix.map_or(weight, |matrix| matrix[trellis.entry(source, target)]);
            cells.push((listed, each.from, source, totals[source] + weight));
        });
    }
}
