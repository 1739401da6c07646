//! Files to a [`Table`](crate::Table) and [`Edges`](crate::Edges).
//!
//! ```no_run
//! use gamblor::read;
//!
//! let prices = read::Options::new().tz("Europe/Berlin").exclude("Average*").table("prices.csv")?;
//! let borders = read::edges("borders.csv")?;
//! for note in prices.notes() {
//!     eprintln!("{note}");
//! }
//! # Ok::<(), gamblor::Error>(())
//! ```
//!
//! A file is known by what it holds, never by its name. Whatever is guessed or left out is said in the table's
//! [notes](crate::Table::notes), and a file that can be read in two ways is refused with the option that settles it.
//!
//! Puzzle text, `.npy`, CSV, JSON and JSON Lines are always read. The cargo features `zip` (with gzip), `xlsx` and
//! `parquet` add the rest, and are on by default.

#[doc(inline)]
pub use gamblor_read::{
    DateOrder, Decimal, Gaps, LabelsAt, Missing, Options, PlacesIn, Repeats, edges, puzzle, table, text,
};
