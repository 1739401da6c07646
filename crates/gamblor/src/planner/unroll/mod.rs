//! A load's automaton, unrolled over its steps, for a search that plans several devices together.
//!
//! The result is a graph with a layer of states for each step. It holds only the states that lie on some legal path.

mod arc;
mod filling;
mod graph;
mod layers;

pub(crate) use arc::LoadArc;
pub(crate) use filling::{Filling, lacking_kwh};
pub(crate) use graph::LoadGraph;
