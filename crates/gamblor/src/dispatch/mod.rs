//! The cheapest way to run a battery, solar and loads behind one meter.

mod solver;

pub use solver::model::{Battery, Conditions, Grid, Model};
pub use solver::solution::{Baselines, Flows, Mode, Solution};
