//! What the names of rows and columns say about them.

use gamblor_table::labels::{Extent, Spelt, Tag, Zone, is_calendar_word};
use gamblor_table::names::fold;

use crate::LabelsAt;
use crate::cell::{Kind, hour_number, hour_range, integer};

const SUMMARIES: &str = "average avg mean median min minimum max maximum count std stdev checksum rows records \
    overall combined mittelwert durchschnitt moyenne promedio media";
const DATES: &str = "date time datetime timestamp ts epoch unixtime dt datum zeit uhrzeit zeitpunkt zeitstempel fecha \
    dato tijd";
const HOURS: &str = "hour hr hh he hourending hourend hrending stunde heure hora ora uur";
const PERIODS: &str = "step timestep day week weekday month quarter year minute period interval round turn slot frame \
    tick shift night dayweek dayyear doy dow schritt tag woche wochentag monat jahr jour semaine mois année día dia \
    semana mes año dag";
const PARTS_OF_TIME: [(TimePart, &str); 5] = [
    (TimePart::Year, "year yr jahr année año"),
    (TimePart::Month, "month mo monat mois mes"),
    (TimePart::Day, "day dy tag jour día dia"),
    (TimePart::Hour, HOURS),
    (TimePart::Minute, "minute"),
];
/// Words for steps that may also be the name of a place.
const AMBIGUOUS: &str = "day night shift turn round slot frame tick tag dia mes dow";
const STARTS: &str = "start starts starting begin begins beginning from since von ab anfang beginn début debut van fra";
const ENDS: &str = "end ends ending until till to bis ende fin slut he hourending hourend hrending";
const COUNTERS: &str = "index idx row rownum line id no nr num number n i t # key code seq obs rank sno slno rowid";
const PLACES: &str = "place location site station town city zone region area country state county district province \
    shop store branch office market casino node sensor stop airport port name ticker symbol series variable entity geo \
    ort stadt standort filiale land ville lieu pays gare ciudad lugar estación";
const REMARKS: &str = "note notes comment comments remark remarks description status quality flag unit units currency \
    source einheit bemerkung kommentar";
const UNITS: &str = "eur usd gbp chf dkk sek nok pln czk euro euros dollars kr kw kwh mw mwh gw gwh w wh c f k \
    mm cm m km kg t l s h hpa kt pcs units count persons people degc percent";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TimePart {
    Year,
    Month,
    Day,
    Hour,
    Minute,
}

/// What a heading may mean. Only its column's values can show whether it does.
#[derive(Clone, Copy, Default)]
pub(super) struct HeadingMeaning {
    /// `step`, `day`, `date`: it heads labels.
    pub(super) step: bool,
    /// `date`, `timestamp`: its numbers may stand for times.
    pub(super) date: bool,
    pub(super) hour: bool,
    pub(super) part: Option<TimePart>,
    /// `t`, `time_s`, `endTime`: a word for time, with no more than its unit or which end of the step it is.
    pub(super) clock: bool,
    /// `created_at`, `deliveryStart`, `YYYYMMDD`: it may head times, but also other things.
    pub(super) mentions_time: bool,
    /// `SettlementPeriod`, `iso_week`.
    pub(super) period: bool,
    /// `id`, `#`, `t`: it heads the rows' numbers, or else a place.
    pub(super) counter: bool,
    /// `store_id`, `zip code`.
    pub(super) code: bool,
    pub(super) place: bool,
    pub(super) remark: bool,
    /// `HR`, `NO`, `Day`: it heads labels, or may as well name a place.
    pub(super) ambiguous: bool,
    /// If it is two letters, `Some(true)`; if it ends in two capitals, as `Reno NV` does, `Some(false)`.
    pub(super) initials: Option<bool>,
    /// It is a time itself, and so heads a step.
    pub(super) is_time: bool,
    /// It is a time, a whole number, or a word such as `Mon`.
    pub(super) is_label: bool,
}

impl HeadingMeaning {
    pub(super) fn of(name: &str) -> Self {
        let words = words(name);
        let pieces = pieces(before_unit(name));
        let key_words = key_words(words.clone());
        let is = |list: &str| key_words.iter().any(|word| is_listed(list, word));
        let date = is(DATES);
        let part = PARTS_OF_TIME.iter().find(|(_, list)| is(list)).map(|(part, _)| *part);
        let step = date || is(PERIODS) || part.is_some();
        let counter = is(COUNTERS);
        let initials = initials(name);
        let is_time = Kind::of(name) == Kind::Time;
        Self {
            step,
            date,
            hour: is(HOURS),
            part,
            clock: is_word_for_time(name, &pieces),
            mentions_time: mentions_time(name, &pieces),
            period: pieces.last().is_some_and(|last| last.len() > 2 && is_period(last) && !is_listed(AMBIGUOUS, last)),
            counter,
            code: matches!(&words[..], [_, .., last] if is_listed("id code", last)) || is("code postcode zip"),
            place: is(PLACES),
            remark: is(REMARKS),
            ambiguous: (initials == Some(true) && (step || counter)) || is_listed(AMBIGUOUS, &fold(name)),
            initials,
            is_time,
            is_label: is_time || is_like_a_step(name) || integer(name).is_some(),
        }
    }

