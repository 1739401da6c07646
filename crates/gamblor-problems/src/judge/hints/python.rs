//! Python's two usual ways to get a float where an integer was meant: `/` for `//`, and `1e9` for `10**9`.
//!
//! Either can be right, so finding one proves nothing. The judge runs a repaired copy of the script, and gives the hint
//! only if that copy passes the test which the script fails.

use std::ops::Range;

use crate::reader::joined;

/// Each place is also repaired alone, but only if there are at most this many.
const MOST_SINGLE_REPAIRS: usize = 6;

/// An edited script, and the hint to give if it passes.
pub(super) struct Repair {
    pub(super) source: String,
    pub(super) hint: String,
}

/// A piece of the script that gives a float, and the text that would give an integer.
struct Edit {
    range: Range<usize>,
    replacement: String,
}

/// The repairs to try, the smallest first.
pub(super) fn repairs(source: &str) -> Vec<Repair> {
    let edits = edits(source);
    let singles = edits.chunks(1).filter(|_| edits.len() <= MOST_SINGLE_REPAIRS);
    let all = Some(&edits[..]).filter(|edits| edits.len() > 1);
    singles.chain(all).map(|edits| Repair { source: edited(source, edits), hint: hint(source, edits) }).collect()
}

fn edited(source: &str, edits: &[Edit]) -> String {
    let mut source = source.to_owned();
    for edit in edits.iter().rev() {
        // The brackets keep the meaning of `1e9 ** 2`.
        let is_operator = edit.replacement == "//";
        let replacement = if is_operator { edit.replacement.clone() } else { format!("({})", edit.replacement) };
        source.replace_range(edit.range.clone(), &replacement);
    }
    source
}

fn hint(source: &str, edits: &[Edit]) -> String {
    let change = |edit: &Edit| {
        let line = 1 + source[..edit.range.start].matches('\n').count();
        format!("`{}` for `{}` on line {line}", edit.replacement, &source[edit.range.clone()])
    };
    let mut changes: Vec<String> = edits.iter().map(change).collect();
    changes.dedup();
    format!(
        "It passes this test with {}. In Python, `/` and numbers like `1e9` give floats, which keep only 16 digits.",
        joined(&changes, ", and ")
    )
}

/// Goes through the script token by token, and so passes over comments and strings.
fn edits(source: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut start = 0;
    while start < source.len() {
        let range = start..start + token_length(&source[start..]);
        start = range.end;
        edits.extend(as_integer(&source[range.clone()]).map(|replacement| Edit { range, replacement }));
    }
    edits
}

/// The bytes in the token at the start of `code`. Only the tokens that matter here are told apart.
fn token_length(code: &str) -> usize {
    let run_of = |belongs: fn(char) -> bool| code.find(|c| !belongs(c)).unwrap_or(code.len());
    match code.chars().next() {
        Some('#') => run_of(|c| c != '\n'),
        Some('/') => run_of(|c| c == '/'),
        Some('"' | '\'') => string_length(code),
        Some(c) if is_in_a_word(c) => run_of(is_in_a_word),
        other => other.map_or(0, char::len_utf8),
    }
}

fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn string_length(code: &str) -> usize {
    let quote = if code.starts_with("\"\"\"") || code.starts_with("'''") { &code[..3] } else { &code[..1] };
    let mut characters = code.char_indices().skip(quote.len());
    while let Some((at, c)) = characters.next() {
        if c == '\\' {
            characters.next();
        } else if code[at..].starts_with(quote) {
            return at + quote.len();
        }
    }
    code.len()
}

fn as_integer(token: &str) -> Option<String> {
    if token == "/" {
        return Some("//".to_owned());
    }
    let (digits, exponent) = token.split_once(['e', 'E'])?;
    let exponent: u8 = exponent.parse().ok()?;
    Some(match digits.parse::<u32>().ok()? {
        1 => format!("10**{exponent}"),
        digits => format!("{digits}*10**{exponent}"),
    })
}

#[cfg(test)]
mod tests {
    use super::repairs;

    #[test]
    fn only_code_is_repaired_and_each_place_is_tried_alone_first() {
        let untouched = "# a/b 1e9\nprint(' / ', \"\\\"/\", '''it's 1e9''', a // b, x1e9, 1e-9, 0.5e3, é)\n";
        assert!(repairs(untouched).is_empty());
        let found = repairs(&format!("{untouched}M = 1e9+7\nn /= 2"));
        let tails: Vec<&str> = found.iter().map(|repair| &repair.source[untouched.len()..]).collect();
        assert_eq!(tails, ["M = (10**9)+7\nn /= 2", "M = 1e9+7\nn //= 2", "M = (10**9)+7\nn //= 2"]);
        assert!(found[2].hint.contains("`10**9` for `1e9` on line 3, and `//` for `/` on line 4"));
    }
}
