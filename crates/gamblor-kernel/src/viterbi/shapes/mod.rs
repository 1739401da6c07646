//! Moves laid out for vectors whose lanes are places. Each shape uses one kind of structure in a graph.
//!
//! A shape computes only what its moves bring to each vector of places. The [`Epilogue`] does the rest of the
//! recurrence in the same loop, so one step of one state is one pass over memory. That pass is called a [`Sweep`].

mod chain;
mod choice;
mod complete;
mod dense;
mod diagonals;
mod epilogue;
mod filter;
mod grid;
mod no_moves;
mod numbering;
mod shape;
mod sparse;
mod sweep;

pub(super) use choice::ShapeChoice;
pub(super) use complete::TopTwo;
pub(super) use epilogue::Epilogue;
pub(super) use no_moves::NoMoves;
pub(super) use numbering::Numbering;
pub(super) use shape::{AnyShape, BLOCK, Scratch};
pub(super) use sweep::Sweep;
