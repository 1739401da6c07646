//! What the names of rows and columns say about them.

use gamblor_table::labels::{Spelt, Tag, Zone, is_calendar_word};
use gamblor_table::names::fold;

use crate::cell::{Kind, hour_number, hour_range};

const SUMMARIES: &str = "average avg mean median min minimum max maximum count std stdev checksum rows records \
    overall combined mittelwert durchschnitt moyenne promedio media";
const DATES: &str = "date time datetime timestamp ts epoch unixtime dt datum zeit uhrzeit zeitpunkt zeitstempel fecha \
    dato tijd";
const HOURS: &str = "hour hr hh he hourending hourend hrending stunde heure hora ora uur";
const PERIODS: &str = "step timestep day week weekday month quarter year minute period interval round turn slot frame \
    tick shift night dayweek dayyear doy dow schritt tag woche wochentag monat jahr jour semaine mois année día dia \
    semana mes año dag";
const PARTS_OF_TIME: [&str; 5] =
    ["year yr jahr année año", "month mo monat mois mes", "day dy tag jour día dia", HOURS, "minute"];
/// Words for steps that a place may bear too.
const EQUIVOCAL: &str = "day night shift turn round slot frame tick tag dia mes dow";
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

/// What a heading may mean. Whether it does is for its column's values to show.
#[derive(Clone, Copy, Default)]
pub(super) struct HeadingSense {
    /// `step`, `day`, `date`: it heads labels.
    pub(super) step: bool,
    /// `date`, `timestamp`: its numbers may be times in disguise.
    pub(super) date: bool,
    pub(super) hour: bool,
    /// The rank of `year`, `month`, `day`, `hour` and `minute` in a time, from 0.
    pub(super) part: Option<usize>,
    /// `t`, `time_s`, `endTime`: a word for time, with no more than its unit or which end of the step it is.
    pub(super) clock: bool,
    /// `created_at`, `deliveryStart`, `YYYYMMDD`: a column of times might have it, and others too.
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
    pub(super) equivocal: bool,
    /// If it is two letters, `Some(true)`; if it ends in two capitals, as `Reno NV` does, `Some(false)`.
    pub(super) initials: Option<bool>,
    /// It is a time itself, and so heads a step.
    pub(super) is_time: bool,
    /// It is that, or a whole number, or such as `Mon`.
    pub(super) is_label: bool,
}

