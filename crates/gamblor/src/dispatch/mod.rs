//! The cheapest way to run a battery, solar and loads behind one meter.

#![allow(dead_code, unused_imports, reason = "nothing builds a site yet")]

mod blocked;
mod loads;
mod optimize;
mod request;
mod rescore;
mod solver;

pub(crate) use request::{Load, Outcome, Request};
pub(crate) use rescore::{Claimed, Rescored, rescore};
pub use solver::model::{Battery, Conditions, Grid, Model};
pub use solver::solution::{Baselines, Flows, Mode, Solution};
