//! The planner. It works in three steps, with a type between each:
//!
//! | step | where | from | to |
//! |---|---|---|---|
//! | resolve | [`problem`](crate::problem) | the stated rules | resolved rules, and a [`Query`] on them |
//! | compile | [`compile`] | a query | [`Compiled`]: an automaton of the [`rules`], and numbers of one type |
//! | solve | [`solve`] | a compiled query | the best path, and from it a plan |
//!
//! One automaton serves every rule. Two shortcuts find the same paths sooner: [`lagrangian`] relaxation for a large
//! count, and selection where no rule links one step to the next.
//! [`infeasible`] says why no plan is legal, and [`baselines`] finds the plans that the best one is compared with.

mod answers;
mod baselines;
mod best;
mod compile;
mod infeasible;
mod lagrangian;
mod query;
mod rules;
mod solve;
mod unroll;

pub(crate) use answers::{best_objective, best_plan_of, plan, regret, totals, with_fill_settled};
pub(crate) use baselines::{total_beginning_at_once, total_without_moving};
pub(crate) use best::Best;
pub(crate) use compile::{Compiled, Sum, Task, run};
pub(crate) use query::Query;
pub(crate) use rules::may_cut_a_step;
pub(crate) use solve::{Cutter, best_path, is_relaxed, is_selected, may_stop_late, select_each};
pub(crate) use unroll::{Filling, LoadArc, LoadGraph, lacking_kwh};
