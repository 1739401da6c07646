//! The time of day in a label, and its offset from UTC.

use crate::labels::Tag;
use crate::labels::calendar::{DAY, HOUR, MINUTE, SECOND};

/// Parts a label into its date and its time of day, either of which may be empty.
pub(super) fn split(text: &str) -> (&str, &str) {
    // No hour has eight digits, so in `20240311:0510` the colon follows a date.
    if let Some(parts) = text.split_once(':').filter(|(date, _)| date.len() == 8 && date.parse::<u32>().is_ok()) {
        return parts;
    }
    let bytes = text.as_bytes();
    let digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let number_before = |end: usize| text[..end].trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let after_t = (1..bytes.len()).find(|&at| bytes[at] == b'T' && digit(at - 1) && digit(at + 1)).map(|at| at + 1);
    let start = after_t.or_else(|| text.find(':').map(number_before)).or_else(|| {
        let meridiem = ["am", "pm", "AM", "PM"].iter().find_map(|word| text.strip_suffix(word));
        meridiem.map(|before| number_before(before.trim_end().len())).or_else(|| {
            // `17`, `17h00` or `17.00`, after a date of three numbers.
            let (date, _) = text.split_once(' ')?;
            let marks = date.bytes().filter(|byte| b"-/.".contains(byte)).count();
            (marks == 2 && digit(0) && digit(date.len() - 1) && digit(date.len() + 1)).then_some(date.len() + 1)
        })
    });
    let (date, clock) = text.split_at(start.unwrap_or(text.len()));
    (date.trim_end(), clock)
}

/// The ticks since midnight, which in a timetable run on into the next day, and the offset and the tag if they are stated.
///
/// If it `is_iso`, as after a `T`, a lone point begins a fraction of the field before it: `T01.50` is half past one.
pub(super) fn parse(text: &str, is_iso: bool) -> Option<(i64, Option<i64>, Option<Tag>)> {
    let mut rest = text;
    let mut hours = digits(&mut rest, 1)?;
    let has_fraction = is_iso && text.split(['+', '-']).next()?.matches(['.', ',']).count() == 1;
    let mut field = |marks: &[char]| {
        let mut after = rest.strip_prefix(marks).unwrap_or(rest);
        let is_fraction = has_fraction && rest.starts_with('.');
        digits(&mut after, 2).filter(|_| !is_fraction).inspect(|_| rest = after)
    };
    let minutes = field(&[':', '.', 'h']);
    let seconds = minutes.and_then(|_| field(&[':', '.']));
    let mut fraction = 0;
    if let Some(after) = rest.strip_prefix(['.', ',']).filter(|_| seconds.is_some() || has_fraction) {
        rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let figures = after[..after.len() - rest.len()].bytes().chain(std::iter::repeat(b'0'));
        let millionths = figures.take(6).fold(0, |sum, figure| sum * 10 + i64::from(figure - b'0'));
        let last_field = seconds.map(|_| SECOND).or(minutes.map(|_| MINUTE)).unwrap_or(HOUR);
        fraction = millionths * last_field / 1_000_000;
    }
    for (word, noon) in [("am", 0), ("a.m.", 0), ("pm", 12), ("p.m.", 12)] {
        if take(&mut rest, word) {
            hours = Some(hours).filter(|&hours| hours <= 12)? % 12 + noon;
        }
    }
    take(&mut rest, "uhr");
    let minutes = minutes.unwrap_or(0);
    let seconds = seconds.unwrap_or(0);
    let time = hours * HOUR + minutes * MINUTE + seconds * SECOND + fraction;
    // In `CEST+0200` the figures say all.
    if let Some(sign) = rest.find(['+', '-', '−']).filter(|&sign| Tag::of(rest[..sign].trim()).is_some()) {
        rest = &rest[sign..];
    }
    let tag = Tag::of(rest.trim().trim_start_matches('(').trim_end_matches(')'));
    let offset = tag.map_or_else(|| offset(rest), |tag| Some(tag.offset()))?;
    (minutes < 60 && seconds < 60 && time < 2 * DAY).then_some((time, offset, tag))
}

/// `None` if the text is something other than an offset or nothing.
fn offset(mut rest: &str) -> Option<Option<i64>> {
    if rest.is_empty() {
        return Some(None);
    }
    let mut offset = ["utc", "(utc)", "gmt", "z"].iter().find(|name| take(&mut rest, name)).map(|_| 0);
    // A dash with a space after it leads to the step's end.
    if let Some(sign) =
        [("+", 1), ("-", -1), ("−", -1)].iter().find(|(mark, _)| take(&mut rest, mark)).map(|(_, sign)| sign)
    {
        let hours = digits(&mut rest, 1).filter(|&hours| hours <= 15)?;
        // Before standard time, a zone's offset has seconds too.
        let [minutes, seconds] = [(); 2].map(|()| {
            take(&mut rest, ":");
            digits(&mut rest, 2).unwrap_or(0)
        });
        (minutes < 60 && seconds < 60).then_some(())?;
        offset = Some(sign * (hours * HOUR + minutes * MINUTE + seconds * SECOND));
        take(&mut rest, "utc");
    }
    let rest = rest.trim();
    (rest.is_empty() || (offset.is_some() && rest.starts_with(['[', '(']))).then_some(offset)
}

/// Takes from `least` to two digits.
fn digits(rest: &mut &str, least: usize) -> Option<i64> {
    let count = Some(rest.bytes().take(2).take_while(u8::is_ascii_digit).count()).filter(|&count| count >= least)?;
    let (figures, after) = rest.split_at(count);
    *rest = after;
    Some(figures.bytes().fold(0, |sum, figure| sum * 10 + i64::from(figure - b'0')))
}

/// Takes a word in any letter case, and the spaces before it.
fn take(rest: &mut &str, word: &str) -> bool {
    let split = rest.trim_start().split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word));
    split.map(|(_, after)| *rest = after).is_some()
}
