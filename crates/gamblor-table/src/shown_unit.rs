//! Whether two headings show the same unit, so that their numbers can be compared.

use crate::names::fold;
use crate::units::{Quantity, has_factor};

/// Units other than money, mass, power and energy. They count only in brackets.
const OTHER_UNITS: [&str; 11] = ["%", "°c", "°f", "mm", "cm", "km", "m3", "hpa", "kvar", "kva", "kvarh"];

/// The unit in `Load [MW]`, `Price (€/MWh)` or `SpotPriceEUR`.
#[derive(Debug, Default)]
pub struct ShownUnit {
    quantity: Option<Quantity>,
    other: Option<&'static str>,
    electrical: Option<Electrical>,
    /// As in `[0.1 kWh]`. Such a unit is never converted.
    has_factor: bool,
}

#[derive(Clone, Copy, Debug)]
struct Electrical {
    is_energy: bool,
    /// Whether it divides the quantity, as in `€/kWh`.
    is_divisor: bool,
    /// The power of ten that its prefix stands for.
    exponent: i32,
}

impl ShownUnit {
    /// `None` if the heading shows no unit.
    pub fn of(heading: &str) -> Option<Self> {
        let (name, bracketed) = heading.split_at(heading.find(['[', '(']).unwrap_or(heading.len()));
        let unit = Self::among(&words(bracketed), true).or_else(|| Self::among(&words(name), false))?;
        Some(Self { has_factor: has_factor(heading), ..unit })
    }

    /// The unit that a cell holds, if it holds nothing else.
    pub fn of_cell(cell: &str) -> Option<Self> {
        let words = words(Some(cell).filter(|cell| cell.len() < 20)?);
        let is_part_of_unit = |word: &str| {
            word == "per"
                || Electrical::of(word).is_some()
                || Quantity::named(word).is_some()
                || OTHER_UNITS.contains(&word)
        };
        Self::among(&words, true).filter(|_| words.iter().all(|word| is_part_of_unit(word)))
    }

    /// Whether two cells spell one unit, as `€/MWh` and `EUR / MWh` do.
    pub fn are_same(cell: &str, other: &str) -> bool {
        match (Quantity::named(cell), Self::of_cell(cell).zip(Self::of_cell(other))) {
            (_, Some((ours, theirs))) => ours.exponent_to(&theirs) == Some(0),
            (quantity, None) => quantity.is_some() && quantity == Quantity::named(other),
        }
    }

    fn among(words: &[String], are_bracketed: bool) -> Option<Self> {
        let mut unit = Self::default();
        for (at, word) in words.iter().enumerate() {
            let follows_per = at > 0 && words[at - 1] == "per";
            let is_per_energy =
                matches!(&words[at + 1..], [per, next, ..] if per == "per" && Electrical::of(next).is_some());
            // Elsewhere, such words may be parts of names: `Paris (FR)`, `Gate (C)`, `PHP jobs`, or `EUR` alone.
            let is_code_or_sign =
                word.len() > 2 || !word.starts_with(char::is_alphabetic) || word == "ct" || word == "kg";
            let ends_name =
                at > 0 && at + 1 == words.len() && (word.len() == 3 || !word.starts_with(char::is_alphabetic));
            let may_be_quantity = is_per_energy || (is_code_or_sign && are_bracketed) || ends_name;
            // Outside brackets, `W` is the west.
            if let Some(electrical) = Electrical::of(word).filter(|_| are_bracketed || word != "w") {
                unit.electrical = Some(Electrical { is_divisor: follows_per, ..electrical });
            } else if may_be_quantity {
                unit.quantity = Quantity::named(word).or(unit.quantity);
            }
            unit.other = unit.other.or(OTHER_UNITS.into_iter().find(|other| are_bracketed && other == word));
        }
        (unit.electrical.is_some() || unit.quantity.is_some() || unit.other.is_some()).then_some(unit)
    }

    /// The power of ten that turns a number in this unit into one in the other, if the two differ only in a prefix of
    /// watts or watt hours.
    pub fn exponent_to(&self, other: &Self) -> Option<i32> {
        match (self.electrical, other.electrical) {
            _ if self.quantity != other.quantity || self.other != other.other => None,
            _ if self.has_factor != other.has_factor => None,
            (None, None) => Some(0),
            (Some(ours), Some(theirs))
                if ours.is_energy == theirs.is_energy && ours.is_divisor == theirs.is_divisor =>
            {
                let exponent = ours.exponent - theirs.exponent;
                let is_known = exponent == 0 || !self.has_factor;
                is_known.then_some(if ours.is_divisor { -exponent } else { exponent })
            }
            _ => None,
        }
    }
}

impl Electrical {
    /// From a word in lower case, such as `kw` or `mwh`.
    fn of(word: &str) -> Option<Self> {
        let (prefix, suffix) = word.split_once('w')?;
        let thousands = ["", "k", "m", "g"].iter().position(|known| *known == prefix)?;
        let unit = Self { is_energy: !suffix.is_empty(), is_divisor: false, exponent: 3 * thousands as i32 };
        ["", "h", "hr"].contains(&suffix).then_some(unit)
    }
}

/// The words of some text in lower case, with `per` for a slash. Three capitals after a small letter begin a word, as in
/// `PriceEUR`.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (at, letter) in text.char_indices() {
        spaced.push(letter);
        let following = &text.as_bytes()[at + letter.len_utf8()..];
        if letter.is_lowercase() && following.get(..3).is_some_and(|next| next.iter().all(u8::is_ascii_uppercase)) {
            spaced.push(' ');
        }
    }
    let spelt = fold(&spaced).replace('/', " per ");
    let words = spelt.split(|c: char| c.is_whitespace() || "_-.,;:[]()".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_the_same_convertible_or_different() {
        let cases = [
            ("A [€/MWh]", "B (EUR/MWh)", Some(0)),
            ("A [€/MWh]", "B [€/kWh]", Some(-3)),
            ("price_eur_per_kwh", "B ($/MWHr)", None),
            ("A [MWh]", "B_kWh", Some(3)),
            ("A [W]", "B [kW]", Some(-3)),
            ("A [kW]", "B [kWh]", None),
            ("A [k W]", "B [kW]", None),
            ("A [1000 kWh]", "B [kWh]", None),
            ("A [1000 kWh]", "B [1000 kWh]", Some(0)),
            ("A [ct/kWh]", "B [€/kWh]", None),
            ("A c/kWh", "B p/kWh", None),
            ("A [gCO2/kWh]", "B [€/kWh]", None),
            ("SpotPriceDKK", "SpotPriceEUR", None),
            ("T (°C)", "T (°F)", None),
        ];
        for (one, other, expected) in cases {
            let exponent = ShownUnit::of(one).unwrap().exponent_to(&ShownUnit::of(other).unwrap());
            assert_eq!(exponent, expected, "{one} to {other}");
        }
        for name in ["EUR", "Gate (C)", "Italy (North)", "W 42 St", "Hartford CT", "Paris (FR)", "PHP jobs", "Buffalo"]
        {
            assert!(ShownUnit::of(name).is_none(), "{name}");
        }
    }
}
