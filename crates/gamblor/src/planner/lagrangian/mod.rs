//! A large count, solved by Lagrangian relaxation and without losing exactness.
//!
//! A quota of Q steps multiplies the automaton's states by Q. So the count is dropped, and each counted step earns a
//! *multiplier* instead. That is the *relaxed problem*, and it is small. Its best total, less the multiplier times Q, is
//! an upper bound on the real best total.
//!
//! 1. [`multipliers`] searches for the multipliers that give the lowest bound.
//! 2. [`pruned`] then runs the real automaton, but drops each cell through which no path can come within some *gap* of
//!    that bound. It widens the gap until the best path that it finds lies within it.
//!
//! No cell of a best path is ever dropped, so totals and ties are those of the full search. Where the bound is too weak
//! to save work, the full search takes over. [`regret`] uses the same bounds to find the best total through every cell.

mod choice;
mod measure;
mod multipliers;
mod path;
mod pruned;
mod regret;
mod relaxation;
mod sparse_pass;
mod states;
#[cfg(test)]
mod tests;

pub(super) use choice::count_to_relax;
pub(super) use path::{Outcome, best_path};
pub(super) use regret::regret;
