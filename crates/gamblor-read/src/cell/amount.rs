//! Numbers as people write them: `($1,250.75)`, `−1 030,50 €`, `12%`.

use super::plain;
use crate::Decimal;
use crate::wording::*;
use gamblor_table::Number;

/// Signs that may follow letters, as in `US$`.
const SIGNS: &str = "$€£¥₹₩₽₺₪₫₴₦₱฿¢￥%";

/// Currencies that are written in letters, in lower case.
const CURRENCIES: &str = "usd eur euro gbp chf jpy cny inr cad aud nzd dkk sek nok pln czk huf brl mxn zar \
    kr kr. zł kč ft fr. rs rs. lei 円 元";

/// A number with its sign and unit taken off.
pub(super) struct Amount<'a> {
    negative: bool,
    /// Digits and marks.
    figures: &'a str,
    pub(super) unit: &'a str,
}

impl<'a> Amount<'a> {
    pub(super) fn of(cell: &'a str) -> Option<Self> {
        let first = cell.find(|c: char| c.is_ascii_digit())?;
        let last = cell.rfind(|c: char| c.is_ascii_digit())?;
        let leads = cell[..first].strip_suffix(['.', ',']).is_some_and(|before| !before.ends_with(char::is_alphabetic));
        let first = first - usize::from(leads);
        let before = &cell[..first];
        let figures = &cell[first..=last];
        let after = &cell[last + 1..];
        // `12.` is 12, and so is `12,-`.
        let after = [",-", ".-", ",–", ".–", "."].iter().find_map(|end| after.strip_prefix(end)).unwrap_or(after);
        let count = |text: &str, marks: &str| text.chars().filter(|&c| marks.contains(c)).count();
        let minuses = count(before, "-−–‒‐") + count(after, "-−");
        let brackets = count(before, "(");
        let has_one_sign_at_most = minuses + brackets + count(before, "+") <= 1;
        let has_misplaced_marks = count(after, ")") != brackets || count(before, ")") + count(after, "(+–‒‐'") > 0;
        let without_signs = |text: &'a str| text.trim_matches(|c: char| "+-−–‒‐()'".contains(c) || c.is_whitespace());
        let unit = match (without_signs(before), without_signs(after)) {
            (unit, "") | ("", unit) => unit,
            _ => return None,
        };
        let is_well_formed = has_one_sign_at_most && !has_misplaced_marks && is_unit(unit);
        is_well_formed.then_some(Self { negative: minuses + brackets == 1, figures, unit })
    }

    /// The number as Rust spells it, if it is well formed with this decimal mark.
    fn spelling(&self, decimal: Decimal) -> Option<String> {
        let mark = if decimal == Decimal::Point { '.' } else { ',' };
        let (mantissa, exponent) = self.figures.split_once(['e', 'E']).unwrap_or((self.figures, "0"));
        let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
        let has_exponent = mantissa.len() < self.figures.len();
        let whole = if are_digits(whole) || has_exponent { whole.to_owned() } else { without_thousands_marks(whole)? };
        let has_digits = !whole.is_empty() || !fraction.is_empty();
        if !has_digits || !are_digits(&whole) || !are_digits(fraction) || exponent.parse::<i32>().is_err() {
            return None;
        }
        let sign = if self.negative { "-" } else { "" };
        let point = if fraction.is_empty() { "" } else { "." };
        let exponent = if exponent == "0" { String::new() } else { format!("e{exponent}") };
        Some(format!("{sign}{whole}{point}{fraction}{exponent}"))
    }

    /// The number with a decimal point, and with a decimal comma.
    pub(super) fn readings(&self) -> Result<[Option<Number>; 2]> {
        let read = |decimal| self.spelling(decimal).map(|spelling| spelling.parse()).transpose();
        Ok([read(Decimal::Point)?, read(Decimal::Comma)?])
    }
}

