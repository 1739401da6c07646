//! What a cell holds: nothing, a number, a time or text.

use gamblor_table::Number;
use gamblor_table::labels::Spelt;

use super::amount;

/// What people and programs write for no value, in lower case.
const MISSING: [&str; 22] = [
    "na", "n/a", "#n/a", "#na", "n.a.", "n.a", "<na>", "#nv", "n/e", "null", "(null)", "\\n", "none", "nan", "-nan",
    "nat", "-", "–", "—", "--", ".", "..",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Empty,
    /// A mark for no value, such as `NA`.
    Missing,
    /// A number, by either decimal mark.
    Number,
    Time,
    /// Text that begins as a number or a date does, and so may be one that is mistyped.
    Malformed,
    Text,
}

impl Kind {
    /// The kind of a cell that has no spaces around it.
    pub(crate) fn of(cell: &str) -> Self {
        // A line that is drawn across a table says nothing.
        let is_rule = cell.len() >= 3 && cell.bytes().all(|byte| b"-=_:+`".contains(&byte));
        match cell {
            "" => Self::Empty,
            _ if amount::is_number(cell) => Self::Number,
            _ if is_rule => Self::Empty,
            _ if MISSING.iter().any(|mark| cell.eq_ignore_ascii_case(mark)) || amount::is_dash(cell) => Self::Missing,
            _ if Spelt::parse(cell).is_some() => Self::Time,
            _ if cell.trim_start_matches(|c| "+-−(<>~$€£. ".contains(c)).starts_with(char::is_numeric) => {
                Self::Malformed
            }
            _ => Self::Text,
        }
    }

    pub(crate) fn is_blank(self) -> bool {
        matches!(self, Self::Empty | Self::Missing)
    }
}

/// Whether a cell is in words, as a name or a remark is.
pub(crate) fn is_text(cell: &str) -> bool {
    Kind::of(cell) == Kind::Text
}

/// A number by either decimal mark, with no other marks. It serves to tell what a column is for, not as a reward.
pub(crate) fn rough_number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}

/// A whole number: `3`, or `3.0` as a frame with gaps has it, or `3.000000e+00` as NumPy does.
pub(crate) fn integer(cell: &str) -> Option<i64> {
    cell.parse().ok().or_else(|| match cell.split_once(['.', ',']) {
        _ if cell.starts_with(char::is_alphabetic) => None,
        _ if cell.contains(['e', 'E']) => cell.parse::<Number>().ok()?.units(0)?.try_into().ok(),
        // `3.000` may be three thousand.
        Some((whole, fraction)) => {
            whole.parse().ok().filter(|_| fraction.len() != 3 && fraction.bytes().all(|digit| digit == b'0'))
        }
        None => None,
    })
}
