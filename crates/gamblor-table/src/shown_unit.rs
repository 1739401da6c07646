//! Whether two headings show the same unit, so that their numbers can be compared.

use crate::names::fold;

/// Signs, and the words that they stand for.
const SIGNS: [(&str, &str); 8] = [
    ("€", " eur "),
    ("£", " gbp "),
    ("$", " usd "),
    ("¥", " jpy "),
    ("¢", " ct "),
    ("%", " percent "),
    ("°", " deg"),
    ("/", " per "),
];

/// Other spellings of a unit.
const SYNONYMS: [(&str, &str); 8] = [
    ("euro", "eur"),
    ("euros", "eur"),
    ("dollars", "usd"),
    ("cent", "ct"),
    ("cents", "ct"),
    ("pence", "p"),
    ("øre", "öre"),
    ("gco2eq", "gco2"),
];

const CURRENCIES: &str = "eur usd gbp chf dkk sek nok isk pln czk huf ron bgn jpy cny inr krw cad aud nzd brl mxn zar";

/// Units that count only in brackets or before `/kWh`, as elsewhere they may be a part of a place's name.
const SHORT_UNITS: &str = "ct öre kr rp percent degc degf gco2 kg mm cm km hpa kvar kva kvarh";

/// Units that count only before `/kWh`. `Gate (C)` is a place.
const LETTERS: &str = "c p g t";

/// The unit in `Load [MW]`, `Price (€/MWh)` or `SpotPriceEUR`, in one spelling.
#[derive(Debug)]
pub struct ShownUnit {
    /// The currency, or whatever else is measured apart from power and energy.
    quantity: Vec<String>,
    /// `w` or `wh`, whether the quantity is per that, and the power of ten that its prefix stands for.
    electrical: Option<(&'static str, bool, i32)>,
}

impl ShownUnit {
    /// `None` if the heading shows no unit. A currency alone, such as `EUR`, may be a place.
    pub fn of(heading: &str) -> Option<Self> {
        let (name, bracketed) = heading.split_at(heading.find(['[', '(']).unwrap_or(heading.len()));
        let in_name = || Self::among(&words(name), false).filter(|_| !is_one_of(CURRENCIES, &fold(name)));
        Self::among(&words(bracketed), true).or_else(in_name)
    }

    fn among(words: &[String], are_bracketed: bool) -> Option<Self> {
        let mut unit = Self { quantity: Vec::new(), electrical: None };
        for (at, word) in words.iter().enumerate() {
            let follows_per = at > 0 && words[at - 1] == "per";
            let is_priced = matches!(&words[at + 1..], [per, next, ..] if per == "per" && electrical(next).is_some());
            // Outside brackets, `W` is the west.
            if let Some((base, exponent)) = electrical(word).filter(|_| are_bracketed || word != "w") {
                unit.electrical = Some((base, follows_per, exponent));
            } else if is_one_of(CURRENCIES, word)
                || ((are_bracketed || is_priced) && is_one_of(SHORT_UNITS, word))
                || (is_priced && is_one_of(LETTERS, word))
            {
                unit.quantity.push(word.clone());
            }
        }
        (unit.electrical.is_some() || !unit.quantity.is_empty()).then_some(unit)
    }

    /// The power of ten that turns a number in this unit into one in the other, if the two differ only in a prefix of
    /// watts or watt hours.
    pub fn exponent_to(&self, other: &Self) -> Option<i32> {
        match (self.electrical, other.electrical) {
            _ if self.quantity != other.quantity => None,
            (None, None) => Some(0),
            (Some((base, is_per, ours)), Some((other_base, other_is_per, theirs)))
                if base == other_base && is_per == other_is_per =>
            {
                Some(if is_per { theirs - ours } else { ours - theirs })
            }
            _ => None,
        }
    }
}

/// `("wh", 3)` for `kwh`.
fn electrical(word: &str) -> Option<(&'static str, i32)> {
    let (prefix, base) = match word.split_once('w')? {
        (prefix, "") => (prefix, "w"),
        (prefix, "h" | "hr") => (prefix, "wh"),
        _ => return None,
    };
    let thousands = ["", "k", "m", "g"].iter().position(|known| *known == prefix)?;
    Some((base, 3 * thousands as i32))
}

/// The words of some text in lower case, each in one spelling. Three capitals after a small letter begin a word, as in
/// `PriceEUR`.
fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        spaced.push(letter);
        let capitals = letters[at + 1..].iter().take(3).filter(|next| next.is_ascii_uppercase()).count();
        if capitals == 3 && letter.is_lowercase() {
            spaced.push(' ');
        }
    }
    let spelt = SIGNS
        .iter()
        .filter(|(sign, _)| text.contains(sign))
        .fold(fold(&spaced), |text, (sign, word)| text.replace(sign, word));
    let usual = |word: &str| SYNONYMS.iter().find(|(other, _)| *other == word).map_or(word, |pair| pair.1).to_owned();
    spelt.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(usual).collect()
}

fn is_one_of(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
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
        for name in ["EUR", "Gate (C)", "Italy (North)", "W 42 St", "Hartford CT", "Buffalo"] {
            assert!(ShownUnit::of(name).is_none(), "{name}");
        }
    }
}
