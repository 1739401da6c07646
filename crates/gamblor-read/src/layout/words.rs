//! What the names of rows and columns say about them.

pub(crate) use super::totals::{Total, hides_total, hints_at_total, total, totals};
use gamblor_table::labels::is_calendar_word;
use gamblor_table::names::fold;

const SUMMARIES: &str = "average avg mean median min minimum max maximum count std stdev checksum rows records \
    overall combined mittelwert durchschnitt moyenne promedio media";
const DATES: &str = "date time datetime timestamp ts epoch unixtime dt datum zeit uhrzeit zeitpunkt zeitstempel fecha \
    dato tijd";
const HOURS: &str = "hour hr hh he hourending stunde heure hora uur";
const PERIODS: &str = "step timestep day week weekday month quarter year minute period round turn slot frame tick \
    shift night dayweek dayyear doy dow schritt tag woche wochentag monat jahr jour semaine mois année día dia semana \
    mes año dag";
/// Words for steps that a place may bear too.
const EQUIVOCAL: &str = "day night shift turn round slot frame tick tag dia mes dow";
const BOUNDS: &str = "start begin from end stop until to";
const COUNTERS: &str = "index idx row rownum line id no nr num number n i t # key code seq obs rank";
const PLACES: &str = "place location site station town city zone region area country state county district province \
    shop store branch office market casino node sensor stop airport port name ticker symbol series variable entity geo \
    ort stadt standort filiale land ville lieu pays gare ciudad lugar estación";
const REMARKS: &str = "note notes comment comments remark remarks description status quality flag unit units currency \
    source einheit bemerkung kommentar";
const UNITS: &str = "eur usd gbp chf dkk sek nok euro euros dollars kr kw kwh mw mwh gw gwh w wh c f k mm cm m km kg t \
    l s h hpa kt pcs units count persons people degc percent";

/// A name's words in lower case, up to any unit in brackets.
pub(super) fn words(name: &str) -> Vec<String> {
    let name = fold(name.split(['[', '(']).next().unwrap_or(name));
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    if name == "#" { vec![name.clone()] } else { words.map(str::to_owned).collect() }
}

/// Its words, parted also where a capital or a number begins: `total`, `sales`, `2024` for `TotalSales2024`.
pub(super) fn pieces(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::with_capacity(name.len() + 4), ' ');
    for c in name.chars() {
        if (last.is_lowercase() && c.is_uppercase()) || last.is_ascii_digit() != c.is_ascii_digit() {
            spaced.push(' ');
        }
        spaced.push(c);
        last = c;
    }
    words(&spaced)
}

pub(super) fn among(list: &str, word: &str) -> bool {
    let is_whole = |at: usize| {
        (at == 0 || list[..at].ends_with(' ')) && list[at + word.len()..].chars().next().is_none_or(|c| c == ' ')
    };
    !word.is_empty() && list.match_indices(word).any(|(at, _)| is_whole(at))
}

/// Whether a name is one of a list's words, perhaps qualified as in `step no` or `local_time`.
fn is(list: &str, name: &str) -> bool {
    let mut words = words(name);
    if words.len() > 1 {
        words.retain(|word| !among("id no nr num number index code name of local utc start begin from von", word));
    }
    words.len() <= 3
        && (among(list, &words.concat()) || (words.len() == 2 && words[1] == "day" && among(list, &words[0])))
}

/// `Average`, `Max`: a figure made from others, but not a total.
pub(crate) fn is_summary(name: &str) -> bool {
    let words = words(name);
    name.starts_with(['∅', 'Ø', '⌀']) && name.chars().nth(1).is_none_or(|c| c == ' ')
        || [words.first(), words.last()].into_iter().flatten().any(|word| among(SUMMARIES, word))
}

/// `date`, `timestamp`: a column whose numbers may be times in disguise.
pub(crate) fn is_date(name: &str) -> bool {
    is(DATES, name)
}

pub(crate) fn is_hour(name: &str) -> bool {
    is(HOURS, name)
}

pub(crate) fn is_hour_ending(name: &str) -> bool {
    is("he hourending hourend hrending", name)
}

/// `Interval ending`, `end_time`: the heading of times at which steps end.
pub(crate) fn is_ending(name: &str) -> bool {
    is_hour_ending(name) || pieces(name).iter().any(|piece| among("end ending until", piece))
}

/// `created_at`, `deliveryStart`, `YYYYMMDD`: a name that a column of times might have, and others too.
pub(super) fn mentions_time(name: &str) -> bool {
    let pieces = pieces(name);
    // Alone, `AT` and `TO` are countries.
    !(pieces == ["at"] || name == "TO")
        && pieces.iter().any(|piece| [DATES, BOUNDS, "t ds at yyyymmdd ymd unix"].iter().any(|list| among(list, piece)))
}

