//! The rules that count something. Together they make a finite automaton, whose [`State`] holds all their counts.
//!
//! Each rule has a file. It says how one [`Event`] changes the rule's count, when the rule is met, and how it is named
//! if it blocks every plan. To add one, give it a field in [`State`] and in [`RuleSet`].

mod constraint;
mod counter;
mod cuts;
mod event;
mod length;
mod max_moves;
mod min_stay;
mod on;
mod quota;
mod rest;
mod room;
mod rule;
mod set;
mod state;
mod windows;

pub(crate) use cuts::may_cut_a_step;
pub(super) use cuts::{Cut, cuts};
pub(super) use event::{Action, Advance, Ending, Event};
pub(super) use room::Room;
pub(super) use set::{CONSTRAINTS, RuleSet};
pub(super) use state::{Portion, Progress, State};
