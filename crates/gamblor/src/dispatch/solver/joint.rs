//! The joint search: a forward pass that keeps a function of the level for each combination of the loads' states.
//!
//! With no guide it is exhaustive. With one, it drops whatever cannot lead to a plan below the cutoff. With a limited
//! width it is a beam search, and reports the least bound of what it dropped, so that it still proves something.

use super::effort::{Effort, Halt};
use super::envelope::lower;
use super::frontier::{Frontier, JointState};
use super::guide::{Guide, Outlook};
use super::piecewise::{Segment, least_sum, lesser, lower_end};
use super::scene::{Scene, Schedule};
use super::store::Stepper;
use super::successors::Successors;
use super::traceback::{Link, Traceback};

/// The work of making one move, apart from its segments, and of each segment.
const MOVE_WORK: usize = 40;
const SEGMENT_WORK: usize = 4;

/// How much of the search is made.
pub struct Beam<'a> {
    pub guide: Option<Guide<'a>>,
    /// The most moves on one step.
    pub width: usize,
    /// Only plans that cost less than this are sought.
    pub cutoff: f64,
    /// The search is given up when the effort reaches this.
    pub deadline: u64,
}

impl Beam<'_> {
    pub fn exhaustive() -> Self {
        Self { guide: None, width: usize::MAX, cutoff: f64::INFINITY, deadline: u64::MAX }
    }
}

pub struct Found {
    pub best: Option<Schedule>,
    /// No plan that the search did not see costs less than this.
    pub unseen: f64,
}

/// Whether the loads' arcs on every step can be numbered in 64 bits, as the search requires.
pub fn can_search(scene: &Scene) -> bool {
    scene.joint_arcs().all(|arcs| arcs < 1e19)
}

pub fn search(scene: &Scene, mut beam: Beam, effort: &Effort) -> Result<Found, Halt> {
    let mut pass = Pass::new(scene);
    let mut successors = Successors::new(scene, beam.width);
    let mut frontier = Frontier::start();
    let mut next = Frontier::default();
    let mut unseen = beam.cutoff;
    for step in 0..scene.steps() {
        if frontier.states.is_empty() || effort.done() >= beam.deadline {
            let unseen = frontier.states.iter().map(|state| state.bound).fold(unseen, lesser);
            return Ok(Found { best: None, unseen });
        }
        let outlook = beam.guide.as_mut().map(|guide| guide.outlook(step, effort)).transpose()?;
        successors.find(step, &frontier, outlook.as_ref(), beam.cutoff, effort)?;
        unseen = lesser(unseen, successors.cutoff);
        pass.make_moves(&frontier, &successors, outlook.as_ref(), &mut next, effort)?;
        std::mem::swap(&mut frontier, &mut next);
        pass.traceback.prune(frontier.segments.iter_mut().map(|segment| &mut segment.tag));
    }
    Ok(Found { best: pass.best(&frontier).filter(|best| best.cost < beam.cutoff), unseen })
}

/// Where a segment of a new function comes from.
#[derive(Clone, Copy, PartialEq)]
struct Origin {
    history: Link,
    /// An index into the step's moves.
    by_move: u32,
}

struct Pass<'a> {
    scene: &'a Scene<'a>,
    stepper: Stepper<Link>,
    traceback: Traceback,
    moved: Vec<Segment<Link>>,
    arrival: Vec<Segment<Origin>>,
    /// The envelope of the arrivals at one joint state.
    envelope: Vec<Segment<Origin>>,
    spare: Vec<Segment<Origin>>,
}

