//! Whether an output is right: token by token, or by re-scoring where several answers are.

use crate::Solution;
use crate::error::quoted;
use crate::reader::joined;

/// A difference within this many words of the start of a line is easy to find, so its position is not given.
const EASY_TO_FIND: usize = 8;

/// Long words are shown from this many characters before they differ.
const LEAD_IN: usize = 15;

#[derive(Debug)]
pub(super) struct Mismatch {
    /// The line of the right output on which they first differ. In the catalogue, that is the index of the case.
    pub(super) line: usize,
    pub(super) reason: String,
}

/// How an output is compared with the right answer. By default the tokens must be equal.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Comparison {
    pub(super) ignores_case: bool,
    /// Whether the white space between the tokens must be equal too.
    pub(super) heeds_spaces: bool,
    /// A number is right if it is within either tolerance.
    pub(super) absolute_tolerance: Option<f64>,
    pub(super) relative_tolerance: Option<f64>,
    /// Where a package's validator does the comparing: the arguments to give it.
    pub(super) validator_arguments: Vec<String>,
}

impl Comparison {
    pub(super) fn within(tolerance: Option<f64>) -> Self {
        Self { absolute_tolerance: tolerance, relative_tolerance: tolerance, ..Self::default() }
    }

    pub(super) fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    pub(super) fn compare(&self, expected: &str, output: &str) -> Result<(), Mismatch> {
        self.compare_tokens(expected, output)?;
        if self.heeds_spaces { compare_spaces(expected, output) } else { Ok(()) }
    }

    fn compare_tokens(&self, expected: &str, output: &str) -> Result<(), Mismatch> {
        let mut printed = output.split_whitespace();
        for (line, text) in expected.lines().enumerate() {
            for (word, wanted) in text.split_whitespace().enumerate() {
                let got = printed.next();
                if !got.is_some_and(|got| self.matches(wanted, got)) {
                    let reason = position(expected, line, word) + &difference(wanted, got);
                    return Err(Mismatch { line, reason });
                }
            }
        }
        let Some(extra) = printed.next() else { return Ok(()) };
        let line = expected.lines().count().saturating_sub(1);
        Err(Mismatch { line, reason: format!("expected the end of the output, got {}", quoted(extra)) })
    }

    fn matches(&self, wanted: &str, got: &str) -> bool {
        wanted == got
            || (self.ignores_case && wanted.eq_ignore_ascii_case(got))
            || (self.has_tolerance() && self.is_close(wanted, got))
    }

    /// Whether both words are numbers, and within a tolerance of each other.
    fn is_close(&self, wanted: &str, got: &str) -> bool {
        let Ok(wanted_number) = wanted.parse::<f64>() else { return false };
        let Ok(got_number) = got.parse::<f64>() else { return false };
        let magnitude = wanted_number.abs();
        let allowed = self.absolute_tolerance.unwrap_or(0.0).max(self.relative_tolerance.unwrap_or(0.0) * magnitude);
        if let Ok(wanted) = wanted.parse::<i128>()
            && let Ok(got) = got.parse::<i128>()
        {
            return wanted.abs_diff(got) as f64 <= allowed;
        }
        // An error of exactly the tolerance, in decimal, must not fail because of how a double rounds it.
        let rounding = 4.0 * f64::EPSILON * (magnitude + allowed);
        let error = (wanted_number - got_number).abs();
        error.is_finite() && error <= allowed + rounding
    }
}

/// Where in the answer a word is, as the start of a sentence. It is empty if the word is easy to find.
fn position(expected: &str, line: usize, word: usize) -> String {
    let has_several_lines = expected.trim_end().contains('\n');
    match (has_several_lines, word >= EASY_TO_FIND) {
        (false, false) => String::new(),
        (false, true) => format!("at word {} of the answer, ", word + 1),
        (true, false) => format!("on line {} of the answer, ", line + 1),
        (true, true) => format!("at word {} of line {} of the answer, ", word + 1, line + 1),
    }
}

fn difference(wanted: &str, got: Option<&str>) -> String {
    let Some(got) = got else { return format!("expected {}, but the output ended", quoted(wanted)) };
    let common = wanted.chars().zip(got.chars()).take_while(|(a, b)| a == b).count();
    let shown = |word: &str| {
        if common < 2 * LEAD_IN {
            return quoted(word);
        }
        quoted(&format!("…{}", String::from_iter(word.chars().skip(common - LEAD_IN))))
    };
    format!("expected {}, got {}", shown(wanted), shown(got))
}

/// Compares the white space of two texts that have equally many tokens. Windows' line endings count as Unix's.
fn compare_spaces(expected: &str, output: &str) -> Result<(), Mismatch> {
    let mut line = 0;
    for (wanted, got) in gaps(expected).zip(gaps(output)) {
        if wanted != got {
            let reason =
                format!("on line {} of the answer, expected the white space {wanted:?}, got {got:?}", line + 1);
            return Err(Mismatch { line, reason });
        }
        line += wanted.matches('\n').count();
    }
    Ok(())
}

/// The white space before each token, and after the last.
fn gaps(text: &str) -> impl Iterator<Item = String> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let (gap, from_token) = text.split_at(text.len() - text.trim_start().len());
        rest = (!from_token.is_empty()).then(|| from_token.trim_start_matches(|c: char| !c.is_whitespace()));
        Some(gap.replace("\r\n", "\n"))
    })
}

/// Compares an output with the catalogue's solution, as its problem says.
pub(super) fn with_solution(solution: &Solution, output: &str) -> Result<(), Mismatch> {
    if let [case] = &solution.input.cases[..]
        && let Some(outcome) = case.rescored(&solution.answers[0], output)
    {
        return outcome.map_err(|reason| Mismatch { line: 0, reason });
    }
    Comparison::default().compare(&solution.output(), output)
}

/// The words of a text, with one space between them.
pub(super) fn spaced(text: &str) -> String {
    joined(text.split_whitespace(), " ").to_string()
}
