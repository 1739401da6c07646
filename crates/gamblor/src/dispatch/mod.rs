//! The cheapest way to run a battery, solar and loads behind one meter.

mod blocked;
mod horizon;
mod loads;
mod optimize;
mod question;
mod rescore;
mod solver;

pub(crate) use horizon::Horizon;
pub(crate) use question::{LoadPart, Question};
pub(crate) use rescore::{Claimed, rescore};
pub use solver::model::{Battery, Conditions, Grid, Model};
pub use solver::solution::{Baselines, Flows, Solution};
