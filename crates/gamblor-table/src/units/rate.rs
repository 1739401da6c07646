//! Units such as `€/MWh` and `gCO2/kWh`.

use std::fmt;

use super::{Quantity, Unit};
use crate::Number;

/// The unit of a price or of an intensity.
#[derive(Clone, Debug, PartialEq)]
pub struct Rate {
    /// The currency or the mass, if it is known.
    pub what: Option<Quantity>,
    pub per: Unit,
}

impl Rate {
    /// The unit that a heading such as `Belgium [€/MWh]` or `price_per_kwh` shows.
    pub fn of_heading(heading: &str) -> Option<Self> {
        // Folding only ASCII keeps each character where it was.
        let lower_case = heading.to_ascii_lowercase();
        let separators = ["/", " per ", "_per_", " pro "].into_iter().flat_map(|word| lower_case.match_indices(word));
        let leading = ["per ", "per_"].into_iter().filter(|word| lower_case.starts_with(word)).map(|word| (0, word));
        separators.chain(leading).find_map(|(at, separator)| {
            let after = heading[at + separator.len()..].trim_start();
            let per = Unit::of_energy(after.split(|c: char| !c.is_alphanumeric()).next()?)?;
            Some(Self { what: Quantity::ending(&heading[..at]), per })
        })
    }

    /// A number in this unit, as one per kWh in the same currency.
    pub fn per_kilowatt_hour(&self, number: Number) -> Number {
        number.times(Unit::KilowattHour.watt_hours().over(self.per.watt_hours()))
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(what) = &self.what {
            what.fmt(f)?;
        }
        write!(f, "/{}", self.per)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_says_what_its_numbers_are_per() {
        for (heading, expected) in [
            ("Deutschland/Luxemburg [€/MWh] Berechnete Auflösungen", Some("€/MWh")),
            ("Price (EUR/kWh)", Some("EUR/kWh")),
            ("Price (net) ct / kWh", Some("ct/kWh")),
            ("Intensity (g CO2/kWh)", Some("g CO2/kWh")),
            ("Carbon intensity gCO₂eq/kWh (LCA)", Some("gCO₂eq/kWh")),
            ("price_eur_per_mwh", Some("eur/MWh")),
            ("LBMP ($/MWHr)", Some("$/MWh")),
            ("price€/kWh", Some("€/kWh")),
            ("Spotpris öre/kWh", Some("öre/kWh")),
            ("Price incl. VAT/kWh", Some("/kWh")),
            ("price_per_kwh", Some("/kWh")),
            ("all_per_kwh", Some("/kWh")),
            ("per_kwh", Some("/kWh")),
            ("Load [MWh]", None),
            ("Capacity [€/MW]", None),
        ] {
            assert_eq!(Rate::of_heading(heading).map(|rate| rate.to_string()).as_deref(), expected, "{heading}");
        }
    }

    #[test]
    fn quantities_convert_only_within_a_currency_or_among_masses() {
        let size = |one, other| Quantity::named(one).unwrap().size_in(&Quantity::named(other).unwrap());
        assert_eq!(size("€", "Eur"), Some(1.into()));
        assert_eq!(size("ct", "EUR"), Some(0.01.into()));
        assert_eq!(size("GBP", "GBp"), Some(100.into()));
        assert_eq!(size("öre", "kr"), Some(0.01.into()));
        assert_eq!(size("kg", "gCO2"), Some(1000.into()));
        for (one, other) in [("€", "$"), ("p", "€"), ("SEK", "NOK"), ("ct", "£"), ("g", "€")] {
            assert_eq!(size(one, other), None, "{one} in {other}");
        }
    }
}
