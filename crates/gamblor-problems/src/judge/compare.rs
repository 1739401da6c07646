//! Whether an output is right: token by token, or by re-scoring where several answers are.

use crate::Solution;
use crate::error::quoted;
use crate::reader::joined;

/// How many words into a line a difference can be without its position being worth giving.
const EASY_TO_FIND: usize = 8;

/// Long words are shown from this many characters before they differ.
const LEAD_IN: usize = 15;

pub(super) struct Mismatch {
    /// The line of the right output on which they part. In the catalogue's formats, that is the index of the case.
    pub(super) line: usize,
    pub(super) reason: String,
}

/// Whether two words are numbers within a tolerance: of each other, or as a share of the one that was due.
fn is_close(due: &str, found: &str, tolerance: f64) -> Option<bool> {
    let [wanted, given] = [due.parse::<f64>().ok()?, found.parse().ok()?];
    let (error, rounding) = match (due.parse::<i128>(), found.parse::<i128>()) {
        (Ok(due), Ok(found)) => (due.abs_diff(found) as f64, 0.0),
        // An error of exactly the tolerance, in decimal, must not fail for how a double rounds it.
        _ => ((wanted - given).abs(), 4.0 * f64::EPSILON),
    };
    Some(error.is_finite() && error <= (tolerance + rounding) * wanted.abs().max(1.0))
}

pub(super) fn tokens(expected: &str, output: &str, tolerance: Option<f64>) -> Result<(), Mismatch> {
    let mut given = output.split_whitespace();
    let several = expected.trim_end().contains('\n');
    for (line, text) in expected.lines().enumerate() {
        for (word, token) in text.split_whitespace().enumerate() {
            let found = given.next();
            if found != Some(token)
                && found.zip(tolerance).and_then(|(found, by)| is_close(token, found, by)) != Some(true)
            {
                let place = match (several, word >= EASY_TO_FIND) {
                    (false, false) => String::new(),
                    (false, true) => format!("at word {} of the answer, ", word + 1),
                    (true, false) => format!("on line {} of the answer, ", line + 1),
                    (true, true) => format!("at word {} of line {} of the answer, ", word + 1, line + 1),
                };
                let alike = token.chars().zip(found.unwrap_or_default().chars()).take_while(|(a, b)| a == b).count();
                let shown = |word: &str| match alike.checked_sub(2 * LEAD_IN) {
                    Some(beyond) => {
                        quoted(&String::from_iter(['…'].into_iter().chain(word.chars().skip(beyond + LEAD_IN))))
                    }
                    None => quoted(word),
                };
                let found = found.map_or("the output ended".to_owned(), |found| format!("it printed {}", shown(found)));
                return Err(Mismatch { line, reason: format!("{place}{} was due, but {found}", shown(token)) });
            }
        }
    }
    let Some(extra) = given.next() else { return Ok(()) };
    let line = expected.lines().count().saturating_sub(1);
    Err(Mismatch { line, reason: format!("it printed {} after the end of the answer", quoted(extra)) })
}

pub(super) fn answers(right: &Solution, output: &str) -> Result<(), Mismatch> {
    if let ([case], [answer]) = (&right.input.cases[..], &right.answers[..])
        && let Some(outcome) = case.rescored(answer, output)
    {
        return outcome.map_err(|reason| Mismatch { line: 0, reason });
    }
    tokens(&right.output(), output, None)
}

/// The words of a text, with one space between them.
pub(super) fn spaced(text: &str) -> String {
    joined(text.split_whitespace(), " ").to_string()
}
