//! One way to solve a problem.

use crate::Error;
use crate::estimate::Estimate;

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
}

impl Work {
    pub(crate) fn tick(&mut self) {
        self.count += 1;
    }

    pub(crate) fn add(&mut self, count: usize) {
        self.count += count as u64;
    }
}
