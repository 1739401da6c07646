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

pub(crate) mod csv;
mod excerpt;
mod file;
mod html;
mod inspection;
mod json;
mod legs;
mod prose;
mod regret;
mod style;
mod summary;
mod synopsis;
mod text;
mod wording;

pub use csv::csv;
pub use file::File;
pub use html::{Origin, report, sketch};
pub use inspection::inspection;
pub use json::json;
pub use regret::{regret_csv, regret_npy};
pub use style::Style;
pub use summary::summary;
pub use synopsis::synopsis;
pub use text::{table, text};

use crate::{Entry, Plan, Result};

/// The form of saved JSON plans. It goes up only when an older reader would misread a newer plan.
pub(crate) const VERSION: u64 = 1;

/// Gives each of a plan's entries to `each`, and tells the watcher how far that has come.
fn for_each_entry(plan: &Plan, mut each: impl FnMut(Entry) -> Result<()>) -> Result<()> {
    let problem = plan.problem();
    let (steps, block) = (problem.table.steps(), problem.table.block_steps());
    let mut entries = plan.entries();
    for done in (0..steps).step_by(block) {
        problem.resources.report("writing", done as u64, steps as u64)?;
        entries.by_ref().take(block).try_for_each(|entry| each(entry?))?;
    }
    Ok(())
}
