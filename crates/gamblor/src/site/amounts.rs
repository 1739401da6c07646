//! Single amounts, from their text to the solver's units.

use gamblor_table::units::Rate;

use crate::tariff::Converter;
use crate::{Energy, Error, Power, Price, Result};

/// No amount may be larger, so that no sum or product of them overflows.
const LARGEST: f64 = 1e12;

/// A power such as `500W`, in kW.
pub(super) fn kilowatts(text: &str) -> Result<f64> {
    not_negative(text.parse::<Power>()?.in_kilowatts(), text)
}

pub(super) fn kilowatt_hours(text: &str) -> Result<f64> {
    not_negative(text.parse::<Energy>()?.watt_hours().to_f64() / 1000.0, text)
}

/// A price for a kWh, in the currency of the site's prices, whose unit is `rate`.
pub(super) fn price(text: &str, rate: &Rate) -> Result<f64> {
    let price = rate.per_kilowatt_hour(Converter::new(rate.clone()).price(&text.parse::<Price>()?)?).to_f64();
    if is_in_range(price) { Ok(price) } else { Err(too_large(text)) }
}

pub(super) fn is_in_range(amount: f64) -> bool {
    amount.abs() <= LARGEST
}

fn not_negative(amount: f64, text: &str) -> Result<f64> {
    if amount < 0.0 {
        return Err(Error::input(format!("{text} is negative, but must be 0 or more")));
    }
    if is_in_range(amount) { Ok(amount) } else { Err(too_large(text)) }
}

fn too_large(text: &str) -> Error {
    Error::input(format!("{text} is too large"))
}
