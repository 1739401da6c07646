//! The first of the planner's three steps: a table, its edges and its rules, resolved against each other.

mod ambiguities;
mod amount;
mod before;
mod bounds;
mod conflicts;
mod definition;
mod finer;
mod load;
mod move_costs;
mod network;
mod notes;
mod open_steps;
mod period;
mod periods;
mod resolve;
mod resolved;
mod successors;
mod values;
mod weights;

pub(crate) use amount::{Amount, Played, difference};
pub(crate) use bounds::Bounds;
pub use definition::Problem;
pub(crate) use finer::{Stepping, needed_spacing};
pub(crate) use move_costs::MoveCosts;
pub(crate) use network::{Links, Network, NetworkLink};
pub(crate) use notes::beginning;
pub(crate) use open_steps::OpenSteps;
pub(crate) use period::{Demand, Period};
pub(crate) use periods::next_boundary;
pub(crate) use resolved::{Before, Cutting, InLength, ResolvedRules};