impl<'a> Pass<'a> {
    fn new(scene: &'a Scene<'a>) -> Self {
        Self {
            scene,
            stepper: Stepper::new(&scene.store),
            traceback: Traceback::default(),
            moved: Vec::new(),
            arrival: Vec::new(),
            envelope: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// Replaces `next` with the frontier after the moves.
    fn make_moves(
        &mut self,
        frontier: &Frontier,
        successors: &Successors,
        outlook: Option<&Outlook>,
        next: &mut Frontier,
        effort: &Effort,
    ) -> Result<(), Halt> {
        let taken_out = lower_end(&frontier.segments);
        next.states.clear();
        next.segments.clear();
        next.offset = frontier.offset + taken_out;
        let mut order: Vec<(u64, u32)> = successors.moves.iter().map(|taken| taken.to).zip(0..).collect();
        order.sort_unstable();
        for arrivals in order.chunk_by(|a, b| a.0 == b.0) {
            self.envelope.clear();
            for &(_, index) in arrivals {
                self.arrive(frontier, successors, index, -taken_out);
                effort.spend(MOVE_WORK + SEGMENT_WORK * self.arrival.len())?;
            }
            let first = &successors.moves[arrivals[0].1 as usize];
            let mut bound = f64::NEG_INFINITY;
            if let Some(outlook) = outlook {
                let rest = next.offset + outlook.meter.offset + first.loads_to_go;
                bound = rest + self.trim(outlook.meter.segments, successors.cutoff - rest);
            }
            self.record(first.to, bound, successors, next);
            effort
                .hold(frontier.bytes() + next.bytes() + self.traceback.bytes() + size_of_val(&successors.moves[..]))?;
        }
        next.states.sort_unstable_by_key(|state| state.rank);
        Ok(())
    }

    /// Makes one move, and lowers the envelope by its function.
    fn arrive(&mut self, frontier: &Frontier, successors: &Successors, by_move: u32, offset: f64) {
        let taken = &successors.moves[by_move as usize];
        let cost = &successors.combinations[taken.combination as usize].cost;
        self.stepper.forward(frontier.function(taken.from as usize), cost, &mut self.moved);
        self.arrival.clear();
        self.arrival.extend(
            self.moved.iter().map(|segment| {
                segment.shifted(0.0, taken.cost + offset).tagged(Origin { history: segment.tag, by_move })
            }),
        );
        lower(&mut self.envelope, &self.arrival, &mut self.spare, &self.scene.store.tolerance);
    }

    /// Drops the envelope's segments, from both ends, whose sum with `to_go` is above `cutoff`. Returns the least sum.
    fn trim(&mut self, to_go: &[Segment], cutoff: f64) -> f64 {
        let store = &self.scene.store;
        let cutoff = cutoff + store.tolerance.around(cutoff);
        let mut least = f64::INFINITY;
        let mut first = self.envelope.len();
        let mut end = 0;
        for (index, segment) in self.envelope.iter().enumerate() {
            let sum = least_sum(segment, to_go, store.slack());
            if sum < cutoff {
                least = lesser(least, sum);
                first = first.min(index);
                end = index + 1;
            }
        }
        self.envelope.truncate(end);
        self.envelope.drain(..first.min(end));
        least
    }

    /// Adds the envelope to `next`, and its segments' histories to the traceback.
    fn record(&mut self, states: u64, bound: f64, successors: &Successors, next: &mut Frontier) {
        let Some(rank) = self.envelope.iter().map(|segment| segment.tag.by_move as usize).min() else { return };
        let first = next.segments.len();
        for alike in self.envelope.chunk_by(|a, b| a.tag == b.tag) {
            let Origin { history, by_move } = alike[0].tag;
            let link = self.traceback.extend(history, successors.moves[by_move as usize].arcs);
            next.segments.extend(alike.iter().map(|segment| segment.tagged(link)));
        }
        next.states.push(JointState { states, function: first..next.segments.len(), bound, rank });
    }

    /// The cheapest plan that the last frontier holds.
    fn best(&self, frontier: &Frontier) -> Option<Schedule> {
        let store = &self.scene.store;
        let final_cost = store.final_cost();
        let segments = (0..frontier.states.len()).flat_map(|state| frontier.function(state));
        let endings = segments.map(|segment| (least_sum(segment, &final_cost, store.slack()), segment.tag));
        let (cost, history) = endings
            .filter(|(cost, _)| cost.is_finite())
            .reduce(|best, other| if other.0 < best.0 - store.tolerance.around(best.0) { other } else { best })?;

        let steps = self.scene.steps();
        let mut paths = vec![vec![0; steps]; self.scene.loads.len()];
        for (step, mut digits) in (0..steps).rev().zip(self.traceback.history(history)) {
            for (path, layer) in paths.iter_mut().zip(self.scene.layers(step)) {
                path[step] = (digits % layer.arcs.len() as u64) as usize;
                digits /= layer.arcs.len() as u64;
            }
        }
        Some(Schedule { paths, cost: cost + frontier.offset })
    }
}
