//! Which columns, sheets and places an option's names mean.

use indexmap::IndexSet;
use wildmatch::WildMatchPattern;

use super::Options;
use crate::wording::*;
use gamblor_table::names::{Names, fold, without_unit};

/// The names that match by the first rule that any do: exactly, once folded, without a unit, or as a pattern.
fn matching(wanted: &str, names: &[&str]) -> Vec<usize> {
    let folded = fold(wanted);
    let pattern = WildMatchPattern::<'*', '\0'>::new(&folded);
    let fits =
        |name: &str| wanted.contains('*') && [name, without_unit(name)].iter().any(|name| pattern.matches(&fold(name)));
    let rules: [&dyn Fn(&str) -> bool; 4] =
        [&|name| name == wanted, &|name| fold(name) == folded, &|name| fold(without_unit(name)) == folded, &fits];
    let mut matches = rules.iter().map(|rule| (0..names.len()).filter(|&at| rule(names[at])).collect::<Vec<_>>());
    matches.find(|found| !found.is_empty()).unwrap_or_default()
}

/// The names that an option's value means: several only for a pattern, or where they are the same name.
pub(super) fn all(option: &str, noun: &str, wanted: &str, names: &[impl AsRef<str>]) -> Result<Vec<usize>> {
    let names = Vec::from_iter(names.iter().map(AsRef::as_ref));
    let found = matching(wanted, &names);
    if found.is_empty() {
        let names: IndexSet<String> = names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned).collect();
        let suggestion = Names::from(names).suggestion(wanted);
        Err(fault!("there is no {noun} \"{wanted}\"; {suggestion}")).in_option(option)
    } else if !wanted.contains('*') && found.iter().any(|&at| names[at] != names[found[0]]) {
        Err(fault!("\"{wanted}\" could mean {}", listing(found.iter().map(|&at| names[at]), "or"))).in_option(option)
    } else {
        Ok(found)
    }
}

/// The one name that an option's value means.
pub(super) fn one(option: &str, noun: &str, wanted: &str, names: &[impl AsRef<str>]) -> Result<usize> {
    match &all(option, noun, wanted, names)?[..] {
        &[only] => Ok(only),
        several => Err(fault!("\"{wanted}\" could mean any of {} {noun}s", several.len())).in_option(option),
    }
}

/// The column that an option's value means: by its heading, or as `#3` by its number.
pub(super) fn column(option: &str, wanted: &str, names: &[String]) -> Result<usize> {
    let number = wanted.strip_prefix('#').and_then(|number| number.parse::<usize>().ok());
    match number.filter(|_| !names.iter().any(|name| name == wanted)) {
        Some(number) if (1..=names.len()).contains(&number) => Ok(number - 1),
        Some(_) => Err(fault!("there is no column {wanted}; the last is #{}", names.len())).in_option(option),
        None => match &all(option, "column", wanted, names)?[..] {
            &[only] => Ok(only),
            several => {
                let numbers = listing(several.iter().map(|column| format!("#{}", column + 1)), "or");
                Err(fault!("\"{wanted}\" heads several columns; name one by its number, {numbers}")).in_option(option)
            }
        },
    }
}

/// What an option is to call a column: its heading, or its number if it has no heading of its own.
pub(super) fn reference(at: usize, names: &[String]) -> String {
    let is_own = !names[at].is_empty() && column("", &names[at], names).is_ok_and(|found| found == at);
    if is_own { names[at].clone() } else { format!("#{}", at + 1) }
}

impl Options {
    /// Whether a row or column is to be kept whatever it looks like. Naming it in `only` says so too.
    pub(super) fn keeps(&self, name: &str) -> bool {
        let named = self.only.iter().filter(|wanted| !wanted.contains('*'));
        self.keep.iter().chain(named).any(|wanted| !matching(wanted, &[name]).is_empty())
    }

    pub(super) fn selects(&self) -> bool {
        !self.only.is_empty() || !self.exclude.is_empty()
    }

    /// For each name, whether `only` and `exclude` let it stay.
    pub(super) fn selected(&self, names: &[impl AsRef<str>]) -> Result<Vec<bool>> {
        let mut selected = vec![self.only.is_empty(); names.len()];
        for (option, wanted, stays) in [("only", &self.only, true), ("exclude", &self.exclude, false)] {
            for wanted in wanted {
                all(option, "place", wanted, names)?.into_iter().for_each(|at| selected[at] = stays);
            }
        }
        Ok(selected)
    }
}

pub(super) fn none_left() -> Error {
    fault!("no place is left after {} and {}", option("only"), option("exclude"))
}
