//! Headings that name different measures of one thing, such as a price and its tax, and so are no places.

use std::collections::{BTreeSet, HashSet};

use gamblor_table::names::fold;

use super::words::{UNITS, among, bare, pieces};
use crate::wording::*;

/// Words that make any heading a measure's.
const MEASURES: &str = "price prices cost tax vat fee fees tariff levy surcharge markup congestion loss losses lmp rrp \
    energy load demand consumption generation production volume quantity forecast forecasted predicted prediction actual \
    observed measured estimate estimated ahead intraday intensity emissions temperature temp humidity pressure precipitation \
    rainfall revenue profit excl incl exc preis steuer mwst netto brutto prognose verbrauch erzeugung prix tva prévision \
    consommation precio prijs btw pris moms";
/// Words that do so if a heading has no others, since a place may be `High Street`.
const IF_ALONE: &str = "open high low close adj min max mean avg average median net gross buy sell bid ask import export \
    spot grid wind speed direction rain sun power voltage current value rate exr lower upper total";

/// Whether any two of the headings are words for different measures, or show different units.
pub(super) fn differ(names: &[&str]) -> bool {
    // Measures are few, so those of a very wide table show among its first columns.
    let names = &names[..names.len().min(500)];
    let all: Vec<Vec<String>> = names.iter().map(|name| pieces(bare(name))).collect();
    let is_shared = |piece: &String| all.iter().all(|other| other.contains(piece));
    let measure = |pieces: &Vec<String>| {
        let is_word = |piece: &&String| among(MEASURES, piece) || among(IF_ALONE, piece);
        let is_alone = pieces.iter().all(|piece| is_word(&piece) || is_shared(piece));
        let words = pieces.iter().filter(|piece| among(MEASURES, piece) || (is_alone && among(IF_ALONE, piece)));
        Some(words.cloned().collect::<BTreeSet<_>>()).filter(|words| !words.is_empty())
    };
    let measures: Vec<_> = all.iter().filter_map(measure).collect();
    let units: HashSet<_> = names.iter().filter_map(|name| unit(name)).collect();
    units.len() > 1 || (measures.len() * 2 >= names.len() && measures.iter().any(|other| *other != measures[0]))
}

/// The unit in `Load [MW]`, `Price (€/MWh)` or `SpotPriceEUR`, in one spelling. `EUR` alone may be a place.
fn unit(name: &str) -> Option<Vec<String>> {
    let spelt = [("€", " eur "), ("£", " gbp "), ("$", " usd "), ("%", " percent "), ("°", " deg")];
    let bracketed = spelt.iter().fold(fold(&name[bare(name).len()..]), |text, (sign, word)| text.replace(sign, word));
    let is_unit = |word: &&str| (word.len() > 1 && among(UNITS, word)) || among("degf ct cent cents gco2 gco2eq", word);
    let (mut words, own): (Vec<&str>, _) =
        (bracketed.split(|c: char| !c.is_alphanumeric()).collect(), pieces(bare(name)));
    let is_currency_or_power = |word: &&str| among("eur usd gbp chf dkk sek nok pln czk mw gw kw", word);
    if !words.iter().any(is_unit) && !own.iter().all(|word| is_currency_or_power(&&**word)) {
        words = own.iter().map(String::as_str).filter(is_currency_or_power).collect();
    }
    Some(words.into_iter().filter(is_unit).map(str::to_owned).collect::<Vec<_>>()).filter(|unit| !unit.is_empty())
}

/// The refusal of places that are different measures.
pub(crate) fn doubt(names: &[&str]) -> Option<Message> {
    let cure = say!("choose with {} or {}", option("value"), option("only"));
    let edges = say!("if they are places, say how they adjoin, as with {}", option("complete"));
    let names = differ(names).then(|| listing(names, "and"))?;
    Some(say!("{names} seem to be different measures, not places to move between; {}, or {}", cure, edges))
}

#[cfg(test)]
mod tests {
    use super::differ;

    #[test]
    fn measures_are_told_from_places() {
        let measures = "energy,tax|ci.forecast,ci.actual|Open,High,Low|A [MW],B [€/MWh]|value_exc_vat,value_inc_vat|\
            SpotDKK,SpotEUR|DE price,DE load,FR price,FR load|T (°C),T (°F)";
        let places = "price_DE,price_FR|High Street,Low Moor|EUR,USD|Gate (C),Gate (F)|A [€/MWh],B (EUR/MWh)|\
            Price,Provo,Ogden,Logan,Energy Park|Italy (North),Italy (South)|Buffalo,Albany";
        for (headers, expected) in [(measures, true), (places, false)] {
            for header in headers.split('|') {
                assert_eq!(differ(&header.split(',').collect::<Vec<_>>()), expected, "{header}");
            }
        }
    }
}