impl HeadingSense {
    pub(super) fn of(name: &str) -> Self {
        let (words, pieces) = (words(name), pieces(bare(name)));
        let core = core(words.clone());
        let is = |list: &str| core.iter().any(|word| among(list, word));
        let (date, part) = (is(DATES), PARTS_OF_TIME.iter().position(|list| is(list)));
        let (step, counter) = (date || is(PERIODS) || part.is_some(), is(COUNTERS));
        let is_bound = |piece: &str| among(STARTS, piece) || among("end stop until to", piece);
        let is_unit = |piece: &str| among("s sec seconds ms us ns min h in utc gmt unix elapsed", piece);
        let rest: Vec<&String> = pieces.iter().filter(|piece| !is_bound(piece) && !is_unit(piece)).collect();
        let is_timely =
            |piece: &String| is_bound(piece) || among(DATES, piece) || among("t ds at yyyymmdd ymd unix", piece);
        let is_period = |last: &String| [PERIODS].iter().chain(&PARTS_OF_TIME).any(|list| among(list, last));
        let initials = match bare(name).trim_end().as_bytes() {
            [a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => Some(true),
            [.., b' ', b'A'..=b'Z', b'A'..=b'Z'] => Some(false),
            _ => None,
        };
        let is_time = Kind::of(name) == Kind::Time;
        Self {
            step,
            date,
            hour: is(HOURS),
            part,
            clock: matches!(rest[..], [word] if among(DATES, word) || (word == "t" && name != "T")),
            // Alone, `AT` and `TO` are countries.
            mentions_time: !(pieces == ["at"] || name == "TO") && pieces.iter().any(is_timely),
            period: pieces.last().is_some_and(|last| last.len() > 2 && is_period(last) && !among(EQUIVOCAL, last)),
            counter,
            code: matches!(&words[..], [_, .., last] if among("id code", last)) || is("code postcode zip"),
            place: is(PLACES),
            remark: is(REMARKS),
            equivocal: (initials == Some(true) && (step || counter)) || among(EQUIVOCAL, &fold(name)),
            initials,
            is_time,
            is_label: is_time || is_like_a_step(name) || crate::cell::whole(name).is_some(),
        }
    }

    /// Whether it may stand over the labels or the names, in the corner of a table.
    pub(super) fn is_corner(self) -> bool {
        self.step || self.place
    }
}

/// A name up to any unit in brackets.
pub(super) fn bare(name: &str) -> &str {
    name.split(['[', '(']).next().unwrap_or(name)
}

fn split(text: &str) -> Vec<String> {
    fold(text).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A name's words in lower case, up to any unit in brackets.
pub(super) fn words(name: &str) -> Vec<String> {
    if bare(name).trim() == "#" { vec!["#".to_owned()] } else { split(bare(name)) }
}

/// All of its words, parted also where a capital or a number begins: `gmt`, `end`, `2024` for `GMTEnd2024`.
pub(super) fn pieces(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::with_capacity(name.len() + 4), ' ');
    for (c, next) in name.chars().zip(name.chars().skip(1).chain([' '])) {
        let begins = c.is_uppercase() && (last.is_lowercase() || next.is_lowercase());
        spaced.extend((begins || last.is_ascii_digit() != c.is_ascii_digit()).then_some(' '));
        spaced.push(c);
        last = c;
    }
    split(&spaced)
}

pub(super) fn among(list: &str, word: &str) -> bool {
    let is_whole = |at: usize| {
        (at == 0 || list[..at].ends_with(' ')) && list[at + word.len()..].chars().next().is_none_or(|c| c == ' ')
    };
    !word.is_empty() && list.contains(word) && list.match_indices(word).any(|(at, _)| is_whole(at))
}

/// The one word that some stand for, if they only qualify it, as in `step no`, `local_time` and `hour of day`.
fn core(mut words: Vec<String>) -> Vec<String> {
    if words.len() > 1 {
        words.retain(|word| !among("id no nr num number index code name of local utc start begin from von", word));
    }
    let of_day = (words.len() == 2 && words[1] == "day").then(|| words[0].clone());
    (words.len() <= 3).then(|| words.concat()).into_iter().chain(of_day).collect()
}

/// `Some(true)` if a heading of times says that its steps end then, and `Some(false)` if it says that they begin.
pub(super) fn says_end(name: &str) -> Option<bool> {
    let pieces = pieces(name);
    let has = |list| pieces.iter().any(|piece| among(list, piece));
    if has(STARTS) { Some(false) } else { has(ENDS).then_some(true) }
}

/// The same for words that are run together, as in `STARTTIME`, if another heading is its twin.
pub(super) fn says_end_beside(name: &str, others: &[String]) -> Option<bool> {
    let name = name.to_lowercase();
    let has_twin = |ours, theirs| {
        name.contains(ours) && others.iter().any(|other| other.eq_ignore_ascii_case(&name.replace(ours, theirs)))
    };
    if has_twin("start", "end") { Some(false) } else { has_twin("end", "start").then_some(true) }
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
    [words.first(), words.last()].into_iter().flatten().find(|word| among(SUMMARIES, word)).cloned()
}

pub(super) fn is_summary(name: &str) -> bool {
    summary_word(name).is_some()
}

/// No name, or the one that pandas or R gives a column that has none.
pub(super) fn is_unnamed(name: &str) -> bool {
    name.is_empty() || name.starts_with("Unnamed: ") || name == "...1"
}

pub(super) fn is_unit(cell: &str) -> bool {
    cell.starts_with(['[', '(']) || cell.contains(['€', '$', '£', '%', '°']) && cell.chars().count() < 9 || {
        let words = words(cell);
        cell.chars().count() > 1 && !words.is_empty() && words.iter().all(|word| among(UNITS, word) || word == "in")
    }
}

/// `Hour01`, `HE 1`, `00:00`, `00 - 01`. `H1` may be a hall, unless it is one of a day's worth.
pub(super) fn is_an_hour(label: &str, fills_a_day: bool) -> bool {
    let word = || words(label.split(char::is_numeric).next().unwrap_or_default()).concat();
    Spelt::parse(label).is_some_and(|time| time.extent == gamblor_table::labels::Extent::Clock)
        || hour_range(label).is_some()
        || (hour_number(label).is_some_and(|hour| hour <= 25)
            && (among(HOURS, &word()) || (fills_a_day && word() == "h")))
}

/// The number in `Day 3` or `t3`.
pub(crate) fn numbered_step(label: &str) -> Option<i64> {
    let prefix = label.trim_end_matches(|c: char| c.is_ascii_digit());
    let lists = [DATES, PERIODS, "t d h w q wk kw"].into_iter().chain(PARTS_OF_TIME);
    let is_step = |word: &String| lists.clone().any(|list| among(list, word));
    label[prefix.len()..].parse().ok().filter(|_| core(words(prefix)).iter().any(is_step))
}

/// `Mon`, `11 Mar`, `Day 3`: a label of a step, though not a time.
pub(super) fn is_like_a_step(label: &str) -> bool {
    is_calendar_word(label.trim_matches(|c: char| !c.is_alphabetic())) || numbered_step(label).is_some()
}

/// Whether a row's first cell reads as a remark, and not as a name.
pub(super) fn is_prose(cell: &str) -> bool {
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
            assert!(HeadingSense::of(name).step, "{name}");
        }
        assert_eq!(
            ["station_id", "Name", "North Station"].map(|name| HeadingSense::of(name).place),
            [true, true, false]
        );
        assert!(!HeadingSense::of("Travel time").step);
    }

    #[test]
    fn a_heading_says_something_only_in_a_whole_word() {
        let ends = ["GMTIntervalEnd", "Time (Hour Ending)", "valid_to", "Weekend", "Start - End"].map(says_end);
        assert_eq!(ends, [Some(true), Some(true), Some(true), None, Some(false)]);
        let hours = ["HourUTC", "Time (UTC+1)", "date [GMT -05:00]", "outcome", "Time (GMT/BST)"].map(offset);
        assert_eq!(hours.map(|offset| Some(offset? / 3_600_000_000)), [Some(0), Some(1), Some(-5), None, None]);
    }
}
