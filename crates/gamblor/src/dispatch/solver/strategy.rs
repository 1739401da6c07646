//! Scheduling the loads: which searches are made, in which order, and when they stop.

use super::ascent::{Ascent, Climb};
use super::effort::{Effort, Halt};
use super::guide::Guide;
use super::joint::{Beam, can_search, search};
use super::pairs;
use super::relaxation::Relaxation;
use super::scene::{Scene, Schedule};

/// With no more joint arcs than this for each step, trying them all is quicker than finding bounds.
const FEW_ARCS: f64 = if cfg!(test) { 4.0 } else { 100.0 };
/// This many joint arcs can all be tried in about a second, so such a search is never cut off.
const SEARCHABLE_ARCS: f64 = if cfg!(test) { 1e3 } else { 4e6 };

/// The iterations of the first climb, and the widths of the first two beams. Each later round has more of both.
const FIRST_ITERATIONS: u32 = 40;
const FIRST_WIDTHS: [usize; 2] = if cfg!(test) { [1, 2] } else { [16, 256] };

/// How much work a search may take. The first round is made in any case, as it gives the first schedule.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// For improving a schedule and proving it the best.
    pub to_prove: u64,
    /// For finding any schedule, or proving that there is none.
    pub to_find: u64,
}

impl Patience {
    /// About half a second, and five seconds.
    pub const USUAL: Self = Self { to_prove: if cfg!(test) { 500_000 } else { 80_000_000 }, to_find: 1_000_000_000 };
    pub const ENDLESS: Self = Self { to_prove: u64::MAX, to_find: u64::MAX };
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// The best schedule found. No legal one is cheaper by more than `gap`.
    Scheduled { schedule: Schedule, gap: f64 },
    /// It is proven that no schedule is legal.
    Infeasible,
    /// No schedule was found, but there may be one.
    Undecided,
}

pub fn schedule(scene: &Scene, mut patience: Patience, effort: &Effort) -> Result<Verdict, Halt> {
    let joint_arcs: f64 = scene.joint_arcs().sum();
    // A bound takes dozens of passes over each load's own arcs, so it saves little where there is only one load.
    let few_arcs = if scene.loads.len() == 1 { 10.0 * FEW_ARCS } else { FEW_ARCS };
    if joint_arcs <= few_arcs * scene.steps() as f64 {
        let best = search(scene, Beam::exhaustive(), effort)?.best;
        return Ok(best.map_or(Verdict::Infeasible, |schedule| Verdict::Scheduled { schedule, gap: 0.0 }));
    }
    if joint_arcs <= SEARCHABLE_ARCS {
        patience = Patience::ENDLESS;
    }
    let began = effort.done();
    let relaxation = Relaxation::new(scene, effort)?;
    let worst = relaxation.worst_cost();
    let mut rounds = Rounds {
        scene,
        relaxation: &relaxation,
        ascent: Ascent::new(scene, &relaxation, relaxation.at_buying_prices()),
        best: None,
        cutoff: 2.0 * worst + 1.0,
        bound: f64::NEG_INFINITY,
        began,
        patience,
        effort,
    };
    rounds.run()?;
    let is_proven = rounds.is_proven();
    Ok(match rounds.best {
        Some(schedule) => {
            Verdict::Scheduled { gap: if is_proven { 0.0 } else { schedule.cost - rounds.bound }, schedule }
        }
        None if is_proven => Verdict::Infeasible,
        None => Verdict::Undecided,
    })
}

/// Rounds that raise the lower bound and lower the best cost, until the two meet.
struct Rounds<'a> {
    scene: &'a Scene<'a>,
    relaxation: &'a Relaxation<'a>,
    ascent: Ascent<'a>,
    best: Option<Schedule>,
    /// Only a schedule that costs less than this is of interest.
    cutoff: f64,
    /// No schedule that is not yet known costs less than this.
    bound: f64,
    began: u64,
    patience: Patience,
    effort: &'a Effort<'a>,
}

impl Rounds<'_> {
    fn run(&mut self) -> Result<(), Halt> {
        self.climb(FIRST_ITERATIONS, u64::MAX)?;
        self.search(FIRST_WIDTHS[0], u64::MAX)?;
        let mut width = FIRST_WIDTHS[1];
        self.search(width, self.deadline())?;
        if self.best.is_none() && !self.is_proven() {
            self.offer(pairs::one_by_one(self.scene, self.deadline(), self.effort)?);
        }
        for round in 1.. {
            if self.is_over() {
                break;
            }
            if round <= 3 {
                self.climb(FIRST_ITERATIONS << round, self.deadline())?;
            }
            if round == 1 {
                self.improve_pairs()?;
            }
            if round >= 3 && !can_search(self.scene) {
                break;
            }
            width = width.saturating_mul(4);
            self.search(width, self.deadline())?;
        }
        Ok(())
    }

    fn is_proven(&self) -> bool {
        self.bound >= self.cutoff
    }

    fn is_over(&self) -> bool {
        self.is_proven() || self.effort.done() >= self.deadline()
    }

    fn deadline(&self) -> u64 {
        self.began.saturating_add(if self.best.is_some() { self.patience.to_prove } else { self.patience.to_find })
    }

    fn climb(&mut self, iterations: u32, deadline: u64) -> Result<(), Halt> {
        self.ascent.climb(Climb { iterations, enough: self.cutoff, deadline }, self.effort)?;
        self.bound = self.bound.max(self.ascent.bound);
        Ok(())
    }

    fn search(&mut self, width: usize, deadline: u64) -> Result<(), Halt> {
        if self.is_proven() || self.effort.done() >= deadline || !can_search(self.scene) {
            return Ok(());
        }
        let guide = Some(Guide::new(self.scene, self.relaxation, &self.ascent.multipliers, self.effort)?);
        let found = search(self.scene, Beam { guide, width, cutoff: self.cutoff, deadline }, self.effort)?;
        self.bound = self.bound.max(found.unseen);
        self.offer(found.best);
        Ok(())
    }

    fn improve_pairs(&mut self) -> Result<(), Halt> {
        if self.is_over() || self.scene.loads.len() <= 2 {
            return Ok(());
        }
        let deadline = self.deadline();
        let mut best = self.best.take();
        if let Some(schedule) = &mut best {
            pairs::improve(self.scene, self.relaxation, &self.ascent.multipliers, schedule, deadline, self.effort)?;
        }
        self.offer(best);
        Ok(())
    }

    /// Takes a schedule that is no worse than the best.
    fn offer(&mut self, schedule: Option<Schedule>) {
        if let Some(schedule) = schedule {
            self.cutoff = self.scene.worth_seeking(schedule.cost);
            self.best = Some(schedule);
        }
    }
}
