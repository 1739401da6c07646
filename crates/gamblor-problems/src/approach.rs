//! One way to solve a problem.

use crate::Error;
use crate::estimate::Estimate;
use crate::workings::{NumberedTable, Workings};

/// One way to get from a problem's `Case` to its `Answer`.
#[derive(Debug)]
pub struct Approach<Case, Answer> {
    pub(crate) name: &'static str,
    pub(crate) cost: &'static str,
    /// What its [`Work`] counts, in the plural.
    pub(crate) unit: &'static str,
    pub(crate) estimate: fn(&Case) -> Estimate,
    pub(crate) run: fn(&Case, &mut Work) -> Answer,
}

impl<Case, Answer> Approach<Case, Answer> {
    /// The name that [`Input::solve`](crate::Input::solve) and `--approach` take.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How its time grows, such as `O(N log N)`.
    pub fn cost(&self) -> &'static str {
        self.cost
    }

    /// Solves one case, in the time that [`cost`](Self::cost) gives.
    ///
    /// # Errors
    /// [`Error::Refused`], at once, if it might need more than 2×10⁹ steps, 1 GB, or 2,500 nested calls.
    pub fn solve(&self, case: &Case) -> Result<Answer, Error> {
        match (self.estimate)(case).excess() {
            Some(estimate) => Err(Error::Refused { approach: self.name, estimate, fastest: None }),
            None => Ok(self.answer(case)),
        }
    }

    /// Solves a case that is known to be within reach.
    pub(crate) fn answer(&self, case: &Case) -> Answer {
        (self.run)(case, &mut Work::default())
    }
}

/// The work that an approach has done. Unlike its time, this is the same on every machine.
#[derive(Debug, Default)]
pub(crate) struct Work {
    pub(crate) count: u64,
    /// Anything else that a comparison should show.
    pub(crate) remark: Option<String>,
    /// Present while a case is being explained.
    pub(crate) workings: Option<Workings>,
}

impl Work {
    pub(crate) fn tick(&mut self) {
        self.count += 1;
    }

    pub(crate) fn add(&mut self, count: usize) {
        self.count += count as u64;
    }

    /// Counts a call of a recursion. Calls with the same `key` solve the same subproblem.
    #[inline]
    pub(crate) fn call(&mut self, key: (u64, u64), name: impl FnOnce() -> String) {
        self.tick();
        self.visit(key, name);
    }

    /// Tallies a subproblem as [`call`](Self::call) does, where the work is counted in something other than calls.
    #[inline]
    pub(crate) fn visit(&mut self, key: (u64, u64), name: impl FnOnce() -> String) {
        if let Some(workings) = &mut self.workings {
            workings.visit(key, name);
        }
    }

    /// Whether a table of this many cells is to be drawn.
    pub(crate) fn draws(&mut self, cells: usize) -> bool {
        self.workings.as_mut().is_some_and(|workings| workings.has_room(cells))
    }

    pub(crate) fn draw(&mut self, table: &NumberedTable) {
        if let Some(workings) = &mut self.workings {
            workings.draw(table);
        }
    }
}
