//! A plan as text, JSON, CSV or an HTML report, and the regret of every cell.
//!
//! Each function writes to any [`Write`](std::io::Write), which should be buffered. [`File`] gives one that makes a
//! file appear whole or not at all.
//!
//! ```
//! use gamblor::{Edges, Problem, Rules, Table, write};
//!
//! let rewards = Table::from_rows([[1, 0], [-5, 2], [-1, -1]])?;
//! let plan = Problem::new(&rewards, &Edges::line(), &Rules::new())?.plan()?;
//!
//! let mut line = Vec::new();
//! write::synopsis(&plan, &mut line)?;
//! assert_eq!(line, b"winnings = 3, n = 0, m = 2, k = 1, path = [1,2,2]\n");
//! # Ok::<(), gamblor::Error>(())
//! ```

mod file;
mod html;
mod style;

use std::io::Write;

pub use file::File;
pub use html::{Origin, report};
pub use style::Style;

use crate::{Plan, Problem, Result};

/// Text for people.
pub fn text(_: &Plan, _: Style, _: impl Write) -> Result<()> {
    unfinished()
}
/// The planner's own table.
pub fn table(_: &Plan, _: Style, _: impl Write) -> Result<()> {
    unfinished()
}
/// One line.
pub fn synopsis(_: &Plan, _: impl Write) -> Result<()> {
    unfinished()
}
/// A saved plan. Steps count from 1 in every shell.
pub fn json(_: &Plan, _: impl Write) -> Result<()> {
    unfinished()
}
/// One row a step.
pub fn csv(_: &Plan, _: impl Write) -> Result<()> {
    unfinished()
}
/// Regret, steps × places.
pub fn regret_csv(_: &Problem, _: impl Write) -> Result<()> {
    unfinished()
}
/// Regret, steps × places.
pub fn regret_npy(_: &Problem, _: impl Write) -> Result<()> {
    unfinished()
}
fn unfinished() -> Result<()> {
    Err(crate::Error::input("not written yet"))
}
