//! The cheapest way to run a site that is given as numbers. It knows no names, times, units or rules.
//!
//! The method is dynamic programming over time, with a piecewise-linear function of the battery's level as its value.
//! A step is an infimal [`convolution`] with the step's cost, and a choice is a lower [`envelope`]. Neither needs a
//! convex function, so the answer is exact at any prices.
//!
//! A load is a [`graph`] of its legal schedules. The [`joint`] search keeps a function for each combination of the
//! loads' states, and a Lagrangian [`relaxation`] shows which of them cannot lead to the best plan.
//!
//! Read from [`solve`] downward. Only sums, products and quotients are used, so every machine gets the same bits.

// Piecewise-linear functions.
mod convolution;
mod envelope;
mod piecewise;

// The site, and its battery alone.
pub mod battery;
mod choice;
mod cost_to_go;
pub mod meter;
pub mod model;
pub mod solution;
pub mod store;

// The joint search of the loads.
mod frontier;
pub mod graph;
mod joint;
mod scene;
mod successors;
mod traceback;

// The lower bounds that prune it.
mod ascent;
mod guide;
mod mixes;
mod relaxation;

// The whole.
pub mod conflict;
pub mod effort;
mod pairs;
pub mod solve;
pub mod strategy;

#[cfg(test)]
mod tests;
