//! Where a puzzle's arrays are, among prose or program text.

/// `name = [`, where the name is that of a place's row or of the adjacency matrix.
pub(super) struct Array<'a> {
    pub(super) name: &'a str,
    pub(super) role: Role,
    /// The text from the opening bracket on.
    pub(super) text: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// With the number in its name, if it has one.
    Wins(Option<usize>),
    Adjacency,
}

/// Whether the text holds a row of a puzzle.
pub(in crate::read) fn is_in(text: &str) -> bool {
    arrays(text).any(|array| array.role != Role::Adjacency)
}

pub(super) fn arrays(text: &str) -> impl Iterator<Item = Array<'_>> {
    text.match_indices('=').filter_map(|(at, _)| {
        let text_after = text[at + 1..].trim_start();
        let text_after = ["np.array(", "numpy.array(", "array(", "vec!"]
            .iter()
            .find_map(|call| text_after.strip_prefix(call))
            .unwrap_or(text_after);
        let inside = text_after.strip_prefix('[')?;
        let before = text[..at].trim_end_matches(':').trim_end();
        let name = &before[before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..];
        let lower = name.to_lowercase();
        let role = match lower.strip_prefix("wins").or(lower.strip_prefix("win")) {
            Some("") => Role::Wins(None),
            Some(number) => Role::Wins(Some(number.trim_start_matches('_').parse().ok()?)),
            None => lower.starts_with("adj").then_some(Role::Adjacency)?,
        };
        let mut first = skip(inside);
        if role == Role::Adjacency {
            first = skip(first.strip_prefix('[').unwrap_or(first));
        }
        let digits = first.trim_start_matches(['-', '−', '–', '+', ' ']);
        let is_number = digits.strip_prefix('.').unwrap_or(digits).starts_with(|c: char| c.is_ascii_digit());
        let line = before[before.rfind('\n').map_or(0, |end| end + 1)..].trim_start();
        (is_number && !line.starts_with(['#']) && !line.starts_with("//")).then_some(Array {
            name,
            role,
            text: text_after,
        })
    })
}

/// Passes over spaces, and over the comments and line continuations of a program.
pub(super) fn skip(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
        if !text.starts_with('#') && !text.starts_with("//") {
            return text;
        }
        text = text.trim_start_matches(|c| c != '\n' && c != '\r');
    }
}