fn are_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1250` for `1,250` or `1 250`, if the groups have the right lengths.
fn without_thousands_marks(whole: &str) -> Option<String> {
    let mark =
        whole.chars().find(|c| !c.is_ascii_digit()).filter(|&mark| ".,'’ \u{a0}\u{202f}\u{2009}".contains(mark))?;
    let groups: Vec<&str> = whole.split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    let has_groups_of = |size| (1..=size).contains(&first.len()) && middle.iter().all(|group| group.len() == size);
    // In India, all but the last of the groups have two digits.
    (!first.starts_with('0') && last.len() == 3 && (has_groups_of(3) || has_groups_of(2))).then(|| groups.concat())
}

fn is_unit(unit: &str) -> bool {
    let letters = unit.trim_end_matches(|c| SIGNS.contains(c));
    let signed = unit[letters.len()..].chars().count() == 1
        && letters.len() <= 2
        && letters.bytes().all(|b| b.is_ascii_uppercase());
    unit.is_empty() || signed || CURRENCIES.split(' ').any(|currency| currency == unit.to_lowercase())
}

/// `Some(true)` for the positive infinity.
pub(super) fn infinity(cell: &str) -> Option<bool> {
    let size = cell.strip_prefix(['-', '−', '+']).unwrap_or(cell);
    let is_infinite = ["inf", "infinity", "∞"].iter().any(|word| size.eq_ignore_ascii_case(word));
    is_infinite.then(|| !cell.starts_with(['-', '−']))
}

pub(super) fn is_number(cell: &str) -> bool {
    let spelt = |amount: Amount| amount.spelling(Decimal::Point).or_else(|| amount.spelling(Decimal::Comma)).is_some();
    plain(cell.as_bytes(), b'.').is_some() || infinity(cell).is_some() || Amount::of(cell).is_some_and(spelt)
}

/// Whether it is a dash beside a currency, as the accounting format of a spreadsheet has.
pub(super) fn is_dash(cell: &str) -> bool {
    cell.strip_prefix('-').or(cell.strip_suffix('-')).is_some_and(|unit| is_unit(unit.trim()))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn read(cell: &str) -> [Option<f64>; 2] {
        Amount::of(cell).map_or([None; 2], |amount| amount.readings().unwrap().map(|number| number.map(Number::to_f64)))
    }

    #[test]
    fn signs_units_and_thousands_marks_are_understood() {
        for cell in
            ["-1250.75", "($1,250.75)", "$(1,250.75)", "-US$ 1,250.75", "1'250.75-", "CHF -1’250.75", "-1.25075e3"]
        {
            assert_eq!(read(cell), [Some(-1250.75), None], "{cell}");
        }
        for cell in ["−1\u{202f}250,75\u{a0}€", "-1.250,75 kr.", "(1 250,75)", "-1250,75 EUR", "-1,25075E+03"] {
            assert_eq!(read(cell), [None, Some(-1250.75)], "{cell}");
        }
        assert_eq!(read("₹12,34,567"), [Some(1_234_567.0), None]);
        assert_eq!(read("12,-"), [Some(12.0); 2]);
        assert_eq!(read("-.5"), [Some(-0.5), None]);
    }

    #[test]
    fn three_digits_after_a_mark_are_read_both_ways() {
        assert_eq!(read("1.250"), [Some(1.25), Some(1250.0)]);
        assert_eq!(read("0.250"), [Some(0.25), None]);
        assert_eq!(read("1234,567"), [None, Some(1234.567)]);
    }

    #[test]
    fn slips_are_not_numbers() {
        for cell in
            ["5o", "--1", "(-1)", "(1", "1,25,0", "1.2.3", "1 2", "1-2", "12 kWh", "1k", "$1€", "<5", "1e", "5+"]
        {
            assert_eq!(read(cell), [None; 2], "{cell}");
        }
    }

    #[test]
    fn the_fast_path_agrees_with_the_plain_one() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..20_000 {
            let cell: String = (0..random.random_range(0..12))
                .map(|_| char::from(b"0123456789012-.,"[random.random_range(0..16)]))
                .collect();
            for (mark, decimal) in [(b'.', Decimal::Point), (b',', Decimal::Comma)] {
                if let Some((units, decimals)) = plain(cell.as_bytes(), mark) {
                    let slow = Amount::of(&cell).unwrap().readings().unwrap()[decimal as usize];
                    assert_eq!(slow, format!("{units}e-{decimals}").parse().ok(), "{cell}");
                }
            }
        }
    }
}
