//! Files to a [`Table`] and [`Edges`]. It knows no planning.
//!
//! This crate is a part of `gamblor`, and only what `gamblor::read` exports is promised.
//!
//! A `container` gives a file's rows of cells. From `evidence` on the first rows, `infer` decides the file's layout. The
//! `records` are read by that layout, and last they are put in order as `steps`. `files.rs` calls each of these in turn.

#![cfg_attr(
    not(all(feature = "xlsx", feature = "parquet")),
    allow(dead_code, reason = "only those formats pass values")
)]

mod cell;
mod choices;
mod container;
mod edges;
mod evidence;
mod file_info;
mod files;
pub mod frame;
mod infer;
mod limits;
mod npy;
mod options;
mod puzzle;
mod records;
mod selection;
mod steps;
#[cfg(test)]
mod tests;
mod view;
mod wording;

use std::path::Path;

pub use choices::{DateOrder, Decimal, Gaps, LabelsAt, Missing, PlacesIn, Repeats};
use container::file::InputFile;
use gamblor_table::{Edges, Result, Table};
pub use infer::edges::EdgeColumns;
pub use options::Options;

/// Reads rewards with no options: see [`Options::table`].
///
/// # Errors
/// Those of [`Options::table`].
pub fn table(path: impl AsRef<Path>) -> Result<Table> {
    Options::new().table(path)
}

/// Reads edges with no options: see [`Options::edges`].
///
/// # Errors
/// Those of [`Options::edges`].
pub fn edges(path: impl AsRef<Path>) -> Result<Edges> {
    Options::new().edges(path)
}

/// Reads puzzle text: `wins1 = [53, -84, …]` for each place, and perhaps `adj = [[1, 1, 0, …], …]`.
///
/// # Errors
/// If there are no such rows, they differ in length, or something in them is not a number.
pub fn puzzle(text: &str) -> Result<Table> {
    puzzle::read(text, "the puzzle")
}

/// The whole of a text file, or of standard input if the path is `-`.
pub fn text(path: &Path) -> Result<String> {
    container::text::whole(&InputFile::open(path)?, None)
}
