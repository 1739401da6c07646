//! What a kilowatt hour may cost: money, or a mass of emissions.

use std::fmt;

use super::Currency;
use crate::Number;

/// Names of masses in lower case, and each one's grams.
const MASSES: &[(&str, Number)] = &[
    ("g gram grams", Number::ONE),
    ("kg", Number::exact(1000, 0)),
    ("t tonne tonnes", Number::exact(1_000_000, 0)),
    ("lb lbs", Number::exact(45_359_237, 5)),
];

/// A unit of mass, as it was spelt: `kg`, `gCO2` or `g CO₂eq`.
#[derive(Clone, Debug)]
pub struct Mass {
    spelling: String,
    grams: Number,
}

impl Mass {
    /// The mass that some text names, if any.
    pub fn named(text: &str) -> Option<Self> {
        let lower_case = text.to_lowercase().replace('₂', "2").replace([' ', '_', '-', '.'], "");
        let name = match lower_case.split_once("co2") {
            Some((name, "" | "e" | "eq" | "äq")) => name,
            _ => &lower_case,
        };
        let &(_, grams) = MASSES.iter().find(|(names, _)| names.split(' ').any(|known| known == name))?;
        Some(Self { spelling: text.to_owned(), grams })
    }

    /// How many grams it is.
    pub fn grams(&self) -> Number {
        self.grams
    }
}

impl PartialEq for Mass {
    fn eq(&self, other: &Self) -> bool {
        self.grams == other.grams
    }
}

impl fmt::Display for Mass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

/// The unit of a total. It displays as it was spelt, and compares by what it means.
#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Money(Currency),
    Mass(Mass),
}

impl Quantity {
    /// The currency or the mass that some text names, if any.
    pub fn named(text: &str) -> Option<Self> {
        Currency::named(text).map(Self::Money).or_else(|| Mass::named(text).map(Self::Mass))
    }

    /// The currency or the mass with which some text ends, as `Price (net) ct`, `price_eur` and `price€` do.
    pub fn ending(text: &str) -> Option<Self> {
        let text = text.trim_end_matches([' ', '_', ')', ']']);
        let word_starts = text.rmatch_indices([' ', '_', ',', '(', '[']).map(|(at, _)| at + 1).chain([0]);
        let sign = text.char_indices().next_back().filter(|(_, last)| !last.is_alphanumeric());
        // The longest name, `g CO2 eq`, has three words.
        word_starts.take(3).chain(sign.map(|(at, _)| at)).find_map(|start| Self::named(&text[start..]))
    }

    /// How many of the other one of these is, or `None` if they cannot be converted.
    pub fn size_in(&self, other: &Self) -> Option<Number> {
        let hundredths = |currency: &Currency| Number::from(if currency.is_hundredth() { 1 } else { 100 });
        match (self, other) {
            (Self::Money(ours), Self::Money(theirs)) if ours.converts_to(theirs) => {
                Some(hundredths(ours).over(hundredths(theirs)))
            }
            (Self::Mass(ours), Self::Mass(theirs)) => Some(ours.grams.over(theirs.grams)),
            _ => None,
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Money(currency) => currency.fmt(f),
            Self::Mass(mass) => mass.fmt(f),
        }
    }
}
