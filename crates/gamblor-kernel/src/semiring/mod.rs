//! Every path through a model, where the rest of the kernel wants only the best.
//!
//! Floors, pruning, cones and merged edges all throw away paths that cannot win, so no sum may use them. Here the same
//! [`Model`] and [`Timetable`](crate::Timetable) run through one plain pass, which counts each way once and is generic
//! over a [`Ring`](ring::Ring). It may also take each step's weights from a matrix of that step's own, read as the
//! rewards are: laying a matrix out costs more than using it once.

mod changing;
mod n_best;
mod pass;
mod ring;
mod shares;
mod step;
mod weights;

use std::sync::{Arc, OnceLock};

pub use n_best::Ranked;
use pass::RingPass;
use ring::{Greatest, Ring};
use weights::TrellisWeights;

use crate::model::{ArcKind, Model, Rate, Timetable};
use crate::settings::Settings;
use crate::source::RewardRows;
use crate::stop::Stop;
use crate::viterbi::{Prepared, Search};

/// The numbers of the two lists of arcs that a trellis has.
const BEGINNING: usize = 0;
const GOING_ON: usize = 1;

/// A model of logarithms, whose places stand for states. Several may stand for one.
pub struct Trellis {
    prepared: Prepared<f64>,
    states: usize,
    state_of: Option<Arc<[u32]>>,
    is_changing: bool,
    /// For each ring, forwards and backwards.
    weights: [[OnceLock<TrellisWeights>; 2]; 3],
}

/// One or more sequences with one timetable, whose steps follow one another in the sources.
#[derive(Clone, Copy)]
pub struct Observed<'a> {
    /// Step 0 has the first list of arcs, and the others the second. Only finishes on the last step count.
    pub timetable: &'a Timetable,
    /// A reward for each place.
    pub rewards: &'a dyn RewardRows<f64>,
    /// If the weights change: for each step but a sequence's last, the matrix that leads to the next, from × to.
    pub matrices: Option<&'a dyn RewardRows<f64>>,
    /// How the work is done.
    pub settings: Settings<'a>,
}

impl Trellis {
    /// `state_of` gives each place's state, in rising order and leaving none out, unless the places are the states. If
    /// it `is_changing`, the model says only which ways there are, and each weighs what the step's matrix has for its
    /// two states.
    ///
    /// # Panics
    /// Unless the model has a list that begins and one that goes on, with no offsets and no longer moves; every
    /// layer earns its rewards as they stand; and ties go by place.
    pub fn new(model: Model<f64>, state_of: Option<Arc<[u32]>>, is_changing: bool) -> Self {
        assert!(model.arcs.len() == 2 && model.depth() == 1 && model.ties.go_by_place());
        assert!(model.arcs[BEGINNING].iter().all(|each| each.kind == ArcKind::Begin));
        assert!(model.arcs.iter().flatten().all(|each| each.offset == 0.0));
        assert!(model.states.iter().all(|&rate| rate == Some(Rate::PLAIN)));
        assert!(state_of.as_ref().is_none_or(|states| states.len() == model.places && states.is_sorted()));
        let states = state_of.as_ref().map_or(model.places, |states| states[model.places - 1] as usize + 1);
        Self { prepared: Prepared::new(model), states, state_of, is_changing, weights: Default::default() }
    }

    /// The best total of each of so many sequences, and its state on each step, or −1 if it has no path.
    pub fn best_paths(&self, observed: Observed, sequences: usize) -> Result<(Vec<f64>, Vec<i32>), Stop> {
        let search = self.search(observed);
        if self.is_changing {
            return changing::best_paths(self, observed, sequences);
        }
        let mut paths = <f64 as crate::viterbi::Kernel>::best_paths(search, sequences)?;
        if let Some(state_of) = &self.state_of {
            paths.places.iter_mut().filter(|place| **place >= 0).for_each(|at| *at = state_of[*at as usize] as i32);
        }
        Ok((paths.totals, paths.places))
    }

    /// The logarithm of the summed exponentials of each sequence's totals. Each state's share of that sum on each step is
    /// written to `shares`, from the row that `first_rows` gives for the sequence; or 0, if it has no path.
    pub fn shares(&self, observed: Observed, first_rows: &[usize], shares: &mut [f64]) -> Result<Vec<f64>, Stop> {
        self.search(observed).checked();
        shares::shares(self, observed, first_rows, shares)
    }

    /// The `n` best paths of one sequence, best first, or all if there are fewer.
    pub fn n_best(&self, observed: Observed, n: usize) -> Result<Vec<Ranked>, Stop> {
        self.search(observed).checked();
        n_best::walk(&mut RingPass::new(self, observed, 1)?, 0, n)
    }

    /// The first step of one sequence on which no cell can be reached, or else its last.
    pub fn dead_end(&self, observed: Observed) -> Result<usize, Stop> {
        let steps = self.search(observed).checked().steps();
        let mut pass = RingPass::<Greatest>::new(self, observed, 1)?;
        for step in 0..steps {
            pass.hold(step)?;
            if pass.frame(step).iter().all(|&total| total == Greatest::NONE) {
                return Ok(step);
            }
        }
        Ok(steps - 1)
    }

    fn search<'a>(&'a self, Observed { timetable, rewards, matrices, settings }: Observed<'a>) -> Search<'a, f64> {
        assert_eq!(matrices.is_some(), self.is_changing, "weights that change need their matrices");
        Search { prepared: &self.prepared, timetable, source: rewards, settings }
    }

    #[inline]
    fn model(&self) -> &Model<f64> {
        self.prepared.model()
    }

    #[inline]
    fn state(&self, place: usize) -> usize {
        self.state_of.as_ref().map_or(place, |states| states[place] as usize)
    }

    /// Where a way's weight lies in a step's matrix.
    #[inline]
    fn entry(&self, source: usize, target: usize) -> usize {
        self.state(source) * self.states + self.state(target)
    }

    /// Calls `edge` with the source and weight of each of a way's edges into a place.
    fn edges_into(&self, way: ArcKind, target: usize, mut edge: impl FnMut(usize, f64)) {
        match way {
            ArcKind::Move(graph) => self.model().graphs[graph].moves_into(target, edge),
            _ if self.model().stay_weight(target) > f64::NEG_INFINITY => edge(target, self.model().stay_weight(target)),
            _ => {}
        }
    }

    fn weights<R: Ring>(&self, backwards: bool) -> &TrellisWeights {
        self.weights[R::NUMBER][usize::from(backwards)].get_or_init(|| TrellisWeights::new::<R>(self, backwards))
    }
}
