//! A large count without its layers: put a price on it, and prune by what that shows.
//!
//! A quota of Q multiplies the work by Q. So the count is dropped, and each counted event is paid a price instead, which
//! [`haggle`] moves until the best path has about the right count. What can follow a cell in that *relaxed* model, less
//! the price of the events still due, bounds every real completion from above. [`search`] then runs the real layers, but
//! keeps only the cells whose total and bound come within a gap of the overall bound, and widens the gap until the best
//! path found lies within it.
//!
//! No cell of any best path is ever dropped, so totals and ties are those of the full search. Where the bound is too poor
//! to save anything, the full search takes over.

mod haggle;
mod layers;
mod market;
mod search;
#[cfg(test)]
mod tests;

use gamblor_kernel::Stop;

use super::best::Best;
use super::outline::{Aim, Outline};
use super::question::{Compiled, PlanningQuestion, Task};
use super::rules::{MOVES, PLAYED, WINDOWS};
use super::sum::Sum;
use crate::problem::{Bounds, Terms};
use crate::{ErrorKind, Problem, Result};
use market::Market;

/// The relaxed model is solved about this many times, so a count with fewer values is cheaper to keep.
const PASSES: usize = 20;

/// The same for moves. Their layers are fewer than the relaxed model's, which must run on after the last window.
const PASSES_FOR_MOVES: usize = 100;

/// Any count is cheaper to keep if the layers hold fewer cells than these, on a step and in all, or periods are shorter.
const CELLS_A_STEP: u64 = 1 << 11;
const CELLS_IN_ALL: u64 = 1 << 22;
const STEPS_A_PERIOD: usize = 128;

/// Trying one way into one cell takes as long as the full search spends on this many cells.
const CELLS_A_TRY: u64 = 64;

/// What the search can be expected to keep of each place on each step, in bytes.
const BYTES_A_CELL: u64 = 32;

/// Whether a count is priced. It changes no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pricing {
    WhereItPays,
    #[cfg(test)]
    Forced(Option<Priced>),
}

/// The counts that can take a price.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Priced {
    Windows = WINDOWS as isize,
    Played = PLAYED as isize,
    Moves = MOVES as isize,
}

impl Priced {
    /// What each planned period must come to.
    fn bounds(self, terms: &Terms) -> Bounds {
        match self {
            Priced::Windows => terms.windows,
            Priced::Played => terms.quota,
            Priced::Moves => Bounds { least: 0, most: terms.max_moves },
        }
    }

    fn lifted(self, terms: &Terms) -> Terms {
        match self {
            Priced::Windows => Terms { windows: Bounds::ANY, ..terms.clone() },
            Priced::Played => Terms { quota: Bounds::ANY, ..terms.clone() },
            Priced::Moves => Terms { max_moves: usize::MAX, ..terms.clone() },
        }
    }
}

/// The cells of the full search.
fn cells(question: &PlanningQuestion, outline: &Outline) -> (u64, u64) {
    let each = outline.counters.layers().saturating_mul(question.problem.table.places.count() as u64);
    (each, each.saturating_mul(outline.counters.room.all_steps as u64))
}

/// The count that is worth pricing, if one is.
pub(crate) fn choice(question: &PlanningQuestion, outline: &Outline) -> Option<Priced> {
    let factor = |priced: Priced| outline.counters.all()[priced as usize].factor().1;
    match question.pricing {
        _ if matches!(question.aim, Aim::LatestAlong(_)) => None,
        Pricing::WhereItPays => {
            let ((each, all), steps) =
                (cells(question, outline), outline.counters.room.all_steps / question.terms.periods.len());
            let is_large = each >= CELLS_A_STEP && all >= CELLS_IN_ALL && steps >= STEPS_A_PERIOD;
            [(Priced::Windows, PASSES), (Priced::Played, PASSES), (Priced::Moves, PASSES_FOR_MOVES)]
                .into_iter()
                .filter_map(|(priced, passes)| (is_large && factor(priced) > passes).then_some(priced))
                .max_by_key(|&priced| factor(priced))
        }
        #[cfg(test)]
        Pricing::Forced(priced) => priced.filter(|&priced| factor(priced) > 1),
    }
}

/// What pricing came to.
pub(super) enum PricingOutcome {
    /// The best path, or that there is none.
    Settled(Option<Best>),
    LeftToTheFullSearch,
}

pub(super) fn best_path(question: &PlanningQuestion, outline: &Outline) -> Result<PricingOutcome> {
    let Some(priced) = choice(question, outline) else { return Ok(PricingOutcome::LeftToTheFullSearch) };
    // There is no point in giving up for a search that would be refused, nor in putting off a refusal that is likely.
    let has_rival = question.pricing == Pricing::WhereItPays && outline.afford::<i64>().is_ok();
    let Problem { table, resources, .. } = question.problem;
    let expected = (table.steps() as u64 * table.places.count() as u64).saturating_mul(BYTES_A_CELL);
    if !has_rival && resources.afford(expected).is_err() {
        return Ok(PricingOutcome::LeftToTheFullSearch);
    }
    let tries = if has_rival { cells(question, outline).1 / CELLS_A_TRY } else { u64::MAX };
    let relaxed = PlanningQuestion { terms: &priced.lifted(question.terms), aim: Aim::EveryCell, ..question.clone() };
    match relaxed.ask(RelaxedTask { question, outline, priced, tries }) {
        Ok(verdict) => Ok(verdict.unwrap_or(PricingOutcome::Settled(None))),
        // Its refusal names all the options that multiply the work.
        Err(error) if error.kind() == ErrorKind::TooLarge => Ok(PricingOutcome::LeftToTheFullSearch),
        Err(error) => Err(error),
    }
}

/// A task for the relaxed question, on behalf of the real one.
struct RelaxedTask<'a> {
    question: &'a PlanningQuestion<'a>,
    outline: &'a Outline<'a>,
    priced: Priced,
    /// How many ways into cells may be tried before the full search would have been quicker.
    tries: u64,
}

impl Task for RelaxedTask<'_> {
    type Answer = PricingOutcome;

    fn run<T: Sum>(&mut self, relaxed: &Compiled<T>) -> Result<Option<PricingOutcome>, Stop> {
        let Some(automaton) = relaxed.automaton() else { return Ok(None) };
        let market = Market::new(relaxed, &automaton, self.priced, self.question.terms)?;
        let Some(prices) = haggle::prices(&market)? else { return Ok(None) };
        search::best_path(self, &market, &automaton, &prices).map(Some)
    }
}
