//! A report as text for people.

use std::fmt::{self, Display, Formatter};

use super::{Failure, Report, Trial, Verdict};

const MOST_LINES: usize = 24;
const MOST_COLUMNS: usize = 220;
pub(super) const ERRORS: &str = "the end of its standard error";

impl Display for Trial {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let origin = if self.seed.is_some() { "own" } else { "file" };
        let size = self.size.map_or(origin.to_owned(), |size| size.to_string());
        write!(f, "{:<14} {:>6.2} s  {size:<5}  {}", self.verdict, self.time.as_secs_f64(), printable(&self.name))
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(failure) = &self.failure {
            writeln!(f, "{failure}")?;
        }
        write!(f, "{}: {} of {} tests passed", self.verdict(), self.accepted(), self.total())?;
        if self.not_run > 0 { write!(f, ", {} not run", self.not_run) } else { Ok(()) }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Trial { verdict, name, .. } = &self.test;
        let shrunk = if self.shrunk { "an input shrunk from " } else { "" };
        writeln!(f, "{verdict} on {shrunk}\"{}\": {}", printable(name), printable(&self.reason))?;
        // An input that was only too large is not shown, since it would push the hint off the screen.
        let merely_slow = *verdict == Verdict::TimeLimit && !self.shrunk;
        if !merely_slow || self.input.len() <= 400 {
            block(f, "input", &self.input)?;
            block(f, "right answer", &self.expected)?;
            // Why the answer is right does not help a program that only needs too much.
            if !merely_slow && *verdict != Verdict::MemoryLimit {
                block(f, "because", self.witness.as_deref().unwrap_or_default())?;
            }
            block(f, "its output", &self.output)?;
        }
        block(f, ERRORS, tail(&self.stderr))?;
        let lines = self.closing_lines();
        if lines.is_empty() { Ok(()) } else { writeln!(f, "\n{}", lines.join("\n")) }
    }
}

impl Failure {
    fn closing_lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.hints.iter().map(|hint| format!("hint: {hint}")).collect();
        if self.shrinking_stopped_early {
            lines.push("note: shrinking ran out of time, so a smaller input may fail too".to_owned());
        }
        lines.extend(self.made_by.iter().map(|command| format!("made by: {}", printable(command))));
        lines.extend(self.saved.iter().map(|saved| match saved {
            Ok(path) => format!("saved: {}", printable(&path.display().to_string())),
            Err(cause) => format!("not saved: {}", printable(cause)),
        }));
        lines
    }
}

/// The last dozen lines.
pub(super) fn tail(text: &str) -> &str {
    &text[text.trim_end().rmatch_indices('\n').nth(11).map_or(0, |(at, _)| at + 1)..]
}

/// Each text that is not blank, under its title.
pub(super) fn blocks(texts: &[(&str, &str)]) -> String {
    fmt::from_fn(|f| texts.iter().try_for_each(|(title, text)| block(f, title, text))).to_string()
}

fn block(f: &mut Formatter<'_>, title: &str, text: &str) -> fmt::Result {
    if text.trim().is_empty() {
        return Ok(());
    }
    writeln!(f, "\n{title}:")?;
    let mut lines = text.trim_end().lines();
    for line in lines.by_ref().take(MOST_LINES) {
        let indented = format!("    {}", printable(&folded(line)));
        writeln!(f, "{}", indented.trim_end())?;
    }
    match lines.count() {
        0 => Ok(()),
        more => writeln!(f, "    … and {more} more"),
    }
}

/// A line that is too long to show has each run of one word written once, as in `9999999 (109 times) / 5`.
fn folded(line: &str) -> String {
    if line.len() <= MOST_COLUMNS {
        return line.to_owned();
    }
    let words: Vec<&str> = line.split(' ').collect();
    let run = |run: &[&str]| {
        if run.len() > 3 && !run[0].is_empty() { format!("{} ({} times)", run[0], run.len()) } else { run.join(" ") }
    };
    words.chunk_by(|a, b| a == b).take(MOST_COLUMNS).map(run).collect::<Vec<_>>().join(" ")
}

/// One line of a program's text, cut to length, with nothing in it that a terminal would obey.
fn printable(line: &str) -> String {
    let escaped = |c: char| if c.is_control() && c != '\t' { c.escape_debug().to_string() } else { c.to_string() };
    let cut = line.chars().nth(MOST_COLUMNS).map(|_| " …".to_owned());
    line.chars().take(MOST_COLUMNS).map(escaped).chain(cut).collect()
}