    /// Whether it may stand over the labels or the names, in the corner of a table.
    pub(super) fn is_corner(self) -> bool {
        self.step || self.place
    }
}

fn is_period(word: &str) -> bool {
    is_listed(PERIODS, word) || PARTS_OF_TIME.iter().any(|(_, list)| is_listed(list, word))
}

fn is_start_or_end(word: &str) -> bool {
    is_listed(STARTS, word) || is_listed("end stop until to", word)
}

fn is_word_for_time(name: &str, pieces: &[String]) -> bool {
    let is_unit = |piece: &str| is_listed("s sec seconds ms us ns min h in utc gmt unix elapsed", piece);
    let rest: Vec<&String> = pieces.iter().filter(|piece| !is_start_or_end(piece) && !is_unit(piece)).collect();
    // A capital `T` is a temperature.
    matches!(rest[..], [word] if is_listed(DATES, word) || (word == "t" && name != "T"))
}

fn mentions_time(name: &str, pieces: &[String]) -> bool {
    let is_country = pieces == ["at"] || name == "TO";
    let is_about_time = |piece: &String| {
        is_start_or_end(piece) || is_listed(DATES, piece) || is_listed("t ds at yyyymmdd ymd unix", piece)
    };
    !is_country && pieces.iter().any(is_about_time)
}

