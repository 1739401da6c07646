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

mod clock;
mod columns;
mod comparison;
mod csv;
mod dispatch;
mod entries;
mod excerpt;
mod file;
mod html;
mod inspection;
mod json;
mod legs;
mod money;
mod names;
mod regret;
mod stretch;
mod style;
mod summary;
mod synopsis;
mod text;
mod wording;

pub use csv::csv;
pub use dispatch::{dispatch_csv, dispatch_json, dispatch_summary, dispatch_text};
pub use file::{File, Replace};
pub use html::{Origin, dispatch_report, dispatch_sketch, report, sketch};
pub use inspection::inspection;
pub use json::json;
pub use regret::{regret_csv, regret_npy};
pub use style::Style;
pub use summary::summary;
pub use synopsis::synopsis;
pub use text::{table, text};
