//! The planning options, as the user states them. `options.rs` lists them all, and most other files hold the type of
//! some option's value.

mod by_name;
mod interval;
mod options;
mod per;
mod price;
mod profile;
mod series;
mod timing;
mod units;
mod value;
mod words;

#[doc(inline)]
pub use gamblor_table::units::Unit;
#[doc(inline)]
pub use gamblor_table::{Limit, Span};
pub use interval::Interval;
pub use options::{OptionGroup, RuleOption, Rules};
pub use per::Per;
pub use price::{CarbonPrice, Price};
pub use profile::Profile;
pub(crate) use series::SeriesValues;
pub use series::{Fee, Series};
pub use units::{Energy, EnergyRange, Percent, Power};
pub(crate) use value::Naming;
pub use value::ValueKind;
pub use words::{Prefer, Short};
