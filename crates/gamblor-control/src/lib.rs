//! Home Assistant and the clock. This crate knows no planning.
//!
//! It is a part of the `gamblor` command, and promises no API.
//!
//! [`HomeAssistant`] is a client of the REST API. [`Sensor`], [`SwitchLog`] and [`PowerHistory`] remember what it has
//! said. A [`Controller`] asks a [`Planner`] for a [`Schedule`] at the right times, and makes the [`Devices`] follow it.

mod actor;
mod client;
mod clock;
mod connection;
mod controller;
mod devices;
mod entity;
mod error;
mod power_history;
mod schedule;
mod sensor;
mod switch_log;
mod timeline;

pub use client::HomeAssistant;
pub use clock::{Clock, SystemClock};
pub use connection::{Connection, Token};
pub use controller::{Controller, Planner};
pub use devices::{Devices, LoadDevice};
pub use entity::{Change, Id, State};
pub use error::{Error, ErrorKind, Result};
pub use power_history::PowerHistory;
pub use schedule::{Attributes, BatteryRun, LoadSchedule, Schedule};
pub use sensor::{Reading, Sensor};
pub use switch_log::SwitchLog;
pub use timeline::{Timeline, day_before};
