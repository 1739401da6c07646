//! What can go wrong, in words that say where and what to do.

use std::fmt::Display;
use std::path::Path;

/// Why a problem could not be found, read or solved, or a program could not be judged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is truncated or malformed, or goes on after its last case.
    #[error("line {line}{}: {cause}", case.map(|case| format!(", case {case}")).unwrap_or_default())]
    #[non_exhaustive]
    Input {
        /// The line, from 1.
        line: usize,
        /// The case, from 1, in a format that has cases.
        case: Option<usize>,
        /// What was expected there, and what was found.
        cause: String,
    },
    /// The values break a rule of the problem.
    #[error("{0}")]
    Invalid(String),
    /// The text is not a puzzle. The message gives the line, where one is to blame.
    #[error("{0}")]
    Puzzle(String),
    /// The input is well formed, but nothing is a legal answer to it.
    #[error("{0}")]
    NoAnswer(String),
    /// The program could not be started, or a file could not be read or written.
    #[error("{0}")]
    System(String),
    /// A source did not compile, or a generator, a reference or a checker failed. It is no verdict on the program.
    #[error("{summary}")]
    #[non_exhaustive]
    Failed {
        /// Which it was, on what, and how.
        summary: String,
        /// What it was given and what it said, in lines that are safe to show in a terminal.
        details: String,
    },
    /// The judge's watcher asked it to stop.
    #[error("stopped before the end")]
    Stopped,
    /// No problem, approach, technique or size has this name.
    #[error("there is no {kind} named {}; {advice}", quoted(name))]
    #[non_exhaustive]
    Unknown {
        /// What was looked for, such as "problem".
        kind: &'static str,
        /// The name that was given.
        name: String,
        /// The nearest name, and the choices.
        advice: String,
    },
    /// The approach could not finish on this input, so it did not start.
    #[error("`{approach}` {estimate}{}", advice(approach, *fastest))]
    #[non_exhaustive]
    Refused {
        /// The approach that refused.
        approach: &'static str,
        /// What it would need, and the limit.
        estimate: String,
        /// The problem's fastest approach, where the problem is known.
        fastest: Option<&'static str>,
    },
}

impl Error {
    /// For `map_err`: "cannot `action`: cause".
    pub(crate) fn cannot<Cause: Display>(action: impl Display) -> impl FnOnce(Cause) -> Self {
        move |cause| Self::System(format!("cannot {action}: {cause}"))
    }

    /// For `map_err`: "cannot read `path`: cause".
    pub(crate) fn unreadable<Cause: Display>(path: &Path) -> impl FnOnce(Cause) -> Self {
        move |cause| Self::System(format!("cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn unknown(kind: &'static str, name: &str, choices: &[&str]) -> Self {
        let likeness = |choice: &str| strsim::jaro_winkler(&name.to_lowercase(), choice);
        let nearest = choices.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let all = choices.join(", ");
        let advice = match nearest.filter(|nearest| likeness(nearest) > 0.8) {
            Some(nearest) => format!("did you mean `{nearest}`? The choices are {all}"),
            None => format!("the choices are {all}"),
        };
        Self::Unknown { kind, name: name.to_owned(), advice }
    }
}

fn advice(approach: &str, fastest: Option<&str>) -> String {
    match fastest {
        Some(fastest) if fastest == approach => "; it is the fastest approach, so the input is too large".to_owned(),
        Some(fastest) => format!("; the fastest approach is `{fastest}`"),
        None => String::new(),
    }
}

/// Someone else's text, made short and safe to show in a terminal.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let escaped = |c: char| if matches!(c, '\'' | '"' | '\\') { c.to_string() } else { c.escape_debug().to_string() };
    let shown: String = text.chars().take(LONGEST).map(escaped).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
