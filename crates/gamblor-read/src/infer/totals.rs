//! Which names are those of totals.

use super::words::{before_unit, is_listed, pieces, words};
use gamblor_table::names::fold;

const TOTALS: &str = "total totals totale totaal totalt totales totaux totali subtotal subtotals sum sums summe gesamt \
    insgesamt grandtotal rowtotal rowsum gesamtergebnis gesamtsumme zwischensumme somme suma soma somma razem celkem \
    yhteensä toplam összesen 合计 总计 合計 итого всего";
/// These may also begin the name of a place, as in `All Saints`.
const TOTALS_IF_ALONE: &str = "all alle tous todos tot ttl ges summa ialt rowsums colsums";

/// How surely a name is that of a total.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Total {
    No,
    /// `Total sales`, `Row sum`: a total, unless every name is like it.
    Qualified,
    Plain,
}

pub(super) fn total(name: &str) -> Total {
    let words = words(name.trim_start_matches(['(', '[']));
    let qualifiers = "grand sub all général general overall row column";
    let plain = |word: &String| is_listed(TOTALS, word) || is_listed(qualifiers, word);
    let is_total = |word: Option<&String>| word.is_some_and(|word| is_listed(TOTALS, word));
    if is_listed(TOTALS_IF_ALONE, &words.concat()) || ["Σ", "∑"].contains(&name) {
        Total::Plain
    } else if is_total(words.first()) || (is_total(words.last()) && !fold(name).ends_with("dim sum")) {
        if words.iter().all(plain) { Total::Plain } else { Total::Qualified }
    } else {
        Total::No
    }
}

pub(super) fn is_total(name: &str) -> bool {
    total(name) != Total::No
}

/// For each name, whether it is that of a total. `North total` is not, if all names are like it.
pub(super) fn totals(names: &[impl AsRef<str>]) -> Vec<bool> {
    let totals: Vec<Total> = names.iter().map(|name| total(name.as_ref())).collect();
    let least = totals.iter().copied().min().unwrap_or(Total::No);
    totals.into_iter().map(|total| total > least).collect()
}

/// `TotalSales`, `Total2024`: a word for a total, run together with others. The company `TotalEnergies` passes too.
pub(super) fn contains_total(name: &str) -> bool {
    pieces(before_unit(name)).iter().any(|piece| is_listed(TOTALS, piece)) && !fold(name).ends_with("dim sum")
}

/// `TotalSales`, `All stations`, `A+B`: a name that is a total's only if its values are the sum of the others.
pub(super) fn hints_at_total(name: &str) -> bool {
    let begins_so = || pieces(before_unit(name)).first().is_some_and(|first| is_listed(TOTALS_IF_ALONE, first));
    contains_total(name) || name.contains('+') || begins_so()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_is_known_by_its_name() {
        let names =
            ["Aarhus", "TOTAL", "Grand Total", "Sum:", "Total (EUR)", "Row total", "All", "TotalEnergies", "Summit"];
        assert_eq!(totals(&names), [false, true, true, true, true, true, true, false, false]);
        assert_eq!(totals(&["North total", "South total", "Total"]), [false, false, true]);
        assert_eq!(totals(&["Total"]), [false]);
    }
}
