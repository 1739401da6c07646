//! The units of energy, money and mass, and what a heading says of them.

mod currency;
mod energy;
mod quantity;
mod rate;

pub use currency::Currency;
pub use energy::Unit;
pub use quantity::{Mass, Quantity};
pub use rate::Rate;
