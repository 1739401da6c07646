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
pub(crate) fn is_in(text: &str) -> bool {
    arrays(text).any(|array| array.role != Role::Adjacency)
}

/// The arrays that begin with a number.
pub(super) fn arrays(text: &str) -> impl Iterator<Item = Array<'_>> {
    assignments(text).filter(Array::is_numeric)
}

/// Those that do not, though they are named as a puzzle's are: perhaps by a slip, or because the text is cut short.
pub(super) fn strays(text: &str) -> impl Iterator<Item = Array<'_>> {
    // `[<day 1>, …]` explains the form, and `[wins1, wins2]` gathers the rows.
    let is_meant = |array: &Array| array.first().starts_with(['<', '…', '.']) || array.first().starts_with("win");
    assignments(text).filter(move |array| !array.is_numeric() && !is_meant(array))
}

impl Array<'_> {
    /// The text from its first item on.
    fn first(&self) -> &str {
        let first = skip(self.text.strip_prefix('[').unwrap_or_default());
        first.strip_prefix('[').filter(|_| self.role == Role::Adjacency).map_or(first, skip)
    }

    pub(super) fn holds_booleans(&self) -> bool {
        ["True", "False", "true", "false"].iter().any(|word| self.first().starts_with(word))
    }

    fn is_numeric(&self) -> bool {
        let digits = self.first().trim_start_matches(['-', '−', '–', '+', ' ']);
        digits.strip_prefix('.').unwrap_or(digits).starts_with(|c: char| c.is_ascii_digit())
    }
}

fn assignments(text: &str) -> impl Iterator<Item = Array<'_>> {
    text.match_indices('=').filter_map(|(at, _)| {
        let after = text[at + 1..].trim_start();
        let calls = ["np.array(", "numpy.array(", "array(", "vec!"];
        let after = calls.iter().find_map(|call| after.strip_prefix(call)).unwrap_or(after);
        if !after.starts_with('[') && !after.is_empty() {
            return None;
        }
        let before = text[..at].trim_end_matches(':').trim_end();
        let (name, role) = named(before).or_else(|| named(without_type(before)?))?;
        let line = before[before.rfind('\n').map_or(0, |end| end + 1)..].trim_start();
        (!line.starts_with('#') && !line.starts_with("//")).then_some(Array { name, role, text: after })
    })
}

/// The name that the text ends in, if it is one of a puzzle's.
fn named(before: &str) -> Option<(&str, Role)> {
    let name = &before[before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..];
    let lower = name.to_lowercase();
    let role = match lower.strip_prefix("wins").or(lower.strip_prefix("win")) {
        Some("") => Role::Wins(None),
        Some(number) => Role::Wins(Some(number.trim_start_matches('_').parse().ok()?)),
        None => lower.starts_with("adj").then_some(Role::Adjacency)?,
    };
    Some((name, role))
}

/// `adj` for `adj: list[list[int]]`.
fn without_type(before: &str) -> Option<&str> {
    let (colon, _) = before.rmatch_indices([':', '\n', '=']).next().filter(|&(_, mark)| mark == ":")?;
    let kind = before[colon + 1..].trim_start();
    (kind.ends_with([']', '>']) || ["list", "List", "np.ndarray"].contains(&kind)).then(|| before[..colon].trim_end())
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
