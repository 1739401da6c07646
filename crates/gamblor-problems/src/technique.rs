//! The nine families of the guide, and the techniques within them.

use std::fmt;

use crate::Error;

/// The guide to choosing an approach, in Markdown: ten questions to ask, and the nine families that they point to.
pub const GUIDE: &str = include_str!("guide.md");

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

struct FamilyNames {
    family: Family,
    title: &'static str,
    /// The other names that it goes by.
    aliases: &'static [&'static str],
    techniques: &'static [&'static str],
}

/// In the order of [`Family`].
const FAMILIES: [FamilyNames; 9] = [
    FamilyNames {
        family: Family::CompleteSearch,
        title: "complete search",
        aliases: &["search", "brute force"],
        techniques: &["binary search"],
    },
    FamilyNames { family: Family::Greedy, title: "greedy", aliases: &[], techniques: &[] },
    FamilyNames {
        family: Family::DynamicProgramming,
        title: "dynamic programming",
        aliases: &["dp", "memoisation", "memoization"],
        techniques: &[],
    },
    FamilyNames {
        family: Family::DataStructures,
        title: "data structures",
        aliases: &[],
        techniques: &["stacks", "queues", "heaps", "maps", "suffix trees", "bitmasks"],
    },
    FamilyNames {
        family: Family::Graphs,
        title: "graphs",
        aliases: &[],
        techniques: &["traversal", "connectivity", "shortest paths"],
    },
    FamilyNames {
        family: Family::Geometry,
        title: "computational geometry",
        aliases: &["geometry"],
        techniques: &["convex hull", "area"],
    },
    FamilyNames {
        family: Family::Combinatorics,
        title: "combinatorics",
        aliases: &["counting"],
        techniques: &["fibonacci", "binomial", "catalan", "stirling"],
    },
    FamilyNames {
        family: Family::NumberTheory,
        title: "number theory",
        aliases: &[],
        techniques: &["primes", "residues"],
    },
    FamilyNames { family: Family::Randomness, title: "randomness", aliases: &["random"], techniques: &[] },
];

/// A family of approaches, such as `graphs`, or a technique within one, such as `shortest paths`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Technique {
    family: Family,
    within: Option<&'static str>,
}

impl Family {
    pub(crate) const fn as_a_whole(self) -> Technique {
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
        let is_same = |other: &str| plain(other) == plain(name);
        for FamilyNames { family, title, aliases, techniques } in FAMILIES {
            if is_same(title) || aliases.iter().any(|alias| is_same(alias)) {
                return Ok(family.as_a_whole());
            }
            if let Some(technique) = techniques.iter().find(|technique| is_same(technique)) {
                return Ok(family.with(technique));
            }
        }
        Err(Error::unknown("technique", name, &FAMILIES.map(|names| names.title)))
    }

    /// The nine families, in the order of the guide.
    pub fn families() -> impl Iterator<Item = Self> {
        FAMILIES.into_iter().map(|names| names.family.as_a_whole())
    }

    /// Its family's part of the [guide](GUIDE), in Markdown.
    pub fn page(self) -> &'static str {
        section(GUIDE, self.family())
    }

    /// The name of its family, which is a heading of the [guide](GUIDE).
    pub fn family(self) -> &'static str {
        FAMILIES[self.family as usize].title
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
