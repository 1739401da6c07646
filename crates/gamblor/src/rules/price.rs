//! Prices of energy and of carbon, as options state them.

use std::fmt;
use std::str::FromStr;

use gamblor_table::units::{Currency, Mass, Quantity, Rate, Unit};

use crate::{Error, Number, Result};

/// A price of energy. Parsed from `0.25/kWh`, `25ct/kWh` or `250 EUR/MWh`; with no currency, it is in the table's.
#[derive(Clone, Debug, PartialEq)]
pub struct Price {
    pub(crate) amount: Number,
    pub(crate) rate: Rate,
}

impl Price {
    /// This much of the table's currency for each kWh.
    pub fn per_kilowatt_hour(amount: impl Into<Number>) -> Self {
        Self { amount: amount.into(), rate: Rate { what: None, per: Unit::KilowattHour } }
    }
}

impl FromStr for Price {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (numerator, per) = text.split_once('/')?;
            let (amount, what) = amount_and_name(numerator)?;
            let what = if what.is_empty() { None } else { Some(Quantity::named(what)?) };
            Some(Self { amount, rate: Rate { what, per: Unit::of_energy(per.trim())? } })
        };
        parse().ok_or_else(|| {
            Error::input(format!("\"{text}\" is not a price with its unit, such as 0.25/kWh, 25ct/kWh or 250€/MWh"))
        })
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.amount, self.rate)
    }
}

/// A price of emissions. Parsed from `100/t` or `0.1€/kg`; with no currency, it is in the table's.
#[derive(Clone, Debug, PartialEq)]
pub struct CarbonPrice {
    pub(crate) amount: Number,
    pub(crate) currency: Option<Currency>,
    pub(crate) per: Mass,
}

impl FromStr for CarbonPrice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (numerator, per) = text.split_once('/')?;
            let (amount, name) = amount_and_name(numerator)?;
            let currency = if name.is_empty() { None } else { Some(Currency::named(name)?) };
            Some(Self { amount, currency, per: Mass::named(per.trim())? })
        };
        parse().ok_or_else(|| Error::input(format!("\"{text}\" is not a price of carbon such as 100/t or 0.1€/kg")))
    }
}

impl fmt::Display for CarbonPrice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let currency = self.currency.as_ref().map(Currency::to_string).unwrap_or_default();
        write!(f, "{}{currency}/{}", self.amount, self.per)
    }
}

/// Parts `17ct` or `€0.17` into the number and the name beside it, which may be empty.
fn amount_and_name(text: &str) -> Option<(Number, &str)> {
    let text = text.trim();
    let is_numeric = |c: char| c.is_ascii_digit() || "+-.".contains(c);
    let (before, rest) = text.split_at(text.find(is_numeric)?);
    if !before.is_empty() {
        return Some((rest.parse().ok()?, before.trim()));
    }
    // The longest number that it begins with: an `e` may be an exponent, or the first letter of `eur`.
    let longest = text.find(|c: char| !is_numeric(c) && !"eE".contains(c)).unwrap_or(text.len());
    let number = text[..longest].trim_end_matches(['e', 'E']);
    Some((number.parse().ok()?, text[number.len()..].trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_are_read_as_people_type_them() {
        for (text, spelling) in [
            ("0.25/kWh", "0.25/kWh"),
            ("-17 ct / kwh", "-17ct/kWh"),
            ("€0.17/kWh", "0.17€/kWh"),
            ("250EUR/MWh", "250EUR/MWh"),
            ("1e-2eur/kWh", "0.01eur/kWh"),
            ("300gCO2/kWh", "300gCO2/kWh"),
        ] {
            assert_eq!(text.parse::<Price>().unwrap().to_string(), spelling);
        }
        for text in ["", "0.25", "25ct", "0,25/kWh", "0.25/kW", "25 apples/kWh", "/kWh", "€1€/kWh"] {
            assert!(text.parse::<Price>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_price_of_carbon_is_per_mass() {
        assert_eq!("100 €/tCO2".parse::<CarbonPrice>().unwrap().to_string(), "100€/tCO2");
        for text in ["100", "100/kWh", "100g/t"] {
            assert!(text.parse::<CarbonPrice>().is_err(), "{text}");
        }
    }
}