fn initials(name: &str) -> Option<bool> {
    match before_unit(name).trim_end().as_bytes() {
        [a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => Some(true),
        [.., b' ', b'A'..=b'Z', b'A'..=b'Z'] => Some(false),
        _ => None,
    }
}

/// A name up to any unit in brackets.
pub(super) fn before_unit(name: &str) -> &str {
    name.split(['[', '(']).next().unwrap_or(name)
}

fn split(text: &str) -> Vec<String> {
    fold(text).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A name's words in lower case, up to any unit in brackets.
pub(super) fn words(name: &str) -> Vec<String> {
    if before_unit(name).trim() == "#" { vec!["#".to_owned()] } else { split(before_unit(name)) }
}

/// All of its words, parted also where a capital or a number begins: `gmt`, `end`, `2024` for `GMTEnd2024`.
pub(super) fn pieces(name: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(name.len() + 4);
    let mut last = ' ';
    for (c, next) in name.chars().zip(name.chars().skip(1).chain([' '])) {
        let begins = c.is_uppercase() && (last.is_lowercase() || next.is_lowercase());
        spaced.extend((begins || last.is_ascii_digit() != c.is_ascii_digit()).then_some(' '));
        spaced.push(c);
        last = c;
    }
    split(&spaced)
}

/// Whether a word is in a list of words that are parted by spaces.
pub(super) fn is_listed(list: &str, word: &str) -> bool {
    let is_whole = |at: usize| {
        (at == 0 || list[..at].ends_with(' ')) && list[at + word.len()..].chars().next().is_none_or(|c| c == ' ')
    };
    !word.is_empty() && list.contains(word) && list.match_indices(word).any(|(at, _)| is_whole(at))
}

/// The words that a heading comes down to without its qualifiers: `step` for `step no`, `time` for `local_time`, and
/// `hour` for `hour of day`.
fn key_words(mut words: Vec<String>) -> Vec<String> {
    if words.len() > 1 {
        words.retain(|word| !is_listed("id no nr num number index code name of local utc start begin from von", word));
    }
    let of_day = (words.len() == 2 && words[1] == "day").then(|| words[0].clone());
    (words.len() <= 3).then(|| words.concat()).into_iter().chain(of_day).collect()
}

/// Which end of its step a heading says that a time is.
pub(super) fn bound(name: &str) -> Option<LabelsAt> {
    let pieces = pieces(name);
    let has = |list| pieces.iter().any(|piece| is_listed(list, piece));
    if has(STARTS) { Some(LabelsAt::Start) } else { has(ENDS).then_some(LabelsAt::End) }
}

/// The same for words that are run together, as in `STARTTIME`, if one of the `others` is its twin, `ENDTIME`.
pub(super) fn bound_by_twin(name: &str, others: &[String]) -> Option<LabelsAt> {
    let name = name.to_lowercase();
    let has_twin = |ours, theirs| {
        name.contains(ours) && others.iter().any(|other| other.eq_ignore_ascii_case(&name.replace(ours, theirs)))
    };
    if has_twin("start", "end") { Some(LabelsAt::Start) } else { has_twin("end", "start").then_some(LabelsAt::End) }
}

/// The zones other than GMT that a heading names by their tags, as `Time (CET/CEST)` does.
pub(super) fn tags(name: &str) -> Vec<Tag> {
    let capitals = pieces(name).into_iter().map(|piece| piece.to_uppercase()).filter(|word| name.contains(word));
    let tags = capitals.filter_map(|word| Tag::of(&word));
    tags.filter(|tag| tag.offset().map_or(tag.is("BST"), |offset| offset != 0)).collect()
}

/// The offset in ticks that a heading gives its times, by saying `UTC`, `GMT` or `UTC+1`.
pub(super) fn offset(name: &str) -> Option<i64> {
    let word =
        pieces(name).into_iter().find(|piece| piece == "utc" || piece == "gmt").filter(|_| tags(name).is_empty())?;
    let after = name.to_lowercase().replace('−', "-").replace(' ', "").split_once(&word)?.1.to_owned();
    let stated: String = after.chars().take_while(|&c| c.is_ascii_digit() || "+-:".contains(c)).collect();
    Some(Zone::named(&stated).map_or(0, |zone| zone.offset(0)))
}

/// The word by which a name says that its figures are made from others, as `Average` and `Max` do. A total is apart.
pub(super) fn summary_word(name: &str) -> Option<String> {
    if name.starts_with(['∅', 'Ø', '⌀']) && name.chars().nth(1).is_none_or(|c| c == ' ') {
        return Some("average".to_owned());
    }
    let words = words(name);
    [words.first(), words.last()].into_iter().flatten().find(|word| is_listed(SUMMARIES, word)).cloned()
}

pub(super) fn is_summary(name: &str) -> bool {
    summary_word(name).is_some()
}

/// No name, or the one that pandas or R gives a column that has none.
pub(super) fn is_unnamed(name: &str) -> bool {
    name.is_empty() || name.starts_with("Unnamed: ") || name == "...1"
}

/// Whether a cell under a heading gives its unit.
pub(super) fn is_unit(cell: &str) -> bool {
    let length = cell.chars().count();
    let has_sign = cell.contains(['€', '$', '£', '%', '°']) && length < 9;
    let words = words(cell);
    let is_spelt_out =
        length > 1 && !words.is_empty() && words.iter().all(|word| is_listed(UNITS, word) || word == "in");
    cell.starts_with(['[', '(']) || has_sign || is_spelt_out
}

/// `Hour01`, `Load_Hour01`, `HE 1`, `00:00`, `00 - 01`. `H1` may name a hall, so it counts only if the table `fills_a_day`.
pub(super) fn is_an_hour(label: &str, fills_a_day: bool) -> bool {
    let words = || pieces(before_number(label));
    let ends_in = |list| words().last().is_some_and(|word| is_listed(list, word));
    Spelt::parse(label).is_some_and(|time| time.extent == Extent::Clock)
        || hour_range(label).is_some()
        || (hour_number(label).is_some_and(|hour| hour <= 25)
            && (is_listed(HOURS, &words().concat()) || ends_in(HOURS) || (fills_a_day && ends_in("h"))))
}

/// `Reading_Hour` for `Reading_Hour01`.
pub(super) fn before_number(label: &str) -> &str {
    label.split(char::is_numeric).next().unwrap_or_default()
}

/// The number in `Day 3` or `t3`.
pub(crate) fn numbered_step(label: &str) -> Option<i64> {
    let prefix = label.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_step = |word: &String| is_period(word) || is_listed(DATES, word) || is_listed("t d h w q wk kw", word);
    label[prefix.len()..].parse().ok().filter(|_| key_words(words(prefix)).iter().any(is_step))
}

/// `Mon`, `11 Mar`, `Day 3`: a label of a step, though not a time.
pub(super) fn is_like_a_step(label: &str) -> bool {
    is_calendar_word(label.trim_matches(|c: char| !c.is_alphabetic())) || numbered_step(label).is_some()
}

/// Whether a row's first cell reads as a remark, and not as a name.
pub(super) fn is_prose(cell: &str) -> bool {
    let words = words(cell);
    let opens = words
        .first()
        .is_some_and(|word| is_listed(REMARKS, word) || is_listed("generated exported printed end quelle", word));
    opens || cell.starts_with(['#', '*', '©']) || cell.ends_with(':') || cell.contains(": ") || words.len() > 5
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::LabelsAt::{End, Start};

    #[test]
    fn headings_are_known_however_they_are_spelt() {
        for name in ["Step", "time_step", "Day No.", "Hour of day", "Time (UTC)", "day_of_week", "Datum von"] {
            assert!(HeadingMeaning::of(name).step, "{name}");
        }
        assert_eq!(
            ["station_id", "Name", "North Station"].map(|name| HeadingMeaning::of(name).place),
            [true, true, false]
        );
        assert!(!HeadingMeaning::of("Travel time").step);
    }

    #[test]
    fn a_heading_says_something_only_in_a_whole_word() {
        let ends = ["GMTIntervalEnd", "Time (Hour Ending)", "valid_to", "Weekend", "Start - End"].map(bound);
        assert_eq!(ends, [Some(End), Some(End), Some(End), None, Some(Start)]);
        let hours = ["HourUTC", "Time (UTC+1)", "date [GMT -05:00]", "outcome", "Time (GMT/BST)"].map(offset);
        assert_eq!(hours.map(|offset| Some(offset? / 3_600_000_000)), [Some(0), Some(1), Some(-5), None, None]);
    }
}
