//! What is to be solved: an automaton, the graphs on which its arcs move, and a timetable that says which arcs each step has.

mod automaton;
mod graph;
mod reverse;
mod timetable;

pub use automaton::{ArcKind, ArcLabel, Model, Rate, StateArc, Ties};
pub use graph::Graph;
pub(crate) use graph::{EdgeLists, GraphEdges, Grid};
pub(crate) use reverse::reversed;
pub use timetable::{Stage, Timetable};
