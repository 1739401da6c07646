//! The cheapest way to run a site: a battery, solar panels and on/off loads behind one meter.
//!
//! ```
//! use std::time::Duration;
//! use gamblor::site::{Battery, Site};
//! use gamblor::{Labels, Series, Table};
//!
//! let hours = Labels::times(0..5, Duration::from_hours(1), None)?;
//! let prices = Table::from_cells(vec![10, 50, 20, 21, 100], 1)?.with_labels(hours)?;
//! let battery = Battery::new().capacity("1kWh").power("1kW").charge_efficiency("100%").discharge_efficiency("90%");
//! let dispatch = Site::new().prices(Series::from(prices).unit("€/kWh")).battery(battery).dispatch()?;
//!
//! assert_eq!(dispatch.total().round(), -105.0);
//! assert_eq!(dispatch.flows()[0].battery, 1.0);
//! # Ok::<(), gamblor::Error>(())
//! ```
//!
//! A [`Site`] is built in code or [read](Site::read) from a site file. It gives a [`Dispatch`], which
//! [`write`](mod@crate::write) prints.
//!
//! A controller, such as `gamblor control`, dispatches one site again and again. Each time it puts what its sensors say
//! in the site's [`Section`]s, and gives each load its [`LoadHistory`].

mod amounts;
mod answer;
mod battery;
mod dispatch;
mod document;
mod file;
mod history;
mod in_memory;
mod intervals;
mod keys;
mod known_keys;
mod load_parts;
mod load_rules;
mod period;
mod planned_load;
mod progress;
mod resolve;
mod saved;
mod series;
mod setting;
mod source;
mod stated;

pub use crate::dispatch::{Baselines, Conditions, Flows};
pub use dispatch::{Dispatch, Sums};
#[doc(inline)]
pub use gamblor_table::Mode;
pub use history::LoadHistory;
pub use intervals::Intervals;
pub use keys::{Key, KeyKind};
pub use load_rules::LoadRules;
pub use planned_load::PlannedLoad;
pub(crate) use saved::VERSION;
pub use setting::{Section, Setting, Value};
pub use source::Source;
pub use stated::{Battery, Load, Site};
