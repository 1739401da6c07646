//! Shows a page of the catalogue: styled on a terminal, and as Markdown anywhere else.
//!
//! The pages are wrapped and aligned to be read as they are, so each line keeps its place and only loses its marks.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use super::streams::print_text;
use crate::Outcome;

const BOLD: Style = Style::new().bold();
const CODE: Style = AnsiColor::Cyan.on_default();

pub(crate) fn page(markdown: &str) -> Outcome {
    let text = match AutoStream::auto(io::stdout()).current_choice() {
        _ if !io::stdout().is_terminal() => markdown.to_owned(),
        ColorChoice::AlwaysAnsi => rendered(markdown),
        _ => anstream::adapter::strip_str(&rendered(markdown)).to_string(),
    };
    print_text(text)
}

fn rendered(markdown: &str) -> String {
    let mut text = String::new();
    let mut fenced = false;
    let mut spans = Spans::default();
    for line in markdown.lines() {
        let title = line.trim_start_matches('#');
        text += &match line.len() - title.len() {
            _ if line.starts_with("```") => {
                fenced = !fenced;
                continue;
            }
            _ if line.is_empty() => String::new(),
            _ if fenced => format!("    {CODE}{line}{CODE:#}"),
            depth @ 1..=2 => {
                let rule = if depth == 1 { "═" } else { "─" }.repeat(title.trim().chars().count());
                format!("{BOLD}{}{BOLD:#}\n{rule}", title.trim())
            }
            3.. => format!("{BOLD}{}{BOLD:#}", title.trim()),
            _ if line.starts_with("|-") => format!("  {}", line.trim_matches('|').replace('-', "─").replace('|', "┼")),
            _ if line.starts_with('|') => format!("  {}", line.trim_matches('|').trim_end().replace('|', "│")),
            _ => match line.strip_prefix("- ") {
                Some(item) => format!("• {}", spans.styled(item)),
                None => spans.styled(line),
            },
        };
        text.push('\n');
    }
    text
}

/// Which kinds of span are open. One may go on over the end of a line.
#[derive(Default)]
struct Spans {
    bold: bool,
    code: bool,
}

impl Spans {
    fn styled(&mut self, line: &str) -> String {
        let mut text = String::new();
        for (at, part) in line.split("**").enumerate() {
            self.bold ^= at > 0;
            for (at, words) in part.split('`').enumerate() {
                self.code ^= at > 0;
                let style = if self.code { CODE } else { Style::new() };
                let style = if self.bold { style.bold() } else { style };
                text += &format!("{style}{words}{style:#}");
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use gamblor_problems::{GUIDE, Problem};

    use super::*;

    #[test]
    fn every_page_loses_its_marks_and_keeps_its_words() {
        let words = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
        for page in Problem::all().map(Problem::page).chain([GUIDE]) {
            let shown = anstream::adapter::strip_str(&rendered(page)).to_string();
            assert!(["`", "**", "\n#", "\n|", "\n- "].iter().all(|mark| !shown.contains(mark)), "{shown}");
            assert_eq!(words(&shown), words(&page.replace("```text", "")));
        }
    }

    #[test]
    fn a_span_goes_on_over_a_line_end() {
        assert_eq!(rendered("a `b\nc` **d**"), "a \x1b[36mb\x1b[0m\n\x1b[36mc\x1b[0m \x1b[1md\x1b[0m\n");
    }
}
