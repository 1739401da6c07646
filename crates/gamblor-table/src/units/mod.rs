//! The units of energy, money and mass, and what a heading says of them.

mod currency;
mod energy;
mod factor;
mod metering;
mod quantity;
mod rate;

pub use currency::Currency;
pub use energy::Unit;
pub use factor::has_factor;
pub use metering::Metering;
pub use quantity::{Mass, Quantity};
pub use rate::Rate;
