//! The cheapest way to run a battery, solar and loads behind one meter.

mod blocked;
mod loads;
mod optimize;
mod request;
mod rescore;
mod solver;

pub(crate) use request::{Load, Request};
pub(crate) use rescore::{Claimed, rescore};
pub use solver::model::{Battery, Conditions, Grid, Model};
pub use solver::solution::{Baselines, Flows, Mode, Solution};
