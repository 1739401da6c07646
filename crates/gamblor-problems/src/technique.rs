//! The nine families of the guide, and the techniques within them.

use std::fmt;

use crate::{Error, GUIDE};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    CompleteSearch,
    Greedy,
    DynamicProgramming,
    DataStructures,
    Graphs,
    Geometry,
    Combinatorics,
    NumberTheory,
    Randomness,
}

/// A family's name, the other names that it goes by, and the techniques within it.
type FamilyNames = (&'static str, &'static [&'static str], &'static [&'static str]);

/// In the order of [`Family`].
const FAMILIES: [(Family, FamilyNames); 9] = [
    (Family::CompleteSearch, ("complete search", &["search", "brute force"], &["binary search"])),
    (Family::Greedy, ("greedy", &[], &[])),
    (Family::DynamicProgramming, ("dynamic programming", &["dp", "memoisation", "memoization"], &[])),
    (
        Family::DataStructures,
        ("data structures", &[], &["stacks", "queues", "heaps", "maps", "suffix trees", "bitmasks"]),
    ),
    (Family::Graphs, ("graphs", &[], &["traversal", "connectivity", "shortest paths"])),
    (Family::Geometry, ("computational geometry", &["geometry"], &["convex hull", "area"])),
    (Family::Combinatorics, ("combinatorics", &["counting"], &["fibonacci", "binomial", "catalan", "stirling"])),
    (Family::NumberTheory, ("number theory", &[], &["primes", "residues"])),
    (Family::Randomness, ("randomness", &["random"], &[])),
];

/// A family of approaches, such as `graphs`, or a technique within one, such as `shortest paths`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Technique {
    family: Family,
    within: Option<&'static str>,
}

impl Family {
    pub(crate) const fn at_large(self) -> Technique {
        Technique { family: self, within: None }
    }

    pub(crate) const fn with(self, technique: &'static str) -> Technique {
        Technique { family: self, within: Some(technique) }
    }
}

impl Technique {
    /// Looks up a family or a technique. Case, hyphens and a plural's `s` make no difference.
    ///
    /// # Errors
    /// [`Error::Unknown`], with the nearest name.
    pub fn named(name: &str) -> Result<Self, Error> {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "").trim_end_matches('s').to_owned();
        let same = |other: &&&str| plain(other) == plain(name);
        for (family, (title, aliases, techniques)) in FAMILIES {
            if same(&&title) || aliases.iter().any(|alias| same(&alias)) {
                return Ok(family.at_large());
            }
            if let Some(technique) = techniques.iter().find(same) {
                return Ok(family.with(technique));
            }
        }
        Err(Error::unknown("technique", name, &FAMILIES.map(|(_, (title, ..))| title)))
    }

    /// The nine families, in the order of the guide.
    pub fn families() -> impl Iterator<Item = Self> {
        FAMILIES.into_iter().map(|(family, _)| family.at_large())
    }

    /// Its family's part of the [guide](GUIDE), in Markdown.
    pub fn page(self) -> &'static str {
        section(GUIDE, self.family())
    }

    /// The name of its family, which is a heading of the [guide](GUIDE).
    pub fn family(self) -> &'static str {
        FAMILIES[self.family as usize].1.0
    }

    /// Whether `other` is this technique, or lies within this family.
    pub(crate) fn covers(self, other: Self) -> bool {
        other.family == self.family && (self.within.is_none() || other == self)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.within.unwrap_or(self.family()))
    }
}

/// The part of a page from a heading of the second level to the next.
pub(crate) fn section(page: &'static str, title: &str) -> &'static str {
    let start = page.to_ascii_lowercase().find(&format!("\n## {title}\n")).map_or(page.len(), |at| at + 1);
    &page[start..page[start..].find("\n## ").map_or(page.len(), |length| start + length)]
}
