//! A saved plan as JSON. It is spelt out here rather than derived, so that it streams and its decimals stay exact.

use std::fmt::{self, Display, Write as _};
use std::io::Write;

use super::{VERSION, for_each_entry};
use crate::message::steers_terminals;
use crate::{Plan, Result};

/// Writes the plan as one JSON object: `version`, `total`, `windows`, `route` with an entry a step, and `alternatives`
/// if the rules asked for any. Steps and windows count from 1, whichever shell saved it.
///
/// [`GivenPlan::read`](crate::GivenPlan::read) reads it back. It streams, in constant memory.
///
/// # Errors
/// Those of `out`, the table's source and the watcher.
pub fn json(plan: &Plan, mut out: impl Write) -> Result<()> {
    write!(out, "{{\"version\": {VERSION},\n ")?;
    members(plan, &mut out)?;
    if plan.is_best && plan.problem().rules.alternatives > 0 {
        write!(out, ",\n \"alternatives\": [")?;
        for (index, alternative) in plan.alternatives().iter().enumerate() {
            write!(out, "{}\n{{", comma(index))?;
            members(alternative, &mut out)?;
            write!(out, "}}")?;
        }
        write!(out, "]")?;
    }
    Ok(writeln!(out, "}}")?)
}

fn members(plan: &Plan, out: &mut impl Write) -> Result<()> {
    let table = &plan.problem().table;
    write!(out, "\"total\": {},\n \"windows\": [", plan.total())?;
    for (index, window) in plan.windows().iter().enumerate() {
        write!(out, "{}\n  {{\"first\": {}, \"last\": {}", comma(index), window.first.0 + 1, window.last.0 + 1)?;
        if let Some((from, until)) = table.labels.label(window.first).zip(table.labels.until(window.last)) {
            write!(out, ", \"from\": {}, \"until\": {}", Quoted(from), Quoted(until))?;
        }
        write!(out, "}}")?;
    }
    write!(out, "],\n \"route\": [")?;
    for_each_entry(plan, |entry| {
        Ok(write!(
            out,
            "{}\n  {{\"step\": {}, \"time\": {}, \"place\": {}, \"playing\": {}, \"window\": {}, \
             \"reward\": {}, \"cost\": {}, \"running\": {}}}",
            comma(entry.step.0),
            entry.step.0 + 1,
            OrNull(table.labels.label(entry.step).map(Quoted)),
            OrNull(entry.place.map(|place| Quoted(table.places.name(place)))),
            entry.window.is_some(),
            OrNull(entry.window.map(|index| index + 1)),
            entry.reward,
            entry.cost,
            entry.running,
        )?)
    })?;
    Ok(write!(out, "]")?)
}

fn comma(index: usize) -> &'static str {
    if index == 0 { "" } else { "," }
}

struct OrNull<T>(Option<T>);

impl<T: Display> Display for OrNull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("null"),
        }
    }
}

/// A JSON string. It escapes more than JSON demands, since JSON is often printed on a terminal.
struct Quoted<T>(T);

impl<T: AsRef<str>> Display for Quoted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        let mut rest = self.0.as_ref();
        while let Some((at, special)) =
            rest.char_indices().find(|&(_, c)| matches!(c, '"' | '\\') || steers_terminals(c))
        {
            match special {
                '"' | '\\' => write!(f, "{}\\{special}", &rest[..at])?,
                _ => write!(f, "{}\\u{:04x}", &rest[..at], u32::from(special))?,
            }
            rest = &rest[at + special.len_utf8()..];
        }
        f.write_str(rest)?;
        f.write_char('"')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_reads_back_and_none_steers_a_terminal() {
        let text: String = ('\0'..'\u{3000}').chain(['😀']).collect();
        let quoted = Quoted(&text).to_string();
        assert_eq!(serde_json::from_str::<String>(&quoted).unwrap(), text);
        assert!(!quoted.contains(steers_terminals));
    }
}
