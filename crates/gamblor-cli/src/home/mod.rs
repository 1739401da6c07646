//! A site whose values come from Home Assistant: the link between the library's dispatch and `gamblor-control`.
//!
//! A [`LiveSite`] reads what the site file names, fills it into the site, dispatches, and gives the controller a
//! schedule. `gamblor dispatch` uses it once, and `gamblor control` in every round.

mod amount;
mod config;
mod errors;
mod feed;
mod grid;
mod inputs;
mod live;
mod replies;
mod schedule;

pub use config::Config;
pub(crate) use config::uses_home_assistant;
pub use live::LiveSite;
