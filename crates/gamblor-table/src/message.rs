//! Sentences that are written once and read in several shells.

use std::fmt::{self, Display};

use crate::Step;

/// Where a message is shown, which settles how it spells options and counts steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shell {
    /// `move_cost(20)`, and steps from 0.
    Rust,
    /// `--move-cost 20`, and steps from 1.
    CommandLine,
    /// `move_cost=20`, and steps from 0.
    Python,
    /// `move-cost = 20`, as a site's file has it, and steps from 1.
    SiteFile,
}

/// For gamblor's own crates. These may change in any release.
impl Shell {
    /// This shell's name for the option that the command line calls `--name`.
    pub fn option(self, name: &str) -> String {
        match self {
            Shell::CommandLine => format!("--{name}"),
            Shell::SiteFile => format!("`{name}`"),
            Shell::Python if name == "from" => "`from_`".to_owned(),
            Shell::Python | Shell::Rust => format!("`{}`", name.replace('-', "_")),
        }
    }

    /// An option together with its value.
    pub fn setting(self, name: &str, value: impl Display) -> String {
        let identifier = name.replace('-', "_");
        let value = value.to_string();
        let literal = if value.parse::<f64>().is_ok() { value.clone() } else { format!("{value:?}") };
        match self {
            // A value such as `-x` would be taken for another option.
            Shell::CommandLine if value.starts_with('-') && literal != value => {
                format!("--{name}={}", shell_word(&value))
            }
            Shell::CommandLine => format!("--{name} {}", shell_word(&value)),
            Shell::Python => format!("`{identifier}={literal}`"),
            Shell::Rust => format!("`{identifier}({literal})`"),
            Shell::SiteFile => format!("`{name} = {literal}`"),
        }
    }

    /// The number by which this shell knows a step.
    pub fn step(self, step: Step) -> usize {
        step.0.saturating_add(usize::from(matches!(self, Shell::CommandLine | Shell::SiteFile)))
    }
}

/// Text as it must be typed for a POSIX shell to pass it on unchanged.
fn shell_word(text: &str) -> String {
    let is_special = |c: char| c.is_whitespace() || "'&*?;|<>()[]{}".contains(c);
    if text.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else if text.is_empty() || text.starts_with(['#', '~']) || text.contains(is_special) {
        format!("\"{text}\"")
    } else {
        text.to_owned()
    }
}

/// A note or the text of an error: one line, free of control characters, and so safe to print on a terminal.
///
/// It displays as [`Shell::Rust`] words it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Box<[String; 4]>);

impl Message {
    /// The message as the given shell words it.
    pub fn text(&self, shell: Shell) -> &str {
        &self.0[shell as usize]
    }
}

/// For gamblor's own crates. These may change in any release.
impl Message {
    pub fn new(wording: impl Fn(Shell) -> String) -> Self {
        Self(Box::new(
            [Shell::Rust, Shell::CommandLine, Shell::Python, Shell::SiteFile].map(|shell| printable(&wording(shell))),
        ))
    }
}

/// Spells out the characters that would steer a terminal or reorder its line, as a user's names may hold them.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if steers_terminals(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

pub fn steers_terminals(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `1 step`, `2 steps`.
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, or `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::new(|_| text.clone())
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self::new(|_| text.to_owned())
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text(Shell::Rust))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shell_spells_options_and_steps_its_own_way() {
        let message = Message::new(|shell| format!("{} on {}", shell.setting("min-stay", 3), shell.step(Step(0))));
        assert_eq!(message.text(Shell::CommandLine), "--min-stay 3 on 1");
        assert_eq!(message.text(Shell::Python), "`min_stay=3` on 0");
        assert_eq!(message.text(Shell::SiteFile), "`min-stay = 3` on 1");
        assert_eq!(message.to_string(), "`min_stay(3)` on 0");
    }

    #[test]
    fn a_suggested_value_can_be_pasted_into_a_shell() {
        let settings =
            ["#6", "A*", "cost ($US)", "it's $1", "-x", "-1"].map(|value| Shell::CommandLine.setting("o", value));
        assert_eq!(settings, ["--o \"#6\"", "--o \"A*\"", "--o 'cost ($US)'", r"--o 'it'\''s $1'", "--o=-x", "--o -1"]);
    }

    #[test]
    fn a_name_cannot_steer_the_terminal() {
        assert_eq!(Message::from("Köln\x1b[2J\n").to_string(), "Köln\\u{1b}[2J\\n");
    }
}
