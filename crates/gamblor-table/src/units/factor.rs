//! Headings in which a factor stands beside the unit, as in `[0.1 kWh]`, `thousand MWh` or `kWh x 1000`.

use super::Unit;

/// These scale only a `W` or a `Wh`. Before a `kW`, a letter is part of a name.
const PREFIXES: [&str; 7] = ["k", "m", "g", "kilo", "mega", "giga", "milli"];
const MULTIPLES: [&str; 4] = ["thousand", "thousands", "million", "millions"];
const TIMES: [char; 3] = ['x', '×', '*'];

/// Whether the heading's numbers may be in some multiple of the unit of power or energy that it names.
pub fn has_factor(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let words = heading.split(|c: char| c.is_whitespace() || "_-/[]()".contains(c));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    words.iter().enumerate().any(|(at, word)| {
        let Some(unit) = Unit::of_power_or_energy(word) else { return false };
        let has_factor_before = words[..at].last().is_some_and(|before| scales(before, unit));
        let following = words[at + 1..].concat();
        has_factor_before || following.strip_prefix(TIMES).is_some_and(|rest| rest.starts_with(char::is_numeric))
    })
}

fn scales(word: &str, unit: Unit) -> bool {
    let is_prefix = unit == Unit::WattHour && PREFIXES.contains(&word);
    is_prefix || MULTIPLES.contains(&word) || is_power_of_ten(word.trim_start_matches(TIMES))
}

/// Other numbers are parts of names, as in `Tariff 1 kWh` or `1.8.0 kWh`.
fn is_power_of_ten(word: &str) -> bool {
    let digits = word.replace(['.', ',', '\''], "");
    let is_multiple = digits.starts_with("10") && digits.trim_end_matches('0') == "1";
    let is_fraction = (word.starts_with("0.") || word.starts_with("0,")) && digits.trim_start_matches('0') == "1";
    is_multiple || is_fraction || word.starts_with("10^")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_factor_is_told_from_a_part_of_a_name() {
        let scaled =
            ["P [K W]", "kilo-Wh", "E (0,1 kWh)", "P [x10 W]", "in 1,000 MWh", "thousand MWh", "kWh x 1000", "10^3 W"];
        for heading in scaled {
            assert!(has_factor(heading), "{heading}");
        }
        for heading in ["P [kW]", "Tariff 1 kWh", "1.8.0 kWh", "Block K kWh", "meter_01_wh", "kWh export", "kW 10 min"]
        {
            assert!(!has_factor(heading), "{heading}");
        }
    }
}