/// `t`, `time_s`, `endTime`: a word for time, with no more than its unit or which end of the step it is.
pub(super) fn is_clock(name: &str) -> bool {
    let mut pieces = pieces(name);
    pieces.retain(|piece| !among(BOUNDS, piece) && !among("s sec seconds ms us ns min h in utc unix elapsed", piece));
    matches!(&pieces[..], [word] if among(DATES, word) || (word == "t" && name != "T"))
}

/// `SettlementPeriod`, `iso_week`.
pub(super) fn ends_in_period(name: &str) -> bool {
    pieces(name).last().is_some_and(|last| last.len() > 2 && is_step(last) && !is_date(last) && !among(EQUIVOCAL, last))
}

/// `HR`, `NO`, `Day`: a heading of labels that may as well name a place.
pub(super) fn is_equivocal(name: &str) -> bool {
    (initials(name) == Some(true) && (is_step(name) || is_counter(name))) || among(EQUIVOCAL, &fold(name))
}

/// If a name is two letters, `Some(true)`; if it ends in two capitals, as `Reno NV` does, `Some(false)`.
pub(super) fn initials(name: &str) -> Option<bool> {
    let name = name.split(['[', '(']).next().unwrap_or(name).trim_end();
    match name.as_bytes() {
        [a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => Some(true),
        [.., b' ', b'A'..=b'Z', b'A'..=b'Z'] => Some(false),
        _ => None,
    }
}

/// No name, or the one that pandas or R gives a column that has none.
pub(super) fn is_unnamed(name: &str) -> bool {
    name.is_empty() || name.starts_with("Unnamed: ") || name == "...1"
}

/// The rank of `year`, `month`, `day`, `hour` and `minute` in a time, from 0.
pub(crate) fn part_of_time(name: &str) -> Option<usize> {
    ["year yr jahr année año", "month mo monat mois mes", "day dy tag jour día dia", HOURS, "minute"]
        .iter()
        .position(|list| is(list, name))
}

/// `step`, `day`, `date`: the heading of labels.
pub(crate) fn is_step(name: &str) -> bool {
    is_date(name) || is_hour(name) || is(PERIODS, name) || part_of_time(name).is_some()
}

/// `id`, `#`, `t`: the heading of a row's number if its values agree, since it may also name a place.
pub(crate) fn is_counter(name: &str) -> bool {
    is(COUNTERS, name) || is("sno slno rowid", name)
}

/// `store_id`, `zip code`.
pub(crate) fn is_code(name: &str) -> bool {
    matches!(&words(name)[..], [_, .., last] if among("id code", last)) || is("code postcode zip", name)
}

pub(crate) fn is_place(name: &str) -> bool {
    is(PLACES, name)
}

pub(crate) fn is_remark(name: &str) -> bool {
    is(REMARKS, name)
}

pub(crate) fn is_unit(cell: &str) -> bool {
    cell.starts_with(['[', '(']) || cell.contains(['€', '$', '£', '%', '°']) && cell.chars().count() < 9 || {
        let words = words(cell);
        cell.chars().count() > 1 && !words.is_empty() && words.iter().all(|word| among(UNITS, word) || word == "in")
    }
}

/// The number in `Day 3` or `t3`.
pub(crate) fn numbered_step(label: &str) -> Option<i64> {
    let prefix = label.trim_end_matches(|c: char| c.is_ascii_digit());
    label[prefix.len()..].parse().ok().filter(|_| is_step(prefix) || is("t d h w q wk kw", prefix))
}

/// `Mon`, `11 Mar`, `Day 3`: a label of a step, though not a time.
pub(crate) fn is_like_a_step(label: &str) -> bool {
    let word = label.trim_matches(|c: char| !c.is_alphabetic());
    is_calendar_word(word) || numbered_step(label).is_some()
}

/// Whether a row's first cell reads as a remark, and not as a name.
pub(crate) fn is_prose(cell: &str) -> bool {
    let words = words(cell);
    let opens =
        words.first().is_some_and(|word| among(REMARKS, word) || among("generated exported printed end quelle", word));
    opens || cell.starts_with(['#', '*', '©']) || cell.ends_with(':') || cell.contains(": ") || words.len() > 5
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_are_known_however_they_are_spelt() {
        for name in ["Step", "time_step", "Day No.", "Hour of day", "Time (UTC)", "day_of_week", "Datum von"] {
            assert!(is_step(name), "{name}");
        }
        assert!(is_place("station_id") && is_place("Name") && !is_place("North Station") && !is_step("Travel time"));
    }
}
