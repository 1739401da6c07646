//! A zone's abbreviation after a time, such as `CEST`.

use std::fmt;

use crate::labels::calendar::HOUR;

/// What abbreviations mean where no zone is named, in hours. `CST`, `IST` and `BST` have no such meaning.
const USUAL: [(&str, i64); 13] = [
    ("GMT", 0),
    ("CEST", 2),
    ("CET", 1),
    ("MESZ", 2),
    ("MEZ", 1),
    ("EEST", 3),
    ("EET", 2),
    ("EST", -5),
    ("EDT", -4),
    ("MST", -7),
    ("MDT", -6),
    ("PST", -8),
    ("PDT", -7),
];

/// Three or four capitals, padded with spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag([u8; 4]);

impl Tag {
    /// The tag that a word is, if it is a usual one or is spelt as they are.
    pub fn of(word: &str) -> Option<Self> {
        let mut letters = [b' '; 4];
        letters.get_mut(..word.len()).filter(|_| word.len() > 2)?.copy_from_slice(word.as_bytes());
        let tag = Self(letters.map(|letter| letter.to_ascii_uppercase()));
        let looks_so = word.ends_with('T') && word.bytes().all(|letter| letter.is_ascii_uppercase());
        (looks_so || tag.offset().is_some()).then_some(tag)
    }

    /// Its usual offset from UTC, in ticks.
    pub fn offset(self) -> Option<i64> {
        USUAL.iter().find(|(name, _)| self.is(name)).map(|(_, hours)| hours * HOUR)
    }

    pub fn is(self, name: &str) -> bool {
        self.0.trim_ascii_end() == name.as_bytes()
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.0.trim_ascii_end()))
    }
}
