//! A saved plan as JSON. It is spelt out here rather than derived, so that it streams and its decimals stay exact.

use std::fmt::{self, Display, Write as _};
use std::io::Write;

use super::entries::for_each_entry;
use crate::message::steers_terminals;
use crate::saved_format::VERSION;
use crate::{Plan, Result, Step, Subtotal};

/// Writes the plan as one JSON object: `version`, `total`, `windows`, `route` with an entry a step, and `short`,
/// `emissions`, `periods` and `alternatives` if the rules call for them. Steps and windows count from 1,
/// whichever shell saved it.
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
    write!(out, "\"total\": {},\n ", plan.total())?;
    if let Some(short) = plan.short()? {
        write!(out, "\"short\": {short},\n ")?;
    }
    if let Some(grams) = plan.emissions()? {
        write!(out, "\"emissions\": {grams},\n ")?;
    }
    write_windows(plan, out)?;
    if plan.problem().rules.per.is_some() {
        write_periods(plan, None, out)?;
    }
    write!(out, "\"route\": [")?;
    for_each_entry(plan, |entry| {
        write!(
            out,
            "{}\n  {{\"step\": {}, \"time\": {}, \"place\": {}, \"playing\": {}, \"window\": {}, \
             \"reward\": {}, \"cost\": {}, \"running\": {}, \"share\": {}",
            comma(entry.step.0),
            entry.step.0 + 1,
            OrNull(table.labels.label(entry.step).map(Quoted)),
            OrNull(entry.place.map(|place| Quoted(table.places.name(place)))),
            entry.window.is_some(),
            OrNull(entry.window.map(|index| index + 1)),
            entry.reward,
            entry.cost,
            entry.running,
            entry.share,
        )?;
        if let Some((kilowatts, kilowatt_hours)) = entry.kilowatts.zip(entry.kilowatt_hours) {
            write!(out, ", \"kw\": {kilowatts}, \"kwh\": {kilowatt_hours}")?;
        }
        Ok(write!(out, "}}")?)
    })?;
    Ok(write!(out, "]")?)
}

pub(super) fn write_windows(plan: &Plan, out: &mut impl Write) -> Result<()> {
    write!(out, "\"windows\": [")?;
    for (index, window) in plan.windows().iter().enumerate() {
        write!(out, "{}\n  {{{}}}", comma(index), When(window.first, window.last, plan.switching_times(index)))?;
    }
    Ok(write!(out, "],\n ")?)
}

/// With `at_once`, each period also has that plan's total, or null.
pub(super) fn write_periods(plan: &Plan, at_once: Option<&[Subtotal]>, out: &mut impl Write) -> Result<()> {
    write!(out, "\"periods\": [")?;
    for (index, period) in plan.periods()?.iter().enumerate() {
        let labels = &plan.problem().table.labels;
        let steps = When(period.first, period.last, labels.label(period.first).zip(labels.until(period.last)));
        write!(out, "{}\n  {{{steps}, \"planned\": {}, \"total\": {}", comma(index), period.is_planned, period.total)?;
        if let Some(short) = period.short {
            write!(out, ", \"short\": {short}")?;
        }
        if let Some(at_once) = at_once {
            write!(out, ", \"at_once\": {}", OrNull(at_once.get(index).map(|rival| rival.total)))?;
        }
        write!(out, "}}")?;
    }
    Ok(write!(out, "],\n ")?)
}

/// The members that say when a run of steps is, given its first, its last, and its times if it has any.
pub(super) struct When(pub(super) Step, pub(super) Step, pub(super) Option<(String, String)>);

impl Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(first, last, times) = self;
        write!(f, "\"first\": {}, \"last\": {}", first.0 + 1, last.0 + 1)?;
        match times {
            Some((from, until)) => write!(f, ", \"from\": {}, \"until\": {}", Quoted(from), Quoted(until)),
            None => Ok(()),
        }
    }
}

pub(super) fn comma(index: usize) -> &'static str {
    if index == 0 { "" } else { "," }
}

pub(super) struct OrNull<T>(pub(super) Option<T>);

impl<T: Display> Display for OrNull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("null"),
        }
    }
}

/// A JSON string. It escapes more than JSON demands, since JSON is often printed on a terminal.
pub(super) struct Quoted<T>(pub(super) T);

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
