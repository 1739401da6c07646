//! What the writers of plans and the checker that reads them back must agree on.

use std::borrow::Cow;

use crate::Number;
use crate::message::steers_terminals;

/// The form of saved JSON plans. It goes up only when an older reader would misread a newer plan.
pub(crate) const VERSION: u64 = 1;

/// Spells a user's text so that spreadsheets and terminals show it rather than obey it. Borrowed if it is unchanged.
pub(crate) fn as_text(text: &str) -> Cow<'_, str> {
    // Looking past apostrophes keeps `'=1` apart from the guarded `=1`.
    let bare = text.trim_start_matches(|c: char| c == '\'' || c.is_whitespace());
    let is_formula = bare.starts_with(['=', '+', '-', '@']) && text.parse::<Number>().is_err();
    let is_unsafe = |c| steers_terminals(c) && !matches!(c, '\n' | '\t');
    if !is_formula && !text.contains(is_unsafe) {
        return text.into();
    }
    let mut spelling = String::from(if is_formula { "'" } else { "" });
    for character in text.chars() {
        if is_unsafe(character) { spelling.extend(character.escape_default()) } else { spelling.push(character) }
    }
    spelling.into()
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn formulas_and_escapes_become_text() {
        let cases =
            [("=1+1", "'=1+1"), ("'=1+1", "''=1+1"), ("\t@A1", "'\t@A1"), ("-2+3", "'-2+3"), ("\x1b[2J", "\\u{1b}[2J")];
        for (name, spelling) in cases {
            assert_eq!(as_text(name), spelling);
        }
    }

    #[test]
    fn other_text_is_unchanged() {
        for name in ["Köln", "-5", "'s-Hertogenbosch", "a=b", "two\nlines", ""] {
            assert_eq!(as_text(name), name);
        }
    }
}
