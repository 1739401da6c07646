//! The provably best route and window, given what each place pays on each step and which places adjoin.
//!
//! ```
//! use gamblor::{Edges, Problem, Rules, Table};
//!
//! // Four steps at three places in a row.
//! let rewards = Table::from_rows([[1, 0, 0], [-5, 2, 0], [0, -1, 9], [-3, -3, -3]])?;
//! let rules = Rules::new().start("1").move_cost(1);
//! let plan = Problem::new(&rewards, &Edges::line(), &rules)?.plan()?;
//!
//! assert_eq!(plan.total(), 10.into());
//! for stay in plan.stays() {
//!     println!("{} from step {} to step {}", rewards.places().name(stay.place), stay.first.0, stay.last.0);
//! }
//! # Ok::<(), gamblor::Error>(())
//! ```
//!
//! Data flows one way: [`read`] gives a [`Table`] and [`Edges`]; with [`Rules`] they make a [`Problem`]; that gives a
//! [`Plan`]; and [`write`](mod@write) prints it. Steps and places count from 0.

mod answers;
mod batch;
mod check;
mod dispatch;
#[cfg(feature = "decoders")]
mod hmm;
mod plan;
mod planner;
mod problem;
pub mod read;
mod rules;
mod saved_format;
pub mod site;
mod stop;
pub mod table;
mod tariff;
#[cfg(feature = "decoders")]
pub mod viterbi;
pub mod write;

pub use batch::{Batch, Plans};
pub use check::GivenPlan;
#[doc(inline)]
pub use gamblor_table::{
    Edge, Edges, Error, ErrorKind, Labels, Message, Number, Place, PlaceName, Places, Progress, Resources, Result,
    Shell, Step, StepName, UnknownPlaces, Window,
};
use gamblor_table::{edges, message, names};
pub use plan::{Entry, Now, Plan, Stay, Subtotal};
pub use problem::Problem;
pub use rules::{
    CarbonPrice, Energy, EnergyRange, Fee, Interval, Limit, OptionGroup, Per, Percent, Power, Prefer, Price, Profile,
    RuleOption, Rules, Series, Short, Span, Unit, ValueKind,
};
pub use table::Table;

/// Runs the example on the manual's page for Rust.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
