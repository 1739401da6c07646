//! A list of names, and how a user's spelling finds one of them.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::OnceLock;

use indexmap::IndexSet;
use unicode_normalization::UnicodeNormalization;

/// A message lists at most this many names.
const MOST_LISTED: usize = 6;

/// Distinct names, in order.
#[derive(Debug)]
pub struct Names {
    exact: IndexSet<String>,
    /// By folded name, and by folded name without its unit. Built when an exact match first fails.
    loose: OnceLock<[HashMap<String, Vec<usize>>; 2]>,
}

impl Names {
    /// `Err` with the first name that occurs twice.
    pub fn new(names: impl Iterator<Item = String>) -> Result<Self, String> {
        let mut exact = IndexSet::with_capacity(names.size_hint().0);
        for name in names {
            if let Some(twice) = exact.replace(name) {
                return Err(twice);
            }
        }
        Ok(exact.into())
    }

    pub(crate) fn len(&self) -> usize {
        self.exact.len()
    }

    pub fn get(&self, index: usize) -> &str {
        &self.exact[index]
    }

    pub fn exact(&self, name: &str) -> Option<usize> {
        self.exact.get_index_of(name)
    }

    /// The names that match once [folded](fold), or failing that, once their units are cut off too.
    pub fn loose(&self, name: &str) -> &[usize] {
        let indexes = self.loose.get_or_init(|| {
            let [mut whole, mut bare]: [HashMap<_, Vec<_>>; 2] = Default::default();
            for (index, name) in self.exact.iter().enumerate() {
                whole.entry(fold(name)).or_default().push(index);
                if name.contains('[') {
                    bare.entry(fold(without_unit(name))).or_default().push(index);
                }
            }
            [whole, bare]
        });
        let folded = fold(name);
        indexes.iter().find_map(|index| index.get(&folded)).map_or(&[], Vec::as_slice)
    }

    /// What to say to a user whose name matched nothing.
    pub fn suggestion(&self, name: &str) -> String {
        // Likeness takes time in the product of the lengths, so only the beginnings are compared.
        let start = |name: &str| fold(name).chars().take(64).collect::<String>();
        let wanted = start(name);
        let likeness = |name: &str| {
            let name = start(without_unit(name));
            let within = if wanted.len() > 2 && name.contains(&wanted) { 0.75 } else { 0.0 };
            strsim::normalized_damerau_levenshtein(&wanted, &name).max(within)
        };
        let mut near: Vec<_> = self.exact.iter().take(100_000).map(|name| (likeness(name), name)).collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        match near.first() {
            Some(&(best, _)) if best >= 0.45 => {
                let near = near.iter().take(3).filter(|(likeness, _)| *likeness > best - 0.1).map(|(_, name)| name);
                format!("did you mean {}?", listing(near, "or"))
            }
            Some(_) => {
                format!("there {} {}", if self.len() == 1 { "is only" } else { "are" }, listing(&self.exact, "and"))
            }
            None => "there are none".to_owned(),
        }
    }
}

impl From<IndexSet<String>> for Names {
    fn from(exact: IndexSet<String>) -> Self {
        Self { exact, loose: OnceLock::new() }
    }
}

/// A name without regard to case, outer spaces and Unicode normal form.
pub fn fold(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    // Going by way of upper case makes ß equal to ss, and the two Greek sigmas equal to each other.
    name.nfkd().flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfc().collect()
}

/// `Belgien ` for `Belgien [€/MWh] Originalauflösungen`.
pub fn without_unit(name: &str) -> &str {
    name.split('[').next().unwrap_or(name)
}

/// `"A", "B" and "C"`, or the first few names and how many more there are.
pub fn listing(names: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<String> = names.by_ref().take(MOST_LISTED).map(|name| quoted(&name.to_string())).collect();
    let more = names.count();
    shown.extend((more > 0).then(|| format!("{more} more")));
    match shown.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => "none".to_owned(),
    }
}

/// A user's text in quotes, cut short if it would swamp a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(70) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
