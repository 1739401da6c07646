//! Whether to relax a count, and which.

use crate::planner::compile::afford;
use crate::planner::query::{Count, Query, Relaxing};
use crate::planner::rules::RuleSet;
use crate::problem::{Bounds, ResolvedRules};

/// The relaxed problem is solved about this many times, so a count with fewer values is cheaper to keep.
const PASSES: usize = 20;

/// The same for moves. The full search is smaller there, as it needs no states after the last window.
const PASSES_FOR_MOVES: usize = 100;

/// Any count is cheaper to keep if the full search has fewer cells than these, on a step and in all.
const CELLS_A_STEP: u64 = 1 << 11;
const CELLS_IN_ALL: u64 = 1 << 22;

/// It is also cheaper to keep if periods are shorter than this.
const STEPS_A_PERIOD: usize = 128;

/// Trying one arc into one cell takes as long as the full search spends on this many cells.
const CELLS_A_TRY: u64 = 64;

/// What a pruned search can be expected to keep of each place on each step, in bytes.
const BYTES_A_CELL: u64 = 32;

/// The count that is worth relaxing, if one is.
pub(in crate::planner) fn count_to_relax(query: &Query, rule_set: &RuleSet) -> Option<Count> {
    let width = |count: Count| rule_set.width_of(count.option());
    match query.relaxing {
        Relaxing::WhereItPays => {
            let steps_a_period = query.rules.steps() / query.rules.periods.len();
            let is_large = cells_a_step(query, rule_set) >= CELLS_A_STEP && all_cells(query, rule_set) >= CELLS_IN_ALL;
            let candidates = [(Count::Windows, PASSES), (Count::Played, PASSES), (Count::Moves, PASSES_FOR_MOVES)];
            let wide = candidates.into_iter().filter_map(|(count, passes)| (width(count) > passes).then_some(count));
            wide.max_by_key(|&count| width(count)).filter(|_| is_large && steps_a_period >= STEPS_A_PERIOD)
        }
        #[cfg(test)]
        Relaxing::Forced(count) => count.filter(|&count| width(count) > 1),
    }
}

fn cells_a_step(query: &Query, rule_set: &RuleSet) -> u64 {
    rule_set.state_count().saturating_mul(query.problem.network.places as u64)
}

fn all_cells(query: &Query, rule_set: &RuleSet) -> u64 {
    cells_a_step(query, rule_set).saturating_mul(query.rules.steps() as u64)
}

/// How many arcs a pruned search may try before the full search would have been quicker.
///
/// There is no limit if the full search would be refused for its memory. `None` if a pruned one is likely to be too.
pub(super) fn allowed_tries(query: &Query, rule_set: &RuleSet) -> Option<u64> {
    if query.relaxing == Relaxing::WhereItPays && afford::<i64>(query, rule_set).is_ok() {
        return Some(all_cells(query, rule_set) / CELLS_A_TRY);
    }
    let cells = query.rules.steps() as u64 * query.problem.network.places as u64;
    query.problem.resources.afford(cells.saturating_mul(BYTES_A_CELL)).is_ok().then_some(u64::MAX)
}

/// The rules without this count.
pub(super) fn relaxed(rules: &ResolvedRules, count: Count) -> ResolvedRules {
    match count {
        Count::Windows => ResolvedRules { windows: Bounds::ANY, ..rules.clone() },
        // The amount stays, since it says which steps may be cut short.
        Count::Played => ResolvedRules { quota: Bounds::ANY, ..rules.clone() },
        Count::Moves => ResolvedRules { max_moves: usize::MAX, ..rules.clone() },
    }
}
