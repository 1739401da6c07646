//! The date in a label.

use jiff::civil::{Date, ISOWeekDate, Weekday};

use super::Extent;

/// English, German, French, Spanish, Italian, Dutch, Portuguese and the Scandinavian languages.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio januari janeiro",
    "february februar février febrero febbraio februari fevereiro",
    "march märz mrz mars marzo maart mrt março marts",
    "april avril abril aprile",
    "may mai mayo maggio mei maio maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro desember",
];

const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday \
    montag dienstag mittwoch donnerstag freitag samstag sonntag mo di mi do fr sa so tu we th su \
    lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miércoles jueves viernes sábado domingo";

/// Words that stand in a date and say nothing.
const FILLERS: [&str; 14] = ["t", "st", "nd", "rd", "th", "er", "of", "at", "de", "um", "m", "年", "月", "日"];

pub(super) struct Day {
    /// If days come before months, and if they come after.
    pub(super) readings: [Option<Date>; 2],
    pub(super) extent: Extent,
    pub(super) dotted: bool,
}

#[derive(Clone, Copy)]
enum Token {
    /// A value, and how many digits spell it.
    Number(i32, usize),
    Month(i32),
    Quarter,
    Week,
}

pub(super) fn parse(text: &str) -> Option<Day> {
    use Token::{Month, Number, Quarter, Week};

    let (tokens, count) = tokens(text)?;
    let date = |year: i32, month: i32, day: i32| {
        Date::new(year.try_into().ok().filter(|&year| year > 0)?, month.try_into().ok()?, day.try_into().ok()?).ok()
    };
    // Two digits are the years 1969 to 2068, as in POSIX.
    let full = |year, digits| if digits == 2 { 1900 + year + if year < 69 { 100 } else { 0 } } else { year };
    let ordinal = |year, day: i32| date(year, 1, 1)?.with().day_of_year(day as i16).build().ok();
    let (only, extent) = match tokens[..count] {
        [Number(first, ..=2), Number(second, ..=2), Number(year, digits @ (2 | 4))] => {
            let readings = [date(full(year, digits), second, first), date(full(year, digits), first, second)];
            let day = Day { readings, extent: Extent::Days(1), dotted: text.contains('.') };
            return readings.iter().any(Option::is_some).then_some(day);
        }
        [Number(year, 4), Number(month, ..=2) | Month(month), Number(day, ..=2)] => {
            (date(year, month, day), Extent::Days(1))
        }
        [Number(day, ..=2), Month(month), Number(year, digits @ (2 | 4))]
        | [Month(month), Number(day, ..=2), Number(year, digits @ (2 | 4))] => {
            (date(full(year, digits), month, day), Extent::Days(1))
        }
        [Number(year, 4), Number(day, 3)] if text.get(4..5) == Some("-") => (ordinal(year, day), Extent::Days(1)),
        [Number(all, 7)] if text.ends_with('T') => (ordinal(all / 1000, all % 1000), Extent::Days(1)),
        [Number(year, 4), Week, Number(week, 2), Number(day, 1)] => (in_week(year, week, day), Extent::Days(1)),
        [Number(year, 4), Week, Number(both, 3)] => (in_week(year, both / 10, both % 10), Extent::Days(1)),
        [Number(all, 8)] => (date(all / 10_000, all / 100 % 100, all % 100), Extent::Days(1)),
        [Number(year, 4), Number(month, ..=2)] | [Number(month, ..=2), Number(year, 4)]
            if !text.contains(['.', ',']) =>
        {
            (date(year, month, 1), Extent::Months(1))
        }
        [Number(year, 4), Month(month)] | [Month(month), Number(year, 4)] => (date(year, month, 1), Extent::Months(1)),
        [Number(year, 4), Quarter, Number(quarter, 1)] | [Quarter, Number(quarter, 1), Number(year, 4)] => {
            (date(year, 3 * quarter - 2, 1), Extent::Months(3))
        }
        [Number(year, 4), Week, Number(week, ..=2)] | [Week, Number(week, ..=2), Number(year, 4)] => {
            (in_week(year, week, 1), Extent::Days(7))
        }
        _ => return None,
    };
    Some(Day { readings: [Some(only?); 2], extent, dotted: false })
}

/// A day of an ISO week, where Monday is 1.
fn in_week(year: i32, week: i32, day: i32) -> Option<Date> {
    let weekday = Weekday::from_monday_one_offset(day as i8).ok()?;
    ISOWeekDate::new(year as i16, week as i8, weekday).ok().filter(|_| year > 0).map(ISOWeekDate::date)
}

/// The tokens of a date, which has at most four, and how many there are.
fn tokens(text: &str) -> Option<([Token; 4], usize)> {
    let mut tokens = [Token::Week; 4];
    let mut count = 0;
    let mut rest = text;
    if text.starts_with('-') {
        return None;
    }
    loop {
        rest = rest.trim_start_matches(|c: char| matches!(c, '-' | '/' | '.' | ',' | '_' | '\'') || c.is_whitespace());
        let Some(first) = rest.chars().next() else { return Some((tokens, count)) };
        let alike = |c: char| if first.is_ascii_digit() { c.is_ascii_digit() } else { c.is_alphabetic() };
        let (piece, after) = rest.split_at(rest.find(|c| !alike(c)).unwrap_or(rest.len()));
        rest = after;
        let token = match piece {
            "" => return None,
            "T" => continue,
            _ if first.is_ascii_digit() => Token::Number(piece.parse().ok()?, piece.len()),
            _ => match piece.to_lowercase().as_str() {
                "q" => Token::Quarter,
                "w" | "kw" => Token::Week,
                word if FILLERS.contains(&word) => continue,
                word => match month(word) {
                    Some(month) => Token::Month(month),
                    None if begins_one_of(WEEKDAYS, word) => continue,
                    None => return None,
                },
            },
        };
        *tokens.get_mut(count)? = token;
        count += 1;
    }
}

/// The month that a word in lower case names or abbreviates, if it is only one.
fn month(word: &str) -> Option<i32> {
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| begins_one_of(names, word));
    months.next().filter(|_| months.next().is_none()).map(|(month, _)| month)
}

fn begins_one_of(names: &str, word: &str) -> bool {
    names.contains(word) && names.split(' ').any(|name| name == word || (word.len() >= 3 && name.starts_with(word)))
}

/// Whether a word is the name of a month or of a day of the week, in full or cut short.
pub fn is_calendar_word(word: &str) -> bool {
    let word = word.trim_end_matches('.').to_lowercase();
    month(&word).is_some() || begins_one_of(WEEKDAYS, &word)
}
