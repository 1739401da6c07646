//! The cheapest way to run a site that is given as numbers.

pub mod model;
pub mod solution;
